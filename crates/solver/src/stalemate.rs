//! The moves that might stalemate at once, and those that might let the other side do so.
//!
//! Call a man *loose* if it can step somewhere and no pin could hold it. The other side's move
//! leaves it a legal step unless it captures the man or, for a pawn, blocks it: a square that the
//! mover fills can still be captured on. Only castling, en passant and a rider's move touch a
//! second square in that way, and they are always tried. The move must also close the [`Net`].

use std::ops::ControlFlow;

use das_rules::{Bits, Color, Move, Position, Role, Rules, Square};

use crate::{
    candidates::{Worthwhile, each_compound_move, each_legal_within, posts, special_targets},
    net::Net,
};

/// One side's men that can step somewhere.
struct Mobile<R: Rules> {
    all: R::Bits,
    pawns: R::Bits,
    /// Those that a pin on a rank or file holds. A man pinned on a line of its own can still take
    /// the pinner.
    held_straight: R::Bits,
    held_diagonally: R::Bits,
}

#[inline(always)]
fn front<R: Rules>(side: Color, at: Square) -> R::Bits {
    R::Bits::of(Square(side.pick(at.0.wrapping_add(R::SIZE), at.0.wrapping_sub(R::SIZE))))
}

#[inline(always)]
fn those<B: Bits>(squares: B, test: impl Fn(Square) -> bool) -> B {
    squares.squares().fold(B::EMPTY, |set, at| set | B::of(at) & B::all_if(test(at)))
}

impl<R: Rules> Mobile<R> {
    /// With `has_spare`, a piece needs two steps.
    #[inline(always)]
    fn new(position: &Position<R>, side: Color, has_spare: bool) -> Self {
        let own = position.of_color(side) & R::BOARD;
        let pieces = |role: Role| {
            those(own & position.of_role(role), |at| {
                let near = R::around(at).king | R::Bits::all_if(role.is_horse());
                let steps = posts::<R>(side, role, at) & near & R::BOARD & !own;
                if has_spare { steps.rest().any() } else { steps.any() }
            })
        };
        let is_open = |at| (front::<R>(side, at) & position.occupied()).is_empty();
        let pawns = those(own & position.of_role(Role::Pawn), is_open);
        let mut others = pawns | pieces(Role::Knight);
        if R::DAS {
            others |= pieces(Role::Amazon) | pieces(Role::Centurion);
        }
        let (held_straight, held_diagonally) =
            (others | pieces(Role::Bishop), others | pieces(Role::Rook));
        let all = held_straight | held_diagonally | pieces(Role::Queen);
        Mobile { all, pawns, held_straight, held_diagonally }
    }

    /// Those that are loose while their King stands on `king`.
    #[inline(always)]
    fn loose(&self, king: Square) -> R::Bits {
        let lines = R::around(king);
        let held = self.held_straight & lines.straight | self.held_diagonally & lines.diagonal;
        self.all & !held & !(lines.valkyrie & R::Bits::all_if(R::DAS))
    }
}

/// Hands `visit` legal moves, among them every one that stalemates.
#[inline]
pub(crate) fn each_candidate<R: Rules>(
    position: &Position<R>,
    mut visit: impl FnMut(Move) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if (position.loaded() & position.us()).any() {
        return position.each_legal(visit);
    }
    let (victim, mut within) = (!position.turn(), R::BOARD);
    let mobile = Mobile::new(position, victim, false);
    for at in mobile.loose(position.king(victim)).squares() {
        within &= R::Bits::of(at)
            | if mobile.pawns.has(at) { front::<R>(victim, at) } else { R::Bits::EMPTY };
    }
    if within.any() {
        let net = Net::new(position);
        for from in position.us().squares() {
            let Some(role) = position.man_at(from).map(|man| man.role()) else { continue };
            let closing = net.landings(R::Bits::of(from), role, within);
            let special = special_targets(position, from, role) & within;
            each_legal_within(position, from, closing | special, &mut visit)?;
        }
    }
    each_compound_move(position, visit)
}

/// The moves after which the side to move might be stalemated at once.
///
/// A piece with two steps keeps one when another man makes a plain move, and a pawn keeps its step
/// unless that man lands before it. The reply stops one loose man at most, and no piece that is out
/// of its men's sight on an empty board. The move must see to all others: it is theirs, blocks a
/// pawn, or brings the King onto a line with them.
#[inline]
pub(crate) fn worthwhile<R: Rules>(position: &Position<R>) -> Worthwhile<R::Bits> {
    let (us, king) = (position.turn(), position.king(position.turn()));
    if (position.loaded() & position.them() | position.castling_partners(!us)).any() {
        return Worthwhile::all();
    }
    let mobile = Mobile::new(position, us, true);
    let is_safe = |at| (position.leapers_on(at, !us) | position.sliders_on(at, !us)).is_empty();
    let safe = those(mobile.all & !mobile.pawns, is_safe);
    let may_stop = |loose: R::Bits| (loose.rest() | loose & safe).is_empty();
    let fronts =
        |pawns: R::Bits| pawns.squares().fold(R::Bits::EMPTY, |set, at| set | front::<R>(us, at));
    let king_to = those(R::around(king).king & !position.us(), |to| {
        may_stop(mobile.loose(to) & !(mobile.pawns & R::around(to).king))
    });
    let loose = mobile.loose(king);
    if may_stop(loose) {
        return Worthwhile { king_to, ..Worthwhile::all() };
    }
    let from = those(loose, |at| may_stop(loose ^ R::Bits::of(at)));
    // The mover may be loose itself.
    let may_block = (loose.rest().rest().rest() | (loose & safe).rest()).is_empty();
    Worthwhile { king_to, from, to: fronts(loose & mobile.pawns & R::Bits::all_if(may_block)) }
}
