//! Every legal move of a position.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::{Bits, Kind, Man, Move, Position, Role, Rules, Side, Square};

impl<R: Rules> Position<R> {
    /// The legal moves, in a fixed order.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        let _ = self.each_legal(|legal| {
            moves.push(legal);
            Continue(())
        });
        moves
    }

    /// Whether the side to move can move.
    #[inline]
    pub fn has_legal_move(&self) -> bool {
        self.each_legal(|_| Break(())).is_break()
    }

    /// Whether the King can step somewhere, which is the quickest sign that there is a move.
    #[inline(always)]
    pub(crate) fn has_kings_step(&self) -> bool {
        let king = self.king(self.turn);
        let (them, occupied) = (self.them(), self.occupied() ^ R::Bits::of(king));
        // A man on the target doesn't attack its own square, so it needn't be removed.
        (R::around(king).king & !self.us())
            .squares()
            .any(|to| !self.is_attacked(to, !self.turn, occupied, them))
    }

    /// The number of lines of `depth` plies.
    pub fn perft(&self, depth: u32) -> u64 {
        let Some(rest) = depth.checked_sub(1) else { return 1 };
        let mut lines = 0;
        let _ = self.each_legal(|legal| {
            lines += if rest == 0 { 1 } else { self.after(legal).perft(rest) };
            Continue(())
        });
        lines
    }

    /// Hands the legal moves to `visit` until it breaks. The King's come first, since they are
    /// the likeliest answer to a check.
    #[inline]
    pub fn each_legal(&self, mut visit: impl FnMut(Move) -> ControlFlow<()>) -> ControlFlow<()> {
        let (king, us) = (self.king(self.turn), self.us());
        for to in (R::around(king).king & !us).squares() {
            let step = Move { from: king, to, role: Role::King, kind: Kind::Plain };
            if self.is_safe(step) {
                visit(step)?;
            }
        }

        let checkers = self.checkers();
        let answers = match checkers.squares().next() {
            None => R::BOARD,
            Some(_) if checkers.rest().any() => R::Bits::EMPTY,
            Some(leaper) if self.leapers_on(king, !self.turn).has(leaper) => checkers & R::BOARD,
            Some(slider) => checkers | R::between(king, slider),
        };
        let pinned = self.shields(self.turn);
        for from in (us ^ R::Bits::of(king)).squares() {
            let Some(man) = self.man_at(from) else { continue };
            let is_free = !pinned.has(from);
            self.each_move_of(from, man, answers, |candidate| {
                let legal = is_free && !candidate.is_riders() || self.is_safe(candidate);
                if legal { visit(candidate) } else { Continue(()) }
            })?;
        }

        for capture in self.en_passant_captures() {
            visit(capture)?;
        }
        if checkers.is_empty() && self.castling_partners(self.turn).any() {
            for castling in Side::ALL.into_iter().filter_map(|side| self.legal_castling(side)) {
                visit(castling)?;
            }
        }
        Continue(())
    }

    /// Hands `visit` the moves of our man on `from` that end within `within`, whether or not they
    /// leave the King safe. Castling and en passant are left out.
    #[inline(always)]
    pub fn each_move_of(
        &self,
        from: Square,
        man: Man,
        within: R::Bits,
        mut visit: impl FnMut(Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let role = man.role();
        // S1: a horse boards a Ship, and never captures it.
        let ships = self.hulls() & R::Bits::all_if(role.is_horse());
        // P4: Elva promotes too.
        let far_rank =
            R::rank(R::home_rank(!self.turn)) & R::Bits::all_if(role.upright() == Role::Pawn);
        let targets = self.targets(from, role) & within;
        for to in (targets & !far_rank).squares() {
            let kind = if R::DAS && ships.has(to) { Kind::Board } else { Kind::Plain };
            visit(Move { from, to, role, kind })?;
        }
        for to in (targets & far_rank).squares() {
            for &piece in R::PROMOTIONS {
                visit(Move { from, to, role, kind: Kind::Promote(piece) })?;
            }
        }
        if let Some(role) = man.rider().filter(|_| R::DAS) {
            for to in (self.riders_targets(from) & within).squares() {
                let kind = if self.hulls().has(to) { Kind::Change } else { Kind::Leave };
                visit(Move { from, to, role, kind })?;
            }
        }
        Continue(())
    }

    /// Where a man of ours can go from a square, whatever becomes of the King.
    #[inline(always)]
    pub fn targets(&self, from: Square, role: Role) -> R::Bits {
        let (around, occupied) = (R::around(from), self.occupied());
        let (open, empty) = (R::BOARD & !self.us(), R::BOARD & !occupied);
        // S1: to a horse, an empty Ship of either colour is a square.
        let for_horses = open | self.of_role(Role::Ship);
        let straight = || Self::straight_from(from, occupied);
        let diagonal = || Self::diagonal_from(from, occupied);
        match role {
            Role::Pawn => self.pawn_steps(from) | around.pawn[self.turn as usize] & self.them(),
            Role::Knight => around.knight & for_horses,
            Role::Bishop => diagonal() & open,
            Role::Rook => straight() & open,
            Role::Queen => (straight() | diagonal()) & open,
            Role::King => around.king & open,
            _ if !R::DAS => R::Bits::EMPTY,
            // S4: a loaded ship moves as a Rook, and its rider's leap is not among its moves.
            Role::Ship | Role::Transport | Role::Frigate => straight() & open,
            Role::Valkyrie => Self::valkyrie_from(from, occupied) & open,
            Role::Amazon => around.amazon & for_horses,
            Role::Centurion => around.centurion & for_horses,
            // M6: the straight move has any length.
            Role::Magister => diagonal() & open | straight() & empty,
            Role::Elva | Role::InvertedMagister => {
                (straight() | diagonal() | Self::valkyrie_from(from, occupied)) & empty
            }
        }
    }

    /// S5, S6: straight onto an empty square or an empty Ship, or one step diagonally onto an
    /// enemy that is not an empty Ship. Straight is one step too, unless riders slide.
    #[inline]
    pub fn riders_targets(&self, from: Square) -> R::Bits {
        let (around, empty_ships) = (R::around(from), self.of_role(Role::Ship));
        let straight = match self.rulings().slides {
            true => Self::straight_from(from, self.occupied()) & R::BOARD,
            false => around.king & around.straight,
        };
        straight & (!self.occupied() | empty_ships)
            | around.king & around.diagonal & self.them() & !empty_ships
    }

    /// Where a rider might go from a square, or come from to it, whatever stands on the board.
    #[inline(always)]
    pub fn riders_reach(&self, square: Square) -> R::Bits {
        let around = R::around(square);
        if self.rulings().slides { around.king | around.straight } else { around.king }
    }

    /// The empty squares that a pawn of ours can step or run to (P1, P2).
    #[inline(always)]
    fn pawn_steps(&self, from: Square) -> R::Bits {
        let rank = self.turn.relative_rank(R::coord(from).rank, R::SIZE);
        let longest = match rank {
            0..4 if R::DAS => 4 - rank,
            1 => 2,
            _ => 1,
        };
        let stride = self.turn.pick(R::SIZE, R::SIZE.wrapping_neg());
        let (mut square, mut steps) = (from, R::Bits::EMPTY);
        for _ in 0..longest {
            square = Square(square.0.wrapping_add(stride));
            if self.occupied().has(square) {
                break;
            }
            steps |= R::Bits::of(square);
        }
        steps
    }

    /// The legal captures en passant: by a pawn, onto any passed square (P3).
    #[inline]
    pub fn en_passant_captures(&self) -> impl Iterator<Item = Move> {
        let pawns = self.us() & self.of_role(Role::Pawn);
        let captures = move |to| {
            let captors = R::around(to).pawn[!self.turn as usize] & pawns;
            captors.squares().map(move |from| Move {
                from,
                to,
                role: Role::Pawn,
                kind: Kind::EnPassant,
            })
        };
        self.passed.squares().flat_map(captures).filter(|&capture| self.is_safe(capture))
    }

    /// The passed squares on which a capture is legal (F3).
    pub fn en_passant_targets(&self) -> R::Bits {
        self.en_passant_captures()
            .fold(R::Bits::EMPTY, |set, capture| set | R::Bits::of(capture.to))
    }
}
