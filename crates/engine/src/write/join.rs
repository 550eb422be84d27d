//! Strings parts together, with only as much between them as keeps them apart.

use das_formatter::{Held, pgn::Style, popeye};
use das_parser::{Parser, RECORD_BREAK, is_blank, resume_point};
use das_record::{Key, Outcome};
use das_source::Encoding;
use das_validator::{Replayer, with_spare};

use crate::{Facts, LineEnding, Part};

const EVENT: &str = "[Event \"?\"]\n";

/// What an output holds. One output holds one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Kind {
    Pgn,
    Epd,
    JsonLines,
    JsonArray,
    Popeye,
    List,
}

impl Kind {
    /// What stands before the first part, between two, and after the last.
    fn frame(self) -> [&'static str; 3] {
        match self {
            Kind::JsonArray => ["[\n", ",\n", "\n]\n"],
            Kind::Popeye => [popeye::HEAD, popeye::SEPARATOR, popeye::FOOT],
            Kind::Pgn | Kind::Epd | Kind::JsonLines | Kind::List => [""; 3],
        }
    }
}

/// Where a piece's bytes come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Making {
    /// A writer made them, with the line breaks after them.
    Written,
    /// They are its decoded text, or its translation into PGN.
    Text,
    /// They are its file's own, and its ASCII is in these encodings at the start and at the end.
    Original(LineEnding, [Encoding; 2]),
}

/// What must be known of a part's bytes to join them to others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// The format of the bytes.
    pub kind: Kind,
    pub(super) making: Making,
    pub(super) part: Part,
    /// Whether it lacks a closing result, so that text after it could join it.
    pub(super) is_open: bool,
    pub(super) held: Held,
}

impl Piece {
    /// A record that was written as PGN, with its result.
    pub const RECORD: Piece = Piece {
        kind: Kind::Pgn,
        making: Making::Written,
        part: Part::Record,
        is_open: false,
        held: Held::All,
    };

    /// A part as PGN that ends as it did where it was read.
    pub(super) fn of(facts: &Facts, making: Making) -> Piece {
        Piece { making, part: facts.part, is_open: facts.is_open, ..Piece::RECORD }
    }

    /// A record that was written as PGN in a style.
    pub(crate) fn written(style: &Style) -> Piece {
        Piece { is_open: style.omitted.results && !style.is_one_line, ..Piece::RECORD }
    }

    /// Whether it is an object that a writer made, and so has yet to get its file and number.
    pub fn lacks_origin(&self) -> bool {
        matches!(self.kind, Kind::JsonLines | Kind::JsonArray) && self.making == Making::Written
    }

    /// Whether its bytes are those of its file.
    pub fn is_original(&self) -> bool {
        matches!(self.making, Making::Original(..))
    }

    /// Whether its format had to leave out some of its part's text.
    pub fn lacks_text(&self) -> bool {
        self.held != Held::All
    }

    fn spelling(&self) -> (LineEnding, [Encoding; 2]) {
        match self.making {
            Making::Original(ending, units) => (ending, units),
            Making::Written | Making::Text => (LineEnding::Lf, Default::default()),
        }
    }
}

/// The end of one output.
#[derive(Debug, Default)]
pub struct Joiner {
    last: Option<Last>,
    hazard: Hazard,
    gap: Vec<u8>,
}

#[derive(Clone, Copy, Debug)]
struct Last {
    piece: Piece,
    index: u64,
    /// How many line breaks it ends with.
    breaks: usize,
}

/// Why a blank line might not keep the next record apart.
#[derive(Debug, Default)]
enum Hazard {
    #[default]
    None,
    /// This record has no result, and would take in a neighbour that has no Event tag.
    Open(String),
    /// A record is too long, and a reader passes over all until something clearly starts another.
    Oversize { ends_with_tag: bool },
}

impl Last {
    fn write(&self, text: &str, out: &mut Vec<u8>) {
        let (ending, [_, encoding]) = self.piece.spelling();
        encoding.encode(&text.replace('\n', ending.text()), out);
    }

    fn pad(&self, out: &mut Vec<u8>) {
        let needed: usize = if self.piece.kind == Kind::Pgn { 2 } else { 1 };
        if self.piece.making != Making::Written {
            self.write(&"\n".repeat(needed.saturating_sub(self.breaks)), out);
        }
    }
}

impl Joiner {
    /// What must be written before a piece. `text` is its bytes, or for an
    /// [original](Piece::is_original) what they decode to. Parts that were neighbours in their file
    /// have indices that are.
    pub fn before(&mut self, piece: Piece, text: &[u8], index: u64) -> &[u8] {
        self.gap.clear();
        let goes_on = piece.part == Part::Oversize { is_first: false };
        if !goes_on && !self.follows_last(piece, index) {
            self.part_from_last(piece, text, index);
        }
        let content = text.trim_ascii_end();
        self.hazard = match (piece.part, &self.hazard) {
            (Part::Oversize { .. }, &Hazard::Oversize { ends_with_tag }) if content.is_empty() => {
                Hazard::Oversize { ends_with_tag }
            }
            (Part::Oversize { .. }, _) | (Part::Text, Hazard::Oversize { .. }) => {
                Hazard::Oversize { ends_with_tag: content.ends_with(b"]") }
            }
            _ if piece.is_open && piece.kind == Kind::Pgn => {
                Hazard::Open(String::from_utf8_lossy(text).into_owned())
            }
            _ => Hazard::None,
        };
        let line_end = piece.spelling().0.last_byte();
        let breaks = text.iter().skip(content.len()).filter(|&&byte| byte == line_end).count();
        let earlier = self.last.filter(|_| goes_on && content.is_empty()).map_or(0, |it| it.breaks);
        self.last = Some(Last { piece, index, breaks: earlier + breaks });
        &self.gap
    }

    /// Whether a piece would be read as a part of its neighbour. Nothing is put between those, so this
    /// is asked first where one of them was edited.
    pub fn would_join(&self, piece: Piece, text: &[u8], index: u64) -> bool {
        self.follows_last(piece, index) && !self.separator(piece, text, index).is_empty()
    }

    /// Whether it and the last piece stood side by side in their file, and are in its bytes.
    fn follows_last(&self, piece: Piece, index: u64) -> bool {
        let is_before = |last: Last| last.index + 1 == index && last.piece.is_original();
        piece.kind == Kind::Pgn && piece.is_original() && self.last.is_some_and(is_before)
    }

    fn part_from_last(&mut self, piece: Piece, text: &[u8], index: u64) {
        let ([head, between, _], separator) =
            (piece.kind.frame(), &self.separator(piece, text, index));
        match &self.last {
            None => self.gap.extend_from_slice(head.as_bytes()),
            Some(last) => {
                last.pad(&mut self.gap);
                self.gap.extend_from_slice(between.as_bytes());
                if !separator.is_empty() {
                    last.write(separator, &mut self.gap);
                }
            }
        }
        // The mark that told the encoding may have gone with another record.
        let [own, _] = piece.spelling().1;
        let is_new = own != self.last.map_or(Encoding::Utf8, |last| last.piece.spelling().1[1]);
        let starts_all = self.last.is_none() && index == 0 && piece.kind == Kind::Pgn;
        if is_new && own.is_utf16() && !text.starts_with("\u{feff}".as_bytes()) && !starts_all {
            own.encode("\u{feff}", &mut self.gap);
        }
    }

    /// What must stand before a piece besides white space, for it to be read as it would be alone.
    fn separator(&self, piece: Piece, text: &[u8], index: u64) -> String {
        let has_event = || {
            let tag = text.strip_prefix(b"[Event \"").unwrap_or_default();
            let end = tag.iter().position(|byte| b"\"\\\r\n".contains(byte));
            matches!(end.and_then(|end| tag.get(end..end + 3)), Some(b"\"]\n" | b"\"]\r"))
        };
        match &self.hazard {
            Hazard::None => String::new(),
            Hazard::Oversize { .. } if piece.part == Part::Text || has_event() => String::new(),
            &Hazard::Oversize { ends_with_tag } => {
                // Its last character is enough, and more could itself look like a record's start.
                let last = if ends_with_tag { ']' } else { '*' };
                let neighbour = self.last.filter(|_| self.follows_last(piece, index));
                let space = "\n".repeat(neighbour.map_or(2, |it| it.breaks.min(2)));
                let joined = format!("{last}{space}{}", String::from_utf8_lossy(text));
                // An edit must not leave the head of a record behind, such as a comment.
                let is_whole = |at| neighbour.is_none() || joined.get(1..at).is_some_and(is_blank);
                if resume_point(&joined).is_some_and(is_whole) { "" } else { EVENT }.to_owned()
            }
            Hazard::Open(open) if !open.trim_ascii_end().ends_with(']') && has_event() => {
                String::new()
            }
            Hazard::Open(open) => with_spare(|Replayer { parser, .. }| {
                // Text alone must also leave room for any record that may follow it.
                let more = if piece.part == Part::Text { "\n\n1. e4 *" } else { "" };
                let (open, own) = open.split_at(open.trim_ascii_end().len());
                let space = if self.follows_last(piece, index) { own } else { "\n\n" };
                after_open(parser, open, space, &(String::from_utf8_lossy(text) + more))
            }),
        }
    }

    /// What must be written at the end of an output that was meant to hold this kind.
    pub fn finish(self, kind: Option<Kind>) -> Vec<u8> {
        let Some(last) = self.last else {
            return if kind == Some(Kind::JsonArray) { b"[]\n".to_vec() } else { Vec::new() };
        };
        let mut end = Vec::new();
        if last.piece.kind != Kind::Pgn {
            last.pad(&mut end);
        }
        end.extend_from_slice(last.piece.kind.frame()[2].as_bytes());
        end
    }
}

/// The least that lets a record without a sure end, and the next, each be read as they are alone.
/// `space` is what stands between them if nothing else does.
fn after_open(parser: &mut Parser, open: &str, space: &str, next: &str) -> String {
    let mut read = |text: &str| {
        let record = parser.parse(text);
        let errors = record.diagnostics.iter().filter(|it| it.is_error()).count();
        let result = record.value(Key::Result, text).and_then(|it| Outcome::from_standard(&it.0));
        (record.len, [record.tags.len(), record.tokens.len(), errors], result)
    };
    let ((_, first, result), (_, second, _)) = (read(open), read(next));
    // Any other result would contradict its tag.
    let result = format!("{}\n\n", result.map_or("*", Outcome::text));
    let keeps_apart = |separator: &&str| {
        let space = if separator.is_empty() { space } else { "\n\n" };
        let joined = format!("{open}{space}{separator}{next}");
        let (len, own, _) = read(&joined);
        let (rest, [tags, tokens, errors], _) = read(joined.get(len..).unwrap_or_default());
        let added = usize::from(*separator == EVENT);
        len <= joined.len() - next.trim_start_matches('\u{feff}').trim_start().len()
            && len + rest == joined.len()
            && own == first
            && [tags.saturating_sub(added), tokens, errors] == second
    };
    ["", EVENT, &result, RECORD_BREAK].into_iter().find(keeps_apart).unwrap_or_default().to_owned()
}
