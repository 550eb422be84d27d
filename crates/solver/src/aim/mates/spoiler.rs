//! The men that keep a picture from being a legal mate, and what could stop them.

use das_rules::{Bits, Role, Rules};

use super::Painter;
use crate::{
    aim::{
        cast::each,
        sketch::{Figure, Sketch},
    },
    budget::Answer,
};

/// A man whose move or attack keeps the picture from being a legal mate.
#[derive(Clone, Copy)]
pub(super) struct Spoiler<B> {
    pub man: usize,
    pub path: B,
    harm: Harm,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Harm {
    Parries,
    ChecksToo,
    ChecksMater,
}

impl<R: Rules> Painter<'_, R> {
    /// The one with the fewest ways out.
    #[inline(always)]
    pub fn spoiler(&self, sketch: &Sketch<R::Bits>) -> Option<Spoiler<R::Bits>> {
        let (occupied, mater) = (sketch.occupied(), !self.victim);
        let (mut worst, mut ways) = (None, u32::MAX);
        let mut note = |man: usize, to, harm| {
            let path = self.figures[man].path::<R>(to);
            if (path & occupied).is_empty() {
                let own = 2 * (path & !sketch.clear).count() + u32::from(!sketch.is_placed(man));
                if own < ways && !(harm == Harm::Parries && self.is_pinned(sketch, man)) {
                    (worst, ways) = (Some(Spoiler { man, path: path & !sketch.clear, harm }), own);
                }
            }
        };
        let (mut checker, mut line) = (R::Bits::EMPTY, R::Bits::EMPTY);
        if let Some(man) = each(self.checkers).next().filter(|_| self.checkers.is_power_of_two()) {
            (checker, line) =
                (R::Bits::of(self.figures[man].at), self.figures[man].path::<R>(self.king));
            for other in each(self.side(mater) & !sketch.gone & !(1 << man)) {
                if self.figures[other].strikes.has(self.king) {
                    note(other, self.king, Harm::ChecksToo);
                }
            }
        }
        let own_king = self.cast.kings[mater as usize];
        let own_king = R::Bits::of(self.figures[own_king].at)
            & R::Bits::all_if(sketch.gone >> own_king & 1 == 0);
        for man in each(self.side(self.victim) & !sketch.gone) {
            let Figure { strikes, steps, role, .. } = self.figures[man];
            if (strikes & own_king).any() {
                note(man, own_king.first(), Harm::ChecksMater);
            }
            let parries = (strikes & checker | steps & line) & R::Bits::all_if(role != Role::King);
            for to in parries.squares() {
                note(man, to, Harm::Parries);
            }
        }
        worst
    }

    fn is_pinned(&self, sketch: &Sketch<R::Bits>, man: usize) -> bool {
        each(self.side(!self.victim) & !sketch.gone).any(|pinner| {
            let pinner = &self.figures[pinner];
            pinner.strikes.has(self.king)
                && pinner.path::<R>(self.king) & sketch.occupied()
                    == R::Bits::of(self.figures[man].at)
        })
    }

    pub fn disarm(&mut self, sketch: Sketch<R::Bits>, spoiler: Spoiler<R::Bits>) -> Answer<()> {
        let own_king = self.cast.kings[!self.victim as usize];
        let involved = 1 << spoiler.man | u32::from(spoiler.harm == Harm::ChecksMater) << own_king;
        if let Some(man) = each(involved & !sketch.placed).next() {
            let (Figure { at, role, .. }, mut gone) = (self.figures[man], sketch);
            gone.evict(self.cast, R::Bits::of(at));
            self.mend(gone)?;
            return self.with(sketch, man, (role, at), |it, sketch| it.disarm(sketch, spoiler));
        }
        if spoiler.path.any() {
            self.each_arrival(sketch, self.victim, spoiler.path & !sketch.unblocked)?;
            self.each_arrival(sketch, !self.victim, spoiler.path)?;
        }
        let (at, around) = (self.figures[spoiler.man].at, R::around(self.king));
        let lines = around.straight | around.diagonal | around.valkyrie & R::Bits::all_if(R::DAS);
        if spoiler.harm != Harm::Parries || !lines.has(at) {
            return Ok(());
        }
        let pin = (self.king, R::Bits::of(at));
        self.each_attack(sketch, pin, |_, _| !R::Bits::EMPTY, |it, sketch, _| it.mend(sketch))
    }
}
