use crate::{Bits, Color, Man, Role, Rules, Rulings, Square, Variant};

/// A playable position: each side has one King, and the side that just moved is not in check.
#[derive(Clone, Copy, Debug)]
pub struct Position<R: Rules> {
    pub(crate) by_role: R::ByRole,
    pub(crate) by_color: [R::Bits; 2],
    /// Kings, Rooks and Ships that still stand as castling needs them. Read it through
    /// `castling_partners`, which knows that a King's move voids the rest.
    pub(crate) unmoved: R::Bits,
    /// Corners where a loaded ship was formed and has stood since (C4).
    pub(crate) formed: R::Bits,
    /// The squares that the last move's runner passed, whether or not it can be taken.
    pub(crate) passed: R::Bits,
    pub(crate) men: R::Men,
    pub(crate) halfmoves: u32,
    pub(crate) fullmoves: u32,
    pub(crate) runner: Square,
    pub(crate) turn: Color,
    pub(crate) chess960: bool,
    pub(crate) rulings: Rulings,
}

/// Why the side to move has no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It is in check.
    Checkmate,
    /// It is not.
    Stalemate,
}

impl<R: Rules> Position<R> {
    pub(crate) fn empty(turn: Color, chess960: bool) -> Self {
        Position {
            by_role: R::ByRole::default(),
            by_color: [R::Bits::EMPTY; 2],
            unmoved: R::Bits::EMPTY,
            formed: R::Bits::EMPTY,
            passed: R::Bits::EMPTY,
            men: R::NO_MEN,
            halfmoves: 0,
            fullmoves: 1,
            runner: Square(0),
            turn,
            chess960,
            rulings: Rulings::STEP,
        }
    }

    /// The game that it belongs to.
    #[inline]
    pub fn variant(&self) -> Variant {
        match (R::DAS, self.chess960) {
            (true, _) => Variant::Das,
            (false, false) => Variant::Chess,
            (false, true) => Variant::Chess960,
        }
    }

    /// How its rules are read. Only Das has a choice.
    #[inline(always)]
    pub fn rulings(&self) -> Rulings {
        if R::DAS { self.rulings } else { Rulings::STEP }
    }

    /// The same position under a reading. Attacks are the same under all, so it stays playable.
    #[must_use]
    pub fn with_rulings(self, rulings: Rulings) -> Self {
        Position { rulings, ..self }
    }

    /// The same position under the other reading of S5.
    #[must_use]
    pub fn read_otherwise(&self) -> Self {
        self.with_rulings(Rulings { slides: !self.rulings.slides })
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The plies since a capture, a pawn's move or Elva's.
    #[inline(always)]
    pub fn halfmoves(&self) -> u32 {
        self.halfmoves
    }

    /// The number of the move to be made.
    #[inline(always)]
    pub fn fullmoves(&self) -> u32 {
        self.fullmoves
    }

    /// The man on a square.
    #[inline(always)]
    pub fn man_at(&self, square: Square) -> Option<Man> {
        let men = self.men.as_ref();
        men[usize::from(square.0) & (men.len() - 1)]
    }

    /// The men of one role, of both sides.
    #[inline(always)]
    pub fn of_role(&self, role: Role) -> R::Bits {
        self.by_role.as_ref().get(role as usize).copied().unwrap_or_default()
    }

    /// The men of one side, loaded ships going by their riders.
    #[inline(always)]
    pub fn of_color(&self, color: Color) -> R::Bits {
        self.by_color[color as usize]
    }

    /// The men of the side to move.
    #[inline(always)]
    pub fn us(&self) -> R::Bits {
        self.of_color(self.turn)
    }

    /// The men of the other side.
    #[inline(always)]
    pub fn them(&self) -> R::Bits {
        self.of_color(!self.turn)
    }

    /// Every man.
    #[inline(always)]
    pub fn occupied(&self) -> R::Bits {
        self.by_color[0] | self.by_color[1]
    }

    /// The Transports and Frigates of both sides.
    #[inline(always)]
    pub fn loaded(&self) -> R::Bits {
        self.of_role(Role::Transport) | self.of_role(Role::Frigate)
    }

    /// The Ships of both sides, empty or loaded.
    #[inline(always)]
    pub fn hulls(&self) -> R::Bits {
        if R::DAS { self.of_role(Role::Ship) | self.loaded() } else { R::Bits::EMPTY }
    }

    /// Where a side's King stands.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        (self.of_role(Role::King) & self.of_color(color)).first()
    }

    /// The squares that a pawn passed on the last move, whether or not it can be taken there.
    #[inline(always)]
    pub fn passed(&self) -> R::Bits {
        self.passed
    }

    /// Where that pawn stands.
    pub fn runner(&self) -> Option<Square> {
        self.passed.any().then_some(self.runner)
    }

    /// Whether only the Kings are left, the one dead position that is recognised (E2).
    #[inline(always)]
    pub fn is_bare_kings(&self) -> bool {
        self.occupied() == self.of_role(Role::King)
    }

    /// Mate or stalemate, if the side to move has no move.
    pub fn ending(&self) -> Option<Ending> {
        let ending = || if self.is_check() { Ending::Checkmate } else { Ending::Stalemate };
        (!self.has_kings_step() && !self.has_legal_move()).then(ending)
    }

    /// Whether the first four FEN fields agree, which is what a repetition needs (E2).
    pub fn repeats(&self, other: &Self) -> bool {
        self.men == other.men
            && self.turn == other.turn
            && self.castling_state() == other.castling_state()
            && self.en_passant_targets() == other.en_passant_targets()
    }

    #[inline(always)]
    pub(crate) fn role_slot(&mut self, code: u8) -> &mut R::Bits {
        let sets = self.by_role.as_mut();
        let mask = sets.len() - 1;
        &mut sets[usize::from(code) & mask]
    }

    #[inline(always)]
    pub(crate) fn man_slot(&mut self, square: Square) -> &mut Option<Man> {
        let men = self.men.as_mut();
        let mask = men.len() - 1;
        &mut men[usize::from(square.0) & mask]
    }

    /// Empties a square and returns what stood there.
    #[inline(always)]
    pub(crate) fn take(&mut self, square: Square) -> Option<Man> {
        let man = self.man_slot(square).take();
        let keep = !R::Bits::of(square);
        *self.role_slot(Man::code(man)) &= keep;
        self.by_color[0] &= keep;
        self.by_color[1] &= keep;
        man
    }

    /// Puts a man on an empty square.
    #[inline(always)]
    pub(crate) fn put(&mut self, square: Square, man: Man) {
        *self.man_slot(square) = Some(man);
        *self.role_slot(Man::code(Some(man))) |= R::Bits::of(square);
        self.by_color[man.color() as usize] |= R::Bits::of(square);
    }
}
