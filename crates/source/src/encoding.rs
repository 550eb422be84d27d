//! The encodings that records are found in.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

/// How characters are stored as bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// UTF-8.
    #[default]
    Utf8,
    /// UTF-16, low byte first: what Windows calls "Unicode".
    Utf16Le,
    /// UTF-16, high byte first.
    Utf16Be,
    /// Western European; it includes Latin-1.
    Windows1252,
    /// Cyrillic, from Windows.
    Windows1251,
    /// Cyrillic, from Unix.
    Koi8R,
    /// Cyrillic, from DOS.
    Cp866,
    /// Central European.
    Windows1250,
    /// Western European, from DOS.
    Cp850,
    /// Any other of the web's encodings.
    Other(&'static encoding_rs::Encoding),
}

/// The characters of the bytes from 0x80 up, with U+FFFD for those that have none.
pub(crate) type UpperHalf = [char; 128];

/// The web has no use for this code page, so `encoding_rs` lacks it.
const CP850: &str = "\
    ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒ\
    áíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐\
    └┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀\
    ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u{ad}±‗¾¶§÷¸°¨·¹³²■\u{a0}";

/// The encodings that have a name of their own here.
static NAMED: [(Encoding, &encoding_rs::Encoding); 8] = [
    (Encoding::Windows1252, &encoding_rs::WINDOWS_1252_INIT),
    (Encoding::Windows1251, &encoding_rs::WINDOWS_1251_INIT),
    (Encoding::Koi8R, &encoding_rs::KOI8_R_INIT),
    (Encoding::Cp866, &encoding_rs::IBM866_INIT),
    (Encoding::Windows1250, &encoding_rs::WINDOWS_1250_INIT),
    (Encoding::Utf8, &encoding_rs::UTF_8_INIT),
    (Encoding::Utf16Le, &encoding_rs::UTF_16LE_INIT),
    (Encoding::Utf16Be, &encoding_rs::UTF_16BE_INIT),
];

impl Encoding {
    pub(crate) fn of(web: &'static encoding_rs::Encoding) -> Encoding {
        NAMED.iter().find(|named| named.1 == web).map_or(Self::Other(web), |named| named.0)
    }

    pub(crate) fn web(self) -> Option<&'static encoding_rs::Encoding> {
        match self {
            Self::Other(web) => Some(web),
            _ => NAMED.iter().find(|named| named.0 == self).map(|named| named.1),
        }
    }

    /// Whether it takes two bytes even for ASCII.
    pub fn is_utf16(self) -> bool {
        matches!(self, Self::Utf16Le | Self::Utf16Be)
    }

    /// Whether it is ISO-2022-JP, whose escapes change the meaning of the ASCII bytes after them.
    pub(crate) fn has_escapes(self) -> bool {
        self == Self::Other(encoding_rs::ISO_2022_JP)
    }

    /// The table of a single-byte encoding that has a name here.
    pub(crate) fn upper_half(self) -> Option<&'static UpperHalf> {
        static TABLES: LazyLock<[UpperHalf; 5]> =
            LazyLock::new(|| std::array::from_fn(|index| tabulate(NAMED[index].1)));
        static DOS: LazyLock<UpperHalf> = LazyLock::new(|| {
            std::array::from_fn(|index| {
                CP850.chars().nth(index).unwrap_or(char::REPLACEMENT_CHARACTER)
            })
        });
        match self {
            Self::Cp850 => Some(&DOS),
            _ => TABLES.get(NAMED.iter().position(|named| named.0 == self)?),
        }
    }

    /// Appends `text` in this encoding. False, with `out` as it was, if a character doesn't fit.
    pub fn encode(self, text: &str, out: &mut Vec<u8>) -> bool {
        if self.is_utf16() {
            let order = if self == Self::Utf16Le { u16::to_le_bytes } else { u16::to_be_bytes };
            out.extend(text.encode_utf16().flat_map(order));
            return true;
        }
        let bytes = match self.web().map(|web| web.encode(text)) {
            Some((bytes, _, is_lossy)) => (!is_lossy).then_some(bytes),
            None => text.chars().map(cp850_byte).collect::<Option<Vec<u8>>>().map(Into::into),
        };
        bytes.map(|bytes| out.extend_from_slice(&bytes)).is_some()
    }
}

fn cp850_byte(character: char) -> Option<u8> {
    match character.is_ascii() {
        true => Some(character as u8),
        false => CP850.chars().zip(0x80..=0xff).find(|it| it.0 == character).map(|it| it.1),
    }
}

fn tabulate(encoding: &'static encoding_rs::Encoding) -> UpperHalf {
    let bytes: Vec<u8> = (0x80..=0xff).collect();
    let (text, _) = encoding.decode_without_bom_handling(&bytes);
    // The web's tables fill the unassigned bytes with control characters.
    let mut assigned = text.chars().map(|c| (!c.is_control()).then_some(c));
    std::array::from_fn(|_| assigned.next().flatten().unwrap_or(char::REPLACEMENT_CHARACTER))
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Utf8 => "UTF-8",
            Self::Utf16Le => "UTF-16LE",
            Self::Utf16Be => "UTF-16BE",
            Self::Windows1252 => "Windows-1252",
            Self::Windows1251 => "Windows-1251",
            Self::Koi8R => "KOI8-R",
            Self::Cp866 => "CP866",
            Self::Windows1250 => "Windows-1250",
            Self::Cp850 => "CP850",
            Self::Other(web) => web.name(),
        })
    }
}

/// A name that is no [`Encoding`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is no encoding that can be read; use a name such as utf-8, utf-16le, windows-1252 \
     (latin1), windows-1250, koi8-r, cp850, iso-8859-2, gbk or shift_jis"
)]
pub struct ParseEncodingError(String);

impl FromStr for Encoding {
    type Err = ParseEncodingError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let bare = name.to_ascii_lowercase().replace(['-', '_', ' '], "");
        let page =
            ["windows", "win", "cp", "ibm", "dos"].iter().find_map(|it| bare.strip_prefix(it));
        let label = match page.unwrap_or(&bare) {
            "850" => return Ok(Self::Cp850),
            "utf8sig" | "utf8bom" | "ascii" | "usascii" | "utf8" => "utf-8",
            "utf16le" | "utf16" | "ucs2" | "unicode" => "utf-16le",
            "utf16be" => "utf-16be",
            "koi8r" | "20866" => "koi8-r",
            "932" => "shift_jis",
            "936" => "gbk",
            "949" => "euc-kr",
            "950" => "big5",
            number => number,
        };
        let labels = [label, &format!("windows-{label}"), name, &name.replace('_', "-"), &bare];
        let web = labels
            .iter()
            .find_map(|it| encoding_rs::Encoding::for_label_no_replacement(it.as_bytes()));
        web.map(Self::of).ok_or_else(|| ParseEncodingError(name.to_owned()))
    }
}
