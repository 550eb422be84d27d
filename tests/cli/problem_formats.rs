//! EPD, Popeye input and olive files, read and written.

use serde_json::Value;

use crate::support::{das, das_with};

const CASTLING: &str = "[Author \"A\"]\n[FEN \"r3k2r/8/8/3pP3/8/8/8/RN2K2R w Kq d6 0 1\"]\n\
                        [Stipulation \"#2\"]\n[Solutions \"2\"]\n\n*\n";
const HELPMATE: &str = "[FEN \"k7/8/2K5/8/8/8/8/7R b - - 0 1\"]\n[Stipulation \"h#2\"]\n\n\
    1... Kb8 (1... Ka7 2. Kc7 Ka8 (2... Ka6?) (2... Ka6 3. Ra1+) 3. Ra1#) 2. Kb6 Ka8 3. Rh8# *\n";

/// What a conversion that must succeed writes.
#[track_caller]
fn converted(options: &[&str], input: &str) -> String {
    let run = das_with(&[&["convert"], options].concat(), input);
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.stdout
}

#[test]
fn problems_go_to_popeye_with_their_rights() {
    let swapped = HELPMATE.replace("h#2", "#2");
    assert_eq!(
        converted(&["--to", "popeye"], &format!("{CASTLING}\n{HELPMATE}\n{swapped}")),
        "BeginProblem\nAuthor A\nRemark 2 solutions\nStipulation #2\n\
         Forsyth r3k2r/8/8/3pP3/8/8/8/RS2K2R\nOption NoCastling a1h8\nOption EnPassant d7d6d5\n\
         NextProblem\nRemark 3 solutions\nStipulation h#2\nForsyth k7/8/2K5/8/8/8/8/7R\n\
         NextProblem\nRemark 2 solutions\nStipulation #2\nForsyth k7/8/2K5/8/8/8/8/7R\n\
         Option HalfDuplex\nEndProblem\n"
    );
}

#[test]
fn a_problem_comes_back_from_either_format() {
    for format in ["popeye", "epd"] {
        let back = converted(&[], &converted(&["--to", format], CASTLING));
        for tag in CASTLING.lines().filter(|line| line.starts_with('[')) {
            assert!(back.contains(tag), "{tag} in {back}");
        }
    }
}

#[test]
fn a_long_title_stays_text_in_popeye_input() {
    let title = "ж EndProblem ".repeat(40);
    let written = converted(&["--to", "popeye"], &format!("[Event \"{title}\"]\n{CASTLING}"));
    assert!(written.lines().all(|line| line.len() < 220));
    assert_eq!(converted(&[], &written).matches("EndProblem").count(), 40);
}

#[test]
fn what_popeye_cannot_hold_is_an_error_and_costs_no_other_record() {
    for (record, reason) in [
        ("1. e4 e5 *", "no stipulation"),
        ("[FEN \"10/8k1/10/10/10/1S8/10/N8K/10/10 w - - 0 1\"]\n[Stipulation \"#2\"]\n*", "Das"),
        (&format!("[Condition \"Circe\"]\n{CASTLING}"), "Circe"),
        (&CASTLING.replace("#2", "+"), "the stipulation `+`"),
        (
            "[Variant \"Chess960\"]\n[FEN \"k7/8/8/8/8/8/8/5KR1 w K - 0 1\"]\n[Stipulation \"#2\"]\n*",
            "Chess960",
        ),
    ] {
        let run = das_with(&["convert", "--to", "popeye"], format!("{record}\n\n{CASTLING}"));
        assert!(
            run.stderr.contains("unwritable-record") && run.stderr.contains(reason),
            "{}",
            run.stderr
        );
        assert_eq!((run.status, run.stdout), (1, converted(&["--to", "popeye"], CASTLING)));
    }
}

#[test]
fn a_game_gives_every_position_or_the_last() {
    let game = "1. e4 (1. d4) 1... Nf6 *";
    let last = "rnbqkb1r/pppppppp/5n2/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - hmvc 1; fmvn 2;\n";
    let before = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -\n\
                  rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -\n";
    assert_eq!(converted(&["--to", "epd"], game), format!("{before}{last}"));
    assert_eq!(converted(&["--to", "epd", "--last"], game), last);
    assert_eq!(das_with(&["convert", "--last"], game).status, 2);
    let faulty = das_with(&["convert", "--to", "epd", "--last"], "1. e4 e5 2. Ke3 *");
    assert_eq!((faulty.status, faulty.stdout.as_str()), (1, ""));
}

#[test]
fn positions_of_every_game_are_read_back() {
    let das_games = das(&["convert", "--to", "epd", "--last", "tests/data/das/games.pgn"]).stdout;
    let shuffled =
        das(&["convert", "--to", "epd", "tests/data/quirks/chess960-castling.pgn"]).stdout;
    assert_eq!(das_games.lines().count(), 1000);
    assert!(shuffled.contains("variant \"Chess960\";"));
    for lines in [das_games, shuffled] {
        assert_eq!(converted(&["--to", "epd"], &lines), lines);
    }
}

#[test]
fn epd_keeps_its_claims_and_operations() {
    for operations in [
        "dm 1; bm Rh8#; id \"a \\\"b\\\"; c\";",
        "dm 2; solutions \"3\";",
        "bm #-2;",
        "stipulation \"s#2\"; solutions \"?\";",
        "bm Rh8# Kc7; ce 12; noop;",
    ] {
        let line = format!("k7/8/1K6/8/8/8/8/7R w - - {operations}\n");
        assert_eq!(converted(&["--to", "epd"], &line), line);
    }
}

#[test]
fn a_fault_is_reported_at_its_place_in_the_file() {
    let olive = "---\nalgebraic: {white: [Kc6, Rh1], black: [Ka8]}\nstipulation: '#2'\n\
                 solution: \"1.Kb6!\\n\\\n  \\ 1...Kb7 2.Rh8#\"\n";
    for (file, code, place) in [
        (olive, "illegal-move", ":5:9"),
        (&olive.replace("Kb7", "Kb9"), "bad-import", ":5:9"),
        ("BeginProblem\nStipulation #2\nPieces White Kb6 Rz1\nEndProblem\n", "bad-import", ":3:18"),
        ("Begin\nStip #2 Fors k7/8/1K6/8/8/8/8/7R\nTwin Move h1 a1\nEnd\n", "bad-fen", ":3:6"),
        ("k7/8/1K6/8/8/8/8/7R w - -\nk7/8/1K6/8/8/8/8/7R w - - am Rg2;\n", "illegal-move", ":2:30"),
    ] {
        let run = das_with(&["convert"], file);
        assert_eq!(run.status, 1);
        assert!(run.stderr.contains(code) && run.stderr.contains(place), "{}", run.stderr);
    }
}

#[test]
fn the_language_option_does_not_reach_a_translation() {
    let olive = "algebraic: {white: [Kb6, Rh1], black: [Ka8]}\nstipulation: '#1'\nsolution: 1.Th8#";
    assert!(converted(&["--lang", "de"], olive).contains("1. Rh8# *"));
}

#[test]
fn a_puzzles_title_is_its_stipulation() {
    let puzzle = "[White \"Mate in 1\"]\n[FEN \"k7/8/1K6/8/8/8/8/7R w - - 0 1\"]\n\n1. Rh8# *\n";
    assert!(converted(&["--to", "epd"], puzzle).contains(" w - - dm 1; bm Rh8#; white"));
    let popeye = converted(&["--to", "popeye"], puzzle);
    assert!(popeye.contains("Remark any number of solutions\nStipulation #1\n"), "{popeye}");
}

/// The errors of a check, each as its line and code, and the summary.
fn checked(arguments: &[&str], input: &str) -> (Vec<(u64, String)>, String) {
    let run = das_with(&[&["check", "--format", "json"], arguments].concat(), input);
    let diagnostics = run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let errors = diagnostics.filter(|diagnostic| diagnostic["severity"] == "error").map(|error| {
        let (code, message) = (error["code"].as_str().unwrap(), error["message"].to_string());
        let has_reason = message.contains("nodes") || message.contains("are not built in");
        assert!(code != "unproved" || has_reason, "{message}");
        (error["line"].as_u64().unwrap(), code.to_owned())
    });
    (errors.collect(), run.stderr)
}

#[test]
fn each_twin_and_each_line_gets_its_verdict() {
    let popeye = "Begin Stip #1 Forsyth k7/8/1K6/8/8/8/8/7R\nTwin Move b6 c6\n\
                  Twin Add White Rg1\nTwin Condition Circe\nEnd\n";
    let epd = "k7/8/1K6/8/8/8/8/6RR w - - dm 1;\nk7/8/2K5/8/8/8/8/7R w - - bm #1;\n\
               k7/8/1K6/8/8/8/8/7R b - - bm #-1;\nk7/8/2K5/8/8/8/8/7R b - - bm #-1;\n";
    for (file, expected, verdicts) in [
        (
            popeye,
            &[(2, "no-solution"), (3, "cook"), (4, "unproved")][..],
            "1 sound, 2 unsound, 1 unproved",
        ),
        (epd, &[(2, "no-solution"), (4, "no-solution")], "2 sound, 2 unsound, 0 unproved"),
    ] {
        let (errors, summary) = checked(&[], file);
        assert_eq!(
            errors.iter().map(|(line, code)| (*line, &**code)).collect::<Vec<_>>(),
            expected
        );
        assert!(summary.contains(verdicts), "{summary}");
    }
}

/// Popeye finds no solution to those three either.
#[test]
#[ignore = "needs ../shared/problems"]
fn the_published_collections_get_true_verdicts_or_reasons() {
    let unsolvable = [(33, "no-solution"), (42, "no-solution"), (143, "no-solution")];
    for (name, budget, faults, verdicts) in [
        ("Broodings-50.olv", "3000000", &[][..], "8 sound, 0 unsound, 7 unproved"),
        ("chest_test.olv", "3000000", &[], "7 sound, 0 unsound, 7 unproved"),
        ("ivanov_albert.olv", "3000000", &unsolvable, "11 sound, 3 unsound, 0 unproved"),
        ("ChestUCI_23102018.epd", "20000", &[], "6,566 records"),
    ] {
        let path = format!("../shared/problems/{name}");
        let (errors, summary) = checked(&["--max-nodes", budget, &path], "");
        let errors = errors.iter().map(|(line, code)| (*line, code.as_str()));
        assert_eq!(errors.filter(|(_, code)| *code != "unproved").collect::<Vec<_>>(), faults);
        assert!(summary.contains(verdicts) && !summary.contains(" 0 sound"), "{name}: {summary}");
    }
}

#[test]
fn what_an_entry_says_against_itself_counts() {
    let two_rooks = "algebraic: {white: [Kg6, Ra1, Rb1], black: [Kh8]}\n";
    for (stipulation, rest, expected) in [
        ("#1", "solution: '1.Ra8#! 1.Rb8#!'", None),
        ("#1", "solution: '1.Ra8#! Cook: 1.Rb8#'", Some("cook")),
        ("#1", "solution: '1.Ra8#! {cooked by} 1.Rb8#'", Some("cook")),
        ("#1", "solution: '1.Ta8#! NL 1.Tb8#'", Some("cook")),
        ("#1", "solution: '1.Ra8#! 1.Rb8# (cook)'", Some("cook")),
        ("#1", "solution: '1.Ra8#! 1.Rb8# (cook) 1.Ra7? Kg8!'", Some("cook")),
        ("#1", "solution: '1.Ra7 but 1...Kg8! Cook: 1.Rb8#'", Some("cook")),
        ("#1", "solution: '1.Ra8#! 1.Rb8#! after E. B. Cook'", None),
        ("#1", "intended-solutions: 2\nconditions: [Circe]", Some("unproved")),
        ("#1", "intended-solutions: 2\nlegend: {Grasshopper: [a1]}", Some("unproved")),
        ("h#1", "intended-solutions: '1.2'", None),
        ("h#1", "intended-solutions: '2.1'", Some("solution-count")),
    ] {
        let (errors, _) =
            checked(&[], &format!("{two_rooks}stipulation: '{stipulation}'\n{rest}\n"));
        let codes: Vec<_> = errors.iter().map(|(_, code)| code.as_str()).collect();
        assert_eq!(codes, expected.as_slice(), "{rest}");
    }
}

#[test]
fn a_move_that_a_sentence_mentions_is_not_played_in_the_line_before_it() {
    let entry = "algebraic: {white: [Kc6, Rh1], black: [Ka8]}\nstipulation: '#2'\nsolution: |\n  \
                 1.Kb6 Kb8 2.Rh8#\n  The mate 2.Ra1# belongs to the other key.\n  1.Kc7 Ka7 2.Ra1#\n";
    let found = das_with(&["check"], entry).stdout;
    assert!(found.contains("is kept as a comment") && !found.contains("error"), "{found}");
}

#[test]
fn a_stipulation_that_epd_does_not_read_gets_a_warning() {
    for (rest, is_warned) in
        [("0 1 h#1", true), ("DM 1;", true), ("id \"x\" dm 1;", true), ("id \"dm 1\";", false)]
    {
        let found = das_with(&["check"], format!("k7/8/2K5/8/8/8/8/7R w - - {rest}\n")).stdout;
        assert_eq!(found.contains("is not read as a stipulation"), is_warned, "{found}");
    }
}

#[test]
fn a_faulty_twin_is_the_reason_that_its_fellows_are_unproved() {
    let input =
        "Begin Stip #1 Forsyth k7/8/1K6/8/8/8/8/7R\nTwin Move a1 a2\nTwin Move h1 g1\nEnd\n";
    let found = das_with(&["check"], input).stdout;
    assert!(found.contains("unproved: a part of its entry could not be read"), "{found}");
    assert!(found.contains(":3:6"), "{found}");
}

#[test]
fn no_part_of_a_claim_goes_unchecked() {
    let olive = |rest: &str| {
        format!("---\nalgebraic: {{white: [Kc8, Pb6, Ra1], black: [Ka8, Bb8, Pa7, Pb7]}}\n{rest}\n")
    };
    let stipulated = |rest: &str| olive(&format!("stipulation: '#2'\n{rest}"));
    let epd = |operations: &str| format!("kbK5/pp6/1P6/8/8/8/8/R7 w - - {operations}\n");
    let popeye = |commands: &str| format!("BeginProblem\n{commands}\nEndProblem\n");
    let pgn = |tag: &str| {
        crate::problems::record(crate::problems::MORPHY, &format!("[Stipulation \"#2\"] {tag}"), "")
    };
    for (text, expected) in [
        (epd("bm Ra5; id \"Mate in two\";"), "wrong-key"),
        (epd("dm 2; am Ra6;"), "false-try"),
        (epd("dm 2; am Ra5; bm Ra6;"), ""),
        (popeye("Forsyth kbK5/pp6/1P6/8/8/8/R7\nStip #2"), "bad-import"),
        (popeye("Forsyth kbK5/pp6/1P6/8/8/8/8/R7\nStip #1\nStip #2"), "bad-import"),
        (stipulated("Solution: 1.Ra5!"), "bad-import"),
        (stipulated("option: [Circe]"), "bad-import"),
        (stipulated("twin: {b: Move a1 b1}"), "bad-import"),
        (stipulated("solution: 1.Ra6 ! bxa6 2.b7 # 1...Bc7 2.Qh8 #"), "bad-import"),
        (stipulated("solution: 1.Ra6! # verified 2020"), ""),
        (stipulated("solution: 1.Ra6 B~ 2.b7#"), "illegal-move"),
        (stipulated("intended-solutions: many"), "unproved"),
        (olive("stipulation: #2"), "bad-import"),
        (olive("stipulation: 2#vv"), ""),
        (pgn("[Options \"Circe\"]"), "unproved"),
        (pgn("[Options \"SetPlay\"]"), ""),
        (pgn("[IntendedSolutions \"2.1.1\"]"), "solution-count"),
    ] {
        assert_eq!(crate::support::codes(&[], &text), expected, "{text}");
    }
    assert_eq!(crate::support::codes(&["--stipulation", "#2"], epd("pv Ra5 a6;")), "wrong-key");
}

#[test]
fn lines_without_headers_go_to_the_twin_whose_aim_they_reach() {
    let entry = "algebraic: {white: [Kc8, Pe7], black: [Ka6, Rf7]}\nstipulation: h#2\n\
                 twins: {b: Stipulation h=2}\nsolution: |\n  1.Ka7 e8Q 2.Ka8 Qxf7=\n  1.Rf6 e8Q 2.Rb6 Qa4#\n";
    let run = das_with(&["solve", "--keys"], entry);
    assert!(!run.stderr.contains("wrong-key"), "{}", run.stderr);
    assert!(run.stdout.contains("2.Ka8 Qxf7=\n"), "{}", run.stdout);
}
