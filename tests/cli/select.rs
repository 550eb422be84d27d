//! `das select`

use std::{collections::HashSet, fs, process::Command};

use crate::{
    folder::Folder,
    support::{self, das, das_with},
};

/// Each is named by its round, and none is as `fmt` would write it.
const GAMES: [&str; 7] = [
    "[Round \"1\"] [White \"Müller, Anna\"] [Black \"Петров\"] [Date \"2020.06.15\"] [Elo \"2400\"]\n1.f3 e5 2.g4 Qh4# 0-1\n\n",
    "[Round \"2\"] [White \"Petrov, B.\"] [Black \"Mullers\"] [Date \"2020.??.??\"] [Elo \"950\"]\n1.e4 e5 2.Nf3 Nc6 3.Bb5 a6 4.0-0 1/2-1/2\n\n",
    "[Round \"3\"] [Date \"2021.01.01\"] [Elo \"?\"]\n1.Nf3 (1.f3 e5) Nc6 2.e4 e5 *\n\n",
    "[Round \"4\"] [FEN \"5k4/10/10/10/10/10/10/8N1/10/5KB2s w F - 0 1\"]\n1.Nj1F Ke10 2.Bh2 Kd10 3.KF *\n\n",
    "[Round \"5\"] [FEN \"k7/8/8/2Q5/8/8/8/K7 w - - 0 1\"]\n1.Qb6 1/2-1/2\n\n",
    "[Round \"6\"]\n1.e4 e5 2.Ke3 1-0\n\n",
    "[Round \"7\"] [Variant \"Atomic\"]\n1.e4 e5 1-0\n\n",
];

fn select(options: &[&str], input: impl AsRef<[u8]>) -> support::Run {
    das_with(&[&["select"], options].concat(), input)
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn each_filter_keeps_its_records_byte_for_byte() {
    let board = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R";
    let [whole, black] = ["w KQkq - 9 9", "b"].map(|fields| format!("--position={board} {fields}"));
    let cases: &[(&[&str], &str)] = &[
        (&[], "1234567"),
        (&["--tag=elo"], "123"),
        (&["--tag=Elo=950"], "2"),
        (&["--tag=Elo!=950"], "134567"),
        (&["--tag=White~^M.l+er"], "1"),
        (&["--tag=Round!~[1-5]"], "67"),
        (&["--tag=Elo>=950", "--tag=Elo<2400"], "2"),
        (&["--tag=Date<=2020"], "12"),
        (&["--tag=Date>=2020.06"], "13"),
        (&["--tag=Date>2020-06-15"], "3"),
        (&["--player=petrov"], "12"),
        (&["--player=Anna Muller", "--player=Petrov"], "1"),
        (&["--player=Mueller"], "1"),
        (&["--player=Petrov Petrov"], ""),
        (&["--tag=White~ Anna"], "1"),
        (&["--tag=White~ Petrov"], ""),
        (&["--white=Petrov"], "2"),
        (&["--black=Muller"], ""),
        (&["--result=0-1,1/2-1/2"], "125"),
        (&["--only-variant=das"], "4"),
        (&["--min-plies=4", "--max-plies=5"], "134"),
        (&["--max-plies=1"], "5"),
        (&["--ending=mate"], "1"),
        (&["--ending=stalemate"], "5"),
        (&["--position", board], "23"),
        (&[&whole], "23"),
        (&[&black], ""),
        (&["--position=k7/8/8/2Q5/8/8/8/K7"], "5"),
        (&["--opening=1. e4 e5 2. Nf3", "--opening=f2f3"], "12"),
        (&["--opening=Sf3", "--lang=en"], "!"),
        (&["--with=boarding,frigate,kf"], "4"),
        (&["--with=castling"], "24"),
        (&["--with=kr"], "2"),
        (&["--with=transport"], ""),
        (&["--valid"], "12345"),
        (&["--invalid"], "6"),
        (&["--invalid", "--not-checked"], "67"),
        (&["--tag=Date>soon"], "!"),
        (&["--tag=Event~("], "!"),
        (&["--tag=Elo=>5"], "!"),
        (&["--position=8/8"], "!"),
        (&["--min-plies=3", "--max-plies=2"], "!"),
        (&["--split=2"], "!"),
        (&["--duplicates=never.pgn"], "!"),
    ];
    for (options, rounds) in cases {
        let run = select(options, GAMES.concat());
        if *rounds == "!" {
            assert_eq!((run.status, &*run.stdout), (2, ""), "{options:?}");
            continue;
        }
        let kept: String = rounds.bytes().map(|round| GAMES[usize::from(round - b'1')]).collect();
        assert_eq!((run.status, &run.stdout), (1, &kept), "{options:?}");
        assert!(run.stderr.ends_with(&format!("read 7 records, kept {}\n", rounds.len())));
    }
    let quiet = select(&["-q", "--result=1-0"], GAMES[0]);
    assert_eq!((quiet.status, &*quiet.stderr), (0, "read 1 record, kept 0\n"));
    assert!(select(&["--valid"], GAMES[6]).stderr.contains("`--not-checked`"));
}

#[test]
fn a_problem_is_valid_only_if_it_is_sound() {
    let problem = |claim| {
        format!("[FEN \"kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1\"]\n[Stipulation \"{claim}\"]\n\n*\n\n")
    };
    let both = problem("#2") + &problem("#1");
    assert_eq!(select(&["--valid"], &both).stdout, problem("#2"));
    assert_eq!(select(&["--invalid"], &both).stdout, problem("#1"));
}

#[test]
fn without_a_filter_every_quirk_passes_unchanged() {
    for row in support::table("tests/data/quirks/expected.tsv") {
        let path = format!("tests/data/quirks/{}", row[0]);
        assert!(
            das(&["select", &path]).bytes == fs::read(support::root().join(&path)).unwrap(),
            "{path}"
        );
    }
}

#[test]
fn records_keep_their_encoding_and_stay_readable() {
    let [first, second] =
        ["A", "Я"].map(|name| format!("[White \"{name}\"]\r\n\r\n1. e4 *\r\n\r\n"));
    let folder = Folder::with(&[("c.pgn", "[White \"é\"]\n1. d4 *")]);
    folder.write("a.pgn", utf16(&format!("\u{feff}{first}{second}")));
    folder.write("b.pgn", b"[White \"M\xfcller\"]\n1. c4 *");
    assert_eq!(folder.das("select --white=Я a.pgn").bytes, utf16(&format!("\u{feff}{second}")));

    let joined = folder.das("select --tag=White!=A b.pgn a.pgn c.pgn a.pgn b.pgn").bytes;
    let read = das_with(&["fmt"], joined);
    let names: Vec<_> =
        read.stdout.lines().filter_map(|line| line.strip_prefix("[White ")).collect();
    assert_eq!(
        names,
        ["\"Müller\"]", "\"Я\"]", "\"é\"]", "\"Я\"]", "\"Müller\"]"],
        "{}",
        read.stderr
    );

    // The bytes are kept, so a guess at the encoding is no reason to leave the file alone.
    folder.write("d.pgn", [&folder.bytes("b.pgn")[..], b"\n\n1. e4 *\n"].concat());
    assert_eq!(folder.das("select --tag=White d.pgn -o d.pgn").status, 0);
    assert_eq!(folder.bytes("d.pgn"), b"[White \"M\xfcller\"]\n1. c4 *\n\n");
}

#[test]
fn new_neighbours_do_not_merge() {
    let kept = select(&["--max-plies=1"], "1. e4\n\n[Event \"x\"]\n1. c4 c5 *\n\nd4 *\n");
    assert!(select(&[], kept.bytes).stderr.ends_with("read 2 records, kept 2\n"));
}

#[test]
fn an_oversize_record_is_passed_on_whole() {
    let long = format!("[Event \"1\"]\n\n{{{}}} *\n\n", "x".repeat(17 << 20));
    let both = format!("{long}[Event \"2\"]\n\n*\n");
    assert!(select(&["--invalid"], &both).stdout == long);
    assert_eq!(select(&["--result=*"], &both).stdout, "[Event \"2\"]\n\n*\n");
}

#[test]
fn other_formats_are_passed_on_in_their_own_words() {
    let [e4, d4] = ["e4", "d4"].map(|san| format!("{{ \"moves\": [{{\"san\": \"{san}\"}}] }}"));
    let epd = "k7/8/8/8/8/8/8/KR6 w - - id \"a\";\n";
    let popeye =
        "BeginProblem\nPieces White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7b7\nStipulation #2\nEndProblem\n";
    let folder = Folder::with(&[
        ("a.json", &format!("[{e4}, {d4}, {e4}]")),
        ("b.epd", &epd.repeat(2)),
        ("c.inp", popeye),
    ]);
    assert_eq!(folder.das("select --opening=e4 a.json").stdout, format!("{e4}\n{e4}\n"));
    assert_eq!(folder.das("select --unique b.epd").stdout, epd);
    let translated = folder.das("select c.inp");
    assert!(
        translated.stdout.contains("[Stipulation \"#2\"]") && translated.stderr.contains("as PGN")
    );
    assert_eq!(folder.das("select a.json b.epd -o mixed").status, 2);
    assert!(!folder.path("mixed").exists());
}

#[test]
fn duplicates_agree_in_moves_players_and_date() {
    let game = |white, date, moves| {
        format!("[White \"{white}\"]\n[Black \"Li\"]\n[Date \"{date}\"]\n\n{moves} *\n\n")
    };
    let games = [
        game("Müller, Anna", "2020.01.05", "1. e4 e5 2. Nf3"),
        game("anna MULLER", "2020-1-5", "1. e2-e4 {again} e5 (1... c5) 2. Sf3"),
        game("Muller, Berta", "2020.01.05", "1. e4 e5 2. Nf3"),
        game("Müller, Anna", "2020.01.06", "1. e4 e5 2. Nf3"),
        game("Müller, Anna", "2020.01.05", "1. e4 e5"),
        game("Müller, Anna", "2020.01.05", "1. e4 e5 2. Ke3"),
        game("Müller, Anna", "2020.01.05", "1. e4 e5 2. Ke4"),
        game("Müller, Anna", "2020.01.05", "1. e4 e5  2. Ke4"),
        game("Müller, Anna", "2020.01.05", "[Variant \"Das\"] 1. e4"),
    ];
    let some = |indices: &[usize]| indices.iter().map(|&index| &*games[index]).collect::<String>();
    let folder = Folder::with(&[("all.pgn", &games.concat())]);
    let run = folder.das("select --unique all.pgn --duplicates twice.pgn");
    assert_eq!(
        (run.stdout, folder.text("twice.pgn")),
        (some(&[0, 2, 3, 4, 5, 6, 8]), some(&[1, 7]))
    );
    assert!(run.stderr.ends_with("read 9 records, kept 7, dropped 2 duplicates\n"));
    assert_eq!(folder.das("select --unique=moves all.pgn").stdout, some(&[0, 4, 5, 6, 8]));
    for clash in ["--duplicates all.pgn", "--duplicates new.pgn -o ./new.pgn"] {
        assert_eq!(folder.das(&format!("select --unique all.pgn {clash}")).status, 2);
    }
    assert_eq!(folder.text("all.pgn"), games.concat());
}

#[test]
fn a_split_fills_numbered_files() {
    let folder = Folder::with(&[("all.pgn", &GAMES[..5].concat())]);
    assert_eq!(folder.das("select --split 2 -o part.pgn all.pgn").status, 0);
    for (index, games) in GAMES[..5].chunks(2).enumerate() {
        assert_eq!(folder.text(&format!("part-000{}.pgn", index + 1)), games.concat());
    }
    assert!(!folder.path("part-0004.pgn").exists() && !folder.path("part.pgn").exists());
    folder.das("select --split 4 -o v1.2.pgn.gz all.pgn");
    assert_eq!(folder.das("select v1.2-0002.pgn.gz").stdout, GAMES[4]);
    assert_eq!(folder.das("select --split 1 -o part.pgn part-0001.pgn").status, 2);
    assert_eq!(folder.text("part-0001.pgn"), GAMES[..2].concat());
}

#[test]
#[ignore = "needs ../shared/chess and pgn-extract"]
fn unique_moves_keeps_the_distinct_lines_of_masters() {
    let pgn = das(&["select", "../shared/chess/masters.pgn.gz"]).bytes;
    let lines = |pgn: &[u8]| {
        let bare = "convert --notation=uci --one-line --no-tags --no-results --no-comments --no-nags --no-variations";
        let text = das_with(&Vec::from_iter(bare.split(' ')), pgn).stdout;
        Vec::from_iter(text.lines().map(str::to_owned))
    };
    let (all, mut seen) = (lines(&pgn), HashSet::new());
    let distinct: Vec<_> = all.iter().filter(|line| seen.insert(*line)).cloned().collect();
    assert!(distinct.len() > 40_000 && distinct.len() < all.len());
    assert!(lines(&select(&["--unique=moves"], &pgn).bytes) == distinct);

    let path = format!("{}:/usr/games", std::env::var("PATH").unwrap());
    // It finds no duplicates in standard input.
    let folder = Folder::with(&[]);
    folder.write("masters.pgn", &pgn);
    let mut peer = Command::new("pgn-extract");
    peer.env("PATH", path).args(["-D", "--quiet"]).arg(folder.path("masters.pgn"));
    assert!(lines(&support::run(&mut peer, b"").bytes) == distinct);
}

#[test]
fn values_are_compared_by_what_they_mean() {
    let is_kept = |option: &str, tags: &str| {
        !select(&[option], format!("{tags}\n\n1. e4 *\n")).stdout.is_empty()
    };
    assert!(is_kept("--tag=Date>=2019.12", "[Date \"31.12.2019\"]"));
    assert!(!is_kept("--tag=Date<2000", "[Date \"31.12.2019\"]"));
    assert!(is_kept("--tag=Round>=3.2", "[Round \"3.10\"]"));
    assert!(is_kept("--tag=Round<=3", "[Round \"3.1.2\"]"));
    let board = "--position=sevbqkbnwr/pppppppppp/10/10/10/10/4P5/10/PPPP1PPPPP/SEVBQKBNWR";
    assert!(is_kept(board, "[Variant \"Das\"]"));
    assert!(!is_kept(&format!("{board}[Aa]"), "[Variant \"Das\"]"));

    let are_duplicates = |tag: &str, values: [&str; 2]| {
        let games = values.map(|value| format!("[{tag} \"{value}\"]\n\n1. e4 *\n\n"));
        select(&["--unique"], games.concat()).stdout == games[0]
    };
    assert!(are_duplicates("White", ["Müller, Anna", "Anna Mueller"]));
    assert!(is_kept("--player=Müller", "[White \"Mueller, A\"]"));
    assert!(!are_duplicates("White", ["Xue, Li", "Xu, Li"]));
    assert!(!are_duplicates("White", ["王力", "王丽"]));
    assert!(are_duplicates("Date", ["31.12.2019", "2019.12.31"]));
    assert!(!are_duplicates("Date", ["05/06/2019", "06/05/2019"]));
}
