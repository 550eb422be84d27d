//! Searches toward the sketches.
//!
//! Each position keeps those for which both sides still have enough moves, and a move that leaves
//! none is not played. The sketch of a real solution is kept all along its line, so what fails here
//! fails in the plain search too, and the two share one table.
//!
//! Each gap in a sketch's [`Wall`](super::Wall) takes one more move: it must be filled by a man that
//! is not there yet, and not by the King or a man with a square of its own to reach.

use std::ops::{ControlFlow::Continue, Range};

use das_rules::{Bits, Kind, Move, Position, Role, Rules, Side, Square};

use super::{
    Aims,
    distance::{Errand, LEAVE, castling_credit, distances},
};
use crate::{
    budget::Answer,
    candidates::each_compound_move,
    help::Lines,
    search::Search,
    table::{Key, Known},
};

/// So many looks at a sketch take as long as one position.
const LOOKS_PER_NODE: u64 = 48;

/// A sketch that can still be reached.
#[derive(Clone, Copy)]
struct Live {
    sketch: u32,
    /// By colour: the moves that its errands leave over.
    spare: [u8; 2],
}

/// A sketch that lets one man move.
#[derive(Clone, Copy)]
struct Permit {
    live: Live,
    errand: Errand,
    /// The most moves that the errand may take afterwards.
    most: u8,
}

pub(crate) struct Chase<'a, R: Rules> {
    search: &'a mut Search,
    lines: &'a mut Lines,
    aims: &'a Aims<R>,
    /// Those of every position on the current line, end to end.
    live: Vec<Live>,
    permits: Vec<Permit>,
    /// By square: the number of the man on it.
    numbers: [u8; 128],
    moved: u32,
    looks: u64,
}

impl<R: Rules> Aims<R> {
    /// Like [`Search::help_with`], in the position that they were made for.
    pub fn chase(
        &self,
        search: &mut Search,
        position: &Position<R>,
        first: Move,
        plies: u32,
        lines: &mut Lines,
    ) -> Answer<()> {
        if self.spare.is_empty() {
            return Ok(());
        }
        let live: Vec<_> =
            (0..).zip(&self.spare).map(|(sketch, &spare)| Live { sketch, spare }).collect();
        let (all, numbers) = (0..live.len(), self.numbers);
        let mut chase = Chase {
            search,
            lines,
            aims: self,
            live,
            permits: Vec::new(),
            numbers,
            moved: 0,
            looks: 0,
        };
        let permits = chase.push_permits(position, first.from, all, first.kind == Kind::Castle);
        chase.try_move(position, first, plies, permits)?;
        chase.pay(0)
    }
}

impl<R: Rules> Chase<'_, R> {
    #[inline(always)]
    fn number(&self, at: Square) -> usize {
        usize::from(self.numbers[usize::from(at.0) % 128])
    }

    #[inline(always)]
    fn pay(&mut self, nodes: u64) -> Answer<()> {
        let looked = self.looks / LOOKS_PER_NODE;
        self.looks %= LOOKS_PER_NODE;
        self.search.meter.spend(nodes + looked)
    }

    /// The moves that the man on `at` needs for each errand.
    #[inline(always)]
    fn needs(&self, position: &Position<R>, at: Square) -> impl Fn(Errand) -> u8 + use<R> {
        let row =
            position.man_at(at).map_or(&[][..], |it| distances::<R>(it.color(), it.role(), at));
        let is_unmoved = self.moved >> self.number(at) & 1 == 0;
        move |errand| row[usize::from(errand)] + u8::from(is_unmoved & (errand == LEAVE))
    }

    /// Adds the sketches that let the man on `from` move. Before a castling, `most` is one too many.
    #[inline(always)]
    fn push_permits(
        &mut self,
        position: &Position<R>,
        from: Square,
        live: Range<usize>,
        is_castling: bool,
    ) -> Range<usize> {
        let (needs, side) = (self.needs(position, from), position.turn() as usize);
        let (errands, start) = (&self.aims.errands[self.number(from)..], self.permits.len());
        self.looks += live.len() as u64;
        for &live in &self.live[live] {
            let errand = errands[live.sketch as usize * self.aims.men];
            let moves = live.spare[side] + needs(errand);
            if let Some(most) = moves.checked_sub(u8::from(!is_castling)) {
                self.permits.push(Permit { live, errand, most });
            }
        }
        start..self.permits.len()
    }

    fn expand(&mut self, position: &Position<R>, plies: u32, live: Range<usize>) -> Answer<()> {
        let king = R::Bits::of(position.king(position.turn()));
        for from in king.squares().chain((position.us() ^ king).squares()) {
            let permits = self.push_permits(position, from, live.clone(), false);
            let Some(man) = position.man_at(from).filter(|_| !permits.is_empty()) else { continue };
            let start = self.search.moves.len();
            let _ = position.each_move_of(from, man, R::BOARD, |candidate| {
                self.search.moves.push(candidate);
                Continue(())
            });
            for index in start..self.search.moves.len() {
                self.try_move(position, self.search.moves[index], plies, permits.clone())?;
            }
            self.search.moves.truncate(start);
            self.permits.truncate(permits.start);
        }
        let mut compound = Vec::new();
        let _ = each_compound_move(position, |legal| {
            compound.push(legal);
            Continue(())
        });
        for legal in compound {
            let permits =
                self.push_permits(position, legal.from, live.clone(), legal.kind == Kind::Castle);
            self.try_move(position, legal, plies, permits.clone())?;
            self.permits.truncate(permits.start);
        }
        self.pay(0)
    }

    /// Plays a move, if it is legal and some sketch allows it.
    #[inline(always)]
    fn try_move(
        &mut self,
        position: &Position<R>,
        candidate: Move,
        plies: u32,
        permits: Range<usize>,
    ) -> Answer<()> {
        if candidate.kind == Kind::Castle {
            return self.castle(position, candidate, plies, permits);
        }
        let Move { to, role, .. } = candidate;
        let (us, role) = (position.turn(), candidate.promotion().unwrap_or(role.upright()));
        let row = distances::<R>(us, role, to);
        let taken = if candidate.kind == Kind::EnPassant { position.runner() } else { Some(to) };
        let taken = taken.filter(|&at| position.them().has(at)).map(|at| self.number(at));
        let Aims { errands, walls, men, victim, .. } = self.aims;
        let (from, landing) = (R::Bits::of(candidate.from), R::Bits::of(to));
        let victims = position.of_color(*victim) & !from & !landing
            | landing & R::Bits::all_if(us == *victim);
        let king = if us == *victim && role == Role::King { to } else { position.king(*victim) };
        let gaps = !victims | R::Bits::of(king);
        let kept = move |permit: &Permit| {
            let mut live = permit.live;
            live.spare[us as usize] = permit.most.checked_sub(row[usize::from(permit.errand)])?;
            let sketch = live.sketch as usize;
            let (gaps, moves) = (walls[sketch].squares & gaps, live.spare[*victim as usize]);
            let is_walled =
                gaps.is_empty() || gaps.count() <= u32::from(moves + walls[sketch].leavers);
            (is_walled && taken.is_none_or(|man| errands[sketch * men + man] <= LEAVE))
                .then_some(live)
        };
        let first = self.permits[permits.clone()].iter().position(|it| kept(it).is_some());
        self.looks += first.unwrap_or(permits.len()) as u64 + 4;
        match first {
            Some(first) if position.is_safe(candidate) => {
                self.play(position, candidate, plies, permits.start + first..permits.end, kept)
            }
            _ => Ok(()),
        }
    }

    /// The King and its partner both change places, and the credit is used up.
    #[cold]
    fn castle(
        &mut self,
        position: &Position<R>,
        castling: Move,
        plies: u32,
        permits: Range<usize>,
    ) -> Answer<()> {
        let (us, next) = (position.turn(), position.after(castling));
        let (king, partner) =
            Position::<R>::castled_squares(us, Side::of(castling.from, castling.to));
        let row = |at| next.man_at(at).map_or(&[][..], |it| distances::<R>(us, it.role(), at));
        let (errands, men) = (&self.aims.errands[self.number(castling.to)..], self.aims.men);
        let (needed, rows) = (self.needs(position, castling.to), [row(king), row(partner)]);
        let kept = move |permit: &Permit| {
            let (mut live, own) = (permit.live, errands[permit.live.sketch as usize * men]);
            let needs =
                rows[0][usize::from(permit.errand)].saturating_add(rows[1][usize::from(own)]);
            live.spare[us as usize] =
                (permit.most + needed(own)).checked_sub(needs.saturating_add(1))?;
            Some(live)
        };
        self.play(position, castling, plies, permits, kept)
    }

    #[inline(never)]
    fn play(
        &mut self,
        position: &Position<R>,
        legal: Move,
        plies: u32,
        permits: Range<usize>,
        kept: impl Fn(&Permit) -> Option<Live>,
    ) -> Answer<()> {
        let passes = self.search.asked.passes(plies - 1);
        let rest = plies - 1 - u32::from(passes);
        // The sketches stop short of the mating move, and the plain search has a sharper bound on the
        // move before it.
        if rest + u32::from(self.search.asked.has_forced_end()) <= 2 {
            return self.search.help_with(position, legal, plies, self.lines);
        }
        self.pay(1)?;
        let mut next = position.after(legal);
        if passes {
            if !self.search.may_pass(&next)? {
                return Ok(());
            }
            next.play(Move::NULL);
        }
        let key = Key::new(next.fingerprint(), rest);
        if self.lines.room == 0
            || self.search.table.get(key) != Known::NOTHING
            || self.search.is_obliged(&next)?
        {
            return Ok(());
        }

        let (us, start) = (position.turn(), self.live.len());
        self.looks += permits.len() as u64;
        self.live.extend(self.permits[permits].iter().filter_map(kept));
        let lost = castling_credit(position, us) - castling_credit(&next, us);
        if lost > 0 {
            for mut live in self.live.split_off(start) {
                if let Some(spare) = live.spare[us as usize].checked_sub(lost) {
                    live.spare[us as usize] = spare;
                    self.live.push(live);
                }
            }
        }

        let (numbers, moved) = (self.numbers, self.moved);
        let mut shift = |from: Square, to: Square| {
            self.numbers[usize::from(to.0)] = numbers[usize::from(from.0)];
            self.moved |= 1 << numbers[usize::from(from.0)];
        };
        if legal.kind == Kind::Castle {
            let (king, partner) =
                Position::<R>::castled_squares(us, Side::of(legal.from, legal.to));
            shift(legal.from, king);
            shift(legal.to, partner);
        } else {
            shift(legal.from, legal.to);
        }
        let (room, depth) = (self.lines.room, self.lines.current.len());
        self.lines.current.push(legal);
        self.lines.current.extend(passes.then_some(Move::NULL));
        self.expand(&next, rest, start..self.live.len())?;
        self.lines.current.truncate(depth);
        self.live.truncate(start);
        (self.numbers, self.moved) = (numbers, moved);
        if self.lines.room == room {
            self.search.table.set(key, Known::failed(rest));
        }
        Ok(())
    }
}
