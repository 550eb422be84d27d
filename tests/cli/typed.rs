//! Typed solutions: the wrong ones are never sound, and the shorthand of right ones is read.

use crate::support::{codes, das_with};

type Diagram = [&'static str; 3];

const MORPHY: Diagram = ["Kc8,Ra1,Pb6", "Ka8,Bb8,Pa7,Pb7", "#2"];
const HELP: Diagram =
    ["Ka6,Bc5,Bb1,Sd4,Pe4,Pf5", "Kc3,Qg4,Rb4,Rb3,Pa5,Pb6,Pb2,Pd2,Pe5,Pf6,Pf4,Pf3", "h#2"];
const SERIES: Diagram = ["Ke1,Qa3,Bg3", "Kd4,Ra2,Bg1,Pa6,Pc3,Pe3,Ph7", "ser-h#4"];
const DIRECT_SERIES: Diagram = ["Ka6,Pc7,Pe6,Pf7", "Kh8,Pe7,Pc3", "ser-#4"];
const STUDY: Diagram = ["Kb6,Pc6", "Ka1,Rd5", "+"];

fn entry([white, black, stipulation]: Diagram, solution: &str) -> String {
    let board = format!("algebraic: {{white: [{white}], black: [{black}]}}");
    format!("{board}\nstipulation: \"{stipulation}\"\nsolution: {solution:?}\n")
}

#[test]
fn right_shorthand_is_sound_without_a_warning() {
    for (diagram, solution) in [
        (SERIES, "1-4.Kd4-d3-c2-b1-a1 Qc1#"),
        (SERIES, "1.Kd4-d3-c2-b1-a1 Qc1#"),
        (SERIES, "1.Kd3 2.Kd3-c2-b1 4.Ka1 Qc1#"),
        (SERIES, "1-4.Ka1 Qc1#"),
        (SERIES, "1.Kd3 2.Kc2 3.Kb1 4.Ka1 5.Qc1#"),
        (DIRECT_SERIES, "c8B Bb7 Be4 f8Q#"),
        (HELP, "1.Rc4 A Bb4+ B 2.axb4 Sb5#"),
        (MORPHY, "1.Ra5? a6!\nKey: Ra6!"),
        (MORPHY, "1.Ra2,3,4? a6,a5! 1.Ra6!"),
        (MORPHY, "1.Ra6! 1...B moves 2.Rxa7#\n1...bxa6 2.b7#"),
        (MORPHY, "1.Ra6! 1...Bc7/bxa6 2.Rxa7#/b7#\n1...B~ 2.Rxa7#"),
    ] {
        let run = das_with(&["check"], entry(diagram, solution));
        let output = run.stdout + &run.stderr;
        assert!(output.contains(" 0 warnings, 0 not checked; 1 sound"), "{solution}: {output}");
    }
}

#[test]
fn a_wrong_line_is_never_sound() {
    for (diagram, solution, code) in [
        (SERIES, "1-4.Sh8 Qa8#", "bad-import"),
        (SERIES, "1.Kd3 4.Ka8 Qc1#", "bad-import"),
        (SERIES, "1-4.Kd3 Qa8#", "bad-import"),
        (SERIES, "1.Kd4-d3-c2-b1-a8 Qc1#", "illegal-move"),
        (HELP, "1.Qg8 2.Qg7 Se6#", "failed-line"),
        (HELP, "1.Rc4 Bb4+? 2.axb4 Se6#", "failed-line"),
        (HELP, "1.Rc4 A Bb4+ B 2.axb4 Se6#", "failed-line"),
        (MORPHY, "1.Ra5? a6!\nKey: Ra4", "wrong-key"),
    ] {
        let run = das_with(&["check"], entry(diagram, solution));
        let output = run.stdout + &run.stderr;
        let is_told = output.contains(&format!("error[{code}]"));
        assert!(is_told && output.contains(" 0 sound"), "{solution}: {output}");
    }
}

#[test]
fn a_left_out_move_and_swapped_mates_are_warnings() {
    for (diagram, solution) in
        [(HELP, "1.Rc4 2.axb4 Sb5#"), (MORPHY, "1.Ra6! 1...Bc7/bxa6 2.b7#/Rxa7#\n1...B~ 2.Rxa7#")]
    {
        let text = entry(diagram, solution);
        assert!(codes(&[], &text).starts_with("bad-import"), "{solution}");
        assert_eq!(das_with(&["check"], text).status, 0, "{solution}");
    }
}

#[test]
fn footnotes_are_replayed_from_their_marks() {
    let found = |solution| codes(&["--allow", "unproved:study"], entry(STUDY, solution));
    assert!(found("1.c7 Rd6+ 2.Kb5/i Rd5+ 3.Kb1").contains("illegal-move"));
    let right = found("1.c7 Rd6+ 2.Kb5/i Rd5+ 3.Kb4/ii Rd4+\ni) 2.Kc5? Rd1\nii) 3.Kb6 Rd6+");
    assert!(!right.contains("illegal-move") && !right.contains("stray-text"), "{right}");
}

#[test]
fn a_proof_game_may_be_named_in_words() {
    let fen = "[FEN \"rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2\"]";
    for name in ["Proof game in 1.5 moves", "SPG in 1.5"] {
        let pgn = |last| format!("{fen}\n[Stipulation \"{name}\"]\n\n1. e4 e5 2. {last} *\n");
        assert_eq!(codes(&[], pgn("Nf3")), "unproved", "{name}");
        assert!(codes(&[], pgn("Nc3")).contains("failed-line"), "{name}");
        let olive = entry(["Ke1", "Ke8", name], "1.e4 e5 2.Sf3");
        assert!(codes(&[], olive).contains("failed-line"), "{name}");
    }
}

#[test]
fn a_title_that_only_mentions_a_mate_claims_none() {
    for (title, found) in [
        ("Black threatens mate in 1", ""),
        ("Avoid mate in 1", ""),
        ("Is there a mate in 1?", ""),
        ("Mate in 1 and mate in 2 puzzles", ""),
        ("Mate in 1 and 2", ""),
        ("Avoid stalemate: mate in 1", "no-solution"),
        ("Find the mate in 1", "no-solution"),
    ] {
        let fen = "[FEN \"kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1\"]";
        let text = format!("[Event \"{title}\"]\n[SetUp \"1\"]\n{fen}\n\n*\n");
        assert_eq!(codes(&[], text), found, "{title}");
    }
}
