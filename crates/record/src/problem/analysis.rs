//! What solving a problem found.

use das_rules::{AnyPosition, Ending, Move};

use super::{Goal, Provable};

/// A problem whose search is complete.
#[derive(Clone, Debug)]
pub struct Solved {
    /// The diagram.
    pub start: AnyPosition,
    /// What is asked.
    pub stipulation: Provable,
    /// Whether the defender moves first. The play then follows a null attack that is not played.
    pub defender_starts: bool,
    /// The solutions, and the play around them.
    pub analysis: Analysis,
}

impl Solved {
    /// The moves of which one is forced after a line, and reaches the goal. A solution leaves them
    /// out, and a problemist prints them.
    pub fn forced_ends(&self, line: &[Move]) -> Vec<Move> {
        if !self.stipulation.has_lines() || !self.stipulation.has_forced_end() {
            return Vec::new();
        }
        let end = line.iter().copied().fold(self.start, AnyPosition::after);
        let is_mate = self.stipulation.goal() == Goal::Mate;
        let goal = if is_mate { Ending::Checkmate } else { Ending::Stalemate };
        end.legal_moves()
            .into_iter()
            .filter(|&last| end.after(last).ending() == Some(goal))
            .collect()
    }
}

/// One way to fulfil the stipulation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The key alone in direct, self and reflex play; otherwise the whole line, short of a forced
    /// end. [`Move::NULL`] stands between the moves of a series, so that it can be replayed.
    pub moves: Vec<Move>,
    /// The starter's moves that it needs, counted like [`Stipulation::moves`](super::Stipulation::moves).
    pub length: u32,
    /// Whether that is fewer than stipulated.
    pub is_short: bool,
}

/// The solutions of a problem.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solutions {
    /// The shortest first, and otherwise in a fixed order.
    pub list: Vec<Solution>,
    /// Whether help play has more than are listed.
    pub is_capped: bool,
}

/// What a search had proved when its budget ran out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// Every solution of at most this [`Solution::length`] is in `solutions`.
    pub searched: u32,
    /// The shortest first.
    pub solutions: Vec<Solution>,
    /// The printed keys that are proved to work in the stipulated number of moves or fewer.
    pub working_keys: Vec<Move>,
    /// The printed keys that are proved not to.
    pub failing_keys: Vec<Move>,
}

/// The solutions, and the play around them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// Every solution. In help play these are the lines to print.
    pub solutions: Solutions,
    /// Help play: the lines that work if the starter could pass. They follow [`Move::NULL`].
    pub set_lines: Vec<Vec<Move>>,
    /// Direct and self play: the defences that already have an answer if the attacker could pass.
    /// They follow [`Move::NULL`].
    pub set_play: Vec<Variation>,
    /// Direct and self play: first moves that have some play and fail to exactly one defence.
    pub tries: Vec<Attack>,
    /// Direct and self play: one for each solution, in the same order.
    pub keys: Vec<Attack>,
    /// Whether play is left out for lack of room or of budget. `solutions` is whole all the same.
    pub is_abridged: bool,
}

/// An attacking move and the play after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attack {
    /// The move.
    pub attack: Move,
    /// The fastest wins if the defender could pass. They follow [`Move::NULL`].
    pub threats: Vec<Attack>,
    /// Whether it neither checks nor threatens, and the defender suffers from having to move.
    pub is_zugzwang: bool,
    /// The defences that parry every threat and still lose.
    pub variations: Vec<Variation>,
    /// The defences that defeat a try.
    pub refutations: Vec<Move>,
}

/// Defences that have the same play after them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    /// At least one. The replies are legal, and work, after each.
    pub defences: Vec<Move>,
    /// The fastest wins; none if the defences end a self problem.
    pub replies: Vec<Attack>,
}

impl Attack {
    /// A move with no play after it.
    pub fn bare(attack: Move) -> Attack {
        let (threats, variations, refutations) = (Vec::new(), Vec::new(), Vec::new());
        Attack { attack, threats, is_zugzwang: false, variations, refutations }
    }
}
