//! `check --baseline`

use crate::folder::Folder;

const OLD: [&str; 4] = [
    "[White \"White\"] [Date \"2023.02.30\"] [Result \"1-0\"] 1.e2-e4 Z0 2.d4 {a {b} c} 0-1\n\n",
    "1. e4 e5 2. Ke3 *\n\n",
    "A heading\n\n[Event \"Club\"]\n\n1. d4 *\n\n",
    "[FEN \"4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - - 0 1\"]\n[PlyCount \"2\"]\n\n1. a4 *\n\n",
];
const CHECK: &str = "--strict --baseline known .";

fn accepted() -> Folder {
    let folder = Folder::with(&[("games/a.pgn", &OLD.concat())]);
    assert_eq!(folder.check(&format!("{CHECK} --update-baseline")), (0, String::new()));
    folder
}

#[test]
fn the_file_is_sorted_and_its_keys_stay_the_same() {
    insta::assert_snapshot!(accepted().text("known"));
}

#[test]
fn known_diagnostics_stay_known_when_records_move_or_are_formatted() {
    let folder = accepted();
    let known = folder.text("known");
    folder.write("games/a.pgn", ["1. c4 *\n\n", OLD[3], OLD[1], OLD[0], OLD[2]].concat());
    assert_eq!(folder.check(CHECK), (0, String::new()));
    folder.das("fmt --write .");
    assert!(folder.text("games/a.pgn").contains("1. e4 -- 2. d4"));
    assert_eq!(folder.check(CHECK), (0, String::new()));
    assert_eq!(folder.das_in("games", "check --strict --baseline ../known a.pgn", "").status, 0);
    folder.check(&format!("{CHECK} --update-baseline"));
    assert_eq!(folder.text("known"), known);
}

#[test]
fn a_second_identical_fault_is_new_and_so_is_one_in_place_of_an_old_one() {
    let folder = accepted();
    folder.write("games/a.pgn", OLD.concat() + OLD[1]);
    assert_eq!(folder.check(CHECK), (1, "error[illegal-move]".into()));
    folder.write("games/a.pgn", OLD.concat().replace("1. e4 e5", "1. e4 c5"));
    assert_eq!(folder.check(CHECK), (1, "error[illegal-move]".into()));
}

#[test]
fn stale_entries_are_mentioned_and_an_update_drops_only_them() {
    let folder = accepted();
    folder.write("b.pgn", OLD[1]);
    folder.das("check --baseline known --update-baseline b.pgn");
    let both = folder.text("known");
    assert!(both.contains("\"b.pgn\"") && both.contains("\"games/a.pgn\""));
    assert!(!folder.das("check --baseline known b.pgn").stderr.contains("stale"));

    folder.write("b.pgn", "1. e4 *");
    let run = folder.das("check --baseline known b.pgn");
    assert!(run.status == 0 && run.stderr.contains("1 stale diagnostic"), "{}", run.stderr);
    folder.das("check --baseline known --update-baseline b.pgn");
    assert_eq!(folder.text("known"), accepted().text("known"));
}

#[test]
fn each_folder_may_name_its_own() {
    let folder = Folder::with(&[
        ("new/a.pgn", OLD[1]),
        ("old/a.pgn", OLD[1]),
        ("old/das.toml", "baseline = \"known.jsonl\""),
    ]);
    assert_eq!(folder.das("check old --update-baseline").status, 0);
    assert!(folder.text("old/known.jsonl").contains("\"file\":\"a.pgn\""));
    assert_eq!(folder.check("old"), (0, String::new()));
    assert_eq!(folder.check("."), (1, "error[illegal-move]".into()));
}

#[test]
fn what_is_no_baseline_is_neither_used_nor_replaced() {
    let later = "{\"version\":2,\"format\":\"das-baseline\"}\n";
    let folder = Folder::with(&[("a.pgn", OLD[1]), ("b.pgn", OLD[1]), ("later", later)]);
    for (arguments, words) in [
        ("--baseline missing", "there is no baseline"),
        ("--update-baseline", "needs `--baseline FILE`"),
        ("--baseline b.pgn --update-baseline", "is not a baseline"),
        ("--baseline later --update-baseline", "version 2"),
        ("--baseline known --update-baseline missing.pgn", "is not written"),
    ] {
        let run = folder.das(&format!("check a.pgn {arguments}"));
        assert!(run.status == 2 && run.stderr.contains(words), "{arguments}: {}", run.stderr);
    }
    assert_eq!([folder.text("b.pgn"), folder.text("later")], [OLD[1], later]);
    assert!(!folder.path("known").exists());
}
