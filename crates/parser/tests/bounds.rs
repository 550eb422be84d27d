//! Where damaged tags and comments end, and where reading goes on after too many tokens.

use das_parser::Parser;
use das_record::{Code, limits::TOKENS};

const NEXT: &str = "[Event \"next\"]\n\n1. d4 * ; \"fine\"";

#[test]
fn a_tag_without_its_closing_quote_ends_on_its_line() {
    let text = format!("[Event \"Open]\n\n1. e4 *\n\n{NEXT}");
    let record = Parser::new().parse(&text).clone();
    assert_eq!((record.tags[0].value.of(&text), &text[record.len..]), ("Open", NEXT));
}

#[test]
fn a_line_may_end_between_the_parts_of_a_tag() {
    for tag in ["[White\n\"a\"]", "[White \"a\"\n]", "[\nWhite \"a\"]", "[ \n White\n \"a\"\n ]"] {
        for (before, ending) in [("", "\n"), ("[Event \"e\"]\n", "\r\n"), ("Title\n", "\r")] {
            let text = format!("{before}{tag}\n[Black \"b\"]\n\n1. e4 *\n").replace('\n', ending);
            let record = Parser::new().parse(&text).clone();
            let tags = record.tags.iter().map(|tag| (tag.name.of(&text), tag.value.of(&text)));
            assert!(
                tags.collect::<Vec<_>>().ends_with(&[("White", "a"), ("Black", "b")]),
                "{text}"
            );
            assert!(record.diagnostics.iter().all(|found| found.code == Code::StrayText), "{text}");
            assert_eq!(record.len, text.len());
        }
    }
}

#[test]
fn debris_among_the_tags_parts_no_record() {
    for debris in ["x\n", "\n(", "\"e4\"]\n", "\n\nParis\"]\n", " 1\n"] {
        let text = format!("[Event \"a\"]{debris}[Site \"b\"]\n\n1. e4 *\n\n{NEXT}");
        let record = Parser::new().parse(&text).clone();
        assert_eq!((record.tags.len(), &text[record.len..]), (2, NEXT), "{debris}");
        assert!(record.diagnostics[0].is_error(), "{debris}");
    }
}

#[test]
fn games_on_one_line_end_each_others_open_comments() {
    for moves in ["1. e4 {open ", "1. e4 {shut} e5 {open "] {
        let game = format!("[Event \"a\"][Site \"b\"] {moves}");
        let text = game.repeat(2_000) + "}";
        let mut parser = Parser::new();
        // A boundary is told only if it was found without a look at the text's end.
        assert_eq!(parser.boundaries(&text, 0).next(), Some(game.len()), "{moves}");
    }
}

#[test]
fn too_many_tokens_of_any_kind_cost_one_record() {
    let floods =
        [("1. e4 ", "$1 "), ("1. e4 ", "}"), ("", ";c\n"), ("1. e4 * ", "{}"), ("1. e4 ", ",")];
    for (start, token) in floods {
        let text = format!("{start}{}\n\n{NEXT}", token.repeat(TOKENS + 1));
        let record = Parser::new().parse(&text).clone();
        assert_eq!((record.diagnostics[0].code, record.tokens.len()), (Code::LimitExceeded, 0));
        assert_eq!(&text[record.len..], NEXT, "{token}");
    }
}

#[test]
fn a_record_at_the_limit_is_read() {
    let text = format!("1. e4 {}*\n", "$1 ".repeat(TOKENS - 2));
    let record = Parser::new().parse(&text).clone();
    assert_eq!((record.is_unread, record.tokens.len()), (false, TOKENS));
}
