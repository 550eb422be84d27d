//! Help, helpself and series play: every line of an exact length that ends as stipulated.
//!
//! In a series the other side passes, which it can't do in check.

use std::ops::{ControlFlow::Continue, Range};

use das_rules::{Move, Position, Rules};

use crate::{
    Goal,
    budget::Answer,
    helpmate,
    search::Search,
    stalemate,
    table::{Key, Known},
};

/// The lines found so far, and the one being tried.
pub(crate) struct Lines {
    current: Vec<Move>,
    /// End to end, since they are equally long.
    pub found: Vec<Move>,
    /// How many more are wanted.
    room: usize,
}

impl Lines {
    pub fn new(room: usize) -> Lines {
        Lines { current: Vec::new(), found: Vec::new(), room }
    }

    fn end_with(&mut self, last: Move) {
        if self.room > 0 {
            self.room -= 1;
            self.found.extend(&self.current);
            self.found.push(last);
        }
    }
}

impl Search {
    /// Collects the lines that start with `first` and reach the goal in exactly `plies`.
    #[inline]
    pub fn help_with<R: Rules>(
        &mut self,
        position: &Position<R>,
        first: Move,
        plies: u32,
        lines: &mut Lines,
    ) -> Answer<()> {
        self.meter.spend(1)?;
        let mut next = *position;
        next.play(first);
        if plies <= 1 {
            if self.is_end(&next)? {
                lines.end_with(first);
            }
            return Ok(());
        }
        lines.current.push(first);
        self.help(&next, plies - 1, lines)?;
        lines.current.pop();
        Ok(())
    }

    /// Like `push_moves`, for the last move but one.
    #[inline(never)]
    fn push_worthwhile<R: Rules>(&mut self, position: &Position<R>) -> Answer<Range<usize>> {
        // The bound takes at least as long as a position.
        self.meter.spend(1)?;
        let worthwhile = match self.goal {
            Goal::Mate => helpmate::worthwhile(position),
            Goal::Stalemate => stalemate::worthwhile(position),
        };
        let start = self.moves.len();
        let _ = worthwhile.each(position, |legal| {
            self.moves.push(legal);
            Continue(())
        });
        Ok(start..self.moves.len())
    }

    fn help<R: Rules>(
        &mut self,
        position: &Position<R>,
        plies: u32,
        lines: &mut Lines,
    ) -> Answer<()> {
        if self.asked.passes(plies) {
            let may_pass = !position.is_check();
            return if may_pass {
                self.help_with(position, Move::NULL, plies, lines)
            } else {
                Ok(())
            };
        }
        let has_forced_end = self.asked.has_forced_end();
        if plies == 1 && !has_forced_end {
            let record = |last| {
                lines.end_with(last);
                Continue(())
            };
            return self.each_finish(position, record).map(drop);
        }
        let key = Key::new(position.fingerprint(), plies);
        if lines.room == 0 || self.table.get(key) != Known::NOTHING {
            return Ok(());
        }
        let moves = match plies + u32::from(has_forced_end) {
            _ if self.is_obliged(position)? => return Ok(()),
            2 => self.push_worthwhile(position)?,
            _ => self.push_moves(position),
        };
        let room = lines.room;
        for index in moves.clone() {
            self.help_with(position, self.moves[index], plies, lines)?;
        }
        self.moves.truncate(moves.start);
        if lines.room == room {
            self.table.set(key, Known { fails_in: plies.min(255) as u8, ..Known::NOTHING });
        }
        Ok(())
    }
}
