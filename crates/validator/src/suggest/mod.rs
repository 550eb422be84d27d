//! What a failed move was probably meant to be. `docs/suggestions.md` tells the method.

mod fix;
mod gap;
mod line;
mod notations;
mod search;
mod symbols;
mod trial;
mod words;

use das_record::{Diagnostic, Suggestion};
use das_rules::with_position;
pub(crate) use fix::respell;
use line::Line;
use search::{Mend, NearMiss};

use crate::check::Case;

const MOST_SHOWN: usize = 3;
/// Fewer plies after the failure replay with almost any move, and so speak for none.
const LEAST_EVIDENCE: usize = 3;
/// Without evidence, to pick from more equals than this would be arbitrary.
const MOST_GUESSED: usize = 2;

/// The moves that a diagnostic already names, so that no question repeats them.
#[derive(Default)]
pub(crate) struct Named {
    pub(crate) in_message: Vec<String>,
    pub(crate) in_help: Vec<String>,
}

/// Searches for near misses of the move or unreadable word at `case.record.tokens[failed]`, and of
/// the moves before it in its line. It puts the best into `diagnostic.suggestions`, the likeliest
/// first, and into `diagnostic.question`. If exactly one lets the whole record replay, it sets an
/// unsafe `diagnostic.fix`, whose edits mend the move and keep the original in a comment.
pub(crate) fn near_misses(
    case: &Case<'_>,
    failed: usize,
    named: &Named,
    diagnostic: &mut Diagnostic,
) {
    let line = Line::through(case, failed);
    let found = with_position!(case.reading.start, start => search::search(start, &line));
    let mends = |miss: &&NearMiss| miss.mend == Mend::Respelled && miss.completes(&line);
    let complete: Vec<&NearMiss> = found.misses.iter().filter(mends).collect();
    // To respell a move where one may be missing or doubled could invent a game.
    let is_gap = |miss: &NearMiss| miss.mend != Mend::Respelled && miss.completes(&line);
    let may_fix = found.is_exhaustive && !found.misses.iter().any(is_gap);
    let only = may_fix.then(|| fix::only_mend(&line, &complete)).flatten();
    let Some(best) = only.or(found.misses.first()) else { return };

    let is_guess = only.is_none()
        && best.gain(&line) < LEAST_EVIDENCE
        && !matches!(best.mend, Mend::Doubled(_));
    let is_equal = |miss: &&NearMiss| miss.rivals(best) && !(is_guess && miss.changes.len() > 1);
    let equals = only.map_or_else(|| found.misses.iter().filter(is_equal).collect(), |it| vec![it]);
    if is_guess && equals.len() > MOST_GUESSED {
        return;
    }

    let changes = || equals.iter().flat_map(|miss| &miss.changes);
    // No move takes the place of one that is doubled at the end of its line.
    let shown = equals.iter().filter(|miss| miss.changes.iter().all(|it| !it.text.is_empty()));
    let suggestion = |miss: &&NearMiss| Suggestion {
        text: line.suggestion(miss),
        edits: fix::respellings(&line, miss),
    };
    diagnostic.suggestions = shown.take(MOST_SHOWN).map(suggestion).collect();
    diagnostic.fix = only.and_then(|miss| fix::edits(&line, miss));

    let is_named = |text| named.in_message.contains(text) || named.in_help.contains(text);
    let is_decided = !is_guess || equals.len() == 1 && best.gain(&line) > 0;
    if !is_decided && changes().all(|change| change.ply == line.failed && is_named(&change.text)) {
        return;
    }
    // Evidence replaces general advice, and advice that names the same move.
    if is_decided && named.in_help.iter().all(|text| changes().any(|it| it.text == *text)) {
        diagnostic.help = None;
    }
    diagnostic.question = line.question(&equals, only.is_some());
}
