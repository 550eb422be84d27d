//! Why a castling fails (C1 to C4).

use super::{
    Reason, Scene, Why,
    words::{
        Source::{Reading, Stated},
        a, man_on, owned,
    },
};
use crate::{Bits, Castling, Kind, Move, Position, Role, Rules, Side, Square};

const REFUSED: &str = "is no longer possible";

impl<R: Rules> Scene<'_, R> {
    pub fn castling(&self, side: Option<Side>, partner: Option<Role>) -> Why {
        if !self.now.is_king_unmoved(self.us()) {
            return self.king_moved();
        }
        // The wing that comes nearest to having such a partner.
        let nearness = |&side: &Side| {
            let on_corner = self.our_role_at(self.corner(side));
            let is_named = on_corner == partner;
            let is_usual = (side == Side::King) == (partner == Some(Role::Rook));
            let both_ships =
                on_corner.zip(partner).is_some_and(|(a, b)| a.has_hull() && b.has_hull());
            (is_named, is_named && self.now.castling(side).is_some(), both_ships, is_usual)
        };
        let side = side.or(Side::ALL.into_iter().max_by_key(nearness)).unwrap_or(Side::King);
        let is_named = |castling: &Castling<R::Bits>| {
            partner.is_none() || partner == self.role_at(castling.candidate.to)
        };
        let why = match self.now.castling(side).filter(is_named) {
            Some(castling) => self.hindered(castling),
            None => self.no_partner(side, partner),
        };
        let legal = self.legal_where(|legal| legal.kind == Kind::Castle);
        why.offers(legal, |castling| format!("{castling} is legal"))
    }

    fn corner(&self, side: Side) -> Square {
        R::at(if side == Side::King { R::SIZE - 1 } else { 0 }, R::home_rank(self.us()))
    }

    fn our_role_at(&self, square: Square) -> Option<Role> {
        self.role_at(square).filter(|_| self.now.us().has(square))
    }

    fn king_moved(&self) -> Why {
        let us = self.us();
        let moved = self.steps().find(|step| {
            step.before.turn() == us && step.played.role == Role::King && step.played != Move::NULL
        });
        let Some(step) = moved else { return self.no_right(format!("{us} no right to castle")) };
        let verb = if step.played.kind == Kind::Castle { "castled" } else { "moved" };
        let label = format!("the King {verb} at {}", self.quote(&step));
        Why::new(Reason::CastlingKingMoved, format!("{REFUSED}: {us}'s King has moved"), label)
            .note(self.cite("only a King that has never moved may castle", "C2", Stated))
    }

    fn no_right(&self, what: String) -> Why {
        let label = format!("the starting position gives {what}");
        Why::new(Reason::CastlingNoRight, "is a castling without the right to it", label)
            .note(self.fen_field())
    }

    fn fen_field(&self) -> String {
        let letters = self.start.setup().castling;
        let letters = if letters.is_empty() { "-" } else { &letters };
        self.cite(format!("the castling field of the FEN comes to `{letters}`"), "F2", Stated)
    }

    /// The King is unmoved, but the wing has no partner, or not the named one.
    fn no_partner(&self, side: Side, named: Option<Role>) -> Why {
        let (us, king) = (self.us(), self.now.king(self.us()));
        let mut partners = self.start.castling_partners(us).squares();
        let original = partners.find(|&partner| Side::of(king, partner) == side);
        let home = original.unwrap_or(self.corner(side));
        let there = self.our_role_at(home);
        let usual = if R::DAS && side == Side::Queen { Role::Ship } else { Role::Rook };
        let wanted = named.or(there.filter(|role| role.has_hull())).unwrap_or(usual);
        let lost = self
            .steps()
            .find(|step| step.before.unmoved.has(home) && !step.after.unmoved.has(home));
        let unmoved = "a Rook must be the original one on j, an empty Ship the original one on a, and neither may have moved";
        let unmoved = self.das_rule(unmoved, "C3", Reading);
        let why = match lost.filter(|_| wanted == usual) {
            _ if wanted.is_loaded() && there == Some(wanted) => self.not_formed(home),
            Some(step) => {
                let (reason, has, did) = if step.before.turn() == us && step.played.from == home {
                    (Reason::CastlingPartnerMoved, "has moved", format!("left {}", R::coord(home)))
                } else {
                    (
                        Reason::CastlingPartnerCaptured,
                        "was captured",
                        format!("was captured on {}", R::coord(home)),
                    )
                };
                let label = format!("the {usual} {did} at {}", self.quote(&step));
                Why::new(reason, format!("{REFUSED}: the {usual} {has}"), label).notes(unmoved)
            }
            None if R::DAS && there == Some(wanted) => {
                let label =
                    format!("{} has not stood there from the start", man_on(&self.now, home));
                let summary = format!("would castle with {} that has moved", a(wanted));
                Why::new(Reason::CastlingPartnerMoved, summary, label)
                    .notes(unmoved)
                    .notes((wanted == usual).then(|| self.fen_field()))
            }
            None if !R::DAS && self.now.outermost_rook(us, side).is_some() => {
                self.no_right(format!("{us} no right to castle on that wing"))
            }
            None => self.empty_corner(home, wanted),
        };
        why.show::<R>([king, home])
    }

    fn not_formed(&self, corner: Square) -> Why {
        let pair = man_on(&self.now, corner);
        let (label, field) = match self.arrival(corner) {
            Some(step) => (format!("{pair} sailed to the corner at {}", self.quote(&step)), None),
            None => (
                format!("the starting position gives {pair} no right to castle"),
                Some(self.fen_field()),
            ),
        };
        let rule =
            "a Transport or Frigate must have been formed on that corner, and not have moved since";
        Why::new(
            Reason::CastlingPairNotFormed,
            "would castle with a pair that was not formed on the corner",
            label,
        )
        .note(self.cite(rule, "C4", Stated))
        .notes(field)
    }

    fn empty_corner(&self, corner: Square, wanted: Role) -> Why {
        let label = if self.now.occupied().has(corner) {
            format!("the man on the corner is {}", owned(&self.now, corner))
        } else {
            format!("{} is empty", R::coord(corner))
        };
        let rule = "the partner is a Ship, Rook, Transport or Frigate of the King's side on a corner of its first rank";
        let changed = self
            .arrival(corner)
            .map(|step| format!("that has been so since {}", self.quote(&step)));
        Why::new(Reason::CastlingNoPartner, format!("finds no {wanted} to castle with"), label)
            .notes(changed)
            .notes(self.das_rule(rule, "C1", Stated))
    }

    /// The right is there, but a square is occupied or attacked.
    fn hindered(&self, Castling { candidate, clear, walk }: Castling<R::Bits>) -> Why {
        let (us, king) = (self.us(), candidate.from);
        let blockers = clear & self.now.occupied();
        if blockers.any() {
            let verb = if blockers.rest().any() { "are" } else { "is" };
            let label = format!("{} {verb} in the way", Self::all_owned(&self.now, blockers));
            let first = R::coord(blockers.first());
            return Why::new(Reason::CastlingBlocked, format!("is blocked on {first}"), label)
                .notes(self.das_rule(
                    "the squares between King and partner must be empty",
                    "C2",
                    Stated,
                ))
                .show::<R>(blockers.squares().chain([king, candidate.to]));
        }
        let rule = "the King may not start on, cross or land on an attacked square";
        let rule = self.cite(rule, "C2", Stated);
        if self.now.is_check() {
            let checkers = Self::all_owned(&self.now, self.now.checkers());
            let why = Why::new(
                Reason::CastlingInCheck,
                "would castle out of check",
                format!("the check is from {checkers}"),
            );
            return self.in_check(why.note(rule));
        }
        let landing = Position::<R>::castled_squares(us, Side::of(king, candidate.to)).0;
        let attackers_of =
            |position: &Position<R>, at| position.attackers(at, !us, position.occupied());
        let attacked = walk.squares().filter(|&square| attackers_of(&self.now, square).any());
        // In Chess960 the attack may appear only once the Rook has gone.
        let (square, position) = match attacked.min_by_key(|square| square.0.abs_diff(king.0)) {
            Some(square) => (square, self.now),
            None => (landing, self.now.after(candidate)),
        };
        let (attackers, at) = (attackers_of(&position, square), R::coord(square));
        let summary = if square == landing {
            format!("would put {us}'s King in check on {at}")
        } else {
            format!("would take {us}'s King across {at}, which is attacked")
        };
        let label = format!("{at} is attacked by {}", Self::all_owned(&position, attackers));
        Why::new(Reason::CastlingAttacked, summary, label)
            .note(rule)
            .notes(self.how_attacked(&position, attackers, square))
            .show::<R>(attackers.squares().chain([square, king]))
    }
}
