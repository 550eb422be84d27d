//! Records as JSON: in arrays, a line each, or simply one after another.

mod claims;
mod commands;
mod frame;
mod pgn;
mod reader;
mod retag;
mod source;
mod walk;

use das_record::{Code, Diagnostic, Span};
use frame::Scanner;

use crate::{Frame, Framer, Translated};

fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\n' | '\r' | '\u{feff}')
}

/// Whether a file's head is JSON rather than a PGN comment or tag.
pub(crate) fn starts(head: &str) -> bool {
    let after = |text, sign| str::trim_start_matches(text, is_space).strip_prefix(sign);
    let has_key = after(head, '{')
        .and_then(|object| after(after(object, '"')?.split_once('"')?.1, ':'))
        .and_then(|value| value.trim_start_matches(is_space).chars().next())
        .is_some_and(|first| "\"[{0123456789n".contains(first));
    has_key
        || after(head, '[').is_some_and(|list| after(list, '{').or(after(list, ']')).is_some())
        || head.lines().any(|line| line.starts_with(frame::OWN_START))
}

/// What came last outside the objects.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Place {
    #[default]
    Outside,
    Opened,
    AfterMember,
    AfterComma,
    /// A faulty member, which may have taken its comma or the closing bracket with it.
    AfterFault,
}

#[derive(Default)]
pub(crate) struct Json {
    place: Place,
    /// The state within an entry that is too long.
    skipping: Option<Scanner>,
}

/// The place of what concerns a whole object: its brace.
const BRACE: Span = Span::new(0, 1);

fn bad_json(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::BadJson, span, message)
}

/// A contradiction as a warning, where the key only follows from others and can be passed over.
fn stale(contradiction: Diagnostic) -> Diagnostic {
    Diagnostic::new(Code::StaleKey, contradiction.span, contradiction.message)
        .help("the key is passed over; remove it where a script changes what it follows from")
}

/// `fault` is what is wrong with the punctuation, at the member's first byte or else the frame's
/// last. `member` is where that starts.
fn framed(len: usize, fault: Option<&'static str>, member: Option<usize>) -> Frame {
    Frame::new(len, move |text, translator| {
        let end = member.map_or(text.len(), |start| start + 1);
        let sign = Span::new(end.saturating_sub(1), end);
        let aside = fault.map(|fault| Translated::aside("", sign, Some(bad_json(sign, fault))));
        let record = member.map(|start| translator.object(Span::new(start, text.len()), text));
        aside.into_iter().chain(record).collect()
    })
}

/// The length of the run of `[]` that starts a text; `None` asks for more text.
fn empty_arrays(text: &str, is_last: bool) -> Option<usize> {
    let rest = text.trim_start_matches("[]");
    (is_last || !matches!(rest, "" | "[")).then_some(text.len() - rest.len())
}

impl Json {
    fn scanner(&self, margin: &str) -> Scanner {
        let indent = margin.len() - margin.trim_end_matches([' ', '\t']).len();
        Scanner::new(indent, self.place != Place::Outside)
    }

    fn member(&mut self, text: &str, start: usize, is_last: bool) -> Option<Frame> {
        let (margin, rest) = text.split_at_checked(start)?;
        let (len, is_whole) = self.scanner(margin).entry(rest, is_last)?;
        let len = rest.get(..len)?.trim_end_matches(is_space).len();
        let fault = (self.place == Place::AfterMember).then_some("a comma is missing before this");
        if self.place != Place::Outside {
            self.place = if is_whole { Place::AfterMember } else { Place::AfterFault };
        }
        Some(framed(start + len, fault, Some(start)))
    }
}

impl Framer for Json {
    fn frame(&mut self, text: &str, is_last: bool) -> Option<Frame> {
        use Place::*;
        let start = text.len() - text.trim_start_matches(is_space).len();
        let (place, fault) = match (text.as_bytes().get(start), self.place) {
            (None, _) if !is_last => return None,
            (None, place) => {
                self.place = Outside;
                let is_open = !matches!(place, Outside | AfterFault);
                let fault = is_open.then_some("the file ends before the array is closed");
                return Some(framed(text.len(), fault, None));
            }
            (Some(b'['), Outside) => match empty_arrays(text.get(start..)?, is_last)? {
                0..=2 => (Opened, None),
                len => return Some(framed(start + len, Some("these arrays hold no record"), None)),
            },
            (Some(b','), AfterMember | AfterFault) => (AfterComma, None),
            (Some(b','), place) => (place, Some("this comma follows no member of an array")),
            (Some(b']'), Opened | AfterMember | AfterFault) => (Outside, None),
            (Some(b']'), AfterComma) => (Outside, Some("a comma stands before the array's end")),
            (Some(b']'), Outside) => (Outside, Some("this bracket closes no array")),
            _ => return self.member(text, start, is_last),
        };
        self.place = place;
        Some(framed(start + 1, fault, None))
    }

    fn skip(&mut self, piece: &str) -> Option<usize> {
        let start = match self.skipping {
            Some(_) => 0,
            None => piece.len() - piece.trim_start_matches(is_space).len(),
        };
        let (margin, rest) = piece.split_at_checked(start)?;
        let mut scanner = self.skipping.take().unwrap_or_else(|| self.scanner(margin));
        let end = scanner.pass(rest);
        self.skipping = end.is_none().then_some(scanner);
        if self.place != Place::Outside {
            self.place = Place::AfterFault;
        }
        end.map(|end| start + end)
    }
}
