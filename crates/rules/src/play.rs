use std::hint::select_unpredictable;

use crate::{Bits, Kind, Man, Move, Position, Role, Rules, Side, Square};

impl<R: Rules> Position<R> {
    /// The position after a move that is legal here, or after [`Move::NULL`].
    #[inline(always)]
    #[must_use]
    pub fn after(&self, legal: Move) -> Self {
        let mut next = *self;
        next.play(legal);
        next
    }

    /// Makes a move that is legal here, or [`Move::NULL`] when not in check.
    #[inline(always)]
    pub fn play(&mut self, legal: Move) {
        if legal.kind == Kind::Plain { self.play_plain(legal) } else { self.play_special(legal) }
    }

    /// Makes a legal move of the kind [`Kind::Plain`], with no branch that is often taken.
    #[inline(always)]
    pub fn play_plain(&mut self, Move { from, to, role, .. }: Move) {
        let (source, target) = (R::Bits::of(from), R::Bits::of(to));
        let captured = self.man_at(to);
        // P3: Elva's first move is no run.
        self.passed = R::between(to, select_unpredictable(role == Role::Pawn, from, to));
        self.runner = to;
        self.unmoved &= !(source | target);
        if R::DAS && self.formed.any() {
            self.formed &= !(source | target);
        }
        *self.man_slot(to) = self.man_slot(from).take();
        *self.role_slot(Man::code(captured)) &= !target;
        *self.role_slot(role as u8) ^= source | target;
        self.by_color[self.turn as usize] ^= source | target;
        self.by_color[!self.turn as usize] &= !target;
        if R::DAS && role != role.upright() {
            self.land(to, role.upright());
        }
        self.end_turn(captured.is_some() | (role == Role::Pawn) | R::DAS & (role == Role::Elva));
    }

    /// E2: a capture, a pawn's move or Elva's resets the count; boarding an empty Ship doesn't.
    #[inline(always)]
    fn end_turn(&mut self, resets_count: bool) {
        self.halfmoves = self.halfmoves.wrapping_add(1) * u32::from(!resets_count);
        self.fullmoves = self.fullmoves.wrapping_add(self.turn as u32);
        self.turn = !self.turn;
    }

    #[inline(never)]
    fn play_special(&mut self, Move { from, to, role, kind }: Move) {
        let resets_count = match kind {
            Kind::Null => false,
            Kind::Castle => {
                self.castle(from, to);
                false
            }
            Kind::EnPassant => {
                self.take(self.runner);
                self.take(from);
                self.land(to, role);
                true
            }
            Kind::Promote(piece) => {
                self.take(from);
                self.land(to, piece);
                true
            }
            Kind::Plain | Kind::Board | Kind::Leave | Kind::Change => {
                self.lift_horse(from);
                if kind == Kind::Leave { self.land(to, role) } else { self.board(to, role) }
            }
        };
        self.passed = R::Bits::EMPTY;
        self.end_turn(resets_count);
    }

    /// Puts a man of ours on a square, and says whether it captured.
    fn land(&mut self, square: Square, role: Role) -> bool {
        let captured = self.take(square);
        self.put(square, Man::new(self.turn, role));
        self.unmoved &= !R::Bits::of(square);
        self.formed &= !R::Bits::of(square);
        captured.is_some()
    }

    /// Takes a horse off a square. Its Ship goes back to its own colour (S7), unmoved (C3).
    fn lift_horse(&mut self, square: Square) {
        if let Some(hull) = self.take(square).and_then(Man::hull) {
            self.put(square, Man::new(hull, Role::Ship));
            self.formed &= !R::Bits::of(square);
        }
    }

    /// Puts a horse of ours on the Ship on a square, and says whether it captured a rider.
    fn board(&mut self, square: Square, horse: Role) -> bool {
        let ship = self.take(square);
        let hull = ship.and_then(Man::hull).unwrap_or(self.turn);
        self.put(square, Man::loaded(self.turn, horse, hull));
        // C4: boarding forms the pair anew, and on a corner of ours that is a castling right.
        self.formed &= !R::Bits::of(square);
        self.formed |= R::Bits::of(square) & Self::corners(self.turn);
        ship.and_then(Man::rider).is_some()
    }

    fn castle(&mut self, king: Square, partner: Square) {
        let (king_to, partner_to) = Self::castled_squares(self.turn, Side::of(king, partner));
        let men = [(self.take(king), king_to), (self.take(partner), partner_to)];
        for (man, square) in men {
            if let Some(man) = man {
                self.put(square, man);
            }
        }
        self.unmoved &= !(R::Bits::of(king) | R::Bits::of(partner));
        self.formed &= !R::Bits::of(partner);
    }
}
