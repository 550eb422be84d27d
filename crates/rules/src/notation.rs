//! The standard spelling of a move (N1 to N6).

use std::fmt;

use crate::{
    Bits, Color, Coord, Kind, Man, Mark, Move, Pen, Position, Role, Rules, San, Side, Written,
};

/// The letter of each role, indexed by `role as usize`.
pub type Letters = [&'static str; 16];

/// The English letters. Both Magisters are M, and a pawn has none.
pub const ENGLISH: Letters =
    ["", "", "N", "B", "R", "Q", "K", "S", "V", "A", "C", "M", "E", "M", "T", "F"];

/// How castling is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CastlingStyle {
    /// `KS`, `KR`, `KT` and `KF` in Das wherever that is unambiguous, else `O-O` and `O-O-O`.
    #[default]
    Das,
    /// `O-O` and `O-O-O`.
    Letters,
    /// `0-0` and `0-0-0`.
    Zeros,
}

/// How much of its origin a move needs to be told from the others (N4).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Origin {
    None,
    File,
    Rank,
    Both,
}

/// The particulars of a castling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Castled {
    /// The wing.
    pub side: Side,
    /// Rook, Ship, Transport or Frigate.
    pub partner: Role,
    /// Whether the partner's letter is its standard name (N5).
    pub by_partner: bool,
    /// The file of the target in UCI, which in Chess960 is the Rook's.
    pub uci_file: u8,
}

/// A move with all that its position had to say about it, so that it can be written without one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notated {
    /// The move itself.
    pub raw: Move,
    /// The side that makes it.
    pub color: Color,
    /// The mover's square.
    pub from: Coord,
    /// Where the mover lands, the King in a castling.
    pub to: Coord,
    /// How much of the origin SAN gives.
    pub origin: Origin,
    /// What leaves the board: a man, a loaded ship whole, or only a rider.
    pub captured: Option<Man>,
    /// The pair formed by boarding.
    pub pair: Option<Role>,
    /// Set for a castling.
    pub castled: Option<Castled>,
    /// Check or mate.
    pub mark: Mark,
}

impl<R: Rules> Position<R> {
    /// Describes a legal move, with its check mark.
    pub fn notate(&self, legal: Move) -> Notated {
        Notated { mark: self.after(legal).mark(), ..self.notate_unmarked(legal) }
    }

    /// The mark that the move which led here deserves.
    #[inline(always)]
    pub fn mark(&self) -> Mark {
        if self.is_check() { self.mark_of_check() } else { Mark::None }
    }

    /// The same for a move that is known to have given check.
    #[inline(never)]
    pub fn mark_of_check(&self) -> Mark {
        if self.has_kings_step() || self.has_legal_move() { Mark::Check } else { Mark::Mate }
    }

    /// What a legal move removes from the board.
    #[inline(always)]
    pub fn captured_by(&self, legal: Move) -> Option<Man> {
        match legal.kind {
            Kind::Plain | Kind::Promote(_) | Kind::Leave => self.man_at(legal.to),
            Kind::EnPassant => self.man_at(self.runner),
            Kind::Board | Kind::Change => {
                Some(Man::new(!self.turn, self.man_at(legal.to)?.rider()?))
            }
            Kind::Castle | Kind::Null => None,
        }
    }

    /// Describes a legal move but for its mark, for a caller who is about to play it anyway.
    #[inline(always)]
    pub fn notate_unmarked(&self, legal: Move) -> Notated {
        let captured = self.captured_by(legal);
        let mut notated = Notated {
            raw: legal,
            color: self.turn,
            from: R::coord(legal.from),
            to: R::coord(legal.to),
            origin: Origin::None,
            captured,
            pair: self.pair_formed(legal),
            castled: None,
            mark: Mark::None,
        };
        match legal.kind {
            Kind::Null => {}
            Kind::Castle => self.notate_castling(&mut notated),
            _ => notated.origin = self.origin_needed(legal, captured.is_some()),
        }
        notated
    }

    #[inline(never)]
    fn notate_castling(&self, notated: &mut Notated) {
        let Move { from, to, .. } = notated.raw;
        let side = Side::of(from, to);
        let role_at = |square| self.man_at(square).map_or(Role::Rook, Man::role);
        let is_twin = |other: Move| other.to != to && role_at(other.to) == role_at(to);
        notated.to = R::coord(Self::castled_squares(self.turn, side).0);
        notated.castled = Some(Castled {
            side,
            partner: role_at(to),
            by_partner: R::DAS
                && !Side::ALL.into_iter().filter_map(|side| self.legal_castling(side)).any(is_twin),
            uci_file: if self.chess960 { R::coord(to).file } else { notated.to.file },
        });
    }

    #[inline(always)]
    fn origin_needed(&self, legal: Move, capture: bool) -> Origin {
        let Move { from, to, role, .. } = legal;
        let mut others = R::origins(self.turn, role, capture, to)
            & self.of_role(role)
            & self.us()
            & !R::Bits::of(from)
            & R::Bits::all_if(role != Role::Pawn);
        let at_sea = R::DAS && (role == Role::InvertedMagister || self.has_lookalikes(role, to));
        if others.any() && !(R::DAS && role.is_horse()) {
            for other in others.squares() {
                let is_blocked = (R::between(to, other) & self.occupied()).any();
                others ^= R::Bits::of(other) & R::Bits::all_if(is_blocked);
            }
        }
        if others.any() || at_sea {
            return self.origin_among_rivals(legal);
        }
        if (role == Role::Pawn) & capture { Origin::File } else { Origin::None }
    }

    #[inline(never)]
    fn origin_among_rivals(&self, legal: Move) -> Origin {
        let letter = if legal.role == Role::InvertedMagister { Role::Magister } else { legal.role };
        let written = Written::bare(Some(letter), R::coord(legal.to));
        let mut rivals = R::Bits::EMPTY;
        self.each_fit(&written, |fit| rivals |= R::Bits::of(fit.from));
        rivals &= !R::Bits::of(legal.from);
        let from = R::coord(legal.from);
        match (rivals & R::file(from.file), rivals & R::rank(from.rank)) {
            _ if rivals.is_empty() => Origin::None,
            (on_file, _) if on_file.is_empty() => Origin::File,
            (_, on_rank) if on_rank.is_empty() => Origin::Rank,
            _ => Origin::Both,
        }
    }
}

impl Notated {
    /// Whether the turn merely passes.
    #[inline]
    pub fn is_null(&self) -> bool {
        self.raw.kind == Kind::Null
    }

    /// Appends it in standard algebraic notation, or in long algebraic if `long`.
    #[inline(always)]
    pub fn write(&self, letters: &Letters, long: bool, castling: CastlingStyle, out: &mut Vec<u8>) {
        let own = *self;
        Pen::<32>::append(
            out,
            #[inline(always)]
            |pen| own.pen_algebraic(letters, long, castling, pen),
        );
    }

    /// The same as a part of a longer text. It takes up to 24 bytes, and 12 in English.
    #[inline(always)]
    pub fn pen_algebraic<const ROOM: usize>(
        &self,
        letters: &Letters,
        long: bool,
        castling: CastlingStyle,
        pen: &mut Pen<'_, ROOM>,
    ) {
        match self.castled {
            Some(Castled { partner, by_partner: true, .. }) if castling == CastlingStyle::Das => {
                pen.put(&[b'K', partner.letter() as u8]);
            }
            Some(Castled { side, .. }) => {
                let long = if castling == CastlingStyle::Zeros { b"0-0-0" } else { b"O-O-O" };
                pen.first(if side == Side::King { 3 } else { 5 }, long);
            }
            None if self.is_null() => pen.put(b"--"),
            None => {
                let captures = self.captured.is_some();
                pen.letter(letters[self.raw.role as usize]);
                let origin = if long { Origin::Both } else { self.origin };
                let has_file = matches!(origin, Origin::File | Origin::Both);
                pen.put_if(has_file, &[Coord::file_letter(self.from.file) as u8]);
                if matches!(origin, Origin::Rank | Origin::Both) {
                    pen.rank(self.from);
                }
                pen.put_if(captures | long, &[b"-x"[usize::from(captures)]]);
                pen.square(self.to);
                if let Some(piece) = self.raw.promotion() {
                    pen.put(b"=");
                    pen.letter(letters[piece as usize]);
                }
                if let Some(pair) = self.pair {
                    pen.letter(letters[pair as usize]);
                }
            }
        }
        pen.put_if(self.mark != Mark::None, &[b" +#"[self.mark as usize]]);
    }

    /// Appends it in coordinates (N6).
    #[inline]
    pub fn write_uci(&self, out: &mut Vec<u8>) {
        Pen::<8>::append(out, |pen| self.pen_uci(pen));
    }

    /// The same as a part of a longer text. It takes up to 7 bytes.
    #[inline(always)]
    pub fn pen_uci<const ROOM: usize>(&self, pen: &mut Pen<'_, ROOM>) {
        if self.is_null() {
            return pen.put(b"0000");
        }
        let file = self.castled.map_or(self.to.file, |castled| castled.uci_file);
        pen.square(self.from);
        pen.square(Coord { file, ..self.to });
        if let Some(role) = self.raw.promotion().or(self.raw.is_riders().then_some(self.raw.role)) {
            pen.put(&[role.letter().to_ascii_lowercase() as u8]);
        }
    }

    /// It in coordinates.
    pub fn uci(&self) -> String {
        let mut bytes = Vec::new();
        self.write_uci(&mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// It in standard algebraic notation with other letters than the English ones.
    pub fn spelled(&self, letters: &Letters) -> String {
        let mut bytes = Vec::new();
        self.write(letters, false, CastlingStyle::Das, &mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// What its standard spelling says.
    pub fn san(&self) -> San {
        let given = |part: u8, origin: Origin| {
            if self.origin == origin || self.origin == Origin::Both { part } else { Written::ANY }
        };
        match self.castled {
            _ if self.is_null() => San::Null,
            Some(Castled { partner, by_partner: true, .. }) => {
                San::Castle { side: None, partner: Some(partner) }
            }
            Some(Castled { side, .. }) => San::Castle { side: Some(side), partner: None },
            None => San::Move(Written {
                role: match self.raw.role {
                    Role::Pawn => None,
                    Role::InvertedMagister => Some(Role::Magister),
                    role => Some(role),
                },
                from_file: given(self.from.file, Origin::File),
                from_rank: given(self.from.rank, Origin::Rank),
                to: self.to,
                capture: self.captured.is_some(),
                promotion: self.raw.promotion(),
                pair: self.pair,
            }),
        }
    }
}

/// In standard algebraic notation, in English.
impl fmt::Display for Notated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.spelled(&ENGLISH))
    }
}
