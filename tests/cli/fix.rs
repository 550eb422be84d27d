//! `check --fix`

use std::{fs, time::SystemTime};

use crate::{folder::Folder, support::das_with};

const BOARDING: &str = "[FEN \"1k8/10/10/10/10/1s8/10/N8K/10/10 w - - 0 1\"]\n\n";

/// The file after a run, which a second run must leave as it is.
fn fixed(flags: &str, before: impl AsRef<[u8]>) -> Vec<u8> {
    let folder = Folder::with(&[]);
    folder.write("a.pgn", before);
    let (first, after) = (folder.check(&format!("{flags} a.pgn")), folder.bytes("a.pgn"));
    assert_eq!(folder.check(&format!("{flags} a.pgn")), first);
    assert_eq!(folder.bytes("a.pgn"), after);
    after
}

fn fixed_text(flags: &str, before: &str) -> String {
    String::from_utf8(fixed(flags, before)).unwrap()
}

#[test]
fn marks_are_mended_and_no_other_byte_changes() {
    let before = "\u{feff}% x\r\n1.e4+  d5 2.ed5!? {Ход}\tQd5 (2...Nxf6) 3.Nc3 Qe5 *  ";
    let after = "\u{feff}% x\r\n1.e4  d5 2.exd5!? {Ход}\tQxd5 (2...Nf6) 3.Nc3 Qe5+ *  ";
    assert_eq!(fixed_text("--fix", before), after);
}

#[test]
fn a_new_mark_does_not_change_the_evaluation_after_it() {
    for sign in ["=", "=∞", "-+", "±"] {
        let before = format!("1. e4 d5 2. Bb5{sign} c6 *");
        assert_eq!(fixed_text("--fix", &before), format!("1. e4 d5 2. Bb5+ {sign} c6 *"));
    }
}

#[test]
fn a_record_that_fmt_copies_keeps_its_marks() {
    for before in [
        "1. e4 e5; 2. Nf3 Nc6\n3. Bb5 a6 4. Bxc6 *\n\n",
        "1. e4 e5 2. Nf3 Nc6 4. Bb5+ d6 *\n\n",
        "1. e4 d5 2. Bb5+= c6 *\n\n",
    ] {
        assert_eq!(fixed_text("--fix", before), before);
        assert_eq!(das_with(&["fmt"], before).stdout, before);
    }
}

#[test]
fn formatting_a_file_onto_itself_keeps_its_line_endings_and_mark() {
    let text = "\u{feff}1.e4 *\r\n";
    let folder = Folder::with(&[("a.pgn", text), ("b.pgn", text)]);
    folder.das("fmt a.pgn -o a.pgn");
    folder.das("fmt --write b.pgn");
    assert_eq!(folder.text("a.pgn"), folder.text("b.pgn"));
    assert!(folder.text("a.pgn").ends_with("1. e4 *\r\n\r\n"));
}

#[test]
fn edits_at_one_place_keep_their_order() {
    assert_eq!(
        fixed_text("--fix=unsafe", &format!("{BOARDING}1. Nb5:# *")),
        format!("{BOARDING}1. Nb5F+ {{was Nb5:#}} *")
    );
    let before = "[FEN \"1k8/10/10/10/10/1(ns)8/10/N8K/10/10 w - - 0 1\"]\n\n1. Nb5 *";
    assert_eq!(fixed_text("--fix", before), before.replace("Nb5", "Nxb5F+"));
    assert_eq!(
        fixed_text("--fix", &format!("{BOARDING}1. Nb5# *")),
        format!("{BOARDING}1. Nb5F+ *")
    );
}

#[test]
fn what_is_mended_is_counted_and_the_rest_reported() {
    let folder =
        Folder::with(&[("a.pgn", "1. e4+ e5+ *\n\n1. e4+ e5 2. Ke3 *\n"), ("b.pgn", "1. d4+ *")]);
    let run = folder.das("check --fix --format short a.pgn");
    assert_eq!(folder.text("a.pgn"), "1. e4 e5 *\n\n1. e4+ e5 2. Ke3 *\n");
    assert_eq!((run.status, run.stdout.lines().count()), (1, 2));
    assert!(run.stderr.ends_with("1 error, 1 warning, 0 not checked, 2 fixed\n"), "{}", run.stderr);
    assert_eq!(folder.check("--fix --strict b.pgn"), (0, String::new()));
}

#[test]
fn levels_choose_the_fixes_but_make_no_record_safe() {
    assert_eq!(fixed_text("--fix --allow check-mark", "1. e4+ Nxf6 *"), "1. e4+ Nf6 *");
    assert_eq!(fixed_text("--fix --deny check-mark", "1. e4+ *"), "1. e4 *");
    assert_eq!(fixed_text("--fix --allow illegal-move", "1. e4+ Ke3 *"), "1. e4+ Ke3 *");
}

#[test]
fn a_file_with_nothing_to_mend_is_untouched() {
    let epd = "4k3/8/8/8/8/8/8/R3K3 w - - bm Ra8;\n";
    let folder = Folder::with(&[("a.pgn", "1. e4 e5 2. Ke3 *"), ("b.epd", epd)]);
    let file = fs::File::options().write(true).open(folder.path("a.pgn")).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    folder.das("check --fix .");
    let modified = fs::metadata(folder.path("a.pgn")).unwrap().modified().unwrap();
    assert_eq!((modified, folder.text("b.epd")), (SystemTime::UNIX_EPOCH, epd.into()));
}

#[test]
fn the_encoding_is_kept() {
    assert_eq!(fixed("--fix", b"1. e4+ {\xc9t\xe9} *"), b"1. e4 {\xc9t\xe9} *");
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert_eq!(
        fixed("--fix", utf16("\u{feff}1. e4 d5 2. Bb5 *")),
        utf16("\u{feff}1. e4 d5 2. Bb5+ *")
    );
}

#[test]
fn other_letters_than_ascii_need_a_certain_encoding() {
    // `1. e4 e5 2. Кf4 Кc6 3. Кxe5` in Windows-1251.
    let before = b"[PieceLetters \"ru\"]\n\n1. e4 e5 2. \xcaf4 \xcac6 3. \xcaxe5 {\xcf\xe5\xf8\xea\xe0 \xe2\xe7\xff\xf2\xe0} *";
    assert_eq!(fixed("--fix=unsafe", before), before);
    let after = fixed("--fix=unsafe --encoding windows-1251", before);
    assert!(after.windows(13).any(|bytes| bytes == b"\xcaf3 {was \xcaf4}"), "{after:?}");
}

#[test]
fn compression_is_kept() {
    let folder = Folder::with(&[]);
    let mut output =
        das_source::Replacement::create(&folder.path("b.pgn.gz"), das_source::Compression::Gzip)
            .unwrap();
    std::io::Write::write_all(&mut output, b"1. e4+ *\n").unwrap();
    output.commit().unwrap();
    assert!(folder.das("check --fix b.pgn.gz").stderr.contains("1 fixed"));
    assert!(folder.bytes("b.pgn.gz").starts_with(b"\x1f\x8b"));
    assert_eq!(folder.check("--strict b.pgn.gz"), (0, String::new()));
}

#[test]
fn an_unsafe_fix_keeps_the_original_and_uncovers_safe_ones() {
    let before = "1. d4 d5 2. Nf3 Nf6 3. Nd2 e6 4. Nb3 Bb4 5. c3 Be7 6. Ne5 *";
    assert_eq!(fixed_text("--fix", before), before);
    assert_eq!(
        fixed_text("--fix=unsafe", before),
        "1. d4 d5 2. Nf3 Nf6 3. Nbd2 {was Nd2} e6 4. Nb3 Bb4+ 5. c3 Be7 6. Ne5 *"
    );
    let two_readings = "1. d4 d5 2. Nf3 Nf6 3. Nd2 *";
    assert_eq!(fixed_text("--fix=unsafe", two_readings), two_readings);
}

#[test]
fn more_diagnostics_than_a_record_shows_are_all_mended() {
    let before = "Nf3+ Nf6+ Ng1+ Ng8+ ".repeat(3_000) + "*";
    assert_eq!(fixed_text("--fix", &before), before.replace('+', ""));
}

#[test]
fn diagnostics_that_stay_hide_none_that_can_be_mended() {
    let before = "Nf3+ Nf6+ Ng1+ Ng8+ ".repeat(70) + "Nxf3 *";
    assert_eq!(fixed_text("--fix --allow check-mark", &before), before.replace('x', ""));
}

#[test]
fn standard_input_is_refused() {
    let run = das_with(&["check", "--fix"], "1. e4+ *");
    assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains("cannot mend a pipe"));
}
