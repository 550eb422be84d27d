//! What a page is told about a record. `web/src/shared/record.ts` describes the same types.

use das_record::{Diagnostic, Game, Severity, Status, Verdict};
use serde::Serialize;

use super::{
    Proof,
    movetext::{Token, placement, tokens},
};
use crate::{
    picture::{Heading, caption::men_of, heading, moment::first_setup},
    solution::{self, Row},
};

/// Enough to list a record and to search for it.
#[derive(Serialize)]
pub(super) struct Summary<'a> {
    title: String,
    details: String,
    status: &'static str,
    result: &'static str,
    tags: Vec<[&'a str; 2]>,
    problem: Option<Problem<'a>>,
    /// The severity of its worst diagnostic.
    worst: Option<&'static str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Problem<'a> {
    stipulation: &'a str,
    solutions: &'a str,
    condition: &'a str,
    starter: Option<&'static str>,
    twin: String,
    /// White's men and Black's.
    count: Option<[usize; 2]>,
    verdict: &'static str,
    is_solvers: bool,
}

#[derive(Serialize)]
pub(super) struct Body<'a> {
    start: Option<Start>,
    tokens: Vec<Token<'a>>,
    source: Option<&'a str>,
    /// A problem's moves once more, in the order of print.
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Vec<Row>>,
}

#[derive(Serialize)]
struct Start {
    size: u8,
    men: Vec<u8>,
    /// The plies before it, counted from White's first move.
    played: u64,
}

impl<'a> Summary<'a> {
    pub(super) fn of(
        game: &'a Game,
        diagnostics: &[&Diagnostic],
        proof: Option<Proof<'a>>,
    ) -> Summary<'a> {
        let Heading { title, details, result, twin, .. } = Heading::of(game, None);
        let terms = heading::terms(game, proof.map(|proof| proof.stipulation));
        let [stipulation, solutions, condition] = terms.map(Option::unwrap_or_default);
        Summary {
            title,
            details,
            status: game.status.name(),
            result,
            tags: game.tags.iter().map(|tag| [game.text(tag.name), game.text(tag.value)]).collect(),
            problem: game.is_problem().then(|| Problem {
                stipulation,
                solutions,
                condition,
                starter: heading::odd_starter(game).map(|side| side.pick("white", "black")),
                twin,
                count: first_setup(game).as_ref().map(men_of),
                verdict: proof.map_or(Verdict::Unproved, |proof| proof.verdict).name(),
                is_solvers: proof.is_some_and(|proof| proof.is_solvers),
            }),
            worst: diagnostics.iter().map(|found| found.severity).max().map(Severity::name),
        }
    }
}

impl<'a> Body<'a> {
    pub(super) fn of(game: &'a Game, diagnostics: &[&'a Diagnostic], is_solvers: bool) -> Body<'a> {
        let start = first_setup(game).map(|setup| Start {
            size: setup.size,
            men: placement(&setup),
            played: u64::from(setup.fullmoves.saturating_sub(1)) * 2 + setup.turn.pick(0, 1),
        });
        let source = (game.status != Status::Valid).then(|| game.source().trim_end());
        Body {
            start,
            tokens: tokens(game, diagnostics),
            source,
            solution: solution::printed(game, is_solvers),
        }
    }
}
