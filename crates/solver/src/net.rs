//! The moves that might leave the enemy King no flight.
//!
//! A move of one man from one square to another changes the attacks on the flights in two ways
//! only: the man attacks from where it lands, and lines open through the square that it left. So it
//! must land where it attacks every open flight that its leaving doesn't close.

use das_rules::{Bits, Position, Role, Rules};

use crate::candidates::posts;

/// The enemy King's open flights, as the side to move finds them.
pub(crate) struct Net<'a, R: Rules> {
    position: &'a Position<R>,
    /// Those on which no line can open.
    flights: R::Bits,
    /// The others.
    masked: R::Bits,
    /// The men that alone mask one of them.
    pub maskers: R::Bits,
}

impl<'a, R: Rules> Net<'a, R> {
    #[inline(always)]
    pub fn new(position: &'a Position<R>) -> Self {
        let (us, king) = (position.turn(), position.king(!position.turn()));
        let occupied = position.occupied() ^ R::Bits::of(king);
        let [mut flights, mut masked, mut maskers] = [R::Bits::EMPTY; 3];
        for square in (R::around(king).king & !position.them()).squares() {
            let mut is_guarded = position.leapers_on(square, us).any();
            let mut shields = R::Bits::EMPTY;
            for slider in position.sliders_on(square, us).squares() {
                let blockers = R::between(square, slider) & occupied;
                is_guarded |= blockers.is_empty();
                shields |= blockers & R::Bits::all_if(blockers.rest().is_empty());
            }
            shields &= position.us() & R::Bits::all_if(!is_guarded);
            flights |= R::Bits::of(square) & R::Bits::all_if(!is_guarded);
            masked |= R::Bits::of(square) & R::Bits::all_if(shields.any());
            maskers |= shields;
        }
        Net { position, flights: flights & !masked, masked, maskers }
    }

    /// Those of `within` on which one of the men on `from` might close them all, landing as `role`.
    #[inline(always)]
    pub fn landings(&self, from: R::Bits, role: Role, within: R::Bits) -> R::Bits {
        let open = self.flights | self.masked & R::Bits::all_if((self.maskers & from).is_empty());
        let us = self.position.turn();
        open.squares().fold(within, |set, flight| set & posts::<R>(us, role, flight))
    }
}
