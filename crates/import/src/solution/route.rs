//! The moves that a printed series leaves out: `1.e5 5.e1=S` names only where the pawn arrives.

use std::collections::HashSet;

use das_rules::{AnyPosition, Move};

use super::pattern::Pattern;

/// Some moves of one man, and the position in which its side moves again.
pub(super) type Route = (Vec<Move>, AnyPosition);

/// The ways in which one man gets in `skipped` moves, without a check, to where it can play `last`:
/// one for each position. There are none if the fuel runs out.
pub(super) fn find(
    start: &AnyPosition,
    skipped: usize,
    last: &Pattern,
    may_capture: bool,
    fuel: &mut usize,
) -> Vec<Route> {
    let mut routes = vec![((Vec::<Move>::new(), *start), Vec::new())];
    for _ in 0..skipped {
        let (mut longer, mut ends) = (Vec::new(), HashSet::new());
        for ((route, position), taken) in &routes {
            for legal in position.legal_moves() {
                if route.last().is_some_and(|last| last.to != legal.from) {
                    continue;
                }
                let captures = position.man_on(position.notate(legal).to).is_some();
                let after = position.after(legal);
                if captures && !may_capture || after.is_check() {
                    continue;
                }
                let mut taken = taken.clone();
                taken.extend(captures.then(|| position.notate(legal).to));
                taken.sort_unstable();
                let origin = route.first().unwrap_or(&legal).from;
                let role = legal.promotion().unwrap_or(legal.role);
                if ends.insert((origin, legal.to, role, taken.clone())) {
                    let Some(left) = fuel.checked_sub(1) else { return Vec::new() };
                    *fuel = left;
                    longer.push((([route, &[legal][..]].concat(), after.after(Move::NULL)), taken));
                }
            }
        }
        routes = longer;
    }
    let routes = routes.into_iter().map(|(route, _)| route);
    routes.filter(|route| !arrivals(route, last).is_empty()).collect()
}

/// The moves by which the man of a route can play `last`.
pub(super) fn arrivals((route, position): &Route, last: &Pattern) -> Vec<Move> {
    let mut moves = last.fits(position);
    moves.retain(|legal| route.last().is_some_and(|it| it.to == legal.from));
    moves
}
