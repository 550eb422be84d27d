//! How the moves of a line are numbered.

use das_rules::{AnyPosition, Color};

use super::Stipulation;

/// The numbers of the plies of a line, which count from 0.
#[derive(Clone, Copy, Debug)]
pub struct Numbering {
    /// The half moves before the line, from the first half of move 1.
    before: usize,
    is_series: bool,
}

impl Numbering {
    /// As problemists have it: the starter's move follows `1.`, unless there is a half move.
    pub fn of(asked: Stipulation) -> Numbering {
        Numbering { before: usize::from(asked.has_half_move()), is_series: asked.is_series() }
    }

    /// As PGN has it: White's move follows the number.
    pub fn of_game(start: &AnyPosition) -> Numbering {
        let moves = start.fullmoves().saturating_sub(1) as usize;
        let before = moves.saturating_mul(2) | usize::from(start.turn() == Color::Black);
        Numbering { before, is_series: false }
    }

    /// As diagnostics have it: help and series play the problemists' way, and all else as PGN.
    pub fn in_diagnostics(asked: Option<Stipulation>, start: &AnyPosition) -> Numbering {
        let own = asked.filter(|asked| asked.has_lines());
        own.map_or_else(|| Numbering::of_game(start), Numbering::of)
    }

    /// The number of the move that a ply is a half of.
    pub fn move_of(self, ply: usize) -> usize {
        self.before.saturating_add(ply) / 2 + 1
    }

    /// Whether a ply is the first half of its move.
    pub fn leads(self, ply: usize) -> bool {
        self.before % 2 == ply % 2
    }

    /// `2.` or `2...`
    pub fn number(self, ply: usize) -> String {
        format!("{}{}", self.move_of(ply), if self.leads(ply) { "." } else { "..." })
    }

    /// Whether a null move at this ply goes without saying: it opens set play, or is the other
    /// side's in a series.
    pub fn hides_pass(self, ply: usize) -> bool {
        ply == 0 || self.is_series && ply % 2 == 1
    }
}
