//! A move that was left out, and moves that were written twice.

use das_parser::{Kind, Marked};
use das_rules::{Role, Rules};

use super::{
    line::Ply,
    search::{Change, Mend, NearMiss, Search, Suspect},
};

/// After a gap the moves go to the wrong side, which seldom can play more than this many.
pub(super) const LOOK_BACK: usize = 6;
/// The longest run of plies that is looked for twice: about a line of text.
const MOST_DOUBLED: usize = 20;
/// More than any slip within a move raises.
const MISSING: u32 = 16;

impl Search<'_> {
    /// Leaves out the suspect and the plies after it, if they repeat those before it.
    pub(super) fn try_doubled<R: Rules>(&mut self, suspect: &Suspect<R>) {
        let (line, ply) = (self.line, suspect.ply);
        let said = |ply: usize| line.plies.get(ply).and_then(Ply::said);
        for len in 1..=MOST_DOUBLED.min(ply - line.first_own) {
            let mut trial = suspect.before;
            if (ply..ply + len).all(|at| said(at).is_some() && said(at) == said(at - len))
                && let Some(reach) = self.play_on(&mut trial, ply + len)
            {
                let changes = vec![Change { ply, text: line.text(ply + len).into() }];
                let mend = Mend::Doubled(len);
                self.misses.push(NearMiss { mend, changes, reach, doubt: trial.doubt });
            }
        }
    }

    /// Puts each legal move before the suspect.
    pub(super) fn try_missing<R: Rules>(&mut self, suspect: &Suspect<R>) {
        let (position, rank) = (&suspect.before.position, self.bare_number(suspect.ply));
        for legal in position.legal_moves() {
            let mut trial = suspect.before;
            trial.marks_checks = false;
            trial.play(legal, Marked::None);
            trial.marks_checks = suspect.before.marks_checks;
            let Some(reach) = self.play_on(&mut trial, suspect.ply) else { continue };
            let is_hinted =
                legal.role == Role::Pawn && rank == Some(u32::from(R::coord(legal.to).rank) + 1);
            let doubt = trial.doubt + suspect.doubt_of(legal) + MISSING * u32::from(!is_hinted);
            let text = self.line.case.spell(position, &[], legal);
            let changes = vec![Change { ply: suspect.ply, text }];
            self.misses.push(NearMiss { mend: Mend::Missing, changes, reach, doubt });
        }
    }

    /// A number without a dot just before a ply, which is what `e4` leaves when it loses its file.
    fn bare_number(&self, ply: usize) -> Option<u32> {
        let before = self.line.case.record.tokens.get(..self.line.plies.get(ply)?.token)?;
        let mut since_last_move = before.iter().rev().take_while(|token| !token.kind.is_move());
        since_last_move.find_map(|token| match token.kind {
            Kind::Number { value, .. } if !token.span.of(self.line.case.text).contains('.') => {
                Some(value)
            }
            _ => None,
        })
    }
}
