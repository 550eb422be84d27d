//! Plays written moves on from a position, and weighs what speaks against that position.

use das_parser::Marked;
use das_rules::{Bits, Described, Kind, Move, Origin, Position, Role, Rules, San, Written};

use super::line::Ply;

/// The doubt that a wrong or missing `x`, `+` or suffix raises.
pub(super) const WRONG_MARK: u32 = 8;
/// The doubt that a needless origin raises: the writer saw a second man.
const NEEDLESS_ORIGIN: u32 = 6;

#[derive(Clone, Copy)]
pub(super) struct Trial<R: Rules> {
    pub position: Position<R>,
    /// The evidence so far that the writer had another position in mind.
    pub doubt: u32,
    pub marks_checks: bool,
}

impl<R: Rules> Trial<R> {
    /// Plays a written move, if it names one legal move.
    #[inline]
    pub fn step(&mut self, ply: &Ply) -> Option<Move> {
        if let Some(described) = &ply.described {
            let legal = self.resolve_described(described, ply.settled)?;
            let is_wrong = described.capture != self.position.captured_by(legal).is_some();
            self.doubt += WRONG_MARK * u32::from(is_wrong);
            self.play(legal, ply.mark);
            return Some(legal);
        }
        let san = ply.san?;
        let resolve = |san| self.position.resolve(&san).ok();
        let legal =
            self.resolve_plain(san).or_else(|| resolve(san)).or_else(|| resolve(ply.lookalike?))?;
        if let San::Move(written) = san {
            self.doubt += self.doubt_of_spelling(&written, legal);
        }
        self.play(legal, ply.mark);
        Some(legal)
    }

    #[inline]
    pub fn play(&mut self, legal: Move, mark: Marked) {
        self.position.play(legal);
        let is_wrong = match mark {
            Marked::None => self.marks_checks && self.position.is_check(),
            Marked::Mate => !self.position.is_check() || self.position.has_legal_move(),
            Marked::Check | Marked::Double => !self.position.is_check(),
        };
        self.doubt += WRONG_MARK * u32::from(is_wrong);
    }

    /// A trial keeps no history and follows no branches. So it takes what the replay took while
    /// that fits, and otherwise any move that does.
    fn resolve_described(&self, described: &Described, settled: Option<Move>) -> Option<Move> {
        let fits = described.without_wings().fits(&self.position, &[]);
        match fits[..] {
            [only] => Some(only),
            _ => settled
                .filter(|settled| fits.contains(settled))
                .or_else(|| described.fits(&self.position, &[]).first().copied()),
        }
    }

    #[inline]
    fn resolve_plain(&self, san: San) -> Option<Move> {
        let San::Move(written @ Written { promotion: None, pair: None, .. }) = san else {
            return None;
        };
        let role = written.role.or(written.from().is_none().then_some(Role::Pawn));
        let role = role.filter(|role| R::DAS || role.is_orthodox())?;
        let origins = R::file(written.from_file) & R::rank(written.from_rank);
        self.position.resolve_plain(role, origins, R::square(written.to)?, written.capture)
    }

    #[inline]
    fn doubt_of_spelling(&self, written: &Written, legal: Move) -> u32 {
        let is_long = written.from().is_some();
        // Coordinates have no marks to miss.
        if legal.kind == Kind::Castle || is_long && written.role.is_none() && !written.capture {
            return 0;
        }
        let is_wrong = written.capture != self.position.captured_by(legal).is_some()
            || legal.boards() && written.pair.is_none();
        let is_needless = legal.role != Role::Pawn
            && !is_long
            && written.from_file.min(written.from_rank) != Written::ANY
            && self.position.notate_unmarked(legal).origin == Origin::None;
        WRONG_MARK * u32::from(is_wrong) + NEEDLESS_ORIGIN * u32::from(is_needless)
    }

    /// Whether a legal move puts a piece where a lesser man attacks it, or any man where it is
    /// attacked and has no guard, without taking as much. Players seldom do that.
    pub fn is_blunder(&self, legal: Move) -> bool {
        let (before, after) = (&self.position, self.position.after(legal));
        let attackers = |by| after.attackers(legal.to, by, after.occupied());
        let worth_at = |square| after.man_at(square).map_or(0, |man| worth(man.role()));
        let Some(cheapest) = attackers(after.turn()).squares().map(worth_at).min() else {
            return false;
        };
        let gain = before.captured_by(legal).map_or(0, |man| worth(man.role()));
        let recapture = if attackers(before.turn()).any() { cheapest } else { 0 };
        legal.kind != Kind::Castle && worth(legal.role) > gain + recapture
    }
}

fn worth(role: Role) -> u32 {
    match role {
        Role::Pawn | Role::Elva => 1,
        Role::Knight | Role::Bishop => 3,
        Role::Queen | Role::Transport | Role::Frigate => 9,
        Role::King => 100,
        _ => 5,
    }
}
