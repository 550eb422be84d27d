//! Diagrams fit to publish.

use std::fs;

use resvg::tiny_skia::Pixmap;

use crate::support::{das, das_with};

const VALKYRIE: &str = "10/10/10/10/10/4V5/10/10/10/10";

fn svg(arguments: &[&str], record: &str) -> String {
    let run = das_with(&[&["show", "--to", "svg"], arguments].concat(), record);
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.stdout
}

#[test]
fn a_problem_has_its_author_stipulation_and_count_as_text() {
    let record = "[Author \"A <b> & \u{1}B\"]\n[FEN \"kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1\"]\n[Stipulation \"#2\"]\n\n1. Ra6 *";
    let drawn = svg(&[], record);
    for text in [">A &lt;b&gt; &amp; B<", ">#2<", ">(3+4)<"] {
        assert!(drawn.contains(text), "{text}");
    }
    assert!(!svg(&["--ply", "1"], record).contains(">#2<"));
    assert_eq!(das_with(&["show", "--to", "png"], record).status, 0);
}

#[test]
fn only_the_outside_squares_in_use_are_drawn() {
    let labels = |outside: &str| {
        let drawn = svg(&["--fen", &format!("{VALKYRIE}{outside}")], "");
        [">l<", ">r<"].map(|label| drawn.matches(label).count())
    };
    assert_eq!([labels(""), labels("[A]"), labels("[ACc]")], [[0, 0], [1, 0], [1, 2]]);
}

#[test]
fn shapes_come_from_the_comments_of_the_move_shown() {
    let game =
        "{[%csl Rd5]} 1. e4 {[%cal Ge2e4, Bg1f3,Ga1j10] [%csl Ye4]} (1. d4 {[%cal Rd2d4]}) e5 *";
    let shapes = |ply| {
        let drawn = svg(&["--ply", ply], game);
        ["fill-opacity=\".8\"", "fill-opacity=\".3\""].map(|shape| drawn.matches(shape).count())
    };
    assert_eq!([shapes("0"), shapes("1"), shapes("2")], [[0, 1], [2, 1], [0, 0]]);
}

#[test]
fn a_teaching_diagram_needs_no_kings() {
    let moves = das(&["show", "--fen", VALKYRIE, "--moves-of", "e5"]);
    assert_eq!((moves.status, moves.stdout.matches("[.]").count()), (0, 16));
    let lesson = format!("[FEN \"{VALKYRIE} w - - 0 1\"]\n\n{{[%cal Ge5g9,Re5j10]}} *");
    assert_eq!(svg(&[], &lesson).matches("fill-opacity=\".8\"").count(), 2);
    let one_king = lesson.replace("4V5", "4V4K");
    assert_eq!(["show", "check"].map(|command| das_with(&[command], &one_king).status), [0, 1]);
    assert_eq!(das_with(&["show"], one_king.replace('*', "1. Vg9 *")).status, 1);
}

#[test]
fn one_run_draws_every_record() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| format!("{}/{name}", folder.path().display());
    for (output, file) in [("p.svg", "p-5.svg"), ("all/", "all/das-5.svg")] {
        assert_eq!(das(&["show", "samples/problems/das.pgn", "-o", &path(output)]).status, 0);
        let fifth = svg(&["samples/problems/das.pgn", "--game", "5"], "");
        assert_eq!(fs::read_to_string(path(file)).unwrap(), fifth);
    }
    assert_eq!(fs::read_dir(path("all")).unwrap().count(), 5);
}

#[test]
fn a_png_has_its_men_and_its_letters() {
    let record = |author: &str| {
        format!(
            "[Author \"{author}\"]\n[FEN \"k7/8/1K6/8/8/8/8/7R w - - 0 1\"]\n[Stipulation \"#1\"]\n\n*"
        )
    };
    let png = |author| {
        let run = das_with(&["show", "--to", "png", "--size", "223"], record(author));
        Pixmap::decode_png(&run.bytes).unwrap()
    };
    let (short, long) = (png("Я"), png("ЯЯЯЯЯЯ"));
    let ink = |it: &Pixmap| it.pixels().iter().filter(|pixel| pixel.red() < 100).count();
    assert_eq!((short.width(), short.height()), (223, long.height()));
    assert!(500 < ink(&short) && ink(&short) < ink(&long));
}
