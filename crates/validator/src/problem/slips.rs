//! An editor's slips in a solution that is right: `missing-solution`, `repeated-solution` and
//! `missing-set-play`.

use das_record::{
    Code, Diagnostic,
    problem::{Intended, Printed},
};
use das_rules::Move;

use super::judge::{Judge, Judged};

impl Judge<'_> {
    /// `unprinted` are the solutions that the printed play lacks, beside `printed` that it has.
    pub(super) fn missing_solutions(&mut self, printed: usize, unprinted: &[&[Move]]) {
        let Intended::Stated(stated, span) = self.claim.intended else { return };
        if (1..stated).contains(&printed)
            && !unprinted.is_empty()
            && self.is_replayed_whole
            && self.has_no_error()
        {
            let shown = self.lines(unprinted);
            let message = format!("of {stated} intended solutions, the play leaves out {shown}");
            let help = "print it too, or mend the number of solutions";
            self.report(Diagnostic::new(Code::MissingSolution, span, message).help(help));
        }
    }

    /// In direct and self play a key may well be repeated before each of its variations.
    pub(super) fn repeated_solutions(&mut self, printed: &Printed) {
        let has_lines = self.stipulation.has_lines();
        let plies = if has_lines { self.stipulation.plies() } else { 1 };
        for line in printed.lines(plies as usize).iter().filter(|line| line.is_meant()) {
            let last = line.nodes.last().filter(|last| last.is_last());
            if let Some(span) = last.and_then(|last| last.repeat) {
                let message = format!("{} is printed twice", self.line(&line.moves));
                let warning = Diagnostic::new(Code::RepeatedSolution, span, message)
                    .help("remove it, or put the solution that is meant in its place");
                self.report(warning.at_ply(line.moves.len() as u32));
            }
        }
    }

    /// A `*` says that there is set play, and a solution that goes beyond its key should show it.
    pub(super) fn announced_set_play(&mut self, printed: &Printed) -> Judged {
        let is_printed = printed.after(printed.root()).any(|first| first.is_pass());
        if !self.claim.has_star || is_printed || !self.is_replayed_whole || !self.has_no_error() {
            return Ok(());
        }
        let (message, help) = match self.set_line()? {
            None => ("the problem has none".to_owned(), "remove the `*`, or mend the position"),
            Some(line) if printed.keys().any(|key| !key.is_last()) => (
                format!("none is printed, such as {}", self.line(&line)),
                "print it before the solution",
            ),
            Some(_) => return Ok(()),
        };
        let message = format!("the `*` announces set play, but {message}");
        self.report(Diagnostic::new(Code::MissingSetPlay, self.claim.span, message).help(help));
        Ok(())
    }

    /// One line that works if the starter passes.
    fn set_line(&mut self) -> Judged<Option<Vec<Move>>> {
        let (asked, passed) = (self.stipulation, self.start.after(Move::NULL));
        if self.start.is_check() || self.claim.defender_starts {
            return Ok(None);
        }
        let mut line = None;
        if asked.is_series() {
            let ends = |&last: &Move| self.prover.is_goal(&passed.after(last));
            line = passed.legal_moves().into_iter().find(ends).map(|last| vec![last]);
        } else if asked.has_lines() {
            let lines = self.prover.help_lines(&passed, asked.line_plies() - 1)?;
            line = lines.list.into_iter().next().map(|first| first.moves);
        } else {
            for defence in self.prover.choices(&passed) {
                if let Some(length) =
                    self.prover.defence_length(&passed, defence, asked.moves() - 1)?
                {
                    line = Some(self.defence_proof(&passed, defence, length));
                    break;
                }
            }
        }
        Ok(line.map(|line| [vec![Move::NULL], line].concat()))
    }
}
