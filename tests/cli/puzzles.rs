//! Puzzles and lessons, whose claims are only inferred.

use crate::{
    problems::{MORPHY, TWO_ROOKS, judge, record},
    support::{codes, das_with, diagnostics, main_line, records},
};

/// 1... Ra3 allows 2. Rb8#.
const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/r7/1R4K1 b - - 0 1";
const MATE_IN_ONE: &str = "[Event \"Mate in 1\"]";
const HEADER: &str =
    "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n";

fn row(moves: &str, themes: &str) -> String {
    format!("00a1Z,{BACK_RANK},{moves},600,80,90,100,{themes},https://example.org/1#3,\n")
}

#[test]
fn the_opponent_may_move_first() {
    for (claim, moves) in [
        (MATE_IN_ONE, "1... Ra3 2. Rb8#"),
        (MATE_IN_ONE, "1... Ra3?? (1... h6) 2. Rb8#"),
        ("[Event \"White mates in 1\"]", "1... Ra3"),
        ("[Stipulation \"#1\"] [Starts \"setup\"]", "1... Ra3"),
    ] {
        let text = record(BACK_RANK, claim, moves);
        assert_eq!(judge(&[], &text), ("sound", Vec::new()), "{text}");
        for command in [&["convert", "--to=epd"][..], &["solve", "--format=pgn"]] {
            let converted = das_with(command, &text).stdout;
            assert_eq!(judge(&[], &converted), ("sound", Vec::new()), "{converted}");
        }
    }
    let wrong = diagnostics(&[], record(BACK_RANK, MATE_IN_ONE, "1... Ra3 2. Rb7"));
    assert_eq!((&wrong[0]["code"], &wrong[0]["ply"]), (&"wrong-key".into(), &2.into()));
}

#[test]
fn side_lines_claim_nothing() {
    let text = |claim| record(TWO_ROOKS, claim, "1. Ra8# (1. Ra7 {Try again.}) (1. Rb8#)");
    assert_eq!(judge(&[], &text(MATE_IN_ONE)), ("sound", Vec::new()));
    assert_eq!(judge(&[], &text("#1")).0, "unsound");
}

#[test]
fn a_puzzle_past_the_budget_is_a_warning() {
    let run = das_with(&["check", "--max-nodes=1"], record(MORPHY, "[Event \"Mate in 2\"]", ""));
    assert!(run.status == 0 && run.stdout.contains("warning[unproved]"), "{}", run.stdout);
    assert!(run.stderr.contains("1 unproved"), "{}", run.stderr);
}

#[test]
fn no_prove_only_replays() {
    let text = record(MORPHY, "#1", "1. Ra6");
    let run = das_with(&["check", "--no-prove"], &text);
    assert_eq!((run.status, run.stderr.contains("sound")), (0, false));
    assert_eq!(codes(&["--no-prove"], record(MORPHY, "#1", "1. Ra8")), "illegal-move");
    assert_eq!(das_with(&["select", "--valid", "--no-prove"], &text).stdout, text);
    assert_eq!(das_with(&["select", "--valid"], &text).stdout, "");
    let page = |flags: &[&str]| das_with(&[&["show", "--to=html"], flags].concat(), &text).stdout;
    assert!(page(&[]).contains("\"verdict\":\"unsound\""));
    assert!(page(&["--no-prove"]).contains("\"verdict\":\"unproved\""));
}

#[test]
fn a_theme_is_a_claim() {
    for (themes, verdict) in
        [("short mateIn2", "sound"), ("mateIn1", "unsound"), ("checkmateIn1 fork", "no problem")]
    {
        let text = record(MORPHY, &format!("[Themes \"{themes}\"]"), "1. Ra6");
        assert_eq!(judge(&[], &text).0, verdict, "{themes}");
    }
}

#[test]
fn the_theme_of_five_moves_stands_for_longer_mates_too() {
    let (fen, moves) = (
        "k7/8/8/8/8/8/8/KR6 w - - 0 1",
        "1. Kb2 Ka7 2. Kc3 Ka6 3. Kc4 Ka5 4. Kc5 Ka4 5. Rb2 Ka3 6. Rb4",
    );
    let found = diagnostics(&["--max-nodes=1"], record(fen, "[Themes \"mateIn5\"]", moves));
    assert!(found[0]["message"].as_str().unwrap().contains("the proof of #6"), "{found:?}");
}

#[test]
fn lichess_tables_are_read() {
    let right = row("a2a3 b1b8", "mate mateIn1");
    let reordered = format!(
        "\"\",Moves,Themes,FEN,PuzzleId\r\n\"1, 2\",\"a2a3 b1b8\",mateIn1,{BACK_RANK},x\r\n"
    );
    for table in [format!("{HEADER}{right}"), right.clone(), reordered] {
        assert_eq!(judge(&[], &table), ("sound", Vec::new()), "{table}");
        assert_eq!(main_line(&records(&[], &table)[0], "san"), "Ra3 Rb8#");
        assert_eq!(judge(&[], &das_with(&["convert", "--to=pgn"], &table).stdout).0, "sound");
    }
    assert_eq!(judge(&[], &row("a2a3 b1b7", "advantage")), ("no problem", Vec::new()));
}

#[test]
fn a_faulty_row_changes_no_other() {
    let rows = [
        row("a2a3 b1b7", "mateIn1"),
        row("a2a3 b1c8", "fork"),
        row("a2a3 {b1b8", "mateIn1"),
        "00a1Y\n".to_owned(),
        row("a2a3 b1b8", "mateIn1"),
    ];
    let table = HEADER.to_owned() + &rows.concat();
    let found = diagnostics(&[], &table);
    let found = found.iter().map(|it| format!("{}:{} {}", it["line"], it["column"], it["code"]));
    let expected = [
        "2:48 \"wrong-key\"",
        "3:48 \"illegal-move\"",
        "4:48 \"bad-import\"",
        "5:1 \"bad-import\"",
    ];
    assert_eq!(Vec::from_iter(found), expected);
    assert!(das_with(&["check"], &table).stderr.ends_with("1 sound, 1 unsound, 1 unproved\n"));
}
