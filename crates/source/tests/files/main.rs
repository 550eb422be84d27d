//! The crate through its public interface.
#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod compression;
mod encodings;
mod folders;
mod guesses;
mod properties;
mod replacement;
mod text;
mod zips;

use std::io::{self, Cursor, Read};

use das_source::{Encoding, Source, SourceError, Text};

const GAME: &str = "[Event \"Open\"]\n[White \"White\"]\n\n1. e4 e5 2. Nf3 *\n\n";

/// Gives its bytes a few at a time, as a pipe may.
struct Chopped(Cursor<Vec<u8>>, usize);

impl Read for Chopped {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = out.len().min(self.1);
        self.0.read(&mut out[..len])
    }
}

fn open(bytes: &[u8], given: Option<Encoding>, chop: usize) -> Result<Source, SourceError> {
    Source::open(Box::new(Chopped(Cursor::new(bytes.to_vec()), chop)), given)
}

fn drain(source: &mut Source, want: usize) -> (Text, Option<SourceError>) {
    let mut text = Text::default();
    loop {
        match source.read_into(&mut text, want) {
            Ok(true) => {}
            end => return (text, end.err()),
        }
    }
}

fn read_in_steps(
    bytes: &[u8],
    given: Option<Encoding>,
    chop: usize,
    want: usize,
) -> (Text, Option<SourceError>) {
    match open(bytes, given, chop) {
        Ok(mut source) => {
            let (text, error) = drain(&mut source, want);
            (text, error.or_else(|| source.next_member().err()))
        }
        Err(error) => (Text::default(), Some(error)),
    }
}

/// Reads twice, in large and in small steps, which must agree.
fn try_read(bytes: &[u8], given: Option<Encoding>) -> (Text, Option<SourceError>) {
    let (text, error) = read_in_steps(bytes, given, usize::MAX, 1 << 20);
    let (again, error_again) = read_in_steps(bytes, given, 7, 100);
    assert!(text == again, "the text depends on the buffers");
    assert_eq!(format!("{error:?}"), format!("{error_again:?}"));
    (text, error)
}

fn read(bytes: &[u8], given: Option<Encoding>) -> Text {
    let (text, error) = try_read(bytes, given);
    assert!(error.is_none(), "{error:?}");
    text
}

/// Reads an uncompressed file, whose bytes must come back.
fn decode(bytes: &[u8], given: Option<Encoding>) -> Text {
    let text = read(bytes, given);
    assert_eq!(original(&text), bytes);
    text
}

fn refusal(bytes: &[u8]) -> String {
    let error = try_read(bytes, None).1.unwrap();
    assert!(
        crate::is_not_text(&error) && !error.is_io() && !crate::is_corrupt(&error),
        "{error:?}"
    );
    error.to_string()
}

fn original(text: &Text) -> Vec<u8> {
    let mut bytes = Vec::new();
    text.write_original(0..text.len(), &mut bytes);
    bytes
}

fn new_guesses(text: &Text) -> Vec<Encoding> {
    text.new_guesses(0..text.len()).map(|(_, encoding)| encoding).collect()
}

fn encode(text: &str, encoding: Encoding) -> Vec<u8> {
    match encoding {
        Encoding::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Encoding::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => {
            let label = encoding.to_string();
            let (bytes, _, lossy) =
                encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(text);
            assert!(!lossy, "{text} doesn't fit {encoding}");
            bytes.into_owned()
        }
    }
}

fn many_games(count: usize) -> String {
    (0..count).map(|n| GAME.replace("Open", &format!("Open {}", n * n * 7919))).collect()
}

/// Whether compressed data is said to be cut off or damaged.
fn is_corrupt(error: &SourceError) -> bool {
    ["SourceError(CutOff(", "SourceError(Corrupt("]
        .iter()
        .any(|it| format!("{error:?}").starts_with(it))
}

fn is_not_text(error: &SourceError) -> bool {
    format!("{error:?}").starts_with("SourceError(NotText(")
}
