//! What stops a pawn, and what is wrong with a promotion (P1 to P4).

use super::{
    Reason, Scene, Why,
    mover::Attempt,
    words::{
        Source::{Ruling, Stated},
        a, list, man_on, owned, the,
    },
};
use crate::{Bits, Kind, Man, Role, Rules, Square};

impl<R: Rules> Scene<'_, R> {
    pub fn pawns_way(&self, attempt: Attempt) -> Result<Kind, Why> {
        let Attempt { from, to, .. } = attempt;
        if R::coord(from).file == R::coord(to).file && self.rank_of(to) > self.rank_of(from) {
            return self.advance(attempt).map(|()| Kind::Plain);
        }
        if !R::around(from).pawn[self.us() as usize].has(to) {
            return Err(self.wrong_way(attempt));
        }
        self.obstacle(attempt)?;
        if self.now.them().has(to) {
            Ok(Kind::Plain)
        } else if self.now.passed().has(to) {
            Ok(Kind::EnPassant)
        } else {
            Err(self.missed_en_passant(attempt).unwrap_or_else(|| self.nothing_to_capture(attempt)))
        }
    }

    /// A square's rank as the side to move counts it, from 0.
    fn rank_of(&self, square: Square) -> u8 {
        self.us().relative_rank(R::coord(square).rank, R::SIZE)
    }

    fn advance(&self, attempt: Attempt) -> Result<(), Why> {
        let Attempt { from, to, .. } = attempt;
        let (start, end) = (self.rank_of(from), self.rank_of(to));
        let may_run = if R::DAS { end < R::SIZE / 2 } else { (start, end) == (1, 3) };
        if end > start + 1 && !may_run {
            return Err(self.too_far(attempt));
        }
        self.obstacle(attempt)?;
        if !self.now.them().has(to) {
            return Ok(());
        }
        let label = format!("{} is stopped by {}", man_on(&self.now, from), owned(&self.now, to));
        let captures = self.legal_where(|legal| legal.to == to && legal.role == Role::Pawn);
        Err(Why::new(
            Reason::PawnCapturesStraight,
            "would capture straight ahead with a pawn",
            label,
        )
        .note(self.gait(Role::Pawn))
        .offers(captures, |moves| format!("{moves} captures it")))
    }

    fn too_far(&self, Attempt { from, to, .. }: Attempt) -> Why {
        let (us, pawn) = (self.us(), man_on(&self.now, from));
        let label = format!("{pawn} cannot reach {}", R::coord(to));
        let why = if R::DAS && self.rank_of(from) < R::SIZE / 2 {
            let rule = format!(
                "a run ends in the pawn's own half, for {us} on rank {} at most",
                us.pick(5, 6)
            );
            Why::new(Reason::RunCrossesMiddle, "would run across the middle of the board", label)
                .note(self.cite(rule, "P2", Stated))
        } else {
            let rule = if R::DAS {
                "in the other side's half a pawn moves one square"
            } else {
                "a pawn moves one square, or two from its starting square"
            };
            Why::new(Reason::PawnTooFar, "is too far for the pawn", label)
                .note(self.cite(rule, "P1", Stated))
        };
        why.notes(self.since(from))
    }

    /// An enemy pawn stands where it came to by passing the target.
    fn missed_en_passant(&self, Attempt { from, to, .. }: Attempt) -> Option<Why> {
        let pawn = Some(Man::new(!self.us(), Role::Pawn));
        let step = self.last_step(|step| {
            let is_pawns = step.played.role.upright() == Role::Pawn;
            is_pawns
                && step.before.turn() != self.us()
                && R::between(step.played.from, step.played.to).has(to)
        })?;
        let (runner, run) = (step.played.to, self.quote(&step));
        if self.now.man_at(runner) != pawn || self.arrival(runner)?.age != step.age {
            return None;
        }
        let label = format!("{} passed {} at {run}", the(step.played.role), R::coord(to));
        let why = if step.played.role == Role::Elva {
            let rule = "Elva's first move is not a run, and cannot be taken en passant";
            Why::new(Reason::EnPassantOnElva, "would take Elva en passant", label)
                .note(self.cite(rule, "P3", Ruling))
        } else {
            let was_legal = step.after.en_passant_captures().any(|m| (m.from, m.to) == (from, to));
            let rule = if was_legal {
                format!(
                    "en passant was possible only at move {}, the very next one",
                    step.after.fullmoves()
                )
            } else {
                "en passant is possible only on the very next move".to_owned()
            };
            Why::new(Reason::EnPassantTooLate, "is too late to take en passant", label)
                .note(self.cite(rule, "P3", Stated))
        };
        Some(why.show::<R>([runner]))
    }

    fn nothing_to_capture(&self, Attempt { from, to, .. }: Attempt) -> Why {
        let beside = R::at(R::coord(to).file, R::coord(from).rank);
        let is_tempting = self.now.man_at(beside) == Some(Man::new(!self.us(), Role::Pawn));
        let en_passant = is_tempting.then(|| {
            let pawn = owned(&self.now, beside);
            let text =
                format!("{pawn} has not just passed {}, so there is no en passant", R::coord(to));
            self.cite(text, "P3", Stated)
        });
        let emptied = self
            .arrival(to)
            .map(|step| format!("{} has been empty since {}", R::coord(to), self.quote(&step)));
        let summary = format!("has nothing to capture on {}", R::coord(to));
        let label = format!("{} moves diagonally only to capture", man_on(&self.now, from));
        Why::new(Reason::NothingToCapture, summary, label)
            .notes(R::DAS.then(|| self.gait(Role::Pawn)))
            .notes(en_passant.or(emptied))
    }

    /// All that is left to be wrong with a move that is possible and safe.
    pub fn promotion(&self, Attempt { from, to, role, .. }: Attempt, piece: Option<Role>) -> Why {
        let is_pawn = role.upright() == Role::Pawn;
        let legal = self.legal_where(|legal| (legal.from, legal.to) == (from, to));
        if !is_pawn || self.rank_of(to) < R::SIZE - 1 {
            let label = if is_pawn {
                format!("{} is not on the far rank", R::coord(to))
            } else {
                format!("the mover is {}", man_on(&self.now, from))
            };
            let rule =
                format!("only a pawn promotes, and only on rank {}", self.us().pick(R::SIZE, 1));
            return Why::new(Reason::NoPromotion, "names a new piece, but is no promotion", label)
                .note(self.cite(rule, "P4", Stated))
                .offers(legal, |moves| format!("write {moves}"));
        }
        let pieces = list(R::PROMOTIONS.iter().map(|piece| piece.to_string()), "or");
        let rule =
            self.cite(format!("on the far rank a pawn must become a {pieces}"), "P4", Stated);
        let elva = self.das_rule("so must Elva, when its first move ends there", "P4", Ruling);
        let pair = self.das_rule("no man promotes to a loaded ship", "P4", Ruling);
        let why = match piece {
            None => {
                let label = format!("{} reaches the far rank", the(role));
                Why::new(Reason::PromotionMissing, "doesn't say what it promotes to", label)
            }
            Some(piece) => {
                let label = format!("{} cannot become {}", the(role), a(piece));
                Why::new(Reason::PromotionPiece, format!("would promote to {}", a(piece)), label)
            }
        };
        why.note(rule)
            .notes(elva.filter(|_| role == Role::Elva))
            .notes(pair.filter(|_| piece.is_some_and(Role::is_loaded)))
            .offers(legal.into_iter().take(1).collect(), |queen| {
                format!("name the piece, as in {queen}")
            })
    }
}
