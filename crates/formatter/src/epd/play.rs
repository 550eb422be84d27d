//! The operations that name moves: they say what the record's play says, and nothing else.

use std::ptr;

use das_record::{
    Span,
    problem::{Claim, Node, Printed},
};
use das_rules::{AnyPosition, Mark, Move};

/// A record's printed play, and how much of it a line's operations hold.
pub(super) struct Play<'a> {
    start: AnyPosition,
    printed: &'a Printed,
    claim: Option<&'a Claim>,
    held: Vec<&'a Node>,
    /// Whether a tag gives `bm`.
    has_best: bool,
}

impl<'a> Play<'a> {
    pub fn new(start: AnyPosition, printed: &'a Printed, claim: Option<&'a Claim>) -> Play<'a> {
        Play { start, printed, claim, held: Vec::new(), has_best: false }
    }

    /// Whether a tag may become this operation. Its moves must be legal, and in a problem printed
    /// with the meaning that the opcode gives them.
    pub fn admits(&mut self, opcode: &str, operands: &str) -> bool {
        if !matches!(opcode, "bm" | "am" | "pv" | "sm" | "pm") {
            return true;
        }
        let is_claim = self.claim.is_some() && matches!(opcode, "bm" | "am" | "pv");
        let mut held = Vec::new();
        for words in operands.split(';') {
            let (mut position, mut node) = (self.start, self.printed.root());
            for word in words.split_whitespace().map(bare).filter(|word| !word.is_empty()) {
                let mut printed =
                    self.printed.after(node).filter(|it| it.is_try == (opcode == "am"));
                let play = if is_claim {
                    let Some(next) = printed.find(|it| spells(word, &position, it.play)) else {
                        return false;
                    };
                    held.push(next);
                    node = if opcode == "pv" { next } else { node };
                    Some(next.play)
                } else {
                    position.legal_moves().into_iter().find(|&it| spells(word, &position, it))
                };
                match play {
                    None => return false,
                    Some(play) if opcode == "pv" => position = position.after(play),
                    Some(_) => {}
                }
            }
        }
        self.has_best |= opcode == "bm";
        self.held.append(&mut held);
        true
    }

    /// The operations for the keys and tries that no tag gives. A first move says nothing about
    /// help play or a series.
    pub fn operations(&mut self) -> Vec<(&'static str, String)> {
        let mut operations = Vec::new();
        if self.claim.is_none_or(Claim::has_lines) {
            return operations;
        }
        for (opcode, is_try) in [("bm", false), ("am", true)] {
            let is_due = |node: &&Node| {
                node.is_try == is_try
                    && !node.is_pass()
                    && !(self.holds(node) && (is_try || self.has_best))
            };
            let due: Vec<_> = self.printed.after(self.printed.root()).filter(is_due).collect();
            let moves: Vec<_> =
                due.iter().map(|it| self.start.notate(it.play).to_string()).collect();
            operations.extend((!due.is_empty()).then(|| (opcode, moves.join(" "))));
            self.held.extend(due);
        }
        operations
    }

    fn holds(&self, node: &Node) -> bool {
        self.held.iter().any(|held| ptr::eq(*held, node))
    }

    /// The first printed move that no operation holds, or that is wrongly printed as mate.
    pub fn first_lost(&self) -> Option<Span> {
        let root = self.printed.root();
        let is_false_mate = |node: &&Node| {
            node.is_written_as_mate && self.start.notate(node.play).mark != Mark::Mate
        };
        let next = self.held.iter().chain([&root]).flat_map(|node| self.printed.after(node));
        let lost = next.filter(|node| !self.holds(node));
        lost.chain(self.printed.after(root).filter(is_false_mate))
            .map(|node| node.span)
            .min_by_key(|span| span.start)
    }
}

/// A word without its number, quotes and marks.
fn bare(word: &str) -> &str {
    let word = word.trim_matches(['"', ',']).trim_end_matches(['!', '?', '+', '#']);
    word.split_once('.')
        .filter(|(number, _)| number.bytes().all(|byte| byte.is_ascii_digit()))
        .map_or(word, |(_, rest)| rest.trim_start_matches('.'))
}

/// Whether a word is a move in short or long notation, with or without its signs.
fn spells(word: &str, position: &AnyPosition, play: Move) -> bool {
    let plain = |text: &str| {
        let text = if text.starts_with('0') { text.replace('0', "O") } else { text.to_owned() };
        text.replace(['x', ':', '-', '=', '+', '#'], "").replace('S', "N")
    };
    let notated = position.notate(play);
    let (word, san, uci) = (plain(word), plain(&notated.to_string()), notated.uci());
    let man =
        san.get(..1).filter(|first| first.starts_with(char::is_uppercase)).unwrap_or_default();
    let is_long = |rest: &str| {
        let (origin, target) = uci.split_at_checked(2).unwrap_or_default();
        let told = rest.to_ascii_lowercase();
        told.strip_suffix(target).is_some_and(|told| {
            told == origin || !man.is_empty() && told.len() < 2 && origin.contains(told)
        })
    };
    word == san || word == uci || word.strip_prefix(man).is_some_and(is_long)
}
