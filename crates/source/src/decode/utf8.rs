//! UTF-8, whole or damaged.

use crate::text::Basis;
use crate::{Encoding, Text};

pub(super) const BOM: &[u8] = "\u{feff}".as_bytes();

/// The valid start of `bytes`, and whether an invalid byte follows it. Unless `at_end`, the last
/// character may be still to come.
pub(super) fn valid_start(bytes: &[u8], at_end: bool) -> (&str, bool) {
    let bytes = if at_end { bytes } else { without_cut_character(bytes) };
    match simdutf8::compat::from_utf8(bytes) {
        Ok(valid) => (valid, false),
        Err(error) => {
            (simdutf8::basic::from_utf8(&bytes[..error.valid_up_to()]).unwrap_or_default(), true)
        }
    }
}

/// Whether these bytes are the start of one character, and no more.
pub(super) fn is_cut_character(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_err_and(|e| e.valid_up_to() == 0 && e.error_len().is_none())
}

pub(super) fn without_cut_character(bytes: &[u8]) -> &[u8] {
    let cut =
        (bytes.len().saturating_sub(3)..bytes.len()).find(|&at| is_cut_character(&bytes[at..]));
    &bytes[..cut.unwrap_or(bytes.len())]
}

pub(super) fn decode(bytes: &[u8], text: &mut Text) {
    for chunk in bytes.utf8_chunks() {
        text.read_as(Encoding::Utf8, Basis::Certain);
        text.push_str(chunk.valid());
        text.push_undecodable(chunk.invalid());
    }
}

/// Whether some of the bytes beyond ASCII are UTF-8, and some are not.
pub(super) fn is_partly(bytes: &[u8]) -> bool {
    let mut chunks = bytes.utf8_chunks();
    chunks.clone().any(|chunk| !chunk.invalid().is_empty())
        && chunks.any(|chunk| !chunk.valid().is_ascii())
}

/// Whether all the stray bytes of a record are more likely what is left of one character than
/// letters of another encoding.
pub(super) fn may_be_remains(stray: &[u8]) -> bool {
    match stray {
        // Quotes, dashes, `…`, `±` and `½` do stand alone in Windows-1252.
        [0x85 | 0x91..=0x97 | 0xa0 | 0xb0 | 0xb1 | 0xb4 | 0xbd] => false,
        [0x80..=0xbf | 0xc2 | 0xc3 | 0xd0 | 0xd1 | 0xff] | [0xe2, 0x80..=0x99] => true,
        _ => false,
    }
}

/// Whether there is at least as much evidence for UTF-8 as against it.
pub(super) fn is_likely(bytes: &[u8]) -> bool {
    const STRONG: usize = 4;
    let (mut pro, mut contra, mut run) = (0, 0, 0);
    for chunk in bytes.utf8_chunks() {
        let valid = chunk.valid();
        if !valid.is_ascii() {
            let beyond_ascii = valid.chars().filter(|c| !c.is_ascii());
            pro += beyond_ascii.map(|c| if is_usual(c) { STRONG } else { 1 }).sum::<usize>();
        }
        if !valid.is_empty() {
            run = 0;
        }
        // One damaged byte spoils up to three in a row.
        for _ in chunk.invalid() {
            contra += if run % 3 == 0 { STRONG } else { 0 };
            run += 1;
        }
    }
    pro >= contra.max(STRONG)
}

/// Cyrillic in a single-byte encoding often forms valid UTF-8 by chance, but seldom these.
fn is_usual(character: char) -> bool {
    // These are the bytes of "её" in KOI8-R and of "Её" in Windows-1251.
    if matches!(character, 'ţ' | 'Ÿ') {
        return false;
    }
    matches!(
        character,
        '\u{a0}'..='\u{17f}' // Latin letters
            | '\u{400}'..='\u{45f}' // Cyrillic
            | '\u{2000}'..='\u{22ff}' // punctuation, arrows and evaluation symbols
            | '\u{2600}'..='\u{27bf}' // figurines
            | '\u{feff}'
            | '\u{1f300}'..='\u{1faff}' // emoji
    )
}
