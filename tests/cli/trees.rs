//! `das merge` and `convert --split-variations`

use std::collections::BTreeSet;

use crate::support::{das, das_with};

fn lines(options: &[&str], pgn: &str) -> String {
    das_with(&[&["convert", "--no-tags", "--one-line"], options].concat(), pgn).stdout
}

#[test]
fn a_tree_has_every_line_and_all_that_is_said() {
    let games = "A title\n\n[Event \"E\"]\n[Site \"1\"]\n\n1. e4 {a} e5 ({or} 1... c5) 1-0 {end}\n\n\
        [Variant \"Das\"]\n\n1. b3 *\n\n\
        [Event \"E\"]\n[Site \"2\"]\n\n1. e4! {a} {b} c5 2. Nf3 0-1\n\n\
        [Event \"bad\"]\n\n1. e4 Ke3 *\n";
    let merged = das_with(&["merge"], games);
    assert!(merged.stdout.contains("[Event \"E\"]\n[Site \"?\"]"), "{}", merged.stdout);
    assert!(
        merged.stderr.contains("merged 3 games into 2 trees; passed on 1 record"),
        "{}",
        merged.stderr
    );
    assert_eq!(
        lines(&[], &merged.stdout),
        "[Event \"bad\"]\n\n1. e4 Ke3 *\n\n\
         {A title} 1. e4 $1 {a} {b} 1... e5 {end} ({or} 1... c5 2. Nf3) *\n\
         [Variant \"Das\"] 1. b3 *\n"
    );
}

#[test]
fn only_the_main_line_has_the_games_result() {
    let game =
        "[Result \"1-0\"]\n[PlyCount \"3\"]\n\n1. e4 {a} (1. d4 d5 (1... f5 0-1)) e5 2. f4 1-0";
    assert_eq!(
        lines(&["--split-variations"], game),
        "1. e4 {a} 1... e5 2. f4 1-0\n1. d4 d5 *\n1. d4 f5 0-1\n"
    );
    let split = das_with(&["convert", "--split-variations"], game).stdout;
    assert_eq!(das_with(&["check", "--strict"], split).status, 0);
}

/// The lines that are not the start of another.
fn longest(lines: &str) -> Vec<String> {
    let all = BTreeSet::from_iter(lines.lines().map(|line| format!("{line} ")));
    let mut all = Vec::from_iter(all.into_iter().rev());
    all.dedup_by(|shorter, longer| longer.starts_with(&*shorter));
    all
}

fn assert_round_trip(path: &str, remark: &str) {
    let moves = |pgn: &[u8]| das_with(&["convert", "--to=tsv", "--columns=moves"], pgn).stdout;
    let (games, merged) = (das(&["select", path]), das(&["merge", path]));
    assert!(merged.stderr.contains(remark), "{}", merged.stderr);
    let split = das_with(&["convert", "--split-variations"], &merged.bytes);
    assert_eq!(split.status, 0, "{}", split.stderr);
    let (back, wanted) = (moves(&split.bytes), longest(&moves(&games.bytes)));
    assert!(wanted.len() > 900 && back.lines().count() == wanted.len() && longest(&back) == wanted);
}

#[test]
fn merging_and_splitting_gives_back_das_games() {
    assert_round_trip("tests/data/das/games.pgn", "into 201 trees\n");
}

#[test]
#[ignore = "needs ../shared/chess"]
fn merging_and_splitting_gives_back_the_masters() {
    assert_round_trip("../shared/chess/masters.pgn.gz", "since one cannot hold so much");
}
