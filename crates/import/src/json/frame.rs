//! Where an entry ends. A sound object ends with its brace, and a broken one before the next line
//! that starts as a record does, so that it never costs the next.

use das_record::limits;
use serde::de::IgnoredAny;

/// How the records that we write start.
pub(super) const OWN_START: &str = "{\"version\":";

/// The brackets around a note in the deepest variation: five for each, and five for the main line.
pub(super) const DEEPEST: usize = 5 * (limits::VARIATION_DEPTH + 1);

#[derive(Default)]
pub(super) struct Scanner {
    /// That of the entry's first line.
    indent: usize,
    is_in_array: bool,
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
    /// Whether a string ran into the end of its line, so that brackets say nothing.
    is_broken: bool,
    /// The width of the current line, while that is blank.
    margin: Option<usize>,
    /// The last byte that is no space.
    previous: u8,
}

enum Sign {
    /// The brackets balance after this byte.
    Closed,
    /// This byte starts a line as the next entry would; `true` if it can't belong to this one.
    Line(bool),
}

impl Scanner {
    pub(super) fn new(indent: usize, is_in_array: bool) -> Scanner {
        Scanner { indent, is_in_array, ..Scanner::default() }
    }

    #[inline(always)]
    fn take(&mut self, byte: u8) -> Option<Sign> {
        if matches!(byte, b'\n' | b'\r') {
            self.is_broken |= self.is_in_string;
            (self.is_in_string, self.is_escaped, self.margin) = (false, false, Some(0));
            return None;
        }
        if self.is_in_string {
            self.is_in_string = self.is_escaped || byte != b'"';
            self.is_escaped = !self.is_escaped && byte == b'\\';
            return None;
        }
        if matches!(byte, b' ' | b'\t') {
            self.margin = self.margin.map(|margin| margin + 1);
            return None;
        }
        let previous = std::mem::replace(&mut self.previous, byte);
        let is_outermost = self.margin.take().is_some_and(|margin| margin <= self.indent);
        match byte {
            b'"' => self.is_in_string = true,
            b'{' | b'[' => self.depth += 1,
            b'}' | b']' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        match byte {
            b'{' if is_outermost => Some(Sign::Line(self.is_broken || !b"[,:".contains(&previous))),
            b'}' | b']' if self.depth == 0 && !self.is_broken => Some(Sign::Closed),
            _ => None,
        }
    }

    /// The length of the entry that starts a text, and whether it is an object whose brackets
    /// balance. `None` asks for more text.
    pub(super) fn entry(mut self, text: &str, is_last: bool) -> Option<(usize, bool)> {
        if !text.starts_with('{') {
            let ends: &[char] = if self.is_in_array { &['\n', '\r', '{'] } else { &['\n', '\r'] };
            return Some((text.find(ends).or(is_last.then_some(text.len()))?, false));
        }
        let mut next_line = None;
        for (at, byte) in text.bytes().enumerate() {
            match self.take(byte) {
                None => {}
                Some(Sign::Closed) => {
                    let object = text.get(..=at)?;
                    let is_broken = |_: &usize| serde_json::from_str::<IgnoredAny>(object).is_err();
                    let cut = next_line.filter(is_broken);
                    return Some(cut.map_or((object.len(), true), |cut| (cut, false)));
                }
                Some(Sign::Line(is_certain)) => {
                    let cut = *next_line.get_or_insert(at);
                    if is_certain || self.depth > DEEPEST || text.get(at..)?.starts_with(OWN_START)
                    {
                        return Some((cut, false));
                    }
                }
            }
        }
        is_last.then(|| (next_line.unwrap_or(text.len()), false))
    }

    /// Goes on through a piece of an entry that is too long, and says where in it that ends.
    pub(super) fn pass(&mut self, piece: &str) -> Option<usize> {
        piece.bytes().enumerate().find_map(|(at, byte)| match self.take(byte)? {
            Sign::Closed => Some(at + 1),
            Sign::Line(_) => Some(at),
        })
    }
}

/// Whether a text's brackets nest deeper than a limit.
pub(super) fn is_deeper(text: &str, limit: usize) -> bool {
    // In a record, at least one bracket in three is square.
    if text.bytes().filter(|&byte| byte == b'[').count() * 3 + 3 <= limit {
        return false;
    }
    let mut scanner = Scanner::default();
    text.bytes().any(|byte| {
        scanner.take(byte);
        scanner.depth > limit
    })
}

/// Whether a text has more objects or more arrays than a record within the limit of tokens has.
/// Each takes far more memory than text.
pub(super) fn has_too_many_parts(text: &str) -> bool {
    const MOST: usize = limits::TOKENS + 4 * limits::TAGS;
    let (mut scanner, mut counts) = (Scanner::default(), [0, 0]);
    text.len() > 2 * MOST
        && text.bytes().any(|byte| {
            scanner.take(byte);
            let count = &mut counts[usize::from(byte == b'[')];
            *count += usize::from(!scanner.is_in_string && matches!(byte, b'{' | b'['));
            *count > MOST
        })
}
