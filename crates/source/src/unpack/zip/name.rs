//! A member's name, which old archivers wrote in the code page of their DOS without saying which.

use encoding_rs::IBM866;

/// The upper half of the code page that the zip format prescribes.
const CP437: &str = "\
    ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒ\
    áíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀\
    αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

/// `unicode_field` is Info-ZIP's extra field: a version, the checksum of `raw`, and UTF-8.
pub(super) fn decode(raw: &[u8], unicode_field: Option<&[u8]>) -> String {
    // The checksum differs if a program that doesn't know the field has renamed the member.
    let unicode = unicode_field
        .and_then(|field| {
            field.strip_prefix(&[1])?.strip_prefix(&crc32fast::hash(raw).to_le_bytes())
        })
        .filter(|name| !name.is_empty());
    // Many archivers write UTF-8 without setting its flag.
    match unicode.into_iter().chain([raw]).find_map(|name| str::from_utf8(name).ok()) {
        Some(name) => name.to_owned(),
        None if is_cyrillic(raw) => IBM866.decode_without_bom_handling(raw).0.into_owned(),
        None => raw.iter().map(|&byte| cp437(byte)).collect(),
    }
}

fn cp437(byte: u8) -> char {
    byte.checked_sub(0x80).and_then(|at| CP437.chars().nth(at.into())).unwrap_or(byte.into())
}

/// Cyrillic letters stand next to each other, and accented ones among plain letters.
fn is_cyrillic(raw: &[u8]) -> bool {
    let votes = raw.windows(2).map(|pair| match pair {
        [0x80..=0xff, 0x80..=0xff] => 1,
        [0x80..=0xff, other] | [other, 0x80..=0xff] if other.is_ascii_alphabetic() => -1,
        _ => 0,
    });
    votes.sum::<i32>() > 0
}
