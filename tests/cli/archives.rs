//! Other people's games, from `../shared/chess`.

use std::{collections::BTreeMap, fs, process::Command};

use crate::support::{das, das_with, diagnostics, main_line, records, root, run};

const MASTERS: &str = "../shared/chess/masters.pgn.gz";
const LICHESS: &str = "../shared/chess/lichess.pgn.gz";
const ANNOTATED: &str = "../shared/chess/annotated.pgn.gz";

fn tally(path: &str) -> Vec<(String, usize)> {
    let mut counts = BTreeMap::new();
    for diagnostic in diagnostics(&[path], "") {
        *counts
            .entry(format!("{} {}", diagnostic["severity"], diagnostic["code"]).replace('"', ""))
            .or_default() += 1;
    }
    counts.into_iter().collect()
}

/// Each game's main line in coordinates.
fn coordinates(pgn: &[u8]) -> Vec<String> {
    let options = [
        "convert",
        "--notation",
        "uci",
        "--one-line",
        "--no-tags",
        "--no-comments",
        "--no-nags",
        "--no-variations",
        "--no-move-numbers",
    ];
    das_with(&options, pgn).stdout.lines().map(str::to_owned).collect()
}

#[test]
#[ignore = "needs ../shared/chess"]
fn real_archives_have_their_counts_and_no_error() {
    for (path, games, plies) in [(MASTERS, 46_364, 4_048_106), (LICHESS, 438, 28_538)] {
        assert_eq!(das(&["check", path]).status, 0, "{path}");
        let lines = coordinates(&fs::read(root().join(path)).unwrap());
        assert_eq!(
            (lines.len(), lines.iter().map(|line| line.matches(' ').count()).sum()),
            (games, plies)
        );
    }
    let expected = [
        ("note guessed-encoding", 1),
        ("warning check-mark", 836),
        ("warning play-after-draw", 29),
    ];
    assert_eq!(tally(MASTERS), expected.map(|(kind, count)| (kind.to_owned(), count)));
    assert_eq!(tally(LICHESS), []);
}

#[test]
#[ignore = "needs ../shared/chess and pgn-extract"]
fn pgn_extract_finds_the_same_moves_in_what_fmt_writes() {
    for path in [MASTERS, LICHESS] {
        let formatted = das(&["fmt", path]).bytes;
        let mut peer = Command::new("pgn-extract");
        let theirs =
            run(peer.args(["--quiet", "-Wuci", "--notags", "-C", "-w100000"]), &formatted).stdout;
        let theirs: Vec<String> =
            theirs.lines().filter(|line| !line.is_empty()).map(str::to_lowercase).collect();
        assert!(theirs.len() > 400 && theirs == coordinates(&formatted), "{path}");
    }
}

fn suite_files() -> Vec<String> {
    let suites = fs::read_dir(root().join("../shared/chess/suites")).unwrap();
    let files = suites.flat_map(|suite| fs::read_dir(suite.unwrap().path()).unwrap());
    files.map(|file| file.unwrap().path().to_str().unwrap().to_owned()).collect()
}

/// The words inside braces, found without the parser.
fn commented_words(text: &str) -> Vec<&str> {
    let comments = text.split('{').skip(1).map(|rest| rest.split('}').next().unwrap());
    comments.flat_map(str::split_ascii_whitespace).collect()
}

#[test]
#[ignore = "needs ../shared/chess"]
fn untidy_files_keep_their_games_and_every_word_of_their_comments() {
    let files = suite_files();
    assert!(files.len() > 90);
    for path in files.iter().map(String::as_str).chain([ANNOTATED]) {
        let once = das(&["fmt", path]).stdout;
        assert!(das_with(&["fmt"], &once).stdout == once, "{path}");
        let lines = |games: Vec<serde_json::Value>| {
            games.iter().map(|game| main_line(game, "uci")).collect::<Vec<_>>()
        };
        assert!(lines(records(&[path], "")) == lines(records(&[], &once)), "{path}");

        let original = if path == ANNOTATED {
            Command::new("gzip").arg("-dc").arg(root().join(path)).output().unwrap().stdout
        } else {
            fs::read(path).unwrap()
        };
        let original = String::from_utf8(original).unwrap_or_else(|legacy| {
            encoding_rs::WINDOWS_1252.decode(legacy.as_bytes()).0.into_owned()
        });
        assert!(commented_words(&original) == commented_words(&once), "{path}");
    }
}

/// Each of these is a real fault of its file; look up any new one before accepting it.
#[test]
#[ignore = "needs ../shared/chess"]
fn untidy_files_have_only_their_real_errors() {
    let found = diagnostics(&["../shared/chess/suites", ANNOTATED], "");
    let errors = found.iter().filter(|diagnostic| diagnostic["severity"] == "error").map(|error| {
        let file = error["file"].as_str().unwrap().trim_start_matches("../shared/chess/");
        format!(
            "{file}:{}:{} {}\n",
            error["line"],
            error["column"],
            error["code"].as_str().unwrap()
        )
    });
    insta::assert_snapshot!(errors.collect::<String>());
}
