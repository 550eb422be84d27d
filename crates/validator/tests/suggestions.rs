//! What is suggested for a failed move, and how often that is right.

use std::io::Read;

use das_parser::{Kind, Parser};
use das_record::{Diagnostic, Status};
use das_validator::Validator;
use fastrand::Rng;

struct Checker(Parser, Validator);

impl Checker {
    fn new() -> Checker {
        Checker(Parser::new(), Validator::default())
    }

    /// The first error about a move.
    fn error(&mut self, text: &str) -> Option<Diagnostic> {
        let report = self.1.suggest(text, self.0.parse(text), &Default::default());
        report.diagnostics.iter().find(|found| found.is_error() && found.ply.is_some()).cloned()
    }
}

#[track_caller]
fn error(text: &str) -> Diagnostic {
    Checker::new().error(text).expect("an error")
}

/// The text after the unsafe fix, which must leave a valid record.
fn fixed(text: &str) -> Option<String> {
    let (fix, mut mended) = (error(text).fix?, text.to_owned());
    assert!(!fix.is_safe);
    fix.edits.iter().rev().for_each(|edit| mended.replace_range(edit.span.range(), &edit.text));
    let Checker(mut parser, mut validator) = Checker::new();
    assert_eq!(
        validator.validate(&mended, parser.parse(&mended), &Default::default(), None).status,
        Status::Valid,
        "{mended}"
    );
    Some(mended)
}

/// Morphy against the Duke of Brunswick and Count Isouard, Paris 1858.
const OPERA: &str = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 \
    8. Nc3 c6 9. Bg5 b5 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 \
    15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0";

fn texts(error: Diagnostic) -> Vec<String> {
    error.suggestions.into_iter().map(|suggestion| suggestion.text).collect()
}

#[test]
fn each_kind_of_slip_is_mended() {
    for (meant, written) in [
        ("6. Bc4", "6. Nc4"),
        ("6. Bc4", "6. Ba4"),
        ("6. Bc4", "6. Bc5"),
        ("6. Bc4", "6. Bc9"),
        ("6. Bc4", "6. Zc4"),
        ("6. Bc4", "6. Bc"),
        ("6. Bc4", "6. B4c"),
        ("6. Bc4", "6. Bc44"),
        ("9. Bg5", "9. g5"),
        ("10. Nxb5", "10. Nxb6"),
        ("12. O-O-O", "12. O-O"),
    ] {
        assert_eq!(texts(error(&OPERA.replace(meant, written)))[0], meant, "{written}");
    }
    assert_eq!(texts(error(&OPERA.replace("Nbd7", "Nd7")))[0], "11... Nbd7");
}

#[test]
fn a_slip_that_shows_later_is_found() {
    let error = error(&OPERA.replace("7. Qb3", "7. Qd3"));
    assert_eq!((error.ply, texts(error.clone())), (Some(25), vec!["7. Qb3".to_owned()]));
    assert_eq!(
        error.question.unwrap(),
        "the slip may be earlier: was it 7. Qb3 (not Qd3)? It is the only near miss with which \
         the whole record replays"
    );
}

#[test]
fn evidence_replaces_only_the_help_that_offers_the_same_move() {
    let same = error(&OPERA.replace("6. Bc4", "6. Bac4"));
    assert_eq!((same.help.clone(), texts(same)), (None, vec!["6. Bc4".to_owned()]));
    let other = error(&OPERA.replace("Nbd7", "Ned7"));
    assert_eq!(other.help.as_deref(), Some("Nfd7 or Nbd7 goes to d7"));
}

#[test]
fn swapped_moves_are_put_back() {
    let text = OPERA.replace("6. Bc4 Nf6", "6. Nf6 Bc4");
    assert_eq!(texts(error(&text)), ["6. Bc4 and 6... Nf6"]);
    assert!(fixed(&text).unwrap().contains("6. Bc4 {was Nf6} Nf6 {was Bc4} 7."));
    let text = OPERA.replace("13. Rxd7 Rxd7 14. Rd1", "13. Rd1 Rxd7 14. Rxd7");
    assert_eq!(texts(error(&text))[0], "13. Rxd7 and 14. Rd1");
}

#[test]
fn a_move_that_was_left_out_is_found_but_not_fixed() {
    let missing = error(&OPERA.replace("6. Bc4 Nf6", "6. Bc4"));
    assert_eq!(
        missing.question.unwrap(),
        "is a move missing before Qb3? With 6... Nf6, the rest of the main line replays"
    );
    assert_eq!((missing.help, missing.fix), (None, None));
    assert_eq!(texts(error(&OPERA.replace("9. Bg5 b5", "9. Bg5 5"))), ["9... b5"]);
    let two_faults = OPERA.replace("6. Bc4 Nf6", "6. Bc4").replace("17. Rd8#", "17. Rc8#");
    assert!(error(&two_faults).question.unwrap().ends_with("replay through 16... Nxb8"));
    let any = error("1. e4 e5 2. Nf3 3. Bc4 Bc5 4. O-O d6 5. d3 *").question.unwrap();
    assert!(any.starts_with("is a move missing before Bc4? With any of "), "{any}");
}

#[test]
fn moves_that_were_written_twice_are_found_but_not_fixed() {
    for (once, question) in [
        ("Bc4 ", "is 6. Bc4 written twice? Without the second, the rest of the main line replays"),
        ("6. Bc4 Nf6 7. Qb3 Qe7 ", "are the moves from 6. Bc4 to 7... Qe7 written twice?"),
    ] {
        let error = error(&OPERA.replace(once, &once.repeat(2)));
        assert!(error.question.unwrap().starts_with(question), "{once}");
        assert_eq!(error.fix, None);
    }
    let at_the_end = error("1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Bg5 *");
    assert_eq!(at_the_end.question.unwrap(), "is 4. Bg5 written twice?");
    assert_eq!((at_the_end.suggestions, at_the_end.fix), (vec![], None));
}

#[test]
fn without_evidence_no_move_is_picked_from_many() {
    for text in [
        "[FEN \"5k4/10/4p5/10/10/4M5/10/10/10/5K4 w - - 0 1\"]\n\n1. Mxe8 *",
        "1. e4 e5 2. Nf3 d6 3. Bb5+ Nc6 4. O-O Nd4 *",
        "1. f3 e5 2. g4 Qh4# 3. a3 a6 *",
    ] {
        let error = error(text);
        assert_eq!((error.suggestions, error.question), (vec![], None), "{text}");
    }
}

#[test]
fn a_move_is_advised_once() {
    let tie = error("1. d4 d5 2. Nf3 Nf6 3. Nd2 *");
    assert_eq!((tie.help.is_some(), tie.question), (true, None));
    for text in [&OPERA.replace("Nbd7", "Nd7"), "1. d4 d5 2. Nf3 Nf6 3. Nd2 e6 4. Nc3 *"] {
        let decided = error(text);
        assert_eq!((decided.help, decided.question.is_some()), (None, true), "{text}");
    }
}

#[test]
fn a_check_mark_decides_between_equals() {
    assert_eq!(texts(error("1. e4 f5 2. Qh6+ *")), ["2. Qh5+"]);
    assert_eq!(texts(error("1. e4 d5 2. Bc5+ *")), ["2. Bb5+"]);
}

#[test]
fn the_fix_keeps_the_original_after_the_annotation() {
    let text = OPERA.replace("10. Nxb5", "10. Nxb6!!");
    assert_eq!(fixed(&text).unwrap(), OPERA.replace("10. Nxb5", "10. Nxb5!! {was Nxb6}"));
}

#[test]
fn there_is_no_fix_unless_exactly_one_near_miss_mends_the_whole_record() {
    let ambiguous = "1. d4 d5 2. Nf3 Nf6 3. Nd2 *";
    assert_eq!(texts(error(ambiguous)), ["3. Nbd2", "3. Nfd2"]);
    assert_eq!(fixed(ambiguous), None);
    let two_slips = OPERA.replace("5. Qxf3", "5. Qxf4").replace("17. Rd8#", "17. Rc8#");
    assert_eq!(texts(error(&two_slips)), ["5. Qxf3"]);
    assert!(error(&two_slips).question.unwrap().ends_with("replay through 16... Nxb8"));
    assert_eq!(fixed(&two_slips), None);
    let faulty_variation = OPERA.replace("5. Qxf3", "5. Qxf4").replace("Rd8 ", "Rd8 (12... Ra1) ");
    assert_eq!(fixed(&faulty_variation), None);
    assert_eq!(fixed("1. e4 e5 2. Nf3 Nc6 3. Ke7 *"), None, "White's move may be missing");
    let skipped_number = OPERA.replace("5. Qxf3", "6. Qxf4");
    assert_eq!(fixed(&skipped_number), None);
}

#[test]
fn a_variation_is_mended_from_its_own_moves() {
    let text =
        "1. e4 e5 (1... c5 (1... e6 2. d4) 2. Nf3 d6 3. d4 cxd4 4. Nxd5 Nf6 5. Nb5) 2. Nc3 *";
    assert_eq!(texts(error(text)), ["4. Nxd4"]);
    assert_eq!(fixed(text).unwrap(), text.replace("Nxd5", "Nxd4 {was Nxd5}"));
}

#[test]
fn das_suffixes_other_letters_and_coordinates() {
    let das = "[Variant \"Das\"]\n[FEN \"10/8k1/10/10/10/1S8/10/N8K/10/10 w - - 0 1\"]\n\n";
    assert_eq!(texts(error(&format!("{das}1. Nb5F Ki8 2. Tb7 *"))), ["1. Nb5T"]);
    assert_eq!(texts(error(&format!("{das}1. Nb5T Ki8 2. Fb10 *"))), ["2. Tb10"]);
    let german = "[PieceLetters \"de\"]\n\n1. e4 e5 2. Sf4 Sc6 3. Sxe5 *";
    assert_eq!(texts(error(german)), ["2. Sf3"]);
    assert_eq!(texts(error("1. e2e4 e7e5 2. g1f4 b8c6 3. f3e5 *")), ["2. Nf3"]);
}

#[test]
fn a_search_that_was_cut_short_claims_no_uniqueness() {
    let text = format!("{}Nf3 e5 Nxe6 *", "Nf3 Nf6 Ng1 Ng8 ".repeat(200));
    let error = error(&text);
    assert_eq!((&*error.suggestions[0].text, error.fix), ("402. Nxe5", None));
}

#[derive(Clone, Copy, Debug)]
enum Slip {
    /// A letter, file, digit or sign becomes another of its kind.
    Wrong,
    Missing,
    Extra,
    LeftOut,
    Twice,
}

impl Slip {
    fn plant(self, word: &str, kinds: &[&str], rng: &mut Rng) -> String {
        let mut letters: Vec<char> = word.chars().collect();
        let len = word.trim_end_matches(['+', '#']).len();
        let (at, any) = (rng.usize(..len), kinds.concat());
        let kind =
            kinds.iter().find(|kind| kind.contains(letters[at])).map_or(&any[..], |kind| kind);
        let pick = |rng: &mut Rng, from: &str| char::from(from.as_bytes()[rng.usize(..from.len())]);
        match self {
            Slip::Wrong => letters[at] = pick(rng, &kind.replace(letters[at], "")),
            Slip::Missing => _ = letters.remove(at),
            Slip::Extra => letters.insert(rng.usize(..=len), pick(rng, &any)),
            Slip::LeftOut => letters.clear(),
            Slip::Twice => return format!("{word} {word}"),
        }
        letters.into_iter().collect()
    }
}

/// Plants a slip in each game. Returns how many get an error, and of those how many get the true
/// move first, how many an unsafe fix, and how many a wrong one.
fn measure(games: &[&str], slip: Slip, kinds: &[&str], seed: u64) -> [usize; 4] {
    let (mut checker, rng, mut counts) = (Checker::new(), &mut Rng::with_seed(seed), [0; 4]);
    for &game in games {
        let tokens = checker.0.parse(game).tokens.iter().filter(|token| token.kind.is_move());
        let moves: Vec<_> =
            tokens.filter(|token| token.kind != Kind::Null).map(|token| token.span).collect();
        let Some((ply, span)) = rng.choice(moves.into_iter().enumerate()) else { continue };
        let (word, mut text) = (span.of(game), game.to_owned());
        text.replace_range(span.range(), &slip.plant(word, kinds, rng));
        let Some(error) = checker.error(&text) else { continue };
        let truth =
            format!("{}{} {word}", ply / 2 + 1, if ply.is_multiple_of(2) { "." } else { "..." });
        let [first, truth] = [error.suggestions.first().map_or("", |first| &first.text), &truth]
            .map(|text| text.trim_end_matches(['+', '#']));
        let is_right = match slip {
            Slip::Twice => error.question.is_some_and(|asked| {
                asked.starts_with(&format!("is {truth}")) && asked.contains("twice")
            }),
            _ => first == truth,
        };
        let is_fixed = error.fix.is_some();
        for (count, holds) in
            counts.iter_mut().zip([true, is_right, is_fixed, is_fixed && !is_right])
        {
            *count += usize::from(holds);
        }
    }
    counts
}

fn records(mut text: &str) -> Vec<&str> {
    let (mut parser, mut records) = (Parser::new(), Vec::new());
    while !text.is_empty() {
        let (record, rest) = text.split_at(parser.parse(text).len);
        records.push(record);
        text = rest;
    }
    records
}

/// The weights were chosen with seed 1 on every 46th master game from the first; this takes other
/// games and another seed.
#[test]
#[ignore = "needs ../shared/chess"]
fn the_true_move_comes_first_in_most_slips() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    let packed = std::fs::File::open(format!("{root}/../shared/chess/masters.pgn.gz")).unwrap();
    let mut bytes = Vec::new();
    flate2::read::MultiGzDecoder::new(packed).read_to_end(&mut bytes).unwrap();
    let masters = String::from_utf8_lossy(&bytes);
    let real: Vec<&str> = records(&masters).into_iter().skip(23).step_by(46).take(1000).collect();
    let das = std::fs::read_to_string(format!("{root}/tests/data/das/games.pgn")).unwrap();
    let sets = [
        ("masters.pgn", real, ["KQRBN", "abcdefgh", "12345678"]),
        ("das/games.pgn", records(&das), ["KQRBNSVACMETF", "abcdefghij", "0123456789"]),
    ];
    for (name, games, kinds) in sets {
        assert_eq!(games.len(), 1000);
        for slip in [Slip::Wrong, Slip::Missing, Slip::Extra, Slip::LeftOut, Slip::Twice] {
            let [failed, first, fixed, misfixed] = measure(&games, slip, &kinds, 2);
            let share = 100.0 * first as f64 / failed as f64;
            println!(
                "{name}, {slip:?}: {first} of {failed} first ({share:.1}%); {fixed} fixes, {misfixed} wrong"
            );
            // A move that was left out leaves no trace unless its man moves again.
            let least = if matches!(slip, Slip::LeftOut) { 60.0 } else { 80.0 };
            assert!(failed > 700 && (share >= least || name != "masters.pgn"));
        }
    }
}
