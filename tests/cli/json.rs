//! JSON as it is written, and the way through it and back.

mod editing;
mod reading;

use std::{fs, process::Command};

use das_record::json::Record;
use serde_json::{Value, json};

use crate::{
    folder::Folder,
    support::{self, das, das_with},
};

/// Every kind of note, in every place.
const RICH: &str = "Title of the file\n\n% made by a script\n{before}\n\
    [Event \"A \\\"B\\\" \\\\ é\"]\n; among\n[Annotator \"One\"]\n[ECO \"C20\"]\n[annotator \"Two\"]\n\n\
    {intro} 1. e4! {[%clk 1:02:03.5] [%eval -0.25,18]} (1. d4 $2 ({or} 1. c4) d5 1/2-1/2) \
    {[%emt 0:00:07]} 1... e5 ; rest } of line\n% hidden\n2. Qh5 {[%eval #-3]\ttab \u{1b}} -- \
    1-0 {trailing} and prose\n\nThe end\n";

fn lines(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn objects(pgn: &str) -> Vec<Value> {
    lines(&das_with(&["convert", "--to", "jsonl"], pgn).stdout)
}

/// The shared samples and [`RICH`], each as a file's bytes.
fn samples() -> Vec<Vec<u8>> {
    let quirks = support::table("tests/data/quirks/expected.tsv");
    let names = quirks.iter().map(|row| format!("quirks/{}", row[0]));
    let names = names.chain(["das/illegal.pgn".to_owned()]);
    let files = names.map(|name| fs::read(support::root().join("tests/data").join(name)).unwrap());
    files
        .chain([
            RICH.into(),
            "only prose".into(),
            "{only a comment}".into(),
            "[Event \"1\"]\n{c}\n[PieceLetters \"de\"]\n\n1. Sf3 *\n\n %prose".into(),
            "[Variant \"Atomic\"]\n1. e4 *".into(),
        ])
        .collect()
}

fn assert_round_trip(pgn: &[u8], to: &[&str]) {
    let json = das_with(&[&["convert", "--to"], to].concat(), pgn);
    let back = das_with(&["convert", "--to-lang", "en"], &json.bytes);
    let direct = das_with(&["convert", "--to-lang", "en"], pgn);
    assert_eq!(back.stdout, direct.stdout, "{}", back.stderr);
    assert_eq!(back.status, direct.status, "{}", back.stderr);
}

#[test]
fn the_published_schema_is_current() {
    let schema = das_record::json::schema_of::<Record<'_>>();
    let text = serde_json::to_string_pretty(&schema).unwrap() + "\n";
    expect_test::expect_file!["../../grammar/record.schema.json"].assert_eq(&text);
}

#[test]
fn the_bytes_are_those_of_the_serde_types() {
    let games = das(&["convert", "--to", "jsonl", "tests/data/das/games.pgn"]);
    let others =
        samples().into_iter().map(|pgn| das_with(&["convert", "--to=jsonl", "--fens"], pgn));
    for run in others.chain([games]) {
        assert!(!run.stdout.is_empty());
        for line in run.stdout.lines() {
            let record: Record = serde_json::from_str(line).unwrap();
            assert_eq!(serde_json::to_string(&record).unwrap(), line);
        }
    }
}

#[test]
fn every_note_keeps_its_place() {
    let record = &objects(RICH)[0];
    let before = json!([{"text": "Title of the file"}, {"text": ""}, {"escape": " made by a script"}, {"comment": "before"}]);
    assert_eq!(record["before"], before);
    assert_eq!(record["tags"], json!({"Event": "A \"B\" \\ é", "Annotator": "One", "ECO": "C20"}));
    assert_eq!(record["repeated_tags"], json!([{"at": 3, "name": "annotator", "value": "Two"}]));
    assert_eq!(record["tag_notes"], json!([{"at": 1, "note": {"line_comment": " among"}}]));
    assert_eq!(record["intro"], json!([{"comment": "intro"}]));
    assert_eq!(record["trailing"], json!([{"comment": "trailing"}, {"text": "and prose"}]));
    assert_eq!(record["after"], json!([{"text": "The end"}]));
    assert_eq!((&record["status"], &record["source"]), (&json!("valid"), &Value::Null));

    let moves = &record["moves"];
    let numbers = ["clk", "emt", "eval"].map(|key| moves[0][key].as_f64().unwrap());
    assert_eq!(numbers, [3723.5, 7.0, -0.25]);
    let variation = &moves[0]["notes"][2]["variation"]["moves"];
    assert_eq!(variation[0]["notes"][1]["variation"]["intro"], json!([{"comment": "or"}]));
    assert_eq!(variation[1]["notes"], json!([{"result": "1/2-1/2"}]));
    assert_eq!(
        moves[1]["notes"],
        json!([{"line_comment": " rest } of line"}, {"escape": " hidden"}])
    );
    assert_eq!(moves[2]["eval_mate"], -3);
    assert_eq!(moves[3], json!({"san": "--", "uci": "0000"}));
}

#[test]
fn a_move_says_what_it_does() {
    let moves =
        |fen: &str, moves: &str| objects(&format!("[FEN \"{fen}\"]\n{moves} *"))[0]["moves"].take();
    let das = moves("5k4/10/10/10/10/10/10/8N1/10/5KB2s w F - 0 1", "Nj1F Ke10 Bh2 Kd10 KF");
    let boarding = json!({"san": "Nj1F", "uci": "i3j1", "piece": "knight", "from": "i3", "to": "j1", "boarding": "frigate"});
    assert_eq!((&das[0], &das[4]["castling"]), (&boarding, &json!("frigate")));
    let shuffled = moves("3k3r/6P1/8/8/8/8/8/5KR1 w G - 0 1", "O-O Kd7 gxh8=N");
    assert_eq!([&shuffled[0]["uci"], &shuffled[0]["to"]], ["f1g1", "g1"]);
    assert_eq!([&shuffled[2]["capture"], &shuffled[2]["promotion"]], ["rook", "knight"]);
}

#[test]
fn what_is_not_plainly_valid_has_its_source() {
    let sources = [
        "1. e4 e5 2. Ke3 *\n\n",
        "[Variant \"Atomic\"]\n1. e4 *\n\n",
        "[Round \"1\"]\n1. e4 e5 3. d4 *\n",
    ];
    let records = objects(&sources.concat());
    for (index, status) in ["invalid", "not-checked", "valid"].into_iter().enumerate() {
        assert_eq!(
            [&records[index]["status"], &records[index]["source"]],
            [status, sources[index]]
        );
        assert_eq!(records[index]["errors"].is_array(), status == "invalid");
    }
    let error = &records[0]["errors"][0];
    assert_eq!((&error["code"], &error["ply"]), (&json!("illegal-move"), &json!(3)));
    assert_eq!(records[0]["moves"].as_array().unwrap().len(), 2);
    assert_eq!(objects("only prose")[0]["source"], "only prose");
}

#[test]
fn an_oversize_record_has_no_source_and_stays_invalid() {
    let pgn =
        format!("[Event \"1\"]\n\n{{{}}} *\n\n[Event \"2\"]\n\n1. e4 *\n", "x".repeat(17 << 20));
    let json = das_with(&["convert", "--to", "jsonl"], pgn).stdout;
    let records = lines(&json);
    assert_eq!(records[0]["errors"][0]["code"], "limit-exceeded");
    assert_eq!((&records[0]["source"], records.len()), (&Value::Null, 2));
    assert_eq!(das_with(&["check"], json).status, 1);
}

#[test]
fn an_array_is_valid_for_any_number_of_records() {
    for count in 0..3 {
        let json = das_with(&["convert", "--to", "json"], "1. e4 *\n\n".repeat(count)).stdout;
        assert_eq!(serde_json::from_str::<Vec<Value>>(&json).unwrap().len(), count);
        assert_eq!(das_with(&["check"], json).status, 0);
    }
}

#[test]
fn the_samples_come_back_as_they_were() {
    for (index, pgn) in samples().iter().enumerate() {
        assert_round_trip(pgn, if index % 2 == 0 { &["json", "--fens"] } else { &["jsonl"] });
    }
}

#[test]
fn variations_nest_as_deep_as_in_pgn() {
    let nested = |depth| format!("1. e4 {}{{x}}{} *", "(1. d4 ".repeat(depth), ")".repeat(depth));
    assert_round_trip(nested(250).as_bytes(), &["jsonl"]);
    let opening = r#"{"moves":[{"san":"e4","notes":[{"variation":"#;
    for depth in [251, 20_000] {
        let json =
            format!("{}{{}}{}\n{{\"moves\":[]}}", opening.repeat(depth), "}]}]}".repeat(depth));
        let records = objects(&json);
        assert_eq!(
            [&records[0]["errors"][0]["code"], &records[1]["status"]],
            ["limit-exceeded", "valid"]
        );
    }
}

#[test]
#[ignore = "needs ../shared/chess, jq and the Python module duckdb"]
fn jq_and_duckdb_read_the_archives() {
    let manual = fs::read_to_string(support::root().join("docs/json.md")).unwrap();
    let documented = manual.split("```sql").nth(1).unwrap().split("```").next().unwrap();
    let guessing = "SELECT len(moves) AS plies FROM read_json('games.jsonl')";
    for (name, query) in [("annotated", documented), ("lichess", guessing)] {
        let (folder, path) = (Folder::with(&[]), format!("../shared/chess/{name}.pgn.gz"));
        let json = das(&["convert", "--to", "jsonl", &path]).stdout;
        folder.write("games.jsonl", &json);
        let plies = json
            .lines()
            .map(|line| serde_json::from_str::<Record>(line).unwrap().moves.unwrap().len());
        let expected = format!("{}\n", plies.sum::<usize>());
        assert_ne!(expected, "0\n");
        let script =
            "import duckdb, sys; print(sum(row[-1] for row in duckdb.sql(sys.argv[1]).fetchall()))";
        let jq = ["jq", "-n", "[inputs.moves | length] | add", "games.jsonl"];
        for words in [&jq[..], &["python3", "-c", script, query]] {
            let mut command = Command::new(words[0]);
            let run = support::run(command.args(&words[1..]).current_dir(folder.path("")), b"");
            assert_eq!(run.stdout, expected, "{}", run.stderr);
        }
    }
}
