use das_record::{Diagnostic, Span};

use crate::Assumed;

/// One entry of a file, or one twin of it, as exactly one PGN record.
///
/// Spans in the original count from the start of its [`Frame`](crate::Frame).
#[derive(Clone, Debug, Default)]
pub struct Translated {
    /// The record.
    pub pgn: String,
    /// The whole entry in the original.
    pub origin: Span,
    /// From each of these offsets in `pgn` on, the text stands for that span of the original.
    pub marks: Vec<(usize, Span)>,
    /// What was wrong with the original, at spans in it. An error makes the record invalid; `pgn`
    /// must then still hold the entry's text, so that converting it loses nothing.
    pub diagnostics: Vec<Diagnostic>,
    /// Whether it is a further twin of the entry before, and shares its number.
    pub is_further_twin: bool,
    /// Whether it is only here to carry diagnostics or text, and counts as no record.
    pub is_filler: bool,
    /// Whether the original is PGN without a closing result.
    pub is_open: bool,
    /// What it must be read under, where its entry says more than the user and its PGN do.
    pub assumed: Option<Assumed>,
}

impl Translated {
    /// Appends PGN text that stands for a span of the original.
    pub fn push(&mut self, pgn: &str, origin: Span) {
        self.marks.push((self.pgn.len(), origin));
        self.pgn.push_str(pgn);
    }

    /// Appends a tag line. Line breaks in the value become spaces.
    pub fn push_tag(&mut self, name: &str, value: &str, origin: Span) {
        let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(['\r', '\n'], " ");
        self.push(&format!("[{name} \"{value}\"]\n"), origin);
    }

    /// Whether the original had an error.
    pub fn has_error(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Makes its spans in the original count from `bytes` earlier.
    pub fn shift(&mut self, bytes: usize) {
        let marks = self.marks.iter_mut().map(|mark| &mut mark.1);
        let diagnostics = self.diagnostics.iter_mut().map(|diagnostic| &mut diagnostic.span);
        for span in marks.chain(diagnostics).chain([&mut self.origin]) {
            *span = Span::new(span.start as usize + bytes, span.end as usize + bytes);
        }
    }

    /// The place in the original of a place in `pgn`.
    pub fn locate(&self, span: Span) -> Span {
        let after = self.marks.partition_point(|&(offset, _)| offset <= span.start as usize);
        after
            .checked_sub(1)
            .and_then(|last| self.marks.get(last))
            .map_or(self.origin, |mark| mark.1)
    }
}
