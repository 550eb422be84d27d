//! `depends-on-ruling`: whether the other reading of S5 gives a Das problem other solutions.

use das_record::{Code, Diagnostic, Game, Span, problem::Solved};
use das_rules::{AnyPosition, Bits, Color, Das, Position, Role, Rules};
use das_solver::{Limits, OutOfBudget, Prover, Solutions};

use super::{
    defended,
    judge::{self, list},
};

/// Solves a problem again under the other reading, and says what differs. `prover` has solved it.
pub(super) fn compare(
    game: &Game,
    (problem, prover): &mut (Solved, Prover),
    span: Span,
    limits: Limits,
) -> Option<Diagnostic> {
    let AnyPosition::Das(start) = problem.start else { return None };
    if !may_have_rider(&start, problem.stipulation.moves()) {
        return None;
    }
    let start = AnyPosition::Das(start.read_otherwise());
    let other = Solved { start, analysis: Default::default(), ..*problem };
    let theirs =
        solve(&other, &mut judge::prover(start, other.stipulation, other.defender_starts, limits));

    let (rulings, own_rulings) = (start.rulings(), problem.start.rulings());
    let note = |message| {
        Diagnostic::new(Code::DependsOnRuling, span, message).note(format!(
            "the verdict is for `{own_rulings}`; how far a rider goes straight is not certain (rule \
             S5, a ruling)"
        ))
    };
    let (Ok(own), Ok(theirs)) = (solve(problem, prover), theirs) else {
        let message = format!("the solutions under `{rulings}` are not found within the budget");
        return Some(note(message).help("allow more with `--max-nodes`"));
    };
    let lacking = |these: &Solutions, those: &Solutions, start: AnyPosition| -> Vec<String> {
        let those = &those.list;
        let lacking = these.list.iter().filter(|it| !those.contains(it));
        lacking.map(|it| format!("{} in {}", spell(game, start, &it.moves), it.length)).collect()
    };
    let differences = [
        ("it is solved by", lacking(&theirs, &own, start)),
        ("it is not solved by", lacking(&own, &theirs, problem.start)),
    ];
    let differences = differences.into_iter().filter(|(_, lines)| !lines.is_empty());
    let told = differences.map(|(how, lines)| format!("{how} {}", list(lines.into_iter())));
    let told = told.reduce(|first, second| format!("{first}, and {second}"))?;
    Some(
        note(format!("the solutions depend on a ruling: under `{rulings}` {told}"))
            .help(format!("see that reading with `[Rulings \"{rulings}\"]`")),
    )
}

fn solve(problem: &Solved, prover: &mut Prover) -> Result<Solutions, OutOfBudget> {
    match problem.defender_starts {
        true => defended(problem, prover, false).map(|analysis| analysis.solutions),
        false => prover.solve(),
    }
}

fn spell(game: &Game, mut position: AnyPosition, line: &[das_rules::Move]) -> String {
    let words = line.iter().map(|&play| {
        let word = position.notate(play).spelled(game.language.letters());
        position.play(play);
        word
    });
    words.reduce(|line, word| line + " " + &word).unwrap_or_else(|| "the attack".to_owned())
}

/// Whether a horse could be aboard a Ship within so many moves of each side.
fn may_have_rider(position: &Position<Das>, moves: u32) -> bool {
    let any_of = |roles: &[Role]| roles.iter().any(|&role| position.of_role(role).any());
    let promotes = |color: Color| {
        (position.of_role(Role::Pawn) & position.of_color(color)).squares().any(|pawn| {
            // One run takes it to the last rank of its half (P2).
            let rank = color.relative_rank(Das::coord(pawn).rank, Das::SIZE).max(3);
            u32::from(Das::SIZE - 1 - rank) <= moves
        })
    };
    position.loaded().any()
        || any_of(&[Role::Ship]) && any_of(&[Role::Knight, Role::Amazon, Role::Centurion])
        || any_of(&[Role::Elva])
        || Color::ALL.into_iter().any(promotes)
}
