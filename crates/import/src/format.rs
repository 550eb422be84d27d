use std::path::Path;

use crate::{Framer, epd, json, list, olive, popeye, puzzles};

/// A format of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// PGN, and whatever is nothing else.
    Pgn,
    /// A position a line.
    Epd,
    /// The input of the solving program Popeye.
    Popeye,
    /// The YAML of olive and YACPDB.
    Olive,
    /// JSON and JSON Lines.
    Json,
    /// Lichess's table of puzzles, in CSV.
    Puzzles,
    /// Problems as lists of men.
    List,
}

impl Format {
    /// How much of a file's text [`Format::detect`] is given.
    pub const HEAD_BYTES: usize = 4096;

    /// Tells a file's format by the start of its text, and by its name where that leaves doubt.
    pub fn detect(head: &str, path: Option<&Path>) -> Format {
        let name = path.and_then(Path::file_name).unwrap_or_default().to_string_lossy();
        // A packed file has its format's extension last but one.
        let is_named = |extensions: &[&str]| {
            let mut own = name.split('.').skip(1);
            own.any(|own| extensions.iter().any(|known| known.eq_ignore_ascii_case(own)))
        };
        if popeye::starts(head) {
            Format::Popeye
        } else if head.lines().any(is_tag_line) {
            Format::Pgn
        } else if json::starts(head) || is_named(&["json", "jsonl", "ndjson"]) {
            Format::Json
        } else if puzzles::starts(head) {
            Format::Puzzles
        } else if epd::starts(head) {
            Format::Epd
        } else if olive::starts(head) || is_named(&["olv"]) {
            Format::Olive
        } else if list::starts(head) {
            Format::List
        } else if is_named(&["epd", "fen"]) {
            Format::Epd
        } else if is_named(&["inp"]) {
            Format::Popeye
        } else {
            Format::Pgn
        }
    }

    /// Whether it gives positions as FENs, which state the rights to castle.
    pub fn has_fens(self) -> bool {
        matches!(self, Format::Pgn | Format::Epd | Format::Json | Format::Puzzles)
    }

    /// What cuts one file into entries; `None` for PGN, which needs no translation.
    pub fn framer(self) -> Option<Box<dyn Framer>> {
        match self {
            Format::Pgn => None,
            Format::List => Some(Box::new(list::Lists)),
            Format::Epd => Some(Box::new(epd::Epd)),
            Format::Popeye => Some(Box::<popeye::Popeye>::default()),
            Format::Json => Some(Box::<json::Json>::default()),
            Format::Puzzles => Some(Box::<puzzles::Puzzles>::default()),
            Format::Olive => Some(Box::<olive::Olive>::default()),
        }
    }
}

fn is_tag_line(line: &str) -> bool {
    let tag = line.strip_prefix('[').and_then(|tag| tag.split_once(" \""));
    tag.is_some_and(|(name, _)| name.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}
