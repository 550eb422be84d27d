//! The men of a diagram, and where each can get in the moves that its side has.

use das_rules::{Bits, Color, Position, Role, Rules, Square};

use super::distance::{NEVER, castling_credit, distances, errand};

/// A set of men is a `u32`.
pub(super) const MAX_MEN: usize = 32;
/// More moves than this leave nothing to bound, and would not fit the sums.
const MAX_MOVES: u32 = 100;

/// The squares within 0, 1, 2, … moves. The last set holds all that can be reached.
#[derive(Clone, Copy)]
pub(super) struct Reach<B>([B; 16]);

impl<B: Bits> Reach<B> {
    #[inline(always)]
    pub fn within(&self, moves: u8) -> B {
        self.0[usize::from(moves.min(15))]
    }
}

/// One man of the diagram.
pub(super) struct Actor<B> {
    pub color: Color,
    pub role: Role,
    pub home: Square,
    pub distances: &'static [u8],
    /// Each role that it has or can get in time.
    pub futures: Vec<(Role, Reach<B>)>,
    /// In any role.
    pub reach: Reach<B>,
}

/// The men, numbered in the order of their squares.
pub(super) struct Cast<R: Rules> {
    pub actors: Vec<Actor<R::Bits>>,
    pub numbers: [u8; 128],
    /// By colour: the numbers of a side's men, of its King, and its moves with castling's credit.
    pub sides: [u32; 2],
    pub kings: [usize; 2],
    pub moves: [u8; 2],
}

impl<R: Rules> Cast<R> {
    /// `None` unless every man moves on its own: a horse that meets a Ship could board it.
    pub fn new(position: &Position<R>, moves: [u32; 2]) -> Option<Self> {
        let is_crowded = position.occupied().count() as usize > MAX_MEN;
        if is_crowded || position.loaded().any() || moves.iter().any(|&it| it > MAX_MOVES) {
            return None;
        }
        let moves = Color::ALL.map(|it| moves[it as usize] as u8 + castling_credit(position, it));
        let mut cast =
            Cast { actors: Vec::new(), numbers: [0; 128], sides: [0; 2], kings: [0; 2], moves };
        let (mut ships, mut horses) = (0_u32, 0_u32);
        for (number, home) in position.occupied().squares().enumerate() {
            let man = position.man_at(home)?;
            let side = man.color() as usize;
            let actor = Self::actor(man.color(), man.role(), home, moves[side]);
            for (role, _) in &actor.futures {
                ships |= u32::from(role.has_hull()) << number;
                horses |= u32::from(role.is_horse()) << number;
            }
            cast.numbers[usize::from(home.0)] = number as u8;
            cast.sides[side] |= 1 << number;
            if actor.role == Role::King {
                cast.kings[side] = number;
            }
            cast.actors.push(actor);
        }
        (ships == 0 || horses == 0 || (ships | horses).is_power_of_two()).then_some(cast)
    }

    fn actor(color: Color, role: Role, home: Square, moves: u8) -> Actor<R::Bits> {
        let distances = distances::<R>(color, role, home);
        let nowhere = Reach([R::Bits::EMPTY; 16]);
        let mut actor = Actor { color, role, home, distances, futures: Vec::new(), reach: nowhere };
        let promotions = if role.upright() == Role::Pawn { R::PROMOTIONS } else { &[] };
        let upright = Some(role.upright()).filter(|&upright| upright != role);
        for role in [role].into_iter().chain(upright).chain(promotions.iter().copied()) {
            let mut reach = nowhere;
            for to in (R::BOARD | R::Bits::of(home)).squares() {
                let distance = distances[usize::from(errand::<R>(role, to))];
                if distance != NEVER && distance <= moves {
                    reach.0[usize::from(distance.min(15))] |= R::Bits::of(to);
                }
            }
            let mut nearer = R::Bits::EMPTY;
            for (set, any_role) in reach.0.iter_mut().zip(&mut actor.reach.0) {
                nearer |= *set;
                *set = nearer;
                *any_role |= nearer;
            }
            if nearer.any() {
                actor.futures.push((role, reach));
            }
        }
        actor
    }

    #[inline(always)]
    pub fn number(&self, home: Square) -> usize {
        usize::from(self.numbers[usize::from(home.0) % 128]) % MAX_MEN
    }
}

/// The numbers in a set of men.
#[inline(always)]
pub(super) fn each(men: u32) -> impl Iterator<Item = usize> {
    u64::from(men).squares().map(|number| usize::from(number.0) % MAX_MEN)
}
