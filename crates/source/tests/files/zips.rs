//! Zip archives, as another library writes them.

use std::io::{Cursor, Seek, Write};

use das_source::Encoding::{Koi8R, Utf16Le};
use zip::CompressionMethod::{Bzip2, Deflated, Stored};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{GAME, drain, encode, many_games, open, refusal, try_read};

type Members<'a> = &'a [(&'a str, &'a [u8])];

fn fill<W: Write + Seek>(mut zip: ZipWriter<W>, members: Members, options: SimpleFileOptions) {
    zip.add_directory("folder", SimpleFileOptions::default()).unwrap();
    for (name, bytes) in members {
        zip.start_file(*name, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.set_comment("the end");
    zip.finish().unwrap();
}

/// The same archive by every method, with and without zip64 and data descriptors.
fn archives(members: Members) -> Vec<Vec<u8>> {
    let mut all = Vec::new();
    for (method, zip64) in [Stored, Deflated, Bzip2].iter().flat_map(|&m| [(m, false), (m, true)]) {
        let options = SimpleFileOptions::default().compression_method(method).large_file(zip64);
        let (mut seekable, mut piped) = (Vec::new(), Vec::new());
        fill(ZipWriter::new(Cursor::new(&mut seekable)), members, options);
        fill(ZipWriter::new_stream(&mut piped), members, options);
        all.extend([seekable, piped]);
    }
    all
}

#[test]
fn members_are_kept_apart_and_others_are_counted() {
    let games = many_games(300);
    for archive in archives(&[
        ("README.txt", b"PK\x07\x08 is no descriptor here"),
        ("folder/a.PGN", &encode("\u{feff}1. e4", Utf16Le)),
        ("__MACOSX/folder/._a.PGN", b"\0\x05\x16\x07"),
        ("b.pgn", &encode("1. Кf3", Koi8R)),
        ("empty.epd", b""),
        ("c.pgn", games.as_bytes()),
    ]) {
        let mut source = open(&archive.repeat(2), None, 100).unwrap();
        let texts = [
            ("folder/a.PGN", "\u{feff}1. e4"),
            ("b.pgn", "1. Кf3"),
            ("empty.epd", ""),
            ("c.pgn", &games),
        ];
        for (index, (name, expected)) in texts.into_iter().cycle().take(8).enumerate() {
            assert_eq!(source.member(), Some(name));
            let (text, error) = drain(&mut source, 100);
            assert!(text.as_str() == expected && error.is_none(), "{name}");
            assert_eq!(source.next_member().unwrap(), index < 7);
        }
        assert_eq!(source.skipped_members(), 4);
    }
}

#[test]
fn a_cut_anywhere_is_an_error_after_the_text() {
    for archive in archives(&[("a.pgn", GAME.as_bytes())]) {
        for len in 4..archive.len() {
            let (text, error) = try_read(&archive[..len], None);
            assert!(text.as_str().starts_with(GAME) || GAME.starts_with(text.as_str()));
            assert!(len < archive.len() - 50 || text.as_str() == GAME);
            assert!(error.unwrap().to_string().contains("cut off"));
        }
    }
}

#[test]
fn damage_anywhere_is_never_read_in_silence() {
    for archive in archives(&[("a.pgn", GAME.as_bytes())]).into_iter().take(8) {
        for at in 4..archive.len() {
            let mut bytes = archive.clone();
            bytes[at] ^= 0x81;
            let (text, error) = try_read(&bytes, None);
            assert!(error.map_or(text.as_str() == GAME, |error| !error.is_io()), "{at}");
        }
    }
}

#[test]
fn archives_without_readable_records_get_advice() {
    let docx: Members = &[("[Content_Types].xml", b"<a/>"), ("word/document.xml", b"<b/>")];
    for (members, advice) in [(docx, "save it as plain text"), (&[], "no file of records")] {
        for archive in archives(members) {
            assert!(refusal(&archive).contains(advice));
        }
    }
    let archive = archives(&[("a.pgn", GAME.as_bytes())]).remove(0);
    let name = archive.windows(5).position(|bytes| bytes == b"a.pgn").unwrap();
    for (field, value, advice) in [(6, 1, "encrypted"), (8, 14, "method 14")] {
        let mut bytes = archive.clone();
        bytes[name - 30 + field] = value;
        assert!(refusal(&bytes).contains(advice));
    }
}

/// A stored member, as if written to a pipe, with any flags and method.
fn entry(name: &[u8], extra: &[u8], [flags, method]: [u8; 2], data: &[u8]) -> Vec<u8> {
    let lengths = [name.len(), extra.len()].map(|len| (len as u16).to_le_bytes()).concat();
    let header =
        [b"PK\x03\x04", &[20, 0, flags | 8, 0, method, 0][..], &[0; 16], &lengths].concat();
    let sums = [crc32fast::hash(data), data.len() as u32, data.len() as u32];
    [&header, name, extra, data, b"PK\x07\x08", &sums.map(u32::to_le_bytes).concat()].concat()
}

/// The names of the members that are read, each of which must hold [`GAME`], and how many are not.
fn listing(archive: &[u8]) -> (Vec<String>, usize) {
    let (mut source, mut names) = (open(archive, None, 100).unwrap(), Vec::new());
    loop {
        names.push(source.member().unwrap().to_owned());
        let (text, error) = drain(&mut source, 100);
        assert!(text.as_str() == GAME && error.is_none(), "{names:?}");
        if !source.next_member().unwrap() {
            return (names, source.skipped_members());
        }
    }
}

fn ended(entries: &[Vec<u8>]) -> Vec<u8> {
    [&entries.concat(), &b"PK\x05\x06"[..], &[0; 18]].concat()
}

#[test]
fn names_are_read_in_the_code_pages_of_dos_and_from_the_unicode_field() {
    let name = |raw: &[u8], extra: &[u8]| {
        listing(&ended(&[entry(raw, extra, [0, 0], GAME.as_bytes())])).0.remove(0)
    };
    for (raw, expected) in [
        (&b"Z\x81rich.pgn"[..], "Zürich.pgn"),
        (b"Gr\x94\xe1e \x85 \x82t\x82.pgn", "Größe à été.pgn"),
        (b"games/\x92\xa0\xab\xec 1960.pgn", "games/Таль 1960.pgn"),
        ("Таль.pgn".as_bytes(), "Таль.pgn"),
    ] {
        assert_eq!(name(raw, b""), expected);
    }
    let field = |raw: &[u8]| {
        let sum = crc32fast::hash(raw).to_le_bytes();
        [&b"up\x0c\0\x01"[..], &sum, "棋.pgn".as_bytes()].concat()
    };
    assert_eq!(name(b"_.pgn", &field(b"_.pgn")), "棋.pgn");
    assert_eq!(name(b"renamed.pgn", &field(b"_.pgn")), "renamed.pgn");
}

#[test]
fn what_is_skipped_may_be_encrypted_or_packed_in_any_way() {
    let noise = b"\xffPK\x07\x08 is no descriptor here, nor is PK\x03\x04 a header";
    for packing in [[1, 0], [1, 8], [1, 99], [0, 14]] {
        let [note, hidden] =
            [&b"notes.txt"[..], b".old/a.pgn"].map(|name| entry(name, b"", packing, noise));
        let game = entry(b"a.pgn", b"", [0, 0], GAME.as_bytes());
        assert_eq!(listing(&ended(&[note, game, hidden])), (vec!["a.pgn".to_owned()], 2));
    }
}

#[test]
fn a_hidden_folder_is_skipped_and_counts_once() {
    let names = [
        "./a.pgn",
        "r/.vscode/a.json",
        "r/.vscode/b/c.pgn",
        ".git/a.pgn",
        "r\\.b\\a.pgn",
        "../b.pgn",
    ];
    for archive in archives(&names.map(|name| (name, GAME.as_bytes()))) {
        assert_eq!(listing(&archive), (vec!["./a.pgn".to_owned(), "../b.pgn".to_owned()], 2));
    }
}
