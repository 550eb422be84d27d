//! Files in one encoding, joined files, damaged files and files that aren't text.

use std::path::Path;

use das_source::Encoding::{self, *};
use das_source::Source;

use crate::{GAME, decode, drain, encode, many_games, new_guesses, refusal};

const RUSSIAN: &str = "[Event \"Кубок города\"]\r\n\r\n1. Кf3 {хороший ход} *\r\n";
const FRENCH: &str = "[Event \"Open\"]\n[White \"André\"]\n\n1. e4 *\n";

#[test]
fn the_quirks_are_read() {
    for (file, words, guess) in [
        ("latin1.pgn", "Coupe de l'Été Gelé", Some(Windows1252)),
        ("russian-koi8.pgn", "Разменный вариант испанской партии", Some(Koi8R)),
        ("das-russian-1251.pgn", "Транспорт выход", Some(Windows1251)),
        ("utf16.pgn", "Åland Open", None),
        ("bom-start-and-middle.pgn", "\n\u{feff}[Event", None),
        ("long-comment.pgn", "Last words of the essay.", None),
    ] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data/quirks").join(file);
        let text = decode(&std::fs::read(&path).unwrap(), None);
        assert!(text.as_str().contains(words), "{file}");
        assert_eq!(new_guesses(&text), Vec::from_iter(guess), "{file}");
        assert_eq!(drain(&mut Source::open_path(&path, None).unwrap(), 50).0, text);
    }
}

#[test]
fn any_two_files_can_be_joined() {
    let marked = format!("\u{feff}{RUSSIAN}");
    let files = [
        (GAME, Utf8),
        (RUSSIAN, Utf8),
        (&marked, Utf8),
        (&marked, Utf16Le),
        (&marked, Utf16Be),
        (FRENCH, Windows1252),
        (RUSSIAN, Windows1251),
        (RUSSIAN, Koi8R),
        (RUSSIAN, Cp866),
    ];
    for (first, a) in files {
        for (second, b) in files {
            let text = decode(&[encode(first, a), encode(second, b)].concat(), None);
            assert_eq!(text.as_str(), format!("{first}{second}"), "{a} then {b}");
        }
    }
}

#[test]
fn a_file_without_its_last_line_ending_can_be_joined_to_utf16() {
    let marked = format!("\u{feff}{}", RUSSIAN.trim_end());
    let parts = [(RUSSIAN.trim_end(), Koi8R), (&marked, Utf16Le), (FRENCH, Utf8)];
    let text = decode(&parts.map(|(part, encoding)| encode(part, encoding)).concat(), None);
    assert_eq!(text.as_str(), parts.map(|(part, _)| part).concat());
}

#[test]
fn each_position_of_an_epd_file_has_its_own_encoding() {
    let line = "8/8/8/8/8/8/k7/7K w - - c0 \"Белые начинают\";\n";
    let text = decode(&[Koi8R, Utf8, Cp866].map(|e| encode(line, e)).concat(), None);
    assert_eq!(text.as_str(), line.repeat(3));
}

#[test]
fn a_guess_is_new_only_when_it_changes() {
    let (windows, koi) = (encode(RUSSIAN, Windows1251), encode(RUSSIAN, Koi8R));
    let text = decode(&[&windows, many_games(200).as_bytes(), &windows, &koi, &koi].concat(), None);
    assert_eq!(new_guesses(&text), [Windows1251, Koi8R]);
    assert_eq!(text.guesses(0..text.len()).count(), 4);
    assert_eq!(text.guesses(RUSSIAN.len()..RUSSIAN.len() + 5000).count(), 0);
}

#[test]
fn utf16_without_a_mark_is_a_guess_unless_given() {
    let record = "[Event \"将棋 ♘ 😀\"]\n\n1. e4 {上海的比赛 下一步} *\n上海\n…";
    for order in [Utf16Le, Utf16Be] {
        for (given, guesses) in [(None, vec![order]), (Some(order), vec![])] {
            let text = decode(&encode(record, order), given);
            assert_eq!((text.as_str(), new_guesses(&text)), (record, guesses));
        }
    }
}

#[test]
fn a_given_encoding_replaces_the_guess_but_not_valid_utf8() {
    let text = decode(&[encode(FRENCH, Windows1252), RUSSIAN.into()].concat(), Some(Windows1251));
    assert_eq!(text.as_str(), FRENCH.replace('é', "й") + RUSSIAN);
    assert_eq!(text.guesses(0..text.len()).count(), 0);
    assert_eq!(decode(RUSSIAN.as_bytes(), Some(Utf16Le)).as_str(), RUSSIAN);
}

#[test]
fn a_given_encoding_mends_one_line_of_a_utf8_record() {
    let bytes = [&b"[White \"Andr\xe9\"]\n\n"[..], "1. e4 {déjà vu} *".as_bytes()].concat();
    assert_eq!(
        decode(&bytes, Some(Windows1252)).as_str(),
        "[White \"André\"]\n\n1. e4 {déjà vu} *"
    );
}

#[test]
fn a_record_may_mix_utf8_with_one_other_encoding() {
    for (unicode, legacy, encoding) in [
        ("[White \"Grünwald, Jörn\"]\n\n1. e4 ", "{Weiß öffnet} *", Windows1252),
        ("\u{feff}[Event \"?\"]\n\n1. e4 ", "{déjà vu} *", Windows1252),
        ("1. e4 {Dvořák} e5 ", "{хороший ход} *", Windows1251),
    ] {
        let text = decode(&[unicode.into(), encode(legacy, encoding)].concat(), None);
        assert_eq!(
            (text.as_str(), new_guesses(&text)),
            (&*[unicode, legacy].concat(), vec![encoding])
        );
    }
}

#[test]
fn any_encoding_can_be_given_and_most_are_guessed() {
    for (label, words, is_guessed) in [
        ("windows-1250", "Dvořáček", true),
        ("windows-1253", "Ο λευκός θυσιάζει τον αξιωματικό", true),
        ("gbk", "白方稳健开局", true),
        ("shift_jis", "表の手は本当に良いソです", true),
        ("big5", "許功蓋", false),
        ("iso-2022-jp", "本当に良い", false),
        ("macintosh", "déjà", false),
    ] {
        let (record, encoding) = (format!("1. e4 {{{words}}} *\n"), label.parse().unwrap());
        let bytes = encode(&record, encoding);
        assert_eq!(decode(&bytes, Some(encoding)).as_str(), record);
        assert!(!is_guessed || decode(&bytes, None).as_str() == record, "{label}");
    }
    assert_eq!(decode(b"{M\x81ller, S\x9bren}", Some(Cp850)).as_str(), "{Müller, Søren}");
    // Shift_JIS has this sign twice, and is written with the other.
    let twice = decode(b"{\x87\x90}", "shift_jis".parse().ok());
    assert_eq!((twice.as_str(), twice.undecodable(0..9).count()), ("{≒}", 0));
}

#[test]
fn a_guess_between_close_readings_is_doubtful() {
    for (words, is_doubtful) in
        [("Müller", false), ("Coupe de l'été à Nîmes", false), ("Sõs", true)]
    {
        let text = decode(&encode(&format!("{{{words}}}"), Windows1252), None);
        let (guessed, _) = text.new_guesses(0..text.len()).next().unwrap();
        assert_eq!(text.is_in_doubt(guessed.start), is_doubtful, "{words}");
    }
}

#[test]
fn damage_is_undecodable_and_no_guess() {
    for at in (0..RUSSIAN.len()).filter(|&at| !RUSSIAN.as_bytes()[at].is_ascii()) {
        let mut bytes = RUSSIAN.as_bytes().to_vec();
        bytes[at] = b'?';
        let text = decode(&bytes, None);
        assert_eq!((text.undecodable(0..text.len()).count(), new_guesses(&text)), (1, vec![]));
    }
    let half_a_pair = [encode("\u{feff}1. e4 {", Utf16Le), vec![0, 0xd8, b'}', 0, b'*']].concat();
    for (bytes, given, expected) in [
        (&b"{Andr\xe9}"[..], Some(Utf8), "{Andr\u{fffd}}"),
        (b"\xef\xbb\xbf{Andr\xc3}", None, "\u{feff}{Andr\u{fffd}}"),
        (b"{a\x81}", Some(Windows1252), "{a\u{fffd}}"),
        (&half_a_pair, None, "\u{feff}1. e4 {\u{fffd}}\u{fffd}"),
    ] {
        let text = decode(bytes, given);
        assert_eq!(text.as_str(), expected);
        let marks = expected.match_indices('\u{fffd}').map(|(at, _)| at);
        assert!(text.undecodable(0..text.len()).eq(marks));
    }
}

#[test]
fn a_replacement_character_in_the_file_is_not_damage() {
    assert!(decode("{\u{fffd}}".as_bytes(), None).is_plain_utf8());
}

#[test]
fn what_is_not_text_gets_advice() {
    let mut tar = vec![0; 512];
    tar[257..262].copy_from_slice(b"ustar");
    let noise: Vec<u8> =
        (0..5000u32).map(|n| (n.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    for (bytes, advice) in [
        (&b"{\\rtf1\\ansi 1. e4}"[..], "RTF document; open it and save it as plain text"),
        (b"%PDF-1.7\n", "PDF"),
        (b"\xfd7zXZ\0\0", "xz archive"),
        (b"\xff\xfe\0\0[\0\0\0", "UTF-32"),
        (b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0\x03\0>\0", "binary"),
        (&[0; 100], "binary"),
        (&noise, "binary"),
        (&tar, "tar archive"),
    ] {
        assert!(refusal(bytes).contains(advice), "{advice}");
    }
}

#[test]
fn odd_text_is_still_text() {
    let padded = format!("1. e4 *\n\x1a{}", "\0".repeat(100));
    let damaged = format!("{GAME}{}", "\x01".repeat(100));
    for odd in ["", "*", "BZh1 is no move", "PK", "1. e4 \0 e5 *", &padded, &damaged] {
        assert_eq!(decode(odd.as_bytes(), None).as_str(), odd);
    }
}

#[test]
fn names_are_parsed() {
    for encoding in [Utf8, Utf16Le, Utf16Be, Windows1252, Windows1251, Koi8R, Cp866] {
        assert_eq!(encoding.to_string().parse(), Ok(encoding));
    }
    assert_eq!("ISO_8859-1".parse(), Ok(Windows1252));
    for (label, name) in [
        ("cp1250", "Windows-1250"),
        ("latin2", "ISO-8859-2"),
        ("ibm850", "CP850"),
        ("sjis", "Shift_JIS"),
        ("cp1253", "windows-1253"),
        ("866", "CP866"),
    ] {
        assert_eq!(label.parse::<Encoding>().unwrap().to_string(), name);
    }
    assert!("ebcdic".parse::<Encoding>().unwrap_err().to_string().contains("koi8-r"));
}
