//! Games into trees, and trees into games.

mod merge;
mod split;

pub use merge::Merger;
pub(crate) use split::write_lines;
