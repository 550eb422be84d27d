//! `move-number`

use das_parser::Kind;
use das_record::{Code, Diagnostic, quote};

use super::Case;
use crate::notice::{About, Notice};

pub(super) fn wrong_number(
    case: &Case<'_>,
    notice: &Notice,
    number: u32,
    is_black: bool,
) -> Diagnostic {
    let (word, side) = (quote(case.word(notice)), if is_black { "Black" } else { "White" });
    case.at(notice, Code::MoveNumber, format!("{word} stands before {side}'s move {number}"))
        .label(format!("expected `{}`", case.number(notice.ply)))
        .help("look for a missing or doubled move, then mend the numbers; until then the record is not rewritten")
}

/// Whether a wrong number and the next failure are one fault: it follows at once, or the numbers
/// are still off when it comes.
pub(super) fn explains(case: &Case<'_>, number: &Notice, failure: &Notice) -> bool {
    let stays_off = || {
        let between = case.record.tokens.get(number.token..failure.token).unwrap_or_default();
        let last = between.iter().rev().find_map(|token| match token.kind {
            Kind::Number { value, .. } => Some(value),
            _ => None,
        });
        last != Some(case.turn(failure.ply).0)
            && !between.iter().any(|token| matches!(token.kind, Kind::Open | Kind::Close))
    };
    matches!((&number.about, &failure.about), (About::Number { .. }, About::Unresolved { .. }))
        && ((number.ply..number.ply + 4).contains(&failure.ply) || stays_off())
}
