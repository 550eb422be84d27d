//! Finds the stretch that shares an encoding with a byte: roughly, its record.

use std::ops::Range;

use super::{utf8, utf16};

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Blank,
    Tag,
    /// A line that surely opens a record: an Event tag, a position or a JSON object.
    Start,
    Other,
}

/// The stretch of `bytes` that holds the one at `invalid`.
pub(super) fn around(bytes: &[u8], invalid: usize, at_end: bool) -> Range<usize> {
    // Looking no further than needed keeps a long line of many short stretches cheap.
    let is_break = |at: usize| matches!(bytes[at], b'\n' | b'\r');
    let stop = (invalid + 1..bytes.len()).find(|&at| is_break(at) || opens_file(&bytes[at..]));
    let (bytes, at_end) = match stop {
        Some(end) if !is_break(end) => (&bytes[..end], true),
        _ => (bytes, at_end),
    };
    // A byte order mark opens a file, even in the middle of a line.
    let mut start = memchr::memmem::rfind(&bytes[..invalid], utf8::BOM).unwrap_or(0);
    let mut at = start;
    let (mut in_tags, mut after_blank) = (false, false);
    for line in lines(&bytes[start..]) {
        let kind = classify(line);
        let opens = match kind {
            Line::Blank => false,
            Line::Start => true,
            Line::Tag => !in_tags,
            Line::Other => after_blank && !in_tags,
        };
        let cut = !at_end && at + line.len() == bytes.len();
        if at > invalid && (opens || cut) {
            return start..at;
        }
        if opens {
            start = at;
        }
        let mut unread = (invalid + 1).max(at)..at + line.len();
        if !line.is_ascii()
            && let Some(end) = unread.find(|&at| opens_file(&bytes[at..]))
        {
            return start..end;
        }
        after_blank = kind == Line::Blank;
        if !after_blank {
            in_tags = kind != Line::Other && line.trim_ascii_end().ends_with(b"]");
        }
        at += line.len();
    }
    if at_end {
        return start..bytes.len();
    }
    // In no encoding is a byte below the digits a part of another character.
    let gap = (invalid + 1..bytes.len()).rfind(|&at| bytes[at] < b'0');
    start..gap.unwrap_or_else(|| utf8::without_cut_character(bytes).len())
}

/// The lines, each with its ending: LF, CRLF or CR.
pub(super) fn lines(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let len = match memchr::memchr2(b'\n', b'\r', bytes) {
            Some(at) if bytes[at..].starts_with(b"\r\n") => at + 2,
            Some(at) => at + 1,
            None => bytes.len(),
        };
        bytes.split_off(..len).filter(|line| !line.is_empty())
    })
}

fn opens_file(bytes: &[u8]) -> bool {
    bytes[0] >= utf8::BOM[0] && (bytes.starts_with(utf8::BOM) || utf16::joined(bytes).is_some())
}

fn classify(line: &[u8]) -> Line {
    let line = line.strip_prefix(utf8::BOM).unwrap_or(line).trim_ascii_start();
    let first_word = line.iter().take_while(|&&byte| byte != b' ');
    match line {
        [] => Line::Blank,
        _ if line.starts_with(b"[Event ") || line.starts_with(b"{\"version\"") => Line::Start,
        [b'[', letter, ..] if letter.is_ascii_alphabetic() => Line::Tag,
        _ if first_word.filter(|&&byte| byte == b'/').count() >= 7 => Line::Start,
        _ => Line::Other,
    }
}
