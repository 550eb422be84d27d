//! Nothing in an EPD, Popeye or olive entry is dropped, altered or left unchecked in silence.

use crate::support::{codes, das_with};

const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";
const MEN: &str = "---\nalgebraic: {white: [Kc8, Pb6, Ra1], black: [Ka8, Bb8, Pa7, Pb7]}\n";

fn converted(format: &str, input: &str) -> String {
    das_with(&["convert", "--to", format], input).stdout
}

/// The exit status of a check, and the verdicts in its summary.
fn outcome(input: &str) -> (i32, String) {
    let run = das_with(&["check"], input);
    let summary = run.stderr.lines().last().unwrap_or_default();
    (run.status, summary.split_once("warning").map_or("", |it| it.1).replacen("s,", ",", 1))
}

#[test]
fn a_faulty_entry_stays_faulty_or_is_refused() {
    for entry in [
        "---\nalgebraic:\n\twhite: [Kc8]\nstipulation: '#1'\n".to_owned(),
        format!("{MEN}stipulation: '#2'\nsolution: 1.Ra6! bxa6 2.b9#\n"),
        format!("{MEN}stipulation: '#2'\ntwins: {{b: Move a1 b1, c: Move h1 h2}}\n"),
        format!("{MORPHY} dm 2x;\n"),
        format!("{MORPHY} dm 2; bm what;\n"),
        "BeginProblem\nStipulation #2\nForsyth kbK5/pp6/1P6/8/8/8/8/R7\n".to_owned(),
        "BeginProblem\nPieces White Kz9\nEndProblem\n".to_owned(),
    ] {
        assert_eq!(outcome(&entry).0, 1, "{entry}");
        for format in ["pgn", "jsonl"] {
            let text = converted(format, &entry);
            assert_eq!(outcome(&text), outcome(&entry), "{text}");
            assert!(codes(&[], &text).contains("bad-import"), "{text}");
        }
        for format in ["epd", "popeye"] {
            assert_eq!(converted(format, &entry), "", "{entry}");
        }
    }
}

#[test]
fn stored_marks_of_unread_entries_keep_their_meaning() {
    let mark = "[Condition \"a part of the entry that could not be read\"]\n";
    let problem = format!("[Stipulation \"#2\"]\n{mark}\n*\n");
    assert!(das_with(&["check"], &problem).stdout.contains("unproved: a part of its entry"));
    assert_eq!(codes(&[], format!("{mark}\n*\n")), "bad-import");
    assert_eq!(das_with(&["check"], "[Variant \"unread JSON\"]\n\n{x} *\n").status, 1);
}

#[test]
fn what_yaml_would_drop_is_text() {
    for prose in ["!important note", "!! a fine key", "! good", "!a!b c", "&c. and so on"] {
        let pgn = converted("pgn", &format!("{MEN}stipulation: '#2'\ncomments:\n- {prose}\n"));
        assert!(pgn.contains(&format!("{{{prose}}}")), "{pgn}");
    }
    let typed = format!("{MEN}stipulation: !!str '#2'\na: &x !!python/unicode 'é!'\nb: *x\n");
    assert!(converted("pgn", &typed).contains("[A \"é!\"]\n[B \"é!\"]\n"));
}

#[test]
fn no_operation_is_hidden_by_what_stands_before_it() {
    for (rest, expected) in [
        ("- bm Rb8;", "illegal-move"),
        ("- 0 1 bm Rb8;", "illegal-move"),
        ("0 1 - bm Rb8;", "illegal-move"),
        ("0 1 7 dm 1;", "no-solution"),
        ("id \"a\"; - dm 1;", "no-solution"),
        ("c0 \"C:\\\"; dm 1; id \"y\";", "no-solution"),
        ("c0 \"5\\\" disk\"; dm 1;", "no-solution"),
        ("id \"a\" bm Rb8;", "bad-import"),
        ("0 1 moves a1a6 b7a6 b6b8", "illegal-move"),
    ] {
        let found = codes(&[], format!("{MORPHY} {rest}\n"));
        assert!(found.contains(expected), "{rest}: {found}");
    }
    assert!(converted("pgn", &format!("{MORPHY} moves a1a6 b7a6\n")).contains("1. Ra6 bxa6 *"));
}

#[test]
fn operations_come_back_as_they_were_through_tags_of_letters() {
    for operations in [
        "D1 20; D2 400;",
        "ECO \"B12\"; nic \"x\"; Opening \"a\";",
        "eco \"B12\"; c0 \"C:\\\"; c1 \"\"; c2 \"-\"; v0 \"\\\\a\";",
        "event \"e\"; draw_accept; sv Ra6; tcri \"a@b\" \"c d\"; fen x; moves 12;",
        "bm Ra6; bm Ra5;",
        "dm 2; solutions 1;",
    ] {
        let line = format!("{MORPHY} {operations}\n");
        let pgn = converted("pgn", &line);
        assert_eq!([converted("epd", &line), converted("epd", &pgn)], [&*line; 2]);
        let mut names = pgn.lines().filter_map(|line| line.strip_prefix('[')?.split(' ').next());
        assert!(names.all(|name| name.chars().all(|it| it.is_ascii_alphabetic())), "{pgn}");
    }
    let tagged = format!("[FEN \"{MORPHY} 0 1\"] [ECO \"A00\"] [UTCTime \"1\"] [C0 \"x\"] *");
    assert_eq!(
        converted("epd", &tagged),
        format!("{MORPHY} eco \"A00\"; UTCTime \"1\"; c0 \"x\";\n")
    );
}

#[test]
fn the_rights_of_chess960_survive() {
    let shuffled = "bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w KQkq -";
    assert_eq!(codes(&[], format!("{shuffled} bm O-O;\n")), "guessed-variant");
    assert!(converted("epd", shuffled).ends_with(" - variant \"Chess960\";\n"));
    let doubtful = "4k3/8/8/8/8/8/8/5K1R w K -\n";
    assert_eq!(
        (codes(&[], doubtful), converted("epd", doubtful)),
        ("odd-fen".into(), doubtful.into())
    );
}
