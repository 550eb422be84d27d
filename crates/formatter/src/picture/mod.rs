//! Positions and games to look at: a board for the terminal, a diagram and a page.

mod board;
mod caption;
mod changes;
mod heading;
mod moment;
pub mod page;
mod pieces;
mod shapes;
mod svg;
mod text;
mod words;

pub use caption::Caption;
pub use heading::Heading;
pub use moment::{Missing, Moment};
pub use text::text;

/// The colour of lines and outlines.
const INK: &str = "#17171a";
