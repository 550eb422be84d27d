//! Moves that fit several legal ones, as old books leave them. The later moves decide.

use das_parser::{Kind, Loose, Marked, Record, Token};
use das_rules::{Mark, Move, Position, Rules, San, Unresolved};

use crate::alphabet::Alphabet;

/// The most plies that are tried to settle all the moves of one record.
pub(crate) const BUDGET: usize = 200_000;
/// The most ways to read a line that are followed at once.
const MOST_BRANCHES: usize = 256;

/// What a loose move says in algebraic terms, the plainer reading first.
pub(crate) fn readings(loose: &Loose, alphabet: &Alphabet) -> [Option<San>; 2] {
    match *loose {
        Loose::Described(_) => [None; 2],
        Loose::Castles(side) => [Some(San::Castle { side, partner: None }), None],
        Loose::Either(both) => both.map(|spelled| alphabet.san(Kind::Move(spelled)).ok()),
    }
}

pub(crate) struct Chooser<'a> {
    pub(crate) record: &'a Record,
    pub(crate) alphabet: &'a Alphabet,
}

/// One way to read a line.
struct Branch<R: Rules> {
    /// Its reading of the move in question.
    first: Move,
    position: Position<R>,
    line: Vec<Move>,
}

impl Chooser<'_> {
    /// The legal moves that a token fits after the moves of `line`.
    pub(crate) fn fits<R: Rules>(
        &self,
        kind: Kind,
        position: &Position<R>,
        line: &[Move],
    ) -> Vec<Move> {
        let said = match self.record.loose(kind) {
            Some(Loose::Described(described)) => {
                let mut fits = described.fits(position, line);
                let mates = |legal: &Move| position.after(*legal).mark() == Mark::Mate;
                if kind.flags().mark() == Marked::Mate && fits.iter().any(mates) {
                    fits.retain(mates);
                }
                return fits;
            }
            Some(loose) => readings(loose, self.alphabet),
            None => [self.alphabet.san(kind).ok(), None],
        };
        let legal = |san: San| match position.resolve(&san) {
            Ok(only) => vec![only],
            Err(Unresolved::Ambiguous(several)) => several,
            Err(_) => Vec::new(),
        };
        said.into_iter().flatten().flat_map(legal).collect()
    }

    /// Those of the `fits` of the token at `index` with which the rest of its line replays furthest.
    pub(crate) fn survivors<R: Rules>(
        &self,
        index: usize,
        fits: &[Move],
        (position, line): (&Position<R>, &[Move]),
        budget: &mut usize,
    ) -> Vec<Move> {
        let branch = |first, position: &Position<R>, line: &[Move], legal| Branch {
            first,
            position: position.after(legal),
            line: [line, &[legal]].concat(),
        };
        let mut branches = Vec::from_iter(fits.iter().map(|&fit| branch(fit, position, line, fit)));
        for kind in self.rest_of_line(index) {
            // A long line is dearer to copy.
            let cost = branches.len() * (1 + line.len() / 256);
            *budget = budget.saturating_sub(cost);
            let is_settled = branches.windows(2).all(|pair| pair[0].first == pair[1].first);
            if is_settled || *budget == 0 || branches.len() > MOST_BRANCHES {
                break;
            }
            let mut next: Vec<Branch<R>> = Vec::new();
            for Branch { first, position, line } in &branches {
                for legal in self.fits(kind, position, line) {
                    let new = branch(*first, position, line, legal);
                    let is_known = |old: &Branch<R>| {
                        old.first == new.first && old.position.repeats(&new.position)
                    };
                    if !next.iter().any(is_known) {
                        next.push(new);
                    }
                }
            }
            if next.is_empty() {
                break;
            }
            branches = next;
        }
        let mut survivors = Vec::from_iter(branches.iter().map(|branch| branch.first));
        survivors.dedup();
        // Where `B-N5` and `B-N5ch` are both legal, books count on the missing mark. That says
        // nothing in a record that marks no check at all.
        let has_mark = |token: &Token| token.kind.flags().mark() != Marked::None;
        let is_marked = self.record.tokens.get(index).is_some_and(has_mark);
        let has_right_mark = |legal: &Move| position.after(*legal).is_check() == is_marked;
        if survivors.len() > 1
            && survivors.iter().any(has_right_mark)
            && self.record.tokens.iter().any(has_mark)
        {
            survivors.retain(has_right_mark);
        }
        survivors
    }

    /// The moves after a token in its own line, up to a word that cannot be read.
    fn rest_of_line(&self, index: usize) -> impl Iterator<Item = Kind> {
        let later = self.record.tokens.iter().skip(index + 1).scan(0_usize, |depth, token| {
            match token.kind {
                Kind::Open => *depth += 1,
                Kind::Close => *depth = depth.checked_sub(1)?,
                Kind::Unreadable if *depth == 0 => return None,
                _ => {}
            }
            Some((*depth == 0 && token.kind.is_move()).then_some(token.kind))
        });
        later.flatten()
    }
}
