//! What users stored with the first release, commit 9335e95, still opens whole. That release wrote
//! the files of `tests/data/version-1`, which never change.

use crate::support::{self, das, main_line, records};

const DATA: &str = "tests/data/version-1";

/// Each record's start, main line and end, which no notation changes.
fn games(name: &str) -> Vec<String> {
    let path = format!("{DATA}/{name}");
    assert_eq!(das(&["check", "-q", &path]).status, 0, "{name}");
    let game = |record: &serde_json::Value| {
        format!("{} {} {}", record["start"], main_line(record, "uci"), record["end"])
    };
    records(&[&path], "").iter().map(game).collect()
}

#[test]
fn every_notation_and_language_gives_the_same_games() {
    let all = games("games.pgn");
    assert_eq!(all.len(), 8);
    for name in ["lan", "uci", "figurine", "ru"] {
        assert_eq!(games(&format!("stored/games-{name}.pgn")), all, "{name}");
    }
    for name in ["de", "fr", "es", "it", "nl"] {
        let own = games(&format!("stored/chess-{name}.pgn"));
        assert!(own.len() == 4 && own.iter().all(|game| all.contains(game)), "{name}");
    }
    assert_eq!(games("stored/fens.jsonl"), all[6..]);
}

#[test]
fn json_gives_back_all_the_text() {
    for (json, pgn) in [("games.json", "games.pgn"), ("problems.jsonl", "problems.pgn")] {
        let [read, own] = [format!("{DATA}/stored/{json}"), format!("{DATA}/{pgn}")]
            .map(|path| das(&["fmt", &path]));
        assert_eq!((read.status, read.stdout), (0, own.stdout), "{json}");
    }
    let faulty = support::codes(&[&format!("{DATA}/stored/faulty.jsonl")], "");
    assert!(faulty.split(' ').count() == 8 && !faulty.contains("bad-json"), "{faulty}");
}

#[test]
fn problems_and_positions_keep_their_meaning() {
    for (name, count) in [("problems.epd", 10), ("problems.inp", 5), ("problems.jsonl", 10)] {
        let run = das(&["check", &format!("{DATA}/stored/{name}")]);
        assert!(run.stderr.contains(&format!("; {count} sound, 0 unsound")), "{}", run.stderr);
    }
    assert_eq!(games("stored/positions.epd").len(), 3);
}

/// The baseline holds a diagnostic of nearly every code, so a message that it hashes cannot change
/// unnoticed.
#[test]
fn a_config_and_its_baseline_still_accept_the_same_diagnostics() {
    let run = das(&["check", "--no-strict", &format!("{DATA}/guarded")]);
    // Two reflexmates were unproved then, and are now known to have no solution.
    let errors: Vec<_> = run.stdout.lines().filter(|line| line.contains("error[")).collect();
    let is_new = |error: &&str| error.contains("error[no-solution]: r#2 ");
    assert!(errors.len() == 2 && errors.iter().all(is_new), "{}", run.stdout);
    // Swedish letters and a result in words were faults then.
    assert!(run.stderr.contains(", 70 in the baseline"), "{}", run.stderr);
}
