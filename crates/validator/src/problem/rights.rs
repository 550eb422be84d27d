//! Castling in a diagram that states no rights.

use das_parser::Record;
use das_record::{Code, Diagnostic, Key};
use das_rules::{AnyPosition, Oddity};

use crate::start::Starts;

/// Where a FEN ends before its castling field, a King and a partner at home may castle, as is the
/// convention for problems. Says so if that gives a right.
#[cold]
pub(crate) fn settle_rights(
    text: &str,
    record: &Record,
    starts: &mut Starts,
) -> Option<Diagnostic> {
    let Starts::Given(starts) = starts else { return None };
    let (fen, span) = record.value(Key::Fen, text)?;
    let full = match fen.split_whitespace().collect::<Vec<_>>()[..] {
        [board] => format!("{board} w KQkq - 0 1"),
        [board, turn] => format!("{board} {turn} KQkq - 0 1"),
        _ => return None,
    };
    let start = starts.first_mut()?;
    let (position, _) = AnyPosition::from_fen(&full, Some(start.position.variant())).ok()?;
    if position.fen() == start.position.fen() {
        return None;
    }
    start.position = position.with_rulings(start.position.rulings());
    start.oddities.retain(|oddity| !matches!(oddity, Oddity::Abridged));
    let message = "the FEN states no castling rights, so a King and a partner at home may castle";
    Some(Diagnostic::new(Code::OddFen, span, message).help(format!("write `{}`", position.fen())))
}
