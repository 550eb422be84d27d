//! What the judging of all kinds of play shares: the budget, the diagnostics and their words.

use das_record::{
    Code, Diagnostic, Game, Severity, Span, Verdict, cap,
    problem::{Claim, Intended, Node, Printed, Provable},
};
use das_rules::{AnyPosition, Color, Move};
use das_solver::{Goal, Limits, OutOfBudget, Prover};

use super::{battle::Blemish, unproved};

pub(super) type Judged<T = ()> = Result<T, OutOfBudget>;

pub(super) struct Judge<'a> {
    game: &'a Game,
    limits: Limits,
    pub claim: &'a Claim,
    pub start: AnyPosition,
    pub stipulation: Provable,
    pub prover: Prover,
    /// Whether all solutions are known.
    pub is_solved: bool,
    /// The number of solutions that the printed ones imply, if the problem has another.
    pub missed_number: Option<usize>,
    /// The plies of the printed moves that could not be replayed. Each may hide a line.
    pub failed_plies: Vec<u32>,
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
        let errors = replay.iter().filter(|diagnostic| diagnostic.is_error());
        // The solver tells the sides apart by a position with the attacker to move.
        let defence = claim.defender_starts.then(|| start.legal_moves().first().copied()).flatten();
        let attackers_turn = defence.map_or(start, |defence| start.after(defence));
        Judge {
            game,
            limits: limits.clone(),
            claim,
            start,
            stipulation,
            prover: Prover::new(attackers_turn, stipulation, limits),
            is_solved: false,
            missed_number: None,
            failed_plies: errors.filter_map(|error| error.ply).collect(),
            path: Vec::new(),
            blemishes: Vec::new(),
            found: Vec::new(),
        }
    }

    /// Judges the problem and its printed solution, and adds the diagnostics to the replay's. A
    /// verdict that the budget has prevented comes with that reason.
    pub fn verdict(&mut self, diagnostics: &mut Vec<Diagnostic>) -> (Verdict, Option<String>) {
        let printed = Printed::of(self.game);
        let judged = match self.stipulation.has_lines() {
            true => self.help_play(&printed),
            _ if self.claim.defender_starts => self.defenders_start(&printed),
            _ => self.keys(&printed),
        };
        if self.has_no_error() {
            self.false_mates(&printed);
        }
        let is_wrong = self.found.iter().any(Diagnostic::is_error);
        let (span, nodes) = (self.claim.span, self.limits.max_nodes);
        let more = "allow more with `--max-nodes`";
        let reason = (judged.is_err() && !is_wrong).then(|| match self.limits.is_stopped() {
            true => "its proof was stopped".to_owned(),
            false => format!("the proof of {} takes over {nodes} nodes", self.stipulation),
        });
        if let Some(reason) = &reason {
            self.found.push(unproved(span, reason).help(more));
        } else if judged.and_then(|()| self.find_blemishes()).is_err() {
            let message = format!("not all printed lines are examined within {nodes} nodes");
            let note = Diagnostic::new(Code::Unproved, span, message).severity(Severity::Note);
            self.found.push(note.help(more));
        }
        let is_read = !diagnostics.iter().any(Diagnostic::is_error);
        // A mate that fails has its wrong `#` for the same reason.
        let is_told = |span| self.found.iter().any(|it| it.is_error() && it.span == span);
        diagnostics.retain(|it| it.code != Code::CheckMark || !is_told(it.span));
        diagnostics.append(&mut self.found);
        let verdict = match judged {
            _ if is_wrong || !self.failed_plies.is_empty() => Verdict::Unsound,
            Ok(()) if is_read => Verdict::Sound,
            _ => Verdict::Unproved,
        };
        (verdict, reason)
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

    /// A diagnostic about the problem itself.
    pub fn about(&self, code: Code, message: String) -> Diagnostic {
        Diagnostic::new(code, self.claim.span, message)
    }

    /// The path and `moves` after it, as PGN has them.
    pub fn line(&self, moves: &[Move]) -> String {
        self.spell(&[&self.path, moves].concat(), 0)
    }

    /// Moves that come after the path, without it.
    pub fn tail(&self, moves: &[Move]) -> String {
        self.spell(&[&self.path, moves].concat(), self.path.len())
    }

    /// A line from the diagram, without its first `hidden` plies.
    pub fn spell(&self, line: &[Move], hidden: usize) -> String {
        let (mut position, mut words) = (self.start, Vec::new());
        for (ply, &play) in line.iter().enumerate() {
            if ply >= hidden {
                match position.turn() {
                    Color::White => words.push(format!("{}.", position.fullmoves())),
                    _ if ply == hidden => words.push(format!("{}...", position.fullmoves())),
                    _ => {}
                }
                words.push(position.notate(play).spelled(self.game.language.letters()));
            }
            position.play(play);
        }
        words.join(" ")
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
    pub fn count(&mut self, lines: &[String], printed: usize, failing: usize) {
        let Intended::Stated(stated, span) = self.claim.intended else {
            let implied = self.intended(printed + failing);
            self.missed_number = Some(implied).filter(|&implied| implied != lines.len());
            return;
        };
        if lines.len() + failing < stated || printed > stated {
            let message = format!(
                "{} intended, but the problem has {} ({})",
                if stated == 1 {
                    "1 solution is".into()
                } else {
                    format!("{stated} solutions are")
                },
                lines.len(),
                list(lines.iter().cloned())
            );
            let help = "mend the position, or the Solutions tag";
            self.report(Diagnostic::new(Code::SolutionCount, span, message).help(help));
        }
    }

    /// Reports more solutions than are meant, which a claim of length alone can bear.
    pub fn surplus(&mut self, diagnostic: Diagnostic) {
        self.report(match self.claim.intended {
            Intended::Unstated => diagnostic
                .severity(Severity::Warning)
                .note("only the length is claimed, so this is no error"),
            _ => diagnostic.severity(Severity::Error).help(
                "mend the position; if it is meant, print it, or count it in a Solutions tag",
            ),
        });
    }

    pub fn place_of(&self, node: Option<&Node>) -> Span {
        node.map_or(self.claim.span, |node| node.span)
    }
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
