//! The Das reference data.

use std::fs;

use crate::support::{codes, das, diagnostics, main_line, records, root, table};

#[test]
fn every_case_of_the_rules() {
    let cases = table("tests/data/das/cases.tsv");
    let text: String = cases
        .iter()
        .map(|case| format!("[Event \"{}\"]\n[FEN \"{}\"]\n\n{} *\n\n", case[0], case[1], case[2]))
        .collect();
    let records = records(&[], text);
    assert_eq!(records.len(), cases.len());
    for (case, record) in cases.iter().zip(records) {
        let played = case[2].split(' ').count();
        if case[3] == "legal" {
            assert_eq!(
                (&record["status"], &record["end"]),
                (&"valid".into(), &case[4].as_str().into()),
                "{case:?}"
            );
            assert_eq!(main_line(&record, "san"), case[2], "{case:?}");
        } else {
            assert_eq!(record["status"], "invalid", "{case:?}");
            assert_eq!(record["moves"].as_array().unwrap().len(), played - 1, "{case:?}");
        }
    }
}

#[test]
fn random_games_have_their_moves_and_ends() {
    let path = "tests/data/das/games.pgn";
    let (games, records) = (table("tests/data/das/games.tsv"), records(&[path], ""));
    assert_eq!((games.len(), records.len()), (1_000, 1_000));
    for (game, record) in games.iter().zip(&records) {
        assert_eq!(
            (record["end"].as_str().unwrap(), main_line(record, "uci")),
            (game[1].as_str(), game[2].clone())
        );
    }
    for diagnostic in diagnostics(&[path], "") {
        assert!(
            diagnostic["message"].as_str().unwrap().ends_with("only the Kings are left"),
            "{diagnostic}"
        );
    }
    // The file is in standard notation and the export format.
    assert!(das(&["fmt", path]).bytes == fs::read(root().join(path)).unwrap());
}

#[test]
fn faulty_games_fail_at_their_ply_with_their_code() {
    let code = |fault: &str| match fault {
        "ambiguous" => "ambiguous-move",
        "wrong-suffix" => "wrong-suffix",
        _ => "illegal-move",
    };
    let rows = table("tests/data/das/illegal.tsv");
    let expected: Vec<String> =
        rows.iter().map(|row| format!("{} {} \"{}\"", row[0], row[1], code(&row[3]))).collect();
    let found = diagnostics(&["tests/data/das/illegal.pgn"], "");
    let found: Vec<String> = found
        .iter()
        .map(|found| format!("{} {} {}", found["game"], found["ply"], found["code"]))
        .collect();
    assert_eq!((found.len(), found), (100, expected));
}

#[test]
fn the_samples_are_clean_and_formatted() {
    assert_eq!(codes(&["samples/games"], ""), "");
    assert_eq!(das(&["fmt", "--check", "samples/games"]).status, 0);
    let played: Vec<String> =
        records(&["samples/games/das.pgn"], "").iter().map(|game| main_line(game, "san")).collect();
    for castling in ["KS", "KR", "KT", "KF"] {
        assert!(
            played.iter().any(|line| line.split([' ', '+']).any(|san| san == castling)),
            "{castling}"
        );
    }
}
