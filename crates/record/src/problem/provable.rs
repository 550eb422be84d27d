//! The stipulations that the solver has.

use std::{fmt, ops::Deref, str::FromStr};

use super::{Genre, Goal, Stipulation, StipulationError, Turns};

/// A [`Stipulation`] that is one of `#n`, `s#n`, `h#n`, `=n`, `s=n` and `h=n`. Help play may have
/// a half move: `h#2.5`. It displays in the standard spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Provable(Stipulation, Goal);

impl Provable {
    /// The longest play. It bounds the depth of the search, and so its stack.
    pub const MAX_MOVES: u32 = 250;

    /// `None` if the solver doesn't have it.
    pub fn new(stipulation: Stipulation) -> Option<Provable> {
        let is_known = match stipulation.genre() {
            Genre::Direct | Genre::SelfPlay => !stipulation.has_half_move(),
            genre => genre == Genre::Help,
        };
        let is_plain = stipulation.turns() == Turns::Alternate && !stipulation.has_proviso();
        let is_provable = is_known && is_plain && stipulation.moves() <= Self::MAX_MOVES;
        stipulation.goal().filter(|_| is_provable).map(|goal| Provable(stipulation, goal))
    }

    /// Mate or stalemate.
    pub fn goal(self) -> Goal {
        self.1
    }

    /// The plies of a full-length line: 3 for `#2`, 4 for `s#2` and `h#2`, 5 for `h#2.5`.
    pub fn plies(self) -> u32 {
        2 * self.moves() - u32::from(self.genre() == Genre::Direct || self.has_half_move())
    }

    /// The spelling of the same kind of play in so many whole moves.
    pub fn with_moves(self, moves: u32) -> String {
        let genre = match self.genre() {
            Genre::SelfPlay => "s",
            Genre::Help => "h",
            _ => "",
        };
        format!("{genre}{}{moves}", if self.goal() == Goal::Mate { '#' } else { '=' })
    }
}

impl Deref for Provable {
    type Target = Stipulation;

    fn deref(&self) -> &Stipulation {
        &self.0
    }
}

impl fmt::Display for Provable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.has_half_move() {
            true => write!(f, "{}.5", self.with_moves(self.moves() - 1)),
            false => f.write_str(&self.with_moves(self.moves())),
        }
    }
}

impl FromStr for Provable {
    type Err = StipulationError;

    fn from_str(text: &str) -> Result<Provable, StipulationError> {
        Provable::new(text.parse()?).ok_or(StipulationError::Unsupported)
    }
}
