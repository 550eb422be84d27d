//! All that the formatter writes is a sentence of the record grammar.

use std::{fs, path::Path, process::Command};

use das_formatter::pgn::{self, Notation, Style};
use das_parser::Parser;
use das_record::{Game, Language};
use das_validator::Validator;

use crate::ebnf::Grammar;

/// Every kind of note, in every place.
const RICH: &str = "Title\n\n% made\n{before}\n[Event \"a \\\"b\\\"\"]\n; among\n[my-tag \"x\"]\n\n\
    %first\n{intro \\ {nested}\n\nmore} 1. e4! $255 (1. d4 d5) (; why\n1. c4 (=) ({or} 1. g3 ;\n) 1-0) () \
    (\n%hidden\n1. b3 {a\nb}) 1... e5 ; \\ rest\n;more\n% hidden\n2. Qh5 -- +:- {after} and prose\n\nThe end\n";

/// Checks the first records of a text, and counts those that are rewritten.
fn assert_derived(mut text: &str, most: usize, style: &Style) -> usize {
    let (grammar, mut parser) = (Grammar::read("record.ebnf"), Parser::new());
    let (mut validator, mut game, mut count) = (Validator::default(), Game::default(), 0);
    while !text.is_empty() && count < most {
        let (record, mut out) = (parser.parse(text), Vec::new());
        validator.validate(text, record, &Default::default(), Some(&mut game));
        text = &text[record.len..];
        if !game.is_verbatim {
            pgn::write(&game, style, &mut out).unwrap();
            let written = String::from_utf8(out).unwrap();
            assert!(grammar.derives("record", &written), "{written}");
            count += 1;
        }
    }
    count
}

fn data(path: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

#[test]
fn notes_derive_at_any_width() {
    for width in (0..30).chain([Style::WIDTH]) {
        let style = Style { width, has_fens: width % 3 == 2, ..Style::default() };
        assert_eq!(assert_derived(RICH, 1, &style), 1);
    }
}

#[test]
fn games_derive_in_every_notation() {
    let games = fs::read_to_string(data("tests/data/das/games.pgn")).unwrap();
    for notation in [Notation::San, Notation::Lan, Notation::Uci, Notation::Figurine] {
        for language in [None, Some(Language::Russian)] {
            assert_eq!(
                assert_derived(&games, 8, &Style { notation, language, ..Style::default() }),
                8
            );
        }
    }
}

#[test]
fn the_samples_derive() {
    let files = fs::read_dir(data("tests/data/quirks")).unwrap().map(|file| file.unwrap().path());
    let texts = files.filter_map(|file| fs::read_to_string(file).ok());
    let count: usize = texts.map(|text| assert_derived(&text, usize::MAX, &Style::default())).sum();
    assert!(count > 30, "{count}");
}

#[test]
#[ignore = "needs ../shared/chess and gzip"]
fn an_annotated_archive_derives() {
    let archive = data("../shared/chess/annotated.pgn.gz");
    let bytes = Command::new("gzip").arg("-dc").arg(archive).output().unwrap().stdout;
    let count = assert_derived(&String::from_utf8_lossy(&bytes), usize::MAX, &Style::default());
    assert!(count > 500, "{count}");
}

#[test]
fn faulty_movetext_does_not_derive() {
    let grammar = Grammar::read("record.ebnf");
    let derives = |moves: &str| grammar.derives("record", &format!("[Event \"?\"]\n\n{moves}\n\n"));
    assert!(derives("1. e4 (1. d4 d5) *"));
    for faulty in ["1. e4 (1. d4 *", "1. e4Nf6 *", "1. e4 {a} b {c} *", "1. e4 $256 *", "1. e4"] {
        assert!(!derives(faulty), "{faulty}");
    }
}
