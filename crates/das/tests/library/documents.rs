use das::{Cancel, Checker, Document, Record, Syntax, Verdict};
use fastrand::Rng;

use crate::one;

fn seen(records: &[Record]) -> Vec<String> {
    let record = |record: &Record| {
        let diagnostics =
            record.diagnostics().iter().map(|it| (it.to_string(), it.range(), it.fix()));
        let facts = (record.number(), record.range(), record.status(), record.verdict());
        format!("{facts:?} {:?} {}", Vec::from_iter(diagnostics), record.text())
    };
    records.iter().map(record).collect()
}

#[test]
fn after_any_edit_a_document_equals_its_text_checked_anew() {
    let games =
        ["[Event \"a\"]\n\n1. e4+ {ё} e5 *\n\n", "1. d4 d4 * ", "[Event \"b\"]\n{", "Prose\n\n"];
    let pieces = ["", "{", "}", "\n", "\n\n", "[Event \"", " 1-0 ", "é", "(", "1. c4 *\n\n", "\r"];
    let (mut rng, checker) = (Rng::with_seed(1), Checker::new().proofs(false));
    let long = format!("[Event \"c\"]\n\n1. e4 {{{}}} *\n\n", "word ".repeat(900));
    let mut game =
        |_| if rng.u8(..8) == 0 { &*long } else { games[rng.usize(..9) % 8 % games.len()] };
    let mut document = Document::new(&checker, None, &String::from_iter((0..150).map(&mut game)));
    for step in 0..60 {
        let text = document.text().to_owned();
        let boundary =
            |at: usize| (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap();
        let near = document.records()[rng.usize(..document.records().len())].range().start;
        let start = boundary((near + rng.usize(..30)).saturating_sub(5));
        let range = start..boundary(start + [0, 1, 40][step % 3]);
        let new = pieces[rng.usize(..pieces.len())];
        if step % 2 == 0 {
            document.edit(range.clone(), new).unwrap();
        } else {
            document.set_text(&[&text[..range.start], new, &text[range.end..]].concat());
        }
        let (own, anew) = (seen(document.records()), seen(&checker.check_str(document.text())));
        assert!(own == anew, "step {step}: {range:?} became {new:?}");
    }
    assert!(document.edit(0..usize::MAX, "").is_err());
}

#[test]
fn only_problems_that_changed_are_proved_again() {
    let pgn = "[FEN \"kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1\"]\n[Stipulation \"#2\"]\n\n1. Ra5 *\n\n";
    let epd = "kbK5/pp6/1P6/8/8/8/8/R7 w - - bm Ra5; dm 2;\n";
    for text in [pgn, epd] {
        let mut document = Document::new(&Checker::new(), None, &text.repeat(3));
        let prove = |document: &Document| {
            let mut proved = Vec::new();
            document.proofs().unwrap().run(&Cancel::new(), |one| proved.push(one));
            proved
        };
        let late = prove(&document);
        assert_eq!(
            prove(&document).into_iter().map(|it| document.accept(it)).filter(|&it| it).count(),
            3
        );
        assert!(document.proofs().is_none());

        let key = document.text().find("Ra5").unwrap();
        document.edit(key..key + 3, "Ra1a6").unwrap();
        assert!(!late.into_iter().any(|late| document.accept(late)));
        let [again] = prove(&document).try_into().unwrap();
        assert!(document.accept(again));
        assert_eq!(document.records()[0].verdict(), Some(Verdict::Sound));
        assert_eq!(seen(document.records()), seen(&Checker::new().check_str(document.text())));
    }
}

#[test]
fn a_record_tells_what_stands_at_an_offset() {
    let text = "[Event \"a\"] 1. e4! {x} (1. d4 d5) e5 *";
    let record = one(text);
    let words: Vec<_> = record.syntax().into_iter().map(|(range, _)| &text[range]).collect();
    assert_eq!(words.join("|"), "Event|a|1.|e4|!|{x}|(|1.|d4|d5|)|e5|*");
    assert_eq!(record.syntax()[5].1, Syntax::Comment);
    let at = |word| text.find(word).unwrap();
    assert_eq!(record.move_at(at("d5") + 1).unwrap().1.uci(), "d7d5");
    assert!(record.move_at(at("{x}")).is_none());
    assert_eq!(record.position_at(at("1. d4")), record.start());
    assert_eq!(record.position_at(at("d5")), one("1. d4 *").end());
    assert_eq!(record.position_at(at("e5")), one("1. e4 *").end());

    let faulty = one("1. e4 (1. Ke2 d5) e5 *");
    let known = [10, 14, 18].map(|offset| faulty.position_at(offset).is_some());
    assert_eq!(known, [true, false, true]);
}

#[test]
fn a_text_is_formatted_with_its_own_line_endings() {
    let formatted = Checker::new().format("\u{feff}1. e2-e4 *\r\n\r\n1. e4 Ke7 *\r\n");
    assert!(formatted.starts_with("\u{feff}[Event \"?\"]\r\n"), "{formatted}");
    assert!(formatted.ends_with("\r\n1. e4 *\r\n\r\n1. e4 Ke7 *\r\n\r\n"), "{formatted}");
    for other in ["8/8/8/8/8/8/8/k1K5 w - - bm Kc2;\n", "Only prose.\n"] {
        assert_eq!(Checker::new().format(other), other);
    }
}
