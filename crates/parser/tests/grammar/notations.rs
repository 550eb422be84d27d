//! Holds the reader and the writer of descriptive and numeric notation to their grammars.

use std::collections::BTreeSet;

use das_parser::{Dialect, Parser, Spelling};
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
        let (mut first, mut second) = (Parser::new(), Parser::without_shortcuts());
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
