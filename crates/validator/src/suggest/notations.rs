//! Near misses in descriptive and numeric notation, where a slip is one edit of other symbols.

use das_parser::Spelling;
use das_rules::{Kind, Move, Position, Rules};

use super::{line::Ply, symbols::is_one_edit};
use crate::check::Case;

/// The legal moves that one slip would turn into what is written.
pub(super) fn near_moves<R: Rules>(
    case: &Case<'_>,
    ply: &Ply,
    position: &Position<R>,
) -> Vec<Move> {
    let word = case.token(ply.token).span.of(case.text);
    let bare =
        || word.trim_end_matches(['+', '#', '!', '?']).trim_end_matches("ch").replace("Kt", "N");
    let written = ply.described.map_or_else(bare, |described| described.to_string());
    let is_near = |meant: String| is_one_edit(written.as_bytes(), meant.as_bytes());
    let mut moves = position.legal_moves();
    moves.retain(|&legal| match case.record.spelling {
        Spelling::Numeric => is_near(position.notate_unmarked(legal).numeric()),
        _ if legal.kind == Kind::Castle => word.starts_with(['O', '0', 'C']),
        _ => position.descriptions(legal).iter().any(|form| is_near(form.to_string())),
    });
    moves
}
