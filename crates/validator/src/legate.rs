//! The Legate, a piece of Das chess whose move no public text gives.

use das_parser::{Kind, Record};
use das_record::{Code, Diagnostic, Key, Span};
use das_rules::{FenError, Setup, Variant};

use crate::start::tagged_variant;

/// Fails with the warning that a Das record's FEN has a Legate.
#[inline]
pub(crate) fn in_position(text: &str, record: &Record) -> Result<(), Box<Diagnostic>> {
    match record.value(Key::Fen, text) {
        Some((fen, span))
            if fen.contains(['L', 'l'])
                && fen.parse::<Setup>() == Err(FenError::Legate)
                && matches!(tagged_variant(text, record), Ok(None | Some(Variant::Das))) =>
        {
            Err(unchecked(span, "the position has a Legate"))
        }
        _ => Ok(()),
    }
}

/// The warning that a Das record moves a Legate, or promotes to one. It may have had a part in
/// any move before, so none of them can be judged.
pub(crate) fn in_moves(record: &Record) -> Option<Box<Diagnostic>> {
    let token = record.tokens.iter().find(|token| {
        matches!(token.kind, Kind::Move(spelled) if [spelled.letter, spelled.last].iter().any(|it| it.text() == "L"))
    })?;
    Some(unchecked(token.span, "a move names the Legate"))
}

fn unchecked(span: Span, fact: &str) -> Box<Diagnostic> {
    let message = format!("{fact}, whose move is not known");
    let warning = Diagnostic::new(Code::UnsupportedVariant, span, message)
        .label("the record is not checked")
        .note("the inventor lists the Legate as L, but no public text gives its move (rule M8)");
    Box::new(warning)
}
