//! The one line of play that leads through a failed move, without its variations.

use das_parser::{Kind, Loose, Marked, Token};
use das_rules::{Described, Move, San};

use crate::{check::Case, loose};

/// The most plies after the failure that are tried.
const LOOK_AHEAD: usize = 1_000;

/// A written move, or an unreadable word in the place of one.
#[derive(Clone, Copy)]
pub(super) struct Ply {
    /// Its index among the record's tokens.
    pub token: usize,
    pub san: Option<San>,
    /// What it says if its letters are their look-alikes in the other script.
    pub lookalike: Option<San>,
    pub described: Option<Described>,
    /// What the replay took it for, if it is loose.
    pub settled: Option<Move>,
    pub mark: Marked,
}

impl Ply {
    /// What it says, in any notation.
    pub fn said(&self) -> Option<(Option<San>, Option<Described>)> {
        (self.san.is_some() || self.described.is_some()).then_some((self.san, self.described))
    }
}

pub(super) struct Line<'a> {
    pub case: &'a Case<'a>,
    /// From the record's start.
    pub plies: Vec<Ply>,
    pub failed: usize,
    /// The first ply that is the line's own. Those before a variation are not its to change.
    pub first_own: usize,
    pub is_variation: bool,
    /// Whether `plies` goes on to the line's end.
    pub is_whole: bool,
    /// Whether the writer marks checks at all, so that a missing mark is evidence.
    pub marks_checks: bool,
}

fn takes_turn(token: &Token) -> bool {
    token.kind.is_move() || token.kind == Kind::Unreadable
}

impl<'a> Line<'a> {
    pub fn through(case: &'a Case<'a>, failed: usize) -> Line<'a> {
        let tokens = &case.record.tokens;
        let mut path = Vec::new();
        // For each open variation: the ply where it starts, and the move that it replaces.
        let mut enclosing: Vec<(usize, Option<usize>)> = Vec::new();
        for (index, token) in tokens.iter().enumerate().take(failed) {
            match token.kind {
                Kind::Open => {
                    let replaced = path.pop();
                    enclosing.push((path.len(), replaced));
                }
                Kind::Close => {
                    let (len, replaced) = enclosing.pop().unwrap_or((path.len(), None));
                    path.truncate(len);
                    path.extend(replaced);
                }
                _ => path.extend(takes_turn(token).then_some(index)),
            }
        }

        let (failed_ply, mut depth, mut is_whole) = (path.len(), 0_usize, true);
        for (index, token) in tokens.iter().enumerate().skip(failed) {
            match token.kind {
                Kind::Open => depth += 1,
                Kind::Close if depth > 0 => depth -= 1,
                Kind::Close => break,
                _ if path.len() > failed_ply + LOOK_AHEAD => {
                    is_whole = false;
                    break;
                }
                _ => path.extend((depth == 0 && takes_turn(token)).then_some(index)),
            }
        }

        let ply = |token| {
            let (kind, alphabet) = (case.token(token).kind, case.reading.alphabet);
            let loose = case.record.loose(kind);
            let [san, lookalike] = match loose {
                Some(loose) => loose::readings(loose, alphabet),
                None => [
                    alphabet.san(kind).ok().filter(|_| kind.is_move()),
                    alphabet.lookalike_san(kind),
                ],
            };
            let settled = &case.replayed.settled;
            let found = settled.binary_search_by_key(&token, |&(index, _)| index);
            Ply {
                token,
                san,
                lookalike,
                described: if let Some(&Loose::Described(it)) = loose { Some(it) } else { None },
                settled: found.ok().map(|at| settled[at].1),
                mark: kind.flags().mark(),
            }
        };
        let plies: Vec<Ply> = path.into_iter().map(ply).collect();
        Line {
            case,
            marks_checks: plies.iter().any(|ply| ply.mark != Marked::None),
            plies,
            failed: failed_ply,
            first_own: enclosing.last().map_or(0, |&(first, _)| first),
            is_variation: !enclosing.is_empty(),
            is_whole,
        }
    }

    pub fn token(&self, ply: usize) -> Token {
        self.case.token(self.plies.get(ply).map_or(usize::MAX, |ply| ply.token))
    }

    /// A ply as it was written.
    pub fn text(&self, ply: usize) -> &'a str {
        self.token(ply).span.of(self.case.text)
    }
}
