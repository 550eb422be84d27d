//! Holds the readers and the writer to the grammar files.

#![allow(clippy::unwrap_used, reason = "a test's helpers may panic")]

mod derive;
mod ebnf;
mod notations;
mod written;

use std::collections::BTreeSet;

use das_parser::{Kind, Parser};
use das_rules::Setup;
use ebnf::Grammar;
use fastrand::Rng;

fn repeats_no_tag(record: &str) -> bool {
    let mut names = BTreeSet::new();
    let mut tags = record.lines().filter_map(|line| line.strip_prefix('[')?.split_once(" \""));
    tags.all(|(name, _)| names.insert(name.to_lowercase()))
}

#[test]
fn sentences_of_the_record_grammar_parse_with_and_without_shortcuts() {
    let (grammar, mut rng) = (Grammar::read("record.ebnf"), Rng::with_seed(1));
    let (mut parser, mut plain) = (Parser::new(), Parser::without_shortcuts());
    let mut unused: BTreeSet<&str> = grammar.rules().collect();
    for _ in 0..600 {
        let sentence = grammar
            .sentence("file", &mut rng, &|rule, text| rule != "record" || repeats_no_tag(text));
        unused.retain(|rule| sentence.parts.iter().all(|(name, _)| name != rule));
        let ranges = |rule: &str| -> Vec<_> {
            let mut ranges: Vec<_> = sentence
                .parts
                .iter()
                .filter(|(name, _)| name == rule)
                .map(|part| part.1.clone())
                .collect();
            ranges.sort_by_key(|range| range.start);
            ranges
        };
        let (mut records, mut tags, mut moves) = (Vec::new(), 0, Vec::new());
        while let at = records.last().map_or(0, |last: &std::ops::Range<usize>| last.end)
            && at < sentence.text.len()
        {
            let text = &sentence.text[at..];
            let record = parser.parse(text);
            assert_eq!(record, plain.parse(text), "{text}");
            assert_eq!(record.diagnostics, [], "{text}");
            let unreadable = record.tokens.iter().find(|token| token.kind == Kind::Unreadable);
            assert_eq!(unreadable.map(|token| token.span.of(text)), None, "{text}");
            assert!(record.marker.is_some(), "{text}");
            let spans = record
                .tokens
                .iter()
                .filter(|token| token.kind.is_move())
                .map(|token| token.span.range());
            moves.extend(spans.map(|span| at + span.start..at + span.end));
            tags += record.tags.len();
            records.push(at..at + record.len);
        }
        assert_eq!(
            (records, tags, moves),
            (ranges("record"), ranges("tag").len(), ranges("move")),
            "{}",
            sentence.text
        );
    }
    assert_eq!(unused, BTreeSet::new());
}

#[test]
fn moves_with_clocks_are_read_alike_with_and_without_shortcuts() {
    let (mut parser, mut plain, mut rng) =
        (Parser::new(), Parser::without_shortcuts(), Rng::with_seed(3));
    // The first of each is the usual one.
    let slots: [&[&str]; 6] = [
        &[" ", "", "  ", "\n", "\r\n", "\t", "\n\n"],
        &["12.", "12...", "1.", "123456.", "7", "", "e4", "1-0"],
        &[" ", "", "  ", "\n"],
        &["Nf3", "O-O", "Qa1xh8+", "Qa1xh8++", "e4?!", "N", "--", "é", "}"],
        &[" ", "", "  ", "\n"],
        &[
            "{ [%clk 0:05:00] }",
            "{}",
            "{a{b}",
            "{a\nb}",
            "{",
            "$1",
            "{ход}",
            "{31 bytes, and then the end: ...}",
            "{ 32 bytes, and then the end: ...}",
        ],
    ];
    for _ in 0..2000 {
        let mut text = "[Event \"a\"]\n".to_owned();
        for slot in slots.iter().cycle().take(120) {
            text += slot[if rng.u8(..10) == 0 { rng.usize(..slot.len()) } else { 0 }];
        }
        assert_eq!(parser.parse(&text), plain.parse(&text), "{text}");
    }
}

fn width(rank: &str) -> u32 {
    let squares = |letter: char| letter.to_digit(10).unwrap_or(u32::from(letter.is_alphabetic()));
    if rank == "10" {
        10
    } else {
        rank.chars().map(squares).sum::<u32>() - rank.matches('(').count() as u32
    }
}

#[test]
fn sentences_of_the_fen_grammar_are_read_and_written_back() {
    let (grammar, mut rng) = (Grammar::read("fen.ebnf"), Rng::with_seed(2));
    let adds_up = |rule: &str, text: &str| match rule {
        "das rank" => width(text) == 10,
        "chess rank" => width(text) == 8,
        _ => true,
    };
    for _ in 0..600 {
        let fen = grammar.sentence("fen", &mut rng, &adds_up).text;
        let setup: Setup = fen.parse().unwrap_or_else(|fault| panic!("{fen}: {fault}"));
        let fields =
            |fen: &str| fen.replace("[]", "").split(' ').take(4).collect::<Vec<_>>().join(" ");
        assert_eq!(fields(&setup.to_string()), fields(&fen));
    }
}
