//! The rule of reflex play: a side that can reach the goal must do so.

use das_record::{Code, Diagnostic, problem::Printed};
use das_rules::{AnyPosition, Move};

use super::judge::{Judge, list};

impl Judge<'_> {
    /// Why there is no solution, if the rule ends the play in the diagram.
    pub(super) fn obliged_start(&self) -> Option<String> {
        let due = self.prover.obligations(&self.start);
        let moves = list(due.iter().map(|&it| self.line(&[it])));
        let (side, goal) = (self.start.turn(), self.goal());
        (!due.is_empty()).then(|| format!("{side} must give {goal} at once, with {moves}"))
    }

    /// The move that the rule asks for after `line`, if `play` breaks it.
    pub(super) fn due(&self, line: &[Move], position: &AnyPosition, play: Move) -> Option<String> {
        let due = self.prover.obligations(position);
        let &first = due.first().filter(|_| play != Move::NULL && !due.contains(&play))?;
        Some(self.speller.spell(&[line, &[first]].concat(), line.len()))
    }

    /// Reports printed moves of the other side that break the rule. The starter's fail by themselves.
    pub(super) fn unmet_obligations(&mut self, printed: &Printed) {
        let starter = self.prover.position().turn();
        let mut path = Vec::new();
        printed.walk(self.start, |node, line, position| {
            path.truncate(line.len() - 1);
            let is_judged = position.turn() != starter && !node.is_try;
            let due = is_judged.then(|| self.due(&path, position, node.play)).flatten();
            path.push(node.play);
            let Some(due) = due else { return Some(position.after(node.play)) };
            let message = not_allowed(&self.speller.spell(&path, 0), &due);
            let error = Diagnostic::new(Code::FailedLine, node.span, message);
            self.report(error.at_ply(path.len() as u32));
            None
        });
    }
}

pub(super) fn not_allowed(played: &str, due: &str) -> String {
    format!("{played} is not allowed, since {due} must be played")
}
