//! Which names of files promise records.

use std::path::Path;

const EXTENSIONS: [&str; 8] = ["pgn", "epd", "fen", "olv", "inp", "json", "jsonl", "ndjson"];

pub(crate) fn is_plain_records(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

#[cfg(feature = "files")]
pub(crate) fn is_records(path: &Path) -> bool {
    use crate::Compression;

    match Compression::from_extension(path) {
        Compression::None => is_plain_records(path),
        Compression::Zip => true,
        _ => is_plain_records(&path.with_extension("")),
    }
}

/// What parts the folders in an archive's names.
pub(crate) const SEPARATORS: [char; 2] = ['/', '\\'];

/// A name in an archive, up to the end of its first hidden file or folder.
pub(crate) fn hidden_part(name: &str) -> Option<&str> {
    let mut start = 0;
    for part in name.split(SEPARATORS) {
        if part.starts_with('.') && !matches!(part, "." | "..") {
            return name.get(..start + part.len());
        }
        start += part.len() + 1;
    }
    None
}
