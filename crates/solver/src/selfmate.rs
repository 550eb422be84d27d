//! The moves after which the other side might have to mate at once.
//!
//! Call a man of that side *idle* if no pin could hold it, and it has a step that gives no check,
//! direct or discovered. A plain move that is neither a check nor the King's leaves it that step,
//! unless it captures the man or, for a pawn, blocks it: a square that the mover fills can still be
//! captured on.
//!
//! A step of that side's King mates only if it uncovers a line to the other King. So unless it stands
//! on such a line, whatever else does, the move must close the [`Net`].
//!
//! Promotions, castling, en passant, boarding and a rider's moves are always tried.

use std::ops::ControlFlow;

use das_rules::{Bits, Move, Position, Role, Rules, Square};

use crate::{
    candidates::{each_compound_move, each_legal_within, posts, special_targets},
    net::Net,
};

/// The squares on which one move could stop every idle man.
#[inline(always)]
fn stops<R: Rules>(position: &Position<R>) -> R::Bits {
    let (side, own) = (!position.turn(), position.them());
    let (king, target) = (position.king(side), position.king(!side));
    let pinners = R::around(king);
    let pin_lines =
        pinners.straight | pinners.diagonal | pinners.valkyrie & R::Bits::all_if(R::DAS);
    let sliders = position.sliders_on(target, side).squares();
    let batteries = sliders.fold(R::Bits::EMPTY, |set, slider| set | R::between(target, slider));
    let mut stops = R::BOARD;
    for at in (own & R::BOARD & !batteries).squares() {
        let Some(role) = position.man_at(at).map(|man| man.role()) else { continue };
        if pin_lines.has(at) && (R::between(king, at) & own).is_empty() {
            continue;
        }
        let mut stop = R::Bits::of(at);
        let steps = match role {
            Role::Pawn => {
                let ahead = side.pick(at.0.wrapping_add(R::SIZE), at.0.wrapping_sub(R::SIZE));
                stop |= R::Bits::of(Square(ahead));
                stop & !position.occupied() & !R::rank(R::home_rank(!side))
            }
            Role::Bishop | Role::Rook | Role::Queen => {
                R::around(at).king & posts::<R>(side, role, at)
            }
            Role::Knight if position.hulls().is_empty() => R::around(at).knight,
            _ => continue,
        };
        if (steps & !own & !posts::<R>(side, role, target)).any() {
            stops &= stop;
            if stops.is_empty() {
                break;
            }
        }
    }
    stops
}

/// Whether a step of the other side's King might uncover a line to `target`.
#[inline(always)]
fn is_behind_king<R: Rules>(position: &Position<R>, target: Square) -> bool {
    let side = !position.turn();
    let mut sliders = position.sliders_on(target, side).squares();
    sliders.any(|slider| R::between(target, slider).has(position.king(side)))
}

/// Hands `visit` legal moves, among them every one that forces mate.
#[inline]
pub(crate) fn each_candidate<R: Rules>(
    position: &Position<R>,
    mut visit: impl FnMut(Move) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let (us, stops, net) = (position.turn(), stops(position), Net::new(position));
    let (king, own) = (position.king(!us), position.king(us));
    let (discoverers, has_battery) = (position.shields(!us), is_behind_king(position, own));
    for from in position.us().squares() {
        let Some(role) = position.man_at(from).map(|man| man.role()) else { continue };
        let is_free = from == own || discoverers.has(from);
        let mut within = stops | posts::<R>(us, role, king) | R::Bits::all_if(is_free);
        if from == own {
            let behind = R::around(own).king.squares().filter(|&to| is_behind_king(position, to));
            let closing = net.landings(R::Bits::of(from), role, within);
            within = behind.fold(closing, |set, to| set | R::Bits::of(to));
        } else if !has_battery {
            within = net.landings(R::Bits::of(from), role, within);
        }
        within |= special_targets(position, from, role);
        each_legal_within(position, from, within, &mut visit)?;
    }
    each_compound_move(position, visit)
}
