//! Leniency costs no strictness: a slip in a master game is an error as often as it was before any
//! lenient reading or further language was built.

use std::{collections::BTreeSet, env, process::Command};

use fastrand::Rng;

use crate::support::{das, json_lines, run};

const KINDS: [&str; 3] = ["KQRBN", "abcdefgh", "12345678"];

/// Each kind of slip, and how many of the sample's games had an error then.
const BEFORE: [(&str, usize); 6] = [
    ("wrong", 2509),
    ("missing", 2344),
    ("extra", 2172),
    ("capital", 2611),
    ("left out", 2541),
    ("twice", 2614),
];

fn plant(slip: &str, word: &str, rng: &mut Rng) -> String {
    let mut letters = Vec::from_iter(word.chars());
    let len = word.trim_end_matches(['+', '#']).len();
    let (at, any) = (rng.usize(..len), KINDS.concat());
    let kind = KINDS.into_iter().find(|kind| kind.contains(letters[at])).unwrap_or(&any);
    let mut pick = |from: &str| char::from(from.as_bytes()[rng.usize(..from.len())]);
    match slip {
        "wrong" => letters[at] = pick(&kind.replace(letters[at], "")),
        "missing" => _ = letters.remove(at),
        "extra" => letters.insert(at, pick(&any)),
        "capital" => letters[0] = pick("ACDEFGHIJLMOSTVW"),
        "left out" => letters.clear(),
        _ => return format!("{word} {word}"),
    }
    String::from_iter(letters)
}

/// Set `DAS` to another build of the binary to get its figures.
#[test]
#[ignore = "needs ../shared/chess"]
fn a_planted_slip_is_reported_as_often_as_before() {
    let masters =
        das(&["convert", "--no-tags", "--one-line", "../shared/chess/masters.pgn.gz"]).stdout;
    let binary = env::var("DAS").unwrap_or(env!("CARGO_BIN_EXE_das").to_owned());
    // A short game has the fewest other moves to speak against a misreading.
    let is_sampled = |(index, game): &(usize, &str)| index % 23 == 0 || game.len() < 160;
    let games = masters.lines().filter(|it| it.starts_with("1. ")).enumerate().filter(is_sampled);
    let games = Vec::from_iter(games.map(|(_, game)| game));
    let counts = BEFORE.map(|(slip, _)| {
        let (mut rng, mut text) = (Rng::with_seed(17), String::new());
        for game in &games {
            let mut words = Vec::from_iter(game.split(' ').map(str::to_owned));
            let moves = (0..words.len()).filter(|&at| words[at].starts_with(char::is_alphabetic));
            let at = rng.choice(Vec::from_iter(moves)).unwrap();
            words[at] = plant(slip, &words[at], &mut rng);
            text += &format!("[Event \"?\"]\n\n{}\n\n", words.join(" "));
        }
        let report =
            run(Command::new(&binary).args(["check", "--format", "json"]), text.as_bytes());
        let errors = json_lines(&report.stdout).into_iter().filter(|it| it["severity"] == "error");
        (slip, BTreeSet::from_iter(errors.map(|it| it["game"].as_u64().unwrap())).len())
    });
    println!("of {} games: {counts:?}", games.len());
    assert!(counts.iter().zip(BEFORE).all(|(now, before)| now.1 >= before.1), "{counts:?}");
}
