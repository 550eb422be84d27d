//! What must hold for any input, besides that nothing panics.

use std::cell::RefCell;

use das_formatter::pgn::{self, Notation, Style};
use das_import::{Format, Translator};
use das_parser::Parser;
use das_record::{Game, ItemKind, Status};
use das_validator::Validator;

struct Tools {
    parser: Parser,
    plain_parser: Parser,
    validator: Validator,
}

thread_local! {
    static TOOLS: RefCell<Tools> = RefCell::new(Tools {
        parser: Parser::new(),
        plain_parser: Parser::without_shortcuts(),
        validator: Validator::default(),
    });
}

impl Tools {
    fn games(&mut self, mut text: &str) -> Vec<Game> {
        let mut games = Vec::new();
        while !text.is_empty() {
            let (record, mut game) = (self.parser.parse(text), Game::default());
            assert!(record.len > 0);
            assert_eq!(
                record,
                self.plain_parser.parse(text),
                "the shortcuts differ from the grammar"
            );
            self.validator.validate(text, record, &Default::default(), Some(&mut game));
            games.push(game);
            text = &text[record.len..];
        }
        games
    }
}

fn format(game: &Game) -> String {
    let mut out = Vec::new();
    pgn::write(game, &Style::default(), &mut out).expect("the default style holds everything");
    String::from_utf8(out).expect("output is UTF-8")
}

/// The moves, annotations and words of a game, in order.
fn content(game: &Game) -> Vec<String> {
    let items = game.before.iter().chain(&game.items).chain(&game.trailing).chain(&game.after);
    let mut parts = Vec::new();
    for item in items {
        match item.kind {
            ItemKind::Comment | ItemKind::LineComment | ItemKind::Escape | ItemKind::Prose => {
                let words = game.text(item.span).split_ascii_whitespace();
                parts.extend(
                    words
                        .map(|word| word.trim_start_matches('%').to_owned())
                        .filter(|word| !word.is_empty()),
                );
            }
            kind => parts.push(format!("{kind:?}")),
        }
    }
    parts
}

/// A record that is rewritten reads back as one valid record with the same content, and a second
/// rewriting changes nothing. So it does from descriptive and numeric notation.
pub fn records(text: &str) {
    TOOLS.with_borrow_mut(|tools| {
        for game in tools.games(text).iter().filter(|game| !game.is_verbatim) {
            let once = format(game);
            let [again] = &tools.games(&once)[..] else { panic!("not one record:\n{once}") };
            assert_eq!((again.status, again.is_verbatim), (Status::Valid, false), "{once}");
            assert_eq!(format(again), once);
            if game.among_tags.is_empty() {
                assert_eq!(content(again), content(game), "{once}");
            }
            for notation in [Notation::Descriptive, Notation::Iccf] {
                let mut out = Vec::new();
                // Das is refused.
                if pgn::write(again, &Style { notation, ..Style::default() }, &mut out).is_ok() {
                    let other = String::from_utf8(out).expect("output is UTF-8");
                    let [back] = &tools.games(&other)[..] else {
                        panic!("not one record:\n{other}")
                    };
                    assert_eq!(
                        (back.status, content(back)),
                        (Status::Valid, content(again)),
                        "{other}"
                    );
                }
            }
        }
    });
}

/// Another format is used up entry by entry, and each becomes one record with places in its file.
pub fn import(format: Format, mut text: &str) {
    let mut framer = format.framer().expect("not PGN");
    loop {
        let Some(frame) = framer.frame(text, true) else { return assert!(text.is_empty()) };
        let entry = TOOLS.with_borrow_mut(|tools| {
            Translator {
                parser: &mut tools.parser,
                game: &mut Game::default(),
                replay: &mut |_, _, _, _| unreachable!("only JSON is replayed"),
                assumed: Default::default(),
            }
            .translate(&frame, text)
        });
        for translated in entry {
            let marks = translated.marks.iter().map(|mark| mark.1);
            let diagnostics = translated.diagnostics.iter().map(|diagnostic| diagnostic.span);
            for span in marks.chain(diagnostics).chain([translated.origin]) {
                assert!(
                    text[..frame.len].get(span.range()).is_some(),
                    "{span:?} is outside the entry"
                );
            }
            let count = TOOLS.with_borrow_mut(|tools| tools.games(&translated.pgn).len());
            assert!(
                count == 1 || translated.is_filler && count == 0,
                "{count} records:\n{}",
                translated.pgn
            );
            records(&translated.pgn);
        }
        if text.is_empty() {
            return;
        }
        assert!(frame.len > 0);
        text = &text[frame.len..];
    }
}
