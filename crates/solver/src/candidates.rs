//! What the bounds on the last two plies share: the geometry of attacks, and the kinds of move
//! that no bound reasons about and that are always tried.

use std::ops::ControlFlow::{self, Continue};

use das_rules::{Bits, Color, Kind, Move, Position, Role, Rules, Side, Square};

/// The squares from which a man would attack `target` on an empty board, once it has moved.
/// With the other colour: the squares that it would attack from `target`.
#[inline(always)]
pub(crate) fn posts<R: Rules>(color: Color, role: Role, target: Square) -> R::Bits {
    let around = R::around(target);
    match role {
        Role::Pawn | Role::Elva => around.pawn[!color as usize],
        // A loaded ship attacks its diagonal neighbours too (S5).
        Role::Transport | Role::Frigate if R::DAS => around.straight | around.king,
        // These two may stand outside the board (B3), where no move has origins.
        Role::Amazon if R::DAS => around.amazon,
        Role::Centurion if R::DAS => around.centurion,
        _ => R::origins(color, role.upright(), true, target),
    }
}

/// The squares to which a pawn could step or run on an empty board.
#[inline(always)]
pub(crate) fn ahead<R: Rules>(color: Color, from: Square) -> R::Bits {
    let at = R::coord(from);
    let rank = color.relative_rank(at.rank, R::SIZE);
    let last = if R::DAS || rank == 1 { (rank + 1).max(R::SIZE / 2 - 1) } else { rank + 1 };
    let last = R::at(at.file, color.relative_rank(last, R::SIZE));
    R::between(from, last) | R::Bits::of(last)
}

/// The squares on which a move of the man on `from` might be a boarding, a rider's move or a
/// promotion.
#[inline(always)]
pub(crate) fn special_targets<R: Rules>(
    position: &Position<R>,
    from: Square,
    role: Role,
) -> R::Bits {
    R::rank(R::home_rank(!position.turn())) & R::Bits::all_if(role.upright() == Role::Pawn)
        | position.hulls() & R::Bits::all_if(role.is_horse())
        | position.riders_reach(from) & R::Bits::all_if(R::DAS && role.is_loaded())
}

/// Hands `visit` the legal moves of the man on `from` that end within `within`.
#[inline(always)]
pub(crate) fn each_legal_within<R: Rules>(
    position: &Position<R>,
    from: Square,
    within: R::Bits,
    mut visit: impl FnMut(Move) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let Some(man) = position.man_at(from).filter(|_| within.any()) else { return Continue(()) };
    position.each_move_of(from, man, within, |candidate| {
        if position.is_safe(candidate) { visit(candidate) } else { Continue(()) }
    })
}

/// Hands `visit` the legal castlings and captures en passant.
#[inline(always)]
pub(crate) fn each_compound_move<R: Rules>(
    position: &Position<R>,
    mut visit: impl FnMut(Move) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if (position.passed() | position.castling_partners(position.turn())).is_empty() {
        return Continue(());
    }
    let castlings = Side::ALL.into_iter().filter_map(|side| position.legal_castling(side));
    position.en_passant_captures().chain(castlings).try_for_each(&mut visit)
}

/// Which of the victim's plain moves and orthodox promotions might let the reply reach the goal.
pub(crate) struct Worthwhile<B> {
    /// The King's, if they end here.
    pub king_to: B,
    /// Another man's, if they start here.
    pub from: B,
    /// Another man's, if they end here.
    pub to: B,
}

impl<B: Bits> Worthwhile<B> {
    pub fn none() -> Self {
        Worthwhile { king_to: B::EMPTY, from: B::EMPTY, to: B::EMPTY }
    }

    pub fn all() -> Self {
        Worthwhile { king_to: !B::EMPTY, from: !B::EMPTY, to: !B::EMPTY }
    }

    /// True of all that [`Worthwhile::each`] must hand on.
    #[inline]
    pub fn has<R: Rules<Bits = B>>(&self, position: &Position<R>, legal: Move) -> bool {
        let Move { from, to, role, kind } = legal;
        match role {
            _ if kind != Kind::Plain => true,
            Role::King => self.king_to.has(to),
            Role::Pawn if runners(position).has(from) => true,
            _ => self.from.has(from) || self.to.has(to),
        }
    }

    /// Hands `visit` those moves, every legal move of another kind, and every run that might be
    /// taken en passant.
    #[inline]
    pub fn each<R: Rules<Bits = B>>(
        &self,
        position: &Position<R>,
        mut visit: impl FnMut(Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (king, pawns) = (position.king(position.turn()), position.of_role(Role::Pawn));
        let movers = self.from | B::all_if(R::DAS || self.to.any());
        let runners = pawns & runners(position);
        for from in (position.us()
            & (movers | runners | B::of(king) & B::all_if(self.king_to.any())))
        .squares()
        {
            let mut within = self.to | B::all_if((self.from | runners).has(from));
            if from == king {
                within = self.king_to;
            } else if let Some(man) = position.man_at(from).filter(|_| R::DAS) {
                within |= special_targets(position, from, man.role());
            }
            each_legal_within(position, from, within, &mut visit)?;
        }
        each_compound_move(position, visit)
    }
}

/// The squares from which a pawn of the side to move could run past an enemy pawn's attack.
#[inline(always)]
fn runners<R: Rules>(position: &Position<R>) -> R::Bits {
    let us = position.turn();
    let rank = |rank| R::rank(us.relative_rank(rank, R::SIZE));
    let beside_a_run = rank(3) | (rank(2) | rank(4)) & R::Bits::all_if(R::DAS);
    let captors = position.them() & position.of_role(Role::Pawn) & beside_a_run;
    let passed =
        captors.squares().flat_map(|captor| R::around(captor).pawn[!us as usize].squares());
    passed.fold(R::Bits::EMPTY, |files, square| files | R::file(R::coord(square).file))
}
