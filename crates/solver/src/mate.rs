//! The moves that might mate at once.
//!
//! The man must close the [`Net`], and attack the King from where it lands unless its leaving opens
//! a line to it. Castling, en passant, boarding and the moves of riders change more than two
//! squares, and are always tried.

use std::ops::ControlFlow::{self, Continue};

use das_rules::{Bits, Kind, Move, Position, Role, Rules, Square};

use crate::{
    candidates::{each_compound_move, posts, special_targets},
    net::Net,
};

/// The enemy King, as the side to move finds it.
struct Target<'a, R: Rules> {
    position: &'a Position<R>,
    king: Square,
    net: Net<'a, R>,
    /// The men that alone mask it.
    discoverers: R::Bits,
}

impl<'a, R: Rules> Target<'a, R> {
    #[inline(always)]
    fn new(position: &'a Position<R>) -> Self {
        let victim = !position.turn();
        let discoverers = position.shields(victim) & position.us();
        Target { position, king: position.king(victim), net: Net::new(position), discoverers }
    }

    /// Where the man on `from` might mate, if it lands as `role`.
    #[inline(always)]
    fn landings(&self, from: Square, role: Role) -> R::Bits {
        let checks = posts::<R>(self.position.turn(), role, self.king)
            | R::Bits::all_if(self.discoverers.has(from));
        self.net.landings(R::Bits::of(from), role, checks & R::BOARD)
    }

    /// The men of one role that might mate with a plain move that opens no line.
    #[inline(always)]
    fn arrivers(&self, role: Role) -> R::Bits {
        let (us, men) = (self.position.turn(), self.position.us() & self.position.of_role(role));
        if men.is_empty() {
            return men;
        }
        let checks = posts::<R>(us, role, self.king) & R::BOARD & !self.position.us();
        let landings = self.net.landings(R::Bits::EMPTY, role, checks);
        let origins = |to| match role {
            Role::Pawn => R::origins(us, role, self.position.them().has(to), to),
            _ => posts::<R>(us, role, to),
        };
        men & landings.squares().fold(R::Bits::EMPTY, |set, to| set | origins(to))
    }

    /// Whether a move could check, as far as what stands between it and the King goes.
    #[inline(always)]
    fn is_open(&self, Move { from, to, role, .. }: Move) -> bool {
        let others = self.position.occupied() ^ R::Bits::of(from);
        (R::between(to, self.king) & others).is_empty()
            || role.is_horse()
            || self.discoverers.has(from)
    }
}

/// Hands `visit` legal moves, among them every one that mates.
#[inline(always)]
pub(crate) fn each_candidate<R: Rules>(
    position: &Position<R>,
    mut visit: impl FnMut(Move) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let (target, us) = (Target::new(position), position.turn());
    let promoters = position.of_role(Role::Pawn) & R::rank((!us).relative_rank(1, R::SIZE));
    let mut movers = target.discoverers
        | target.net.maskers
        | promoters
        | target.arrivers(Role::Queen)
        | target.arrivers(Role::Rook)
        | target.arrivers(Role::Bishop)
        | target.arrivers(Role::Knight)
        | target.arrivers(Role::Pawn);
    if R::DAS {
        // Every other man is looked at, and so is a Knight that might board.
        let sifted = [Role::Pawn, Role::Bishop, Role::Rook, Role::Queen, Role::King];
        let knights = position.of_role(Role::Knight) & R::Bits::all_if(position.hulls().is_empty());
        movers |= !sifted.into_iter().fold(knights, |set, role| set | position.of_role(role));
    }

    for from in (movers & position.us()).squares() {
        let Some(man) = position.man_at(from) else { continue };
        let role = man.role();
        let landings = target.landings(from, role);
        let special = special_targets(position, from, role);
        if (landings | special).is_empty() {
            continue;
        }
        position.each_move_of(from, man, landings | special, |candidate| {
            let might_mate = match candidate.kind {
                Kind::Plain => landings.has(candidate.to) && target.is_open(candidate),
                Kind::Promote(piece) => target.landings(from, piece).has(candidate.to),
                _ => true,
            };
            if might_mate && position.is_safe(candidate) { visit(candidate) } else { Continue(()) }
        })?;
    }
    each_compound_move(position, visit)
}
