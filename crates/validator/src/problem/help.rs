//! Help, helpself and series play, where a solution is a whole line and any choice in it is a fault.

use std::collections::HashSet;

use das_record::{
    Code, Diagnostic,
    problem::{Intended, Line, Printed, essence},
};
use das_rules::Move;
use das_solver::{Solution, Solutions};

use super::judge::{Judge, Judged};

impl Judge<'_> {
    pub(super) fn help_play(&mut self, printed: &Printed) -> Judged {
        let solutions = self.prover.solve()?;
        self.is_solved = true;
        let plies = self.stipulation.line_plies() as usize;
        let lines = self.printed_lines(printed);
        let Some(shortest) = solutions.list.first() else {
            let meant = lines.iter().find(|line| line.is_meant());
            let proof = self.obliged_start().unwrap_or_else(|| match meant {
                Some(line) => self.failed_help(&line.moves),
                None if !self.stipulation.is_help() || self.stipulation.is_series() => {
                    format!("no line of up to {} works", self.length(self.stipulation.moves()))
                }
                None => format!("no line of {plies} plies or fewer ends in {}", self.goal()),
            });
            self.no_solution(meant.and_then(|line| line.nodes.first().copied()), &proof);
            return Ok(());
        };
        if shortest.is_short {
            self.short_solutions(&solutions.list);
        } else {
            self.surplus_lines(&solutions, &lines);
        }
        let mut told = Vec::new();
        for line in &lines {
            if let Some(diagnostic) = self.help_line(line, &solutions)?
                && !told.contains(&diagnostic.span)
            {
                told.push(diagnostic.span);
                self.report(diagnostic);
            }
            if !das_record::cap::has_room(told.len(), false) {
                break;
            }
        }
        Ok(())
    }

    /// The rest of a solution or of set play that starts with `line`, if there is one.
    fn completion(&mut self, line: &[Move], solutions: &Solutions) -> Judged<Option<Vec<Move>>> {
        let known = solutions.list.iter().find_map(|solution| solution.moves.strip_prefix(line));
        if known.is_some() || !solutions.is_capped && line.first() != Some(&Move::NULL) {
            return Ok(known.map(<[Move]>::to_vec));
        }
        let end = self.end_of(line);
        // The set play of a series is the other side's last move alone.
        let is_set_series = self.stipulation.is_series() && line.first() == Some(&Move::NULL);
        if self.prover.is_goal(&end) || self.prover.ends_line(&end) {
            return Ok(Some(Vec::new()));
        } else if is_set_series {
            return Ok(None);
        }
        let plies = self.stipulation.line_plies() - line.len() as u32;
        Ok(self.prover.help_lines(&end, plies)?.list.into_iter().next().map(|rest| rest.moves))
    }

    fn help_line(&mut self, line: &Line<'_>, solutions: &Solutions) -> Judged<Option<Diagnostic>> {
        if line.has_gap() {
            return Ok(None);
        }
        let at = |code, ply: usize, message| {
            Diagnostic::new(code, line.nodes[ply].span, message).at_ply(ply as u32 + 1)
        };
        let rest = self.completion(&line.moves, solutions)?;
        if let Some(marked) = line.nodes.iter().position(|node| node.is_try) {
            let is_short = |it: &Solution| it.is_short && it.moves.starts_with(&line.moves);
            return Ok(rest.filter(|_| !solutions.list.iter().any(is_short)).map(|rest| {
                let proof = self.line(&[&line.moves[..], &rest].concat());
                at(Code::FalseTry, marked, format!("the try works: {proof}"))
                    .help("mend the position; if the line is meant to solve, remove its `?`")
            }));
        }
        if rest.is_some() {
            return Ok(None);
        }
        // The fault is at the first move after which no solution is left.
        let (mut ply, mut right) = (line.moves.len() - 1, None);
        loop {
            if let Some(rest) = self.completion(&line.moves[..ply], solutions)? {
                right = Some(self.line(&[&line.moves[..ply], &rest].concat()));
            }
            if right.is_some() || ply <= usize::from(line.nodes[0].is_pass()) {
                break;
            }
            ply -= 1;
        }
        let code = if ply == 0 { Code::WrongKey } else { Code::FailedLine };
        let help = right.map(|right| format!("what works is {right}"));
        Ok(Some(Diagnostic { help, ..at(code, ply, self.failed_help(&line.moves)) }))
    }

    fn surplus_lines(&mut self, solutions: &Solutions, lines: &[Line<'_>]) {
        let all = solutions.list.iter().map(|solution| &solution.moves[..]);
        let mut seen = HashSet::new();
        let distinct: Vec<_> = all.clone().filter(|line| seen.insert(essence(line))).collect();
        let (mut unprinted, mut right, mut failing) = (distinct.clone(), 0, 0);
        let mut firsts = Vec::new();
        let mut lines: Vec<_> =
            lines.iter().filter(|it| !it.is_set_play() && !it.has_gap()).collect();
        // A line that stops early stands for a solution that no longer one is.
        lines.sort_by_key(|line| std::cmp::Reverse(line.moves.len()));
        for line in lines.into_iter().take(das_solver::MAX_SOLUTIONS) {
            let is_right = all.clone().any(|solution| solution.starts_with(&line.moves));
            let covers =
                |it: &[Move]| it.starts_with(&line.moves) || essence(it) == essence(&line.moves);
            let at = unprinted.iter().position(|it| is_right && covers(it));
            let is_new = at.map(|at| unprinted.remove(at)).is_some();
            if line.is_meant() {
                right += usize::from(is_new);
                failing += usize::from(!is_right);
                firsts.extend(line.moves.first().filter(|_| is_right));
            }
        }
        // A later move that can't be played may only have cut short a line that is counted.
        let later = self.failed_plies.iter().filter(|&&ply| ply > 1).count();
        failing += self.failed_plies.len() - later.min(right);
        if !matches!(self.claim.intended, Intended::Stated(number, _) if number == all.len()) {
            self.count(&distinct, right, failing);
        }
        let intended = self.intended(right + failing);
        if unprinted.len() > intended - right {
            self.cooks_and_duals(&unprinted, firsts, intended - right, solutions.is_capped);
        } else if self.has_no_error() {
            self.first_moves(&distinct);
            if failing == 0 {
                self.missing_solutions(right, &unprinted);
            }
        }
    }

    /// `2.1.1.1` and `1.2.1.1` both have two lines, but only the first has two solutions.
    fn first_moves(&mut self, lines: &[&[Move]]) {
        let Some((claimed, span)) = self.claim.first_moves else { return };
        let found = lines.iter().map(|line| line.first()).collect::<HashSet<_>>().len();
        if found != claimed {
            let error = self.about(Code::SolutionCount, |judge| {
                format!(
                    "the intended number of first moves is {claimed}, but the solutions have \
                     {found}: {}",
                    judge.lines(lines)
                )
            });
            let help =
                "mend the position, or the numbers: `1.2.1.1` has a choice at the second half move";
            self.report(Diagnostic { span, ..error.help(help) });
        }
    }

    /// `spare` of the lines are meant, though nothing says which.
    fn cooks_and_duals(
        &mut self,
        lines: &[&[Move]],
        mut firsts: Vec<Move>,
        spare: usize,
        is_capped: bool,
    ) {
        let (mut cooks, mut duals) = (Vec::new(), Vec::new());
        for &line in lines {
            let Some(first) = line.first() else { continue };
            if firsts.contains(first) {
                duals.push(line);
            } else {
                cooks.push(line);
                firsts.push(*first);
            }
        }
        let (stipulation, is_cooked) = (self.stipulation, cooks.len() > spare);
        if is_cooked {
            let how = if spare == 0 {
                "is also solved by"
            } else {
                "has more solutions than are intended:"
            };
            let cook =
                self.about(Code::Cook, |it| format!("{stipulation} {how} {}", it.lines(&cooks)));
            self.surplus(cook);
        }
        // The duals of a cook go with it.
        let is_of_cook = |dual: &[Move]| cooks.iter().any(|cook| cook.first() == dual.first());
        duals.retain(|dual| !(is_cooked && is_of_cook(dual)));
        if let Some(dual) = duals.first() {
            let twin = cooks.iter().find(|cook| cook.first() == dual.first());
            let all: Vec<_> = twin.into_iter().chain(&duals).copied().collect();
            let mut diagnostic = self.about(Code::Dual, |judge| {
                format!("after {} there is a dual: {}", judge.line(&dual[..1]), judge.lines(&all))
            });
            diagnostic.notes.extend(is_capped.then(|| "there are too many to count".to_owned()));
            self.surplus(diagnostic);
        }
    }
}
