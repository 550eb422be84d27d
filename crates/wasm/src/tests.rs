//! The calls as JavaScript makes them. The workbench itself is tested in `web/test`.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde_json::{Value, json};

use crate::Session;

fn call(session: &mut Session, call: &Value, bytes: impl AsRef<[u8]>) -> Value {
    let request = [format!("{call}\n").as_bytes(), bytes.as_ref()].concat();
    serde_json::from_str(&session.answer(&request)).unwrap()
}

fn checked(text: &str) -> (Session, Value) {
    let mut session = Session::new(|_| ());
    let records = call(&mut session, &json!({ "call": "check", "name": "a.pgn" }), text);
    (session, records["ok"].clone())
}

fn changed(text: &str, path: &[usize], change: &Value) -> (String, Value) {
    let request =
        json!({ "call": "change", "place": { "record": 0, "path": path }, "change": change });
    let answer = &call(&mut checked(text).0, &request, "")["ok"];
    let moves = answer["text"].as_str().unwrap().trim_end().lines().last().unwrap();
    (moves.to_owned(), answer["path"].clone())
}

#[test]
fn offsets_count_as_javascript_does() {
    let (mut session, records) = checked("{Я🙂} 1. e4+ *");
    let found = &records[0]["diagnostics"][0];
    assert_eq!((&found["code"], &found["range"][1]), (&json!("check-mark"), &json!(12)));
    let opened = call(&mut session, &json!({ "call": "body", "record": 0 }), "");
    assert_eq!(opened["ok"]["places"], json!([[9, 12]]));
}

#[test]
fn an_edit_lists_what_a_new_check_does_but_for_the_summaries_that_stay() {
    // The engine checks some 16 KB at a time.
    let game = format!("[Event \"Я🙂\"]\n\n1. e4+ {{{}}} *\n\n", "x".repeat(10_000));
    let (mut session, _) = checked(&game.repeat(9));
    let at = game.encode_utf16().count() * 4;
    let mut edit = |range: [usize; 2], new| {
        call(&mut session, &json!({ "call": "edit", "range": range }), new)
    };
    assert!(edit([at + 10, at + 11], "").get("fault").is_some(), "half of a character");
    assert!(edit([at, at * 3], "").get("fault").is_some(), "past the end");
    let listed = edit([at + 9, at + 11], "ы\"]\n[Site \"")["ok"][0].take();
    let edited = game.replace('🙂', "ы\"]\n[Site \"");
    let (_, mut expected) = checked(&[game.repeat(4), edited, game.repeat(4)].concat());
    let stay = Vec::from_iter((0..9).filter(|&index| listed[index]["summary"].is_null()));
    assert!(stay.contains(&0) && stay.contains(&8) && !stay.contains(&4), "{stay:?}");
    stay.iter().for_each(|&index| expected[index]["summary"] = Value::Null);
    assert_eq!(listed, expected);
}

#[test]
fn a_change_gives_the_new_text_and_the_place_in_it() {
    let game = "1. e4 e5 ({Or} 1... c5 {old} 2. Nf3) *";
    for (path, change, moves, after) in [
        (&[0][..], json!({ "play": "d5" }), "(1... d5) *", json!([0, 2])),
        (&[0, 1, 0], json!("promote"), "(1... e5) 2. Nf3 *", json!([0, 0, 0])),
        (&[0, 1], json!("remove"), "1. e4 e5 *", json!([0])),
        (&[0, 1], json!({ "comment": "new" }), "({Or} 1... c5 {new} 2. Nf3) *", json!([0, 1])),
    ] {
        let (written, path) = changed(game, path, &change);
        assert!(written.ends_with(moves), "{written}");
        assert_eq!(path, after);
    }
    let (mated, _) = changed("1. f3 e5 2. g4 *", &[0, 0, 0], &json!({ "play": "Qh4" }));
    assert!(mated.ends_with("Qh4# 0-1"));
    let problem = "[FEN \"7k/8/6K1/8/8/8/8/R7 w\"] [Stipulation \"#1\"] *";
    for (text, path, play) in
        [("1. f3 e5 2. g4 d5 *", &[0, 0, 0][..], "Qh4"), (problem, &[], "Ra8")]
    {
        let (moves, _) = changed(text, path, &json!({ "play": play }));
        assert!(moves.contains('#') && moves.ends_with('*'), "{moves}");
    }
}

#[test]
fn a_drag_names_its_moves_or_why_it_has_none() {
    let fen = "5k4/10/10/10/10/4(NS)5/10/10/10/5K3R w FJ - 0 1";
    let (mut session, _) = checked(&format!("[FEN \"{fen}\"] *"));
    let mut drag = |from: &str, to: &str| {
        let place = json!({ "record": 0, "path": [] });
        let request = json!({ "call": "between", "place": place, "from": from, "to": to });
        let answer = call(&mut session, &request, "");
        let Some(moves) = answer["ok"].as_array() else { return answer["fault"]["reason"].clone() };
        let mut moves: Vec<&str> = moves.iter().filter_map(|it| it["san"].as_str()).collect();
        moves.sort_unstable();
        json!(moves)
    };
    assert_eq!(drag("e5", "e6"), json!(["Ne6", "Te6"]));
    assert_eq!(drag("f1", "j1"), json!(["KR"]));
    assert_eq!(drag("e5", "d6"), json!("RiderMustCapture"));
    assert_eq!(drag("j1", "i2"), json!("WrongWay"));
}

#[test]
fn a_move_is_typed_in_the_records_letters_or_in_russian_or_english() {
    for (tags, typed, expected) in [
        ("", "Nf3", "Nf3"),
        ("", "Кf3", "Nf3"),
        ("", "Кf3!", "Nf3"),
        ("", "Кf4", "WrongWay"),
        ("", "Kf3", "WrongWay"),
        ("", "хм", "NotAMove"),
        ("", "Nf4", "WrongWay"),
        ("[PieceLetters \"de\"]", "Sf3", "Sf3"),
        ("[PieceLetters \"de\"]", "g1f3", "Sf3"),
        ("[PieceLetters \"de\"]", "Nf3", "Sf3"),
        ("1. Sf3 Sf6 2. Sc3", "Sh3", "Sh3"),
        ("[PieceLetters \"ru\"]", "Kf3", "Кf3"),
        ("[PieceLetters \"ru\"] [FEN \"k7/8/8/8/8/8/8/K6N w - - 0 1\"]", "Кa2", "WrongWay"),
        ("[PieceLetters \"uk\"] [FEN \"k7/8/8/8/8/8/8/K6R w - - 0 1\"]", "Тh2", "Тh2"),
        ("[PieceLetters \"ru\"] [Variant \"Das\"]", "Aa3", "Аa3"),
    ] {
        let request = json!({ "call": "read", "place": { "record": 0, "path": [] } });
        let answer = call(&mut checked(&format!("{tags} *")).0, &request, typed);
        let told = answer["ok"]["san"].as_str().or(answer["fault"]["reason"].as_str());
        assert_eq!(told, Some(expected), "{answer}");
    }
}

#[test]
fn black_starts_where_the_convention_says_so() {
    for (stipulation, is_black) in
        [("#2", false), ("h#2", true), ("h#2.5", false), ("hs#2.5", true), ("\"", false)]
    {
        let answer = call(&mut checked("").0, &json!({ "call": "blackStarts" }), stipulation);
        assert_eq!(answer["ok"], is_black, "{stipulation}");
    }
}

#[test]
fn a_setup_names_its_fault_and_the_square() {
    for (fen, reason, subject) in [
        ("k6R/8/8/8/8/8/8/K7 w", "BlackInCheck", "h8"),
        ("k7/8/8/8/8/8/8/K6S w", "MisplacedMan", "h1"),
        ("k7/8/8/8/8/8/8/K7 w - e6", "", ""),
    ] {
        let request = json!({ "call": "setup", "from": { "fen": fen } });
        let fault = &call(&mut checked("").0, &request, "")["ok"]["fault"];
        assert_eq!([&fault["reason"], &fault["subject"]], [reason, subject], "{fault}");
    }
}

#[test]
fn a_solved_problem_has_its_cooks_and_tells_its_progress() {
    static NODES: AtomicU64 = AtomicU64::new(0);
    let mut session = Session::new(|more| _ = NODES.fetch_add(more, Relaxed));
    let problem = "[FEN \"k7/8/1K6/8/8/8/8/6RR w - - 0 1\"] [Stipulation \"#1\"] *";
    let answer = &call(&mut session, &json!({ "call": "solve" }), problem)["ok"];
    assert_eq!(answer["proved"]["summary"]["problem"]["verdict"], "unsound");
    let text = answer["solved"]["text"].as_str().unwrap();
    assert!(text.contains("Rg8#") && text.contains("Rh8#"), "{text}");
    assert!(NODES.load(Relaxed) > 0);
}

#[test]
fn what_is_no_record_is_refused() {
    let long = b"1. e4 e5 * 1. e4 e5 * 1. e4 e5 * 1. e4 e5 *";
    for (bytes, reason) in [
        (&b""[..], "EmptyFile"),
        (long, "TooLarge"),
        (b"Only words here.\n", "no-record"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "no-record"),
    ] {
        let answer = call(&mut checked("").0, &json!({ "call": "decode", "most": 40 }), bytes);
        assert_eq!(answer["fault"]["reason"], reason, "{answer}");
    }
}
