//! `unstated-right`: verdicts that turn on a right to castle or to take en passant.

use std::collections::HashSet;

use das_record::{
    Code, Diagnostic,
    problem::{Intended, Printed, essence},
};
use das_rules::{AnyPosition, Color, Coord, Setup, Variant};
use das_solver::{Limits, Prover, Solution};

use super::judge::Judge;

/// The same men with another right.
struct Doubt {
    setup: Setup,
    /// What would have to be so, to follow "if".
    condition: String,
    help: String,
}

impl Judge<'_> {
    /// Solves the problem again under each right that is in doubt, until one turns its verdict.
    /// `states_castling` is false where a King and a partner at home may castle by convention.
    pub(super) fn rights_in_doubt(&mut self, printed: &Printed, states_castling: bool) {
        let Ok(own) = self.prover.solve() else { return };
        let holds = self.is_as_claimed(&own.list, printed) && !self.failed_plies.contains(&1);
        let mut doubts = match states_castling {
            true if holds => return,
            true => granted(&self.start),
            false => withdrawn(&self.start),
        };
        doubts.extend(if holds { Vec::new() } else { captures_en_passant(&self.start) });
        let mut tried = vec![self.start.fen()];
        let mut max_nodes = self.limits.max_nodes.saturating_sub(self.prover.nodes());
        for Doubt { setup, condition, help } in doubts {
            let Ok((other, _)) = AnyPosition::from_setup(&setup, self.start.variant()) else {
                continue;
            };
            let other = other.with_rulings(self.start.rulings());
            if tried.contains(&other.fen()) {
                continue;
            }
            tried.push(other.fen());
            let mut prover =
                Prover::new(other, self.stipulation, Limits { max_nodes, ..self.limits.clone() });
            let Ok(found) = prover.solve() else { return };
            max_nodes = max_nodes.saturating_sub(prover.nodes());
            if found == own || self.is_as_claimed(&found.list, printed) == holds {
                continue;
            }
            let mut speller = self.speller;
            speller.start = other;
            let outcome = match found.list.first().filter(|_| !holds) {
                Some(first) => format!("is solved by {}", speller.spell(&first.moves, 0)),
                None => "is unsound".to_owned(),
            };
            let message = format!(
                "the verdict turns on a right that is not stated: if {condition}, {} {outcome}",
                self.stipulation
            );
            let note = Diagnostic::new(Code::UnstatedRight, self.claim.span, message);
            return self.report(note.help(help));
        }
    }

    /// Whether these are the solutions that are meant, as far as first moves and their number tell.
    fn is_as_claimed(&self, solutions: &[Solution], printed: &Printed) -> bool {
        let distinct: HashSet<_> = solutions.iter().map(|it| essence(&it.moves)).collect();
        let count = if self.stipulation.has_lines() { distinct.len() } else { solutions.len() };
        let solves = |key| solutions.iter().any(|solution| solution.moves.first() == Some(&key));
        solutions.first().is_some_and(|shortest| !shortest.is_short)
            && printed.keys().all(|key| solves(key.play))
            && (self.claim.intended == Intended::Unstated
                || self.claim.solutions(printed) == Some(count))
    }
}

/// Each castling letter that the FEN could have besides.
fn granted(start: &AnyPosition) -> Vec<Doubt> {
    let own = start.setup();
    let letters = if start.variant() == Variant::Das { "FAJLRfajlr" } else { "KQkq" };
    let grant = |letter: char| {
        let setup = Setup { castling: format!("{}{letter}", own.castling), ..own.clone() };
        let condition = format!("the FEN's castling field has `{letter}`");
        Doubt { setup, condition, help: format!("add `{letter}` there, if the right is meant") }
    };
    letters.chars().filter(|&letter| !own.castling.contains(letter)).map(grant).collect()
}

/// The diagram without the castling of one side.
fn withdrawn(start: &AnyPosition) -> Vec<Doubt> {
    let withdraw = |side: Color| {
        let mut setup = start.setup();
        setup.castling.retain(|letter| letter.is_uppercase() != (side == Color::White));
        let help = "a King and a partner at home may castle, unless a FEN's castling field or the \
                    option `NoCastling` denies it; what earlier play rules out is not worked out";
        Doubt { setup, condition: format!("{side} may not castle"), help: help.to_owned() }
    };
    Color::ALL.map(withdraw).into()
}

/// The diagram after each long step that may just have been made. Most give no capture.
fn captures_en_passant(start: &AnyPosition) -> Vec<Doubt> {
    let (own, mover) = (start.setup(), !start.turn());
    let men = own.men.iter().filter(|(_, man)| man.color() == mover && own.passed.is_empty());
    let behind = |at: Coord, steps: u8| {
        let rank =
            if mover == Color::White { at.rank.checked_sub(steps)? } else { at.rank + steps };
        (rank < own.size && at.file < own.size).then_some(Coord::new(at.file, rank))
    };
    let grant = |passed: Coord| Doubt {
        setup: Setup { passed: vec![passed], ..own.clone() },
        condition: format!("{} may take en passant on {passed}", start.turn()),
        help: "if that is meant, grant it in the FEN, or with the option `EnPassant`".to_owned(),
    };
    men.flat_map(|&(at, _)| [behind(at, 1), behind(at, 2)]).flatten().map(grant).collect()
}
