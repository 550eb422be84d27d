//! `das check` on problems.

use serde_json::Value;

use crate::support::{das, das_with};

pub const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";
/// 1. Kc7 Ka7 2. Ra1#
pub const ROOK: &str = "k7/8/2K5/8/8/8/8/1R6 w - - 0 1";
/// The same with Black to move after the key.
pub const CORNERED: &str = "k7/2K5/8/8/8/8/8/1R6 b - - 0 1";
/// 1. Ra8# and 1. Rb8#
pub const TWO_ROOKS: &str = "7k/8/6K1/8/8/8/8/RR6 w - - 0 1";
pub const SELFMATE: &str = "KB3N2/P1P1p1P1/5P1k/4P2p/7P/8/6B1/7b w - - 0 1";
/// 1... Rd8 2. Kc6 Rb8 3. Ra5#
pub const HELPMATE: &str = "k7/8/3r4/1RK5/8/8/8/8 b - - 0 1";
/// 1... Ra4 or Rb7, then 2. Kc6 Ra7 3. Rd8#
const TWO_HELPMATES: &str = "k7/3R4/3K4/8/1r6/8/8/8 b - - 0 1";

/// A record whose `claim` is a stipulation, or whole tags.
pub fn record(fen: &str, claim: &str, moves: &str) -> String {
    let tags =
        if claim.starts_with('[') { claim.into() } else { format!("[Stipulation \"{claim}\"]") };
    format!("[FEN \"{fen}\"]\n{tags}\n\n{moves} *\n\n")
}

/// The verdict by the summary, and each diagnostic as `severity[code] message`.
pub fn judge(options: &[&str], text: &str) -> (&'static str, Vec<String>) {
    let run = das_with(&[&["check", "--format", "json"], options].concat(), text);
    let describe = |line| {
        let found: Value = serde_json::from_str(line).unwrap();
        let [severity, code, message] =
            ["severity", "code", "message"].map(|key| found[key].as_str().unwrap());
        format!("{severity}[{code}] {message}")
    };
    let is_counted = |verdict: &&str| run.stderr.contains(&format!(" 1 {verdict}"));
    let verdict = ["sound", "unsound", "unproved"].into_iter().find(is_counted);
    assert_eq!(run.status == 0, matches!(verdict, Some("sound") | None), "{text}{}", run.stdout);
    (verdict.unwrap_or("no problem"), run.stdout.lines().map(describe).collect())
}

/// Each case with its verdict and diagnostics, for a snapshot.
fn judge_all(cases: &[(&str, &str, &str)]) -> String {
    let one = |&(fen, claim, moves): &(&str, &str, &str)| {
        let (verdict, diagnostics) = judge(&[], &record(fen, claim, moves));
        let diagnostics: String = diagnostics.iter().map(|line| format!("    {line}\n")).collect();
        format!("{fen} | {claim} | {moves}\n  {verdict}\n{diagnostics}")
    };
    cases.iter().map(one).collect()
}

#[test]
fn the_faulty_collection_shows_each_diagnostic() {
    let run = das(&["check", "--all", "samples/faulty/problems.pgn"]);
    assert_eq!(run.status, 1);
    insta::assert_snapshot!(run.stdout + &run.stderr);
}

#[test]
fn the_sample_collections_are_sound() {
    let run = das(&["check", "--strict", "samples/problems"]);
    assert_eq!((run.status, run.stdout.as_str()), (0, ""));
    assert!(run.stderr.ends_with(" sound, 0 unsound, 0 unproved\n"), "{}", run.stderr);
}

#[test]
fn true_claims_get_no_diagnostic() {
    for (fen, claim, moves) in [
        (MORPHY, "#2", ""),
        (MORPHY, "#2*", "1. Ra6! (1. -- Bc7 2. Rxa7#) (1. Ra5? a6! (1... Bc7 2. Rxa7#))"),
        (MORPHY, "#2", "1. Ra5? a6"),
        (MORPHY, "#2", "1. Ra6 (1. Rxa7+?! Bxa7 2. bxa7 Kxa7)"),
        (MORPHY, "Mate in 2", "1. Ra6"),
        (MORPHY, "[White \"Mate in two\"]", "1. Ra6 bxa6 2. b7#"),
        ("1r6/8/8/8/8/2k5/8/K7 b - - 0 1", "[Event \"Мат в 2 хода\"]", "1... Kc2"),
        (CORNERED, "[Event \"White mates in 1\"]", "1... Ka7 2. Ra1#"),
        (CORNERED, "[Stipulation \"#1\"] [Starts \"defender\"]", ""),
        (TWO_ROOKS, "#1", "1. Ra8# (1. Rb8#)"),
        (TWO_ROOKS, "[Stipulation \"#1\"] [Solutions \"2\"]", ""),
        (SELFMATE, "s#2", "1. c8=N! exf6 (1... e6 2. g8=B Bxg2#) 2. exf6 Bxg2#"),
        (HELPMATE, "h#2", "1. Rd8"),
        (HELPMATE, "h#2", "1. Rd8 (1. Rb6? Kxb6) Kc6 2. Rb8 Ra5#"),
        ("k2r4/8/8/1RK5/8/8/8/8 w - - 0 1", "h#1.5", "1. Kc6 Rb8 2. Ra5#"),
        (TWO_HELPMATES, "h#2", "1... Ra4 (1... Rb7)"),
        (TWO_HELPMATES, "[Stipulation \"h#2\"] [Solutions \"2\"]", ""),
        // The pawn mates as a Queen and as a Rook.
        ("1k6/3P4/K1P5/8/8/8/8/8 b - - 0 1", "h#1", "1... Ka8 2. d8=R#"),
        ("k7/8/1K6/8/8/8/8/4B3 w - - 0 1", "=1", "1. Bg3"),
    ] {
        let text = record(fen, claim, moves);
        assert_eq!(judge(&[], &text), ("sound", Vec::new()), "{text}");
    }
}

#[test]
fn faults_of_direct_and_self_play() {
    insta::assert_snapshot!(judge_all(&[
        (ROOK, "#1", "1. Rb8+"),
        ("k7/2Q5/1K6/8/8/8/8/8 b - - 0 1", "#1", ""),
        (ROOK, "#3", "1. Kc7?"),
        (TWO_ROOKS, "#1", ""),
        (TWO_ROOKS, "#1", "1. Ra8# (1. Rb8#?)"),
        (TWO_ROOKS, "#1", "1. Ra8# (1. Rc8#)"),
        (TWO_ROOKS, "[Stipulation \"#1\"] [Solutions \"1\"]", "1. Ra8# (1. Rb8#)"),
        (TWO_ROOKS, "[Stipulation \"#1\"] [Solutions \"2\"]", "1. Ra8# (1. Ra7)"),
        (TWO_ROOKS, "[Stipulation \"#1\"] [Solutions \"?\"]", ""),
        (TWO_ROOKS, "#1", "1. Ra8# (1. Rb7? Kg8! (1... -- 2. Kh6))"),
        (ROOK, "#2", "1. Kc7 Ka7 2. Rb7#"),
        (ROOK, "#2", "1. Kc7 Ka7 (1... -- 2. Rb2) 2. Ra1#"),
        (ROOK, "#2", "1. Kc7 (1. -- Ka7 2. Ra1#)"),
        (ROOK, "#2", "1. Kc7 Ka7 2. Ra1# (2. Ra1#?)"),
        (MORPHY, "#2", "1. Ra6 (1. Ra5? a6 2. Rxa6#)"),
        (MORPHY, "#2", "1. Ra6 (1. Ra5? Bc7)"),
        (MORPHY, "[Black \"#3\"]", ""),
        (SELFMATE, "s#2", "1. c8=Q"),
        (SELFMATE, "s#2", "1. c8=N e6 2. g8=Q"),
        ("k7/8/1K6/8/8/8/8/2R5 w - - 0 1", "=1", "1. Rc8#"),
        (CORNERED, "[Stipulation \"#2\"] [Starts \"defender\"]", ""),
        ("k7/8/2K5/8/8/8/8/7R b - - 0 1", "[Stipulation \"#1\"] [Starts \"defender\"]", ""),
    ]));
}

#[test]
fn faults_of_help_play() {
    let wrong_turn = HELPMATE.replace(" b ", " w ");
    insta::assert_snapshot!(judge_all(&[
        (HELPMATE, "h#1", ""),
        (HELPMATE, "h#1", "1... Rd8 2. Ra5+"),
        (HELPMATE, "h#3", ""),
        (HELPMATE, "h#2", "1... Rd7 2. Kc6"),
        (HELPMATE, "h#2", "1... Rd8 2. Kc6 Rc8+ 3. Kb6"),
        (HELPMATE, "h#2", "1... Rd8?"),
        (HELPMATE, "h#2", "1... Rd8 (1... -- 2. Kc4 Rd8 3. Ra5+)"),
        (HELPMATE, "h#2", "1... Rd8 2. Kc7"),
        (HELPMATE, "[Stipulation \"h#2\"] [Solutions \"2\"]", ""),
        (TWO_HELPMATES, "h#2", ""),
        (TWO_HELPMATES, "h#2", "1... Ra4 2. Kc6 Ra7 3. Rd8#"),
        (TWO_HELPMATES, "[Event \"Helpmate in 2\"]", "1... Ra4"),
        ("k7/R7/K7/8/b7/8/8/8 b - - 0 1", "h#2", ""),
        (&wrong_turn, "h#2", "1. Rd8 Kc6 2. Rb8 Ra5#"),
        ("8/8/8/8/1rk5/3R4/8/K7 w - - 0 1", "h#2", "1. Rd1 Kc3 2. Rb1 Ra4#"),
        ("8/8/8/8/1rk5/3R4/8/K7 w - - 0 1", "[Stipulation \"h#2\"] [Twin \"duplex\"]", ""),
    ]));
}

#[test]
fn what_is_not_proved_is_never_sound() {
    insta::assert_snapshot!(judge_all(&[
        (ROOK, "ser-h==5", "1. Kc8"),
        (ROOK, "two", ""),
        (ROOK, "", ""),
        ("", "#2", ""),
        (ROOK, "[Stipulation \"#2\"] [Solutions \"many\"]", ""),
        (ROOK, "[Stipulation \"h#2.5\"] [Starts \"defender\"]", ""),
        (ROOK, "[Stipulation \"#2\"] [Variant \"Atomic\"]", ""),
        (ROOK, "[Stipulation \"#2\"] [Variant \"Dass\"]", ""),
        (ROOK, "[Event \"Mate in two\"] [Condition \"Madrasi\"]", ""),
        (ROOK, "#2", "1. Kc7 )"),
        ("k7/8/2K5/8/8/8/8/1S6 w - - 0 1", "#2", ""),
        ("8/8/2K5/8/8/8/8/1R6 w - - 0 1", "#2", ""),
    ]));
}

#[test]
fn the_budget_bounds_a_proof() {
    let text = record(MORPHY, "#2", "1. Ra6");
    let reason = "error[unproved] the problem is unproved: the proof of #2 takes over 5 nodes (kind: budget)";
    assert_eq!(judge(&["--max-nodes", "5"], &text), ("unproved", vec![reason.to_owned()]));
}

#[test]
fn a_records_own_claim_outranks_the_flag() {
    let flag = ["--stipulation", "#1"];
    assert_eq!(judge(&flag, &record(ROOK, "[Event \"?\"]", "")).0, "unsound");
    assert_eq!(judge(&flag, &record(ROOK, "#2", "")).0, "sound");
    assert_eq!(judge(&flag, &record(ROOK, "[Event \"Matt in 2\"]", "")).0, "sound");
    assert_eq!(judge(&flag, "[Event \"Mate in two\"]\n\n1. e4 *").0, "no problem");
    let numbered = record(ROOK, "[Event \"Puzzle #1\"] [Round \"#1\"]", "");
    assert_eq!(judge(&[], &numbered).0, "no problem");
}

#[test]
fn a_printed_mate_must_be_one() {
    for (moves, line) in
        [("1. Ra6#", "1. Ra6"), ("1. Ra6 (1. Ra5? a6! 2. Rxa6#)", "1. Ra5 a6 2. Rxa6+")]
    {
        let diagnostic = format!("error[failed-line] {line} is printed as mate, but is none");
        assert_eq!(judge(&[], &record(MORPHY, "#2", moves)), ("unsound", vec![diagnostic]));
    }
    for (fen, claim, moves) in [
        (MORPHY, "#2", "1. Ra6 (1. Ra5? a6! 2. Rxa6#?)"),
        (HELPMATE, "h#2", "1... Rd8 (1... Rd7? 2. Kc6 Rb7 3. Ra5#)"),
    ] {
        assert_eq!(judge(&[], &record(fen, claim, moves)).0, "sound", "{moves}");
    }
}

#[test]
fn a_try_with_a_second_refutation_gets_a_warning() {
    let warning = "warning[missing-defence] the try 1. Ra4 has further refutations: 1... a5";
    let found = judge(&[], &record(MORPHY, "#2", "1. Ra6 (1. Ra4? a6!)"));
    assert_eq!(found, ("sound", vec![warning.to_owned()]));
}

#[test]
fn no_part_of_a_claim_is_passed_over() {
    for (claim, verdict) in [
        ("White to play and mate in two moves.", "sound"),
        ("Mate in 2, Circe", "unproved"),
        ("Mate in 2 with the Bishop", "unproved"),
        ("[Stipulation \"#2\"] [Conditions \"Circe\"]", "unproved"),
        ("[Stip \"#1\"]", "unsound"),
    ] {
        assert_eq!(judge(&[], &record(MORPHY, claim, "")).0, verdict, "{claim}");
    }
}

#[test]
fn a_diagram_that_states_no_rights_may_castle() {
    let (verdict, diagnostics) =
        judge(&[], &record("6k3/10/10/10/10/10/10/10/10/5K3R b", "h#1", "1... Kh10 2. KR"));
    assert!(diagnostics[0].contains("at home may castle"), "{verdict} {diagnostics:?}");
    assert!(!diagnostics.concat().contains("illegal-move"), "{diagnostics:?}");
    assert_eq!(judge(&[], &record("8/8/8/8/4R3/6k1/8/4K2R", "#2", "1. O-O")).0, "sound");
    assert_eq!(judge(&[], &record("8/8/8/8/4R3/6k1/8/4K2R w -", "#2", "")).0, "unsound");
}
