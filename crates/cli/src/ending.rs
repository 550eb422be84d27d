//! What the ending of an output's name promises. Where no option names the format, a file that
//! gets another than its ending says is worth a warning.

use std::path::{Path, PathBuf};

use das_engine::write::Kind;
use das_source::Compression;

use crate::terminal;

/// A name without any ending that tells a compression.
fn unpacked(path: &Path) -> PathBuf {
    let is_packed = Compression::from_extension(path) != Compression::None;
    if is_packed { path.with_extension("") } else { path.to_owned() }
}

/// The ending in lower case, under any that tells a compression.
pub fn of(path: Option<&Path>) -> String {
    let unpacked = path.map(unpacked).unwrap_or_default();
    unpacked.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// A name with more before its endings: `part.pgn.gz` gives `part-0001.pgn.gz`.
pub fn with_suffix(model: &Path, suffix: &str) -> PathBuf {
    let plain = unpacked(model);
    let mut name = plain.file_stem().unwrap_or_default().to_owned();
    name.push(suffix);
    for ending in plain.extension().into_iter().chain(model.extension().filter(|_| plain != model))
    {
        name.extend([".".as_ref(), ending]);
    }
    model.with_file_name(name)
}

/// Warns unless a file's ending is one of `fitting`, or promises nothing.
pub fn warn_unless(path: Option<&Path>, fitting: &[&str], content: &str, advice: &str) {
    let Some(path) = path else { return };
    let ending = of(Some(path));
    if !["", "txt"].iter().chain(fitting).any(|it| *it == ending) {
        let name = path.display();
        terminal::say(&format!(
            "das: warning: {name} gets {content}, which `.{ending}` does not name; {advice}"
        ));
    }
}

/// The same for records that a command writes in the one format that it has for them.
pub fn warn_unless_kind(path: Option<&Path>, kind: Kind) {
    let (fitting, content): (&[&str], _) = match kind {
        Kind::Pgn => (&["pgn"], "PGN"),
        Kind::Epd => (&["epd", "fen"], "EPD"),
        Kind::JsonLines | Kind::JsonArray => (&["json", "jsonl", "ndjson"], "JSON"),
        _ => return,
    };
    warn_unless(path, fitting, content, "`das convert` writes other formats");
}
