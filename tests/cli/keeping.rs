//! What is written keeps what was read, or says what it lacks.

use crate::{
    folder::Folder,
    support::{codes, das_with, json_lines, records},
};

const MORPHY: &str = "[FEN \"kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1\"]\n[Stipulation \"#2\"]\n";

fn verdicts(text: &str) -> String {
    let solved = json_lines(&das_with(&["solve", "--format", "json"], text).stdout);
    solved.iter().map(|it| it["verdict"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

fn assert_spared(text: &str, format: &str) {
    let folder = Folder::with(&[("b.pgn", text)]);
    let run = folder.das(&format!("convert --to {format} b.pgn -o b.pgn"));
    assert!(run.status == 1 && run.stderr.contains("left as it was"), "{}", run.stderr);
    assert!(folder.text("b.pgn") == text);
}

#[test]
fn an_output_that_lacks_text_replaces_no_input() {
    assert_spared("[White \"Ann\"]\n\n1. e4 *\n", "epd");
    assert_spared(&format!("{MORPHY}\n1. Ra6 {{mine}} *\n"), "epd");
    assert_spared(&format!("{MORPHY}\n1. Ra6 *\n"), "popeye");
    let folder = Folder::with(&[("b.pgn", &format!("{MORPHY}\n1. Ra6 *\n"))]);
    assert_eq!(folder.das("convert --to epd b.pgn -o b.pgn").status, 0);
}

#[test]
#[ignore = "slow without optimisation"]
fn what_is_too_large_for_json_is_neither_lost_nor_read() {
    assert_spared(&format!("1. e4 {{{}}} *\n", "word\n".repeat(4 << 20)), "jsonl");
    let json = format!("{{\"version\":1,\"moves\":[{}{{}}]}}", "{},".repeat(600_000));
    assert_eq!(codes(&[], json), "limit-exceeded");
}

#[test]
fn an_output_without_a_record_empties_no_file_among_the_inputs() {
    for line in [
        "select --result 1-0 d -o d/b.pgn",
        "select --unique d --duplicates d/b.pgn",
        "convert --to popeye d -o d/b.pgn",
    ] {
        let folder = Folder::with(&[("d/a.pgn", "1. e4 *"), ("d/b.pgn", "1. d4 {mine} *")]);
        assert_eq!(folder.das(line).status, 1, "{line}");
        assert_eq!(folder.text("d/b.pgn"), "1. d4 {mine} *", "{line}");
    }
}

#[test]
fn an_ending_that_does_not_fit_gets_a_warning() {
    let folder = Folder::with(&[("g.pgn", "1. e4 *")]);
    for command in ["fmt", "select", "convert", "show", "check", "solve"] {
        let warns = |name| {
            folder.das(&format!("{command} g.pgn -o {name}")).stderr.contains("does not name")
        };
        assert!(warns("x.doc") && !warns("x.txt"), "{command}");
        assert_eq!(warns("x.json.gz"), command != "convert", "{command}");
    }
}

#[test]
fn epd_claims_what_the_record_did() {
    for (rest, verdict) in [
        ("\n1. Ra6?! *", "unsound"),
        ("\n1. Ra6 (1. Ra5?) *", "sound"),
        ("[Bm \"Ra5\"]\n\n*", "sound"),
        ("[Am \"Ra6\"]\n[Pv \"Ra5 a6\"]\n[Sm \"Qh9\"]\n\n*", "sound"),
        ("[Bm \"Ra6\"]\n\n1. Ra5 *", "unsound"),
    ] {
        let pgn = format!("{MORPHY}{rest}");
        let run = das_with(&["convert", "--to", "epd"], &pgn);
        assert_eq!([verdicts(&pgn), verdicts(&run.stdout)], [verdict; 2], "{}", run.stdout);
        assert!(!run.stderr.contains("no longer checked"));
    }
}

#[test]
fn play_that_is_left_out_gets_a_warning() {
    for (format, play) in [("popeye", "1. Ra5"), ("epd", "1. Ra6 bxa6 2. Kd7")] {
        let run = das_with(&["convert", "--to", format], format!("{MORPHY}\n{play} *"));
        assert!(run.status == 0 && run.stderr.contains("no longer checked"), "{}", run.stderr);
        assert_eq!(verdicts(&run.stdout), "sound");
    }
}

#[test]
fn what_a_tag_does_not_act_on_leaves_a_problem_unproved() {
    for tag in ["Options \"HalfDuplex\"", "Options \"Duplex\"", "Legend \"Ra1=Nightrider\""] {
        let pgn = format!("{MORPHY}[{tag}]\n\n*");
        assert_eq!(verdicts(&pgn), "unproved", "{tag}");
        assert_eq!(verdicts(&das_with(&["fmt"], &pgn).stdout), "unproved", "{tag}");
    }
    let olive = "algebraic: {white: [Kc8, Ra1, Pb6], black: [Ka8, Bb8, Pa7, Pb7]}\n\
                 stipulation: \"#2\"\noptions: [Duplex]\n";
    for format in ["pgn", "jsonl", "epd", "popeye"] {
        let written = das_with(&["convert", "--to", format], olive).stdout;
        assert_eq!(verdicts(&written), "sound unsound", "{written}");
    }
}

#[test]
fn operations_that_would_share_a_tag_stay_apart() {
    for operations in [
        "C0 \"x\"; c0 \"y\";",
        "c0 \"x\"; c0 \"y\";",
        "c1 \"a\"; c_1 \"b\"; cOne \"c\";",
        "d1 \"20\"; D1 20;",
        "d1 20; D1 30;",
        "bm Ra1a6; am 1.Ra5?; pv a1a6 bxa6 b7#;",
    ] {
        let line = format!("kbK5/pp6/1P6/8/8/8/8/R7 w - - {operations}\n");
        for between in ["epd", "pgn"] {
            let written = das_with(&["convert", "--to", between], &line).stdout;
            assert_eq!(das_with(&["convert", "--to", "epd"], written).stdout, line);
        }
    }
}

#[test]
fn a_clock_with_sixty_seconds_or_more_is_no_time() {
    let clock =
        |time| records(&[], format!("1. e4 {{[%clk {time}]}} *"))[0]["moves"][0]["clk"].as_f64();
    assert_eq!(["0:99:99", "0:01:60", "99:59:59"].map(clock), [None, None, Some(359_999.0)]);
}

#[test]
fn a_run_of_empty_arrays_is_an_error() {
    assert_eq!(codes(&[], "[]\n"), "");
    assert_eq!(codes(&[], "[]".repeat(1_000)), "bad-json");
}
