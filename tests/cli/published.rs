//! Solutions and stipulations as magazines print them, in olive files and in PGN.

use crate::support::{codes, das_with};

const MORPHY: &str = "[FEN \"kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1\"]\n";
const DAS: &str = "[FEN \"6k1n1/2s7/4N1K3/10/10/10/10/10/10/10 w - - 0 1\"]\n";

fn problem(fen: &str, stipulation: &str, solution: &str) -> String {
    format!("{fen}[Stipulation \"{stipulation}\"]\n\n{solution}\n")
}

#[track_caller]
fn assert_sound(arguments: &[&str], text: &str) {
    let run = das_with(&[&["check"], arguments].concat(), text);
    let output = run.stdout + &run.stderr;
    assert!(run.status == 0 && output.contains("1 sound"), "{text}{output}");
    assert!(!output.contains("stray-text") && !output.contains("bad-import"), "{text}{output}");
}

#[test]
fn russian_prose_is_read_in_both_games() {
    let chess = "Ложный след: 1. Л:a7+? но 1... С:a7!\nРешение: 1. Лa6! цугцванг\n1... ba 2. b7х\n1... С~ 2. Л:a7х";
    let das = "1. Кc9Фр! угроза 2. Фрc10х\n1... Крf10 2. Фрf9х\n1... Крh10 2. Фрh9х";
    for (fen, solution, right, wrong) in [(MORPHY, chess, "b7х", "b8х"), (DAS, das, "Фрf9", "Фрe9")]
    {
        assert_sound(&[], &problem(fen, "Мат в 2 хода", solution));
        assert_sound(&["--stipulation", "Мат в 2 хода"], &format!("{fen}\n{solution}\n"));
        let misprinted = problem(fen, "#2", &solution.replace(right, wrong));
        assert_eq!(das_with(&["check"], misprinted).status, 1);
    }
}

#[test]
fn what_solve_prints_is_read_back() {
    for (fen, tags, stipulation) in [
        (MORPHY, "", "#2"),
        (DAS, "", "#2"),
        ("[FEN \"8/8/8/8/8/1k6/7r/K7 b - - 0 1\"]\n", "", "#1 by Black"),
        ("[FEN \"k7/8/2K5/8/8/8/8/7R w - - 0 1\"]\n", "[Solutions \"2\"]\n", "#2"),
        ("[FEN \"7k/8/5K2/8/8/8/8/R7 w - - 0 1\"]\n", "[Solutions \"2\"]\n", "h#1.5"),
        ("[FEN \"kbK5/pp6/RP6/8/8/8/8/8 b - - 0 1\"]\n", "[Starts \"defender\"]\n", "#1"),
    ] {
        let head = format!("{fen}{tags}");
        let printed = das_with(&["solve"], problem(&head, stipulation, "*")).stdout;
        assert_sound(&[], &problem(&head, stipulation, &printed));
        let board = "algebraic: {white: [Kc8, Ra1, Pb6], black: [Ka8, Bb8, Pa7, Pb7]}";
        if fen == MORPHY {
            let solution = printed.replace('\n', "\n  ");
            assert_sound(&[], &format!("{board}\nstipulation: '#2'\nsolution: |\n  {solution}"));
        }
    }
}

#[test]
fn a_published_solution_converts_to_pgn_and_is_formatted_as_it_stands() {
    let text = problem(MORPHY, "#2", "1.Ra6! zugzwang\n  1...bxa6 2.b7#\n  1...B~ 2.R(x)a7#");
    let converted = das_with(&["convert"], &text).stdout;
    assert!(
        converted.contains("1. Ra6") && converted.contains("(1... Bc7 2. Rxa7#)"),
        "{converted}"
    );
    assert_sound(&[], &converted);
    assert_eq!(das_with(&["fmt"], &text).stdout.trim_end(), text.trim_end());
}

fn helpmate(solution: &str) -> String {
    let board = "algebraic: {white: [Kf6, Ra1], black: [Kh8]}\nstipulation: h#1.5";
    format!("{board}\nsolution: |\n  {}\n", solution.replace('\n', "\n  "))
}

#[test]
fn a_printed_cook_is_a_cook_with_or_without_a_proof() {
    for cook in ["Cook: 1...Kf7 2.Kh7 Rh1#", "1...Kf7 2.Kh7 Rh1# {(cook)}"] {
        let text = helpmate(&format!("1...Kg6 2.Kg8 Ra8#\n{cook}"));
        for budget in ["1", "100000"] {
            let found = codes(&["--max-nodes", budget, "--allow", "unproved,stray-text"], &text);
            assert_eq!(found, "cook", "{budget}: {text}");
        }
    }
}

#[test]
fn an_unreadable_key_is_never_sound_and_nothing_is_blamed_on_it() {
    let board = "algebraic: {white: [Kc8, Ra1, Pb6], black: [Ka8, Bb8, Pa7, Pb7]}";
    let keys =
        ["1.Ra9!", "1. Ra!", "l.Ra6!", "The Rook goes up!", "Cook 1.Ra6!", "1.Rb1? a6!\n  2.Rb2!"];
    let direct = keys.map(|key| format!("{board}\nstipulation: '#2'\nsolution: |\n  {key}\n"));
    let hanging = direct[0].clone() + "  1...bxa6 2.b7#\n";
    let second = helpmate("1...Kg6 2.Kg8 Ra8#\n1...Kz7 2.Kh7 Rh1#");
    for text in direct.into_iter().chain([hanging, second]) {
        let run = das_with(&["check", "--allow", "unproved"], &text);
        let output = run.stdout + &run.stderr;
        assert!(run.status == 1 && output.contains("0 sound, 0 unsound"), "{text}{output}");
    }
}

#[test]
fn the_magazines_spellings_go_to_popeye_and_back() {
    let board = "algebraic: {white: [Kc6, Rh1], black: [Ka8, Ph7]}";
    for (typed, standard, turn) in [
        ("sh#2", "ser-h#2", 'b'),
        ("Ser.H=2", "ser-h=2", 'b'),
        ("sd‡2", "ser-#2", 'w'),
        ("SS#2", "ser-s#2", 'w'),
        ("sr#2", "ser-r#2", 'w'),
        ("R#2", "r#2", 'w'),
        ("HS#2,5", "hs#2.5", 'b'),
        ("Helpselfmate in 2", "hs#2", 'w'),
        ("H2#", "h#2", 'b'),
        ("#2 by Black", "#2", 'b'),
        ("sh#2 by White", "ser-h#2", 'w'),
    ] {
        let entry = format!("{board}\nstipulation: '{typed}'\n");
        let input = das_with(&["convert", "--to", "popeye"], entry).stdout;
        assert!(input.contains(&format!("Stipulation {standard}\n")), "{typed}: {input}");
        let back = das_with(&["convert"], &input).stdout;
        assert!(back.contains(&format!("/7R {turn} ")) && back.contains(standard), "{back}");
    }
}
