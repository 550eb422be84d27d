//! Converting a problem to any format that can hold it keeps its verdict.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::{das_with, json_lines};

/// Diagrams, each with the play that it may print. That play is right where the problem is, since
/// EPD and Popeye input hold no more of it than its number of solutions.
const PROBLEMS: &[(&str, &str, &[&str])] = &[
    ("kbK5/pp6/1P6/8/8/8/8/R7 w", "#2", &["1. Ra6! (1. Ra5?! a6!) (1. -- Bc7 2. Rxa7#)"]),
    ("kbK5/pp6/1P6/8/8/8/8/R7 w", "#1", &["1. Ra6"]),
    ("7k/8/6K1/8/8/8/8/RR6 w", "#1", &["1. Ra8#", "1. Ra8# (1. Rb8#) (1. Ra8#)"]),
    ("7k/8/6K1/8/8/8/8/RR6 w", "h#0.5", &["1. Ra8# (1. Rb8#)"]),
    ("7k/8/6K1/8/8/8/8/RR6 b", "h#1", &["1... Kg8 2. Ra8# (2. Rb8#) (2. Ra7?!)"]),
    ("7k/8/6K1/8/8/8/8/R7 w", "h#1", &["1. Ra7 Kg8"]),
    ("7k/8/6K1/8/8/8/8/R7 b", "#1", &[]),
    ("7k/P7/6K1/8/8/8/8/8 b", "h#1", &["1... Kg8 2. a8=Q# (2. a8=R#)"]),
    ("k7/8/1K6/8/8/8/8/2R5 w", "=1", &[]),
    ("8/8/8/8/8/8/8/2k1K2R w K", "#3", &[]),
    ("7k/8/6K1/8/8/8/8/R7 w", "r#2", &["1. Ra7"]),
    ("7k/8/6K1/8/8/8/8/R7 b", "ser-h#2", &[]),
    ("7k/8/6K1/8/8/8/8/R7 b", "h==2", &[]),
    ("7k/8/6K1/8/8/8/8/R7 w", "?", &[]),
];
const NUMBERS: &[&str] = &[
    "",
    "[Solutions \"2\"]",
    "[Solutions \"?\"]",
    "[Solutions \"many\"]",
    "[IntendedSolutions \"1.2\"]",
    "[IntendedSolutions \"2.1\"]",
    "[IntendedSolutions \"2\"] [Solutions \"1\"]",
];
const OTHERS: &[&str] = &[
    "",
    "[Starts \"defender\"]",
    "[Twin \"duplex\"]",
    "[Condition \"-\"] [Options \"SetPlay\"]",
    "[Options \"Functionary\"]",
    "[Event \"2 solutions\"]",
];

/// Every combination, each with its index as its author.
fn problems() -> Vec<String> {
    let mut all = Vec::new();
    for (fen, stipulation, plays) in PROBLEMS {
        let fen = format!("{fen}{} - 0 1", if fen.ends_with('K') { "" } else { " -" });
        let claims =
            [format!("[Stipulation \"{stipulation}\"]"), format!("[Site \"{stipulation}\"]")];
        for (number, other) in NUMBERS.iter().flat_map(|a| OTHERS.iter().map(move |b| (a, b))) {
            for play in [""].iter().chain(*plays) {
                for claim in &claims[..if number.is_empty() { 2 } else { 1 }] {
                    let author = format!("[Author \"{}\"]", all.len());
                    all.push(format!(
                        "{author} [FEN \"{fen}\"] {claim} {number} {other}\n\n{play} *\n\n"
                    ));
                }
            }
        }
    }
    all
}

/// The verdict of each problem, by its author.
fn verdicts(text: &str) -> BTreeMap<usize, String> {
    let records = json_lines(&das_with(&["convert", "--to", "jsonl"], text).stdout);
    let solved = json_lines(&das_with(&["solve", "--format", "json"], text).stdout);
    let verdict = |problem: &serde_json::Value| {
        let record = &records[problem["game"].as_u64().unwrap() as usize - 1];
        let author = record["tags"]["Author"].as_str().unwrap().parse().unwrap();
        (author, problem["verdict"].as_str().unwrap().to_owned())
    };
    solved.iter().map(verdict).collect()
}

#[test]
fn a_conversion_keeps_the_verdict_or_refuses() {
    let problems = problems();
    let (pgn, convert) =
        (problems.concat(), |to, text: &str| das_with(&["convert", "--to", to], text).stdout);
    let before = verdicts(&pgn);
    for format in ["pgn", "jsonl", "epd", "popeye"] {
        let written = convert(format, &pgn);
        let after = verdicts(&written);
        for (author, verdict) in &after {
            assert_eq!(Some(verdict), before.get(author), "in {format}: {}", problems[*author]);
        }
        assert_eq!(verdicts(&convert("pgn", &written)), after, "back from {format}");
        // Only what is unproved may be refused, and every verdict is put to the test.
        for (author, verdict) in before.iter().filter(|(author, _)| !after.contains_key(author)) {
            let may_refuse = matches!(format, "epd" | "popeye") && verdict == "unproved";
            assert!(may_refuse, "not in {format}: {}", problems[*author]);
        }
        assert_eq!(after.values().collect::<BTreeSet<_>>().len(), 3);
    }
}

#[test]
fn a_false_mate_is_not_rewritten_as_a_check() {
    let problem = "[Author \"0\"] [FEN \"k7/8/2K5/8/8/8/8/1R6 w - - 0 1\"] [Stipulation \"#2\"]\n\n\
                   1. Kc7 (1. Rb8#? Kxb8) (1. Ra1? Kb8! 2. Ra8#) *\n";
    assert_eq!(verdicts(problem)[&0], "unsound");
    for command in [&["fmt"][..], &["convert", "--to", "jsonl"]] {
        assert_eq!(verdicts(&das_with(command, problem).stdout)[&0], "unsound", "{command:?}");
    }
}
