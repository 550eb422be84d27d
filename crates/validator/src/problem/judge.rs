//! What the judging of all kinds of play shares: the budget, the diagnostics and their words.

use das_record::{
    Code, Diagnostic, Game, Severity, Span, Verdict, cap,
    problem::{Claim, Intended, Node, Numbering, Printed, Provable, Unproved, UnprovedKind},
};
use das_rules::{AnyPosition, Move};
use das_solver::{Genre, Goal, Limits, OutOfBudget, Prover, Solution};

use super::{battle::Blemish, is_misplay, mates::false_mates, spelling::Speller};

pub(super) type Judged<T = ()> = Result<T, OutOfBudget>;

pub(super) struct Judge<'a> {
    pub speller: Speller,
    pub limits: Limits,
    pub claim: &'a Claim,
    game: &'a Game,
    pub start: AnyPosition,
    pub stipulation: Provable,
    pub prover: Prover,
    /// Whether all solutions are known.
    pub is_solved: bool,
    /// The number of solutions that the printed ones imply, if the problem has another.
    pub missed_number: Option<usize>,
    /// The plies of the printed moves that can't be played. Each may hide a line.
    pub failed_plies: Vec<u32>,
    /// Whether all that is printed was understood. What was not may hold any number of lines.
    pub is_read: bool,
    /// Whether it was all played, too.
    pub is_replayed_whole: bool,
    /// The moves from the diagram to the position that is being judged.
    pub path: Vec<Move>,
    pub blemishes: Vec<Blemish>,
    found: Vec<Diagnostic>,
}

impl<'a> Judge<'a> {
    pub fn new(
        game: &'a Game,
        claim: &'a Claim,
        start: AnyPosition,
        stipulation: Provable,
        limits: Limits,
        replay: &[Diagnostic],
    ) -> Judge<'a> {
        let mut errors = replay.iter().filter(|diagnostic| diagnostic.is_error());
        let failed_plies = errors.clone().filter(|it| is_misplay(it)).filter_map(|it| it.ply);

        Judge {
            speller: Speller::new(game, claim, start),
            limits: limits.clone(),
            claim,
            game,
            start,
            stipulation,
            prover: prover(start, stipulation, claim.defender_starts, limits),
            is_solved: false,
            missed_number: None,
            failed_plies: failed_plies.map(|ply| ply - u32::from(claim.has_setup_move)).collect(),
            is_replayed_whole: errors.clone().next().is_none(),
            is_read: errors.all(is_misplay),
            path: Vec::new(),
            blemishes: Vec::new(),
            found: Vec::new(),
        }
    }

    /// Judges the problem and its printed solution, and adds the diagnostics to the replay's. If
    /// the budget ran out, it also says how far the proof got.
    pub fn verdict(
        &mut self,
        states_castling: bool,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> (Verdict, Option<Unproved>) {
        let printed = &Printed::of(self.game);
        let judged = match self.stipulation.has_lines() {
            true => self.help_play(printed),
            _ if self.claim.defender_starts => self.defenders_start(printed),
            _ => self.keys(printed),
        };
        self.path.clear();
        let unproved = judged.is_err().then(|| self.past_budget(printed));
        if self.has_no_error() && self.stipulation.genre() == Genre::Reflex {
            self.unmet_obligations(printed);
        }
        if self.has_no_error() {
            false_mates(printed, &self.speller, &mut self.found);
        }
        let is_wrong = !self.has_no_error();
        self.repeated_solutions(printed);
        let help = "allow more with `--max-nodes`, or for this problem with a MaxNodes tag";
        if let Some(unproved) = unproved.as_ref().filter(|_| !is_wrong) {
            // Nobody has said that a puzzle is a problem.
            let severity = if self.claim.is_puzzle { Severity::Warning } else { Severity::Error };
            self.found.push(unproved.diagnostic(self.claim.span).severity(severity).help(help));
        } else if judged.and_then(|()| self.find_slips(printed)).is_err() {
            let nodes = self.limits.max_nodes;
            let message = format!("not all printed lines are examined within {nodes} nodes");
            let note = Diagnostic::new(Code::Unproved, self.claim.span, message).help(help);
            let kind = Some(UnprovedKind::Budget);
            self.found.push(Diagnostic { kind, ..note.severity(Severity::Note) });
        }
        if self.is_solved
            && self.is_read
            && !self.claim.defender_starts
            && !self.claim.has_setup_move
        {
            self.rights_in_doubt(printed, states_castling);
        }
        let plies = self.found.iter_mut().flat_map(|it| &mut it.ply);
        plies.for_each(|ply| *ply += u32::from(self.claim.has_setup_move));
        diagnostics.append(&mut self.found);
        let verdict = match judged {
            _ if is_wrong || !self.failed_plies.is_empty() => Verdict::Unsound,
            Ok(()) if self.is_read => Verdict::Sound,
            _ => Verdict::Unproved,
        };
        (verdict, unproved)
    }

    fn past_budget(&mut self, printed: &Printed) -> Unproved {
        let reason = match self.limits.is_stopped() {
            true => "its proof was stopped".to_owned(),
            false => format!(
                "the proof of {} takes over {} nodes",
                self.stipulation, self.limits.max_nodes
            ),
        };
        Unproved { kind: UnprovedKind::Budget, reason, proved: self.judge_partly(printed) }
    }

    /// The warnings, for which the verdict no longer needs the budget.
    fn find_slips(&mut self, printed: &Printed) -> Judged {
        self.find_blemishes()?;
        self.path.clear();
        self.announced_set_play(printed)
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        cap::push(&mut self.found, diagnostic);
    }

    pub fn has_no_error(&self) -> bool {
        !self.found.iter().any(Diagnostic::is_error)
    }

    /// A diagnostic about the printed move that comes after the path.
    pub fn at(&self, code: Code, node: &Node, message: String) -> Diagnostic {
        Diagnostic::new(code, node.span, message).at_ply(self.path.len() as u32 + 1)
    }

    /// A diagnostic about the problem itself. Baselines know it by its message as that is with the
    /// move numbers of PGN.
    pub fn about(&mut self, code: Code, words: impl Fn(&Self) -> String) -> Diagnostic {
        let own = std::mem::replace(&mut self.speller.numbering, Numbering::of_game(&self.start));
        let diagnostic = Diagnostic::new(code, self.claim.span, words(self));
        self.speller.numbering = own;
        diagnostic.reworded(words(self))
    }

    /// The path and `moves` after it.
    pub fn line(&self, moves: &[Move]) -> String {
        self.speller.spell(&[&self.path, moves].concat(), 0)
    }

    /// Moves that come after the path, without it.
    pub fn tail(&self, moves: &[Move]) -> String {
        self.speller.spell(&[&self.path, moves].concat(), self.path.len())
    }

    /// The first few of some lines.
    pub fn lines(&self, lines: &[&[Move]]) -> String {
        list(lines.iter().map(|line| self.line(line)))
    }

    /// `mate` or `stalemate`.
    pub fn goal(&self) -> &'static str {
        if self.stipulation.goal() == Goal::Mate { "mate" } else { "stalemate" }
    }

    /// How many solutions are meant, where so many are printed.
    pub fn intended(&self, printed: usize) -> usize {
        match self.claim.intended {
            Intended::Stated(number, _) => number.max(printed),
            _ => printed.max(1),
        }
    }

    /// Compares the Solutions tag with the `lines` that solve, of which `printed` are printed.
    /// A printed line that fails has its own diagnostic, and so is among `failing`.
    pub fn count(&mut self, lines: &[&[Move]], printed: usize, failing: usize) {
        let Intended::Stated(stated, span) = self.claim.intended else {
            let implied = self.intended(printed + failing);
            self.missed_number = Some(implied).filter(|&implied| implied != lines.len());
            return;
        };
        if lines.len() + failing < stated || printed > stated {
            let intended = match stated {
                1 => "1 solution is".to_owned(),
                _ => format!("{stated} solutions are"),
            };
            let error = self.about(Code::SolutionCount, |judge| {
                let (count, shown) = (lines.len(), judge.lines(lines));
                format!("{intended} intended, but the problem has {count} ({shown})")
            });
            let help = "mend the position, or the Solutions tag";
            self.report(Diagnostic { span, ..error.help(help) });
        }
    }

    /// Reports solutions that take too few moves, of which the shortest come first.
    pub fn short_solutions(&mut self, solutions: &[Solution]) {
        let mut short = solutions.iter().filter(|solution| solution.is_short);
        let Some(Solution { moves: first, length, .. }) = short.next() else { return };
        let start = self.start;
        let proof = match first[..] {
            [key] if !self.stipulation.has_lines() => self.proof(&start, key, *length),
            _ => first.clone(),
        };
        let others: Vec<_> = short.map(|other| &other.moves[..]).collect();
        self.short_solution(*length, &proof, &others);
    }

    pub fn short_solution(&mut self, length: u32, proof: &[Move], others: &[&[Move]]) {
        let mut error = self.about(Code::ShortSolution, |judge| {
            let (length, proof) = (judge.length(length), judge.line(proof));
            format!("{} is solved in {length}: {proof}", judge.stipulation)
        });
        if !others.is_empty() {
            error = error.note(format!("also short: {}", self.lines(others)));
        }
        self.report(error.help("mend the position, or shorten the stipulation"));
    }

    /// Reports more solutions than are meant, which a claim of length alone can bear.
    pub fn surplus(&mut self, diagnostic: Diagnostic) {
        let diagnostic = match self.claim.intended {
            // They may be printed where the text can't be read.
            Intended::Printed if !self.is_read => return,
            Intended::Unstated => {
                diagnostic.warning().note("only the length is claimed, so this is no error")
            }
            _ => diagnostic.severity(Severity::Error).help(
                "mend the position; if it is meant, print it, or count it in a Solutions tag",
            ),
        };
        self.report(diagnostic);
    }

    pub fn place_of(&self, node: Option<&Node>) -> Span {
        node.map_or(self.claim.span, |node| node.span)
    }
}

/// The solver tells the sides apart by a position with the attacker to move.
pub(super) fn prover(
    start: AnyPosition,
    asked: Provable,
    defender_starts: bool,
    limits: Limits,
) -> Prover {
    let defence = defender_starts.then(|| start.legal_moves().first().copied()).flatten();
    Prover::new(defence.map_or(start, |defence| start.after(defence)), asked, limits)
}

/// The first few items, and how many more there are.
pub(super) fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    const SHOWN: usize = 4;
    let more = items.len().saturating_sub(SHOWN);
    let shown = items.take(SHOWN).collect::<Vec<_>>().join(", ");
    if more == 0 { shown } else { format!("{shown} and {more} more") }
}

/// `1 move`, `2 moves`.
pub(super) fn moves(count: u32) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}
