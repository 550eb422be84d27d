//! What is checked without a proof, how far a proof got, an editor's slips, and rights in doubt.

use crate::{
    problems::{HELPMATE, MORPHY, ROOK, TWO_ROOKS, judge, record},
    support::{codes, das_with, diagnostics, json_lines},
};

/// Too little for any of these problems.
const NO_BUDGET: [&str; 2] = ["--max-nodes", "1"];
/// ser-h#2: 1. Kc8 2. Kb8 Rh8#
const SERIES: &str = "3k4/7R/1K6/8/8/8/8/8 b - - 0 1";

fn one(options: &[&str], fen: &str, claim: &str, moves: &str) -> (&'static str, String) {
    let (verdict, diagnostics) = judge(options, &record(fen, claim, moves));
    (verdict, diagnostics.join("\n"))
}

#[test]
fn a_whole_line_must_reach_its_goal_whatever_the_budget() {
    for (fen, claim, moves, fault) in [
        (HELPMATE, "h#2", "1... Rd8 2. Kc6 Rc8+ 3. Kb6", "1. Rd8 Kc6 2. Rc8+ Kb6 is not mate"),
        (SERIES, "ser-h#2", "1... Ke8 2. -- Kf8 3. Rh8+", "1. Ke8 2. Kf8 Rh8+ is not mate"),
        (ROOK, "ser-#2", "1. Kc7 -- 2. Rb2", "1. Kc7 2. Rb2 is not mate"),
        (ROOK, "ser-s#2", "1. Kc7 -- 2. Rb2", "1. Kc7 2. Rb2 does not force mate"),
        (ROOK, "hs#2", "1. Kc7 Ka7 2. Rb2", "1. Kc7 Ka7 2. Rb2 does not force mate"),
    ] {
        let (verdict, found) = one(&NO_BUDGET, fen, claim, moves);
        assert_eq!(verdict, "unsound", "{found}");
        assert!(found.contains(&format!("error[failed-line] {fault}")), "{found}");
    }
    let (verdict, found) = one(&NO_BUDGET, HELPMATE, "h#2", "1... Rd8 2. Kc6 Rb8 3. Ra5#");
    assert!(verdict == "unproved" && found.contains("the printed solution works"), "{found}");
    let (verdict, found) = one(&NO_BUDGET, HELPMATE, "h#3", "1... Rd8 2. Kc6 Rb8 3. Ra5#");
    assert!(verdict == "unsound" && found.contains("h#3 is solved in 2 moves"), "{found}");
}

#[test]
fn a_study_is_replayed_and_its_mates_must_be_mates() {
    for (moves, verdict, status) in [
        ("1. Kc7 Ka7 2. Ra1#", "unproved", 0),
        ("1. Kc7 Ka7 2. Rb7#", "unsound", 1),
        ("1. Kc7 Kb8", "unsound", 1),
    ] {
        let text = record(ROOK, "+", moves);
        assert_eq!(judge(&[], &text).0, verdict, "{moves}");
        assert_eq!(das_with(&["check", "--allow", "unproved:study"], text).status, status);
    }
}

#[test]
fn a_proof_game_is_replayed_to_its_diagram() {
    let diagram = "rnbqkb1r/pppppppp/5n2/8/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 0 1";
    for (claim, moves, verdict, words) in [
        ("PG1.5", "1. e4 Sf6 2. Sf3", "unproved", "reaches the diagram (kind: retro)"),
        ("PG1.5", "1. e3 Nf6 2. Nf3", "unsound", "it differs on e3, e4"),
        ("PG2.5", "1. e4 Nf6 2. Nf3", "unsound", "has 1.5 moves, and not 2.5"),
        ("PG1.5", "1. e4 Nf6 2. Nf4", "unsound", "error[illegal-move] 2. Nf4"),
        ("PG1.5", "", "unproved", "`PG1.5` (kind: retro)"),
    ] {
        let (given, found) = one(&[], diagram, claim, moves);
        assert!(given == verdict && found.contains(words), "{moves}: {given} {found}");
        let text = record(diagram, claim, moves);
        let rewritten = das_with(&["fmt"], &text).stdout;
        assert_eq!(judge(&[], &rewritten).0, verdict, "{rewritten}");
    }
}

#[test]
fn what_cannot_be_read_is_no_fault_of_the_problem() {
    for (fen, claim, moves) in [
        (ROOK, "#2", "1. Kc7 Ka7 2. R?1#"),
        (TWO_ROOKS, "#1", "1. R?8# (1. Rb8#) (1. Ra8#)"),
        (MORPHY, "#2", "1. Ra6 (1. Ra5? Bc7 2. R?a7#)"),
    ] {
        let (verdict, found) = one(&[], fen, claim, moves);
        assert_eq!((verdict, found.lines().count()), ("unproved", 1), "{found}");
    }
}

#[test]
fn unproved_problems_are_allowed_by_kind() {
    let kinds = ["study", "fairy", "fairy", "retro", "budget", "unclear"];
    let claims =
        ["=", "h==2", "[Stipulation \"#2\"] [Condition \"Circe\"]", "Last move?", "#2", "x"];
    for (kind, claim) in kinds.into_iter().zip(claims) {
        let text = record(ROOK, claim, "");
        assert_eq!(diagnostics(&NO_BUDGET, &text)[0]["kind"], kind);
        let solved = das_with(&["solve", "--format=json", "--max-nodes=1"], &text).stdout;
        assert_eq!(json_lines(&solved)[0]["kind"], kind);
        let status =
            |flags: &[&str]| das_with(&[&["check"], &NO_BUDGET[..], flags].concat(), &text).status;
        assert_eq!(status(&["--allow=unproved:study"]), i32::from(kind != "study"));
        assert_eq!(
            status(&["--allow=unproved", "--deny=unproved:budget"]),
            i32::from(kind == "budget")
        );
    }
    for wrong in ["--allow=unproved:long", "--allow=cook:study"] {
        assert_eq!(das_with(&["check", wrong], "").status, 2);
    }
}

#[test]
fn past_the_budget_what_was_proved_is_told() {
    let sweep = |claim, moves| {
        let budgets = (3..12).map(|power| (1 << power).to_string());
        Vec::from_iter(budgets.map(|nodes| one(&["--max-nodes", &nodes], MORPHY, claim, moves).1))
    };
    for (claim, moves, words) in [
        ("#2", "1. Ra6", "nodes; the key 1. Ra6 works"),
        ("#2", "", "; there is no solution in up to 1 move (kind: budget)"),
        ("#2", "1. Ra5", "error[wrong-key] the key 1. Ra5 fails\0"),
    ] {
        let found = sweep(claim, moves);
        assert!(found.iter().any(|it| format!("{it}\0").contains(words)), "{found:#?}");
    }
}

#[test]
fn one_problem_can_have_a_larger_budget() {
    let tagged = |tag: &str| record(MORPHY, &format!("[Stipulation \"#2\"] {tag}"), "");
    assert_eq!(judge(&["--max-nodes=20"], &tagged("[MaxNodes \"20,000\"]")).0, "sound");
    assert_eq!(judge(&["--max-nodes=20"], &tagged("[MaxNodes \"1\"]")).0, "unproved");
    assert_eq!(judge(&[], &tagged("[MaxNodes \"lots\"]")).0, "unproved");

    let folder = tempfile::tempdir().unwrap();
    let config = "max-nodes = 1\n[[budget]]\ntag = \"Id=7\"\nmax-nodes = 20_000\n";
    std::fs::write(folder.path().join("das.toml"), config).unwrap();
    let text = tagged("[Id \"7\"]") + &tagged("[Id \"8\"]");
    std::fs::write(folder.path().join("a.pgn"), text).unwrap();
    let run = das_with(&["check", folder.path().to_str().unwrap()], "");
    assert!(run.stderr.ends_with("1 sound, 0 unsound, 1 unproved\n"), "{}", run.stderr);
}

#[test]
fn slips_are_warnings() {
    let two = "[Stipulation \"#1\"] [Solutions \"2\"]";
    let line = "1... Rd8 (1... Rd8 2. Kc6 Rb8 3. Ra5#) 2. Kc6 Rb8 3. Ra5#";
    for (fen, claim, moves, warning) in [
        (
            TWO_ROOKS,
            two,
            "1. Rb8#",
            "[missing-solution] of 2 intended solutions, the play leaves out 1. Ra8#",
        ),
        (HELPMATE, "h#2", line, "[repeated-solution] 1. Rd8 Kc6 2. Rb8 Ra5# is printed twice"),
        (
            ROOK,
            "#2",
            "1. Kc7 $22",
            "[false-zugzwang] 1. Kc7 is called zugzwang, but has a threat: 2. Ra1#",
        ),
        (
            HELPMATE,
            "h#2*",
            "",
            "[missing-set-play] the `*` announces set play, but the problem has none",
        ),
    ] {
        assert_eq!(one(&[], fen, claim, moves), ("sound", format!("warning{warning}")));
    }
    let quick = record("k7/8/8/2K5/8/8/8/1R6 w - - 0 1", "#4", "1. Kb6 Kb8 2. Rc1 {zugzwang}");
    assert_eq!(codes(&[], quick), "short-solution");
    let unprinted = codes(&[], record(MORPHY, "#2*", "1. Ra6 bxa6 2. b7#"));
    assert_eq!(unprinted, "missing-set-play missing-defence");
    for (fen, claim, moves) in [
        (MORPHY, "#2*", "1. Ra6 {zugzwang}"),
        (ROOK, "#2", "1. Kc7 {no zugzwang}"),
        (ROOK, "#2", "1. Kc7 (1. Kc7 Ka7 2. Ra1#)"),
    ] {
        assert_eq!(one(&[], fen, claim, moves), ("sound", String::new()));
    }
}

#[test]
fn a_verdict_that_turns_on_a_right_says_so() {
    for (fen, claim, verdict, words) in [
        ("8/8/8/8/4R3/6k1/8/4K2R w -", "#2", "unsound", "field has `K`, #2 is solved by 1. O-O"),
        ("8/8/8/8/4R3/6k1/8/4K2R", "#2", "sound", "if White may not castle, #2 is unsound"),
        ("10/10/10/10/10/10/10/10/Q9/s2A1K1Nk1 w -", "#2", "unsound", "field has `F`"),
        ("7b/5K1k/7p/6pP/8/8/8/8 w - -", "#1", "unsound", "if White may take en passant on g6"),
    ] {
        let (given, found) = one(&[], fen, claim, "");
        assert!(given == verdict && found.contains(words), "{fen}: {given} {found}");
    }
    assert_eq!(codes(&[], record("8/8/8/8/4R3/6k1/8/4K2R w K - 0 1", "#2", "")), "");
}

#[test]
fn the_rules_of_reflex_and_series_play_are_named_where_they_are_broken() {
    let reflex = "K7/2k5/8/8/8/8/2r5/1R6 w - - 0 1";
    let mated = "8/8/8/2p5/8/kpR5/p7/K7 w - - 0 1";
    for (fen, claim, moves, fault) in [
        (
            TWO_ROOKS,
            "r#2",
            "",
            "r#2 has no solution: White must give mate at once, with 1. Ra8#, 1. Rb8#",
        ),
        (TWO_ROOKS, "r#2", "1. Rb8#", "White must give mate at once"),
        (TWO_ROOKS, "ser-r#2", "1. Rb2", "White must give mate at once"),
        (reflex, "r#1", "1. Rh1 Rc3", "1. Rh1 Rc3 is not allowed, since 1... Ra2# must be played"),
        (reflex, "ser-r#1", "1. Rh1 Rc3", "1. Rh1 Rc3 is not allowed, since 1... Ra2# must be"),
        (
            ROOK,
            "ser-r#3",
            "1. Kc7 -- 2. Rb2",
            "1. Kc7 2. Rb2 is not allowed, since 2. Ra1# must be",
        ),
        (ROOK, "ser-#2", "1. Ra1+", "1. Ra1+ gives check before the series ends"),
        (ROOK, "ser-#2", "1. Kd5 --", "1. Kd5 leads to no mate in time"),
        (mated, "hs#2", "1. Rxc5 b2#", "does not force mate, because of 1... K"),
    ] {
        let (verdict, found) =
            one(&[], fen, &format!("[Stipulation \"{claim}\"] [Solutions \"?\"]"), moves);
        assert!(verdict == "unsound" && found.contains(fault), "{claim} {moves}: {found}");
    }
}

#[test]
fn a_short_line_may_be_printed_with_its_forced_end() {
    for options in [&[][..], &NO_BUDGET] {
        for claim in ["hs#2", "ser-s#3", "ser-r#2"] {
            let (_, found) = one(options, "8/8/8/2p5/8/kpR5/p7/K7 w - - 0 1", claim, "1. Rc4 b2#");
            let is_short =
                found.starts_with(&format!("error[short-solution] {claim} is solved in 1"));
            assert!(is_short && found.matches("error[").count() == 1, "{found}");
        }
    }
}

#[test]
fn the_new_kinds_of_play_are_judged_printed_and_read_back() {
    let mut printed = String::new();
    for (fen, claim) in [
        (SERIES, "ser-h#2"),
        (ROOK, "ser-#2"),
        ("K7/2k5/8/8/8/8/2r5/1R6 w - - 0 1", "r#1"),
        ("K7/2k5/8/8/8/8/2r5/1R6 w - - 0 1", "ser-r#1"),
        ("KB3N2/P1P1p1P1/5P1k/4P2p/7P/8/6B1/7b w - - 0 1", "ser-s#2"),
        ("KB3N2/P1P1p1P1/5P1k/4P2p/7P/8/6B1/7b w - - 0 1", "hs#2"),
    ] {
        let text = record(fen, &format!("[Stipulation \"{claim}\"] [Solutions \"?\"]"), "");
        let run = das_with(&["solve", "-q", "--keys"], &text);
        let pgn = das_with(&["solve", "--format", "pgn"], &text).stdout;
        assert_eq!(judge(&[], &pgn).0, judge(&[], &text).0, "{pgn}");
        printed += &(run.stdout + &run.stderr);
    }
    insta::assert_snapshot!(printed);
}
