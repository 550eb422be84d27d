//! Picks records, and tells duplicates.

mod copies;
mod date;
mod filter;
mod first_moves;
mod material;
mod name;
mod order;
mod partial;
mod position;
mod tag;
mod unique;

pub use copies::{Firsts, Keep, Sighting};
pub use filter::{Feature, Filter};
pub use first_moves::FirstMoves;
pub use material::Material;
pub use name::Name;
pub use order::SortKey;
pub use partial::PartialPosition;
pub use position::Pattern;
pub use tag::TagTest;
pub use unique::{Digest, Likeness, Seen};
