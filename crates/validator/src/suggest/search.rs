//! Tries the near misses of a line's moves, within a fixed budget, and ranks them.

use std::{cmp::Reverse, ops::ControlFlow::Continue};

use das_parser::Spelling;
use das_rules::{Bits, Kind, Move, Position, Rules, San};

use super::{
    gap,
    line::{Line, Ply},
    notations,
    symbols::{Slip, Symbols},
    trial::{Trial, WRONG_MARK},
};

/// The most plies before the failure that are suspected.
const LOOK_BACK: usize = 400;
/// The most plies that one search replays, give or take its last trial.
const BUDGET: usize = 40_000;
/// Listing a position's moves costs about as much as replaying this many.
const LISTING: usize = 16;
/// Short of the line's end, a near miss that gains fewer plies is more likely chance.
const LEAST_GAIN: usize = 6;
const BLUNDER: u32 = 3;

/// What a ply should have been.
pub(super) struct Change {
    pub ply: usize,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mend {
    /// The changes take the place of what is written.
    Respelled,
    /// The change goes before what is written.
    Missing,
    /// This many plies go, and the change is the one that follows them.
    Doubled(usize),
}

pub(super) struct NearMiss {
    pub mend: Mend,
    /// One change, or the two of a swap.
    pub changes: Vec<Change>,
    /// The number of written plies that it gets through.
    pub reach: usize,
    pub doubt: u32,
}

impl NearMiss {
    /// Whether it is about as good as the best.
    pub fn rivals(&self, best: &NearMiss) -> bool {
        (self.mend, self.reach) == (best.mend, best.reach)
            && self.doubt < best.doubt + Slip::One.doubt()
    }

    pub fn completes(&self, line: &Line) -> bool {
        line.is_whole && self.reach == line.plies.len()
    }

    /// How many plies after the failed one it gets through.
    pub fn gain(&self, line: &Line) -> usize {
        self.reach.saturating_sub(line.failed + 1)
    }
}

pub(super) struct Found {
    /// The likeliest first.
    pub misses: Vec<NearMiss>,
    /// Whether every near miss of the line was tried.
    pub is_exhaustive: bool,
}

/// A ply that may hold the slip.
pub(super) struct Suspect<R: Rules> {
    pub ply: usize,
    pub before: Trial<R>,
    /// What it was taken as; none for the failed move.
    played: Option<Move>,
    has_wrong_mark: bool,
}

pub(super) struct Search<'a> {
    pub line: &'a Line<'a>,
    spent: usize,
    pub misses: Vec<NearMiss>,
}

pub(super) fn search<R: Rules>(start: &Position<R>, line: &Line) -> Found {
    let first = line.first_own.max(line.failed.saturating_sub(LOOK_BACK));
    let mut trial = Trial { position: *start, doubt: 0, marks_checks: line.marks_checks };
    let mut suspects = Vec::with_capacity(line.failed + 1 - first.min(line.failed));
    for (ply, written) in line.plies.iter().enumerate().take(line.failed + 1) {
        let before = trial;
        let played = trial.step(written);
        if ply >= first {
            let has_wrong_mark = trial.doubt > before.doubt;
            suspects.push(Suspect { ply, before, played, has_wrong_mark });
        }
    }
    let mut order: Vec<&Suspect<R>> = suspects.iter().rev().collect();
    order.sort_by_cached_key(|suspect| !suspect.is_involved(line));

    let mut search = Search { line, spent: 0, misses: Vec::new() };
    for suspect in order {
        search.try_other_moves(suspect);
        search.try_swaps(suspect);
    }
    let is_exhaustive = first == line.first_own && search.spent < BUDGET;
    // Gaps have half a budget of their own, so that a long line cannot crowd them out.
    search.spent = BUDGET / 2;
    for suspect in suspects.iter().rev().take(gap::LOOK_BACK) {
        search.try_doubled(suspect);
        search.try_missing(suspect);
    }
    let mut misses = search.misses;
    // Among equals, the slip nearest to the failure has had the least time to show.
    misses.sort_by_key(|miss| {
        (Reverse(miss.reach), miss.doubt, Reverse(miss.changes.first().map(|change| change.ply)))
    });
    Found { misses, is_exhaustive }
}

impl<R: Rules> Suspect<R> {
    /// The doubt that a move in its place raises by itself.
    pub fn doubt_of(&self, legal: Move) -> u32 {
        BLUNDER * (1 + u32::from(self.before.is_blunder(legal)))
    }

    /// Whether it is recent, is marked wrongly, or has to do with the failed move's man or target.
    fn is_involved(&self, line: &Line) -> bool {
        let failed = line.plies.get(line.failed).and_then(|ply| ply.san);
        let (Some(played), Some(San::Move(failed))) = (self.played, failed) else { return true };
        let age = line.failed - self.ply;
        let touched = R::Bits::of(played.from) | R::Bits::of(played.to);
        age < LEAST_GAIN
            || self.has_wrong_mark
            || age.is_multiple_of(2) && failed.role == Some(played.role)
            || R::square(failed.to)
                .is_some_and(|to| ((R::around(to).king | R::Bits::of(to)) & touched).any())
    }
}

impl Search<'_> {
    fn try_other_moves<R: Rules>(&mut self, suspect: &Suspect<R>) {
        let Some(ply) = self.line.plies.get(suspect.ply).filter(|_| self.spent < BUDGET) else {
            return;
        };
        let (case, position) = (self.line.case, &suspect.before.position);
        self.spent += LISTING;
        if case.record.spelling != Spelling::Algebraic {
            for legal in notations::near_moves(case, ply, position) {
                if Some(legal) != suspect.played {
                    self.try_move(suspect, ply, legal, Slip::One);
                }
            }
            return;
        }
        let symbols = Symbols::written(case, case.token(ply.token));
        let _ = position.each_legal(|legal| {
            let may_be_near = legal.kind == Kind::Castle
                || matches!(ply.san, Some(San::Move(written)) if written.role.is_none() && written.from().is_some())
                || symbols.may_be_near(legal.role, R::coord(legal.to));
            if may_be_near
                && Some(legal) != suspect.played
                && let Some(slip) = symbols.slip_from(&position.notate_unmarked(legal), ply.san)
            {
                self.try_move(suspect, ply, legal, slip);
            }
            Continue(())
        });
    }

    fn try_move<R: Rules>(&mut self, suspect: &Suspect<R>, ply: &Ply, legal: Move, slip: Slip) {
        let mut trial = suspect.before;
        trial.play(legal, ply.mark);
        let Some(reach) = self.play_on(&mut trial, suspect.ply + 1) else { return };
        let text = self.line.case.spell(&suspect.before.position, &[], legal);
        // To replace a blunder is in a near miss's favour, as to make one is against it.
        let relief = suspect.played.map_or(0, |played| suspect.doubt_of(played) - BLUNDER);
        let doubt = trial.doubt + slip.doubt() + suspect.doubt_of(legal) - relief;
        let changes = vec![Change { ply: suspect.ply, text }];
        self.misses.push(NearMiss { mend: Mend::Respelled, changes, reach, doubt });
    }

    /// Swaps a move with the other side's next move, and with its own side's.
    fn try_swaps<R: Rules>(&mut self, suspect: &Suspect<R>) {
        let first = suspect.ply;
        for second in [first + 1, first + 2] {
            let Some([early, between @ .., late]) = self.line.plies.get(first..=second) else {
                continue;
            };
            let mut trial = suspect.before;
            self.spent += 1;
            let mut swapped = [late].into_iter().chain(between).chain([early]);
            if early.said() == late.said() || !swapped.all(|ply| trial.step(ply).is_some()) {
                continue;
            }
            let Some(reach) = self.play_on(&mut trial, second + 1) else { continue };
            let change = |ply, from| Change { ply, text: self.line.text(from).to_owned() };
            let changes = vec![change(first, second), change(second, first)];
            let doubt = trial.doubt + Slip::Swap.doubt() + BLUNDER;
            self.misses.push(NearMiss { mend: Mend::Respelled, changes, reach, doubt });
        }
    }

    /// How far the line replays from a ply on, if that is far enough to count.
    pub fn play_on<R: Rules>(&mut self, trial: &mut Trial<R>, from: usize) -> Option<usize> {
        let rest = self.line.plies.get(from..).filter(|_| self.spent < BUDGET)?;
        let played = rest.iter().take_while(|ply| trial.step(ply).is_some()).count();
        self.spent += played + 1;
        let reach = from + played;
        (played == rest.len() || reach >= self.line.failed + LEAST_GAIN).then_some(reach)
    }
}

impl Slip {
    fn doubt(self) -> u32 {
        match self {
            Slip::Origin => 0,
            Slip::One => 4,
            Slip::Swap => 5,
            Slip::OneAndCapture => 4 + WRONG_MARK,
        }
    }
}
