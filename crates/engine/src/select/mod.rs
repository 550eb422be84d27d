//! Picks records, and tells duplicates.

mod date;
mod filter;
mod first_moves;
mod name;
mod position;
mod tag;
mod unique;

pub use filter::{Feature, Filter};
pub use first_moves::FirstMoves;
pub use name::Name;
pub use position::Pattern;
pub use tag::TagTest;
pub use unique::{Digest, Likeness, Seen};
