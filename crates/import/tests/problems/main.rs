//! EPD, Popeye input and olive files, from text to translated records.

mod chopping;
mod detection;
mod epd;
mod limits;
mod olive;
mod popeye;
mod solution;
mod twin;
mod typed;

use das_import::{Format, Translated, Translator};
use das_record::{Game, Severity};

/// A record, and the text that its spans count in.
#[derive(Debug)]
struct Read {
    record: Translated,
    text: String,
}

impl Read {
    fn tag(&self, name: &str) -> Option<&str> {
        let start = format!("[{name} \"");
        self.record.pgn.lines().find_map(|line| line.strip_prefix(&start)?.strip_suffix("\"]"))
    }

    fn moves(&self) -> &str {
        self.record.pgn.split_once("\n\n").map_or("", |(_, moves)| moves.trim())
    }

    /// The text that each diagnostic of a severity points at.
    fn places(&self, severity: Severity) -> Vec<&str> {
        let found = self.record.diagnostics.iter().filter(|it| it.severity == severity);
        found.map(|it| it.span.of(&self.text)).collect()
    }

    fn errors(&self) -> Vec<&str> {
        self.places(Severity::Error)
    }

    fn warnings(&self) -> Vec<&str> {
        self.places(Severity::Warning)
    }

    /// The text that the first `pgn` in the record is reported at.
    fn origin_of(&self, pgn: &str) -> &str {
        let start = self.record.pgn.find(pgn).expect("it is in the record");
        self.record.locate(das_record::Span::new(start, start + pgn.len())).of(&self.text)
    }
}

/// Reads a file that is loaded `piece` bytes at a time.
fn read_in_pieces(format: Format, file: &str, piece: usize) -> Vec<Read> {
    let mut framer = format.framer().expect("it is not PGN");
    let mut parser = das_parser::Parser::new();
    let (mut start, mut end, mut records) = (0, 0, Vec::new());
    loop {
        let (text, is_last) = (&file[start..end], end == file.len());
        let Some(frame) = framer.frame(text, is_last) else {
            assert!(!is_last, "there is no more text to give");
            end = (end + piece..file.len())
                .find(|&at| file.is_char_boundary(at))
                .unwrap_or(file.len());
            continue;
        };
        let used = &text[..frame.len];
        let translated = Translator {
            parser: &mut parser,
            game: &mut Game::default(),
            replay: &mut |_, _, _, _| unreachable!("only JSON is replayed"),
            assumed: Default::default(),
        }
        .translate(&frame, text);
        records.extend(translated.into_iter().map(|record| Read { record, text: used.into() }));
        if text.is_empty() && is_last {
            return records;
        }
        assert!(frame.len > 0, "a frame must use some text");
        start += frame.len;
    }
}

fn read(format: Format, file: &str) -> Vec<Read> {
    read_in_pieces(format, file, file.len())
}

fn read_one(format: Format, file: &str) -> Read {
    let mut records = read(format, file);
    assert_eq!(records.len(), 1, "{records:#?}");
    records.remove(0)
}
