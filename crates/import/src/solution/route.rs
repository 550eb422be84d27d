//! The moves that a printed series leaves out: `1.e5 5.e1=S` names only where the pawn arrives.

use das_rules::{AnyPosition, Move};

use super::pattern::Pattern;

/// The `skipped` moves by which one man, without a capture or a check, gets to where it can play
/// `last`. `None` unless there is just one such square.
pub(super) fn find(
    start: &AnyPosition,
    skipped: usize,
    last: &Pattern,
    fuel: &mut usize,
) -> Option<Vec<Move>> {
    let mut routes = vec![(Vec::<Move>::new(), *start)];
    for _ in 0..skipped {
        let (mut longer, mut ends) = (Vec::new(), Vec::new());
        for (route, position) in &routes {
            *fuel = fuel.checked_sub(1)?;
            for legal in position.legal_moves() {
                let goes_on = route.last().is_none_or(|last| last.to == legal.from);
                let origin = route.first().unwrap_or(&legal).from;
                let end = (origin, legal.to, legal.promotion().unwrap_or(legal.role));
                if !goes_on || ends.contains(&end) {
                    continue;
                }
                let after = position.after(legal);
                if position.man_on(position.notate(legal).to).is_none() && !after.is_check() {
                    ends.push(end);
                    longer.push(([route, &[legal][..]].concat(), after.after(Move::NULL)));
                }
            }
        }
        routes = longer;
    }
    routes.retain(|(route, position)| {
        last.fits(position).iter().any(|legal| route.last().is_some_and(|it| it.to == legal.from))
    });
    routes.pop().filter(|_| routes.is_empty()).map(|(route, _)| route)
}
