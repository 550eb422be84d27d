//! From a written move to the one legal move that it names (N7), backward from its target.

use std::ops::ControlFlow::Continue;

use crate::{Bits, Coord, Kind, Move, Position, Role, Rules, San, Side, Square, Written};

/// Why a written move names no single legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unresolved {
    /// It fits none.
    Illegal,
    /// It fits all of these.
    Ambiguous(Vec<Move>),
    /// It would be this move, but for a T or F that the board contradicts.
    WrongSuffix(Move),
}

/// Counts the moves that fit, and allocates only for a second one.
#[derive(Default)]
struct Fits {
    first: Option<Move>,
    more: Vec<Move>,
}

impl Fits {
    fn add(&mut self, fit: Move) {
        if self.first.is_none() { self.first = Some(fit) } else { self.more.push(fit) }
    }

    fn only(mut self) -> Result<Move, Unresolved> {
        let first = self.first.ok_or(Unresolved::Illegal)?;
        if self.more.is_empty() {
            return Ok(first);
        }
        self.more.insert(0, first);
        Err(Unresolved::Ambiguous(self.more))
    }
}

impl<R: Rules> Position<R> {
    /// The quick way for most moves: a [`Kind::Plain`] move of a `role` from within `origins`,
    /// whose capture mark is right. Whenever it finds a move, [`Position::resolve`] finds the
    /// same; `None` means only that `resolve` has to decide.
    #[inline(always)]
    pub fn resolve_plain(
        &self,
        role: Role,
        origins: R::Bits,
        to: Square,
        capture: bool,
    ) -> Option<Move> {
        self.only_plain(role, origins, to, capture).filter(|&found| self.is_safe(found))
    }

    /// [`Position::resolve_plain`] without the test of the King.
    #[inline(always)]
    pub fn only_plain(
        &self,
        role: Role,
        origins: R::Bits,
        to: Square,
        capture: bool,
    ) -> Option<Move> {
        let shut = self.occupied() ^ R::Bits::all_if(capture) | self.us();
        if shut.has(to) || R::DAS && self.has_lookalikes(role, to) {
            return None;
        }
        let mut men =
            R::origins(self.turn, role, capture, to) & origins & self.of_role(role) & self.us();
        let blockers = if R::DAS { self.occupied() & !R::for_horse(role) } else { self.occupied() };
        if men.rest().any() {
            for from in men.squares() {
                men ^= R::Bits::of(from) & R::Bits::all_if((R::between(to, from) & blockers).any());
            }
            if men.rest().any() {
                return None;
            }
        }
        let from =
            men.squares().next().filter(|&from| (R::between(to, from) & blockers).is_empty())?;
        Some(Move { from, to, role, kind: Kind::Plain })
    }

    /// Whether a move with this letter and target might be a boarding, a rider's or the inverted
    /// Magister's.
    #[inline(always)]
    pub(crate) fn has_lookalikes(&self, role: Role, to: Square) -> bool {
        let boards = self.man_at(to).is_some_and(|man| man.role().has_hull());
        let rides = || (self.loaded() & self.us() & self.riders_reach(to)).any();
        (boards || self.loaded().any() && rides()) && role.is_horse()
            || role == Role::Magister && (self.of_role(Role::InvertedMagister) & self.us()).any()
    }

    /// The one legal move that a written move names. Capture marks are not weighed, and a
    /// missing suffix is forgiven.
    #[inline(never)]
    pub fn resolve(&self, san: &San) -> Result<Move, Unresolved> {
        match *san {
            San::Null if self.is_check() => Err(Unresolved::Illegal),
            San::Null => Ok(Move::NULL),
            San::Castle { partner: Some(_), .. } if !R::DAS => Err(Unresolved::Illegal),
            San::Castle { side, partner } => self.resolve_castling(side, partner),
            San::Move(written) => self.resolve_written(&written),
        }
    }

    fn resolve_castling(
        &self,
        side: Option<Side>,
        partner: Option<Role>,
    ) -> Result<Move, Unresolved> {
        let (mut fits, mut contradicted) = (Fits::default(), None);
        for wing in Side::ALL.into_iter().filter(|&wing| side.is_none_or(|side| side == wing)) {
            let Some(castling) = self.legal_castling(wing) else { continue };
            let Some(actual) = self.man_at(castling.to).map(|man| man.role()) else { continue };
            match partner {
                Some(named) if named != actual => {
                    // KT where only KR is legal names the other wing, and is simply illegal.
                    let same_ship = named.has_hull() && actual.has_hull();
                    let is_there =
                        (self.of_role(named) & self.us() & Self::corners(self.turn)).any();
                    if side.is_some() && (named.is_loaded() || actual.is_loaded())
                        || same_ship && !is_there
                    {
                        contradicted = Some(castling);
                    }
                }
                _ => fits.add(castling),
            }
        }
        match (fits.only(), contradicted) {
            (Err(Unresolved::Illegal), Some(castling)) => Err(Unresolved::WrongSuffix(castling)),
            (outcome, _) => outcome,
        }
    }

    fn resolve_written(&self, written: &Written) -> Result<Move, Unresolved> {
        let mut fits = Fits::default();
        self.each_fit(written, |fit| fits.add(fit));
        if fits.first.is_none() {
            if let Some(castling) = self.castling_by_squares(written) {
                fits.add(castling);
            } else if let Some(role) = written.role.filter(|role| role.is_loaded()) {
                let other = if role == Role::Transport { Role::Frigate } else { Role::Transport };
                self.each_fit(&Written { role: Some(other), ..*written }, |fit| fits.add(fit));
                return Err(fits.first.map_or(Unresolved::Illegal, Unresolved::WrongSuffix));
            }
        }
        let found = fits.only()?;
        if written.pair.is_some() && written.pair != self.pair_formed(found) {
            return Err(Unresolved::WrongSuffix(found));
        }
        Ok(found)
    }

    /// Hands `visit` the legal moves, castlings apart, that fit all but the marks and the suffix.
    pub fn each_fit(&self, written: &Written, mut visit: impl FnMut(Move)) {
        let targets = R::file(written.to.file) & R::rank(written.to.rank) & R::BOARD;
        let (role, origins) = (written.letter(), written.origins::<R>() & self.us());
        let men = match role {
            None => origins,
            Some(Role::Magister) => {
                self.of_role(Role::Magister) | self.of_role(Role::InvertedMagister)
            }
            Some(role) if role.is_horse() => self.of_role(role) | self.loaded(),
            Some(role) => self.of_role(role),
        };
        let fits = |candidate: Move| match role {
            None if candidate.is_riders() => written.promotion == Some(candidate.role),
            None => written.promotion == candidate.promotion(),
            Some(role) => {
                let is_inverted =
                    role == Role::Magister && candidate.role == Role::InvertedMagister;
                (role == candidate.role || is_inverted)
                    && written.promotion == candidate.promotion()
            }
        };
        for from in (men & origins).squares() {
            let Some(man) = self.man_at(from) else { continue };
            let _ = self.each_move_of(from, man, targets, |candidate| {
                if fits(candidate) && self.is_safe(candidate) {
                    visit(candidate);
                }
                Continue(())
            });
        }
        if (self.passed & targets).any() {
            let is_named = |capture: &Move| origins.has(capture.from) && targets.has(capture.to);
            self.en_passant_captures()
                .filter(is_named)
                .filter(|&capture| fits(capture))
                .for_each(visit);
        }
    }

    /// A castling written as the King's move, to its new square or onto its partner.
    fn castling_by_squares(&self, written: &Written) -> Option<Move> {
        let king = self.king(self.turn);
        let is_kings = written.role.is_none_or(|role| role == Role::King)
            && written.from() == Some(R::coord(king))
            && written.promotion.is_none();
        let is_named = |castling: &Move| {
            let (king_to, _) = Self::castled_squares(self.turn, Side::of(king, castling.to));
            let far = |to: Coord| to.file.abs_diff(R::coord(king).file) > 1;
            written.to == R::coord(castling.to)
                || written.to == R::coord(king_to) && far(written.to)
        };
        Side::ALL
            .into_iter()
            .filter(|_| is_kings)
            .filter_map(|side| self.legal_castling(side))
            .find(is_named)
    }

    /// The pair that a move forms by boarding: Transport or Frigate (N3).
    #[inline]
    pub(crate) fn pair_formed(&self, legal: Move) -> Option<Role> {
        if !(R::DAS && legal.boards()) {
            return None;
        }
        let hull = self.man_at(legal.to)?.hull()?;
        Some(if hull == self.turn { Role::Transport } else { Role::Frigate })
    }
}
