//! A sketch of a final position: what is decided about it, and the picture that this gives.

use das_rules::{Bits, Color, Role, Rules, Square};

use super::{
    cast::{Cast, MAX_MEN, each},
    distance::{Errand, distances, errand, path, steps, strikes},
};

/// What is decided. Each man is *placed* on its final square, *gone* from its home to no known
/// place, or *waiting*. The picture shows the placed men, and the waiting ones at home.
#[derive(Clone, Copy)]
pub(super) struct Sketch<B> {
    pub placed: u32,
    pub gone: u32,
    /// The homes of the waiting men.
    pub waiting: B,
    /// The squares of the placed men, and the reserved ones.
    pub fixed: B,
    /// Those of them that are the victim's.
    pub blocked: B,
    /// The flights on which some man of the victim's is yet to be placed.
    pub reserved: B,
    /// The fewest moves that filling them takes.
    pub owed: u8,
    /// The squares that end empty.
    pub clear: B,
    /// The squares that end without a man of the victim's.
    pub unblocked: B,
    /// By colour: the moves that the placed men leave over.
    pub left: [u8; 2],
    pub last: Option<LastMove>,
}

/// The man that makes the mating move, and where it stands before.
#[derive(Clone, Copy)]
pub(super) struct LastMove {
    pub man: u8,
    pub origin: Errand,
}

/// A man in the picture.
#[derive(Clone, Copy)]
pub(super) struct Figure<B> {
    pub at: Square,
    pub role: Role,
    pub strikes: B,
    pub steps: B,
}

impl<B: Bits> Figure<B> {
    #[inline(always)]
    pub fn new<R: Rules<Bits = B>>(color: Color, role: Role, at: Square) -> Self {
        Figure {
            at,
            role,
            strikes: strikes::<R>(color, role, at),
            steps: steps::<R>(color, role, at),
        }
    }

    #[inline(always)]
    pub fn path<R: Rules<Bits = B>>(&self, to: Square) -> B {
        path::<R>(self.role, self.at, to)
    }
}

pub(super) type Figures<B> = [Figure<B>; MAX_MEN];

impl<B: Bits> Sketch<B> {
    /// Nothing is decided.
    pub fn new(homes: B, left: [u8; 2]) -> Self {
        let none = B::EMPTY;
        Sketch {
            placed: 0,
            gone: 0,
            waiting: homes,
            fixed: none,
            blocked: none,
            reserved: none,
            owed: 0,
            clear: none,
            unblocked: none,
            left,
            last: None,
        }
    }

    #[inline(always)]
    pub fn occupied(&self) -> B {
        self.fixed | self.waiting
    }

    #[inline(always)]
    pub fn is_placed(&self, man: usize) -> bool {
        self.placed >> man & 1 == 1
    }

    /// The men that wait on these squares are gone.
    #[inline(always)]
    pub fn evict<R: Rules<Bits = B>>(&mut self, cast: &Cast<R>, squares: B) {
        for home in (self.waiting & squares).squares() {
            self.gone |= 1 << cast.number(home);
        }
        self.waiting &= !squares;
    }

    /// Places a man, unless that takes too many moves, or it is gone and would be as it was.
    #[inline(always)]
    pub fn place<R: Rules<Bits = B>>(
        mut self,
        cast: &Cast<R>,
        man: usize,
        (role, to): (Role, Square),
        victim: Color,
    ) -> Option<Self> {
        let actor = &cast.actors[man];
        let (moves, side) = (actor.distances[usize::from(errand::<R>(role, to))], actor.color);
        self.left[side as usize] = self.left[side as usize].checked_sub(moves)?;
        if moves == 0 && self.gone >> man & 1 == 1 || self.left[victim as usize] < self.owed {
            return None;
        }
        self.placed |= 1 << man;
        self.gone &= !(1 << man);
        self.waiting &= !B::of(actor.home);
        self.fixed |= B::of(to);
        self.blocked |= B::of(to) & B::all_if(side == victim);
        self.evict(cast, B::of(to));
        Some(self)
    }

    /// Whether a man that is gone could have been captured at home, within the other side's moves.
    pub fn may_be_taken<R: Rules<Bits = B>>(
        &self,
        cast: &Cast<R>,
        figures: &Figures<B>,
        man: usize,
    ) -> bool {
        let (home, side) = (cast.actors[man].home, !cast.actors[man].color);
        let left = self.left[side as usize];
        let may_take = |captor: usize| {
            let actor = &cast.actors[captor];
            if !self.is_placed(captor) {
                return actor.reach.within(left).has(home);
            }
            let end = usize::from(errand::<R>(figures[captor].role, figures[captor].at));
            let moves = actor.distances[end] + left;
            actor.futures.iter().any(|(role, reach)| {
                reach.within(moves).has(home) && {
                    let there = actor.distances[usize::from(errand::<R>(*role, home))];
                    there.saturating_add(distances::<R>(side, *role, home)[end]) <= moves
                }
            })
        };
        cast.actors[man].role != Role::King && each(cast.sides[side as usize]).any(may_take)
    }
}
