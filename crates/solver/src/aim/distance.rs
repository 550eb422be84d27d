//! How few moves a man needs on an empty board.
//!
//! Other men only ever take moves away, but for a pawn's captures, and those are counted as if
//! there were always something to take, en passant too. So no man needs fewer moves in any game.
//! Castling is left to [`castling_credit`], and boarding keeps a position from being aimed.

use std::sync::OnceLock;

use das_rules::{Bits, Color, Position, Role, Rules, Side, Square};

use crate::candidates::{ahead, posts};

/// What is asked of one man: a role on a square, or one of the two constants.
pub(super) type Errand = u16;
/// It may do anything, and be captured.
pub(super) const FREE: Errand = 0;
/// It must move at least once, and is then free.
pub(super) const LEAVE: Errand = 1;

pub(super) const NEVER: u8 = u8::MAX;

const fn squares<R: Rules>() -> usize {
    if R::DAS { 128 } else { 64 }
}

#[inline(always)]
pub(super) fn errand<R: Rules>(role: Role, at: Square) -> Errand {
    (role as usize * squares::<R>() + usize::from(at.0)) as Errand
}

/// The squares that a man attacks.
#[inline(always)]
pub(super) fn strikes<R: Rules>(color: Color, role: Role, from: Square) -> R::Bits {
    posts::<R>(!color, role, from) & R::BOARD & R::Bits::all_if(!R::DAS || role == role.upright())
}

/// The squares to which it can move without a capture.
#[inline(always)]
pub(super) fn steps<R: Rules>(color: Color, role: Role, from: Square) -> R::Bits {
    match role {
        Role::Pawn => ahead::<R>(color, from),
        Role::Elva | Role::InvertedMagister if R::DAS => {
            R::origins(color, Role::InvertedMagister, false, from)
        }
        Role::Magister if R::DAS => R::origins(color, role, false, from),
        _ => strikes::<R>(color, role, from),
    }
}

/// The squares that must be empty for a man to move or attack from one square to another.
#[inline(always)]
pub(super) fn path<R: Rules>(role: Role, from: Square, to: Square) -> R::Bits {
    R::between(from, to) & R::Bits::all_if(!R::DAS || !role.is_horse())
}

#[inline(always)]
pub(super) fn far_rank<R: Rules>(color: Color) -> R::Bits {
    R::rank(R::home_rank(!color)) & R::BOARD
}

/// The moves that a man needs for each [`Errand`]; 0 for the two constants.
#[inline]
pub(super) fn distances<R: Rules>(color: Color, role: Role, at: Square) -> &'static [u8] {
    type Row = OnceLock<Box<[u8]>>;
    static CHESS: [Row; 2 * 7 * 64] = [const { Row::new() }; 2 * 7 * 64];
    static DAS: [Row; 2 * 16 * 128] = [const { Row::new() }; 2 * 16 * 128];
    let rows = if R::DAS { &DAS[..] } else { &CHESS[..] };
    rows[2 * usize::from(errand::<R>(role, at)) + color as usize]
        .get_or_init(|| measure::<R>(color, role, at, rows.len() / 2))
}

/// Breadth first, over roles and squares.
#[cold]
fn measure<R: Rules>(color: Color, role: Role, at: Square, errands: usize) -> Box<[u8]> {
    let mut row = vec![NEVER; errands];
    row[..=usize::from(LEAVE)].fill(0);
    let (mut seen, mut newest) = ([R::Bits::EMPTY; 16], [R::Bits::EMPTY; 16]);
    newest[role as usize] = R::Bits::of(at);
    for moves in 0.. {
        let mut next = [R::Bits::EMPTY; 16];
        for role in Role::ALL {
            let fresh = newest[role as usize] & !seen[role as usize];
            seen[role as usize] |= fresh;
            let mut reached = R::Bits::EMPTY;
            for from in fresh.squares() {
                row[usize::from(errand::<R>(role, from))] = moves;
                reached |= steps::<R>(color, role, from) | strikes::<R>(color, role, from);
            }
            let promoted =
                reached & far_rank::<R>(color) & R::Bits::all_if(role.upright() == Role::Pawn);
            next[role.upright() as usize] |= reached & !promoted;
            for &piece in R::PROMOTIONS {
                next[piece as usize] |= promoted;
            }
        }
        newest = next;
        if newest.iter().all(|set| set.is_empty()) {
            break;
        }
    }
    row.into()
}

/// The moves that a pawn needs for an errand if it can capture on `offered` only.
pub(super) fn pawn_distance<R: Rules>(
    color: Color,
    from: Square,
    (role, to): (Role, Square),
    offered: R::Bits,
) -> u8 {
    let (mut front, mut moves, mut best) = (R::Bits::of(from), 0, NEVER);
    while front.any() && moves < best {
        let promoted = front & far_rank::<R>(color);
        if role != Role::Pawn {
            for at in promoted.squares() {
                let rest = distances::<R>(color, role, at)[usize::from(errand::<R>(role, to))];
                best = best.min(moves.saturating_add(rest));
            }
        } else if front.has(to) {
            return moves;
        }
        let onward = |at| ahead::<R>(color, at) | strikes::<R>(color, Role::Pawn, at) & offered;
        front = (front ^ promoted).squares().fold(R::Bits::EMPTY, |set, at| set | onward(at));
        moves += 1;
    }
    best
}

/// The moves that a side may still save by castling. On an empty board a castling is the King's
/// steps and one move of its partner, so it saves as many as the King has steps.
#[inline]
pub(super) fn castling_credit<R: Rules>(position: &Position<R>, color: Color) -> u8 {
    let saved = |partner| {
        let king = position.king(color);
        Position::<R>::castled_squares(color, Side::of(king, partner)).0.0.abs_diff(king.0)
    };
    position.castling_partners(color).squares().map(saved).max().unwrap_or(0)
}
