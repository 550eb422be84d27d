//! Strings parts together, with only as much between them as keeps them apart.

use das_formatter::popeye;
use das_parser::resume_point;

use crate::{
    LineEnding, Part,
    replay::{self, Replayer},
};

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

/// How an encoding writes the ASCII characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Units {
    #[default]
    Bytes,
    Utf16Le,
    Utf16Be,
}

impl Units {
    fn write(self, text: &str, out: &mut Vec<u8>) {
        match self {
            Units::Bytes => out.extend_from_slice(text.as_bytes()),
            Units::Utf16Le => out.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            Units::Utf16Be => out.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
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
    /// They are its file's own, in these units at the start and at the end.
    Original(LineEnding, [Units; 2]),
}

/// What must be known of a part's bytes to join them to others.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    /// The format of the bytes.
    pub kind: Kind,
    pub(super) making: Making,
    pub(super) part: Part,
    /// Whether it lacks a closing result, so that text after it could join it.
    pub(super) is_open: bool,
}

impl Piece {
    /// A record that was written as PGN, with its result.
    pub(crate) const RECORD: Piece =
        Piece { kind: Kind::Pgn, making: Making::Written, part: Part::Record, is_open: false };

    /// Whether its bytes are those of its file.
    pub fn is_original(&self) -> bool {
        matches!(self.making, Making::Original(..))
    }

    fn spelling(&self) -> (LineEnding, [Units; 2]) {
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
        let (ending, [_, units]) = self.piece.spelling();
        units.write(&text.replace('\n', ending.text()), out);
    }

    fn pad(&self, out: &mut Vec<u8>) {
        let needed: usize = if self.piece.kind == Kind::Pgn { 2 } else { 1 };
        if self.piece.making != Making::Written {
            self.write(&"\n".repeat(needed.saturating_sub(self.breaks)), out);
        }
    }
}

impl Joiner {
    /// What the output holds so far.
    pub fn kind(&self) -> Option<Kind> {
        self.last.map(|last| last.piece.kind)
    }

    /// What must be written before a piece. `text` is its bytes, or for an
    /// [original](Piece::is_original) what they decode to. Parts that were neighbours in their file
    /// have indices that are.
    pub fn before(&mut self, piece: Piece, text: &[u8], index: u64) -> &[u8] {
        self.gap.clear();
        let goes_on = piece.part == Part::Oversize { is_first: false };
        let were_joined = |last: &Last| {
            piece.kind == Kind::Pgn
                && last.index + 1 == index
                && last.piece.is_original()
                && piece.is_original()
        };
        if !goes_on && !self.last.as_ref().is_some_and(were_joined) {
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
                Hazard::Open(String::from_utf8_lossy(content).into_owned())
            }
            _ => Hazard::None,
        };
        let line_end = piece.spelling().0.last_byte();
        let breaks = text.iter().skip(content.len()).filter(|&&byte| byte == line_end).count();
        let earlier = self.last.filter(|_| goes_on && content.is_empty()).map_or(0, |it| it.breaks);
        self.last = Some(Last { piece, index, breaks: earlier + breaks });
        &self.gap
    }

    fn part_from_last(&mut self, piece: Piece, text: &[u8], index: u64) {
        let ([head, between, _], separator) = (piece.kind.frame(), self.separator(piece, text));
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
        let is_new = own != self.last.map_or(Units::Bytes, |last| last.piece.spelling().1[1]);
        let starts_all = self.last.is_none() && index == 0 && piece.kind == Kind::Pgn;
        if is_new && own != Units::Bytes && !text.starts_with("\u{feff}".as_bytes()) && !starts_all
        {
            own.write("\u{feff}", &mut self.gap);
        }
    }

    /// What a blank line needs after it, for the piece to be read as it would be alone.
    fn separator(&self, piece: Piece, text: &[u8]) -> &'static str {
        const EVENT: &str = "[Event \"?\"]\n";
        if piece.part == Part::Text || text.starts_with(b"[Event \"") {
            return "";
        }
        match &self.hazard {
            Hazard::None => "",
            &Hazard::Oversize { ends_with_tag } => {
                // Its last character is enough, and more could itself look like a record's start.
                let last = if ends_with_tag { ']' } else { '*' };
                let joined = format!("{last}\n\n{}", String::from_utf8_lossy(text));
                if resume_point(&joined).is_some() { "" } else { EVENT }
            }
            Hazard::Open(open) => replay::with_spare(|Replayer { parser, .. }| {
                let text = String::from_utf8_lossy(text);
                let tokens = parser.parse(&text).tokens.len();
                let keeps_apart = |separator: &&str| {
                    let joined = format!("{open}\n\n{separator}{text}");
                    let first = parser.parse(&joined).len;
                    let second = parser.parse(joined.get(first..).unwrap_or_default());
                    first + second.len == joined.len()
                        && second.is_record
                        && second.tokens.len() == tokens
                };
                ["", EVENT, "*\n\n", "} *\n\n"].into_iter().find(keeps_apart).unwrap_or_default()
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
