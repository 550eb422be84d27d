//! Lines that a solution prints as cooks, which must not pass for intended ones.

use std::ops::Range;

use das_record::{Code, Diagnostic};
use das_rules::AnyPosition;

use super::{
    Play,
    alphabet::Alphabet,
    fit::{Fitter, Place},
    tokens::{Heading, Kind, Token},
    tree::{Node, Outline},
    words::keyword,
};
use crate::unquoted::Unquoted;

const WORDS: &[&str] = &[
    "cook",
    "cooks",
    "cooked",
    "unsound",
    "inkorrekt",
    "nebenlösung",
    "nebenlösungen",
    "nebenlösig",
    "démoli",
    "démolition",
    "démolitions",
    "demolito",
    "demolizione",
    "побочное",
    "побочные",
    "short solution",
];
/// In lower case these mean other things.
const INITIALS: &[&str] = &["NL", "ПР"];
/// How many words may stand between the mark and the line, as in `cooked by`.
const MOST_BETWEEN: usize = 3;

/// The stretches of tokens that hold cooks, in order. A mark directly after a move speaks of that
/// move's line, unless it is the only one. A mark before a first move speaks of all that follows,
/// up to the next twin or the heading of the solution. `first` is the number of a first move.
pub(super) fn find(text: &str, tokens: &[Token<'_>], first: usize) -> Vec<Range<usize>> {
    let is_first = |token: &Token<'_>| matches!(token.kind, Kind::Number(ply) if ply == first);
    let first_line = tokens.iter().position(is_first);
    let has_several = tokens.iter().filter(|token| is_first(token)).nth(1).is_some();
    let (mut cooks, mut line, mut after_move) = (Vec::<Range<usize>>::new(), None, false);
    for (at, token) in tokens.iter().enumerate() {
        let ends_line = std::mem::replace(&mut after_move, matches!(token.kind, Kind::Move(_)))
            && !token.starts_line
            && !token.span.of(text).contains(':');
        line = if is_first(token) { Some(at) } else { line };
        let done = cooks.last().map_or(0, |last| last.end);
        if at < done || !is_mark(text, token) {
            continue;
        }
        let rest = || tokens.iter().enumerate().skip(at + 1);
        let next = rest().take(MOST_BETWEEN + 1).find(|(_, it)| !is_text(it));
        let next = next.filter(|(_, next)| is_first(next));
        if ends_line && (line != first_line || next.is_none_or(|(_, next)| next.starts_line)) {
            let own = line.filter(|&line| has_several && line >= done);
            cooks.extend(own.map(|line| line..at + 1));
        } else if let Some((start, _)) = next {
            let ends = |it: &Token<'_>| {
                matches!(it.kind, Kind::Header(_) | Kind::Heading(Heading::Solution))
            };
            let end = rest().find(|(end, it)| *end > start && ends(it));
            cooks.push(at..end.map_or(tokens.len(), |(end, _)| end));
        }
    }
    cooks
}

/// The error for a printed cook of help or series play that its replay bears out, so that it needs
/// no proof. `meant` is the solution without its cooks.
pub(super) fn shown(
    solution: &Unquoted,
    tokens: &[Token<'_>],
    meant: &Outline,
    alphabet: Alphabet,
    starts: &[(AnyPosition, Play)],
    fuel: &mut usize,
) -> Option<Diagnostic> {
    let &(_, play) = starts.first().filter(|(_, play)| play.is_shown_by_replay)?;
    let cooks = meant.cooks.iter().filter_map(|range| tokens.get(range.clone())).flatten();
    let moves: Vec<_> = cooks.filter(|token| !is_text(token)).copied().collect();
    let tree = Outline::grow(&solution.text, &moves, alphabet, play).tree;
    let is_whole = |first: &&Node| {
        let line = std::iter::successors(Some(*first), |node| tree.after(node).next());
        let is_played = |choices: &[_]| !choices.is_empty() || play.is_series;
        let played = line.take_while(|node| node.skipped == 0 && is_played(node.choices()));
        played.last().map(|node| node.ply) == play.plies
    };
    let mut fitter = Fitter { tree: &tree, fuel };
    let mut firsts = tree.after(tree.root()).filter(is_whole);
    let first = firsts.find(|&first| {
        starts.iter().any(|start| fitter.misfit(first, Place::start(start)) == 0 && fitter.burn(1))
    })?;
    let span = solution.locate(first.span);
    let cook = Diagnostic::new(Code::Cook, span, "the solution prints a cook, and it works");
    Some(cook.help("mend the position; if the line is meant to solve, don't call it a cook"))
}

fn is_text(token: &Token<'_>) -> bool {
    matches!(token.kind, Kind::Word | Kind::Heading(_) | Kind::Aside | Kind::Bracketed)
}

fn is_mark(text: &str, token: &Token<'_>) -> bool {
    let rest = text.get(token.span.start as usize..).unwrap_or_default();
    let own = token.span.of(text);
    let signs = own.len() - own.trim_start_matches(|sign: char| !sign.is_alphabetic()).len();
    let words = rest.get(signs..).filter(|_| signs < own.len()).unwrap_or_default();
    let initials = INITIALS.iter().filter_map(|it| words.strip_prefix(it));
    let mut after = initials.chain(keyword(words, WORDS));
    is_text(token) && after.any(|after| !after.starts_with(char::is_alphabetic))
}
