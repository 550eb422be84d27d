//! From a setup to a position: what can't be played is refused, and what is odd is reported.

use std::fmt;

use crate::{Bits, Color, Coord, Man, Position, Role, Rules, Setup, Side, Square};

/// Why no game can go on from a setup.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unplayable {
    /// The board has this size, which is another game's.
    WrongSize(u8),
    /// A side has this many Kings.
    Kings(Color, u32),
    /// A man stands where it never can, or in a game that doesn't have it.
    Misplaced(Coord, Man),
    /// The side that is not to move is in check, from this square.
    OppositeCheck(Color, Coord),
}

impl fmt::Display for Unplayable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Unplayable::WrongSize(size) => {
                write!(f, "its board of {size}×{size} is another game's")
            }
            Unplayable::Kings(color, 0) => write!(f, "{color} has no King"),
            Unplayable::Kings(color, count) => write!(f, "{color} has {count} Kings"),
            Unplayable::Misplaced(at, man) => {
                let reason = match man.role() {
                    Role::Pawn => "where no pawn of that side can be",
                    Role::Elva | Role::InvertedMagister => {
                        "but exists only in Das, on its starting square"
                    }
                    _ => "but this game has no such man there",
                };
                write!(f, "{}'s {} stands on {at}, {reason}", man.color(), man.role())
            }
            Unplayable::OppositeCheck(color, from) => {
                write!(f, "{color} is in check from {from}, but {} is to move", !color)
            }
        }
    }
}

/// Something that was repaired in a setup, or that makes it unreachable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Oddity {
    /// These castling letters contradict the board, and were dropped.
    CastlingDropped(String),
    /// No pawn can just have passed the en passant squares, which were dropped.
    EnPassantDropped,
    /// The move number was 0, and is taken as 1.
    MoveZero,
    /// The FEN lacks some of its first four fields.
    Abridged,
    /// A side has more men than it starts with and could have promoted.
    TooManyMen(Color),
    /// No move could have given this check.
    ImpossibleCheck,
}

impl Oddity {
    /// Whether the position is as written, but cannot come from the starting position.
    pub fn is_unreachable(&self) -> bool {
        matches!(self, Oddity::TooManyMen(_) | Oddity::ImpossibleCheck)
    }
}

impl fmt::Display for Oddity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Oddity::CastlingDropped(letters) => {
                write!(f, "the board contradicts the castling letters `{letters}`, which are dropped")
            }
            Oddity::EnPassantDropped => {
                f.write_str("no pawn can just have passed the en passant square, which is dropped")
            }
            Oddity::MoveZero => f.write_str("the move number 0 is taken as 1"),
            Oddity::Abridged => f.write_str(
                "fields are missing: it is taken to have White to move, no castling and no en passant \
                 unless it says otherwise",
            ),
            Oddity::TooManyMen(color) => write!(f, "{color} has more men than promotions can explain"),
            Oddity::ImpossibleCheck => f.write_str("no move could have given these checks at once"),
        }
    }
}

impl<R: Rules> Position<R> {
    /// Validates a setup. `chess960` matters only on the orthodox board.
    pub fn from_setup(setup: &Setup, chess960: bool) -> Result<(Self, Vec<Oddity>), Unplayable> {
        let mut position = Self::placed(setup, chess960)?;
        for color in Color::ALL {
            let kings = (position.of_role(Role::King) & position.of_color(color)).count();
            if kings != 1 {
                return Err(Unplayable::Kings(color, kings));
            }
        }
        let checkers =
            position.attackers(position.king(!setup.turn), setup.turn, position.occupied());
        if let Some(checker) = checkers.squares().next() {
            return Err(Unplayable::OppositeCheck(!setup.turn, R::coord(checker)));
        }
        position.halfmoves = setup.halfmoves;
        position.fullmoves = setup.fullmoves.max(1);

        let dropped: String =
            setup.castling.chars().filter(|&letter| !position.grant(letter)).collect();
        let oddities = [
            setup.abridged.then_some(Oddity::Abridged),
            (!dropped.is_empty()).then_some(Oddity::CastlingDropped(dropped)),
            position.grant_en_passant(&setup.passed).is_none().then_some(Oddity::EnPassantDropped),
            (setup.fullmoves == 0).then_some(Oddity::MoveZero),
        ];
        let oddities = oddities.into_iter().flatten().chain(position.unreachable()).collect();
        Ok((position, oddities))
    }

    /// The men on their squares, with or without Kings.
    pub(crate) fn placed(setup: &Setup, chess960: bool) -> Result<Self, Unplayable> {
        if setup.size != R::SIZE {
            return Err(Unplayable::WrongSize(setup.size));
        }
        let mut position = Self::empty(setup.turn, chess960 && !R::DAS).with_rulings(setup.rulings);
        for &(coord, man) in &setup.men {
            let square = R::square(coord).filter(|_| Self::can_stand(coord, man));
            let square = square.ok_or(Unplayable::Misplaced(coord, man))?;
            position.take(square);
            position.put(square, man);
        }
        Ok(position)
    }

    fn can_stand(coord: Coord, man: Man) -> bool {
        let rank = man.color().relative_rank(coord.rank.min(R::SIZE - 1), R::SIZE);
        match (man.role(), coord.file) {
            (role, _) if !R::DAS && !role.is_orthodox() => false,
            (Role::Amazon, Coord::LEFT) | (Role::Centurion, Coord::RIGHT) => rank == 0,
            _ if coord.is_outside() => false,
            // P2: Elva can become a pawn on its own first rank.
            (Role::Pawn, _) => rank < R::SIZE - 1 && (R::DAS || rank > 0),
            (Role::Elva, file) => (file, rank) == (1, 0),
            (Role::InvertedMagister, file) => (file, rank) == (8, 0),
            _ => true,
        }
    }

    /// Grants the right of one castling letter, and says whether the board allows it (F2).
    fn grant(&mut self, letter: char) -> bool {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let (king, letter) = (self.king(color), letter.to_ascii_lowercase());
        let at = R::coord(king);
        if at.rank != R::home_rank(color) || !self.chess960 && at.file != R::SIZE / 2 {
            return false;
        }
        let granted =
            if R::DAS { self.grant_das(color, letter) } else { self.grant_chess(color, letter) };
        if granted || R::DAS {
            self.unmoved |= R::Bits::of(king);
        }
        granted
    }

    fn grant_das(&mut self, color: Color, letter: char) -> bool {
        let file = if matches!(letter, 'a' | 'l' | 'q') { 0 } else { R::SIZE - 1 };
        let corner = R::at(file, R::home_rank(color));
        let Some(man) = self.man_at(corner) else { return letter == 'f' };
        let is_our_pair = man.color() == color && man.role().is_loaded();
        let (unmoved, formed) = match letter {
            'f' => return true,
            'a' if man.hull() == Some(color) => (true, is_our_pair),
            'q' if man == Man::new(color, Role::Ship) => (true, false),
            'j' | 'k' if man == Man::new(color, Role::Rook) => (true, false),
            'l' | 'r' | 'k' | 'q' if is_our_pair => (false, true),
            _ => return false,
        };
        self.unmoved |= R::Bits::of(corner) & R::Bits::all_if(unmoved);
        self.formed |= R::Bits::of(corner) & R::Bits::all_if(formed);
        true
    }

    fn grant_chess(&mut self, color: Color, letter: char) -> bool {
        let rook = match letter {
            'k' => self.outermost_rook(color, Side::King),
            'q' => self.outermost_rook(color, Side::Queen),
            'a'..='h' => Coord::file_of(letter).map(|file| R::at(file, R::home_rank(color))),
            _ => None,
        };
        let king = self.king(color);
        let fits = |&rook: &Square| {
            let is_rival = |other| other != rook && Side::of(king, other) == Side::of(king, rook);
            self.man_at(rook) == Some(Man::new(color, Role::Rook))
                && (self.chess960 || Self::corners(color).has(rook))
                && !self.castling_partners(color).squares().any(is_rival)
        };
        let Some(rook) = rook.filter(fits) else { return false };
        self.unmoved |= R::Bits::of(rook);
        true
    }

    /// F3: the runner is the first man beyond the passed squares.
    fn grant_en_passant(&mut self, squares: &[Coord]) -> Option<()> {
        let mover = !self.turn;
        let rank_of = |coord: &Coord| mover.relative_rank(coord.rank.min(R::SIZE - 1), R::SIZE);
        let Some(first) = squares.iter().min_by_key(|coord| rank_of(coord)) else {
            return Some(());
        };
        R::square(*first).filter(|&square| R::BOARD.has(square))?;
        let on_file = |rank| R::at(first.file, mover.relative_rank(rank, R::SIZE));
        let behind = rank_of(first).checked_sub(1)?;
        let runner =
            (behind..R::SIZE / 2).map(on_file).find(|&square| self.occupied().has(square))?;
        let passed = R::between(on_file(behind), runner);
        let is_passed = |&coord: &Coord| R::square(coord).is_some_and(|square| passed.has(square));
        let could_run =
            self.man_at(runner) == Some(Man::new(mover, Role::Pawn)) && (R::DAS || behind == 1);
        // Only the squares that are given count: the FEN may withhold a capture on the others.
        (could_run && squares.iter().all(is_passed)).then(|| {
            let given = squares.iter().filter_map(|&coord| R::square(coord));
            self.passed = given.fold(R::Bits::EMPTY, |set, square| set | R::Bits::of(square));
            self.runner = runner;
        })
    }
}
