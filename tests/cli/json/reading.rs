//! JSON as input.

use serde_json::{Value, json};

use super::{RICH, objects};
use crate::support::das_with;

const GOOD: &str = r#"{"moves":[{"san":"e4"}]}"#;

fn movetext(json: &str, options: &[&str]) -> String {
    let run = das_with(&[&["convert", "--no-tags", "--one-line"], options].concat(), json);
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.stdout.trim_end().to_owned()
}

fn statuses(json: &str) -> Vec<Value> {
    objects(json).iter_mut().map(|record| record["status"].take()).collect()
}

/// The record is refused with these words, its text is kept, and the next is read.
#[track_caller]
fn assert_refused(record: &str, words: &str) {
    let records = objects(&format!("{GOOD}\n{record}\n{GOOD}\n"));
    let statuses: Vec<_> = records.iter().map(|record| &record["status"]).collect();
    assert_eq!(statuses, ["valid", "invalid", "valid"], "{record}");
    let (error, source) = (&records[1]["errors"][0], records[1]["source"].as_str().unwrap());
    assert_eq!((&error["code"], &error["line"]), (&json!("bad-json"), &json!(2)), "{record}");
    assert!(error["message"].as_str().unwrap().contains(words), "{record}: {error}");
    assert!(source.contains(record), "{source}");
    assert_eq!(das_with(&["check"], source).status, 1, "{source}");
}

/// The record is read, with a warning that has these words.
#[track_caller]
fn assert_stale(record: &str, words: &str) {
    let run = das_with(&["check", "--format", "short"], record);
    let is_told = |line: &str| line.contains("warning[stale-key]") && line.contains(words);
    assert!(run.status == 0 && run.stdout.lines().any(is_told), "{record}: {}", run.stdout);
}

#[test]
fn a_move_needs_only_san_or_uci() {
    let json = r#"{"moves":[{"san":"e4"},{"uci":"e7e5","notes":null,"clk":61.5,"eval_mate":-2},{"san":"Nf3"}]}"#;
    let expected = "1. e4 e5 {[%clk 0:01:01.5]} {[%eval #-2]} 2. Nf3 *";
    assert_eq!(movetext(json, &[]), expected);
    assert_eq!(movetext(json, &["--lang", "de"]), expected);
}

#[test]
fn variant_and_start_stand_for_their_tags() {
    let das = r#"{"variant":"das","moves":[{"san":"e4"}]}"#;
    assert_eq!(movetext(das, &["--variant", "chess"]), "[Variant \"Das\"] 1. e4 *");
    let fen = "4k3/8/8/8/8/8/8/R3K3 b Q - 0 7";
    let json = json!({"start": fen, "moves": [{"uci": "e8e7"}, {"uci": "e1c1"}], "end": "8/4k3/8/8/8/8/8/2KR4 b"});
    let expected = format!("[SetUp \"1\"] [FEN \"{fen}\"] 7... Ke7 8. O-O-O *");
    assert_eq!(movetext(&json.to_string(), &[]), expected);
}

#[test]
fn any_layout_is_read() {
    let records = objects(&format!("1. d4 *\n\n{RICH}"));
    let pretty = |value: &Value| serde_json::to_string_pretty(value).unwrap();
    let array = pretty(&json!(records));
    let layouts = [
        json!(records).to_string(),
        array.lines().map(str::trim_start).collect::<Vec<_>>().join("\r\n"),
        format!("\u{feff}{array}"),
        records.iter().map(pretty).collect(),
    ];
    for layout in layouts {
        let read = objects(&layout);
        assert_eq!(read.len(), 2, "{layout}");
        assert_eq!(
            [&read[1]["moves"], &read[1]["tags"]],
            [&records[1]["moves"], &records[1]["tags"]]
        );
    }
}

#[test]
fn keys_that_the_replay_contradicts_are_reported() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    let of_move = [
        ("piece", json!("knight")),
        ("from", json!("e3")),
        ("to", json!("e3")),
        ("capture", json!("pawn")),
        ("promotion", json!("queen")),
        ("castling", json!("rook")),
        ("boarding", json!("frigate")),
        ("fen", json!(start)),
        ("clk", json!(2)),
    ];
    for (key, value) in of_move {
        let step = json!({"san": "e4", "notes": [{"comment": "[%clk 0:00:01]"}], key: value});
        assert_stale(&json!({"moves": [step]}).to_string(), &format!("`{key}`"));
        let notes = json!([{"variation": {"moves": [step]}}]);
        assert_stale(&json!({"moves": [{"san": "d4", "notes": notes}]}).to_string(), key);
    }
    assert_refused(r#"{"moves":[{"uci":"e4"}]}"#, "`uci`");
    assert_refused(r#"{"moves":[{"san":"e4","uci":"d2d4"}]}"#, "`uci`");
    assert_stale(&json!({"moves": [{"san": "e4"}], "end": start}).to_string(), "`end`");
    assert_stale(r#"{"variant":"chess","tags":{"Variant":"Das"}}"#, "`variant`");
    assert_stale(r#"{"variant":"chess","tags":{"Variant":"Atomic"}}"#, "`variant`");
    assert_refused(&json!({"variant": "das", "start": start}).to_string(), "`start`");
    assert_stale(
        &json!({"tags": {"FEN": "k7/8/8/8/8/8/8/K6R w"}, "start": start}).to_string(),
        "`start`",
    );
}

#[test]
fn no_string_can_become_more_than_it_is() {
    for san in ["e4 e5", "e4 {x}", "1. e4", "e4!", "1-0", ""] {
        assert_refused(&json!({"moves": [{"san": san}]}).to_string(), "is not one move");
    }
    let notes = [
        json!({"comment": "a} e5 {b"}),
        json!({"comment": "a\n\n[Event \"b\"]\n"}),
        json!({"line_comment": "a\ne5"}),
        json!({"escape": "a\ne5"}),
        json!({"text": "e5"}),
    ];
    for note in notes {
        let record = json!({"moves": [{"san": "e4", "notes": [note]}]});
        assert_refused(&record.to_string(), "PGN cannot hold");
    }
    for record in [
        json!({"tags": {"A \"b\"] [C": "d"}}),
        json!({"tags": {"Two words": "x"}}),
        json!({"tags": {"Event": "two\nlines"}}),
        json!({"tags": {}, "before": [{"text": "1. e4"}]}),
        json!({"tags": {}, "after": [{"text": "[Event \"b\"]"}]}),
        json!({"tags": {}, "trailing": [{"nag": 1}]}),
    ] {
        assert_refused(&record.to_string(), "PGN cannot hold");
    }
    assert_refused(r#"{"source":"1. e4 *\n\n1. d4 *"}"#, "more than one record");
}

#[test]
fn what_is_not_understood_is_reported_and_costs_one_line() {
    let faults = [
        (r#"{"later":1,"version":2}"#, "version 2"),
        (r#"{"moves":[],"moves":[]}"#, "duplicate"),
        (r#"{"moves":["e4"]}"#, "expected a move"),
        (r#"{"moves":[{}]}"#, "neither"),
        (r#"{"intro":[{"nag":1,"comment":""}],"moves":[]}"#, "exactly one key"),
        (r#"{"moves":[],"result":"2-0"}"#, "`result`"),
        (r#"{"moves":[],"status":"fine"}"#, "no status"),
        (r#"{"moves":[],"variant":"go"}"#, "no variant"),
        ("{}", "none of"),
        (r#"{"moves":[{"san":"e4"#, "cut short"),
        (r#"{"moves":[{"san":"e4"},"#, "cut short"),
        (r#"{"moves":[{"san":"e4"}}"#, "cannot be read"),
        ("null", "not a JSON object"),
    ];
    faults.into_iter().for_each(|(record, words)| assert_refused(record, words));
}

#[test]
fn a_faulty_array_is_an_error_and_keeps_its_records() {
    for array in ["[G,G", "[G G]", "[G,G,]", "[G,,G]", "[G,G]]", "G,G"] {
        let json = array.replace('G', GOOD);
        assert_eq!(statuses(&json), ["valid", "valid"], "{array}");
        assert_eq!(das_with(&["check"], json).status, 1, "{array}");
    }
    let broken = format!("[\n{GOOD},\n{{\"moves\":[{{\"san,\n{GOOD}\n]");
    assert_eq!(statuses(&broken), ["valid", "invalid", "valid"]);
}

#[test]
fn an_object_that_is_too_long_costs_only_itself() {
    let json = format!("[{GOOD},{{\"source\":\"{}\"}},{GOOD}]", "x".repeat(17 << 20));
    assert_eq!(statuses(&json), ["valid", "invalid", "valid"]);
}

#[test]
fn a_claimed_status_is_never_trusted() {
    assert_eq!(statuses(r#"{"status":"valid","moves":[{"san":"Ke3"}]}"#), ["invalid"]);
    assert_eq!(statuses(r#"{"status":"valid","source":"1. Ke3 *"}"#), ["invalid"]);
    assert_eq!(statuses(r#"{"status":"invalid","moves":[{"san":"e4"}]}"#), ["valid"]);
}

#[test]
fn an_edit_beside_source_is_not_lost_in_silence() {
    let record = &objects("[White \"A\"]\n1. e4 e5 2. Ke3 *")[0];
    for (path, value) in [("/moves/0/san", "d4"), ("/result", "1-0")] {
        let mut edited = record.clone();
        *edited.pointer_mut(path).unwrap() = json!(value);
        assert_refused(&edited.to_string(), "`");
    }
    // The language that it was converted in need not be told again.
    let json = das_with(&["convert", "--to=jsonl", "--lang=fr"], "1. e4 e5 2. Re2 Nf6 *").stdout;
    assert_eq!(objects(&json)[0]["moves"][2]["san"], "Ke2");
}

#[test]
fn diagnostics_point_into_the_json() {
    let json = "{\"moves\": [\n  {\"san\": \"e4\"},\n  {\"san\": \"Ke3\"}]}\n{\"source\":\"{\\u00e9}\\n1. Ke3 *\"}";
    let report = das_with(&["check", "--format", "short"], json).stdout;
    let places: Vec<_> = report.lines().map(|line| line.split(": ").next().unwrap()).collect();
    assert_eq!(places, ["<stdin>:3:12", "<stdin>:4:25"]);
}
