//! Lists sketches of mates, so that every mate that the moves allow agrees with one of them.
//!
//! It starts from each square for the victim's King and each check, single or double. While the
//! picture is no legal mate, it takes one flaw and branches on every way in which a real mate that
//! agrees with the sketch could differ there:
//!
//! - A flight is open. Then a man of the victim's stands on it, or none does and a man of the
//!   mater's attacks it along an empty line.
//! - A man parries a single check, gives a second one, or attacks the mater's King. Then that man
//!   or that King is not where the picture has it, or some man stands in the way, or, for a parry,
//!   the man is pinned.
//!
//! So each mate agrees with one branch at every step. A branch is dropped only when its men need
//! more moves than their sides have. A flaw that is overlooked, like a parry en passant, merely
//! leaves a sketch that the search will not reach.

mod errands;
mod last_move;
mod spoiler;

use das_rules::{Bits, Color, Position, Role, Rules, Square};

use self::spoiler::Spoiler;
use super::{
    Aims,
    cast::{Actor, Cast, each},
    distance::{NEVER, path},
    sketch::{Figure, Figures, Sketch},
};
use crate::{
    budget::{Answer, Meter},
    candidates::posts,
};

struct Painter<'a, R: Rules> {
    cast: &'a Cast<R>,
    meter: &'a mut Meter,
    position: &'a Position<R>,
    victim: Color,
    figures: Figures<R::Bits>,
    /// By square: the fewest moves in which a man of the victim's comes to fill it.
    nearest: [u8; 128],
    king: Square,
    /// The man that checks, or the two.
    checkers: u32,
    aims: &'a mut Aims<R>,
}

/// Adds the sketches for the King's squares that `aims` has not done yet.
pub(super) fn list<R: Rules>(
    position: &Position<R>,
    cast: &Cast<R>,
    victim: Color,
    meter: &mut Meter,
    aims: &mut Aims<R>,
) -> Answer<()> {
    let king = cast.kings[victim as usize];
    let at_home = |it: &Actor<_>| Figure::new::<R>(it.color, it.role, it.home);
    let figures = std::array::from_fn(|man| at_home(&cast.actors[man % cast.actors.len()]));
    let mut nearest = [NEVER; 128];
    for blocker in each(cast.sides[victim as usize] ^ 1 << king).map(|man| &cast.actors[man]) {
        for moves in 1..16 {
            let fresh = blocker.reach.within(moves) & !blocker.reach.within(moves - 1);
            for to in fresh.squares() {
                nearest[usize::from(to.0)] = nearest[usize::from(to.0)].min(moves);
            }
        }
        // It may come home in another role.
        if blocker.futures.len() > 1 {
            nearest[usize::from(blocker.home.0)] = nearest[usize::from(blocker.home.0)].min(2);
        }
    }
    let mut painter: Painter<R> = Painter {
        cast,
        meter,
        position,
        victim,
        figures,
        nearest,
        king: Square(0),
        checkers: 0,
        aims,
    };
    let blank = Sketch::new(position.occupied(), cast.moves);
    let squares = cast.actors[king].reach.within(cast.moves[victim as usize]).squares();
    for to in squares.skip(painter.aims.done.squares) {
        painter.king = to;
        painter.with(blank, king, (Role::King, to), Painter::checks)?;
        painter.aims.finish_square();
    }
    Ok(())
}

impl<R: Rules> Painter<'_, R> {
    #[inline(always)]
    fn side(&self, color: Color) -> u32 {
        self.cast.sides[color as usize]
    }

    /// Goes on with one more man placed, if it can be.
    #[inline(always)]
    fn with(
        &mut self,
        sketch: Sketch<R::Bits>,
        man: usize,
        (role, to): (Role, Square),
        then: impl FnOnce(&mut Self, Sketch<R::Bits>) -> Answer<()>,
    ) -> Answer<()> {
        let Some(sketch) = sketch.place(self.cast, man, (role, to), self.victim) else {
            return Ok(());
        };
        let figure = Figure::new::<R>(self.cast.actors[man].color, role, to);
        let before = std::mem::replace(&mut self.figures[man], figure);
        then(self, sketch)?;
        self.figures[man] = before;
        Ok(())
    }

    /// Goes on with each way in which a man of the mater's attacks `target` from within `from`,
    /// along a line that is empty but for the victim's King and, if given, for `through`.
    #[inline(always)]
    fn each_attack(
        &mut self,
        sketch: Sketch<R::Bits>,
        (target, through): (Square, R::Bits),
        from: impl Fn(usize, Role) -> R::Bits,
        then: impl Fn(&mut Self, Sketch<R::Bits>, usize) -> Answer<()>,
    ) -> Answer<()> {
        let (cast, mater, king) = (self.cast, !self.victim, R::Bits::of(self.king));
        let (left, flights) = (sketch.left[mater as usize], R::around(self.king).king);
        let opened = |role, at| {
            let line = path::<R>(role, at, target) & !king;
            (line & sketch.fixed == through).then(|| {
                let mut sketch = Sketch { clear: sketch.clear | line & !through, ..sketch };
                sketch.evict(cast, line);
                sketch
            })
        };
        for man in each(self.side(mater)) {
            if sketch.is_placed(man) {
                let Figure { at, role, strikes, .. } = self.figures[man];
                if strikes.has(target)
                    && from(man, role).has(at)
                    && let Some(sketch) = opened(role, at)
                {
                    then(self, sketch, man)?;
                }
                continue;
            }
            for &(role, ref reach) in &cast.actors[man].futures {
                let barred = sketch.fixed
                    | sketch.clear
                    | flights & R::Bits::all_if(role == Role::King)
                    | R::Bits::all_if(R::DAS && role != role.upright());
                let posts = posts::<R>(mater, role, target) & reach.within(left) & !barred;
                if posts.is_empty() {
                    continue;
                }
                for at in (posts & from(man, role)).squares() {
                    if let Some(sketch) = opened(role, at) {
                        self.with(sketch, man, (role, at), |it, sketch| then(it, sketch, man))?;
                    }
                }
            }
        }
        Ok(())
    }

    fn checks(&mut self, sketch: Sketch<R::Bits>) -> Answer<()> {
        let check = |it: &mut Self, sketch, man: usize| {
            it.checkers = 1 << man;
            it.mend(sketch)?;
            it.double_checks(sketch, man)
        };
        self.each_attack(sketch, (self.king, R::Bits::EMPTY), |_, _| !R::Bits::EMPTY, check)
    }

    /// Branches on one flaw of the picture: first on those that have few ways out.
    fn mend(&mut self, sketch: Sketch<R::Bits>) -> Answer<()> {
        self.meter.spend(1)?;
        if let Some(flight) = self.open_flight(&sketch) {
            return self.close(sketch, flight);
        }
        if self.leavers(&sketch, false).is_none() {
            return Ok(());
        }
        let is_urgent = |it: &Spoiler<R::Bits>| sketch.is_placed(it.man) && it.path.is_empty();
        match self.spoiler(&sketch) {
            Some(spoiler) if sketch.reserved.is_empty() || is_urgent(&spoiler) => {
                self.disarm(sketch, spoiler)
            }
            _ if sketch.reserved.any() => self.fill(sketch),
            _ if sketch.last.is_none() => self.last_moves(sketch),
            _ => self.keep(&sketch),
        }
    }

    /// The one that is hardest to fill.
    #[inline(always)]
    fn open_flight(&self, sketch: &Sketch<R::Bits>) -> Option<Square> {
        let occupied = sketch.occupied() ^ R::Bits::of(self.king);
        let blocked = sketch.blocked | sketch.waiting & self.position.of_color(self.victim);
        let mut open = R::around(self.king).king & !blocked;
        for man in each(self.side(!self.victim) & !sketch.gone) {
            let guard = &self.figures[man];
            for flight in (guard.strikes & open).squares() {
                let is_seen = (guard.path::<R>(flight) & occupied).is_empty();
                open &= !(R::Bits::of(flight) & R::Bits::all_if(is_seen));
            }
        }
        let barred = sketch.fixed | sketch.clear | sketch.unblocked;
        (open & barred)
            .squares()
            .next()
            .or_else(|| open.squares().max_by_key(|it| self.nearest[usize::from(it.0)]))
    }

    fn close(&mut self, mut sketch: Sketch<R::Bits>, flight: Square) -> Answer<()> {
        let square = R::Bits::of(flight);
        let owed = sketch.owed.saturating_add(self.nearest[usize::from(flight.0)]);
        if owed <= sketch.left[self.victim as usize]
            && !(sketch.fixed | sketch.clear | sketch.unblocked).has(flight)
            && sketch.reserved.count() < (self.side(self.victim) & !sketch.placed).count_ones()
        {
            let mut filled = Sketch { owed, ..sketch };
            filled.reserved |= square;
            filled.fixed |= square;
            filled.blocked |= square;
            filled.evict(self.cast, square);
            self.mend(filled)?;
        }
        sketch.unblocked |= square;
        let guard = (flight, R::Bits::EMPTY);
        self.each_attack(sketch, guard, |_, _| !R::Bits::EMPTY, |it, sketch, _| it.mend(sketch))
    }

    fn fill(&mut self, mut sketch: Sketch<R::Bits>) -> Answer<()> {
        let flight = sketch.reserved.first();
        sketch.reserved = sketch.reserved.rest();
        sketch.owed -= self.nearest[usize::from(flight.0)];
        self.each_arrival(sketch, self.victim, R::Bits::of(flight))
    }

    /// Goes on with each man of a side that is not yet placed on each of `squares`.
    fn each_arrival(
        &mut self,
        sketch: Sketch<R::Bits>,
        side: Color,
        squares: R::Bits,
    ) -> Answer<()> {
        let left = sketch.left[side as usize] - if side == self.victim { sketch.owed } else { 0 };
        for man in each(self.side(side) & !sketch.placed) {
            for (role, reach) in &self.cast.actors[man].futures {
                for to in (reach.within(left) & squares).squares() {
                    self.with(sketch, man, (*role, to), Self::mend)?;
                }
            }
        }
        Ok(())
    }
}
