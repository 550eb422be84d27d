//! Holds the reader and the writer of descriptive and numeric notation to their grammars.

use std::collections::BTreeSet;

use das_parser::{Dialect, Parser, Rereader, Spelling};
use das_record::Language;
use das_rules::{AnyPosition, CastlingStyle, Kind, Variant, with_position};
use fastrand::Rng;

use crate::ebnf::Grammar;

#[test]
fn each_sentence_is_read_as_one_move() {
    for (file, spelling) in
        [("descriptive.ebnf", Spelling::Descriptive), ("iccf.ebnf", Spelling::Numeric)]
    {
        let (grammar, mut rng) = (Grammar::read(file), Rng::with_seed(4));
        let (mut first, mut second) = (Parser::new(), Rereader::default());
        let mut unused: BTreeSet<&str> = grammar.rules().collect();
        for _ in 0..1000 {
            let moves = [(); 3].map(|()| grammar.sentence("move", &mut rng, &|_, _| true));
            unused.retain(|rule| moves[0].parts.iter().all(|(name, _)| name != rule));
            let [white, black, next] = moves.map(|sentence| sentence.text);
            let text = format!("[Event \"?\"]\n\n1. {white} {black} 2. {next} *\n");
            let dialect = Dialect { spelling, language: Language::English, splits_squares: false };
            let record = second.reread(&text, first.parse(&text), dialect).expect(&text);
            let words = Vec::from_iter(record.tokens.iter().map(|token| token.span.of(&text)));
            assert_eq!(words, ["1.", &white, &black, "2.", &next]);
            assert_eq!(
                record.tokens.iter().filter(|token| token.kind.is_move()).count(),
                3,
                "{text}"
            );
        }
        assert_eq!(unused, BTreeSet::new());
    }
}

#[test]
fn both_readings_are_alike_with_and_without_shortcuts() {
    let words = "e4 e5 Nf3 nf3 bc4 bxc3 rd1 ra1a8 dd4 e4e5 e2e4 Nf3d6 Ng1-f3 e4c52. O-O 0-0 2. 3... \
        12 D N ~ -> $1 ! (0:03) {so} ( ) P-K4 PxP 5254 B-B4 resigns a10 Ka1-h8 \
        Nf3?! e4? O-O!! Nf3+ Nf3+! e4!e5 ?f3 ? e4e5? 2.e4!? 2. e4??? rd1!";
    let (words, mut rng) = (Vec::from_iter(words.split_whitespace()), Rng::with_seed(6));
    let (mut first, mut quick, mut plain) =
        (Parser::new(), Rereader::default(), Rereader::without_shortcuts());
    let (mut grammar, mut differing) = (Parser::without_shortcuts(), 0);
    for _ in 0..5_000 {
        let moves = Vec::from_iter((0..rng.usize(..30)).map(|_| *rng.choice(&words).unwrap()));
        let end = *rng.choice(&["", "\n", " *\n"]).unwrap();
        let text = format!("[Event \"?\"]\n\n1. {}{end}", moves.join(" "));
        let spellings = [Spelling::Descriptive, Spelling::Numeric];
        let dialect = Dialect {
            spelling: spellings.get(rng.usize(..8)).copied().unwrap_or_default(),
            language: rng.choice(Language::ALL).unwrap(),
            splits_squares: rng.bool(),
        };
        let record = first.parse(&text);
        assert_eq!(record, grammar.parse(&text), "{text}");
        let again = quick.reread(&text, record, dialect);
        assert_eq!(again, plain.reread(&text, record, dialect), "{text}\n{dialect:?}");
        differing += usize::from(again.is_some());
    }
    assert!(differing > 2_500, "{differing}");
}

#[test]
fn the_moves_of_random_games_derive() {
    let [descriptive, numeric] = ["descriptive.ebnf", "iccf.ebnf"].map(Grammar::read);
    let mut rng = Rng::with_seed(5);
    for _ in 0..10 {
        let (mut position, mut line) = (*AnyPosition::start(Variant::Chess), Vec::new());
        while let Some(legal) = rng.choice(position.legal_moves()).filter(|_| line.len() < 250) {
            let words =
                with_position!(&position, it => it.describe(legal, &line, CastlingStyle::Letters));
            assert!(legal.kind == Kind::Castle || descriptive.derives("move", &words), "{words}");
            let digits = position.notate(legal).numeric();
            assert!(numeric.derives("move", &digits), "{digits}");
            position.play(legal);
            line.push(legal);
        }
    }
}
