//! The order in which attacks and defences are tried. It changes the count of nodes, never an answer.

use std::{cmp::Reverse, ops::Range};

use das_rules::{Bits, Move, Position, Rules};

use crate::{Genre, budget::Answer, candidates::posts, search::Search, table::Key};

/// With so many moves left, a search costs far more than a look at each move.
const FAR: u8 = 3;

#[inline(always)]
fn checks_directly<R: Rules>(position: &Position<R>, legal: Move) -> bool {
    let (king, role) = (position.king(!position.turn()), legal.promotion().unwrap_or(legal.role));
    posts::<R>(position.turn(), role, king).has(legal.to)
        && (R::between(king, legal.to) & position.occupied()).is_empty()
}

impl Search {
    /// Like `push_moves`. The last winner comes first, and far from the end then the checks, and
    /// the moves with the best record.
    #[inline(never)]
    pub fn push_attacks<R: Rules>(&mut self, position: &Position<R>, moves: u8) -> Range<usize> {
        let (range, winner) = (self.push_moves(position), self.hints.winner(moves));
        let attacks = &mut self.moves[range.clone()];
        if moves >= FAR {
            attacks.sort_by_cached_key(|&it| {
                let record = self.hints.record(it, moves);
                Reverse((Some(it) == winner, checks_directly(position, it), record))
            });
        } else if let Some(at) = attacks.iter().position(|&it| Some(it) == winner) {
            attacks.swap(0, at);
        }
        range
    }

    /// Puts first the defences that leave the attacker few moves, since they are the cheapest to
    /// prove: checks, then captures, then those with the best record. Far from the end it pays to
    /// count those moves, and to ask the table.
    #[inline(never)]
    pub fn sort_defences<R: Rules>(
        &mut self,
        position: &Position<R>,
        moves: u8,
        range: Range<usize>,
    ) -> Answer<()> {
        let defences = &mut self.moves[range];
        if moves >= FAR {
            for at in 0..defences.len() {
                self.meter.spend(1)?;
                let key = Key::attacker(position.after(defences[at]).fingerprint());
                if self.table.get(key).fails_in >= moves {
                    defences.swap(0, at);
                    return Ok(());
                }
            }
        }
        let cost = |defence| {
            let next = position.after(defence);
            let known = self.table.get(Key::attacker(next.fingerprint()));
            // Self play is seldom won, so what held one move sooner mostly holds again.
            let has_held = self.genre != Genre::Direct && known.fails_in + 1 == moves;
            if known.works_in <= moves {
                u16::MAX
            } else {
                (next.perft(1) as u16) << u8::from(!has_held)
            }
        };
        defences.sort_by_cached_key(|&it| {
            let (checks, captures) = (checks_directly(position, it), position.them().has(it.to));
            let record = self.hints.record(it, moves);
            let promise = u32::from(checks) << 17 | u32::from(captures) << 16 | u32::from(record);
            (if moves >= FAR { cost(it) } else { 0 }, Reverse(promise))
        });
        Ok(())
    }
}
