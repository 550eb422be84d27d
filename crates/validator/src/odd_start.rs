//! FEN tags that are not what they should be, but whose meaning is plain.

use das_parser::{Kind, Record};
use das_record::{Code, Diagnostic, Key, Span};
use das_rules::{AnyPosition, Role, Setup};

use crate::replay::{Reading, Replayed, replay};

/// Reads a FEN as links, EPD books and diagram editors leave it, with the warning for that.
pub(crate) fn tidied(fen: &str, span: Span) -> Option<(Setup, Diagnostic)> {
    let spaced = fen.trim().trim_end_matches(';').replace("%20", " ").replace(['_', '+'], " ");
    let mut fields = Vec::from_iter(spaced.split_whitespace());
    for (field, unknown) in fields.iter_mut().skip(4).zip(["0", "1"]) {
        if matches!(*field, "-" | "–" | "?") {
            *field = unknown;
        }
    }
    let setup: Setup = fields.join(" ").parse().ok()?;
    let warning = Diagnostic::new(Code::OddFen, span, "the FEN is not in its standard form")
        .label(format!("read as `{setup}`"))
        .help("part its fields with spaces, give its counters as numbers, and end it there");
    Some((setup, warning))
}

/// Courses show a pawn structure without Kings. With no move to replay, nothing is wrong with that.
pub(crate) fn mere_diagram(setup: &Setup, record: &Record, span: Span) -> Option<Diagnostic> {
    let is_diagram = setup.men.iter().all(|(_, man)| man.role() != Role::King)
        && record.tag(Key::Stipulation).is_none()
        && record
            .tokens
            .iter()
            .all(|it| matches!(it.kind, Kind::Comment | Kind::LineComment | Kind::Escape));
    is_diagram.then(|| {
        Diagnostic::new(Code::OddFen, span, "the FEN has no Kings, and is read as a diagram")
            .label("it is kept as it is, and not checked")
            .help("add the Kings if it is meant as a position")
    })
}

/// Some programs put the position that the moves lead to where the one that they start from belongs.
#[cold]
pub(crate) fn final_position(
    text: &str,
    record: &Record,
    given: Reading<'_>,
) -> Option<Diagnostic> {
    let (_, span) = record.value(Key::Fen, text)?;
    let (start, mut replayed) = (AnyPosition::start(given.start.variant()), Replayed::default());
    let end = replay(record, Reading { start, ..given }, &mut (), &mut replayed);
    let is_final = replayed.is_complete
        && !replayed.line.is_empty()
        && end.setup().men == given.start.setup().men;
    is_final.then(|| {
        Diagnostic::new(Code::BadFen, span, "the FEN is the final position, and not the first")
            .label("the moves lead here from the usual start")
            .help("remove the FEN and SetUp tags, or rename this one to CurrentPosition")
    })
}
