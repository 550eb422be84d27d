use std::{
    fmt,
    hash::{Hash, Hasher},
};

use das_rules::{Kind, Mark, Notated};

use crate::{Color, Language, Piece, Role, Square};

/// A legal move, or a record's null move. It displays as [`Move::san`].
///
/// It knows what its own position made of it, so the same step is another `Move` where it captures
/// another man, gives check, or needs its origin spelled out.
///
/// ```
/// use das::{Position, Role};
///
/// let position = Position::from_fen("10/8k1/10/10/10/1s8/10/N8K/10/10 w - - 0 1", None)?;
/// let boarding = position.find_move("Nb5")?;
/// assert_eq!((boarding.role(), boarding.boarding()), (Some(Role::Knight), Some(Role::Frigate)));
/// assert_eq!((boarding.san(), boarding.capture()), ("Nb5F".to_owned(), None));
/// # Ok::<(), das::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Move(pub(crate) Notated);

impl Move {
    /// In standard algebraic notation with English letters: `Nb5T`.
    pub fn san(&self) -> String {
        self.0.to_string()
    }

    /// The same with the letters of a language. Where that has no letters for a man of Das chess,
    /// the move is written in English.
    pub fn san_in(&self, language: Language) -> String {
        self.spelled(language.inner())
    }

    pub(crate) fn spelled(&self, language: das_record::Language) -> String {
        let letters = language.letters();
        let roles = [Some(self.0.raw.role), self.0.raw.promotion(), self.0.pair];
        let lacks =
            |role: das_rules::Role| !role.is_orthodox() && letters[role as usize].is_empty();
        if roles.into_iter().flatten().any(lacks) { self.san() } else { self.0.spelled(letters) }
    }

    /// In coordinates: `a3b5`.
    pub fn uci(&self) -> String {
        self.0.uci()
    }

    /// Whether the turn merely passes. Such a move has no man and no squares.
    pub fn is_null(&self) -> bool {
        self.0.is_null()
    }

    fn real(&self) -> Option<&Notated> {
        Some(&self.0).filter(|played| !played.is_null())
    }

    /// The side that makes it.
    pub fn color(&self) -> Color {
        Color::of(self.0.color)
    }

    /// The man that moves: the King in a castling, and the horse where a rider leaves its Ship.
    pub fn role(&self) -> Option<Role> {
        self.real().map(|played| Role::of(played.raw.role))
    }

    /// Where that man stood.
    pub fn origin(&self) -> Option<Square> {
        self.real().map(|played| Square(played.from))
    }

    /// Where it lands.
    pub fn target(&self) -> Option<Square> {
        self.real().map(|played| Square(played.to))
    }

    /// What leaves the board: a man, a loaded ship whole, or only a rider.
    pub fn capture(&self) -> Option<Piece> {
        self.0.captured.map(Piece)
    }

    /// What a pawn or Elva becomes on the far rank.
    pub fn promotion(&self) -> Option<Role> {
        self.0.raw.promotion().map(Role::of)
    }

    /// The pair that a horse forms by boarding a Ship: a Transport or a Frigate.
    pub fn boarding(&self) -> Option<Role> {
        self.0.pair.map(Role::of)
    }

    /// The King's partner in a castling: a Rook, a Ship, a Transport or a Frigate.
    pub fn castling(&self) -> Option<Role> {
        self.0.castled.map(|castled| Role::of(castled.partner))
    }

    /// Whether a rider makes it, and leaves its Ship behind.
    pub fn leaves_ship(&self) -> bool {
        self.0.raw.is_riders()
    }

    /// Whether it captures en passant.
    pub fn is_en_passant(&self) -> bool {
        self.0.raw.kind == Kind::EnPassant
    }

    /// Whether it gives check or mate.
    pub fn gives_check(&self) -> bool {
        self.0.mark != Mark::None
    }

    /// Whether it gives mate.
    pub fn gives_mate(&self) -> bool {
        self.0.mark == Mark::Mate
    }
}

impl Hash for Move {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.raw.hash(state);
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Move({self})")
    }
}
