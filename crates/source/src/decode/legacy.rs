//! The encodings from before Unicode.

use std::borrow::Cow;

use crate::{Encoding, Text, encoding::UpperHalf, text::Basis};

pub(super) fn decode(mut bytes: &[u8], encoding: Encoding, basis: Basis, text: &mut Text) {
    if bytes.is_empty() {
        return;
    }
    text.read_as(encoding, basis);
    if let Some(table) = encoding.upper_half() {
        for &byte in bytes {
            match character(table, byte) {
                char::REPLACEMENT_CHARACTER => text.push_undecodable(&[byte]),
                character => text.push(character),
            }
        }
        return;
    }
    while !bytes.is_empty() {
        let (len, decoded) = first_unit(bytes, encoding);
        let (unit, mut again) = (bytes.split_off(..len).unwrap_or_default(), Vec::new());
        match decoded.filter(|decoded| !decoded.is_empty()) {
            Some(decoded) if encoding.encode(&decoded, &mut again) && again == unit => {
                text.push_str(&decoded)
            }
            Some(decoded) => text.push_irregular(&decoded, unit),
            None => text.push_undecodable(unit),
        }
    }
}

/// The length and the text of the first bytes that can be decoded apart from the others: a run of
/// ASCII, one character, or all up to the escape that leads back to ASCII.
fn first_unit(bytes: &[u8], encoding: Encoding) -> (usize, Option<Cow<'_, str>>) {
    const ESCAPE: u8 = 0x1b;
    let is_plain = |byte: &&u8| byte.is_ascii() && !(encoding.has_escapes() && **byte == ESCAPE);
    let lengths = match bytes.iter().take_while(is_plain).count() {
        0 if encoding.has_escapes() && bytes.starts_with(&[ESCAPE]) => {
            let is_return = |it: &[u8]| matches!(it, [ESCAPE, b'(', b'B' | b'J']);
            let len = bytes.windows(3).position(is_return).map_or(bytes.len(), |at| at + 3);
            len..=len
        }
        0 => 1..=bytes.len().min(4),
        plain => plain..=plain,
    };
    let shortest = *lengths.start();
    let found = lengths.into_iter().find_map(|len| Some((len, whole(&bytes[..len], encoding)?)));
    found.map_or((shortest, None), |(len, decoded)| (len, Some(decoded)))
}

/// The text of bytes that all have a meaning in an encoding.
pub(super) fn whole(bytes: &[u8], encoding: Encoding) -> Option<Cow<'_, str>> {
    let decoded = encoding.web()?.decode_without_bom_handling_and_without_replacement(bytes)?;
    // The web's tables fill the unassigned bytes with control characters.
    (!decoded.contains(|it| matches!(it, '\u{80}'..='\u{9f}'))).then_some(decoded)
}

pub(super) fn character(table: &UpperHalf, byte: u8) -> char {
    if byte.is_ascii() { char::from(byte) } else { table[usize::from(byte & 0x7f)] }
}
