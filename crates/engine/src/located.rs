use std::ops::{Deref, Range};

use das_record::{Diagnostic, Span};

use crate::Place;

/// A diagnostic with its place in the input.
#[derive(Clone, Debug)]
pub struct Located {
    /// What was found. Its spans are those of the record as PGN.
    pub diagnostic: Diagnostic,
    /// The place within the entry's original text; for PGN, the diagnostic's own span.
    pub place: Span,
    /// The place within the whole input's text.
    pub range: Range<usize>,
    /// The line, from 1.
    pub line: u64,
    /// The column, from 1, in characters.
    pub column: u64,
    /// The text around the place.
    pub excerpt: Excerpt,
    /// What tells the record from others, as `White – Black, round 3`; may be empty.
    pub title: String,
}

impl Located {
    /// Moves it along with an earlier place, which keeps its column.
    pub fn shift(&mut self, from: Place, to: Place) {
        Place::shift(&mut self.range, from, to);
        self.line = Place { line: self.line, ..from }.shifted(from, to).line;
    }

    /// The place in a PGN input of a span in the same record, such as an edit's.
    pub fn in_input(&self, span: Span) -> Range<usize> {
        let record = self.range.start.saturating_sub(self.place.start as usize);
        record + span.start as usize..record + span.end as usize
    }
}

impl Deref for Located {
    type Target = Diagnostic;

    fn deref(&self) -> &Diagnostic {
        &self.diagnostic
    }
}

/// The line of a place, or as much of it as is worth showing. It is not escaped.
#[derive(Clone, Debug, Default)]
pub struct Excerpt {
    /// The text, without a line break.
    pub text: String,
    /// The place in it, in bytes.
    pub place: Range<usize>,
    /// Whether the line goes on to the left.
    pub is_clipped_left: bool,
    /// Whether the line goes on to the right.
    pub is_clipped_right: bool,
}

impl Excerpt {
    /// How many characters are kept on each side, and of the place itself.
    const REACH: usize = 120;

    pub(crate) fn new(text: &str, place: Span) -> Excerpt {
        let (before, rest) = text.split_at_checked(place.start as usize).unwrap_or((text, ""));
        let is_in_line = |&character: &char| !matches!(character, '\n' | '\r' | '\u{feff}');
        let reach = |characters: &mut dyn Iterator<Item = char>| -> usize {
            characters.take_while(is_in_line).take(Excerpt::REACH).map(char::len_utf8).sum()
        };
        let (beyond_left, left) = before.split_at(before.len() - reach(&mut before.chars().rev()));
        let (marked, rest) = rest.split_at(reach(&mut place.of(text).chars()));
        let (right, beyond_right) = rest.split_at(reach(&mut rest.chars()));
        Excerpt {
            text: [left, marked, right].concat(),
            place: left.len()..left.len() + marked.len(),
            is_clipped_left: beyond_left.chars().next_back().as_ref().is_some_and(is_in_line),
            is_clipped_right: beyond_right.chars().next().as_ref().is_some_and(is_in_line),
        }
    }
}
