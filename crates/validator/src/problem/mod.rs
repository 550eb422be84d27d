//! Records that claim to be problems: what they claim, and whether it is true.

mod battle;
mod claim;
mod foreign;
mod help;
mod judge;
mod keys;
mod mates;
mod number;
mod printed;
mod rights;
mod turn;
mod words;

use das_parser::Record;
use das_record::{Code, Diagnostic, Game, Key, Severity, Span, Task, Verdict};
use das_rules::Move;
use das_solver::{Analysis, Attack, Limits, OutOfBudget, Prover, Solution, Variation};

use self::judge::Judge;
pub use self::{claim::Claim, number::solutions_claimed};
pub(crate) use self::{
    foreign::{import_fault, unknown_rules},
    rights::settle_rights,
    turn::settle_turn,
};
use crate::{Settings, keep_within_limit};

/// Whether a record claims to be a problem. It is asked of every record, so it must be quick.
#[inline]
pub(crate) fn is_claimed(text: &str, record: &Record, settings: &Settings) -> bool {
    record.tag(Key::Stipulation).is_some()
        || record.tag(Key::Fen).is_some_and(|fen| {
            !fen.value.of(text).trim().is_empty()
                && claim::written(text, record, settings).is_some()
        })
}

/// What a replayed problem asks for, in the form that writers need.
pub(crate) fn task(game: &Game, record: &Record, settings: &Settings) -> Option<Task> {
    let claim =
        Claim::of(game, game.start?, claim::written(game.source(), record, settings)).ok()?;
    Some(Task {
        stipulation: claim.stipulation.to_string(),
        defender_starts: claim.defender_starts,
        is_length_only: claim.intended == claim::Intended::Unstated,
    })
}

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
    solved: Option<(Claim, Prover)>,
}

/// Proves a replayed problem, and adds the findings to those of its replay.
pub fn prove(
    game: &Game,
    record: &Record,
    settings: &Settings,
    limits: Limits,
    diagnostics: &mut Vec<Diagnostic>,
) -> Box<Proof> {
    let written = claim::written(game.source(), record, settings);
    let mut proof = Box::new(Proof {
        verdict: Verdict::Unproved,
        stipulation: written.as_ref().map(|it| it.text.to_string()).unwrap_or_default(),
        solutions_tag: None,
        solved: None,
    });
    let Some(start) = game.start else {
        foreign::blame(diagnostics);
        return proof;
    };
    match Claim::of(game, start, written) {
        Err(obstacle) => diagnostics.push(*obstacle),
        Ok(claim) => {
            proof.stipulation = claim.stipulation.to_string();
            let mut judge = Judge::new(game, claim, limits, diagnostics);
            proof.verdict = judge.verdict(diagnostics);
            proof.solutions_tag = match claim.intended {
                claim::Intended::Unstated => Some("?".to_owned()),
                _ => judge.missed_number.map(|number| number.to_string()),
            };
            proof.solved = judge.is_solved.then_some((claim, judge.prover));
        }
    }
    keep_within_limit(diagnostics);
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

const UNPROVED: &str = "the problem is unproved: ";

/// Why a problem is unproved, by the error that says so.
pub fn reason(error: &Diagnostic) -> &str {
    error.message.strip_prefix(UNPROVED).unwrap_or(&error.message)
}

fn unproved(span: Span, reason: &str) -> Diagnostic {
    Diagnostic::new(Code::Unproved, span, format!("{UNPROVED}{reason}")).severity(Severity::Error)
}

/// Whether a diagnostic is about a problem as a whole.
pub fn is_finding(diagnostic: &Diagnostic) -> bool {
    use Code::*;
    matches!(diagnostic.code, NoSolution | Cook | ShortSolution | SolutionCount | Dual | Unproved)
}

impl Proof {
    /// Takes note that a part of the problem could not be read, so that it can't be called sound.
    pub fn doubt(&mut self) {
        if self.verdict == Verdict::Sound {
            self.verdict = Verdict::Unproved;
        }
    }

    /// The claim and its solutions, unless the search was not completed. `has_play` asks for the
    /// play around them too, on what is left of the budget.
    ///
    /// Where the defender starts, the play follows a null attack: a key if the claim holds, and
    /// otherwise a try.
    pub fn analyse(&mut self, has_play: bool) -> Option<(Claim, Analysis)> {
        let (claim, prover) = self.solved.as_mut()?;
        let analysis = match (claim.defences(), has_play) {
            (Some(_), _) => defended(claim, prover, has_play),
            (None, true) => prover.analyse(),
            (None, false) => {
                prover.solve().map(|solutions| Analysis { solutions, ..Analysis::default() })
            }
        };
        Some((*claim, analysis.ok()?))
    }
}

fn defended(claim: &Claim, prover: &mut Prover, has_play: bool) -> Result<Analysis, OutOfBudget> {
    let bare = |attack| Attack {
        attack,
        threats: Vec::new(),
        is_zugzwang: false,
        variations: Vec::new(),
        refutations: Vec::new(),
    };
    let (mut play, mut analysis, mut longest) = (bare(Move::NULL), Analysis::default(), 0);
    let (start, moves) = (claim.start, claim.stipulation.moves());
    for defence in claim.defences().unwrap_or_default() {
        let Some(length) = prover.defence_length(&start, defence, moves)? else {
            play.refutations.push(defence);
            continue;
        };
        longest = longest.max(length);
        if has_play {
            let wins = prover.best_attacks(&start.after(defence), length)?;
            let replies: Vec<_> = wins.into_iter().map(|win| bare(win.attack)).collect();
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
