//! `das solve`

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{
    problems::{CORNERED, HELPMATE, MORPHY, ROOK, SELFMATE, TWO_ROOKS, record},
    support::{das, das_with, table},
};

const DAS_TABLE: &str = "tests/data/das/problems.tsv";

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn collection<'a>(rows: impl IntoIterator<Item = &'a Vec<String>>) -> String {
    rows.into_iter().map(|row| record(&row[1], &row[2], "")).collect()
}

/// JSON gives exactly a table's solutions, and the PGN of its sound rows passes the check.
fn agrees_with(path: &str) {
    let rows = table(path);
    let solved = objects(&das_with(&["solve", "--format", "json"], collection(&rows)).stdout);
    assert_eq!(solved.len(), rows.len());
    for (row, object) in rows.iter().zip(&solved) {
        for (key, listed) in [("solutions", &row[3]), ("short", &row[4])] {
            let found: Vec<Vec<String>> = serde_json::from_value(object[key].clone()).unwrap();
            let found: BTreeSet<_> = found.iter().map(|line| line.join(",")).collect();
            let listed = listed.split(' ').filter(|&line| line != "-").map(str::to_owned).collect();
            assert_eq!(found, listed, "{} {key}", row[0]);
        }
    }

    let sound: Vec<_> = rows.iter().filter(|row| row[3] != "-" && row[4] == "-").collect();
    let counted = |row: &&Vec<String>| {
        let number = row[3].split(' ').count();
        record(&row[1], &format!("[Stipulation \"{}\"] [Solutions \"{number}\"]", row[2]), "")
    };
    let text: String = sound.iter().map(counted).collect();
    let pgn = das_with(&["solve", "--format", "pgn"], text).stdout;
    let check = das_with(&["check", "--format", "json"], &pgn);
    let summary = format!(" {} sound, 0 unsound, 0 unproved", sound.len());
    assert!(check.status == 0 && check.stderr.contains(&summary), "{}", check.stderr);
    for diagnostic in objects(&check.stdout) {
        assert!(diagnostic["code"] != "missing-defence", "{diagnostic}");
    }
    assert_eq!(das_with(&["fmt"], &pgn).stdout, pgn);
}

#[test]
fn the_das_table() {
    agrees_with(DAS_TABLE);
}

#[test]
#[ignore = "needs ../shared/problems"]
fn the_chess_table() {
    agrees_with("../shared/problems/chess.tsv");
}

#[test]
fn nothing_depends_on_the_threads() {
    let text = collection(&table(DAS_TABLE));
    for command in [&["solve"][..], &["check", "--all", "--max-nodes", "3000"]] {
        let [one, eight] = ["-j1", "-j8"].map(|jobs| das_with(&[command, &[jobs]].concat(), &text));
        assert!(!one.stdout.is_empty());
        assert_eq!((one.stdout, one.stderr), (eight.stdout, eight.stderr));
    }
}

/// One problem of each shape.
fn shapes() -> String {
    [
        record(MORPHY, "[Stipulation \"#2\"] [Twin \"b) Move a2 a1\"]", "{Kept.} 1. Ra6 {Not.}"),
        record(SELFMATE, "s#2", ""),
        record(&HELPMATE.replace(" b ", " w "), "[Event \"Helpmate in two\"]", ""),
        record("k2r4/8/8/1RK5/8/8/8/8 w - - 0 1", "h#1.5", ""),
        record(CORNERED, "[Event \"White mates in 1\"]", ""),
        record(
            "k7/3K4/4B3/2Q5/8/8/8/8 w - - 0 1",
            "[Stipulation \"#2\"] [PieceLetters \"de\"]",
            "",
        ),
        record(ROOK, "#1", ""),
        record(ROOK, "h==2", "1. Kc7 {Kept.}"),
        "1. e4 e5 *\n".to_owned(),
    ]
    .concat()
}

#[test]
fn each_format() {
    for (name, options) in [
        ("human", &[][..]),
        ("keys", &["--keys"]),
        ("pgn", &["--format", "pgn"]),
        ("json", &["--format", "json"]),
    ] {
        let run = das_with(&[&["solve"], options].concat(), shapes());
        assert_eq!(run.status, 1);
        insta::assert_snapshot!(name, run.stdout + "--- standard error\n" + &run.stderr);
    }
}

#[test]
fn a_position_claims_no_number_of_solutions() {
    let solve =
        |format| das(&["solve", "--fen", TWO_ROOKS, "--stipulation=#1", "--format", format]);
    let run = solve("json");
    assert_eq!(run.status, 0);
    assert_eq!(objects(&run.stdout)[0]["solutions"], json!([["a1a8"], ["b1b8"]]));
    assert_eq!(das_with(&["check", "--strict"], solve("pgn").stdout).status, 0);
}

#[test]
fn the_side_to_move_of_a_position_starts() {
    let fen = "8/8/8/8/1rk5/3R4/8/K7 w - - 0 1";
    let run = das(&["solve", "--keys", "--fen", fen, "--stipulation", "h#2"]);
    assert_eq!((run.status, run.stdout.as_str()), (0, "1.Rd1 Kc3 2.Rb1 Ra4#\n"));
    assert!(run.stderr.contains("note[starting-side]"), "{}", run.stderr);
}

#[test]
fn exit_statuses() {
    for (status, options) in [
        (0, &["--fen", ROOK, "--stipulation", "#2"][..]),
        (1, &["--fen", ROOK, "--stipulation", "#1"]),
        (1, &["--fen", ROOK, "--stipulation", "#3"]),
        (1, &["--fen", ROOK, "--stipulation", "#2", "--max-nodes", "1"]),
        (1, &["tests/data/quirks/crlf.pgn"]),
        (2, &["--fen", ROOK]),
        (2, &["--fen", "8/8\"]", "--stipulation", "#2"]),
        (2, &["--fen", ROOK, "--stipulation", "two"]),
        (2, &["no-such-file.pgn"]),
    ] {
        assert_eq!(das(&[&["solve"], options].concat()).status, status, "{options:?}");
    }
}

#[test]
fn an_input_is_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("a.pgn"), record(ROOK, "#2", "1. Kc7 {Mine.}"));
    std::fs::write(&path, &text).unwrap();
    let name = path.to_str().unwrap();
    assert_eq!(das(&["solve", "--format", "pgn", name, "-o", name]).status, 2);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn a_solved_record_keeps_the_authors_claim() {
    for (fen, claim, moves, number, status) in [
        (TWO_ROOKS, "#1", "", Some("1"), 1),
        (TWO_ROOKS, "#1", "1. Rb8#", Some("1"), 1),
        (TWO_ROOKS, "#1", "1. Rb8# (1. Ra8#?)", Some("1"), 1),
        (TWO_ROOKS, "#1", "1. Rb8# (1. Ra8#)", None, 0),
        (TWO_ROOKS, "[Event \"Mate in one\"]", "1. Rb8#", Some("?"), 0),
        (ROOK, "#2", "1. Kc7 (1. Kb6)", Some("2"), 1),
        ("7k/8/6K1/8/8/8/8/RR6 b - - 0 1", "h#1", "", Some("1"), 1),
    ] {
        let pgn = das_with(&["solve", "--format", "pgn"], record(fen, claim, moves)).stdout;
        let tag = pgn.lines().find_map(|it| it.strip_prefix("[Solutions \"")?.strip_suffix("\"]"));
        assert_eq!((tag, das_with(&["check"], &pgn).status), (number, status), "{pgn}");
        assert!(pgn.contains(&format!("\n\n{}", moves.get(..6).unwrap_or("1."))), "{pgn}");
    }
}

#[test]
fn set_play_in_pgn_ends_with_its_forced_mate() {
    let fen = "8/8/8/2p5/8/kpR5/p7/K7 w - - 0 1";
    let solved = das(&["solve", "--format", "pgn", "--fen", fen, "--stipulation", "hs#2"]).stdout;
    assert!(solved.contains("(1. -- c4 2. Rxc4 b2#)"), "{solved}");
    let report = das_with(&["check"], &solved).stdout;
    assert!(report.contains("short-solution") && !report.contains("failed-line"), "{report}");
}

#[test]
fn solutions_have_the_letters_that_are_asked_for() {
    let list = "Белые: Крg6, Лa1 (2).\nЧёрные: Крh8 (1).\nМат в 1 ход\n";
    for (options, key) in [(&["--lang", "ru"][..], "1.Лa8#!"), (&[], "1.Ra8#!")] {
        let solved = das_with(&[&["solve", "--keys"], options].concat(), list).stdout;
        assert!(solved.contains(key), "{solved}");
    }
}
