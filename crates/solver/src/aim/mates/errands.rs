//! Turns a finished sketch into errands, and counts what captures add to them.

use das_rules::{Bits, Color, Role, Rules};

use super::Painter;
use crate::{
    aim::{
        Wall,
        cast::{MAX_MEN, each},
        distance::{FREE, LEAVE, errand, pawn_distance},
        sketch::{Figure, LastMove, Sketch},
    },
    budget::Answer,
    candidates::posts,
};

impl<R: Rules> Painter<'_, R> {
    /// The men that are gone and can't have been captured at home, so that each takes a move; `None`
    /// if there are too few moves for that. Unless `is_whole`, it may leave some out.
    #[inline(always)]
    pub fn leavers(&self, sketch: &Sketch<R::Bits>, is_whole: bool) -> Option<u32> {
        let mut leavers = 0;
        for color in Color::ALL {
            let (gone, left) = (sketch.gone & self.side(color), sketch.left[color as usize]);
            if gone == 0 || !is_whole && gone.count_ones() <= left.into() {
                continue;
            }
            // A pawn that has just run can be taken without a visit to its square.
            let must_leave = |&man: &usize| {
                self.position.runner() != Some(self.cast.actors[man].home)
                    && !sketch.may_be_taken(self.cast, &self.figures, man)
            };
            let own = each(gone).filter(must_leave).fold(0_u32, |set, man| set | 1 << man);
            if own.count_ones() > left.into() {
                return None;
            }
            leavers |= own;
        }
        Some(leavers)
    }

    /// Whether a side's pawns find enough to capture: men that are not placed, and can come to them.
    fn are_fed(&self, sketch: &Sketch<R::Bits>, color: Color, mut spare: u8) -> bool {
        let (actors, mut offered) = (&self.cast.actors, None);
        let prey = self.side(!color) & !sketch.placed & !(1 << self.cast.kings[!color as usize]);
        for man in each(self.side(color) & sketch.placed) {
            let (actor, Figure { at, role, .. }) = (&actors[man], self.figures[man]);
            let is_straight = role == Role::Pawn && R::around(at).straight.has(actor.home);
            if actor.role != Role::Pawn || is_straight || role == Role::Pawn && at == actor.home {
                continue;
            }
            // A run is taken on a square at which it could have stopped.
            let offered = *offered.get_or_insert_with(|| {
                let reach = |man: usize| actors[man].reach.within(sketch.left[!color as usize]);
                each(prey).fold(self.position.passed(), |set, man| set | reach(man))
            });
            let moves = pawn_distance::<R>(color, actor.home, (role, at), offered);
            let more = moves - actor.distances[usize::from(errand::<R>(role, at))];
            let Some(rest) = spare.checked_sub(more) else { return false };
            spare = rest;
        }
        true
    }

    /// The flights that no errand fills, and that no man of the mater's can attack in the end: a
    /// placed man from its square and past the placed ones, any other from all that it can reach.
    fn unguarded(&self, sketch: &Sketch<R::Bits>) -> R::Bits {
        let (mater, others) = (!self.victim, sketch.fixed ^ R::Bits::of(self.king));
        let may_guard = |man: usize, flight| {
            let guard = &self.figures[man];
            if sketch.is_placed(man) {
                return guard.strikes.has(flight) && (guard.path::<R>(flight) & others).is_empty();
            }
            self.cast.actors[man].futures.iter().any(|(role, reach)| {
                (posts::<R>(mater, *role, flight) & reach.within(sketch.left[mater as usize])).any()
            })
        };
        let walled = sketch.waiting & self.position.of_color(self.victim);
        let flights = (R::around(self.king).king & walled).squares();
        let unguarded = flights.filter(|&it| !each(self.side(mater)).any(|man| may_guard(man, it)));
        unguarded.fold(R::Bits::EMPTY, |set, flight| set | R::Bits::of(flight))
    }

    pub fn keep(&mut self, sketch: &Sketch<R::Bits>) -> Answer<()> {
        let Some(leavers) = self.leavers(sketch, true) else { return Ok(()) };
        let mut spare = Color::ALL
            .map(|it| sketch.left[it as usize] - (leavers & self.side(it)).count_ones() as u8);
        if !Color::ALL.into_iter().all(|it| self.are_fed(sketch, it, spare[it as usize])) {
            return Ok(());
        }
        let mut errands = [FREE; MAX_MEN];
        for man in each(sketch.placed) {
            errands[man] = errand::<R>(self.figures[man].role, self.figures[man].at);
        }
        for man in each(leavers) {
            errands[man] = LEAVE;
        }
        // The search ends before the mating move, so that move is set aside.
        if let Some(LastMove { man, origin }) = sketch.last {
            let (man, spare) = (usize::from(man), &mut spare[!self.victim as usize]);
            let needs = |errand| self.cast.actors[man].distances[usize::from(errand)];
            let moves = *spare + needs(errands[man]) + u8::from(errands[man] == LEAVE);
            let Some(rest) = moves.checked_sub(needs(origin) + 1) else { return Ok(()) };
            (*spare, errands[man]) = (rest, origin);
        }
        let leavers = (leavers & self.side(self.victim)).count_ones() as u8;
        self.aims.push(&errands, spare, Wall { squares: self.unguarded(sketch), leavers })
    }
}
