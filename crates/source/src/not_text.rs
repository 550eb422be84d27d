//! Recognises files that aren't plain text, so that each gets one line of advice.

use crate::Compression;

/// How many of a file's first bytes are judged.
pub(crate) const HEAD_LEN: usize = 4096;

#[derive(Debug, thiserror::Error)]
pub(crate) enum NotText {
    #[error("this is a binary file, not text; export the games from its program as PGN")]
    Binary,
    #[error("this is {0} document; open it and save it as plain text (.txt, in UTF-8)")]
    Document(&'static str),
    #[error("this is {0} archive, which is not supported; unpack it first")]
    Archive(&'static str),
    #[error("this is a {0} file inside another compressed file; unpack it first")]
    Nested(Compression),
    #[error("this is UTF-32 text, which is not supported; save it as UTF-8")]
    Utf32,
    #[error("the zip archive holds no file of records, such as a .pgn; unpack it and name a file")]
    NoMember,
    #[error("{0:?} in the zip archive is encrypted; unpack it first")]
    Encrypted(String),
    #[error("{0:?} in the zip archive is packed by unsupported method {1}; unpack it first")]
    Method(String, u16),
    #[cfg(feature = "files")]
    #[error(
        "the zstd data asks for a window of over {0} GiB, which is not supported; unpack it first"
    )]
    Window(u32),
}

/// The formats that announce themselves.
pub(crate) fn by_signature(head: &[u8]) -> Option<NotText> {
    Some(match head {
        [b'{', b'\\', b'r', b't', b'f', ..] => NotText::Document("an RTF"),
        [b'%', b'P', b'D', b'F', b'-', b'1'..=b'9', ..] => NotText::Document("a PDF"),
        [0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, ..] => NotText::Document("a Microsoft Office"),
        [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => NotText::Archive("an xz"),
        [b'7', b'z', 0xbc, 0xaf, 0x27, 0x1c, ..] => NotText::Archive("a 7z"),
        [b'R', b'a', b'r', b'!', 0x1a, 7, ..] => NotText::Archive("a RAR"),
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => NotText::Utf32,
        _ if matches!(head.get(257..263), Some(b"ustar\0" | b"ustar "))
            && head.get(99) == Some(&0) =>
        {
            NotText::Archive("a tar")
        }
        _ => match Compression::from_content(head) {
            Compression::None => return None,
            inner => NotText::Nested(inner),
        },
    })
}

/// The documents that are zip archives, by the name of a member.
pub(crate) fn by_member(name: &str) -> Option<NotText> {
    match name {
        "word/document.xml" => Some(NotText::Document("a Word (DOCX)")),
        "content.xml" => Some(NotText::Document("an OpenDocument (ODT)")),
        _ => None,
    }
}

/// Whether this byte has no place in 8-bit text. DOS ends files with 0x1a.
pub(crate) fn is_control(byte: u8) -> bool {
    byte < b' ' && !matches!(byte, b'\t'..=b'\r' | 0x1a | 0x1b)
}

/// Whether a head that isn't UTF-16 has too many control bytes for text. Random data has a tenth.
pub(crate) fn is_binary(head: &[u8]) -> bool {
    // Zeros at the end are padding.
    let len = head.iter().rposition(|&byte| byte != 0).map_or(head.len(), |last| last + 1);
    let controls = head[..len].iter().filter(|&&byte| is_control(byte)).count();
    let many = if controls < 4 { controls * 4 > len } else { controls * 32 > len };
    // The games before a damaged part are still worth reading.
    many && memchr::memmem::find(&head[..len.min(16)], b"[Event \"").is_none()
}
