//! Writes checked games: as PGN, JSON, EPD, Popeye input and pictures.

mod diagram;
pub mod digits;
pub mod epd;
pub mod json;
pub mod list;
pub mod pgn;
pub mod picture;
pub mod popeye;
pub mod solution;

pub use diagram::Held;
