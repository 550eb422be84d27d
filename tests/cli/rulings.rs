//! The two readings of S5, and the citing of rulings.

use std::fs;

use crate::{
    folder::Folder,
    support::{codes, das, das_with, diagnostics, main_line, records, root, table},
};

const ABOARD: &str = "9k/10/10/10/10/4(NS)5/10/10/10/K9 w - - 0 1";
const SLIDE: [&str; 2] = ["--rulings", "S5=slide"];

fn record(fen: &str, tags: &str, moves: &str) -> String {
    format!("[Variant \"Das\"]\n[FEN \"{fen}\"]\n{tags}\n{moves} *\n")
}

#[test]
fn random_games_with_sliding_riders_have_their_moves_and_ends() {
    let path = "tests/data/das/slide-games.pgn";
    let (games, records) = (table("tests/data/das/slide-games.tsv"), records(&[path], ""));
    assert_eq!((games.len(), records.len()), (100, 100));
    for (game, record) in games.iter().zip(&records) {
        assert_eq!(record["status"], "valid");
        assert_eq!(record["end"], game[1].as_str());
        assert_eq!(main_line(record, "uci"), game[2]);
    }
    assert!(das(&["fmt", path]).bytes == fs::read(root().join(path)).unwrap());
}

#[test]
fn the_tag_overrules_the_flag_and_the_flag_the_config() {
    let far = |tags| record(ABOARD, tags, "1. Ne8");
    assert_eq!(codes(&[], far("")), "illegal-move");
    assert_eq!(codes(&SLIDE, far("")), "");
    assert_eq!(codes(&[], far("[Rulings \"s5 = Slide\"]\n")), "");
    assert_eq!(codes(&SLIDE, far("[Rulings \"S5=step\"]\n")), "illegal-move");

    let folder = Folder::with(&[]);
    folder.write("das.toml", "rulings = \"S5=slide\"\n");
    folder.write("far.pgn", far(""));
    assert_eq!(folder.das("check far.pgn").status, 0);
    assert_eq!(folder.das("check --rulings S5=step far.pgn").status, 1);
    assert!(das(&["moves", "--fen", ABOARD, SLIDE[0], SLIDE[1]]).stdout.contains("Ne10\n"));
}

#[test]
fn an_unknown_ruling_is_an_error() {
    for value in ["S5=fly", "S4=leap", "slide", "S5=slide, S5=step"] {
        let text = record(ABOARD, &format!("[Rulings \"{value}\"]\n"), "1. Ne6");
        assert_eq!(codes(&[], text), "unknown-ruling", "{value}");
        assert_eq!(das(&["moves", "--rulings", value]).status, 2);
    }
    assert_eq!(codes(&[], "[Rulings \"The arbiter added two minutes\"]\n\n1. e4 *"), "");
}

#[test]
fn every_format_carries_the_choice() {
    let far = record(ABOARD, "", "1. Ne8");
    for command in [&["fmt"][..], &["convert", "--to", "json"], &["convert", "--to", "epd"]] {
        let written = das_with(&[command, &SLIDE].concat(), &far).stdout;
        assert_eq!(codes(&[], &written), "", "{written}");
        assert_eq!(records(&[], &written)[0]["rulings"], "S5=slide", "{written}");
    }
    let line = "9k/10/10/10/10/4(NS)5/10/10/10/K9 w - - moves e5e8n; rulings \"S5=slide\";";
    assert_eq!(main_line(&records(&[], line)[0], "san"), "Ne8");
    assert!(!das_with(&["fmt", SLIDE[0], SLIDE[1]], "1. e4 *").stdout.contains("Rulings"));
}

#[test]
fn a_move_of_the_other_reading_says_so() {
    let help =
        |arguments: &[&str], text: String| diagnostics(arguments, text)[0]["help"].to_string();
    assert!(help(&[], record(ABOARD, "", "1. Ne8")).contains("--rulings S5=slide"));
    assert!(!help(&[], record(ABOARD, "", "1. Nh8")).contains("S5=slide"));
    let two = "9k/10/10/10/3N6/4(NS)5/10/10/10/K9 w - - 0 1";
    assert!(help(&SLIDE, record(two, "", "1. Ne8")).contains("--rulings S5=step"));
    let blocked = "9k/10/10/4p5/10/4(NS)5/10/10/10/K9 w - - 0 1";
    let found = diagnostics(&SLIDE, record(blocked, "", "1. Ne8"));
    assert_eq!(found[0]["message"], "1. Ne8 is blocked on e7");
}

#[test]
fn a_mend_that_rests_on_a_ruling_cites_it_and_is_not_safe() {
    let ship = "9k/10/10/10/6s3/4N5/10/10/10/K9 w - - 0 1";
    let leap = "10/10/10/6k3/10/4(NS)5/10/10/10/K9 w - - 0 1";
    for (fen, written, rule, mended) in [(ship, "Nxg6", "S1", "Ng6F"), (leap, "Te6+", "S4", "Te6")]
    {
        let text = record(fen, "", &format!("1. {written}"));
        let found = diagnostics(&[], &text);
        assert!(found[0].to_string().contains(&format!("rule {rule}, a ruling")), "{found:?}");
        assert!(das_with(&["fmt"], &text).stdout.contains(written));
        let folder = Folder::with(&[]);
        folder.write("a.pgn", &text);
        folder.das("check --fix a.pgn");
        assert!(folder.das("fmt a.pgn").stdout.contains(written));
        folder.das("check --fix=unsafe a.pgn");
        assert!(
            folder.das("fmt a.pgn").stdout.contains(&format!("1. {mended} {{was {written}}} *"))
        );
    }
}

#[test]
fn a_problem_that_the_other_reading_cooks_gets_a_note() {
    let fen = "10/10/10/10/Q9/10/2(Cs)7/2P4K2/5p4/5k4 w - - 0 1";
    let text = record(fen, "[Stipulation \"#2\"]\n", "1. Cd4!");
    assert_eq!(codes(&[], &text), "depends-on-ruling");
    let found = codes(&SLIDE, &text);
    assert!(found.contains("cook") && found.contains("depends-on-ruling"), "{found}");
}

#[test]
fn the_sample_problems_are_sound_under_both_readings() {
    for rulings in ["S5=step", "S5=slide"] {
        let run = das(&["check", "--rulings", rulings, "samples/problems/das.pgn"]);
        let report = run.stdout + &run.stderr;
        assert!(report.contains("5 sound") && !report.contains("depends-on-ruling"), "{report}");
    }
}
