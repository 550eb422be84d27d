use das_rules::{Rulings, Variant};

use crate::{Language, problem::Provable};

/// What the user, or an entry of another format, says about records that don't say it themselves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Assumptions {
    /// The game of records without a Variant tag.
    pub variant: Option<Variant>,
    /// The reading of Das records without a Rulings tag.
    pub rulings: Rulings,
    /// The letters of records without a PieceLetters tag.
    pub language: Option<Language>,
    /// The stipulation of records that have a FEN and none of their own.
    pub stipulation: Option<Provable>,
    /// Whether a help problem's FEN says who starts, even against the convention.
    pub keeps_turn: bool,
}
