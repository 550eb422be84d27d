//! What failed moves were meant to be. The search costs more than all else, so it is made only for
//! the diagnostics that get shown.

use das_record::{Code, Diagnostic};
use das_validator::with_spare;

use crate::{Document, Entry, Facts, Format, Located, Part};

/// Adds suggestions and their fixes to a part's diagnostics. `source` is its text as PGN.
pub fn suggest(document: &Document, facts: &Facts, source: &str, diagnostics: &mut [Located]) {
    use Code::*;
    let is_failed_move = |located: &Located| {
        matches!(located.code, IllegalMove | AmbiguousMove | WrongSuffix | UnreadableMove)
    };
    if facts.part != Part::Record || !diagnostics.iter().any(is_failed_move) {
        return;
    }

    with_spare(|spare| {
        let record = spare.parser.parse(source);
        for richer in spare.validator.suggest(source, record, &facts.assumed).diagnostics.drain(..)
        {
            let mut own = diagnostics.iter_mut().map(|located| &mut located.diagnostic);
            if let Some(plain) = own.find(|own| (own.code, own.span) == (richer.code, richer.span))
            {
                *plain = Diagnostic { severity: plain.severity, ..richer };
                if document.format != Format::Pgn || facts.is_published {
                    // A translation's edits would not fit its file.
                    plain.fix = None;
                    plain.suggestions.iter_mut().for_each(|suggestion| suggestion.edits.clear());
                }
            }
        }
    });
}

impl Entry<'_> {
    /// Searches for what its failed moves were meant to be.
    #[inline]
    pub fn suggest(&mut self) {
        if !self.diagnostics.is_empty() {
            suggest(self.document, &self.facts, self.source, &mut self.diagnostics);
        }
    }
}
