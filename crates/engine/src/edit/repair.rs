//! Mends what has one right value. A contradiction stays, with the diagnostic that it already has.

use das_parser::{Kind, Record, read_result};
use das_record::{Code, Diagnostic, Key, Outcome, Status, quote};
use das_rules::Ending;

use super::{date, doubt, movetext, tags::Tags};
use crate::Checked;

/// A count that was taken from the last move number is too high by at most one whole move.
const MISCOUNT: u32 = 2;

/// Mends the tags, and returns the result that should close the moves, if that is to change.
pub(super) fn run(
    part: Checked<'_>,
    record: &Record,
    tags: &mut Tags<'_>,
    doubts: &mut Vec<Diagnostic>,
) -> Option<Outcome> {
    dates(tags, doubts);
    let has = |code| part.diagnostics.iter().any(|located| located.code == code);
    let is_replayed = part.game.start.is_some()
        && part
            .diagnostics
            .iter()
            .all(|located| !located.is_error() || located.code == Code::WrongWinner);
    if is_replayed && has(Code::PlyCount) {
        let count =
            tags.get(Key::PlyCount.name()).and_then(|(count, _)| count.trim().parse::<u32>().ok());
        let excess = count.map_or(0, |count| count.saturating_sub(part.facts.plies));
        if excess > 0 && may_lack_moves(part, record, excess) {
            return None;
        }
        tags.change(Key::PlyCount.name(), &part.facts.plies.to_string());
    }
    if part.game.is_problem() || !movetext::is_well_formed(record) {
        return None;
    }
    let result = result(part, record, tags, is_replayed)?;
    if !record.tags.is_empty()
        && (result != Outcome::Unknown || tags.get(Key::Result.name()).is_some())
    {
        tags.set(Key::Result.name(), result.text());
    }
    // A record that breaks off in a faulty move gets no end that would hide it.
    let may_close =
        record.marker.is_some() || is_replayed || part.facts.status == Status::NotChecked;
    may_close.then_some(result)
}

/// Whether a PlyCount that is too high by so much may be the evidence of lost moves.
fn may_lack_moves(part: Checked<'_>, record: &Record, excess: u32) -> bool {
    let skips_numbers = part.facts.status == Status::Valid && part.game.is_verbatim;
    let ends_on_board = part.game.end.is_some_and(|end| end.ending().is_some());
    // A `;` takes the rest of its line, moves and all.
    let is_miscount = excess <= MISCOUNT
        && part.facts.plies > 0
        && record.marker.is_some_and(|(outcome, _)| outcome != Outcome::Unknown)
        && !record.tokens.iter().any(|token| matches!(token.kind, Kind::LineComment));
    skips_numbers || !(ends_on_board || is_miscount)
}

fn dates(tags: &mut Tags<'_>, doubts: &mut Vec<Diagnostic>) {
    for name in [Key::Date, Key::EventDate, Key::UtcDate].map(Key::name) {
        let Some((own, span)) = tags.get(name) else { continue };
        match date::standard(own) {
            Some(right) if right != own && das_validator::date_fault(&right).is_none() => {
                tags.change(name, &right)
            }
            Some(_) => {}
            None => {
                let message = format!(
                    "the date {} is left as it is, since it has no one reading",
                    quote(own)
                );
                doubts.push(
                    doubt(span, message)
                        .help("write `YYYY.MM.DD`, with `??` for what is not known"),
                );
            }
        }
    }
}

/// The one result that the tag, the end of the moves and the board allow. A forfeit, or a text
/// that is no result, says something else, and is left alone.
fn result(
    part: Checked<'_>,
    record: &Record,
    tags: &Tags<'_>,
    is_replayed: bool,
) -> Option<Outcome> {
    let tagged = tags
        .get(Key::Result.name())
        .map(|(value, _)| value)
        .filter(|value| !matches!(value.trim(), "" | "?"));
    if record.diagnostics.iter().any(|fault| fault.code == Code::OddResult) {
        return None;
    }
    let tagged = match tagged.map(read_result) {
        Some(Some((_, true)) | None) => return None,
        read => read.flatten().map(|(outcome, _)| outcome),
    };
    let end = part.game.end.filter(|_| is_replayed);
    let on_board = match end.and_then(|end| Some((end.ending()?, end.turn()))) {
        Some((Ending::Checkmate, mated)) => return Some(Outcome::win_for(!mated)),
        Some(_) => Some(Outcome::Draw),
        None => None,
    };
    let closing = record.marker.map(|(outcome, _)| outcome);
    let mut known =
        [tagged, closing, on_board].into_iter().flatten().filter(|&own| own != Outcome::Unknown);
    let first = known.next().unwrap_or(Outcome::Unknown);
    known.all(|other| other == first).then_some(first)
}
