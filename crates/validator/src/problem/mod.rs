//! Whether what a problem claims is true.

mod battle;
mod foreign;
mod help;
mod judge;
mod keys;
mod mates;
mod rights;
mod rulings;
mod turn;

use das_record::{
    Code, Diagnostic, Game, Severity, Span, Verdict,
    problem::{Intended, Solved},
};
use das_rules::Move;
use das_solver::{Analysis, Attack, Limits, OutOfBudget, Prover, Solution, Variation};

use self::judge::Judge;
pub(crate) use self::{
    foreign::{import_fault, unknown_rules},
    rights::settle_rights,
    turn::settle_turn,
};

/// What became of one problem.
#[derive(Debug)]
pub struct Proof {
    /// Whether it is as it claims.
    pub verdict: Verdict,
    /// Its stipulation: in the standard spelling if the solver has it, and otherwise as written.
    pub stipulation: String,
    /// The Solutions tag that a record needs to claim the same once it has a Stipulation tag and
    /// every solution is printed in it.
    pub solutions_tag: Option<String>,
    /// Why it is unproved, unless that is for an error of the record.
    pub reason: Option<String>,
    /// The problem, with its analysis still to be made.
    solved: Option<(Solved, Prover)>,
}

/// Proves a replayed problem, and adds the diagnostics to those of its replay.
pub fn prove(game: &Game, limits: Limits, diagnostics: &mut Vec<Diagnostic>) -> Box<Proof> {
    let mut proof = Box::new(Proof {
        verdict: Verdict::Unproved,
        stipulation: String::new(),
        solutions_tag: None,
        reason: None,
        solved: None,
    });
    let Some(claim) = &game.claim else { return proof };
    proof.stipulation.clone_from(&claim.spelling);
    let Some(start) = game.start else {
        proof.reason = foreign::blame(claim, diagnostics);
        return proof;
    };
    if let Some(stipulation) = claim.provable() {
        let mut judge = Judge::new(game, claim, start, stipulation, limits.clone(), diagnostics);
        (proof.verdict, proof.reason) = judge.verdict(diagnostics);
        proof.solutions_tag = match claim.intended {
            Intended::Unstated => Some("?".to_owned()),
            _ => judge.missed_number.map(|number| number.to_string()),
        };
        let (defender_starts, analysis) = (claim.defender_starts, Analysis::default());
        let solved = Solved { start, stipulation, defender_starts, analysis };
        proof.solved = judge.is_solved.then_some((solved, judge.prover));
        let solved = proof.solved.as_mut();
        diagnostics.extend(solved.and_then(|it| rulings::compare(game, it, claim.span, limits)));
    } else if let Some(obstacle) = claim.obstacles.first() {
        proof.reason = Some(obstacle.0.reason());
        diagnostics.push(foreign::obstructed(obstacle));
    }
    proof
}

/// The warning that the record with this text gives the solver nothing to do.
pub fn no_problem(text: &str) -> Diagnostic {
    let start = text.len() - text.trim_start().len();
    let first_line = text.trim_start().lines().next().unwrap_or_default();
    let message = "this record is not solved: a problem needs a FEN and a stipulation";
    Diagnostic::new(Code::NotAProblem, Span::new(start, start + first_line.len()), message)
        .help("add a tag such as `[Stipulation \"#2\"]`, or use `--stipulation`")
}

fn unproved(span: Span, reason: &str) -> Diagnostic {
    Diagnostic::new(Code::Unproved, span, format!("the problem is unproved: {reason}"))
        .severity(Severity::Error)
}

/// Whether a diagnostic is about a problem as a whole.
pub fn is_about_whole(diagnostic: &Diagnostic) -> bool {
    use Code::*;
    matches!(
        diagnostic.code,
        DependsOnRuling | NoSolution | Cook | ShortSolution | SolutionCount | Dual | Unproved
    )
}

impl Proof {
    /// The problem and its solutions, unless the search was not completed. `has_play` asks for the
    /// play around them too, on what is left of the budget.
    ///
    /// Where the defender starts, the play follows a null attack: a key if the claim holds, and
    /// otherwise a try.
    pub fn analyse(&mut self, has_play: bool) -> Option<Solved> {
        let (problem, prover) = self.solved.as_mut()?;
        let analysis = match (problem.defender_starts, has_play) {
            (true, _) => defended(problem, prover, has_play),
            (false, true) => prover.analyse(),
            (false, false) => {
                prover.solve().map(|solutions| Analysis { solutions, ..Analysis::default() })
            }
        };
        Some(Solved { analysis: analysis.ok()?, ..*problem })
    }
}

fn defended(
    problem: &Solved,
    prover: &mut Prover,
    has_play: bool,
) -> Result<Analysis, OutOfBudget> {
    let (mut play, mut analysis, mut longest) = (Attack::bare(Move::NULL), Analysis::default(), 0);
    let (start, moves) = (problem.start, problem.stipulation.moves());
    for defence in start.legal_moves() {
        let Some(length) = prover.defence_length(&start, defence, moves)? else {
            play.refutations.push(defence);
            continue;
        };
        longest = longest.max(length);
        if has_play {
            let wins = prover.best_attacks(&start.after(defence), length)?;
            let replies: Vec<_> = wins.into_iter().map(|win| Attack::bare(win.attack)).collect();
            match play.variations.iter_mut().find(|like| like.replies == replies) {
                Some(like) => like.defences.push(defence),
                None => play.variations.push(Variation { defences: vec![defence], replies }),
            }
        }
    }
    analysis.is_abridged = has_play && longest > 1;
    if play.refutations.is_empty() && start.ending().is_none() {
        let is_short = longest < moves;
        analysis.solutions.list.push(Solution { moves: Vec::new(), length: longest, is_short });
        analysis.keys.push(play);
    } else if !play.refutations.is_empty() {
        analysis.tries.push(play);
    }
    Ok(analysis)
}
