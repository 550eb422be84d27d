//! How far a proof got before its budget ran out.

use das_record::{Code, problem::Printed};

use super::judge::{Judge, list, moves};

impl Judge<'_> {
    /// Judges by what was proved before the budget ran out, and says what else is known.
    pub(super) fn judge_partly(&mut self, printed: &Printed) -> Vec<String> {
        let progress = self.prover.progress().clone();
        let mut proved = Vec::new();
        if self.stipulation.has_lines() {
            let right = self.replay_lines(printed);
            proved.extend(match right {
                0 => None,
                1 => Some("the printed solution works".to_owned()),
                _ => Some(format!("the {right} printed solutions work")),
            });
        } else {
            let failing = printed.keys().filter(|key| progress.failing_keys.contains(&key.play));
            let is_judged = self.is_solved;
            for key in failing.filter(|_| !is_judged) {
                let message = format!("the key {} fails", self.line(&[key.play]));
                self.report(self.at(Code::WrongKey, key, message));
            }
            let works = |&key| format!("the key {} works", self.line(&[key]));
            proved.extend(progress.working_keys.iter().map(works));
        }
        let found = &progress.solutions;
        if self.is_solved {
            let lines = list(found.iter().map(|solution| self.line(&solution.moves)));
            proved = vec![format!("its solutions are {lines}, but not all printed play is judged")];
            proved.retain(|_| !found.is_empty());
        } else if found.first().is_some_and(|shortest| shortest.is_short) {
            self.short_solutions(found);
        } else if progress.searched > 0 && found.is_empty() {
            proved
                .push(format!("there is no solution in up to {}", self.length(progress.searched)));
        }
        proved
    }

    /// The starter's moves as the stipulation counts them: `2 moves`, `1.5 moves`.
    pub(super) fn length(&self, count: u32) -> String {
        match self.stipulation.has_half_move() {
            true => format!("{}.5 moves", count.saturating_sub(1)),
            false => moves(count),
        }
    }
}
