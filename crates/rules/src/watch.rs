//! Checks and pins through a run of plain moves, without looking for either at most of them.

use crate::{Bits, Color, Move, Position, Rules, Square};

/// Follows both Kings from move to move. A King stays safe until it moves, or one of its guards
/// does, or an enemy comes to aim at it. A guard that is captured leaves its captor in the way.
#[derive(Clone, Copy, Debug)]
pub struct Watch<R: Rules> {
    kings: [Square; 2],
    /// Each King's square and, for each enemy that aims at it, a man in the way. In a check, every
    /// square.
    guards: [R::Bits; 2],
}

impl<R: Rules> Watch<R> {
    /// Starts to watch a position.
    #[inline]
    pub fn of(position: &Position<R>) -> Self {
        let kings = [position.king(Color::White), position.king(Color::Black)];
        // A King that is taken to be in check gets looked at with the next move.
        Watch { kings, guards: [!R::Bits::EMPTY; 2] }
    }

    /// Whether a [`Kind::Plain`](crate::Kind::Plain) move leaves its King safe. If so, it has to
    /// be played and [followed](Watch::follow).
    #[inline(always)]
    pub fn admits(&mut self, position: &Position<R>, candidate: Move) -> bool {
        let Move { from, to, .. } = candidate;
        !self.guards[position.turn() as usize].has(from) || self.look_ahead(position, from, to)
    }

    /// Takes note of the move that has led to `after`, and says whether it gave check.
    #[inline(always)]
    pub fn follow(&mut self, played: Move, after: &Position<R>) -> bool {
        let turn = after.turn();
        let aims = R::threats(!turn, played.role, self.kings[turn as usize]);
        let news =
            aims & R::Bits::of(played.to) | self.guards[turn as usize] & R::Bits::of(played.from);
        news.any() && !self.look(after)
    }

    #[inline(never)]
    fn look_ahead(&mut self, position: &Position<R>, from: Square, to: Square) -> bool {
        let (king, target) = (&mut self.kings[position.turn() as usize], R::Bits::of(to));
        *king = if *king == from { to } else { *king };
        let occupied = position.occupied() ^ R::Bits::of(from) | target;
        self.find_guards(position, occupied, !target)
    }

    #[inline(never)]
    fn look(&mut self, position: &Position<R>) -> bool {
        self.find_guards(position, position.occupied(), !R::Bits::EMPTY)
    }

    /// Finds the guards of the side to move against the enemies `among` some squares, and says
    /// whether its King is safe.
    #[inline(always)]
    fn find_guards(&mut self, position: &Position<R>, occupied: R::Bits, among: R::Bits) -> bool {
        let turn = position.turn();
        let king = self.kings[turn as usize];
        let mut is_safe = (position.leapers_on(king, !turn) & among).is_empty();
        let mut guards = R::Bits::of(king);
        for slider in (position.sliders_on(king, !turn) & among).squares() {
            let blockers = R::between(king, slider) & occupied;
            guards |= blockers & !blockers.rest();
            is_safe &= blockers.any();
        }
        self.guards[turn as usize] = guards | R::Bits::all_if(!is_safe);
        is_safe
    }
}
