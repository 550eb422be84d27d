//! Times, evaluations, draw offers and odd results: what they mean, and how they are written.

use serde_json::{Value, json};

use crate::support::{codes, das_with, diagnostics, records};

/// One key of each move, also after the way through JSON and through `fmt`.
#[track_caller]
fn numbers(pgn: &str, key: &str) -> Value {
    let own = |text: &str| -> Value {
        let record = &records(&[], text)[0];
        assert_eq!(record["status"], "valid", "{record}");
        record["moves"].as_array().unwrap().iter().map(|step| step[key].clone()).collect()
    };
    let json = records(&[], pgn)[0].to_string();
    assert_eq!(own(&json), own(pgn));
    assert_eq!(own(&das_with(&["fmt", "--width", "20"], pgn).stdout), own(pgn));
    own(pgn)
}

/// The moves as they are written, once a second run has changed nothing.
#[track_caller]
fn written(options: &[&str], pgn: &str) -> String {
    let arguments = [&["convert"], options].concat();
    let once = das_with(&arguments, pgn);
    assert_eq!(once.status, 0, "{}", once.stderr);
    assert_eq!(das_with(&arguments, &once.stdout).stdout, once.stdout);
    once.stdout.trim_end().to_owned()
}

#[test]
fn a_comment_gives_its_numbers_in_whites_view() {
    let cases = [
        ("[%eval 30,22]", "eval", json!([0.3, 0.3])),
        ("[%eval -\n142,\n20]", "eval", json!([-1.42, -1.42])),
        ("[%eval -0.25,18]", "eval", json!([-0.25, -0.25])),
        ("[%eval 0.12/15]", "eval", json!([0.12, 0.12])),
        ("[%eval 0,12/15]", "eval", json!([0.12, 0.12])),
        ("[%eval 2]", "eval", json!([2.0, 2.0])),
        ("[%eval 35]", "eval", json!([null, null])),
        ("[%eval 0,05]", "eval", json!([null, null])),
        ("[%eval -32760,1]", "eval", json!([null, null])),
        ("[%eval -#26,30]", "eval_mate", json!([-26, -26])),
        ("[%eval #-3]", "eval_mate", json!([-3, -3])),
        ("[%clk\n0:09:\n57]", "clk", json!([597.0, 597.0])),
        ("[%clk 0:01:0 5]", "clk", json!([null, null])),
        ("[%clk 2:03.4]", "clk", json!([123.4, 123.4])),
        ("+0.31/20 0.95s", "eval", json!([0.31, -0.31])),
        ("-1.50/20\n2s, Draw by adjudication", "emt", json!([2.0, 2.0])),
        ("0.00/20 1s, tl=9.5s", "clk", json!([9.5, 9.5])),
        ("+M5/20 1s", "eval_mate", json!([3, -3])),
        ("-M4/20 1s", "eval_mate", json!([-2, 2])),
        ("+0.31/20 0.95s} {[%eval 1.5]", "eval", json!([1.5, 1.5])),
        ("0.31/20 5s", "eval", json!([null, null])),
        ("+0.31/20 5", "eval", json!([null, null])),
    ];
    for (comment, key, expected) in cases {
        let pgn = format!("1. e4 {{{comment}}} e5 {{{comment}}} *");
        assert_eq!(numbers(&pgn, key), expected, "{comment}");
    }
    assert_eq!(numbers("1. e4 {[%eval 0.5]} e5 {[%eval 12]} *", "eval"), json!([0.5, 12.0]));
}

#[test]
fn a_short_time_has_the_unit_that_the_time_control_shows() {
    let cases = [
        ("5400+30", ["1:30", "1:29"], json!([5400.0, 5340.0])),
        ("40/7200:3600", ["1:59", "2:00"], json!([7140.0, 7200.0])),
        ("90", ["1:30", "0:02"], json!([90.0, 2.0])),
        ("5400+30", ["1:30:00", "59:30"], json!([5400.0, 3570.0])),
        ("5400+30", ["1:30", "19:59"], json!([null, null])),
        ("5400+30", ["0:10", "0:09"], json!([null, null])),
        ("90+30", ["1:30", "1:29"], json!([null, null])),
        ("?", ["1:30", "1:29"], json!([null, null])),
    ];
    for (control, [white, black], expected) in cases {
        let pgn = format!(
            "[TimeControl \"{control}\"]\n1. e4 {{[%clk {white}]}} e5 {{[%clk {black}]}} *"
        );
        assert_eq!(numbers(&pgn, "clk"), expected, "{pgn}");
    }
}

#[test]
fn json_with_an_earlier_reading_still_opens() {
    let comment = "[%eval 30,22] [%clk 1:30]";
    let step = json!({"san": "e4", "notes": [{"comment": comment}], "clk": 90.0, "eval": 30.0});
    let offer = json!({"variation": {"intro": [{"nag": 10}], "moves": []}});
    let unread =
        json!({"code": "unreadable-move", "message": "", "line": 1, "column": 7, "ply": 2});
    let stored = [
        (json!({"moves": [step]}), comment),
        (json!({"moves": [step], "source": format!("1. e4 {{{comment}}} *")}), comment),
        (json!({"moves": [{"san": "e4", "notes": [offer]}], "source": "1. e4 (=) *"}), "(=)"),
        (json!({"moves": [{"san": "e4"}], "errors": [unread], "source": "1. e4 1/2-0"}), "1/2-0"),
    ];
    for (record, comment) in stored {
        assert_eq!(written(&["--no-tags"], &record.to_string()), format!("1. e4 {{{comment}}} *"));
    }
    let edited = json!({"tags": {"White": "B"}, "errors": [unread], "source": "1. e4 1/2-0"});
    assert!(codes(&[], edited.to_string()).contains("stale-key"));
}

#[test]
fn a_draw_offer_is_no_evaluation() {
    let expected = "1. e4 {(=)} 1... e5 {(=)} 2. d4 $10 *";
    assert_eq!(written(&["--no-tags"], "1. e4 (=) e5(=) 2. d4 = *"), expected);
}

#[test]
fn the_result_tag_and_the_closing_result_agree_where_they_did() {
    let results = [
        ("1/2-0", "*"),
        ("0-1/2", "*"),
        ("½-0", "*"),
        ("0-½", "*"),
        ("+:-", "1-0"),
        ("0F-1F", "0-1"),
    ];
    for (odd, standard) in results {
        for marker in [odd, standard, ""] {
            let text = written(&[], &format!("[Result \"{odd}\"]\n\n1. e4 e5 {marker}\n"));
            let expected = format!("[Result \"{standard}\"]\n\n1. e4 e5 {{{odd}}} {standard}");
            assert!(text.ends_with(&expected), "{text}");
        }
        assert_eq!(codes(&[], format!("[Result \"{odd}\"]\n1. e4 {odd}")), "odd-result");
    }
    assert!(written(&[], "[Result \"1/2-0\"]\n1. e4 1-0").ends_with("\"1/2-0\"]\n\n1. e4 1-0"));
}

#[test]
fn a_fen_comes_after_the_nags_of_its_move() {
    let fen = "{rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1}";
    let options = ["--fens", "--no-tags", "--width=0"];
    assert_eq!(written(&options, "1. e4! += {a} *"), format!("1. e4 $1 $14 {fen} {{a}} *"));
    assert_eq!(written(&options, &format!("1. e4 {fen} $1 *")), format!("1. e4 $1 {fen} *"));
}

#[test]
fn without_a_width_a_comment_keeps_its_layout() {
    let pgn = "{Plans:\n- castle\n  - soon\n\nName   Pts\nAa     2.5\n} 1. e4 {a  b} *";
    assert_eq!(written(&["--no-tags", "--width=0"], pgn), pgn);
    assert_eq!(written(&["--no-tags", "--one-line"], pgn).lines().count(), 1);
}

#[test]
fn das_without_a_sign_of_its_own_is_a_warning_and_gets_no_tag() {
    let cases = [
        ("1. e5 *", true),
        ("1. e4 e6 2. d5 *", true),
        ("1. j4 *", false),
        ("1. Aa3 *", false),
        ("1. e5 e9-e8 *", false),
    ];
    for (pgn, is_weak) in cases {
        let found = diagnostics(&[], pgn);
        assert_eq!(found[0]["code"], "guessed-variant", "{pgn}");
        assert_eq!(found[0]["severity"], if is_weak { "warning" } else { "note" }, "{pgn}");
        assert_eq!(written(&[], pgn).contains("Variant"), !is_weak, "{pgn}");
    }
    assert!(written(&["--variant=das"], "1. e5 *").contains("[Variant \"Das\"]"));
}
