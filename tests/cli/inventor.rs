//! Das as its inventor and its players write it.

use crate::{
    folder::Folder,
    support::{codes, das, das_with, diagnostics, main_line, records},
};

const TRANSPORT: &str = "9k/10/10/10/10/4(NS)5/5P4/10/10/K9";
const FRIGATE: &str = "9k/10/10/10/10/4(As)5/5P4/10/10/K9";

fn record(board: &str, moves: &str) -> String {
    format!("[FEN \"{board} w - - 0 1\"]\n\n1. {moves} *")
}

#[test]
fn d_is_any_rider_p_a_pirate_or_a_pawn_and_small_p_a_pawn() {
    for (board, written, uci) in [
        (TRANSPORT, "De6", "e5e6n"),
        (TRANSPORT, "Pf5", "f4f5"),
        (FRIGATE, "Df5", "e5f5a"),
        (FRIGATE, "Pe6", "e5e6a"),
        (FRIGATE, "Pef5", "e5f5a"),
        (FRIGATE, "Pf4-f5", "f4f5"),
        (FRIGATE, "pf5", "f4f5"),
        ("9k/10/10/10/4S5/4(As)5/10/10/10/K9", "Pe6T", "e5e6a"),
    ] {
        let text = record(board, written);
        assert_eq!(
            (codes(&[], &text), main_line(&records(&[], &text)[0], "uci")),
            (String::new(), uci.into())
        );
    }
    for (board, written, code) in [
        (FRIGATE, "Pf5", "ambiguous-move"),
        (TRANSPORT, "Pe6", "illegal-move"),
        (TRANSPORT, "Dg6", "illegal-move"),
        (FRIGATE, "pe5-e6", "illegal-move"),
        ("9k/10/10/10/10/4N5/10/10/10/K9", "Dg6", "illegal-move"),
    ] {
        assert_eq!(codes(&[], record(board, written)), code, "{written}");
    }
    assert!(diagnostics(&[], record(FRIGATE, "Pe8"))[0]["help"].to_string().contains("S5=slide"));
}

#[test]
fn a_legate_leaves_a_record_not_checked() {
    for text in [
        "[Variant \"Udmurt chess\"]\n\n1. e5 e6 2. Lj3 *".to_owned(),
        "[Variant \"удмуртские шахматы\"]\n\n1. e5 e6 2. Кg3 Lj8 *".to_owned(),
        record("9k/10/10/10/10/4L5/10/10/10/K9", "Kb1"),
        record("9k/10/10/10/10/10/10/10/10/K9[ALl]", "Kb1"),
    ] {
        assert!(diagnostics(&[], &text)[0]["message"].to_string().contains("Legate"), "{text}");
        assert_eq!(records(&[], &text)[0]["status"], "not-checked");
        assert_eq!(das_with(&["fmt"], &text).stdout.trim_end(), text);
    }
    assert_eq!(codes(&[], "1. e4 e5 2. Lc4 Sc6 *"), "guessed-language");
}

#[test]
fn a_result_in_words_ends_a_game_and_is_kept() {
    for (words, result) in [
        ("Белые сдались.", "0-1"),
        ("черные сдались", "1-0"),
        ("Ничья", "1/2-1/2"),
        ("Black resigns", "1-0"),
        ("Black wins. 0-1", "0-1"),
        ("\n\nDraw agreed.", "1/2-1/2"),
    ] {
        let text = format!("1. e4 e5. {words}\n\n1. d4 d5 *");
        let found = records(&[], &text);
        assert_eq!(
            (codes(&[], &text), found.len(), &found[0]["result"]),
            (String::new(), 2, &result.into())
        );
        assert!(das_with(&["fmt"], &text).stdout.contains(words.trim().trim_end_matches(" 0-1")));
    }
    assert_eq!(codes(&[], "1. e4 e5 Black resigns 0-1"), "result-mismatch");
    assert_eq!(codes(&[], "[Result \"1-0\"]\n\n1. e4 e5 Ничья"), "result-mismatch");
    assert!(codes(&[], "1. e4 e5 White wins a pawn 2. d4 *").contains("unreadable-move"));
}

#[test]
fn the_queens_letter_for_the_frigates_gets_a_hint_and_captures_may_have_colons() {
    let board = "9k/10/10/10/10/10/10/N9/10/K(ns)8";
    let found = diagnostics(&[], record(board, "К:b1Ф"));
    assert!(found.iter().any(|it| it["help"].to_string().contains("write К:b1Фр")), "{found:?}");
    let run = das_with(
        &["convert", "--to-lang", "ru", "--captures", "colon"],
        record(board, "Nxb1F {x} Ki9"),
    );
    assert!(run.stdout.contains("1. К:b1Фр {x} 1... Крi9 *"), "{}", run.stdout);
    assert_eq!(codes(&[], run.stdout), "");
}

#[test]
fn a_piece_is_explained_in_the_language_of_its_name() {
    for (name, text) in [
        ("Valkyrie", "nightrider"),
        ("legate", "Not known"),
        ("Фрегат", "Правило S2"),
        ("перевёрнутый Магистр", "Правило M7"),
        ("S5=slide", "other reading"),
    ] {
        assert!(das(&["explain", name]).stdout.contains(text), "{name}");
    }
}

#[test]
fn a_folder_of_text_files_is_told_how_to_be_read() {
    let folder = Folder::with(&[]);
    folder.write("a.txt", "1. e4 *");
    assert!(folder.das("check .").stderr.contains("*.txt"));
}
