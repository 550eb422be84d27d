use das_import::Format;
use das_record::Code;

use crate::read;

const ENTRY: &str = "algebraic: {white: [Kc6, Qh1, Rh2], black: [Ka7, Qg8]}\nstipulation: '#9'\n";

#[track_caller]
fn assert_past_limit(format: Format, file: &str) {
    let records = read(format, file);
    let mut all = records.iter().flat_map(|read| &read.record.diagnostics);
    assert!(all.any(|diagnostic| diagnostic.code == Code::LimitExceeded));
    let written: usize = records.iter().map(|read| read.record.pgn.len()).sum();
    assert!(written < 200_000 + 4 * file.len(), "{written}");
}

#[test]
fn aliases_cannot_multiply_an_entry() {
    let levels = (1..30).map(|level| format!("k{level}: &a{level} [*a{0}, *a{0}]\n", level - 1));
    assert_past_limit(Format::Olive, &format!("k: &a0 [x]\n{}", levels.collect::<String>()));
}

#[test]
fn nesting_is_bounded() {
    assert_past_limit(Format::Olive, &format!("k:\n{}x", "- ".repeat(100_000)));
    assert_past_limit(Format::Olive, &"[".repeat(300_000));
}

#[test]
fn any_moves_cannot_multiply_a_solution() {
    assert_past_limit(Format::Olive, &format!("{ENTRY}solution: 1.{}", "Q~ ".repeat(20)));
}

#[test]
fn a_solution_has_a_most_words() {
    assert_past_limit(Format::Olive, &format!("{ENTRY}solution: {}", "a ".repeat(100_001)));
}

#[test]
fn the_longest_line_fits_the_stack() {
    let line = "Rh3 Qg7 Rh2 Qg8 ".repeat(200);
    let records = read(Format::Olive, &format!("{ENTRY}options: [Duplex]\nsolution: 1.{line}"));
    assert!(records[0].moves().contains("256. Rh2 Qg8 {Rh3 Qg7"));
}

#[test]
fn twins_are_counted() {
    let twins = "Twin PolishType ".repeat(1_000);
    assert_past_limit(Format::Popeye, &format!("Begin Stip #1 Fors k7/8/K7 {twins} End"));
}

#[test]
fn an_epd_line_has_a_most_moves() {
    assert_past_limit(Format::Epd, &format!("k7/8/K7/8/8/8/8/8 w - - bm {};", "Kb6 ".repeat(600)));
}

#[test]
fn skipping_finds_the_next_entry_wherever_the_pieces_end() {
    for (format, opening, entry, next) in [
        (Format::Epd, "", "a long line\n", "next"),
        (Format::Olive, "", "---\na: b ---\n----\n---", "\nnext"),
        (Format::Popeye, "Begin ", "Stip #1 Nextdoor NextProblem", " next"),
    ] {
        let file = format!("{entry}{next}");
        for cut in 0..file.len() {
            let mut framer = format.framer().unwrap();
            framer.frame(opening, false);
            let (first, second) = file.split_at(cut);
            let found = framer.skip(first).or_else(|| Some(cut + framer.skip(second)?));
            assert_eq!(found, Some(entry.len()), "{format:?} at {cut}");
        }
    }
}
