//! Help, helpself and series play: every line of an exact length that ends as stipulated.
//!
//! In a series the other side passes, unless it is in check or the play is over.

use std::ops::ControlFlow::Continue;

use das_rules::{Move, Position, Rules};

use crate::{
    budget::Answer,
    search::Search,
    table::{Key, Known},
};

/// The lines found so far, and the one being tried.
pub(crate) struct Lines {
    pub current: Vec<Move>,
    /// End to end, since they are equally long.
    pub found: Vec<Move>,
    /// How many more are wanted.
    pub room: usize,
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
        self.meter.spend((first != Move::NULL).into())?;
        let mut next = *position;
        next.play(first);
        if plies <= 1 {
            if self.is_end(&next)? {
                lines.end_with(first);
            }
            return Ok(());
        }
        let passes = self.asked.passes(plies - 1);
        if passes {
            if !self.may_pass(&next)? {
                return Ok(());
            }
            next.play(Move::NULL);
        }
        let depth = lines.current.len();
        lines.current.push(first);
        lines.current.extend(passes.then_some(Move::NULL));
        self.help(&next, plies - 1 - u32::from(passes), lines)?;
        lines.current.truncate(depth);
        Ok(())
    }

    fn help<R: Rules>(
        &mut self,
        position: &Position<R>,
        plies: u32,
        lines: &mut Lines,
    ) -> Answer<()> {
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
            self.table.set(key, Known::failed(plies));
        }
        Ok(())
    }
}
