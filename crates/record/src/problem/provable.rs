//! The stipulations that the solver has.

use std::{fmt, ops::Deref, str::FromStr};

use super::{Genre, Goal, Stipulation, StipulationError, Turns};

/// A [`Stipulation`] of mate or stalemate in direct, self, reflex, help or helpself play, or in a
/// series of one of the first four. Help and helpself play may have a half move: `h#2.5`. It
/// displays in the standard spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Provable(Stipulation, Goal);

impl Provable {
    /// The longest play. It bounds the depth of the search, and so its stack.
    pub const MAX_MOVES: u32 = 250;

    /// `None` if the solver doesn't have it.
    pub fn new(stipulation: Stipulation) -> Option<Provable> {
        use Genre::*;
        let is_known = match (stipulation.turns(), stipulation.genre()) {
            (Turns::Alternate, Help) => true,
            // `hs#0.5` would have no move to find.
            (Turns::Alternate, HelpSelf) => {
                stipulation.moves() > stipulation.has_half_move().into()
            }
            (Turns::Alternate | Turns::Series, Direct | SelfPlay | Reflex | Help) => {
                !stipulation.has_half_move()
            }
            _ => false,
        };
        let is_provable =
            is_known && !stipulation.has_proviso() && stipulation.moves() <= Self::MAX_MOVES;
        stipulation.goal().filter(|_| is_provable).map(|goal| Provable(stipulation, goal))
    }

    /// Mate or stalemate.
    pub fn goal(self) -> Goal {
        self.1
    }

    /// The plies of a full-length line: 3 for `#2`, 4 for `s#2` and `h#2`, 5 for `h#2.5`. In a
    /// series the other side's passes count, so `ser-#2` has 3 and `ser-h#2` has 4.
    pub fn plies(self) -> u32 {
        2 * self.moves() - u32::from(self.genre() == Genre::Direct || self.has_half_move())
    }

    /// Whether the last ply is one that its side is forced or obliged to make.
    pub fn has_forced_end(self) -> bool {
        matches!(self.genre(), Genre::SelfPlay | Genre::Reflex | Genre::HelpSelf)
    }

    /// The plies of a full-length solution that is a line. It leaves out a forced end.
    pub fn line_plies(self) -> u32 {
        self.plies() - u32::from(self.has_forced_end())
    }

    /// Whether the move is a pass when a line has `plies` left, this one among them.
    pub fn passes(self, plies: u32) -> bool {
        self.is_series() && plies > 1 && plies % 2 != self.line_plies() % 2
    }

    /// The spelling of the same kind of play in so many whole moves.
    pub fn with_moves(self, moves: u32) -> String {
        let genre = match self.genre() {
            Genre::SelfPlay => "s",
            Genre::Help => "h",
            Genre::Reflex => "r",
            Genre::HelpSelf => "hs",
            _ => "",
        };
        let series = if self.is_series() { "ser-" } else { "" };
        format!("{series}{genre}{}{moves}", if self.goal() == Goal::Mate { '#' } else { '=' })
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
