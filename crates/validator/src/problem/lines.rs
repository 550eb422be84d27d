//! Whole lines that need no search: one of full length must end as is stipulated.

use std::collections::HashSet;

use das_record::{
    Code, Diagnostic,
    problem::{Intended, Line, Printed, essence},
};
use das_rules::{AnyPosition, Move};
use das_solver::Solution;

use super::{judge::Judge, reflex::not_allowed};

impl Judge<'_> {
    /// The printed lines as solutions are: without a forced end, even one that comes early.
    pub(super) fn printed_lines<'p>(&self, printed: &'p Printed) -> Vec<Line<'p>> {
        let mut lines = printed.lines(self.stipulation.line_plies() as usize);
        for line in &mut lines {
            let before = self.before_end(&line.moves);
            let is_ended = before.is_some_and(|it| self.prover.ends_line(&self.end_of(it)));
            if is_ended && !line.nodes.last().is_some_and(|last| last.is_try) {
                line.moves.pop();
                line.nodes.pop();
            }
        }
        lines
    }

    /// The line without its last move, if that reaches a goal that has to be forced.
    fn before_end<'m>(&self, line: &'m [Move]) -> Option<&'m [Move]> {
        let has_end = self.stipulation.has_forced_end() && line.len() > 1;
        (has_end && self.prover.is_goal(&self.end_of(line))).then(|| &line[..line.len() - 1])
    }

    /// Judges the printed lines by their ends alone, and counts the solutions among them.
    pub(super) fn replay_lines(&mut self, printed: &Printed) -> usize {
        let (plies, mut right, mut seen) =
            (self.stipulation.line_plies(), Vec::new(), HashSet::new());
        let (lines, is_told) = (self.printed_lines(printed), !self.has_no_error());
        for line in lines.iter().filter(|line| !line.is_try() && !line.has_gap()) {
            let is_ended = self.prover.ends_line(&self.end_of(&line.moves));
            let missing = plies - line.moves.len() as u32;
            if is_ended && line.is_meant() && missing.is_multiple_of(2) {
                if seen.insert(essence(&line.moves)) {
                    let length = self.stipulation.moves() - missing / 2;
                    let is_short = missing > 0;
                    right.push(Solution { moves: line.moves.clone(), length, is_short });
                }
            } else if missing == 0 && !is_ended && !is_told {
                self.unended(line);
            }
        }
        right.sort_by_key(|solution| solution.length);
        let is_unknown = !self.is_solved && self.prover.progress().solutions.is_empty();
        if is_unknown && right.first().is_some_and(|shortest| shortest.is_short) {
            self.short_solutions(&right);
        } else if let (true, Intended::Stated(stated, _)) = (is_unknown, self.claim.intended)
            && right.len() > stated
        {
            let lines: Vec<_> = right.iter().map(|solution| &solution.moves[..]).collect();
            let (stipulation, shown) = (self.stipulation, self.lines(&lines));
            let message = format!("{stipulation} has more solutions than are intended: {shown}");
            self.surplus(Diagnostic::new(Code::Cook, self.claim.span, message));
        }
        right.len()
    }

    fn unended(&mut self, line: &Line<'_>) {
        let Some(last) = line.nodes.last() else { return };
        let error = Diagnostic::new(Code::FailedLine, last.span, self.failed_help(&line.moves))
            .help("a move of this line is misprinted, or the position is");
        self.report(error.at_ply(line.moves.len() as u32));
    }

    pub(super) fn end_of(&self, line: &[Move]) -> AnyPosition {
        line.iter().fold(self.start, |position, &it| position.after(it))
    }

    /// Says why a line is no solution.
    pub(super) fn failed_help(&self, line: &[Move]) -> String {
        let mut position = self.start;
        for (ply, &play) in line.iter().enumerate() {
            if let Some(due) = self.due(&line[..ply], &position, play) {
                return not_allowed(&self.line(&line[..=ply]), &due);
            }
            position.play(play);
        }
        let early = self.before_end(line);
        let line = match line {
            [start @ .., Move::NULL] if !start.is_empty() => start,
            _ => early.unwrap_or(line),
        };
        let (text, goal, end) = (self.line(line), self.goal(), self.end_of(line));
        let missing = self.stipulation.line_plies().saturating_sub(line.len() as u32);
        if early.is_none() && missing > 0 {
            return match self.stipulation.passes(missing) && end.is_check() {
                true => format!("{text} gives check before the series ends"),
                false => format!("{text} leads to no {goal} in time"),
            };
        }
        if self.prover.ends_line(&end) {
            return format!("{text} passes over a {goal} that must be given");
        }
        let is_forced = self.stipulation.has_forced_end();
        let verb = if is_forced { "does not force" } else { "is not" };
        let escapes = |&reply: &Move| !is_forced || !self.prover.is_goal(&end.after(reply));
        match end.legal_moves().into_iter().find(escapes) {
            Some(reply) => {
                let reply = self.speller.spell(&[line, &[reply]].concat(), line.len());
                format!("{text} {verb} {goal}, because of {reply}")
            }
            None => format!("{text} {verb} {goal}"),
        }
    }
}
