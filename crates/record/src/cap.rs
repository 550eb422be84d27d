//! The cap on one record's diagnostics. Each stage collects a few more than are reported, so that
//! the excess can be told and warnings never crowd out an error. The engine then [`trim`]s them.

use crate::{Code, Diagnostic, Span};

/// The most diagnostics reported for one record.
const MOST: usize = 100;

/// Whether one more is worth keeping, after so many.
#[inline]
pub fn has_room(kept: usize, is_error: bool) -> bool {
    kept <= if is_error { 2 * MOST } else { MOST }
}

/// Adds a diagnostic if there is room.
pub fn push(diagnostics: &mut Vec<Diagnostic>, diagnostic: Diagnostic) {
    if has_room(diagnostics.len(), diagnostic.is_error()) {
        diagnostics.push(diagnostic);
    }
}

/// Puts diagnostics in the order of their places. Past the cap errors are kept first, and a note
/// tells of the rest.
pub fn trim(placed: &mut Vec<(Span, Diagnostic)>) {
    let is_over = placed.len() > MOST;
    if is_over {
        placed.sort_by_key(|(place, diagnostic)| (!diagnostic.is_error(), place.start));
        placed.truncate(MOST - 1);
    }
    placed.sort_by_key(|(place, _)| place.start);
    if let Some((place, last)) = placed.last().filter(|_| is_over) {
        let message = format!("a record gets at most {MOST} diagnostics, and this one has more");
        placed.push((*place, Diagnostic::new(Code::TooManyDiagnostics, last.span, message)));
    }
}
