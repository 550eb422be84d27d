//! The one order in which solutions are printed.

use serde_json::Value;

use crate::{
    problems::{HELPMATE, MORPHY, ROOK, SELFMATE, judge, record},
    support::das_with,
};

/// Three of its first moves fail to one defence, but only 1. Ra1+ has play of its own.
const THREEMOVER: &str = "k7/8/8/2K5/8/8/8/1R6 w - - 0 1";

/// What `das solve` prints below the diagram and above its last word.
fn in_terminal(text: &str) -> String {
    let output = das_with(&["solve"], text).stdout;
    let sections: Vec<&str> = output.split("\n\n").collect();
    sections[1..sections.len() - 1].join("\n") + "\n"
}

/// The rows that a page is given, laid out as in the terminal.
fn on_page(text: &str) -> String {
    let page = das_with(&["show", "--to=html"], text).stdout;
    let (_, body) = page.split_once("class=\"body\">").unwrap();
    let body: Value = serde_json::from_str(body.split_once("</script>").unwrap().0).unwrap();
    let word = |part: &Value| part["text"].as_str().unwrap().to_owned();
    let line = |row: &Value| {
        let words: String = row["parts"].as_array().unwrap().iter().map(word).collect();
        "  ".repeat(row["depth"].as_u64().unwrap() as usize) + &words + "\n"
    };
    body["solution"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn a_page_prints_a_records_play_as_a_problemist_would() {
    let moves =
        "1. Kc7! (1. Kb6? Kb8! (1... -- 2. Rc1)) (1. -- Ka7 2. Kc7) Ka7 (1... -- 2. Ra1#) 2. Ra1#";
    let expected = "Set play\n  1...Ka7 2.Kc7\nTry\n  1.Kb6? threat: 2.Rc1\n    but 1...Kb8!\n\
                    Solution\n  1.Kc7! threat: 2.Ra1#\n    1...Ka7 2.Ra1#\n";
    assert_eq!(on_page(&record(ROOK, "#2", moves)), expected);
    let help = record(HELPMATE, "h#2", "1... Rd8 2. Kc6 {Quiet.} Rb8 3. Ra5#");
    assert_eq!(on_page(&help), "Solution\n  1.Rd8 Kc6 Quiet. 2.Rb8 Ra5#\n");
}

#[test]
fn a_page_prints_the_solvers_play_as_the_terminal_does() {
    for (fen, claim) in [(MORPHY, "#2"), (HELPMATE, "h#2"), (ROOK, "ser-#2"), (THREEMOVER, "#3")] {
        let text = record(fen, claim, "");
        assert_eq!(on_page(&text), in_terminal(&text));
    }
}

#[test]
fn what_is_printed_is_read_back() {
    for (fen, claim) in [
        (MORPHY, "#2"),
        (SELFMATE, "s#2"),
        (THREEMOVER, "#3"),
        (HELPMATE, "h#2"),
        (ROOK, "ser-#2"),
        (SELFMATE, "ser-s#2"),
        ("3k4/7R/1K6/8/8/8/8/8 b - - 0 1", "ser-h#2"),
    ] {
        let printed = in_terminal(&record(fen, claim, ""));
        let rows =
            printed.lines().filter(|row| row.starts_with(' ')).collect::<Vec<_>>().join("\n");
        for moves in [&printed, &rows] {
            let (verdict, diagnostics) = judge(&[], &record(fen, claim, moves));
            let is_dual = |it: &String| it.starts_with("warning[dual]");
            assert!(
                verdict == "sound" && diagnostics.iter().all(is_dual),
                "{moves}\n{diagnostics:#?}"
            );
        }
    }
}

#[test]
fn a_longer_problem_shows_only_tries_of_full_length_without_duals() {
    let text = record(THREEMOVER, "#3", "");
    let all = das_with(&["solve", "--format=pgn"], &text).stdout.matches("$2").count();
    let printed = in_terminal(&text);
    let tries = "Try\n  1.Ra1+?\n    1...Kb8 2.Kc6 zugzwang\n      2...Kc8 3.Ra8#\n    but 1...Kb7!\nSolution";
    assert!(all == 3 && printed.starts_with(tries), "{all}\n{printed}");
}
