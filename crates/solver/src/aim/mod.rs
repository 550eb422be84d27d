//! Help, helpself and series play that aims at its mates.
//!
//! [`mates`] lists sketches of the final position, each with an errand for the men that it needs,
//! and [`chase`] searches only toward them. A move brings one man at most one move nearer to the end
//! of its errand, so a side needs at least the sum of its men's [`distance`]s.

mod cast;
mod chase;
mod distance;
mod mates;
mod sketch;

use das_rules::{Color, Position, Rules};

use self::{cast::Cast, distance::Errand};
use crate::{
    Goal, OutOfBudget, Provable,
    budget::{Answer, Meter},
};

/// The room for all sketches together.
const MAX_BYTES: usize = 32 << 20;

/// The sketches of one position and one length.
pub(crate) struct Aims<R: Rules> {
    men: usize,
    /// By square: the number of the man on it.
    numbers: [u8; 128],
    /// One for each man, sketch after sketch.
    errands: Vec<Errand>,
    /// For each sketch, by colour: the moves that its errands leave over.
    spare: Vec<[u8; 2]>,
    walls: Vec<Wall<R::Bits>>,
    victim: Color,
    done: Done,
}

/// The flights that a sketch leaves to the victim's free men, since no man could guard them.
#[derive(Clone, Copy)]
struct Wall<B> {
    squares: B,
    /// The victim's men that must leave home. Each has a move already counted, which may fill one.
    leavers: u8,
}

/// The squares of the victim's King that are listed whole, and their sketches.
#[derive(Default)]
struct Done {
    squares: usize,
    sketches: usize,
}

impl<R: Rules> Aims<R> {
    pub fn new() -> Self {
        let (errands, spare, walls) = (Vec::new(), Vec::new(), Vec::new());
        let (victim, done) = (Color::White, Done::default());
        Aims { men: 0, numbers: [0; 128], errands, spare, walls, victim, done }
    }

    /// Lists them for lines of `plies`, and says whether that can be done: the argument may not hold,
    /// or they may not fit. If the meter runs out, the next call goes on from there.
    pub fn list(
        &mut self,
        position: &Position<R>,
        asked: Provable,
        plies: u32,
        meter: &mut Meter,
    ) -> Answer<bool> {
        if asked.goal() != Goal::Mate || asked.passes(plies) {
            return Ok(false);
        }
        let (mut moves, mut turn) = ([0; 2], position.turn());
        for left in (u32::from(!asked.has_forced_end())..=plies).rev() {
            moves[turn as usize] += u32::from(!asked.passes(left));
            turn = !turn;
        }
        let Some(cast) = Cast::new(position, moves) else { return Ok(false) };
        (self.men, self.numbers, self.victim) = (cast.actors.len(), cast.numbers, turn);
        self.errands.truncate(self.done.sketches * self.men);
        self.spare.truncate(self.done.sketches);
        self.walls.truncate(self.done.sketches);
        match mates::list(position, &cast, turn, meter, self) {
            Err(OutOfBudget) if self.is_full() => Ok(false),
            listed => listed.map(|()| true),
        }
    }

    /// Stops the listing once there is no more room.
    fn push(&mut self, errands: &[Errand], spare: [u8; 2], wall: Wall<R::Bits>) -> Answer<()> {
        self.errands.extend(&errands[..self.men]);
        self.spare.push(spare);
        self.walls.push(wall);
        if self.is_full() { Err(OutOfBudget) } else { Ok(()) }
    }

    fn is_full(&self) -> bool {
        size_of_val(&self.errands[..]) + size_of_val(&self.walls[..]) > MAX_BYTES
    }

    fn finish_square(&mut self) {
        self.done = Done { squares: self.done.squares + 1, sketches: self.spare.len() };
    }
}
