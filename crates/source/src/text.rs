//! Decoded text that remembers its bytes.

use std::ops::Range;

use crate::Encoding;

const REPLACEMENT: &str = "\u{fffd}";

/// Decoded text that can give its original bytes back.
///
/// Offsets and ranges count bytes of [`Text::as_str`]. What lies past the end is ignored, and an
/// offset inside a character stands for that character's start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    string: String,
    /// Where the reading changes, in order. Before the first, the text is UTF-8.
    marks: Vec<Mark>,
    /// In order.
    irregular: Vec<Irregular>,
}

/// Why an encoding was chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Basis {
    #[default]
    Certain,
    Guess,
    /// A guess that differs from the file's previous one.
    NewGuess,
    /// A guess that the text leaves in doubt.
    Doubt,
}

impl Basis {
    /// Whether a guess is reported where it starts.
    fn is_news(self) -> bool {
        matches!(self, Basis::NewGuess | Basis::Doubt)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Mark {
    start: usize,
    encoding: Encoding,
    basis: Basis,
}

/// Text that would not encode to the bytes that it came from: a U+FFFD for damage, or a character
/// that its encoding can spell in two ways.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Irregular {
    offset: usize,
    /// The length of its text.
    len: usize,
    bytes: Box<[u8]>,
}

impl Text {
    /// The decoded text.
    pub fn as_str(&self) -> &str {
        &self.string
    }

    /// The length of the decoded text in bytes.
    pub fn len(&self) -> usize {
        self.string.len()
    }

    /// Whether there is no text.
    pub fn is_empty(&self) -> bool {
        self.string.is_empty()
    }

    /// Empties the text and keeps its memory.
    pub fn clear(&mut self) {
        self.string.clear();
        self.marks.clear();
        self.irregular.clear();
    }

    /// Moves everything from `at` on into `tail`, in place of what that held.
    pub fn split_off_into(&mut self, at: usize, tail: &mut Text) {
        let at = self.boundary(at);
        self.copy_into(at..self.len(), tail);
        self.irregular.truncate(self.irregular.partition_point(|odd| odd.offset < at));
        self.marks.truncate(self.marks.partition_point(|mark| mark.start < at));
        self.string.truncate(at);
    }

    /// Copies a range into `copy`, in place of what that held.
    pub fn copy_into(&self, range: Range<usize>, copy: &mut Text) {
        let at = self.boundary(range.start);
        copy.clear();
        for (range, mark) in self.segments(range.clone()) {
            let continued = mark.basis.is_news() && mark.start < at;
            copy.read_as(mark.encoding, if continued { Basis::Guess } else { mark.basis });
            copy.push_str(&self.string[range]);
        }
        let moved = |odd: &Irregular| Irregular { offset: odd.offset - at, ..odd.clone() };
        copy.irregular.extend(self.irregular_in(range).map(moved));
    }

    /// Whether the original bytes are exactly those of [`Text::as_str`].
    pub fn is_plain_utf8(&self) -> bool {
        self.marks.is_empty() && self.irregular.is_empty()
    }

    /// The stretches in `range` that were decoded on a guess. In a single-byte encoding each runs
    /// from its first to its last character beyond ASCII, since the rest needed no guess.
    pub fn guesses(&self, range: Range<usize>) -> impl Iterator<Item = (Range<usize>, Encoding)> {
        self.segments(range).filter_map(|(range, mark)| self.guess(range, mark))
    }

    /// Those [`Text::guesses`] that differ from the file's previous guess. Each is found only in
    /// the range where it starts, so that it is reported once.
    pub fn new_guesses(
        &self,
        range: Range<usize>,
    ) -> impl Iterator<Item = (Range<usize>, Encoding)> {
        self.segments(range)
            .filter(|(range, mark)| mark.basis.is_news() && mark.start == range.start)
            .filter_map(|(range, mark)| self.guess(range, mark))
    }

    /// The offset of each U+FFFD in `range` that stands for undecodable bytes.
    pub fn undecodable(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let is_damage = |&at: &usize| self.string[at..].starts_with(REPLACEMENT);
        self.irregular_in(range).map(|odd| odd.offset).filter(is_damage)
    }

    /// Whether the guess in force at `offset` is one that the text leaves in doubt.
    pub fn is_in_doubt(&self, offset: usize) -> bool {
        self.mark_before(self.marks.partition_point(|mark| mark.start <= offset)).basis
            == Basis::Doubt
    }

    /// Appends the exact bytes that `range` was decoded from.
    pub fn write_original(&self, range: Range<usize>, out: &mut Vec<u8>) {
        for (range, mark) in self.segments(range) {
            // What was decoded from an encoding always fits it.
            let mut done = range.start;
            for odd in self.irregular_in(range.clone()) {
                mark.encoding.encode(&self.string[done..odd.offset], out);
                out.extend_from_slice(&odd.bytes);
                done = range.end.min(odd.offset + odd.len);
            }
            mark.encoding.encode(&self.string[done..range.end], out);
        }
    }

    /// Appends `new` in the encoding in force at `offset`. Returns false, and appends nothing, if
    /// that encoding lacks one of its characters.
    #[must_use = "nothing is written if the encoding lacks a character"]
    pub fn encode_at(&self, offset: usize, new: &str, out: &mut Vec<u8>) -> bool {
        self.encoding_at(offset).encode(new, out)
    }

    /// The encoding in force at `offset`; at the end, that of the last character. A record of
    /// nothing but ASCII counts as UTF-8, whatever its neighbours are.
    pub fn encoding_at(&self, offset: usize) -> Encoding {
        self.mark_before(self.marks.partition_point(|mark| mark.start <= offset)).encoding
    }

    /// Says how what is pushed next was read. Something must be pushed.
    pub(crate) fn read_as(&mut self, encoding: Encoding, basis: Basis) {
        let last = self.mark_before(self.marks.len());
        let same_basis = last.basis == basis || last.basis.is_news() && basis == Basis::Guess;
        if last.encoding != encoding || !same_basis {
            self.marks.push(Mark { start: self.len(), encoding, basis });
        }
    }

    pub(crate) fn push_utf8(&mut self, text: &str) {
        if !text.is_empty() {
            self.read_as(Encoding::Utf8, Basis::Certain);
            self.push_str(text);
        }
    }

    pub(crate) fn push_str(&mut self, text: &str) {
        self.string.push_str(text);
    }

    pub(crate) fn push(&mut self, character: char) {
        self.string.push(character);
    }

    pub(crate) fn push_undecodable(&mut self, original: &[u8]) {
        for part in original.chunks(3) {
            self.push_irregular(REPLACEMENT, part);
        }
    }

    pub(crate) fn push_irregular(&mut self, text: &str, original: &[u8]) {
        self.irregular.push(Irregular {
            offset: self.len(),
            len: text.len(),
            bytes: original.into(),
        });
        self.push_str(text);
    }

    fn boundary(&self, offset: usize) -> usize {
        floor_boundary(&self.string, offset)
    }

    fn mark_before(&self, index: usize) -> Mark {
        self.marks[..index].last().copied().unwrap_or_default()
    }

    /// `range`, cut where the reading changes.
    fn segments(&self, range: Range<usize>) -> impl Iterator<Item = (Range<usize>, Mark)> {
        let (mut start, end) = (self.boundary(range.start), self.boundary(range.end));
        let mut next = self.marks.partition_point(|mark| mark.start <= start);
        std::iter::from_fn(move || {
            (start < end).then(|| {
                let stop = self.marks.get(next).map_or(end, |mark| mark.start.min(end));
                let segment = (start..stop, self.mark_before(next));
                start = stop;
                next += 1;
                segment
            })
        })
    }

    fn guess(&self, range: Range<usize>, mark: Mark) -> Option<(Range<usize>, Encoding)> {
        if mark.basis == Basis::Certain {
            return None;
        }
        let guessed = |byte: &u8| mark.encoding.is_utf16() || !byte.is_ascii();
        let bytes = &self.string.as_bytes()[range.clone()];
        let (first, last) = (bytes.iter().position(guessed)?, bytes.iter().rposition(guessed)?);
        Some((range.start + first..range.start + last + 1, mark.encoding))
    }

    fn irregular_in(&self, range: Range<usize>) -> impl Iterator<Item = &Irregular> {
        let (start, end) = (self.boundary(range.start), self.boundary(range.end));
        let first = self.irregular.partition_point(|odd| odd.offset < start);
        self.irregular[first..].iter().take_while(move |odd| odd.offset < end)
    }
}

impl From<String> for Text {
    fn from(string: String) -> Self {
        Self { string, ..Self::default() }
    }
}

/// The start of the character at `offset`, or the end of `text`.
pub(crate) fn floor_boundary(text: &str, offset: usize) -> usize {
    (0..=offset.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
}
