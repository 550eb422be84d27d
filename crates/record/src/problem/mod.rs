//! The one model of a problem: what it asks for, what its record claims and prints, and what
//! solving it found.

mod analysis;
mod claim;
mod number;
mod numbering;
mod obstacle;
pub mod options;
mod play;
mod printed;
mod provable;
mod puzzle;
mod stipulation;
#[cfg(test)]
mod tests;
mod unproved;
mod words;

pub use analysis::{Analysis, Attack, Progress, Solution, Solutions, Solved, Variation};
pub use claim::{Claim, DUPLEX, Intended};
pub use number::{is_number_line, solutions_claimed};
pub use numbering::Numbering;
pub use obstacle::{Obstacle, is_condition};
pub use play::{Node, PlayTree};
pub use printed::{Line, Played, Printed, essence, moves_of};
pub use provable::Provable;
pub use stipulation::{Genre, Goal, Stipulation, StipulationError, Turns};
pub use unproved::{Unproved, UnprovedKind};
pub use words::without_starter;
