//! One record as PGN: rewritten where that is safe, and copied where it is not.

use std::borrow::Cow;

use das_formatter::pgn::{self, Omitted, Style};
use das_record::{Code, Diagnostic, Game, Key, Language, Span, Status, Tree, limits};
use das_validator::{Assumptions, with_spare};

use super::{Making, Piece, doubt};
use crate::{Checked, LineEnding, Part, edit};

pub(super) fn write(
    part: Checked<'_>,
    style: &Style,
    ending: LineEnding,
    out: &mut Vec<u8>,
) -> (Piece, Option<Box<Diagnostic>>) {
    let Checked { game, source, facts, .. } = part;
    let piece = |making, is_open| Piece { is_open, ..Piece::of(facts, making) };
    if let Part::Oversize { is_first } = facts.part {
        let text =
            if is_first { source.trim_start_matches('\u{feff}').trim_start() } else { source };
        out.extend_from_slice(text.as_bytes());
        return (piece(Making::Text, true), None);
    }
    let obstacle = match (!game.is_verbatim).then(|| rewrite(game, style, ending, out)) {
        Some(Ok(())) => return (Piece { part: facts.part, ..Piece::written(style) }, None),
        Some(Err(obstacle)) => Some(obstacle),
        None => None,
    };
    let is_unchecked = facts.status == Status::NotChecked && facts.part == Part::Record;
    if is_unchecked && style.omitted != Omitted::default() {
        let shortened = edit::without(style.omitted, source);
        let message = "nothing is left out of this record, since its parts cannot be told apart";
        let obstacle = shortened.is_none().then(|| doubt(Span::default(), message).into());
        let text = shortened.as_deref().unwrap_or(source);
        pgn::copy(text, LineEnding::of(text).text(), out);
        return (piece(Making::Written, facts.is_open || style.omitted.results), obstacle);
    }
    // A copy keeps its text, so it ends as its own lines do.
    let ending = match (source.contains('\r'), source.contains('\n')) {
        (false, _) => ending,
        (true, false) => LineEnding::Cr,
        (true, true) => LineEnding::of(source),
    };
    pgn::copy(&with_its_reading(game, source), ending.text(), out);
    (piece(Making::Written, facts.is_open), obstacle)
}

/// An edited game in the export format, or why no record can hold it.
pub fn tree(tree: &Tree) -> Result<String, String> {
    let too_deep = |_| format!("variations nest more than {} deep", limits::VARIATION_DEPTH);
    let (game, mut out) = (tree.to_game().map_err(too_deep)?, Vec::new());
    rewrite(&game, &Style::default(), LineEnding::Lf, &mut out).map_err(|why| why.message)?;
    Ok(String::from_utf8_lossy(&out).into_owned())
}

/// After an error, `out` is as it was.
#[inline]
pub(crate) fn rewrite(
    game: &Game,
    style: &Style,
    ending: LineEnding,
    out: &mut Vec<u8>,
) -> Result<(), Box<Diagnostic>> {
    let start = out.len();
    pgn::write(game, style, out)?;
    if ending != LineEnding::Lf {
        for line in out.split_off(start).split_inclusive(|&byte| byte == b'\n') {
            out.extend_from_slice(line.strip_suffix(b"\n").unwrap_or(line));
            out.extend_from_slice(ending.text().as_bytes());
        }
    }
    if out.len() - start <= limits::RECORD_BYTES {
        return Ok(());
    }
    out.truncate(start);
    let limit = limits::RECORD_BYTES >> 20;
    let message = format!("the record would be longer than {limit} MiB if rewritten");
    let error = Diagnostic::new(Code::LimitExceeded, Span::default(), message);
    Err(Box::new(error.note("the record is passed on unchanged")))
}

/// A record's text, with the tags that say what only options such as `--variant` said, if a
/// reader without those options would take it for another game.
fn with_its_reading<'a>(game: &Game, source: &'a str) -> Cow<'a, str> {
    let mut tags = String::new();
    if let Some(variant) = game.variant.filter(|_| game.needs_variant_tag) {
        tags += &format!("[Variant \"{}\"]\n", variant.tag_value());
    }
    if game.language != Language::English && game.tag(Key::PieceLetters).is_none() {
        tags += &format!("[PieceLetters \"{}\"]\n", game.language.code());
    }
    if let Some(rulings) = game.untagged_rulings() {
        tags += &format!("[Rulings \"{rulings}\"]\n");
    }
    let has_room = game.tags.len() + 3 <= limits::TAGS;
    if tags.is_empty() || game.status != Status::Valid || !has_room || is_read_alike(game, source) {
        return Cow::Borrowed(source);
    }
    let (at, tags) = match (game.tags.last(), game.before.last()) {
        (Some(tag), _) => (tag.span.end as usize, format!("\n{}", tags.trim_end())),
        (None, Some(note)) => {
            let end = note.span.end as usize;
            let rest = source.get(end..).and_then(|rest| rest.find(['\r', '\n']));
            (end + rest.unwrap_or(0), format!("\n\n{tags}"))
        }
        (None, None) => (source.len() - source.trim_start_matches('\u{feff}').len(), tags + "\n"),
    };
    let tags = if source.contains("\r\n") { tags.replace('\n', "\r\n") } else { tags };
    let parts = source.split_at_checked(at);
    parts.map_or(Cow::Borrowed(source), |(head, tail)| Cow::Owned([head, &tags, tail].concat()))
}

fn is_read_alike(game: &Game, source: &str) -> bool {
    let mut untold = Game::default();
    with_spare(|spare| _ = spare.replay(source, &Assumptions::default(), Some(&mut untold)));
    let kinds = |game: &Game| game.items.iter().map(|item| item.kind).collect::<Vec<_>>();
    untold.chosen_rulings() == game.chosen_rulings()
        && (untold.status, untold.variant, kinds(&untold))
            == (game.status, game.variant, kinds(game))
}
