//! Proves a printed key along the printed play.
//!
//! The plain search refutes every shorter way before it tries a longer one. Here a printed move is
//! tried at its full length at once, so a long problem of forced play costs next to nothing. Every
//! defence is still tried, and where the printed moves fail the plain search decides.

use std::collections::HashMap;

use das_record::problem::Printed;
use das_rules::{AnyPosition, Move, Position, Rules, with_position};

use crate::{Genre, budget::Answer, hints::is_legal, search::Search, table::Key};

/// The attacking moves of a printed solution.
#[derive(Debug, Default)]
pub(crate) struct Guide {
    keys: Vec<Move>,
    /// By the fingerprint of a position with the defender to move: the printed replies to all of
    /// its defences and its threats, each with the defence that it follows.
    replies: HashMap<u128, Vec<(Move, Move)>>,
}

/// With so few moves left, the plain search is as quick.
const SHORT: u8 = 2;

impl Guide {
    pub fn new(start: &AnyPosition, printed: &Printed) -> Guide {
        let keys = printed.keys().map(|key| key.play).collect();
        let mut guide = Guide { keys, replies: HashMap::new() };
        let mut open: Vec<_> = printed.keys().map(|key| (start.after(key.play), key)).collect();
        while let Some((position, attack)) = open.pop() {
            let fingerprint = with_position!(&position, it => it.fingerprint());
            for defence in printed.after(attack).filter(|it| !it.is_pass() || !position.is_check())
            {
                for reply in printed.after(defence).filter(|it| !it.is_try && !it.is_pass()) {
                    guide.replies.entry(fingerprint).or_default().push((defence.play, reply.play));
                    open.push((position.after(defence.play).after(reply.play), reply));
                }
            }
        }
        guide
    }

    pub fn keys(&self) -> &[Move] {
        &self.keys
    }

    /// Whether a first move works in at most `moves`, counting itself.
    pub fn works<R: Rules>(
        &self,
        search: &mut Search,
        position: &Position<R>,
        key: Move,
        moves: u8,
    ) -> Answer<bool> {
        Ok(is_legal(position, key) && self.follow(search, position, key, moves, position)?)
    }

    /// `model` is the printed position that this one is like, or is.
    fn follow<R: Rules>(
        &self,
        search: &mut Search,
        position: &Position<R>,
        attack: Move,
        moves: u8,
        model: &Position<R>,
    ) -> Answer<bool> {
        let (next, left) = (Box::new(position.after(attack)), moves - 1);
        let model = Box::new(model.after(attack));
        let replies = self.replies.get(&model.fingerprint());
        let is_plain = left <= SHORT || search.is_obliged(position)? || search.is_obliged(&next)?;
        let (Some(replies), false) = (replies, is_plain || !next.has_legal_move()) else {
            return search.works(position, attack, moves);
        };
        for defence in next.legal_moves() {
            search.meter.spend(1)?;
            let defended = Box::new(next.after(defence));
            let is_end = search.genre == Genre::SelfPlay && search.is_goal(&defended);
            if !is_end && !self.answers(search, (&defended, defence), left, &model, replies)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the attacker wins in `moves` after a defence: at once, by the reply that is printed
    /// to it, by the threat or another printed reply, or in any other way.
    fn answers<R: Rules>(
        &self,
        search: &mut Search,
        (position, defence): (&Position<R>, Move),
        moves: u8,
        model: &Position<R>,
        replies: &[(Move, Move)],
    ) -> Answer<bool> {
        let key = Key::attacker(position.fingerprint());
        if search.shortest(position, SHORT)?.is_some() {
            return Ok(true);
        }
        let mut known = search.table.get(key);
        if !known.is_open(moves) {
            return Ok(known.works_in <= moves);
        }
        let mut replies = replies.to_vec();
        replies.sort_by_key(|&(to, _)| (to != defence, to != Move::NULL));
        for (to, reply) in replies {
            if is_legal(position, reply)
                && self.follow(search, position, reply, moves, &Box::new(model.after(to)))?
            {
                known.learn(moves, true);
                search.table.set(key, known);
                return Ok(true);
            }
        }
        Ok(search.shortest(position, moves)?.is_some())
    }
}
