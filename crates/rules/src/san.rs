//! A move as it is written, with its letters understood but without a position.

use std::fmt;

use crate::{Coord, Role, Rules, Side};

/// What a written move says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum San {
    /// A man goes to a square.
    Move(Written),
    /// A castling, named by its wing, its partner or both.
    Castle {
        /// From `O-O` or `O-O-O`.
        side: Option<Side>,
        /// From `KS`, `KR`, `KT` or `KF`.
        partner: Option<Role>,
    },
    /// The turn passes.
    Null,
}

/// The parts of a written move other than a castling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Written {
    /// The mover's letter. Without one it is a pawn, or whatever stands on a full origin.
    pub role: Option<Role>,
    /// The origin's file, or [`Written::ANY`].
    pub from_file: u8,
    /// The origin's rank, or [`Written::ANY`].
    pub from_rank: u8,
    /// The target. Its rank is [`Written::ANY`] in a short pawn capture such as `cd`.
    pub to: Coord,
    /// Whether it is marked as a capture.
    pub capture: bool,
    /// The promotion piece or, after coordinates, a rider's letter (N6).
    pub promotion: Option<Role>,
    /// The suffix: Transport or Frigate.
    pub pair: Option<Role>,
}

impl Written {
    /// Stands for a file or rank that is not given.
    pub const ANY: u8 = 15;

    /// A letter and a target, with nothing else said.
    pub const fn bare(role: Option<Role>, to: Coord) -> Written {
        let (from_file, from_rank) = (Written::ANY, Written::ANY);
        Written { role, from_file, from_rank, to, capture: false, promotion: None, pair: None }
    }

    /// The origin, if it is given in full.
    #[inline]
    pub fn from(&self) -> Option<Coord> {
        let given = self.from_file != Written::ANY && self.from_rank != Written::ANY;
        given.then_some(Coord::new(self.from_file, self.from_rank))
    }

    /// The letter that it has or implies; none for bare coordinates.
    #[inline]
    pub(crate) fn letter(&self) -> Option<Role> {
        self.role.or(self.from().is_none().then_some(Role::Pawn))
    }

    /// The squares that it allows as its origin.
    #[inline]
    pub(crate) fn origins<R: Rules>(&self) -> R::Bits {
        let is_advance =
            self.letter() == Some(Role::Pawn) && self.from_file == Written::ANY && !self.capture;
        R::file(if is_advance { self.to.file } else { self.from_file }) & R::rank(self.from_rank)
    }
}

/// What a move does to the enemy King.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mark {
    /// Nothing.
    #[default]
    None,
    /// `+`
    Check,
    /// `#`
    Mate,
}

impl Mark {
    /// How it is written.
    #[inline]
    pub const fn text(self) -> &'static str {
        match self {
            Mark::None => "",
            Mark::Check => "+",
            Mark::Mate => "#",
        }
    }
}

/// In English letters, with exactly the parts that it has.
impl fmt::Display for San {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |role: Option<Role>| role.map(Role::letter).into_iter();
        let rank = |rank: u8| (rank != Written::ANY).then(|| (rank + 1).to_string());
        let mut text = String::new();
        match *self {
            San::Null => text.push_str("--"),
            San::Castle { side, partner } => {
                text.extend(side.map(|side| if side == Side::King { "O-O" } else { "O-O-O" }));
                text.extend(letter(partner).flat_map(|partner| ['K', partner]));
            }
            San::Move(written) => {
                text.extend(letter(written.role));
                text.extend(
                    (written.from_file != Written::ANY)
                        .then(|| Coord::file_letter(written.from_file)),
                );
                text.extend(rank(written.from_rank));
                text.extend(written.capture.then_some('x'));
                text.push(Coord::file_letter(written.to.file));
                text.extend(rank(written.to.rank));
                text.extend(letter(written.promotion).flat_map(|piece| ['=', piece]));
                text.extend(letter(written.pair));
            }
        }
        f.write_str(&text)
    }
}
