//! `das convert` within PGN: notations, languages and what can be left out.

use std::process::Command;

use crate::support::{self, das, das_with};

const ANNOTATED: &str =
    "[Event \"E\"]\n\n1. e4! {best} (1. Nf3 d5) e5 2. Nf3 Nc6 3. Bb5 a6 4. O-O 1-0";
const NOTATIONS: [&str; 4] = ["san", "lan", "uci", "figurine"];
const CASTLINGS: [&str; 3] = ["das", "letters", "zeros"];
const LANGUAGES: [&str; 7] = ["en", "ru", "de", "fr", "es", "it", "nl"];

fn convert(options: &str, input: impl AsRef<[u8]>) -> String {
    let words: Vec<_> = ["convert"].into_iter().chain(options.split_whitespace()).collect();
    let run = das_with(&words, input);
    assert_eq!(run.status, 0, "{options}: {}", run.stderr);
    run.stdout
}

/// The valid records of a file, as `fmt` writes them.
fn formatted(path: &str, filters: &[&str]) -> String {
    let valid = das(&[&["select", "--valid", path], filters].concat());
    assert!(!valid.bytes.is_empty(), "{}", valid.stderr);
    das_with(&["fmt"], valid.bytes).stdout
}

fn assert_every_way_back(pgn: &str, languages: &[&str]) {
    let pairs = NOTATIONS.iter().flat_map(|own| languages.iter().map(move |lang| (own, lang)));
    let ways = pairs.zip(CASTLINGS.iter().cycle()).map(|((notation, language), castling)| {
        format!("--notation {notation} --to-lang {language} --castling {castling}")
    });
    for way in ways.chain(["--to json".to_owned(), "--to jsonl --fens".to_owned()]) {
        let back = convert("--to pgn --to-lang en", convert(&way, pgn));
        let difference = back.lines().zip(pgn.lines()).find(|(back, own)| back != own);
        assert!(back == pgn, "{way}: {difference:?}");
    }
}

#[test]
fn each_option_gives_its_spelling() {
    let cases = [
        ("", "1. e4 $1 {best} (1. Nf3 d5) 1... e5 2. Nf3 Nc6 3. Bb5 a6 4. O-O 1-0"),
        (
            "--notation lan --no-comments --no-nags",
            "1. e2-e4 (1. Ng1-f3 d7-d5) 1... e7-e5 2. Ng1-f3 Nb8-c6 3. Bf1-b5 a7-a6 4. O-O 1-0",
        ),
        (
            "--notation uci --no-variations --no-move-numbers --no-results",
            "e2e4 $1 {best} e7e5 g1f3 b8c6 f1b5 a7a6 e1g1",
        ),
        (
            "--notation figurine --castling zeros --no-variations",
            "1. e4 $1 {best} 1... e5 2. ♘f3 ♘c6 3. ♗b5 a6 4. 0-0 1-0",
        ),
        (
            "--to-lang de --no-variations --no-comments",
            "[PieceLetters \"de\"] 1. e4 $1 e5 2. Sf3 Sc6 3. Lb5 a6 4. O-O 1-0",
        ),
    ];
    for (options, expected) in cases {
        let options = format!("--no-tags --one-line {options}");
        assert_eq!(convert(&options, ANNOTATED), format!("{expected}\n"));
    }
    let with_fen = "1. e4 {rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1} *\n\n";
    assert_eq!(convert("--no-tags --fens", "1. e4 *"), with_fen);
}

#[test]
fn das_castling_has_three_spellings() {
    let pgn = "[FEN \"5k4/10/10/10/10/10/10/1N8/10/S4K4 w AF - 0 1\"]\n1. Na1T Ke10 2. KT *";
    for (style, spelling) in CASTLINGS.into_iter().zip(["KT", "O-O-O", "0-0-0"]) {
        let written = convert(&format!("--castling {style} --notation lan"), pgn);
        assert!(
            written.ends_with(&format!("1. Nb3-a1T Kf10-e10 2. {spelling} *\n\n")),
            "{written}"
        );
    }
}

#[test]
fn an_option_that_the_format_would_ignore_is_refused() {
    let misfits = [
        "jsonl --notation=uci",
        "json --no-comments",
        "jsonl --to-lang=de",
        "jsonl --last",
        "epd --fens",
        "epd --width=60",
        "popeye --no-tags",
        "pgn --last",
    ];
    for misfit in misfits {
        let (to, option) = misfit.split_once(' ').unwrap();
        let run = das_with(&["convert", "--to", to, option], ANNOTATED);
        assert_eq!((run.status, &*run.stdout), (2, ""), "{misfit}");
        assert!(run.stderr.contains(option.split('=').next().unwrap()), "{}", run.stderr);
    }
}

#[test]
fn what_is_left_reads_back_as_the_same_games() {
    let pgn = format!("{ANNOTATED}\n\n1. d4 d5 *\n\n[Variant \"Das\"]\n1. e4 *\n\n1. c4 *\n");
    let expected = convert("--to epd --last", &pgn);
    let options = ["--no-tags", "--no-move-numbers", "--no-results", "--one-line"];
    for chosen in 0..1 << options.len() {
        let chosen = options.iter().enumerate().filter(|(bit, _)| chosen >> bit & 1 == 1);
        let way = chosen.map(|(_, option)| *option).collect::<Vec<_>>().join(" ");
        // Then only the line breaks part the games, which is what line tools want.
        if ["--no-tags", "--no-results", "--one-line"].iter().all(|option| way.contains(option)) {
            assert_eq!(convert(&way, &pgn).lines().count(), 4);
            continue;
        }
        assert_eq!(convert("--to epd --last", convert(&way, &pgn)), expected, "{way}");
    }
}

#[test]
fn some_games_come_back_from_every_notation() {
    assert_every_way_back(
        &formatted("tests/data/das/games.pgn", &["--tag", "Round<=40"]),
        &LANGUAGES[..2],
    );
    let promotion = "[FEN \"3k3r/6P1/8/8/8/8/8/5KR1 w G - 0 1\"]\n1. O-O Kd7 2. gxh8=N (2. g8=B) *";
    assert_every_way_back(&convert("", format!("{ANNOTATED}\n\n{promotion}")), &LANGUAGES);
}

#[test]
#[ignore = "needs ../shared/chess, and time"]
fn whole_archives_come_back_from_every_notation() {
    assert_every_way_back(&formatted("tests/data/das/games.pgn", &[]), &LANGUAGES[..2]);
    for name in ["annotated", "lichess", "masters"] {
        assert_every_way_back(
            &formatted(&format!("../shared/chess/{name}.pgn.gz"), &[]),
            &LANGUAGES,
        );
    }
}

#[test]
#[ignore = "needs ../shared/chess and the Python module chess"]
fn python_chess_reads_the_same_games() {
    let script = "import chess.pgn, sys\n\
        while game := chess.pgn.read_game(sys.stdin): \
        print(len(game.errors), *(move.uci() for move in game.mainline_moves()))";
    let chess = "--only-variant=chess,chess960";
    for (name, filter) in [("annotated", chess), ("lichess", chess), ("masters", "--min-plies=180")]
    {
        let pgn = formatted(&format!("../shared/chess/{name}.pgn.gz"), &[filter]);
        let line = |json: &str| {
            let record: das_record::json::Record = serde_json::from_str(json).unwrap();
            let moves = record.moves.iter().flatten();
            moves.fold("0".to_owned(), |line, step| line + " " + step.uci.as_ref().unwrap())
        };
        let expected: Vec<_> = convert("--to jsonl", &pgn).lines().map(line).collect();
        for notation in ["san", "uci"] {
            let written = convert(&format!("--notation {notation}"), &pgn);
            let mut python = Command::new("python3");
            let run = support::run(python.args(["-X", "utf8", "-c", script]), written.as_bytes());
            let difference = run.stdout.lines().zip(&expected).find(|(read, own)| read != own);
            assert_eq!(difference, None, "{name} in {notation}: {}", run.stderr);
            assert_eq!(run.stdout.lines().count(), expected.len(), "{name}: {}", run.stderr);
        }
    }
}

#[test]
fn a_record_that_is_passed_on_stays_the_same_game() {
    let king = "[FEN \"4k3/p7/8/8/8/8/8/4K2R w - - 0 1\"]\n\n1. Rf1 3... a6 *";
    for (option, text, moves) in [
        ("--variant das", "1. e4 e6 3. d4 *", "e2e4 e9e6 d2d4"),
        ("--variant das", "\u{feff}% a\r\n1. e4 e6 3. d4 *", "e2e4 e9e6 d2d4"),
        ("--lang fr", king, "e1f1 a7a6"),
    ] {
        let through_json = convert("", convert(&format!("{option} --to jsonl"), text));
        for written in [convert(option, text), through_json] {
            assert_eq!(support::main_line(&support::records(&[], &written)[0], "uci"), moves);
            assert_eq!(convert("", &written), written);
        }
    }
    let run = das_with(&["convert", "--no-comments"], "1. e4 {kept} e5 3. Nf3 *");
    assert!(run.stderr.contains("passed on as it is, without `--no-comments`"), "{}", run.stderr);
}

#[test]
fn leaving_things_out_changes_no_game() {
    let summary = |text: &str| {
        let games = support::records(&[], text);
        games
            .iter()
            .map(|it| (support::main_line(it, "uci"), it["result"].clone()))
            .collect::<Vec<_>>()
    };
    for (options, text) in [
        ("--castling zeros", "[Result \"0-0\"]\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O *"),
        ("", "[Result \"1-0\"]\n1. e4 e5 0-1"),
        ("--no-tags --no-move-numbers", "1. e4 e5 *\n\n1. -- Nf6 *"),
        ("--no-tags", "1. e4 *\n\n[White \"a\"]\n*\n\n1. d4 *"),
    ] {
        let written = convert(&format!("--no-results {options}"), text);
        assert_eq!(summary(&written), summary(text), "{written}");
    }
    let once = convert("--fens", ANNOTATED);
    assert_eq!(convert("--fens", &once), once);
}

#[test]
fn the_name_of_the_output_picks_its_format() {
    let folder = crate::folder::Folder::with(&[("a.pgn", ANNOTATED)]);
    for (name, format) in
        [("b.json", "json"), ("b.JSONL", "jsonl"), ("b.epd", "epd"), ("b.txt", "pgn")]
    {
        folder.das(&format!("convert a.pgn -o {name}"));
        assert_eq!(folder.text(name), folder.das(&format!("convert a.pgn --to {format}")).stdout);
    }
    assert_eq!(folder.das("show a.pgn -o b.jpg").status, 2);
}
