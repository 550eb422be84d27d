//! `das edit`

use std::fs;

use crate::{
    folder::Folder,
    support::{self, codes, das_with},
};

fn edit(options: &str, input: &str) -> String {
    das_with(&Vec::from_iter(["edit"].into_iter().chain(options.split(' '))), input).stdout
}

/// Each row is options, a text and what becomes of it. `'` stands for a double quote.
#[track_caller]
fn assert_edits(rows: &[(&str, &str, &str)]) {
    for (options, before, after) in rows {
        for ending in ["\n", "\r\n"].into_iter().take(1 + usize::from(before.contains('\n'))) {
            let [before, after] =
                [before, after].map(|text| text.replace('\'', "\"").replace('\n', ending));
            assert_eq!(edit(options, &before), after, "{options}");
        }
    }
}

#[test]
fn tags_change_and_nothing_else_does() {
    let game = "[Site  'x']\n[White 'A']\n[Foo 'b']\n\n1.e4   Ke3 *\n";
    assert_edits(&[
        ("--set site=a\\b", game, "[Site  'a\\\\b']\n[White 'A']\n[Foo 'b']\n\n1.e4   Ke3 *\n"),
        (
            "--set Event=E --set Round=2 --set Z=z --delete foo",
            game,
            "[Event 'E']\n[Site  'x']\n[Round '2']\n[White 'A']\n[Z 'z']\n\n1.e4   Ke3 *\n",
        ),
        (
            "--rename Site=Foo --rename Foo=Site",
            game,
            "[Foo  'x']\n[White 'A']\n[Site 'b']\n\n1.e4   Ke3 *\n",
        ),
        ("--rename Site=Foo", game, game),
        ("--keep-tags Black", game, "1.e4   Ke3 *\n"),
        ("--keep-tags Black --set A=a", game, "[A 'a']\n\n1.e4   Ke3 *\n"),
        (
            "--keep-tags roster",
            "[A 'a']\n[Date '?']\n[Variant 'Atomic']\n\n1. e4 *",
            "[Date '?']\n[Variant 'Atomic']\n\n1. e4 *",
        ),
        (
            "--set A=a",
            "[B 'b'] 1. e4 *\n\n1. d4 *\n",
            "[B 'b'] [A 'a'] 1. e4 *\n\n[A 'a']\n\n1. d4 *\n",
        ),
        ("--set B=c", "[B b]\n\n1. e4 *", "[B 'c']\n\n1. e4 *"),
        ("--set Result=1-0", "[Result '*']\n\n1. e4 *", "[Result '1-0']\n\n1. e4 1-0"),
        ("--set Variant=Das", "1. e4 e5 *", "1. e4 e5 *"),
    ]);
}

#[test]
fn a_tag_that_is_set_and_deleted_again_leaves_every_byte() {
    for row in support::table("tests/data/quirks/expected.tsv") {
        let bytes = fs::read(support::root().join("tests/data/quirks").join(&row[0])).unwrap();
        let marked = das_with(&["edit", "--set", "Mark=1"], &bytes);
        assert_ne!(marked.bytes, bytes, "{}", row[0]);
        assert!(!marked.stderr.contains("unwritable"), "{}: {}", row[0], marked.stderr);
        assert_eq!(
            das_with(&["edit", "--delete", "Mark"], &marked.bytes).bytes,
            bytes,
            "{}",
            row[0]
        );
    }
}

#[test]
fn only_what_has_one_right_value_is_repaired() {
    let mate = "[Result '1-0']\n[PlyCount '9']\n\n1. f3 e5 2. g4 Qh4# 1-0\n";
    assert_edits(&[
        ("--repair", mate, "[Result '0-1']\n[PlyCount '4']\n\n1. f3 e5 2. g4 Qh4# 0-1\n"),
        ("--repair", "[Result '1-0']\n\n1. e4 ; c\n", "[Result '1-0']\n\n1. e4 ; c\n1-0\n"),
        (
            "--repair",
            "[Date '31/12/2019']\n\n1. e4 0-1",
            "[Date '2019.12.31']\n[Result '0-1']\n\n1. e4 0-1",
        ),
        (
            "--repair",
            "[Variant 'Atomic']\n[Result '*']\n1. e4 0-1",
            "[Variant 'Atomic']\n[Result '0-1']\n1. e4 0-1",
        ),
    ]);
    let run = das_with(&["edit", "--repair"], mate.replace('\'', "\""));
    assert!(run.status == 0 && run.stderr.ends_with("changed 1 of 1 record\n"), "{}", run.stderr);
    for (text, code) in [
        ("[Result '1-0']\n\n1. e4 0-1", "result-mismatch"),
        ("[Result '1-0']\n[PlyCount '80']\n\n1. e4", "ply-count"),
        ("[PlyCount '3']\n\n1. e4 Ke3 2. d4 *", "illegal-move"),
        ("[Date '05/06/2019']\n\n1. e4 *", "unwritable-record"),
        ("[Date '2019-02-31']\n\n1. e4 *", "bad-date"),
        ("[Result '+:-']\n\n+:-", "odd-result"),
    ] {
        let text = text.replace('\'', "\"");
        let run = das_with(&["edit", "--repair"], &text);
        assert!(run.stdout == text && run.stderr.contains(code), "{}{}", run.stdout, run.stderr);
    }
}

#[test]
fn commands_go_and_prose_stays() {
    assert_edits(&[
        (
            "--strip clk,eval",
            "1. e4 { [%eval 0.1] [%clk 0:01] } 1... e5{[%clk\n1]}2. d4 *",
            "1. e4 1... e5 2. d4 *",
        ),
        (
            "--strip clk",
            "1. e4 {Good [%clk 1] move [%cal Ga1a2][%clkx 2] [a]} *",
            "1. e4 {Good move [%cal Ga1a2][%clkx 2] [a]} *",
        ),
        (
            "--strip all",
            "[A '[%clk 1]']\n\n{[%csl Ra1]}\n1. e4 (1. d4 {[%a]}) ; so ([%b]\ne5 {} *",
            "[A '[%clk 1]']\n\n1. e4 (1. d4) ; so (\ne5 {} *",
        ),
    ]);
}

#[test]
fn every_line_is_cut() {
    assert_edits(&[
        (
            "--cut 2",
            "[PlyCount '4']\n\n1. e4 (1. d4 d5 2. c4) e5! {a} 2. Nf3 (2. f4)\nNc6 1-0\n",
            "[PlyCount '2']\n\n1. e4 (1. d4 d5) e5! {a} 1-0\n",
        ),
        ("--cut 1", "[Variant 'Crazyhouse']\n1.P@e4 N@f6 *", "[Variant 'Crazyhouse']\n1.P@e4 *"),
        ("--cut 1 --repair", "1. b3 g8 2. Nb5T", "1. b3"),
        ("--cut 1 --repair", "1. e4 e5", "1. e4 *"),
        ("--cut 2", "1. e4 e5 *", "1. e4 e5 *"),
    ]);
}

#[test]
fn openings_are_found_by_position() {
    let named =
        edit("--openings", "1. Nf3 Nc6 2. e4 e5 3. Bb5 h5 4. O-O *\n\n[Variant \"Das\"]\n1. e4 *");
    assert!(named.starts_with("[ECO \"C60\"]\n[Opening \"Ruy Lopez\"]\n\n1. Nf3"), "{named}");
    assert_eq!(named.matches("ECO").count(), 1);
    let folder = Folder::with(&[
        ("das.tsv", "eco\tname\tpgn\nS1\tPawn\t1. b3\nS2\tAmazon\t1. b3 j6 2. Aa3\n"),
        ("eco.pgn", "[ECO \"A\"]\n[Variation \"v\"]\n1. d4 *\n[ECO \"B00\"]\n1. e4 *"),
        ("bad.tsv", "eco\tname\tpgn\nA00\tx\t1. e4 Ke3\n"),
    ]);
    let run = |book: &str, game| folder.das_in("", &format!("edit --openings={book}"), game);
    assert!(
        run("das.tsv", "[Variant \"Das\"]\n1. Aa3 j6 2. b3 *")
            .stdout
            .contains("[Opening \"Amazon\"]")
    );
    assert_eq!(
        run("eco.pgn", "[Variation \"old\"]\n\n1. e4 e5 *").stdout,
        "[ECO \"B00\"]\n\n1. e4 e5 *"
    );
    assert!(run("bad.tsv", "").stderr.contains("line 2: "));
}

#[test]
fn files_are_rewritten_in_their_own_encoding() {
    let encode = |text: &str| encoding_rs::WINDOWS_1251.encode(text).0.into_owned();
    let games = |name: &str| {
        encode(&format!("[White \"Александр Петров\"]\n1. e4 *\n\n[Black \"{name}\"]\n1. d4 *\n"))
    };
    let folder = Folder::with(&[
        ("m.tsv", "tag\told\tnew\nPlayer\tTal,M\tТаль\n"),
        ("m.csv", "Black,Таль,\"Tal,M\"\n"),
    ]);
    folder.write("g.pgn", games("Tal,M"));
    let guessed = folder.das("edit --map m.tsv --write g.pgn");
    assert!(
        guessed.status == 1 && guessed.stderr.contains("would change 1 of 2"),
        "{}",
        guessed.stderr
    );
    assert_eq!(folder.das("edit --set White=王 --encoding cp1251 --write g.pgn").status, 1);
    assert_eq!(folder.bytes("g.pgn"), games("Tal,M"));
    assert_eq!(folder.das("edit --map m.tsv --encoding cp1251 --write g.pgn").status, 0);
    assert_eq!(folder.bytes("g.pgn"), games("Таль"));
    let diff = folder.das("edit --map m.csv --diff g.pgn");
    assert!(diff.status == 1 && diff.stdout.contains("\n+[Black \"Tal,M\"]\n"), "{}", diff.stdout);
    assert_eq!(folder.das("edit --map m.csv -o g.pgn g.pgn").status, 0);
    assert_eq!(folder.bytes("g.pgn"), games("Tal,M"));
}

#[test]
fn bad_arguments_and_changes_that_join_records_write_nothing() {
    let games = "[Event \"a\"]\n\n1. e4\n\n[Event \"b\"]\n\n1... e5 *\n";
    let folder = Folder::with(&[("g.pgn", games), ("twice.tsv", "A\tb\tc\nA\tb\td\n")]);
    for options in [
        "-q",
        "--set A",
        "--set A]=b",
        "--set A=b\nc",
        "--set Result=2",
        "--set A=b --delete a",
        "--rename A",
        "--strip [%clk]",
        "--map twice.tsv",
        "--map missing",
        "--openings=g.pgn",
        "--delete Event",
    ] {
        assert_eq!(folder.das(&format!("edit {options} --write g.pgn")).status, 2, "{options}");
        assert_eq!(folder.text("g.pgn"), games);
    }
}

#[test]
fn values_that_cannot_be_right_are_warned_of() {
    for (name, code, good, bad) in [
        ("BlackElo", "bad-rating", "2750|0|?|-||1500?|unknown", "27500|-5|25OO"),
        ("ECO", "bad-eco", "A00|E99|B20a1|?", "F20|B2|B200|Sicilian"),
        (
            "TimeControl",
            "bad-time-control",
            "300|0.5+0.1|40/7200:3600+30|*60|-",
            "5+|-300|40/|blitz",
        ),
    ] {
        let found = |values: &str| {
            codes(
                &[],
                String::from_iter(
                    values.split('|').map(|value| format!("[{name} \"{value}\"]\n*\n\n")),
                ),
            )
        };
        assert_eq!(found(good), "");
        assert_eq!(found(bad), vec![code; bad.split('|').count()].join(" "));
    }
}

#[test]
fn options_that_need_no_rules_apply_to_other_variants() {
    let game = "[Site \"x\"]\n[Variant \"Crazyhouse\"]\n\n1. e4! {a} (1. d4 (1. c4)) N@f6 $2 *\n\n";
    let run =
        das_with(&["convert", "--no-comments", "--no-nags", "--no-variations", "--no-tags"], game);
    assert_eq!(run.stdout, "[Variant \"Crazyhouse\"]\n\n1. e4 N@f6 *\n\n");
    assert!(!run.stderr.contains("unwritable"), "{}", run.stderr);
    assert!(
        das_with(&["convert", "--no-comments", "--one-line"], game)
            .stderr
            .contains("without `--one-line`")
    );
}

#[test]
fn no_record_is_edited_into_one_that_is_too_long() {
    let long = format!("1. e4 {}*\n", format!("{{{}}}\n", "x".repeat(1 << 10)).repeat(17 << 10));
    for (rest, is_refused) in [
        ("\n[Event \"b\"]\n\n1. d4 *\n", false),
        ("[Event \"b\"]\n\n1. d4 *\n", true),
        ("\n[Event \"b\"]\n\n{Its own.}\n\n1. d4 *\n", true),
    ] {
        let run = das_with(&["edit", "--delete", "Event"], &(long.clone() + rest));
        assert_eq!(run.stderr.contains("game 2 would become a part"), is_refused, "{rest}");
        assert_eq!(run.stdout.ends_with("*\n\n1. d4 *\n"), !is_refused, "{rest}");
    }
}

#[test]
fn no_record_is_edited_into_the_line_comment_before_it() {
    let games = "[White \"a\"]\n\n1. e4 ; c [Event \"b\"]\n[Site \"b\"]\n1. d4 *\n";
    let run = das_with(&["edit", "--keep-tags", "White"], games);
    assert_eq!(run.status, 2);
    assert!(run.stderr.contains("game 2 would become a part of the one before"), "{}", run.stderr);
}
