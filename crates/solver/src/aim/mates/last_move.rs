//! What follows from the mating move being one move: which double checks there can be, and where
//! its man stands before.

use das_rules::{Bits, Color, Role, Rules};

use super::Painter;
use crate::{
    aim::{
        cast::each,
        distance::{distances, errand, far_rank, path, steps, strikes},
        sketch::{LastMove, Sketch},
    },
    budget::Answer,
    candidates::posts,
};

/// Where the two pawns can stand before `captor` takes en passant.
fn pawn_ranks<R: Rules>(captor: Color) -> R::Bits {
    let rank = |rank| R::rank(captor.relative_rank(rank, R::SIZE));
    if R::DAS { rank(5) | rank(6) | rank(7) } else { rank(4) }
}

impl<R: Rules> Painter<'_, R> {
    /// Of two checks one is discovered, and the other's man has left its line. Only a capture en
    /// passant can open another line instead, through the squares of the two pawns. A castling
    /// opens no line but the rank, on which its partner checks.
    pub fn double_checks(&mut self, sketch: Sketch<R::Bits>, first: usize) -> Answer<()> {
        let (cast, mater, king) = (self.cast, !self.victim, self.king);
        let line = self.figures[first].path::<R>(king);
        if line.is_empty() {
            return Ok(());
        }
        let moves = |role| {
            let from = |at| steps::<R>(mater, role, at) | strikes::<R>(mater, role, at);
            (line & !(far_rank::<R>(mater) & R::Bits::all_if(role == Role::Pawn)))
                .squares()
                .fold(R::Bits::EMPTY, |set, at| set | from(at))
        };
        let (pawns, pawn_ranks) = (self.in_passing(line), pawn_ranks::<R>(mater));
        let beside = pawns.squares().fold(R::Bits::EMPTY, |set, at| set | R::around(at).king);
        let is_in_passing = |at| R::DAS || (R::between(at, king) & beside & pawn_ranks).any();
        let from = |man: usize, role: Role| {
            let was = cast.actors[man].role;
            let mut from = moves(role);
            if was != role {
                from |= moves(was) | moves(was.upright()) & far_rank::<R>(mater);
            }
            if pawns.any() {
                let posts = posts::<R>(mater, role, king).squares().filter(|&at| is_in_passing(at));
                from |= posts.fold(R::Bits::EMPTY, |set, at| set | R::Bits::of(at));
            }
            from & R::Bits::all_if(man != first)
        };
        self.each_attack(sketch, (king, R::Bits::EMPTY), from, |it, sketch, second| {
            it.checkers = 1 << first | 1 << second;
            it.mend(sketch)
        })
    }

    /// Branches on the mating move, which brings each check: its man gives it, or has left its line.
    /// The way of that move ends empty. Where it could be a castling or a capture en passant, it
    /// stays open.
    pub fn last_moves(&mut self, sketch: Sketch<R::Bits>) -> Answer<()> {
        let (cast, mater) = (self.cast, !self.victim);
        let line = |it: &Self, checker: usize| it.figures[checker].path::<R>(it.king);
        let may_castle = self.position.castling_partners(mater).any();
        let is_open = |checker: usize| {
            may_castle && R::coord(self.figures[checker].at).rank == R::home_rank(mater)
                || self.in_passing(line(self, checker)).any()
                    && self.has_runner(&sketch, line(self, checker))
        };
        if each(self.checkers).any(is_open) {
            return self.keep(&sketch);
        }
        for man in each(self.side(mater)) {
            let others = each(self.checkers & !(1 << man));
            let from = others.fold(!sketch.fixed, |set, checker| set & line(self, checker));
            let (actor, end) = (&cast.actors[man], self.figures[man]);
            let (is_placed, goal) =
                (sketch.is_placed(man), usize::from(errand::<R>(end.role, end.at)));
            let moves =
                sketch.left[mater as usize] + if is_placed { actor.distances[goal] } else { 0 };
            let Some(moves) = moves.checked_sub(1).filter(|_| from.any()) else { continue };
            for &(role, ref reach) in &actor.futures {
                let lines = posts::<R>(mater, role, end.at)
                    | R::around(end.at).straight
                    | R::Bits::all_if(!is_placed || role != role.upright());
                for at in (reach.within(moves) & from & lines).squares() {
                    let last = Some(LastMove { man: man as u8, origin: errand::<R>(role, at) });
                    let mut sketch = Sketch { last, ..sketch };
                    if !is_placed {
                        self.keep(&sketch)?;
                        continue;
                    }
                    let way = path::<R>(role, at, end.at) | R::Bits::of(at);
                    sketch.clear |= way;
                    let was_checking = strikes::<R>(mater, role, at).has(self.king)
                        && (path::<R>(role, at, self.king) & !sketch.clear).is_empty();
                    if distances::<R>(mater, role, at)[goal] == 1
                        && (way & sketch.fixed).is_empty()
                        && !was_checking
                    {
                        sketch.evict(cast, way);
                        self.mend(sketch)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The squares of a line on which a capture en passant could have opened it.
    fn in_passing(&self, line: R::Bits) -> R::Bits {
        let is_pawn = |man: usize| self.cast.actors[man].role.upright() == Role::Pawn;
        let line = line & pawn_ranks::<R>(!self.victim);
        line & R::Bits::all_if(
            line.any() && self.cast.sides.iter().all(|&it| each(it).any(is_pawn)),
        )
    }

    /// Whether the victim could lose a pawn en passant on a line, or beside it.
    fn has_runner(&self, sketch: &Sketch<R::Bits>, line: R::Bits) -> bool {
        let near = self.in_passing(line).squares().fold(line, |set, at| set | R::around(at).king);
        let may_come = |color: Color, men: u32, to: R::Bits| {
            each(men & self.side(color))
                .flat_map(|man| &self.cast.actors[man].futures)
                .any(|(role, reach)| *role == Role::Pawn && (reach.within(u8::MAX) & to).any())
        };
        let ranks = pawn_ranks::<R>(!self.victim);
        let near = if R::DAS { ranks } else { near & ranks };
        may_come(self.victim, !sketch.placed, near) && may_come(!self.victim, !0, near)
    }
}
