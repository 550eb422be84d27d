//! The position in which a move failed, and the moves that led to it.

use crate::{Color, Letters, Move, Position, Role, Rules, Square};

pub(super) struct Scene<'a, R: Rules> {
    pub start: &'a Position<R>,
    pub now: Position<R>,
    pub letters: &'a Letters,
    line: &'a [Move],
}

/// One earlier move.
pub(super) struct Step<R: Rules> {
    pub before: Position<R>,
    pub played: Move,
    pub after: Position<R>,
    /// The number of plies played since.
    pub age: usize,
}

impl<'a, R: Rules> Scene<'a, R> {
    pub fn new(start: &'a Position<R>, line: &'a [Move], letters: &'a Letters) -> Self {
        let mut now = *start;
        line.iter().for_each(|&played| now.play(played));
        Scene { start, now, letters, line }
    }

    pub fn us(&self) -> Color {
        self.now.turn()
    }

    pub fn role_at(&self, square: Square) -> Option<Role> {
        self.now.man_at(square).map(|man| man.role())
    }

    /// The earlier moves in order. They are replayed, since a line can be too long to keep.
    pub fn steps(&self) -> impl Iterator<Item = Step<R>> {
        let ages = (0..self.line.len()).rev();
        self.line.iter().zip(ages).scan(*self.start, |position, (&played, age)| {
            let before = *position;
            position.play(played);
            Some(Step { before, played, after: *position, age })
        })
    }

    pub fn last_step(&self, fits: impl Fn(&Step<R>) -> bool) -> Option<Step<R>> {
        self.steps().filter(fits).last()
    }

    /// The move that last changed what stands on a square.
    pub fn arrival(&self, square: Square) -> Option<Step<R>> {
        self.last_step(|step| step.before.man_at(square) != step.after.man_at(square))
    }

    /// An earlier move with its number: `14... Bxd4`.
    pub fn quote(&self, step: &Step<R>) -> String {
        let dots = step.before.turn().pick(".", "...");
        let spelled = step.before.notate(step.played).spelled(self.letters);
        format!("{}{dots} {spelled}", step.before.fullmoves())
    }

    /// The legal moves that fit, in standard spelling.
    pub fn legal_where(&self, fits: impl Fn(&Move) -> bool) -> Vec<String> {
        self.spell(self.now.legal_moves().into_iter().filter(fits))
    }

    /// Legal moves of this position in standard spelling.
    pub fn spell(&self, legal: impl IntoIterator<Item = Move>) -> Vec<String> {
        legal.into_iter().map(|legal| self.now.notate(legal).spelled(self.letters)).collect()
    }
}
