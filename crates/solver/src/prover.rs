//! The questions that can be asked about one problem.

use das_rules::{AnyPosition, Ending, Move, with_position};

use crate::{
    Genre, Goal, Limits, OutOfBudget, Provable, Solution, Solutions, help::Lines, tasks::Runner,
};

/// The most lines of help play that are listed. Lines of over ten plies get as much room in all.
pub const MAX_SOLUTIONS: usize = 10_000;

/// An attacking move that works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    /// The move.
    pub attack: Move,
    /// The fewest moves in which it works, counting itself.
    pub length: u32,
}

/// One problem, and the budget that all questions about it share. The side to move starts.
///
/// In direct and self play the starter is the *attacker*, and `moves` counts the attacker's moves
/// that are still to be made: in a `#2` it is 2 before the key, and 1 both after the key and after
/// the defence. A question may be about any position, and its moves must be legal there.
#[derive(Debug)]
pub struct Prover {
    position: AnyPosition,
    stipulation: Provable,
    runner: Runner,
    solutions: Option<Solutions>,
}

fn narrow(moves: u32) -> u8 {
    moves.min(Provable::MAX_MOVES) as u8
}

impl Prover {
    /// Sets up a problem, which costs next to nothing.
    pub fn new(position: AnyPosition, stipulation: Provable, limits: Limits) -> Prover {
        Prover {
            position,
            stipulation,
            runner: Runner::new(&position, stipulation, limits),
            solutions: None,
        }
    }

    /// The diagram.
    pub fn position(&self) -> &AnyPosition {
        &self.position
    }

    /// What is asked.
    pub fn stipulation(&self) -> Provable {
        self.stipulation
    }

    /// The nodes spent so far; the whole budget once it has run out.
    pub fn nodes(&self) -> u64 {
        self.runner.spent()
    }

    /// Whether the side that the stipulation means is mated or stalemated, as stipulated.
    pub fn is_goal(&self, position: &AnyPosition) -> bool {
        let starter_is_victim = self.stipulation.plies().is_multiple_of(2);
        let ending = match self.stipulation.goal() {
            Goal::Mate => Ending::Checkmate,
            Goal::Stalemate => Ending::Stalemate,
        };
        (position.turn() == self.position.turn()) == starter_is_victim
            && position.ending() == Some(ending)
    }

    /// Every solution, short ones too. Asking again is free.
    pub fn solve(&mut self) -> Result<Solutions, OutOfBudget> {
        if let Some(solutions) = &self.solutions {
            return Ok(solutions.clone());
        }
        let (position, moves) = (self.position, self.stipulation.moves());
        let solutions = if self.stipulation.genre() == Genre::Help {
            self.help_lines(&position, self.stipulation.plies())?
        } else {
            let key = |Win { attack, length }| Solution {
                moves: vec![attack],
                length,
                is_short: length < moves,
            };
            let list = self.attacks(&position, moves)?.into_iter().map(key).collect();
            Solutions { list, is_capped: false }
        };
        Ok(self.solutions.insert(solutions).clone())
    }

    /// Help play: the lines from `position` that reach the goal in `plies`, or, as short ones,
    /// in 2, 4, … fewer.
    pub fn help_lines(
        &mut self,
        position: &AnyPosition,
        plies: u32,
    ) -> Result<Solutions, OutOfBudget> {
        let plies = plies.min(2 * Provable::MAX_MOVES);
        let most = MAX_SOLUTIONS * 10 / plies.max(10) as usize;
        let (firsts, mut list) = (position.legal_moves(), Vec::new());
        for length in (2 - plies % 2..=plies).step_by(2) {
            // One more than is listed shows that there are more.
            let (room, width) = (most + 1 - list.len(), length as usize);
            let found = self.runner.each(
                &firsts,
                |search, first| {
                    let mut lines = Lines::new(room);
                    with_position!(position, it => search.help_with(it, first, length, &mut lines))?;
                    Ok(lines.found)
                },
                |found| found.iter().map(Vec::len).sum::<usize>() >= room * width,
            )?;
            let lines = found.iter().flat_map(|lines| lines.chunks(width)).take(room);
            list.extend(lines.map(|line| Solution {
                moves: line.to_vec(),
                length: length.div_ceil(2),
                is_short: length < plies,
            }));
            if list.len() > most {
                list.truncate(most);
                return Ok(Solutions { list, is_capped: true });
            }
        }
        Ok(Solutions { list, is_capped: false })
    }

    /// Attacker to move: the fewest moves, up to `moves` and counting itself, in which `attack`
    /// works; `None` if it fails.
    pub fn attack_length(
        &mut self,
        position: &AnyPosition,
        attack: Move,
        moves: u32,
    ) -> Result<Option<u32>, OutOfBudget> {
        let length = self.runner.one(
            |search| with_position!(position, it => search.attack_length(it, attack, narrow(moves))),
        );
        Ok(length?.map(u32::from))
    }

    /// Attacker to move: every move that works in at most `moves`, the shortest first.
    pub fn attacks(&mut self, position: &AnyPosition, moves: u32) -> Result<Vec<Win>, OutOfBudget> {
        let attacks = position.legal_moves();
        let lengths = self.runner.each(
            &attacks,
            |search, attack| with_position!(position, it => search.attack_length(it, attack, narrow(moves))),
            |_| false,
        )?;
        let win =
            |(attack, length): (Move, Option<u8>)| Some(Win { attack, length: length?.into() });
        let mut wins: Vec<Win> = attacks.into_iter().zip(lengths).filter_map(win).collect();
        wins.sort_by_key(|win| win.length);
        Ok(wins)
    }

    /// Attacker to move: the moves that work fastest, in at most `moves`. Two are a dual.
    pub fn best_attacks(
        &mut self,
        position: &AnyPosition,
        moves: u32,
    ) -> Result<Vec<Win>, OutOfBudget> {
        let shortest = self
            .runner
            .one(|search| with_position!(position, it => search.shortest(it, narrow(moves))));
        shortest?.map_or(Ok(Vec::new()), |length| self.attacks(position, length.into()))
    }

    /// Defender to move: the fewest moves, up to `moves`, that the attacker needs after `defence`;
    /// 0 if it ends a self problem, and `None` if it refutes.
    pub fn defence_length(
        &mut self,
        position: &AnyPosition,
        defence: Move,
        moves: u32,
    ) -> Result<Option<u32>, OutOfBudget> {
        let length = self.runner.one(
            |search| with_position!(position, it => search.defence_length(it, defence, narrow(moves))),
        );
        Ok(length?.map(u32::from))
    }

    /// Defender to move: the defences after which the attacker can't succeed in `moves`. An attack
    /// can also fail with none, by leaving the defender no move when that is not the goal.
    pub fn refutations(
        &mut self,
        position: &AnyPosition,
        moves: u32,
    ) -> Result<Vec<Move>, OutOfBudget> {
        self.some_refutations(position, moves, usize::MAX)
    }

    /// All refutations, or at least `enough` of them.
    pub(crate) fn some_refutations(
        &mut self,
        position: &AnyPosition,
        moves: u32,
        enough: usize,
    ) -> Result<Vec<Move>, OutOfBudget> {
        let defences = position.legal_moves();
        let lengths = self.runner.each(
            &defences,
            |search, defence| with_position!(position, it => search.defence_length(it, defence, narrow(moves))),
            |lengths| lengths.iter().filter(|length| length.is_none()).count() >= enough,
        )?;
        let judged = defences.into_iter().zip(lengths);
        Ok(judged.filter_map(|(defence, length)| length.is_none().then_some(defence)).collect())
    }

    /// Defender to move: the attacker's fastest wins if the defender could pass. None in check.
    pub fn threats(&mut self, position: &AnyPosition, moves: u32) -> Result<Vec<Win>, OutOfBudget> {
        if position.is_check() || position.ending().is_some() {
            return Ok(Vec::new());
        }
        self.best_attacks(&position.after(Move::NULL), moves)
    }

    /// Defender to move: the real defences, which a full solution shows. They are the moves that
    /// parry every threat, and so all moves after a check or in zugzwang.
    pub fn defences(
        &mut self,
        position: &AnyPosition,
        moves: u32,
    ) -> Result<Vec<Move>, OutOfBudget> {
        let threats = self.threats(position, moves)?;
        self.parries(position, &threats)
    }

    pub(crate) fn parries(
        &mut self,
        position: &AnyPosition,
        threats: &[Win],
    ) -> Result<Vec<Move>, OutOfBudget> {
        let mut parries = position.legal_moves();
        for threat in threats {
            for defence in std::mem::take(&mut parries) {
                let next = position.after(defence);
                let is_idle = self.is_goal(&next)
                    || next.legal_moves().contains(&threat.attack)
                        && self.attack_length(&next, threat.attack, threat.length)?.is_some();
                if !is_idle {
                    parries.push(defence);
                }
            }
        }
        Ok(parries)
    }

    /// Attacker to move: a line that shows what becomes of `attack`, and starts with it. If it
    /// works in `moves`, the longest defence to the goal; if not, a refutation, where one exists.
    pub fn proof(
        &mut self,
        position: &AnyPosition,
        attack: Move,
        moves: u32,
    ) -> Result<Vec<Move>, OutOfBudget> {
        let (mut line, mut position) = (vec![attack], position.after(attack));
        let mut left = moves.saturating_sub(1);
        loop {
            let mut longest: Option<(Move, u32)> = None;
            for defence in position.legal_moves() {
                match self.defence_length(&position, defence, left)? {
                    None => return Ok([line, vec![defence]].concat()),
                    Some(length) if longest.is_some_and(|(_, most)| most >= length) => {}
                    Some(length) => longest = Some((defence, length)),
                }
            }
            let Some((defence, length)) = longest else { return Ok(line) };
            line.push(defence);
            position.play(defence);
            let Some(&win) = self.best_attacks(&position, length)?.first() else { return Ok(line) };
            line.push(win.attack);
            position.play(win.attack);
            left = length - 1;
        }
    }
}
