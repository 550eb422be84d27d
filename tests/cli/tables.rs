//! `convert --to csv` and `--to tsv`

use crate::{
    folder::Folder,
    support::{self, das_with},
};

const GAMES: &str = "[White \"Петров, Б.\"]\n[WhiteElo \"?\"]\n[Event \"The \\\"Open\\\"\"]\n\n\
    {intro} 1. e4 {[%clk 0:02:58]\n best} (1. d4 {aside}) {by test} e5 {[%eval #-3]} 1-0\n\n\
    [Variant \"Atomic\"]\n[White \"B\"]\n[WhiteElo \"2100\"]\n\n1. e4 *\n\n\
    [Variant \"Das\"]\n\n1. b3 Ke3 *\n";

fn table(options: &str, input: &str) -> String {
    das_with(&Vec::from_iter(["convert"].into_iter().chain(options.split(' '))), input).stdout
}

#[test]
fn every_record_has_a_row_whatever_its_status() {
    assert_eq!(
        table("--to csv --columns game,white,WhiteElo,Event,Result,status,plies,moves,file", GAMES),
        "game,white,WhiteElo,Event,Result,status,plies,moves,file\n\
         1,\"Петров, Б.\",,\"The \"\"Open\"\"\",1-0,valid,2,e4 e5,<stdin>\n\
         2,B,2100,,*,not-checked,,,<stdin>\n\
         3,,,,*,invalid,1,b3,<stdin>\n"
    );
    assert_eq!(table("--to csv --columns WhiteElo", GAMES), "WhiteElo\n\"\"\n2100\n\"\"\n");
}

#[test]
fn a_move_has_its_own_comments_and_numbers() {
    assert_eq!(
        table("--to tsv --per move", GAMES),
        "file\tgame\tply\tsan\tuci\tclk\teval\teval_mate\tcomment\n\
         <stdin>\t1\t1\te4\te2e4\t178.0\t\t\t[%clk 0:02:58] best by test\n\
         <stdin>\t1\t2\te5\te7e5\t\t\t-3\t[%eval #-3]\n\
         <stdin>\t3\t1\tb3\tb2b3\t\t\t\t\n"
    );
    assert_eq!(
        table("--to csv --per move --columns fen", "1. Nf3 *"),
        "fen\nrnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1\n"
    );
}

#[test]
fn no_text_becomes_a_formula() {
    for (text, cell) in [
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("+A1", "'+A1"),
        ("-2+3", "'-2+3"),
        ("a;=1", "\"a;=1\""),
        ("-", "-"),
        ("-0.5", "-0.5"),
    ] {
        let rows = table("--to csv --columns Site", &format!("[Site \"{text}\"]\n*"));
        assert_eq!(rows, format!("Site\n{cell}\n"));
    }
}

#[test]
fn a_file_gets_a_byte_order_mark_and_never_replaces_its_input() {
    let folder = Folder::with(&[("a.pgn", "1. e4 *\n\n1. d4 *"), ("b.pgn", "1. c4 *")]);
    assert_eq!(folder.das("convert --columns file,game -o t.csv a.pgn b.pgn").status, 0);
    assert_eq!(folder.text("t.csv"), "\u{feff}file,game\na.pgn,1\na.pgn,2\nb.pgn,1\n");
    for line in [
        "--to csv -o b.pgn",
        "--to csv --columns san",
        "--to csv --columns A,A",
        "--per move",
        "--to tsv --no-tags",
    ] {
        let run = folder.das(&format!("convert {line} b.pgn"));
        assert_eq!((run.status, &*run.stdout), (2, ""), "{line}");
    }
    assert_eq!(folder.text("b.pgn"), "1. c4 *");
}

#[test]
#[ignore = "needs ../shared/chess and the Python module duckdb"]
fn duckdb_gives_the_scores_as_the_manual_says() {
    let manual = std::fs::read_to_string(support::root().join("docs/convert.md")).unwrap();
    let sql = manual.split("```sql").nth(1).unwrap().split("```").next().unwrap();
    let (folder, games) = (Folder::with(&[]), "../shared/chess/annotated.pgn.gz");
    support::das(&["convert", "-o", folder.path("games.csv").to_str().unwrap(), games]);
    let results = support::das(&["convert", "--to=tsv", "--columns=Result", games]).stdout;
    let decided = results.lines().filter(|line| ["1-0", "0-1", "1/2-1/2"].contains(line)).count();
    let script = "import duckdb, sys\n\
        create, scores, save, _ = sys.argv[1].split(';')\n\
        duckdb.sql(create), duckdb.sql(save)\n\
        rows = duckdb.sql('SELECT count(file) FROM read_parquet(\\'games.parquet\\')').fetchone()[0]\n\
        print(int(sum(row[2] for row in duckdb.sql(scores).fetchall())), rows)";
    let mut python = std::process::Command::new("python3");
    let run = support::run(python.args(["-c", script, sql]).current_dir(folder.path("")), b"");
    assert!(decided > 400);
    assert_eq!(
        run.stdout,
        format!("{decided} {}\n", results.lines().count() - 1),
        "{}",
        run.stderr
    );
}
