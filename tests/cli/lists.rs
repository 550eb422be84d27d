//! Problems as lists of men.

use crate::support::{codes, das, das_with, diagnostics, records, table};

const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";

fn start(arguments: &[&str], text: &str) -> String {
    let found = records(arguments, text);
    assert_eq!(found.len(), 1, "{text}");
    found[0]["start"].as_str().unwrap_or_else(|| panic!("{text}\n{}", found[0])).to_owned()
}

#[test]
fn one_position_has_many_spellings() {
    for text in [
        "White: Kc8, Ra1, pawn b6 (3).\nBlack: Ka8, Bb8, pawns a7, b7 (4).\nMate in 2",
        "White Kc8, Ra1, b6\r\nBlack Ka8, Bb8, a7, b7\r\n#2 (3+4)\r\n",
        "White (3): King c8, Rook a1, Pb6; Black (4): ♚a8, ♝b8, Pa7,\n  Pb7. #2",
        "№ 7. Белые: Крс8, Ла1, п. b6 (3); черные: Kpa8, Cb8, пп. а7 и b7 (4). Мат в два хода.",
        "Мат в 2 хода\nБелые — король c8, ладья a1, пешка b6.\nЧёрные — король a8, слон b8, пешки a7, b7.",
    ] {
        assert_eq!(start(&[], text), MORPHY, "{text}");
        let run = das_with(&["check"], text);
        assert!(
            run.stderr.contains("0 warnings") && run.stderr.contains("1 sound"),
            "{text}\n{}",
            run.stdout
        );
    }
}

#[test]
fn the_men_choose_the_board_and_the_convention_gives_the_rights() {
    for (arguments, men, fen) in [
        (&[][..], "White: Ke1, Ra1, h1, Sb1\nBlack: Ke8", "4k3/8/8/8/8/8/8/RN2K2R w KQ - 0 1"),
        (&[], "White: Ke1, Rh1\nBlack: Ke8\nh#2\nCastling: -", "4k3/8/8/8/8/8/8/4K2R b - - 0 1"),
        (
            &["--variant", "das"],
            "White: Kf1, Sa1\nBlack: Ke8",
            "10/10/4k5/10/10/10/10/10/10/S4K4 w AF - 0 1",
        ),
        (
            &[],
            "Белые: Крf1, Фр(А)a1, Мпi1, Цr1 (4).\nЧёрные: Крe8, Т(К)b5 (2).\nХод чёрных",
            "10/10/4k5/10/10/1(ns)8/10/10/10/(As)4K2W1[C] b FL - 0 1",
        ),
    ] {
        assert_eq!(start(arguments, men), fen, "{men}");
    }
}

#[test]
fn a_faulty_list_is_an_error_that_keeps_its_text_and_spares_its_neighbours() {
    let good = "White: Kc8, Ra1, b6\nBlack: Ka8, Bb8, a7, b7\n#2\n";
    for (faulty, message) in [
        ("White: Kc8, Ra1 (3).\nBlack: Ka8 (1).\n#2", "the count is 3, but White has 2"),
        ("White: Kc8, Ra1\nBlack: Ka8\n#2 (2+2)", "the count is 2, but Black has 1"),
        ("White: Kc8, Xa1\nBlack: Ka8\n#2", "`Xa1` names no known piece"),
        ("White: Kc8, Ra1\nBlack: Ka8, Ba, Nb1\n#2", "`Ba` is not a man"),
        ("White: Kc8, Ra1\nBlack: Ka8, Ba1\n#2", "two men stand on a1"),
        ("White: Kc8, Te5\nBlack: Ka8\n#2", "no loaded ship"),
        ("White: Kc8, Ql1\nBlack: Ka8\n#2", "cannot stand on l1"),
        ("Белые: Крc8, Ba1\nЧёрные: Крa8\n#2", "`Ba1` names no known piece"),
        ("White: Kc8, Ra1 (2).\n#2", "Black's men is missing"),
    ] {
        let text = format!("{good}\n{faulty}\n\n{good}");
        let found = diagnostics(&[], &text);
        assert!(
            found.len() == 1 && found[0]["message"].as_str().unwrap().contains(message),
            "{found:?}"
        );
        assert_eq!(found[0]["game"], 2);
        assert!(das_with(&["convert"], &text).stdout.contains(faulty.lines().next().unwrap()));
    }
    assert_eq!(codes(&[], good.replace("#2", "#2, Circe")), "unproved");
    assert_eq!(codes(&[], good.replace("#2", "White wins")), "unproved");
}

#[test]
fn headings_and_solutions_go_to_their_own_problems() {
    let men = "White: Kc8, Ra1, b6\nBlack: Ka8, Bb8, a7, b7\nMate in 2";
    let text = format!(
        "One\nAuthor: Morphy\n{men}\n\n1. Ra6! bxa6 2. b7#\n\nTwo\n\n{men}. 1. Ra5!\nThree\n{men}\n"
    );
    let found = records(&[], &text);
    let titles = Vec::from_iter(found.iter().map(|it| it["tags"]["Event"].as_str().unwrap()));
    assert_eq!(titles, ["One", "Two", "Three"]);
    assert_eq!(
        (&found[0]["tags"]["Author"], &found[0]["moves"][2]["san"]),
        (&"Morphy".into(), &"b7#".into())
    );
    let errors =
        Vec::from_iter(diagnostics(&[], &text).into_iter().filter(|it| it["severity"] == "error"));
    assert_eq!(
        (errors.len(), &errors[0]["code"], &errors[0]["line"]),
        (1, &"wrong-key".into(), &13.into())
    );
}

/// Writes PGN as lists in both languages, and compares what is read back.
fn assert_round_trip(pgn: &str) {
    let essence = |record: &serde_json::Value| {
        let tags = ["Event", "Author", "Stipulation", "Solutions"].map(|name| {
            Some(&record["tags"][name]).filter(|value| !value.is_null() && *value != "?").cloned()
        });
        (
            tags,
            ["variant", "rulings", "start", "intro", "moves", "status"]
                .map(|key| record[key].clone()),
        )
    };
    let before = records(&[], pgn);
    for language in ["en", "ru"] {
        let run = das_with(&["convert", "--to", "list", "--to-lang", language], pgn);
        let after = records(&[], &run.stdout);
        assert_eq!((run.status, before.len()), (0, after.len()), "{}", run.stderr);
        before.iter().zip(&after).for_each(|(old, new)| assert_eq!(essence(old), essence(new)));
    }
}

fn problems(path: &str) -> String {
    let record = |row: Vec<String>| {
        format!(
            "[Event \"{}\"]\n[FEN \"{}\"]\n[Stipulation \"{}\"]\n\n*\n\n",
            row[0], row[1], row[2]
        )
    };
    // Conversion settles who starts where the FEN is against the convention.
    let text: String = table(path).into_iter().map(record).collect();
    das_with(&["convert"], text).stdout
}

#[test]
fn das_problems_and_the_samples_read_back_as_the_same() {
    assert_round_trip(&problems("tests/data/das/problems.tsv"));
    assert_round_trip(&das(&["convert", "--rulings", "S5=slide", "samples/problems"]).stdout);
    let positions = table("tests/data/das/positions.tsv").into_iter();
    assert_round_trip(&String::from_iter(
        positions.map(|row| format!("[FEN \"{}\"]\n\n*\n\n", row[0])),
    ));
    insta::assert_snapshot!(
        das(&[
            "convert",
            "--to",
            "list",
            "--to-lang",
            "ru",
            "--captures",
            "colon",
            "samples/problems/das.pgn"
        ])
        .stdout
    );
}

#[test]
#[ignore = "needs ../shared/problems"]
fn published_problems_read_back_as_the_same() {
    assert_round_trip(&problems("../shared/problems/chess.tsv"));
}

#[test]
fn a_game_is_refused() {
    let run = das_with(&["convert", "--to", "list"], "1. e4 *");
    assert_eq!((run.status, run.stdout.as_str()), (1, ""));
}

const MEN: &str = "Белые: Крc8, Лa1, п. b6 (3).\nЧерные: Крa8, Сb8, пп. a7, b7 (4).\n";

#[test]
fn a_letter_of_the_other_script_gets_a_warning_and_changes_no_other_man() {
    for man in ["Bc3", "Cc3"] {
        let text = format!("Белые: Крg8, Кe8, {man} (3).\nЧёрные: Крg10, Кi10, Кбc9 (3).");
        assert_eq!(codes(&[], text), "mixed-scripts");
    }
    for men in ["Kc1, Сd3", "Kc1, Вd3", "Кc1, Bd3"] {
        let text = format!("White: {men} (2).\nBlack: Kh8, pawn h6 (2).");
        assert_eq!(start(&[], &text), "7k/8/7p/8/8/3B4/8/2K5 w - - 0 1");
        assert_eq!(codes(&[], text), "mixed-scripts");
    }
}

#[test]
fn a_line_between_two_lists_goes_to_its_own_problem() {
    let tags = |text: &str, name: &str| {
        let found = records(&[], text.replace('M', MEN));
        Vec::from_iter(found.iter().map(|it| it["tags"][name].as_str().unwrap_or("").to_owned()))
    };
    for text in [
        "M\nМат в 2 хода\nM\nМат в 3 хода\n",
        "Мат в 2 хода\nMМат в 3 хода\nM",
        "Мат в 2 хода\n\nM\nМат в 3 хода\n\nM",
        "MМат в 2 хода\n\nМат в 3 хода\nM",
    ] {
        assert_eq!(tags(text, "Stipulation"), ["#2", "#3"], "{text}");
    }
    for text in [
        "MМат в 2 хода\nАвтор: Иванов\nMМат в 2 хода\nАвтор: Петров\n",
        "Автор: Иванов\nMМат в 2 хода\nАвтор: Петров\nMМат в 2 хода\n",
    ] {
        assert_eq!(tags(text, "Author"), ["Иванов", "Петров"], "{text}");
    }
    assert_eq!(tags("MМат в 2 хода\n2 решения\nMМат в 2 хода\n", "Solutions"), ["2", ""]);
    let found = diagnostics(&[], format!("{MEN}Мат в 2 хода\n\nРешение: Лa5\n{MEN}Мат в 2 хода\n"));
    assert!(found.iter().any(|it| it["code"] == "wrong-key" && it["game"] == 1), "{found:?}");
}

#[test]
fn bare_squares_get_a_warning_where_only_the_other_side_marks_pawns() {
    let text = MEN.replace("пп. ", "");
    assert_eq!((start(&[], &text), codes(&[], &text)), (MORPHY.into(), "bad-import".into()));
    let found = diagnostics(&[], "White: Kc8, Ra1, b6 (3).\nBlack: Ka8, Bb8, pawns a7, b7 (4).");
    assert_eq!(found[0]["message"], "`b6` is read as a second Rook");
    assert_eq!(codes(&[], "White: Kc8, Ra1, h1 (3).\nBlack: Ka8, pawn a7 (2)."), "");
}

#[test]
fn a_diagram_says_who_starts_against_the_convention() {
    let drawn = |terms| das_with(&["show", "--to", "svg"], format!("{MEN}{terms}")).stdout;
    assert!(drawn("Черные начинают и дают мат в 2 хода").contains("Black to move</text>"));
    let usual = drawn("h#2");
    assert!(usual.contains(">h#2</text>") && !usual.contains("to move</text>"));
}

#[test]
fn a_legate_leaves_a_list_not_checked() {
    for text in ["White: Kf1, Ld4, Nb2\nBlack: Kf10", "Белые: Крf1, Легат d4, Кb2\nЧёрные: Крf10"]
    {
        let run = das_with(&["check"], text);
        assert!(run.stdout.contains("has a Legate"), "{}", run.stdout);
        assert!(run.stderr.contains("0 errors") && run.stderr.contains("1 not checked"));
        assert!(das_with(&["convert"], text).stdout.contains("/3L6/10/1N8/"));
    }
}
