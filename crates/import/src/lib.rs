//! Reads the formats other than PGN. Each entry is translated into PGN, so that one parser and one
//! replay judge every format, and keeps a map back to its own file for diagnostics.

mod epd;
mod format;
mod frame;
mod json;
mod list;
mod olive;
mod popeye;
mod problem;
mod puzzles;
mod solution;
mod tags;
mod translated;
mod twin;
mod unquoted;

pub use format::Format;
pub use frame::{Frame, Framer, Replay, Translator};
pub use solution::translate_solution;
pub use translated::Translated;
