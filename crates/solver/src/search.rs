//! The state that one thread searches with.

use std::ops::{
    ControlFlow::{self, Break, Continue},
    Range,
};

use das_rules::{Bits, Move, Position, Rules};

use crate::{
    Genre, Goal, Provable,
    budget::{Answer, Meter},
    helpmate,
    hints::Hints,
    mate, selfmate, stalemate,
    table::Table,
};

/// So many moves are tried as quickly as a second bound is worked out.
const FEW_MOVES: usize = 3;

/// Everything in it is a function of the queries made so far, and so are its counts of nodes.
#[derive(Debug)]
pub(crate) struct Search {
    pub asked: Provable,
    pub genre: Genre,
    pub goal: Goal,
    pub meter: Meter,
    pub table: Table,
    /// The moves of every position on the current line, end to end.
    pub moves: Vec<Move>,
    pub hints: Hints,
}

impl Search {
    pub fn new(stipulation: Provable) -> Search {
        Search {
            asked: stipulation,
            genre: stipulation.genre(),
            goal: stipulation.goal(),
            meter: Meter::default(),
            table: Table::default(),
            moves: Vec::new(),
            hints: Hints::default(),
        }
    }

    /// Knows what `other` knows and no more.
    pub fn restart_from(&mut self, other: &Search, meter: Meter) {
        self.table.copy_from(&other.table);
        self.hints = other.hints.clone();
        self.meter = meter;
    }

    /// Adds the legal moves to `self.moves`, and returns where they stand.
    #[inline(never)]
    pub fn push_moves<R: Rules>(&mut self, position: &Position<R>) -> Range<usize> {
        let start = self.moves.len();
        let _ = position.each_legal(|legal| {
            self.moves.push(legal);
            Continue(())
        });
        start..self.moves.len()
    }

    /// Like `push_moves`, for the last move but one.
    #[inline(never)]
    pub fn push_worthwhile<R: Rules>(&mut self, position: &Position<R>) -> Answer<Range<usize>> {
        // The bound takes at least as long as a position.
        self.meter.spend(1)?;
        let start = self.moves.len();
        let push = |legal| {
            self.moves.push(legal);
            Continue(())
        };
        let is_self = matches!(self.genre, Genre::SelfPlay | Genre::HelpSelf);
        let _ = match self.goal {
            Goal::Stalemate => stalemate::worthwhile(position).each(position, push),
            Goal::Mate if is_self => selfmate::each_candidate(position, push),
            Goal::Mate => helpmate::worthwhile(position).each(position, push),
        };
        // A move that forces mate also allows it.
        if is_self && self.goal == Goal::Mate && self.moves.len() - start > FEW_MOVES {
            self.meter.spend(1)?;
            let (worthwhile, end) = (helpmate::worthwhile(position), self.moves.len());
            self.moves.extract_if(start..end, |it| !worthwhile.has(position, *it)).for_each(drop);
        }
        Ok(start..self.moves.len())
    }

    /// Whether the side to move is mated or stalemated, whichever is the goal.
    #[inline]
    pub fn is_goal<R: Rules>(&self, position: &Position<R>) -> bool {
        position.is_check() == (self.goal == Goal::Mate) && !position.has_legal_move()
    }

    #[inline(never)]
    pub fn is_goal_after<R: Rules>(&self, position: &Position<R>, legal: Move) -> bool {
        let mut next = *position;
        next.play(legal);
        self.is_goal(&next)
    }

    /// Hands `visit` the moves that reach the goal at once, until it breaks.
    #[inline]
    pub fn each_finish<R: Rules>(
        &mut self,
        position: &Position<R>,
        mut visit: impl FnMut(Move) -> ControlFlow<()>,
    ) -> Answer<ControlFlow<()>> {
        let mut nodes = 0;
        let test = |legal| {
            nodes += 1;
            if self.is_goal_after(position, legal) { visit(legal) } else { Continue(()) }
        };
        let flow = match self.goal {
            Goal::Mate => mate::each_candidate(position, test),
            Goal::Stalemate => stalemate::each_candidate(position, test),
        };
        self.meter.spend(nodes)?;
        Ok(flow)
    }

    /// Whether the side to move has moves, and each of them reaches the goal.
    #[inline(never)]
    pub fn must_finish<R: Rules>(&mut self, position: &Position<R>) -> Answer<bool> {
        let mut nodes = 0_u64;
        let flow = position.each_legal(|legal| {
            nodes += 1;
            if self.is_goal_after(position, legal) { Continue(()) } else { Break(()) }
        });
        // The first reply nearly always settles it, and costs little beside the move before it.
        self.meter.spend(nodes.max(1) - 1)?;
        Ok(nodes > 0 && flow.is_continue())
    }

    /// Whether the side to move has reached the end of the play: it suffers the goal, or in play
    /// with a forced end it can't help reaching it.
    #[inline]
    pub fn is_end<R: Rules>(&mut self, position: &Position<R>) -> Answer<bool> {
        match self.genre {
            Genre::SelfPlay | Genre::HelpSelf => self.must_finish(position),
            Genre::Reflex => self.can_finish(position),
            _ => Ok(self.is_goal(position)),
        }
    }

    /// Whether a series goes on here: the other side is neither in check nor at a forced end.
    #[inline]
    pub fn may_pass<R: Rules>(&mut self, position: &Position<R>) -> Answer<bool> {
        Ok(!(position.is_check() || self.asked.has_forced_end() && self.is_end(position)?))
    }

    /// Attacker to move: whether the side that is to give mate has a bare King for good.
    #[inline]
    pub fn lacks_mater<R: Rules>(&self, position: &Position<R>) -> bool {
        let maters = if self.genre == Genre::Direct { position.us() } else { position.them() };
        // A rider that leaves may free a Ship of the other side's.
        self.goal == Goal::Mate && maters.rest().is_empty() && position.loaded().is_empty()
    }

    /// Whether the rule of reflex play makes the side to move reach the goal.
    #[inline]
    pub fn is_obliged<R: Rules>(&mut self, position: &Position<R>) -> Answer<bool> {
        Ok(self.genre == Genre::Reflex && self.can_finish(position)?)
    }

    /// Whether some move reaches the goal at once.
    #[inline(never)]
    pub fn can_finish<R: Rules>(&mut self, position: &Position<R>) -> Answer<bool> {
        Ok(self.each_finish(position, |_| Break(()))?.is_break())
    }
}
