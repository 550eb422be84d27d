//! Direct and self play: `no-solution`, `short-solution`, `cook` and `solution-count`.

use das_record::{
    Code, Diagnostic,
    problem::{Node, Printed},
};
use das_rules::Move;
use das_solver::Solution;

use super::{
    battle::Stage,
    judge::{Judge, Judged, list},
};

impl Judge<'_> {
    pub(super) fn keys(&mut self, printed: &Printed) -> Judged {
        self.prover.guide(printed);
        let solutions = self.prover.solve()?.list;
        self.is_solved = true;
        let (start, length) = (self.start, self.stipulation.moves());
        let firsts = printed.after(printed.root());
        let Some(shortest) = solutions.first() else {
            self.no_key(printed.keys().next());
            return Ok(());
        };
        let keys: Vec<Move> = solutions.iter().filter_map(|it| it.moves.first().copied()).collect();
        if shortest.is_short {
            // Any waiting move would be a cook too, for the same fault.
            self.short_solutions(&solutions);
        } else {
            self.cooks(&keys, printed);
        }
        for node in firsts {
            let is_short = |it: &Solution| it.is_short && it.moves.first() == Some(&node.play);
            if !node.is_try && !node.is_pass() && !keys.contains(&node.play) {
                let message = self.failure(&start, node.play, length);
                let right = list(keys.iter().map(|&key| self.line(&[key])));
                let wrong = self.at(Code::WrongKey, node, format!("the key {message}"));
                self.report(wrong.help(format!("the problem is solved by {right}")));
            } else if !(node.is_try && solutions.iter().any(is_short)) {
                self.attack(printed, node, &start, length, Stage::Solution)?;
            }
        }
        Ok(())
    }

    fn no_key(&mut self, key: Option<&Node>) {
        if let Some(proof) = self.obliged_start() {
            return self.no_solution(key, &proof);
        }
        let (start, length) = (self.start, self.stipulation.moves());
        let legal = start.legal_moves();
        // The likeliest to have been meant has the fewest refutations, and checks if it is the last.
        let mut refutations = |attack| {
            let refutations = self.prover.refutations(&start.after(attack), length - 1);
            let count = refutations.map_or(usize::MAX, |all| all.len().wrapping_sub(1));
            (length == 1 && !start.after(attack).is_check(), count)
        };
        let nearest = || legal.into_iter().min_by_key(|&attack| refutations(attack));
        let proof = match (key.map(|key| key.play).or_else(nearest), key) {
            (None, _) => format!("{} has no move", start.turn()),
            (Some(key), Some(_)) => format!("the key {}", self.failure(&start, key, length)),
            (Some(best), None) => format!("even {}", self.failure(&start, best, length)),
        };
        self.no_solution(key, &proof);
    }

    pub(super) fn no_solution(&mut self, node: Option<&Node>, proof: &str) {
        let message = format!("{} has no solution: {proof}", self.stipulation);
        let diagnostic = Diagnostic::new(Code::NoSolution, self.place_of(node), message)
            .help("check the position, the side to move and the stipulation");
        self.report(Diagnostic { ply: node.map(|_| 1), ..diagnostic });
    }

    fn cooks(&mut self, keys: &[Move], printed: &Printed) {
        let firsts = printed.after(printed.root()).filter(|node| !node.is_pass());
        let meant = printed.keys();
        let right = meant.clone().filter(|node| keys.contains(&node.play)).count();
        let unread = self.failed_plies.iter().filter(|&&ply| ply == 1).count();
        let meant = meant.count() + unread;
        let lines: Vec<_> = keys.chunks(1).collect();
        self.count(&lines, right, meant - right);

        // A try that works has its own diagnostic.
        let is_unprinted = |key: &Move| {
            firsts.clone().all(|node| node.play != *key) && !printed.side_keys.contains(key)
        };
        let unprinted: Vec<Move> = keys.iter().copied().filter(is_unprinted).collect();
        let intended = self.intended(meant);
        if unprinted.len() <= intended - right {
            if meant == right {
                self.missing_solutions(right, &unprinted.chunks(1).collect::<Vec<_>>());
            }
            return;
        }
        let (start, stipulation) = (self.start, self.stipulation);
        let proofs = unprinted.iter().map(|&key| {
            let proof = self.proof(&start, key, stipulation.moves());
            self.line(&proof)
        });
        let proofs = list(proofs);
        let message = match intended == right {
            true => format!("{stipulation} is also solved by {proofs}"),
            false => {
                format!("{stipulation} has {} solutions, not {intended}: {proofs}", keys.len())
            }
        };
        self.surplus(Diagnostic::new(Code::Cook, self.claim.span, message));
    }

    /// Every first move must lose, and one of them no sooner than is claimed.
    pub(super) fn defenders_start(&mut self, printed: &Printed) -> Judged {
        let (start, claimed) = (self.start, self.stipulation.moves());
        let mut lengths = Vec::new();
        for defence in start.legal_moves() {
            lengths.push((self.prover.defence_length(&start, defence, claimed)?, defence));
        }
        self.is_solved = true;
        match lengths.into_iter().max_by_key(|(length, _)| length.unwrap_or(u32::MAX)) {
            None => self.no_solution(None, &format!("{} has no move", start.turn())),
            Some((None, escape)) => {
                self.no_solution(None, &format!("{} defends", self.line(&[escape])));
            }
            Some((Some(length), defence)) => {
                if length < claimed {
                    let proof = self.defence_proof(&start, defence, length);
                    self.short_solution(length, &proof, &[]);
                }
                self.defences(printed, printed.root(), &start, claimed, Stage::Solution)?;
            }
        }
        Ok(())
    }
}
