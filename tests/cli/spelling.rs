//! The relatives of the quirks: each spelling gives the right moves, and the right diagnostics.

use crate::support::{codes, das_with, main_line, records};

const PROMOTION: &str = "[FEN \"3r4/4P3/8/8/8/8/k7/7K w - - 0 1\"]\n";
const CASTLING: &str = "[FEN \"r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1\"]\n";
const BOARDING: &str = "[FEN \"10/8k1/10/10/10/1S8/10/N8K/10/10 w - - 0 1\"]\n";

/// Each case is a text, the main lines in it parted by ` | `, and its codes.
fn assert_read(cases: &[(&str, &str, &str)]) {
    let read = |text: &str| {
        records(&[], text).iter().map(|game| main_line(game, "san")).collect::<Vec<_>>().join(" | ")
    };
    for &(text, lines, expected) in cases {
        assert_eq!((read(text).as_str(), codes(&[], text).as_str()), (lines, expected), "{text}");
        let once = das_with(&["fmt"], text).stdout;
        assert_eq!(das_with(&["fmt"], &once).stdout, once, "{text}");
        assert_eq!(read(&once), lines, "{text}");
    }
}

#[test]
fn numbers_and_punctuation() {
    let texts = [
        "1.e4 e5 2.Nf3 *",
        "1 e4 e5 2 Nf3 *",
        "1) e4 e5 2) Nf3 *",
        "01. e4 e5 02. Nf3 *",
        "1. e4, e5, 2. Nf3. *",
        "1.e4,e5,2.Nf3 *",
        "1. e4 1. ... e5 2. Nf3 *",
        "1. e4 1…e5 2 . Nf3 *",
        "1. e4 1.. e5 2: Nf3 *",
        "1. e4 - e5 2. Nf3 *",
        "1.\u{a0}e4\u{2009}e5\t2.\u{202f}Nf3 *\u{1a}",
        "1. e4 e5\r2. Nf3 *\r",
        "e4 e5 Nf3 *",
        "1. e2–e4 e7—e5 2. Ng1‑f3 *",
        "e2e4 e7e5 g1f3 *",
        "1. Pe4 ♟e5 2. ♘\u{fe0e}f3 *",
        "1. e4!? e5= 2. Nf3+- $1 ⩲ *",
        "1. e4 TN e5\u{200e} N 2. Nf3 (N) *",
    ];
    assert_read(&texts.map(|text| (text, "e4 e5 Nf3", "")));
}

#[test]
fn captures_promotions_and_castlings() {
    for spelling in ["exd5", "e:d5", "e×d5", "ed5:", "ed", "exd", "e4xd5", "e4d5", "е:d5"] {
        assert_read(&[(&format!("1. e4 d5 2. {spelling} *"), "e4 d5 exd5", "")]);
    }
    for spelling in ["e8=Q", "e8Q", "e8(Q)", "e8/Q", "e8q", "e8=q", "e7e8q", "e7-e8Q", "e8♕"] {
        assert_read(&[(&format!("{PROMOTION}1. {spelling} *"), "e8=Q", "")]);
    }
    for spelling in [
        "O-O O-O-O",
        "0-0 0-0-0",
        "0–0 0—0—0",
        "o-o o-o-o",
        "OO OOO",
        "О-О О-О-О",
        "e1g1 e8c8",
        "Ke1-g1 e8a8",
    ] {
        assert_read(&[(&format!("{CASTLING}1. {spelling} *"), "O-O O-O-O", "")]);
    }
    assert_read(&[
        ("1. e4 d5 2. ed5 *", "e4 d5 exd5", "capture-mark"),
        ("1. e4 d5 2. d5 *", "e4 d5", "illegal-move"),
        ("1. e4 d5 2. exd5 e.p. *", "e4 d5 exd5", "capture-mark"),
        ("1. e4 a6 2. e5 d5 3. exd6ep *", "e4 a6 e5 d5 exd6", ""),
        ("1. e4 f6 2. Qh5! + *", "e4 f6 Qh5+", ""),
        ("1. f3 e5 2. g4 Qh4++ 0-1", "f3 e5 g4 Qh4#", ""),
        (&format!("{BOARDING}1. Na3-b5T *"), "Nb5T", ""),
        (&format!("{BOARDING}1. a3b5 Ki8 2. b5b6n *"), "Nb5T Ki8 Nb6", ""),
        (&format!("{BOARDING}1. Nb5 *"), "Nb5T", "missing-suffix"),
        (&format!("{BOARDING}1. Nb5F *"), "", "wrong-suffix"),
    ]);
}

#[test]
fn nothing_is_skipped_to_make_a_move_of_the_rest() {
    for word in [
        "?f3",
        "? f3",
        "???f3",
        "□f3",
        "!f3",
        "\u{f04e}f3",
        "N f3",
        "♘ f3",
        "Xf3",
        "☃f3",
        "N@f3",
        "f3f",
        "f33",
        "Nf3-",
        "f3Nf7",
        "e4\0",
    ] {
        let text = format!("1. d4 d5 2. {word} *");
        let record = &records(&[], &text)[0];
        assert_eq!(record["status"], "invalid", "{word}");
        assert!(!main_line(record, "san").contains("f3"), "{word}");
        assert_eq!(das_with(&["fmt"], &text).stdout.trim_end(), text);
    }
}

#[test]
fn a_symbol_may_touch_the_next_move_if_it_belongs_to_the_last_or_is_a_prefix() {
    assert_read(&[("1.e4!?e5 2.Nf3±Nc6 (⌓d6) *", "e4 e5 Nf3 Nc6", "")]);
}

#[test]
fn a_cause_in_the_typing_is_named() {
    for (text, help) in [
        ("1. e4 e5 2. ?f3 ?c6 *", "a figurine may have been lost"),
        ("1. e2 - e4 e7 - e5 *", "without spaces: e2-e4"),
        ("1. e4 d5 2. e4 x d5 *", "without spaces: e4xd5"),
        ("1. e4 (1... e5) c5 *", "after Black's move 1"),
        ("1. e4 e5 (2. Nf3) 2. d4 *", "after White's move 2"),
        ("1. e4 e5 2. bc4 d6 3. Nf3 *", "write Bc4"),
        ("1. e4 e5 2. Sf3 Nc6 *", "write Nf3"),
        ("1. e4 e7 2. Nf3 Nc6 3. Bb5 *", "as orthodox chess it fails earlier, at 1... e7"),
        ("1. e4 e5 2. N\u{ad}f3 *", "`N\\u{ad}f3`"),
        ("1. f3 e5 2. g4 Qh4#", "end it with `0-1`"),
    ] {
        let report = das_with(&["check"], text).stdout;
        assert!(report.contains(help), "{text}\n{report}");
    }
}

#[test]
fn a_broken_line_among_the_tags_does_not_split_its_record() {
    let rest = "[White \"a\"]\n\n1. O-O-O *\n\n";
    for line in ["Round 3\n", "Site \"b\"]\n", "played at\nthe club\n"] {
        let text = format!("{CASTLING}{line}{rest}");
        assert_eq!(das_with(&["fmt"], &text).stdout, text);
        let expected = vec!["malformed-tag"; line.lines().count()].join(" ");
        assert_read(&[(&text, "O-O-O", &expected)]);
    }
    assert_read(&[("[Event \"a\"]\nWhite \"b\"]\n\n1. e4 *", "e4", "malformed-tag")]);
}

#[test]
fn a_comment_under_a_result_belongs_to_that_game() {
    let games = records(&[], "1. e4 1-0\n{On time}\n\n1. d4 *\n{Intro}\n[Event \"c\"]\n1. c4 *");
    assert_eq!(games[0]["trailing"][0]["comment"], "On time");
    assert_eq!(games[2]["before"][0]["comment"], "Intro");
    let last = &records(&[], "1. e4 1-0\n{[%clk 0:00:00]}\n{flag}\n")[0];
    assert_eq!(last["trailing"][1]["comment"], "flag");
}

#[test]
fn a_note_that_comes_to_stand_above_the_tags_is_formatted_once() {
    assert_read(&[("[Site \"a\"]\n% note\n[Event \"b\"]\n\n1. e4 *", "e4", "")]);
}

#[test]
fn digits_that_number_no_move_are_not_dropped() {
    for digits in [
        "(2)", "1:00", "15 2.", "0.35", "+0.35", "2.5", "1999", "1999.", "2-0", "1 0", "0-1/3",
        "1½-½",
    ] {
        let text = format!("1. e4 e5 {digits} *");
        assert!(codes(&[], &text).ends_with("unreadable-move"), "{digits}");
        assert_eq!(das_with(&["fmt"], &text).stdout.trim_end(), text);
    }
    assert_read(&[
        ("1. e4 e5 2. 1-0", "e4 e5", ""),
        ("1. e4 e5; 2. Nf3\n*", "e4 e5", "hidden-moves"),
    ]);
}

#[test]
fn results() {
    let cases = [
        ("½–½", "1/2-1/2", ""),
        ("1/2", "1/2-1/2", ""),
        ("0.5-0.5", "1/2-1/2", ""),
        ("1 – 0", "1-0", ""),
        ("0:1", "0-1", ""),
        ("+:-", "1-0", "odd-result"),
        ("0F-1F", "0-1", "odd-result"),
        ("1-0 Black resigns", "1-0", "stray-text"),
        ("1-0 {on time}", "1-0", ""),
    ];
    for (spelling, result, expected) in cases {
        let text = format!("1. e4 e5 {spelling}\n");
        assert_eq!(
            (records(&[], &text)[0]["result"].as_str().unwrap(), codes(&[], &text).as_str()),
            (result, expected),
            "{text}"
        );
    }
    assert_read(&[
        ("[Result \"+/-\"]\n\n+/-", "", "odd-result"),
        ("[Result \"0-0\"]\n\n0-0", "", "odd-result"),
        ("1. e4 e5 1-0 2. Nf3", "e4 e5", "move-after-result"),
        ("1. e4 e5 1-0\n\n2. Nf3 Nc6 0-1", "e4 e5 | ", "move-after-result"),
        ("1. e4 1-0 {x} 1... e5 0-1", "e4 | ", "move-after-result"),
        ("1. f3 e5 2. g4 Qh4# 1-0", "f3 e5 g4 Qh4#", "wrong-winner"),
        ("1. f3 e5 2. g4 Qh4# *", "f3 e5 g4 Qh4#", "result-mismatch"),
        ("1. f3 e5 2. g4 Qh4# 3. a3 0-1", "f3 e5 g4 Qh4#", "illegal-move"),
    ]);
}

#[test]
fn where_records_end() {
    assert_read(&[
        ("1. e4 e5 * 1. d4 d5 *", "e4 e5 | d4 d5", ""),
        ("1. e4 e5\n\n1. d4 d5 *", "e4 e5 | d4 d5", "missing-result"),
        (
            "1. e4 e5\n\nRound two\n\n[Event \"b\"]\n1. d4 *",
            "e4 e5 | d4",
            "missing-result stray-text",
        ),
        ("1. e4 e5\n\nNff Nc6\n\n[Event \"b\"]\n1. d4 *", "e4 e5 | d4", "unreadable-move"),
        ("12.05.2024, club night\n---\n* * *\n1. e4 *\nThe end.\n", "e4", "stray-text stray-text"),
        ("[Event \"a\"]\n\n[Site \"b\"]\n% note\n  [White \"c\"]\n1. e4 *", "e4", ""),
        ("[White \"a\"]\n\n[White \"b\"]\n1. e4 *", " | e4", "missing-result"),
        ("1. e4 e5\n\n1) d4 d5 *", "e4 e5 | d4 d5", "missing-result"),
        ("1. e4 e5\n\nGame 2\n1. d4 *", "e4 e5 | d4", "missing-result stray-text"),
        (
            "1. e4 e5\n\n------\n=====\n\n[Event \"b\"]\n1. d4 *",
            "e4 e5 | d4",
            "missing-result stray-text",
        ),
        ("1. e4 {cut[Event \"b\"]\n\n1. d4 {c} d5 *", "e4 | d4 d5", "unclosed-comment"),
        ("[White \"a\"]\n\n[Event \"b\"]\n\n1. e4 *", "e4", ""),
        ("1. e4 (1. d4 *\n\n1. c4 *", "e4 | c4", "bad-variation"),
        ("1. e4 {a {b} e5 {c} *", "e4 e5", "nested-comment"),
        ("1. e4 {a {b}; c {d} e} e5 *", "e4 e5", "nested-comment"),
        ("1. e4 {a {b} e5 ; c}\n*", "e4 e5", "nested-comment"),
        ("1. e4 {a {b} 1...; {c\n% }\ne5 *", "e4 e5", "nested-comment"),
        ("1. e4 *\n\n{a\r\r\n[Event \"x\"]\n}", "e4", ""),
        ("1. e4 {[Event \"\n\"]\n\n{} *", "e4", "nested-comment"),
        ("1. e4 {quoting\n[Event \"x\"]\nhere} e5 *", "e4 e5", ""),
    ]);
    assert_eq!(codes(&[], "Only a title.\n"), "no-record");
    assert_eq!(das_with(&["check"], " \n\u{feff}\n").status, 0);
}

#[test]
fn misspelled_tags() {
    let cases = [
        ("[Event “Spring” ]", "Spring"),
        ("[Event 'Spring']", "Spring"),
        ("[Event Spring]", "Spring"),
        ("[Event Spring\"]", "Spring"),
        ("[Event \"Spring\"", "Spring"),
        ("[Event \"Spring", "Spring"),
        ("[Event \"Spring\nOpen\"]", "Spring Open"),
        ("[Event \"C:\\\"]", "C:\\"),
        ("[Event \"The \"A\" [x] Cup\"] [Site \"b\"]", "The \"A\" [x] Cup"),
    ];
    for (tag, value) in cases {
        let text = format!("{tag}\n[Round \"1\"]\n\n1. e4 *");
        assert_read(&[(&text, "e4", "malformed-tag")]);
        let formatted = das_with(&["fmt"], &text).stdout;
        assert_eq!(records(&[], &formatted)[0]["tags"]["Event"], value, "{tag}");
    }
    let spaced = "[White Elo \"2000\"]\n[White \"Tal\"]\n\n1. e4 *\n\n";
    assert_eq!(
        (das_with(&["fmt"], spaced).stdout.as_str(), &records(&[], spaced)[0]["tags"]["White"]),
        (spaced, &"Tal".into())
    );
    assert_read(&[("[ fen \"4k3/8/8/8/8/8/8/R3K3 w Q - 0 1\" ]\n1. O-O-O *", "O-O-O", "")]);
}

#[test]
fn languages_and_scripts() {
    let line = "e4 e5 Nf3 Nc6 Bc4 Qe7 Ke2 Rb8";
    let guessed = [
        "Sf3 Sc6 Lc4 De7 Ke2 Tb8",
        "Cf3 Cc6 Fc4 De7 Re2 Tb8",
        "Cf3 Cc6 Ac4 De7 Re2 Tb8",
        "Pf3 Pc6 Lc4 De7 Ke2 Tb8",
        "Кf3 Кc6 Сc4 Фe7 Крe2 Лb8",
    ];
    for moves in guessed {
        assert_read(&[(&format!("e4 e5 {moves} *"), line, "guessed-language")]);
    }
    assert_read(&[
        // Latin K, C and Kp for the Russian letters, and a Cyrillic В for the Bishop.
        ("e4 e5 Kf3 Kc6 Cc4 Фe7 Kpe2 Лb8 *", line, "mixed-scripts"),
        ("e4 e5 Nf3 Nc6 Вc4 Qe7 Ke2 Rb8 *", line, "mixed-scripts"),
        ("e4 e5 Вc4 *", "e4 e5 Bc4", "mixed-scripts"),
        ("e4 e5 Ke2 Фe7 *", "e4 e5 Ke2 Qe7", "mixed-scripts mixed-scripts"),
        ("[PieceLetters \"fr\"]\ne4 e5 Re2 *", "e4 e5 Ke2", ""),
        ("[PieceLetters \"xx\"]\ne4 *", "", "unknown-language"),
    ]);
    // P is the Dutch Knight and the French pawn.
    assert_eq!(codes(&[], "e4 e5 Pf3 De7 *"), "ambiguous-language");
    assert_eq!(codes(&["--lang", "nl"], "e4 e5 Pf3 De7 *"), "");
}

#[test]
fn which_game_it_is() {
    let variant = |arguments: &[&str], text: &str| {
        records(arguments, text)[0]["variant"].as_str().map(str::to_owned)
    };
    assert_eq!(variant(&[], "1. e4 *").unwrap(), "chess");
    assert_eq!(variant(&[], "1. e5 *").unwrap(), "das");
    assert_eq!(variant(&["--variant", "das"], "1. e4 *").unwrap(), "das");
    assert_eq!(variant(&["--variant", "das"], "[Variant \"Standard\"]\n1. e4 *").unwrap(), "chess");
    assert_eq!(variant(&["--variant", "chess"], &format!("{BOARDING}*")).unwrap(), "das");
    assert_eq!(
        variant(&[], "[FEN \"4k3/8/8/8/8/8/8/1R3KR1 w GB - 0 1\"]\n1. O-O *").unwrap(),
        "chess960"
    );
    assert_eq!(codes(&[], format!("[Variant \"chess\"]\n{BOARDING}*")), "bad-fen");
    assert_eq!(codes(&[], "[Variant \"Dass\"]\n1. e4 *"), "unknown-variant");
    assert_eq!(records(&[], "[Variant \"Three-check\"]\n1. e4 *")[0]["status"], "not-checked");

    let is_tagged = |arguments: &[&str], text| {
        das_with(&[&["fmt"], arguments].concat(), text).stdout.contains("[Variant \"Das\"]")
    };
    assert!(is_tagged(&[], "1. j5 *") && is_tagged(&["--variant", "das"], "1. e4 *"));
    assert!(!is_tagged(&[], "1. e4 *") && !is_tagged(&[], "1. e5 e6 2. Kf9 *"));
}

#[test]
fn checks_of_an_archive() {
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(4);
    let cases = [
        (format!("{shuffle} *"), ""),
        (format!("{shuffle} e4 e5 *"), "play-after-draw"),
        ("[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 149 90\"]\nRa2 *".into(), ""),
        ("[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 149 90\"]\nRa2 Ke7 *".into(), "play-after-draw"),
        // The position comes round through a boarding, a voyage and a landing.
        (
            format!(
                "{BOARDING}{} Kj2 *",
                "Nb5T Ki8 Tb4 Ki9 Na4 Ki8 Sb5 Ki9 Nc3 Ki8 Nb1 Ki9 Na3 Ki8 Kj2 Kh9 Ki2 Kh8 Kj3 Ki9 "
                    .repeat(4)
            ),
            "play-after-draw",
        ),
        ("1. e4 e5 3. Nf3 Nc6 4. Bb5 *".into(), "move-number"),
        ("1. e4 e5 2. Nf3 3. Bb5 *".into(), "illegal-move"),
        ("[Date \"2023.02.29\"]\n*".into(), "bad-date"),
        ("[Date \"2024.02.29\"]\n[EventDate \"????.??.31\"]\n*".into(), ""),
        ("[Round \"1\"]\n[round \"2\"]\n*".into(), "duplicate-tag"),
        ("[PlyCount \"3\"]\n1. e4 e5 *".into(), "ply-count"),
        ("1. e4 (1. Ke2 e5) (1. d4 Kd7 2. Qd7) e5 *".into(), "illegal-move illegal-move"),
    ];
    for (text, expected) in cases {
        assert_eq!(codes(&[], &text), expected, "{text}");
    }
}
