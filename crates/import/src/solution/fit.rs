//! Which legal moves a written one means, judged by how well the rest of the text fits after them.

use das_rules::{AnyPosition, Ending, Mark, Move};

use super::{
    Play,
    tokens::Effect,
    tree::{Choice, Node, Tree, Turn},
};

/// Alternatives and `~` multiply, so the work has a bound in proportion to the text.
pub(super) fn fuel_for(tokens: usize) -> usize {
    (5_000 + 200 * tokens).min(1_000_000)
}

/// The misfit of an illegal move or a false mate, where a false check counts 1.
const WRONG: usize = 4;

/// A position in the solution.
#[derive(Clone, Copy)]
pub(super) struct Place<'p> {
    /// Borrowed, to keep the frames of a long line's recursion small.
    pub position: &'p AnyPosition,
    pub play: Play,
    /// The moves that led here.
    pub ply: usize,
    /// Whether the text from here on also follows other moves.
    pub is_shared: bool,
    /// Which of how many alternatives led here.
    pub lane: Option<(usize, usize)>,
}

impl<'p> Place<'p> {
    pub fn start((position, play): &'p (AnyPosition, Play)) -> Self {
        Place { position, play: *play, ply: play.plies_before(), is_shared: false, lane: None }
    }

    pub fn after(&self, legal: Move) -> Box<AnyPosition> {
        Box::new(self.position.after(legal))
    }

    /// The place one move further on.
    pub fn next(self, position: &'p AnyPosition) -> Self {
        Place { position, ply: self.ply + 1, ..self }
    }

    pub fn is_defence(&self) -> bool {
        self.play.is_battle && self.ply % 2 == 1
    }
}

/// Tries readings for as long as its fuel lasts.
pub(super) struct Fitter<'a> {
    pub tree: &'a Tree,
    pub fuel: &'a mut usize,
}

impl Fitter<'_> {
    pub fn burn(&mut self, amount: usize) -> bool {
        *self.fuel = self.fuel.saturating_sub(amount);
        *self.fuel > 0
    }

    /// How badly a node and all after it fit, when read as kindly as can be.
    pub fn misfit(&mut self, node: &Node, place: Place) -> usize {
        let readings: Vec<(Move, Effect)> = match &node.turn {
            _ if !self.burn(1) || node.skipped > 0 => return 0,
            Turn::Choices(choices) if self.burn(choices.len()) => choices
                .iter()
                .flat_map(|it| it.pattern.fits(place.position).into_iter().map(|m| (m, it.effect)))
                .collect(),
            Turn::Unnamed if place.position.is_check() => {
                place.position.legal_moves().into_iter().map(|any| (any, Effect::None)).collect()
            }
            _ if place.position.is_check() => Vec::new(),
            _ => vec![(Move::NULL, Effect::None)],
        };
        let mut least = None;
        for (legal, effect) in readings {
            let misfit = self.misfit_of(legal, effect, node, place);
            least = Some(misfit.min(least.unwrap_or(misfit)));
            if misfit == 0 {
                break;
            }
        }
        // An illegal move must not look better than a legal one with a fault further on.
        least.unwrap_or(WRONG * (1 + super::MOST_PLIES - place.ply.min(super::MOST_PLIES)))
    }

    fn misfit_of(&mut self, legal: Move, effect: Effect, node: &Node, place: Place) -> usize {
        if !self.burn(1) {
            return 0;
        }
        let position = place.after(legal);
        let after = place.next(&position);
        let ending = || after.position.ending();
        let own = match effect {
            Effect::Mate if ending() != Some(Ending::Checkmate) => WRONG,
            Effect::Stalemate if ending() != Some(Ending::Stalemate) => WRONG,
            _ if place.play.plies == Some(after.ply) && ending().is_none() => WRONG,
            _ if place.play.plies == Some(after.ply) && ending() != Some(place.play.ending) => 1,
            Effect::Check if !after.position.is_check() => 1,
            _ => 0,
        };
        self.tree.after(node).fold(own, |sum, next| sum.saturating_add(self.misfit(next, after)))
    }

    /// Whether a move is followed by no illegal move or false mate.
    pub fn holds(&mut self, legal: Move, effect: Effect, node: &Node, place: Place) -> bool {
        self.misfit_of(legal, effect, node, place) < WRONG
    }

    /// Those of some moves after which the rest of the text fits best.
    pub fn best(
        &mut self,
        moves: Vec<Move>,
        effect: Effect,
        node: &Node,
        place: Place,
    ) -> Vec<Move> {
        if moves.len() < 2 {
            return moves;
        }
        let misfits: Vec<_> =
            moves.iter().map(|&m| self.misfit_of(m, effect, node, place)).collect();
        let least = misfits.iter().min();
        moves.into_iter().zip(&misfits).filter(|it| Some(it.1) == least).map(|it| it.0).collect()
    }

    /// A threat if the rest fits as one; else every move, if the rest fits them all.
    pub fn unnamed(&mut self, node: &Node, siblings: &[usize], place: Place) -> Vec<Move> {
        let can_pass = !place.position.is_check();
        if can_pass && self.holds(Move::NULL, Effect::None, node, place) {
            return vec![Move::NULL];
        }
        let mut moves = self.not_named(place.position.legal_moves(), siblings, place);
        if !place.is_defence() {
            moves = self.best(moves, Effect::None, node, place);
        }
        let all_fit = moves.iter().all(|&any| self.holds(any, Effect::None, node, place));
        if moves.is_empty() || can_pass && !all_fit { vec![Move::NULL] } else { moves }
    }

    /// A named move overrides `~`.
    pub fn not_named(
        &mut self,
        mut moves: Vec<Move>,
        siblings: &[usize],
        place: Place,
    ) -> Vec<Move> {
        for sibling in siblings.iter().map(|&id| &self.tree[id]) {
            let choices = sibling.choices();
            if !self.burn(1 + choices.len()) {
                break;
            }
            for choice in choices.iter().filter(|choice| !choice.pattern.is_any()) {
                let named = choice.pattern.fits(place.position);
                let named = self.best(named, choice.effect, sibling, place);
                moves.retain(|any| !named.contains(any));
            }
        }
        moves
    }

    /// The alternatives that hold here. After as many alternatives they pair off, as in
    /// `Kd4/Kf4 2.Qb4#/Qh4#`; after other shared moves, each holds where it fits.
    pub fn chosen<'c>(
        &mut self,
        choices: &'c [Choice],
        node: &Node,
        place: Place,
    ) -> Vec<(usize, &'c Choice)> {
        let all = choices.iter().enumerate();
        let paired = place.lane.filter(|lane| lane.1 == choices.len()).map(|lane| lane.0);
        if !self.burn(choices.len()) {
            return Vec::new();
        }
        if choices.len() == 1 || !place.is_shared || place.is_defence() && paired.is_none() {
            return all.collect();
        }
        let mut holding = Vec::new();
        for (index, choice) in all.clone() {
            let mut moves = choice.pattern.fits(place.position);
            moves.retain(|&it| self.holds(it, choice.effect, node, place));
            let mates = moves.iter().any(|&it| place.position.notate(it).mark == Mark::Mate);
            holding.extend((!moves.is_empty()).then_some((index, choice, mates)));
        }
        // A mate speaks for itself, but a quiet move that is legal may be meant for another lane.
        if holding.iter().any(|it| Some(it.0) == paired) {
            holding.retain(|&(index, _, mates)| mates || Some(index) == paired);
        }
        if holding.is_empty() {
            return all.skip(paired.unwrap_or(0)).take(1).collect();
        }
        holding.into_iter().map(|(index, choice, _)| (index, choice)).collect()
    }
}
