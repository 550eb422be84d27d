//! The near miss that `--fix=unsafe` may apply, and its edits.

use das_parser::{Flags, Kind};
use das_record::{Edit, Fix, Span};

use super::{
    line::Line,
    search::{Change, Mend, NearMiss},
};
use crate::{
    check::Case,
    replay::{Replayed, replay},
};

/// Each candidate costs a replay of the whole record.
const MOST_REPLAYS: usize = 8;

/// Of the near misses that complete their line, the only one with which every line replays.
pub(super) fn only_mend<'a>(line: &Line, complete: &[&'a NearMiss]) -> Option<&'a NearMiss> {
    // Only variations can tell several apart.
    let most = if line.case.record.has_variations { MOST_REPLAYS } else { 1 };
    if complete.len() > most || line.case.record.has_error() {
        return None;
    }
    let mut mends = complete.iter().copied().filter(|miss| replays_whole(line, miss));
    mends.next().filter(|_| mends.next().is_none())
}

/// Asks the replay that judges records, with the very text that a fix would write.
fn replays_whole(line: &Line, miss: &NearMiss) -> bool {
    let mut record = line.case.record.clone();
    for change in &miss.changes {
        let kind = record.read_move(&change.text);
        let token = line.plies.get(change.ply).and_then(|ply| record.tokens.get_mut(ply.token));
        let (Some(token), Some(kind)) = (token, kind) else { return false };
        token.kind = kind;
    }
    let mut replayed = Replayed::default();
    replay(&record, line.case.reading, &mut (), &mut replayed);
    // Where the numbers skip, a move may be missing, and a near miss would only hide that.
    replayed.is_complete && !replayed.has_error && !replayed.forbids_rewriting
}

/// Puts each move in place of what was written, for a user who has chosen it.
pub(super) fn respellings(line: &Line, miss: &NearMiss) -> Vec<Edit> {
    let edit = |it: &Change| Edit { span: line.token(it.ply).span, text: it.text.clone() };
    miss.changes.iter().filter(|_| miss.mend == Mend::Respelled).map(edit).collect()
}

/// Mends each move, and keeps what was written.
pub(super) fn edits(line: &Line, miss: &NearMiss) -> Option<Fix> {
    let mut edits = Vec::new();
    for change in &miss.changes {
        edits.extend(respell(line.case, line.plies.get(change.ply)?.token, &change.text)?);
    }
    Some(Fix { is_safe: false, edits })
}

/// Puts a text in place of a move, and what was written into a comment after its annotation symbols.
pub(crate) fn respell(case: &Case<'_>, index: usize, text: &str) -> Option<[Edit; 2]> {
    let token = case.token(index);
    let original = token.span.of(case.text);
    // A mark that stands apart would be left behind, and a comment cannot hold a brace.
    let has_loose_mark = token.kind.flags().has(Flags::DETACHED_MARK.with(Flags::EN_PASSANT));
    if has_loose_mark || original.contains(['{', '}']) {
        return None;
    }
    let following = case.record.tokens.iter().skip(index + 1);
    let symbols = following.take_while(|next| matches!(next.kind, Kind::Nag(_)));
    let end = symbols.last().unwrap_or(&token).span.end;
    Some([
        Edit { span: token.span, text: text.to_owned() },
        Edit { span: Span { start: end, end }, text: format!(" {{was {original}}}") },
    ])
}
