use das_import::Format;

use crate::{Read, read, read_one};

const BOARD: &str = "k7/8/1K6/8/8/8/8/7R w - -";

fn line(operations: &str) -> Read {
    read_one(Format::Epd, &format!("{BOARD} {operations}\r\n"))
}

#[test]
fn a_mate_claims_a_length_unless_its_keys_are_counted() {
    for (operations, stipulation, solutions, starts) in [
        ("dm 1;", "#1", "?", None),
        ("bm #2; 00:00;", "#2", "?", None),
        ("bm #2; Duals(4);", "#2", "4", None),
        ("bm #-3;", "#3", "?", Some("defender")),
        ("stipulation \"h#2\"; solutions 2;", "h#2", "2", Some("White")),
    ] {
        let read = line(operations);
        let tags = ["Stipulation", "Solutions", "Starts"].map(|name| read.tag(name));
        assert_eq!(tags, [Some(stipulation), Some(solutions), starts], "{operations}");
        assert_eq!(read.record.diagnostics, []);
    }
}

#[test]
fn operations_become_tags_and_free_text_a_comment() {
    let read = line(r#"id "a; \"b\""; ce -12; ep; 1'20" (by hand); fen x; hmvc 3; fmvn 40;"#);
    assert_eq!(read.tag("FEN"), Some(&*format!("{BOARD} 3 40")));
    let tags = ["Id", "Ce", "Ep", "EpdFen", "Stipulation"].map(|name| read.tag(name));
    assert_eq!(tags, [Some(r#"a; \"b\""#), Some("-12"), Some(""), Some("x"), None]);
    assert_eq!(read.moves(), "{1'20\" (by hand)} *");
}

#[test]
fn a_whole_fen_keeps_its_counters() {
    assert_eq!(line("7 31 id \"a\";").tag("FEN"), Some(&*format!("{BOARD} 7 31")));
}

#[test]
fn a_problems_moves_are_its_solution() {
    assert_eq!(
        line("dm 2; bm Rh7 h1g1; pv 1. Rh7 Kb8 2.Rh8#;").moves(),
        "1. Rh7 (1. Rg1) 1... Kb8 2. Rh8# *"
    );
}

#[test]
fn a_positions_moves_are_written_only_for_the_replay_to_refuse() {
    assert_eq!(line("bm Rh8#; am Kc7;").moves(), "*");
    let read = line("bm Rh8; pv Rh7 Kb7 Rh8;");
    assert_eq!(read.moves(), "1. Rh7 Kb7 2. Rh8 *");
    assert_eq!(read.origin_of("Kb7 2"), "Kb7");
}

#[test]
fn faults_are_errors_at_their_place() {
    assert_eq!(line("dm two;").errors(), ["dm two"]);
    assert_eq!(line("dm 2; bm #3;").errors(), ["bm #3"]);
    assert_eq!(line("dm 2; stipulation h#2;").errors(), ["dm 2"]);
    let unended = line("bm Rh8 id \"a\";");
    assert_eq!(unended.errors(), ["id", "\"a\""]);
    assert!(unended.moves().contains("bm Rh8 id \"a\";"));
}

#[test]
fn remarks_are_kept_and_count_as_no_record() {
    let records = read(Format::Epd, &format!("# a }} suite\n\n{BOARD}\r{BOARD}"));
    let fillers: Vec<_> = records.iter().map(|read| read.record.is_filler).collect();
    assert_eq!(fillers, [true, false, false]);
    assert_eq!(records[0].record.pgn, "; # a } suite\n");
}
