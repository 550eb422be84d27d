//! Tries an illegal move with every man that it could name, and explains the nearest attempt.

use super::{
    Reason, Scene, Why,
    words::{a, list, man_on, owned, the},
};
use crate::{Bits, Color, Kind, Move, Position, Role, Rules, San, Side, Square, Written};

/// The move as one man would have to make it.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub from: Square,
    pub to: Square,
    /// The mover; for a rider, the horse.
    pub role: Role,
    pub aboard: bool,
}

impl Attempt {
    pub fn as_move(self, kind: Kind) -> Move {
        Move { from: self.from, to: self.to, role: self.role, kind }
    }
}

/// How far an attempt got before it failed.
fn progress(reason: Reason) -> u8 {
    use Reason::*;
    match reason {
        WrongWay => 0,
        RiderTooFar | PawnTooFar | RunCrossesMiddle => 1,
        AlreadyThere | FirstMoveSpent => 2,
        Blocked => 3,
        RiderLeaps | RiderMustCapture | NothingToCapture => 4,
        Pinned | CheckNotAnswered | KingAttacked | FreedShip | EnPassantOpensLine => 6,
        PromotionMissing | PromotionPiece | NoPromotion => 7,
        _ => 5,
    }
}

/// A side's men that go by a letter, riders among them.
pub(super) fn lettered<R: Rules>(
    position: &Position<R>,
    side: Color,
    role: Option<Role>,
) -> R::Bits {
    let men = match role {
        None => position.occupied(),
        Some(Role::Magister) => {
            position.of_role(Role::Magister) | position.of_role(Role::InvertedMagister)
        }
        Some(role) => {
            let carries =
                |&at: &Square| position.man_at(at).and_then(|man| man.rider()) == Some(role);
            let pairs = position.loaded().squares().filter(carries);
            pairs.fold(position.of_role(role), |men, pair| men | R::Bits::of(pair))
        }
    };
    men & position.of_color(side)
}

impl<R: Rules> Scene<'_, R> {
    pub fn illegal(&self, written: &Written) -> Why {
        if let Some(side) = self.castling_meant(written).filter(|_| written.from().is_some()) {
            return self.castling(Some(side), None);
        }
        let men = lettered(&self.now, self.us(), written.letter()) & written.origins::<R>();
        let failures =
            men.squares().filter_map(|from| self.attempt(written, from)).map(|attempt| {
                let why = self.failure(written, attempt);
                ((u8::MAX - progress(why.reason), self.shortfall(attempt)), why)
            });
        let why = match failures.min_by_key(|(distance, _)| *distance) {
            Some((_, why)) if progress(why.reason) > 0 && why.reason != Reason::Blocked => {
                return why;
            }
            Some((_, why)) => why.notes(self.others(written, men)),
            None => self.absent(written),
        };
        if let Some(why) = self.other_ship(written) {
            why
        } else if let Some(side) = self.castling_meant(written) {
            let castling = self.spell(self.now.legal_castling(side));
            why.offers(castling, |castling| format!("castling is written {castling}"))
        } else {
            self.for_the_other_side(written, why)
        }
    }

    fn attempt(&self, written: &Written, from: Square) -> Option<Attempt> {
        let man = self.now.man_at(from)?;
        let rider = man.rider().filter(|&rider| written.role.or(written.promotion) == Some(rider));
        let mut to = written.to;
        if to.rank == Written::ANY {
            let rank = R::coord(from).rank;
            to.rank =
                self.us().pick(rank.saturating_add(1).min(R::SIZE - 1), rank.saturating_sub(1));
        }
        let role = rider.unwrap_or(man.role());
        Some(Attempt { from, to: R::square(to)?, role, aboard: rider.is_some() })
    }

    /// How far the target is from what the man sees on an empty board, then from the man.
    fn shortfall(&self, attempt: Attempt) -> (u8, u8) {
        let to = R::coord(attempt.to);
        let distance = |square| {
            let at = R::coord(square);
            at.column().abs_diff(to.column()) + at.rank.abs_diff(to.rank)
        };
        let seen = R::origins(!self.us(), attempt.role, false, attempt.from);
        let nearest = seen.squares().map(distance).min().filter(|_| attempt.role != Role::Pawn);
        (nearest.unwrap_or(distance(attempt.from)), distance(attempt.from))
    }

    fn failure(&self, written: &Written, attempt: Attempt) -> Why {
        let Attempt { from, to, role, aboard } = attempt;
        let possible = if from == to {
            let label = format!("{} is already there", man_on(&self.now, from));
            let why =
                Why::new(Reason::AlreadyThere, format!("would not move {}", the(role)), label);
            Err(why.notes(self.since(from)).notes(R::DAS.then(|| self.gait(role))))
        } else if aboard {
            self.riders_way(attempt)
        } else if role == Role::Pawn {
            self.pawns_way(attempt)
        } else {
            self.pieces_way(attempt, written)
        };
        let why = match possible.map(|kind| attempt.as_move(kind)) {
            Err(why) => why,
            Ok(candidate) if !self.now.is_safe(candidate) => self.exposure(candidate),
            Ok(_) => self.promotion(attempt, written.promotion),
        };
        why.show::<R>([from, to])
    }

    /// The man doesn't move that way.
    pub fn wrong_way(&self, Attempt { from, to, role, .. }: Attempt) -> Why {
        let summary = format!("is not how {} moves", a(role));
        let label = format!("{} cannot reach {}", man_on(&self.now, from), R::coord(to));
        Why::new(Reason::WrongWay, summary, label).note(self.gait(role)).notes(self.since(from))
    }

    /// The first man between origin and target, or else a man of our own on the target.
    pub fn obstacle(&self, Attempt { from, to, role, .. }: Attempt) -> Result<(), Why> {
        let between =
            R::between(from, to) & self.now.occupied() & R::Bits::all_if(!role.is_horse());
        let blocker = between.squares().min_by_key(|square| square.0.abs_diff(from.0));
        let (why, square) = match blocker {
            Some(blocker) => (self.blocked(from, blocker), blocker),
            None if self.now.us().has(to) => (self.own_man(to), to),
            None => return Ok(()),
        };
        Err(why
            .notes(self.since(square))
            .notes(R::DAS.then(|| self.gait(role)))
            .show::<R>([square]))
    }

    pub fn blocked(&self, from: Square, blocker: Square) -> Why {
        let (mover, other) = (man_on(&self.now, from), owned(&self.now, blocker));
        let summary = format!("is blocked on {}", R::coord(blocker));
        Why::new(Reason::Blocked, summary, format!("{mover} cannot pass {other}"))
    }

    pub fn own_man(&self, to: Square) -> Why {
        let name = self.role_at(to).map_or("man", Role::name);
        let summary = format!("would land on {}'s own {name}", self.us());
        Why::new(Reason::OwnMan, summary, format!("{} is in the way", man_on(&self.now, to)))
    }

    /// Says that the other men of the letter were tried too.
    fn others(&self, written: &Written, men: R::Bits) -> Option<String> {
        let role = written.letter().filter(|&role| role != Role::Pawn && men.rest().any())?;
        let squares = list(men.squares().map(|square| R::coord(square).to_string()), "and");
        Some(format!("of {}'s {role}s, on {squares}, none can go to {}", self.us(), written.to))
    }

    /// The wing, if the King is sent to where it would castle, or onto its partner.
    fn castling_meant(&self, written: &Written) -> Option<Side> {
        let king = self.now.king(self.us());
        let (at, to) = (R::coord(king), R::square(written.to)?);
        let is_kings = lettered(&self.now, self.us(), written.letter()) & written.origins::<R>()
            == R::Bits::of(king);
        let at_home =
            at.rank == R::home_rank(self.us()) && (self.now.chess960 || at.file == R::SIZE / 2);
        let side = Side::of(king, to);
        let lands = to == Position::<R>::castled_squares(self.us(), side).0
            && written.to.file.abs_diff(at.file) > 1;
        let is_named = lands || self.now.castling_partners(self.us()).has(to);
        (is_kings && at_home && is_named && written.promotion.is_none()).then_some(side)
    }

    /// A move that is out of the question for one side and legal for the other hints at a gap.
    fn for_the_other_side(&self, written: &Written, why: Why) -> Why {
        if why.reason == Reason::Blocked || self.now.is_check() {
            return why;
        }
        let (us, passed) = (self.us(), self.now.after(Move::NULL));
        let theirs = passed.resolve(&San::Move(*written)).ok();
        let Some(theirs) = theirs.filter(|&m| passed.captured_by(m).is_some() == written.capture)
        else {
            return why;
        };
        let summary = format!("is not possible for {us}, but would be for {}", !us);
        Why { reason: Reason::OtherSide, summary, help: None, offered: Vec::new(), ..why }
            .note(format!("{} could play it, but it is {us}'s turn", owned(&passed, theirs.from)))
            .help("see whether a move is missing or written twice before this one")
            .show::<R>([theirs.from, theirs.to])
    }
}
