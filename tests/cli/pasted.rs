//! What exports and pasted text do to a record.

use crate::support::{codes, das_with, diagnostics, records};

fn movetext(text: &str) -> String {
    let written = das_with(&["convert", "--no-tags", "--width", "0"], text).stdout;
    written.trim_end().lines().last().unwrap().to_owned()
}

#[test]
fn each_habit_is_read_with_one_warning() {
    for (pasted, standard) in [
        ("1. e4 (0:03) e5 (1:00:01.5) *", "1. e4 {(0:03)} 1... e5 {(1:00:01.5)} *"),
        ("1. P-K4 (0:03) P-K4 (12s) *", "1. e4 {(0:03)} 1... e5 {(12s)} *"),
        ("1. e4 D e5 ~~ 2. Nf3 -> Nc6 <=> *", "1. e4 $201 e5 $13 2. Nf3 $40 Nc6 $133 *"),
        ("1. e4 e5 (2. Nf3 Nc6) *", "1. e4 e5 (1... e5 2. Nf3 Nc6) *"),
        ("1. e4 (1. d4 (1... d5)) e5 *", "1. e4 (1. d4 (1. d4 d5)) 1... e5 *"),
        (
            "1. e4 e5 2. nf3 nc6 3. bb5 a6 4. bxc6 bxc6 5. rg1 *",
            "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 bxc6 5. Rg1 *",
        ),
        ("1. e4e5 2. Nf3Nc6 3. d4d6 *", "1. e4 e5 2. Nf3 Nc6 3. d4 d6 *"),
        (
            "1e4e52Nf3d63Be2Nf64O-OBe75d3O-O1-0",
            "1. e4 e5 2. Nf3 d6 3. Be2 Nf6 4. O-O Be7 5. d3 O-O 1-0",
        ),
        (
            "1.e4d52.exd5c63.dxc6a64.cxb7a55.bxa8=QNc6 *",
            "1. e4 d5 2. exd5 c6 3. dxc6 a6 4. cxb7 a5 5. bxa8=Q Nc6 *",
        ),
    ] {
        assert_eq!((&*codes(&[], pasted), &*movetext(pasted)), ("lenient-reading", standard));
    }
}

#[test]
fn a_small_b_that_fits_a_pawn_and_a_bishop_is_settled_or_listed() {
    let start = "1. d4 e6 2. nc3 bb4 3. bd2 bxc3 4. bxc3";
    assert_eq!(das_with(&["check"], format!("{start} *")).status, 1);
    let settled = format!("{start} a6 5. b3 *");
    assert_eq!(codes(&[], &settled), "lenient-reading ambiguous-move");
    assert!(movetext(&settled).contains("4. Bxc3"));
}

#[test]
fn a_habit_does_not_hide_a_slip() {
    let found = diagnostics(&[], "1. e4 (0:03) e5 (0:01) 2. Nf4 (0:07) *");
    assert_eq!((&found[1]["code"], &found[1]["ply"]), (&"illegal-move".into(), &3.into()));
    for slip in [
        "1. e4 e5 2. Nf3 Nc6 3. bc4 *",
        "1. e4 e5 (2. Nf3) 2. d4 *",
        "1. e4 e55 *",
        "1. e4 (5) e5 *",
    ] {
        assert_eq!(das_with(&["check"], slip).status, 1, "{slip}");
    }
}

#[test]
fn a_symbol_gets_the_nag_of_its_side() {
    assert_eq!(
        movetext("1. e4 → e5 → (1... c5 ↑) ⇆ 2. d4 ⨀ d5 $40 *"),
        "1. e4 $40 e5 $41 (1... c5 $37) $133 2. d4 $23 d5 $40 *"
    );
}

#[test]
fn a_crosstable_is_prose_but_a_faulty_game_is_not() {
    let game = "[Event \"a\"]\n\n1. e4 *\n\n";
    for row in
        ["1. So, Wesley  2770 * 1 =", "2. Ding Liren  w4 b3", "1.-2. Carlsen 7", "3. O'Kelly 5"]
    {
        assert_eq!(codes(&[], format!("{game}{row}\n\n{game}")), "stray-text", "{row}");
    }
    for faulty in ["1. Nf e5 *", "1. Pawn e5 *", "1. Zf3 *"] {
        assert_eq!(records(&[], format!("{game}{faulty}\n\n{game}")).len(), 3, "{faulty}");
    }
}

#[test]
fn html_and_json_are_named_once() {
    for (text, cause) in [
        ("<p>[Event \"a\"]<br />\n[Site \"b\"]</p>\n<p>1. d4 f5<br />\n2. g3 1-0</p>\n", "HTML"),
        ("[Event \"a\"]<br>[Site \"b\"]<br><br>1. d4 f5 2. g3 1-0<br>", "HTML"),
        ("[Event &quot;a&quot;]\n[Site &quot;b&quot;]\n\n1.&nbsp;d4 f5 2.&nbsp;g3 1-0\n", "HTML"),
        (r#"[Event "a"]\n[Site "b"]\n\n1. d4 {x\ny} f5\n2. g3 1-0"#, "JSON"),
        (r#"[Event \"a\"]\n[Site \"b\"]\n\n1. d4 f5 2. g3 1-0\n"#, "JSON"),
    ] {
        let found = diagnostics(&[], text);
        assert!(
            found.len() == 1 && found[0]["message"].as_str().unwrap().contains(cause),
            "{text}: {found:?}"
        );
        assert_eq!(records(&[], text).len(), 1, "{text}");
    }
}

#[test]
fn an_odd_fen_is_read_or_named() {
    let mated = "rnb1kbnr/pppp1ppp/4p3/8/5PPq/8/PPPPP2P/RNBQKBNR w KQkq - 1 3";
    for (fen, moves, code, words) in [
        ("7k/p7/8/8/8/8/8/K7_b_-_-_0_1", "1... Kh7", "odd-fen", "standard form"),
        ("7k/p7/8/8/8/8/8/K7 w - - - -;", "1. Ka2", "odd-fen", "standard form"),
        ("8/p7/8/8/8/8/P7/8 w - - 0 1", "{Pawns}", "odd-fen", "diagram"),
        ("8/p7/8/8/8/8/P7/8 w - - 0 1", "1. a3", "bad-fen", "King"),
        (mated, "1. f4 e6 2. g4 Qh4#", "bad-fen", "final position"),
    ] {
        let [found] = &diagnostics(&[], format!("[FEN \"{fen}\"]\n\n{moves} *"))[..] else {
            panic!("{fen}")
        };
        assert!(
            found["code"] == code && found["message"].as_str().unwrap().contains(words),
            "{found}"
        );
    }
}
