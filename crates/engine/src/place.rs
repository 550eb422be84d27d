//! Lines and columns, worked out only for what gets reported.

use std::ops::Range;

use crate::LineEnding;

/// A place in an input's text.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// In bytes, from 0.
    pub(crate) offset: usize,
    pub(crate) line: u64,
    pub(crate) column: u64,
}

/// The start.
impl Default for Place {
    fn default() -> Place {
        Place { offset: 0, line: 1, column: 1 }
    }
}

impl Place {
    /// In bytes, from 0.
    pub fn offset(self) -> usize {
        self.offset
    }

    /// In characters, from 1.
    pub fn column(self) -> u64 {
        self.column
    }

    /// Where it comes to lie when an earlier place moves, and keeps its column.
    #[must_use]
    pub fn shifted(self, from: Place, to: Place) -> Place {
        let offset = (self.offset + to.offset).saturating_sub(from.offset);
        Place { offset, line: (self.line + to.line).saturating_sub(from.line), ..self }
    }

    /// The same for a range.
    pub fn shift(range: &mut Range<usize>, from: Place, to: Place) {
        let shifted = |offset: usize| (offset + to.offset).saturating_sub(from.offset);
        *range = shifted(range.start)..shifted(range.end);
    }

    /// The place after a text that starts here.
    #[must_use]
    pub fn after(self, text: &str, ending: LineEnding) -> Place {
        let width =
            |line: &str| line.chars().filter(|&character| character != '\u{feff}').count() as u64;
        let offset = self.offset.saturating_add(text.len());
        match memchr::memrchr(ending.last_byte(), text.as_bytes()) {
            None => Place { offset, line: self.line, column: self.column + width(text) },
            Some(last) => Place {
                offset,
                line: self.line
                    + memchr::memchr_iter(ending.last_byte(), text.as_bytes()).count() as u64,
                column: 1 + width(text.get(last + 1..).unwrap_or_default()),
            },
        }
    }
}

/// Finds places in a stretch, counting on from the last one.
pub(crate) struct Locator {
    pub(crate) start: Place,
    last: (usize, Place),
}

impl Locator {
    pub(crate) fn new(start: Place) -> Locator {
        Locator { start, last: (0, start) }
    }

    pub(crate) fn place(&mut self, text: &str, offset: usize, ending: LineEnding) -> Place {
        let (from, place) = if offset >= self.last.0 { self.last } else { (0, self.start) };
        let Some(between) = text.get(from..offset) else { return place };
        self.last = (offset, place.after(between, ending));
        self.last.1
    }
}
