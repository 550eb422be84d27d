//! Holds the reader to `grammar/solution.ebnf`.

#![allow(clippy::unwrap_used, dead_code, reason = "the parser's tests share their helpers")]

#[path = "../../../parser/tests/grammar/ebnf.rs"]
mod ebnf;

use std::collections::BTreeSet;

use das_rules::Variant;

use super::tokens::{self, Kind};

#[test]
fn every_sentence_is_read_whole_with_its_numbers_and_moves() {
    let (grammar, mut rng) = (ebnf::Grammar::read("solution.ebnf"), fastrand::Rng::with_seed(1));
    let mut unused: BTreeSet<&str> = grammar.rules().filter(|&rule| rule != "solution").collect();
    for _ in 0..600 {
        let ebnf::Sentence { text, parts } = grammar.sentence("solution", &mut rng, &|_, _| true);
        unused.retain(|rule| parts.iter().all(|(name, _)| name != rule));
        let tokens: Vec<_> = tokens::read(&text, Variant::Chess).collect();
        let unread = tokens.iter().find(|it| matches!(it.kind, Kind::Word | Kind::Bracketed));
        assert_eq!(unread.map(|token| &text[token.span.start as usize..]), None, "{text}");
        for (rule, range) in &parts {
            // Each lies within one token of its kind.
            let holds = |at| tokens.iter().find(|token| token.span.range().contains(&at));
            let kind = holds(range.start).map(|token| token.kind);
            let is_read = match rule.as_str() {
                "move" => matches!(kind, Some(Kind::Move(_))),
                "number" => matches!(kind, Some(Kind::Number(_))),
                "threat word" => matches!(kind, Some(Kind::Threat)),
                "but" => matches!(kind, Some(Kind::But)),
                "twin" => matches!(kind, Some(Kind::Header(_))),
                "heading" => matches!(kind, Some(Kind::Heading(_))),
                _ => continue,
            };
            let (own, before) = (&text[range.clone()], &text[..range.end]);
            assert!(is_read, "`{own}` is no {rule} in {before}");
            let [first, last] = [range.start, range.end - 1].map(|at| holds(at).map(|it| it.span));
            assert!(rule != "move" || first == last, "`{own}` is cut in {before}");
        }
    }
    assert!(unused.is_empty(), "{unused:?}");
}
