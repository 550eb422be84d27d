//! Whether what a problem claims is true.

mod battle;
mod conventions;
mod foreign;
mod help;
mod judge;
mod keys;
mod lines;
mod mates;
mod partial;
mod proof_game;
mod reflex;
mod rights;
mod rulings;
mod slips;
mod spelling;
mod turn;

use das_record::{
    Code, Diagnostic, Game, Key, Span, Verdict,
    problem::{Claim, Intended, Printed, Solved, Unproved},
};
use das_rules::Move;
use das_solver::{Analysis, Attack, Limits, OutOfBudget, Prover, Solution, Variation};

pub(crate) use self::{
    foreign::{import_fault, unknown_rules},
    rights::settle_rights,
    turn::settle_turn,
};
use self::{judge::Judge, spelling::Speller};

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
    /// Why its solutions are not all known, unless that is for an error of the record.
    pub unproved: Option<Unproved>,
    /// The problem, with its analysis still to be made.
    solved: Option<(Solved, Prover)>,
}

/// Proves a replayed problem, and adds the diagnostics to those of its replay. `has_own_fen` is
/// false if its FEN was made from a format that leaves castling to convention.
pub fn prove(
    game: &Game,
    limits: Limits,
    has_own_fen: bool,
    diagnostics: &mut Vec<Diagnostic>,
) -> Box<Proof> {
    let mut proof = Box::new(Proof {
        verdict: Verdict::Unproved,
        stipulation: String::new(),
        solutions_tag: None,
        unproved: None,
        solved: None,
    });
    let Some(claim) = &game.claim else { return proof };
    proof.stipulation.clone_from(&claim.spelling);
    if let Some((start, stipulation)) = game.diagram().zip(claim.provable()) {
        let has_field = game.value(Key::Fen).is_some_and(|it| it.split_whitespace().count() > 2);
        let mut judge = Judge::new(game, claim, start, stipulation, limits.clone(), diagnostics);
        (proof.verdict, proof.unproved) = judge.verdict(has_own_fen && has_field, diagnostics);
        proof.solutions_tag = match claim.intended {
            Intended::Unstated => Some("?".to_owned()),
            _ => judge.missed_number.map(|number| number.to_string()),
        };
        let (defender_starts, analysis) = (claim.defender_starts, Analysis::default());
        let solved = Solved { start, stipulation, defender_starts, analysis };
        proof.solved = judge.is_solved.then_some((solved, judge.prover));
        let solved = proof.solved.as_mut();
        diagnostics.extend(solved.and_then(|it| rulings::compare(game, it, claim.span, limits)));
    } else {
        judge_without_solver(game, claim, &mut proof, diagnostics);
    }
    // A mate that fails has its wrong `#` for the same reason.
    let errors = diagnostics.iter().filter(|it| it.is_error());
    let told: Vec<Span> = errors.map(|error| error.span).collect();
    diagnostics.retain(|it| it.code != Code::CheckMark || !told.contains(&it.span));
    proof
}

/// Checks what needs no proof, and says why there is none.
fn judge_without_solver(
    game: &Game,
    claim: &Claim,
    proof: &mut Proof,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let reaches_diagram = proof_game::check(game, claim, diagnostics);
    if let Some(start) = game.diagram().filter(|_| reaches_diagram.is_none()) {
        let speller = Speller::new(game, claim, start);
        mates::false_mates(&Printed::of(game), &speller, diagnostics);
    }
    if diagnostics.iter().any(|it| it.code == Code::FailedLine || is_misplay(it)) {
        proof.verdict = Verdict::Unsound;
    }
    let proved = (reaches_diagram == Some(true)).then_some("the printed game reaches the diagram");
    proof.unproved = foreign::blame(game, claim, proved, diagnostics);
}

/// Whether a move was understood, and can't be played. One that was not understood shows no fault
/// of the problem.
fn is_misplay(diagnostic: &Diagnostic) -> bool {
    matches!(diagnostic.code, Code::IllegalMove | Code::WrongSuffix)
}

/// The warning that the record with this text gives the solver nothing to do.
pub fn no_problem(text: &str) -> Diagnostic {
    let start = text.len() - text.trim_start().len();
    let first_line = text.trim_start().lines().next().unwrap_or_default();
    let message = "this record is not solved: a problem needs a FEN and a stipulation";
    Diagnostic::new(Code::NotAProblem, Span::new(start, start + first_line.len()), message)
        .help("add a tag such as `[Stipulation \"#2\"]`, or use `--stipulation`")
}

/// Whether a diagnostic is about a problem as a whole.
pub fn is_about_whole(diagnostic: &Diagnostic) -> bool {
    use Code::*;
    matches!(
        diagnostic.code,
        DependsOnRuling
            | NoSolution
            | Cook
            | ShortSolution
            | SolutionCount
            | Dual
            | Unproved
            | UnstatedRight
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
