use std::{
    fmt,
    hash::{Hash, Hasher},
    str::FromStr,
};

use das_record::{Language, quote};
use das_rules::{AnyPosition, ENGLISH, Ending, San, with_position};

use crate::{Color, Error, ErrorKind, Move, Piece, Role, Rulings, Square, Variant, error::Reason};

/// A position from which play can go on, or has just ended. It displays as its FEN.
///
/// Two positions are equal when one repeats the other: the men, the turn, the castling rights, the
/// captures en passant and the rulings agree. The counts of moves are not compared.
#[derive(Clone)]
pub struct Position(pub(crate) AnyPosition);

impl Position {
    /// The starting position; for Chess960, the orthodox arrangement.
    pub fn start(variant: Variant) -> Position {
        Position(*AnyPosition::start(variant))
    }

    /// Reads a FEN. The size of its board tells Das from chess; `variant` tells Chess960 from
    /// orthodox chess.
    ///
    /// # Errors
    ///
    /// Besides what cannot be read or played, a FEN that would need repair is refused, such as one
    /// with castling rights that its board contradicts.
    pub fn from_fen(fen: &str, variant: Option<Variant>) -> Result<Position, Error> {
        let (position, oddities) = AnyPosition::from_fen(fen, variant).map_err(Error::in_fen)?;
        match oddities.iter().find(|oddity| !oddity.is_unreachable()) {
            Some(repair) => Err(Error::new(
                ErrorKind::Fen,
                format!("the FEN needs repair to `{}`: {repair}", position.fen()),
            )),
            None => Ok(Position(position)),
        }
    }

    /// Its FEN.
    pub fn fen(&self) -> String {
        self.0.fen()
    }

    /// The game that it belongs to.
    pub fn variant(&self) -> Variant {
        self.0.variant()
    }

    /// How its rules are read. A FEN doesn't say, and only Das has a choice.
    pub fn rulings(&self) -> Rulings {
        self.0.rulings()
    }

    /// The same position under a reading, which all play from it keeps. Orthodox chess is not
    /// changed by it.
    ///
    /// ```
    /// use das::{Position, Rulings};
    ///
    /// let position = Position::from_fen("9k/10/10/10/10/4(NS)5/10/10/10/K9 w - - 0 1", None)?;
    /// assert!(position.find_move("Ne8").is_err());
    /// assert_eq!(position.with_rulings(Rulings::SLIDE).find_move("Ne8")?.uci(), "e5e8n");
    /// # Ok::<(), das::Error>(())
    /// ```
    #[must_use]
    pub fn with_rulings(self, rulings: Rulings) -> Position {
        Position(self.0.with_rulings(rulings))
    }

    /// The legal moves, in no promised order.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.0.legal_moves().into_iter().map(|legal| Move(self.0.notate(legal))).collect()
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        Color::of(self.0.turn())
    }

    /// The number of the move to be made, from 1.
    pub fn move_number(&self) -> u32 {
        self.0.fullmoves()
    }

    /// The plies since the last capture, or move of a pawn or of Elva.
    pub fn halfmove_clock(&self) -> u32 {
        with_position!(&self.0, position => position.halfmoves())
    }

    /// The castling rights as FEN writes them; empty if there are none.
    pub fn castling_rights(&self) -> String {
        self.0.setup().castling
    }

    /// The squares on which a pawn can take en passant.
    pub fn en_passant_squares(&self) -> Vec<Square> {
        self.0.setup().passed.into_iter().map(Square).collect()
    }

    /// The move that passes the turn, as records show a threat. A King in check cannot pass.
    pub fn null_move(&self) -> Option<Move> {
        self.0.resolve(&San::Null).ok().map(|null| Move(self.0.notate(null)))
    }

    /// What stands on a square. A square that this board lacks is empty.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.0.man_on(square.0).map(Piece)
    }

    /// Every man with its square, those beside the board too, in no promised order.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + use<> {
        self.0.setup().men.into_iter().map(|(at, man)| (Square(at), Piece(man)))
    }

    /// The legal move that a text names, in algebraic notation with English letters or in
    /// coordinates. Check and capture marks are not weighed. The text has no `!` or `?`, and for
    /// `--` there is [`Position::null_move`].
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Move`], with the reason why the text names no single legal move.
    pub fn find_move(&self, written: &str) -> Result<Move, Error> {
        self.find_move_in(written, &[Language::English])
    }

    /// The same in the first language that makes it legal. The first that reads it says why not.
    pub(crate) fn find_move_in(&self, written: &str, all: &[Language]) -> Result<Move, Error> {
        let found = all.iter().filter_map(|&it| das_engine::find_move(&self.0, written, it));
        let found = found.filter(|found| found.0 != San::Null).min_by_key(|found| found.1.is_err());
        let (san, legal) = found.ok_or_else(|| {
            let message = format!("{} cannot be read as a move", quote(written));
            Error::new(ErrorKind::Move, message).because(Reason::NotAMove, written)
        })?;
        let legal = legal.map_err(|fault| {
            let why = das_rules::why(&self.0, &[], &san, &fault, &ENGLISH);
            Error::refusal(written, why)
        })?;
        Ok(Move(self.0.notate(legal)))
    }

    /// The legal moves that a drag from one square to another can mean: several where a pawn is
    /// promoted, or where both a loaded ship and its rider can go there. A King that is dragged onto
    /// its partner castles.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Move`], with the reason why there is none.
    #[doc(hidden)]
    pub fn moves_between(&self, origin: Square, target: Square) -> Result<Vec<Move>, Error> {
        let mut moves = self.legal_moves();
        moves.retain(|legal| (legal.origin(), legal.target()) == (Some(origin), Some(target)));
        if !moves.is_empty() {
            return Ok(moves);
        }
        let (from, to) = (origin.0, target.0);
        let own = |at| self.piece_at(at).filter(|piece| piece.color() == self.turn());
        let is_partner = |piece: Piece| piece.role() == Role::Rook || piece.0.hull().is_some();
        let written = match own(origin).map(|piece| (piece.role(), piece.rider())) {
            Some((Role::King, _))
                if from.rank == to.rank && own(target).is_some_and(is_partner) =>
            {
                if to.file > from.file { "O-O" } else { "O-O-O" }.to_owned()
            }
            // Off its lines a loaded ship has no move, so its rider was meant.
            Some((_, Some(rider))) if from.file != to.file && from.rank != to.rank => {
                format!("{}{origin}-{target}", rider.letter())
            }
            _ => format!("{origin}{target}"),
        };
        self.find_move(&written).map(|castling| vec![castling])
    }

    /// Plays the move that [`Position::find_move`] finds.
    ///
    /// # Errors
    ///
    /// Says why the text names no single legal move, and leaves the position as it was.
    pub fn play(&mut self, written: &str) -> Result<Move, Error> {
        let played = self.find_move(written)?;
        self.0.play(played.0.raw);
        Ok(played)
    }

    /// Plays a move that came from this position or from a record. A null move passes the turn,
    /// unless the King is in check.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Move`] if it is not legal here. The position is then left as it was.
    pub fn play_move(&mut self, played: Move) -> Result<(), Error> {
        self.0.play(self.legal(played)?);
        Ok(())
    }

    /// A move of any position, if it can be made in this one.
    pub(crate) fn legal(&self, played: Move) -> Result<das_rules::Move, Error> {
        let Move(notated) = played;
        let is_own = |&legal: &das_rules::Move| {
            let own = with_position!(&self.0, position => position.notate_unmarked(legal));
            (own.raw, own.color, own.from, own.to)
                == (notated.raw, notated.color, notated.from, notated.to)
        };
        // Its spelling is the quick way, but may be ambiguous in another position than its own.
        let spelled = self.0.resolve(&notated.san()).ok().filter(is_own);
        spelled.or_else(|| self.0.legal_moves().into_iter().find(is_own)).ok_or_else(|| {
            Error::new(ErrorKind::Move, format!("{played} is not legal in {}", self.fen()))
        })
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        self.0.is_check()
    }

    /// Whether the side to move is mated.
    pub fn is_checkmate(&self) -> bool {
        self.0.ending() == Some(Ending::Checkmate)
    }

    /// Whether the side to move has no move, and is not in check.
    pub fn is_stalemate(&self) -> bool {
        self.0.ending() == Some(Ending::Stalemate)
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        (self.variant(), self.rulings()) == (other.variant(), other.rulings())
            && self.0.repeats(&other.0)
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        with_position!(&self.0, position => position.fingerprint()).hash(state);
    }
}

/// Reads a FEN as [`Position::from_fen`] does when it is not told the game.
impl FromStr for Position {
    type Err = Error;

    fn from_str(fen: &str) -> Result<Position, Error> {
        Position::from_fen(fen, None)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.fen())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({})", self.fen())
    }
}
