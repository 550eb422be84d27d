//! Direct, self and reflex play: an attacker against a defender.
//!
//! `moves` always counts the attacker's moves that are still to be made.

use das_rules::{Move, Position, Rules};

use crate::{
    Genre,
    budget::Answer,
    hints::is_legal,
    search::Search,
    table::{Key, Known},
};

/// What becomes of the defender.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Lost,
    Refuted(Move),
    /// The defender has no move, and that is not the goal.
    WrongEnding,
}

impl Search {
    /// The fewest moves, up to `moves`, in which the attacker, who is to move, forces the goal.
    pub fn shortest<R: Rules>(&mut self, position: &Position<R>, moves: u8) -> Answer<Option<u8>> {
        if moves <= 1 {
            return Ok((moves == 1 && self.wins_in(position, 1)?).then_some(1));
        }
        let key = Key::attacker(position.fingerprint());
        let mut known = self.table.get(key);
        let is_open = |known: Known| known.fails_in < moves && known.is_open(known.fails_in + 1);
        if is_open(known) {
            while is_open(known) {
                let length = known.fails_in + 1;
                known.learn(length, self.wins_in(position, length)?);
            }
            self.table.set(key, known);
        }
        Ok(Some(known.works_in).filter(|&length| length <= moves))
    }

    /// The fewest moves, up to `moves` and counting itself, in which an attacking move works.
    pub fn attack_length<R: Rules>(
        &mut self,
        position: &Position<R>,
        attack: Move,
        moves: u8,
    ) -> Answer<Option<u8>> {
        for length in 1..=moves {
            if self.works(position, attack, length)? {
                return Ok(Some(length));
            }
        }
        Ok(None)
    }

    /// Whether an attacking move works in at most `moves`, counting itself.
    pub fn works<R: Rules>(
        &mut self,
        position: &Position<R>,
        attack: Move,
        moves: u8,
    ) -> Answer<bool> {
        self.meter.spend(1)?;
        Ok(!self.is_obliged(position)?
            && self.is_lost(&position.after(attack), attack, moves - 1)?)
    }

    fn wins_in<R: Rules>(&mut self, position: &Position<R>, moves: u8) -> Answer<bool> {
        if moves == 1 && self.genre == Genre::Direct {
            return self.can_finish(position);
        }
        if self.lacks_mater(position) || self.is_obliged(position)? {
            return Ok(false);
        }
        let attacks = match moves {
            1 => self.push_worthwhile(position)?,
            _ => self.push_attacks(position, moves),
        };
        let mut wins = false;
        for index in attacks.clone() {
            let attack = self.moves[index];
            self.meter.spend(1)?;
            let mut next = *position;
            next.play(attack);
            wins = self.is_lost(&next, attack, moves - 1)?;
            if wins {
                self.hints.credit_attack(attack, moves);
                break;
            }
        }
        self.moves.truncate(attacks.start);
        Ok(wins)
    }

    /// Whether the defender, who is to move after `attack`, can't escape the goal.
    #[inline]
    fn is_lost<R: Rules>(
        &mut self,
        position: &Position<R>,
        attack: Move,
        moves: u8,
    ) -> Answer<bool> {
        match moves {
            0 => self.is_end(position),
            _ if self.is_obliged(position)? => Ok(true),
            1 => self.is_lost_in_one(position, attack),
            _ => self.is_lost_in_more(position, moves),
        }
    }

    /// Any refutation is as cheap to prove as another here, so the likeliest go first.
    fn is_lost_in_one<R: Rules>(&mut self, position: &Position<R>, attack: Move) -> Answer<bool> {
        let hints = self.hints.get(attack);
        for hint in hints {
            if is_legal(position, hint) && self.defence_length(position, hint, 1)?.is_none() {
                self.hints.set(attack, hint);
                self.hints.credit(hint, 1);
                return Ok(false);
            }
        }
        let outcome = self.defend(position, 1, &hints)?;
        if let Outcome::Refuted(refutation) = outcome {
            self.hints.set(attack, refutation);
        }
        Ok(outcome == Outcome::Lost)
    }

    fn is_lost_in_more<R: Rules>(&mut self, position: &Position<R>, moves: u8) -> Answer<bool> {
        let key = Key::defender(position.fingerprint());
        let mut known = self.table.get(key);
        if known.is_open(moves) {
            known.learn(moves, self.defend(position, moves, &[])? == Outcome::Lost);
            self.table.set(key, known);
        }
        Ok(known.works_in <= moves)
    }

    /// Looks for a refutation among the defences that have not been `tried`.
    fn defend<R: Rules>(
        &mut self,
        position: &Position<R>,
        moves: u8,
        tried: &[Move],
    ) -> Answer<Outcome> {
        let defences = self.push_moves(position);
        if defences.is_empty() {
            let is_lost = self.genre == Genre::Direct && self.is_goal(position);
            return Ok(if is_lost { Outcome::Lost } else { Outcome::WrongEnding });
        }
        self.sort_defences(position, moves, defences.clone())?;
        let mut outcome = Outcome::Lost;
        for index in defences.clone() {
            let defence = self.moves[index];
            if !tried.contains(&defence) && self.defence_length(position, defence, moves)?.is_none()
            {
                self.hints.credit(defence, moves);
                outcome = Outcome::Refuted(defence);
                break;
            }
        }
        self.moves.truncate(defences.start);
        Ok(outcome)
    }

    /// The fewest moves, up to `moves`, that the attacker needs after a defence: 0 if the defence
    /// itself ends a self problem.
    #[inline]
    pub fn defence_length<R: Rules>(
        &mut self,
        position: &Position<R>,
        defence: Move,
        moves: u8,
    ) -> Answer<Option<u8>> {
        self.meter.spend(1)?;
        let mut next = *position;
        next.play(defence);
        if self.genre == Genre::SelfPlay && self.is_goal(&next) {
            return Ok(Some(0));
        }
        self.shortest(&next, moves)
    }
}
