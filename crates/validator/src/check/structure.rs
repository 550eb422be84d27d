//! `bad-variation`, `move-after-result` and `null-move`

use das_parser::{Kind, Token};
use das_record::{Code, Diagnostic, quote};

use super::Case;
use crate::notice::{About, Notice};

pub(super) fn variation_without_move(case: &Case<'_>, notice: &Notice) -> Diagnostic {
    case.at(notice, Code::BadVariation, "this variation has no move to replace")
        .help("put a variation after the move that it replaces, or a remark in braces")
}

pub(super) fn unopened_variation(case: &Case<'_>, notice: &Notice) -> Diagnostic {
    case.at(notice, Code::BadVariation, "this `)` closes no variation")
        .help("remove it, or add the `(` that it belongs to")
}

pub(super) fn unclosed_variation(case: &Case<'_>, notice: &Notice) -> Diagnostic {
    case.at(notice, Code::BadVariation, "this variation is never closed")
        .help("add a `)` where the variation ends")
}

/// Whether a move fails in a variation that is never closed, as the moves after its end would.
pub(super) fn explains(case: &Case<'_>, open: &Notice, failure: &Notice) -> bool {
    let mut depth = 0_isize;
    let stays_within = |token: &Token| {
        depth += isize::from(token.kind == Kind::Open) - isize::from(token.kind == Kind::Close);
        depth >= 0
    };
    matches!((&open.about, &failure.about), (About::UnclosedVariation, About::Unresolved { .. }))
        && case.record.tokens.iter().skip(failure.token).all(stays_within)
}

pub(super) fn overrun_variation(case: &Case<'_>, open: &Notice, failure: &Notice) -> Diagnostic {
    let written = quote(case.word(failure));
    let (number, side) = case.turn(failure.ply);
    unclosed_variation(case, open)
        .note(format!("it may end before {written}, which fails as {side}'s move {number}"))
}

pub(super) fn move_after_result(case: &Case<'_>, notice: &Notice) -> Diagnostic {
    case.at(notice, Code::MoveAfterResult, "the moves go on after this result")
        .help("move the result to the end, or put the further moves in braces")
}

pub(super) fn fragment(case: &Case<'_>, notice: &Notice) -> Diagnostic {
    let number = quote(case.word(notice));
    case.at(notice, Code::MoveAfterResult, format!("these moves start at {number}, in no game"))
        .help("if they go on with the game above, move its result after them; or add a FEN tag")
}

pub(super) fn null_move(case: &Case<'_>, notice: &Notice) -> Diagnostic {
    case.about(notice, Code::NullMove, "passes the turn in the main line")
        .note("no player may pass, so this is analysis or a game with a missing move")
}
