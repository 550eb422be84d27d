use std::{fmt, str::FromStr};

use das_rules::AnyPosition;

use crate::{Color, Error, ErrorKind, Piece, Position, Square, Variant, error::Reason};

/// A position while it is being set up: any men on any squares. It displays as a FEN, which
/// [`Position::from_fen`] judges.
///
/// ```
/// use das::{Position, Setup, Variant};
///
/// let mut setup = Setup::empty(Variant::Das);
/// for (square, man) in [("f1", "K"), ("a1", "(Ns)"), ("f10", "k"), ("r10", "c")] {
///     setup.put(square.parse()?, Some(man.parse()?))?;
/// }
/// assert_eq!(setup.possible_castling(), "FLf");
/// setup.set_castling("FLJ");
/// let position = Position::from_fen(&setup.to_string(), None)?;
/// assert_eq!(position.fen(), "5k4/10/10/10/10/10/10/10/10/(Ns)4K4[c] w FL - 0 1");
/// # Ok::<(), das::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup(das_rules::Setup);

impl Setup {
    /// The empty board of a game, with White to move.
    pub fn empty(variant: Variant) -> Setup {
        Setup(das_rules::Setup::empty(variant.size()))
    }

    /// The game that its board belongs to: Das chess or orthodox chess.
    pub fn variant(&self) -> Variant {
        self.0.variant(None)
    }

    /// Every man with its square, those beside the board too, in no promised order.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.0.men.iter().map(|&(at, man)| (Square(at), Piece(man)))
    }

    /// Changes what stands on a square. No pawn can then be taken en passant.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`] for a square that the board lacks, and beside the board for any man
    /// but the one that starts there.
    pub fn put(&mut self, square: Square, piece: Option<Piece>) -> Result<(), Error> {
        let (at, man) = (square.0, piece.map(|piece| piece.0));
        let fits = match at.is_outside() {
            true => AnyPosition::start(self.variant())
                .man_on(at)
                .is_some_and(|own| man.is_none_or(|man| man == own)),
            false => at.file.max(at.rank) < self.0.size,
        };
        if !fits {
            let message = format!("this man cannot stand on {square} of this board");
            return Err(
                Error::new(ErrorKind::Argument, message).because(Reason::MisplacedOutside, square)
            );
        }
        self.0.set(at, man);
        self.0.passed.clear();
        Ok(())
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        Color::of(self.0.turn)
    }

    /// Sets the side to move. No pawn can then be taken en passant.
    pub fn set_turn(&mut self, turn: Color) {
        self.0.turn = turn.inner();
        self.0.passed.clear();
    }

    /// Its castling letters, as in a FEN.
    pub fn castling(&self) -> &str {
        &self.0.castling
    }

    /// Sets the castling letters, with those that they imply and without those that the board
    /// contradicts. While the men cannot be played with, the letters are kept as they are.
    pub fn set_castling(&mut self, letters: &str) {
        let letters: String = letters.chars().filter(char::is_ascii_alphabetic).collect();
        self.0.castling = self.allowed(&letters).unwrap_or(letters);
    }

    /// The castling letters that the board allows; none while the men cannot be played with.
    pub fn possible_castling(&self) -> String {
        self.0.conventional_castling(self.variant())
    }

    /// Why [`Position::from_fen`] would refuse it, for a user who sees the board and not the FEN.
    #[doc(hidden)]
    pub fn fault(&self) -> Option<Error> {
        let unplayable = AnyPosition::from_setup(&self.0, self.variant()).err();
        unplayable.map(Error::unplayable).or_else(|| self.to_string().parse::<Position>().err())
    }

    fn allowed(&self, letters: &str) -> Option<String> {
        let setup = das_rules::Setup { castling: letters.to_owned(), ..self.0.clone() };
        let (position, _) = AnyPosition::from_fen(&setup.to_string(), Some(self.variant())).ok()?;
        Some(position.setup().castling)
    }
}

/// Reads a FEN, even of a position that cannot be played.
impl FromStr for Setup {
    type Err = Error;

    fn from_str(fen: &str) -> Result<Setup, Error> {
        fen.parse().map(Setup).map_err(Error::in_fen)
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
