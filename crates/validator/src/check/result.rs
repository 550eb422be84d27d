//! `wrong-winner`, `result-mismatch`, `missing-result` and `odd-result`

use das_parser::read_result;
use das_record::{Code, Diagnostic, Key, Outcome, Span, quote};
use das_rules::{AnyPosition, Color, Ending};

use super::Case;

#[inline]
pub(super) fn check(case: &Case<'_>, out: &mut Vec<Diagnostic>) {
    let tagged = case.record.value(Key::Result, case.text).and_then(|(value, span)| {
        let result = read_result(&value);
        let is_reported = || case.record.diagnostics.iter().any(|it| it.code == Code::OddResult);
        if result.is_none() || result == Some((Outcome::Unknown, true)) && !is_reported() {
            let message = format!("the Result tag says {}, which is no result", quote(&value));
            out.push(
                Diagnostic::new(Code::OddResult, span, message)
                    .help("write `1-0`, `0-1`, `1/2-1/2` or `*`"),
            );
        }
        result.map(|(outcome, _)| (outcome, span))
    });
    let marker = case.record.marker;
    let is_whole = case.replayed.is_complete && !case.record.has_error();
    let ending = if is_whole { case.end.ending() } else { None };
    let contradiction = ending.and_then(|ending| against_the_board(case, ending, [marker, tagged]));
    match (marker, tagged) {
        _ if contradiction.is_some() => out.extend(contradiction),
        (Some((closing, span)), Some((tagged, _))) if closing != tagged => {
            let message = format!("the moves end with {closing}, but the Result tag says {tagged}");
            let help = "change the one that is wrong; both are kept until then";
            out.push(Diagnostic::new(Code::ResultMismatch, span, message).help(help));
        }
        (None, _) if is_whole => {
            let on_board = ending.map(|ending| outcome_of(ending, case.end.turn()));
            out.push(missing(case, tagged.map(|(outcome, _)| outcome).or(on_board)));
        }
        _ => {}
    }
}

fn outcome_of(ending: Ending, stuck: Color) -> Outcome {
    if ending == Ending::Checkmate { Outcome::win_for(!stuck) } else { Outcome::Draw }
}

fn against_the_board(
    case: &Case<'_>,
    ending: Ending,
    claims: [Option<(Outcome, Span)>; 2],
) -> Option<Diagnostic> {
    let stuck = case.end.turn();
    let right = outcome_of(ending, stuck);
    let fact = if ending == Ending::Checkmate { "mated" } else { "stalemated" };
    let is_reversed =
        |claim: Outcome| ending == Ending::Checkmate && claim == Outcome::win_for(stuck);
    let wrong = claims.into_iter().flatten().filter(|&(claim, _)| claim != right);
    let places =
        if wrong.clone().count() > 1 { ", in the Result tag and after the moves" } else { "" };
    let (claim, span) = wrong.min_by_key(|&(claim, _)| !is_reversed(claim))?;
    let code = if is_reversed(claim) { Code::WrongWinner } else { Code::ResultMismatch };
    let message = format!("the result is given as {claim}, but {stuck} is {fact}");
    let diagnostic = Diagnostic::new(code, span, message).help(format!("write {right}{places}"));
    Some(match case.end {
        AnyPosition::Das(end) if end.read_otherwise().has_legal_move() => {
            diagnostic.note("a rider could still move under `S5=slide` (rule S5, a ruling)")
        }
        _ => diagnostic,
    })
}

fn missing(case: &Case<'_>, known: Option<Outcome>) -> Diagnostic {
    let last_token = case.record.tokens.last().map(|token| token.span);
    let span = last_token.or(case.record.tags.last().map(|tag| tag.span)).unwrap_or_default();
    Diagnostic::new(Code::MissingResult, span, "the record ends without a result")
        .label("it may have been cut off here")
        .help(format!("end it with `{}`", known.unwrap_or(Outcome::Unknown)))
}
