//! `select` by material and pattern, its order and its limits, and the copy that it keeps.

use std::{collections::HashSet, process::Command};

use crate::{
    folder::Folder,
    support::{self, das_with},
};

/// Games with their numbers as their Event. `'` stands for a double quote.
fn numbered(games: &[&str]) -> String {
    let game = |(number, game): (u8, &&str)| {
        format!("[Event \"{number}\"]\n{}\n\n", game.replace('\'', "\""))
    };
    (1..).zip(games).map(game).collect()
}

fn events(pgn: &str) -> String {
    pgn.split("[Event \"").skip(1).map(|rest| &rest[..1]).collect()
}

/// `|` parts the arguments.
#[track_caller]
fn assert_kept(games: &str, rows: &[(&str, &str)]) {
    for (options, kept) in rows {
        let run =
            das_with(&Vec::from_iter(["select"].into_iter().chain(options.split('|'))), games);
        assert_eq!(events(&run.stdout), *kept, "{options}: {}", run.stderr);
    }
}

#[test]
fn material_and_patterns_are_found_in_any_position() {
    let games = numbered(&[
        "[FEN '4k2r/8/8/8/8/8/P6p/R3K2R w - - 0 1']\n1. Rxh2 Rxh2 *",
        "[FEN 'r3k3/pp6/8/8/8/8/8/R3K3 w - - 0 1']\n1. Kd1 (1. Rxa7) *",
        "[FEN '5k4/10/10/10/10/10/10/8N1/10/5KB2s w - - 0 1']\n1. Nj1F *",
    ]);
    assert_kept(
        &games,
        &[
            ("--material=KRP v KR", "1"),
            ("--material=KRP v KR|--anywhere", "12"),
            ("--material=KRvKRP1-2", "12"),
            ("--material=RPP v R", "2"),
            ("--material=KR2+* v *", "1"),
            ("--material=KBF v K", "3"),
            ("--material=KRP v KR|--invert", "23"),
            ("--pattern=8/8/8/8/8/8/8/R7", "12"),
            ("--pattern=8/8/8/8/8/8/_7/R7", "2"),
            ("--pattern=8/R7/8/8/8/8/8/8", ""),
            ("--pattern=8/R7/8/8/8/8/8/8 b|--anywhere", "2"),
            ("--pattern=8/R7/8/8/8/8/8/8 w|--anywhere", ""),
            ("--position=r3k3/Rp6/8/8/8/8/8/4K3|--anywhere", "2"),
            ("--pattern=10/10/10/10/10/10/10/10/10/9(Ns)", "3"),
        ],
    );
    for option in [
        "--material=KRP",
        "--material=KX v K",
        "--material=KP3-1 v K",
        "--pattern=8/8",
        "--anywhere",
        "--tag=ECO>=20",
        "--tag=ECO<F00",
        "--keep=richest",
        "--sort=a b",
    ] {
        assert_eq!(das_with(&["select", option], &games).status, 2, "{option}");
    }
}

const TAGGED: [&str; 4] = [
    "[Date '2020.1.5']\n[ECO 'B90']\n[WhiteElo '950']\n[Round '3.10']\n[White 'Östberg']\n*",
    "[Date '????.??.??']\n[ECO 'B19']\n[WhiteElo '2500']\n[Round '3.2']\n[White 'Zed']\n*",
    "[Date '31.12.2019']\n[ECO 'C00a']\n[Round '3.2']\n[White 'adams']\n*",
    "[Date '2020.01.04']\n[ECO '../b90']\n[WhiteElo '1200']\n*",
];

#[test]
fn records_are_sorted_and_then_counted_off() {
    assert_kept(
        &numbered(&TAGGED),
        &[
            ("--sort=Date", "3412"),
            ("--sort|-Date", "1432"),
            ("--sort=WhiteElo", "1423"),
            ("--sort=Round,White", "3214"),
            ("--sort=-White|--skip=1|--limit=2", "13"),
            ("--skip=1|--limit=2", "23"),
            ("--limit=0", ""),
            ("--tag=ECO>=B20", "13"),
            ("--tag=ECO<=B", "12"),
        ],
    );
    let said = |test| das_with(&["select", "--tag", test], numbered(&TAGGED)).stderr;
    assert!(said("White>5").contains("no record has a White tag that is a number"));
    assert!(!said("WhiteElo>3000").contains("no record has"));
}

#[test]
fn every_record_goes_to_one_file() {
    let folder = Folder::with(&[("g.pgn", &numbered(&TAGGED))]);
    assert_eq!(folder.das("select --tag WhiteElo --limit 2 --rest r.pgn -o k.pgn g.pgn").status, 0);
    assert_eq!(["k.pgn", "r.pgn"].map(|name| events(&folder.text(name))), ["12", "34"]);
    folder.das("select --split-by ECO --sort Date -o e.pgn g.pgn");
    assert_eq!(["e-b90.pgn", "e-B19.pgn"].map(|name| events(&folder.text(name))), ["41", "2"]);
    for options in [
        "--rest g.pgn",
        "--unique --rest x --duplicates x",
        "--not-in k.pgn -o k.pgn",
        "--not-in missing",
    ] {
        assert_eq!(folder.das(&format!("select {options} g.pgn")).status, 2, "{options}");
    }
}

#[test]
fn the_whole_and_the_annotated_copy_are_kept() {
    let game = |round: &str, end: &str| {
        format!(
            "[White 'A']\n[Black 'B']\n[Date '2020.01.05']\n[Round '{round}']\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 {end}"
        )
    };
    let games = [
        game("?", "*"),
        game("1", "4. Ba4 {[%clk 0:01:00]} Nf6 1-0"),
        game("1", "4. Ba4 {Best} Nf6 1-0"),
        game("2", "4. Ba4 1-0"),
        game("1", "4. Ba4 0-1"),
        game("1", "4. Bxc6 1-0"),
    ];
    let games = games.each_ref().map(String::as_str);
    assert_kept(
        &numbered(&games),
        &[
            ("--unique", "2456"),
            ("--unique|--keep=richest", "3456"),
            ("--unique=moves|--keep=richest", "1346"),
        ],
    );
    let folder =
        Folder::with(&[("new.pgn", &numbered(&games)), ("master.pgn", &numbered(&games[5..]))]);
    assert_eq!(
        events(&folder.das("select --not-in master.pgn --duplicates d.pgn new.pgn").stdout),
        "2345"
    );
    assert_eq!(events(&folder.text("d.pgn")), "16");
    assert_eq!(
        events(&folder.das("select --not-in master.pgn --unique=moves new.pgn").stdout),
        "124"
    );
}

#[test]
#[ignore = "needs ../shared/chess and pgn-extract"]
fn pgn_extract_finds_the_same_endings_and_openings() {
    let games = support::das(&["select", "--limit=8000", "../shared/chess/masters.pgn.gz"]).bytes;
    let folder = Folder::with(&[("endings", "0 rp r\n")]);
    let theirs = |option: &str| {
        support::run(
            Command::new("pgn-extract").args(["--quiet", option]).current_dir(folder.path("")),
            &games,
        )
        .bytes
    };
    let column =
        |name: &str, pgn: &[u8]| das_with(&["convert", "--to=tsv", "--columns", name], pgn).stdout;
    let ours = column("moves", &das_with(&["select", "--material=KRP v KR"], &games).bytes);
    let found = column("moves", &theirs("-zendings"));
    let [ours, found] = [&ours, &found].map(|table| HashSet::<&str>::from_iter(table.lines()));
    assert!(found.len() > 100 && found.is_subset(&ours));
    // pgn-extract loses count at a promotion, and does not look at the last position.
    for moves in ours.difference(&found) {
        assert!(moves.contains('=') || moves.rsplit(' ').next().unwrap().contains('x'), "{moves}");
    }

    let book = "/usr/share/pgn-extract/eco.pgn";
    let ours = column("ECO", &das_with(&["edit", &format!("--openings={book}")], &games).bytes);
    let found = column("ECO", &theirs(&format!("-e{book}")));
    // In these, pgn-extract takes a position of the book with the other side to move for the same.
    assert_eq!(ours.lines().zip(found.lines()).filter(|(own, other)| own != other).count(), 6);
    assert_eq!([ours.lines().count(), found.lines().count()], [8_001; 2]);
}
