//! JSON that a script has changed.

use serde_json::{Value, json};

use super::objects;
use crate::{
    folder::Folder,
    support::{codes, das_with, json_lines},
};

/// The codes and the PGN of a game after a change to its JSON.
fn edited(pgn: &str, change: impl FnOnce(&mut Value)) -> (String, String) {
    let mut record = objects(pgn).remove(0);
    change(&mut record);
    let json = record.to_string();
    (codes(&[], &json), das_with(&["convert", "--one-line"], &json).stdout)
}

#[test]
fn a_record_gives_its_file_and_number() {
    let folder = Folder::with(&[("a\"b.pgn", "1. e4 *\n\n1. Ke3 *"), ("c.pgn", "1. d4 *")]);
    let records = json_lines(&folder.das("convert --to jsonl a\"b.pgn c.pgn").stdout);
    let places =
        Vec::from_iter(records.iter().map(|record| json!([record["file"], record["game"]])));
    assert_eq!(json!(places), json!([["a\"b.pgn", 1], ["a\"b.pgn", 2], ["c.pgn", 1]]));
}

#[test]
fn added_keys_and_cut_moves_are_read_back() {
    let (found, pgn) = edited("1. e4 e5 2. Nf3 *", |record| {
        record["score"] = json!({"deep": [1]});
        record["moves"][0]["score"] = json!(1);
        record["moves"].as_array_mut().unwrap().pop();
    });
    assert_eq!(found, "unknown-key stale-key");
    assert!(pgn.ends_with(" 1. e4 e5 *\n"), "{pgn}");
    let (found, pgn) =
        edited("1. e4 {[%clk 0:00:09]} *", |record| record["moves"][0]["clk"] = json!(2));
    assert!(found == "stale-key" && pgn.ends_with(" 1. e4 {[%clk 0:00:09]} *\n"), "{found} {pgn}");
}

#[test]
fn a_changed_tag_goes_before_the_keys_that_followed_from_it() {
    let (found, pgn) = edited("1. e4 *", |record| record["tags"]["Variant"] = json!("Atomic"));
    assert!(found.contains("stale-key") && !found.contains("bad-json"), "{found}");
    assert!(pgn.contains("Atomic"), "{pgn}");
    let (found, pgn) =
        edited("[White \"A\"]\n[Site \"S\"]\n[Round  \"1\"]\n\n1. e4 e5 2. Ke3 *", |record| {
            record["tags"] = json!({"White": "B \"C\"", "Round": "1", "New": "n"});
        });
    assert_eq!(found, "stale-key illegal-move");
    assert_eq!(
        pgn,
        "[White \"B \\\"C\\\"\"]\n[Round  \"1\"]\n[New \"n\"]\n\n1. e4 e5 2. Ke3 *\n\n"
    );
}
