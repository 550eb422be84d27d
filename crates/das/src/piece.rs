use std::{fmt, ops::Not, str::FromStr};

use das_record::quote;
use das_rules::Man;

use crate::{Error, ErrorKind};

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Color {
    /// The side that moves first.
    White,
    /// The side that moves second.
    Black,
}

// The inner types have methods that are not to be promised.
impl Color {
    pub(crate) fn of(inner: das_rules::Color) -> Color {
        inner.pick(Color::White, Color::Black)
    }

    pub(crate) fn inner(self) -> das_rules::Color {
        match self {
            Color::White => das_rules::Color::White,
            Color::Black => das_rules::Color::Black,
        }
    }
}

/// The other side.
impl Not for Color {
    type Output = Color;

    fn not(self) -> Color {
        Color::of(!self.inner())
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner().fmt(f)
    }
}

macro_rules! roles {
    ($($(#[$doc:meta])* $role:ident,)*) => {
        /// A kind of man. It displays as its English name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Role {
            $($(#[$doc])* $role,)*
        }

        impl Role {
            pub(crate) fn of(inner: das_rules::Role) -> Role {
                match inner {
                    $(das_rules::Role::$role => Role::$role,)*
                }
            }

            pub(crate) fn inner(self) -> das_rules::Role {
                match self {
                    $(Role::$role => das_rules::Role::$role,)*
                }
            }
        }
    };
}

roles! {
    /// P
    Pawn,
    /// N, a horse.
    Knight,
    /// B
    Bishop,
    /// R
    Rook,
    /// Q
    Queen,
    /// K
    King,
    /// S: it moves as a Rook, and a horse can board it.
    Ship,
    /// V: it makes any number of Knight's leaps in one line.
    Valkyrie,
    /// A, a horse.
    Amazon,
    /// C, a horse.
    Centurion,
    /// M: a Bishop that also moves as a Rook, without capturing.
    Magister,
    /// E: an inverted pawn, until its first move.
    Elva,
    /// W: a Magister before its first move.
    InvertedMagister,
    /// T: a Ship with a rider of its own colour.
    Transport,
    /// F: a Ship with a rider of the other colour.
    Frigate,
}

impl Role {
    /// Its English letter, in upper case.
    pub fn letter(self) -> char {
        self.inner().letter()
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner().fmt(f)
    }
}

/// What stands on one square: a piece, a pawn, or a Ship with its rider. It displays as in FEN:
/// `N`, `p`, `(Ns)`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece(pub(crate) Man);

impl Piece {
    /// The side that moves it. A loaded ship belongs to its rider's side.
    pub fn color(self) -> Color {
        Color::of(self.0.color())
    }

    /// Its kind.
    pub fn role(self) -> Role {
        Role::of(self.0.role())
    }

    /// The horse aboard a Transport or a Frigate.
    pub fn rider(self) -> Option<Role> {
        self.0.rider().map(Role::of)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Reads a man as FEN writes it.
impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Piece, Error> {
        let man = Man::all().find(|man| man.to_string() == text);
        man.map(Piece).ok_or_else(|| {
            let message = format!("{} is no man; write one like N, p or (Ns)", quote(text));
            Error::new(ErrorKind::Argument, message)
        })
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Piece({self})")
    }
}
