//! Lichess's table of puzzles: a row of CSV for each, whose first move is the opponent's.

use std::sync::Arc;

use das_record::{Span, quote};

use crate::{Frame, Framer, Translated, problem::fault, translated::trimmed_span};

/// The columns in Lichess's order. Each but `Moves` becomes the tag of its name.
const NAMES: [&str; 10] = [
    "PuzzleId",
    "FEN",
    "Moves",
    "Rating",
    "RatingDeviation",
    "Popularity",
    "NbPlays",
    "Themes",
    "GameUrl",
    "OpeningTags",
];
const MOST_COLUMNS: usize = 24;

/// Which of the [`NAMES`] each column has.
type Columns = Arc<[Option<&'static str>]>;

fn header(line: &str) -> Option<Columns> {
    let known = |name: &str| NAMES.into_iter().find(|it| it.eq_ignore_ascii_case(name));
    let columns: Columns = fields(line).take(MOST_COLUMNS).map(|(name, _)| known(name)).collect();
    // The tables that we write have a FEN and moves too, but no puzzles.
    NAMES[..3].iter().all(|&name| columns.contains(&Some(name))).then_some(columns)
}

/// The columns of the last header.
#[derive(Default)]
pub(crate) struct Puzzles(Option<Columns>);

impl Framer for Puzzles {
    fn frame(&mut self, text: &str, is_last: bool) -> Option<Frame> {
        let len = self.skip(text).or(is_last.then_some(text.len()))?;
        let line = text.get(..len)?;
        // Tables that were joined have a header each, and only a row has a FEN's slashes.
        if !line.contains('/')
            && let Some(columns) = header(line)
        {
            self.0 = Some(columns);
            return Some(Frame::new(len, |_, _| Vec::new()));
        }
        let columns = self.0.get_or_insert_with(|| NAMES.map(Some).into()).clone();
        Some(Frame::new(len, move |line, _| {
            Vec::from_iter((!line.trim().is_empty()).then(|| puzzle(&columns, line)))
        }))
    }
}

/// Whether the first line is the header, or a row of the older tables, which have none.
pub(crate) fn starts(head: &str) -> bool {
    let line = head.trim_start_matches('\u{feff}').trim_start().lines().next().unwrap_or_default();
    let is_row = || match fields(line).map(|(field, _)| field).take(3).collect::<Vec<_>>()[..] {
        [id, fen, moves] => {
            id.chars().all(char::is_alphanumeric)
                && fen.matches('/').count() == 7
                && moves.split(' ').all(is_coordinates)
        }
        _ => false,
    };
    header(line).is_some() || is_row()
}

/// The fields of a line with their places, without the quotes around them.
fn fields(line: &str) -> impl Iterator<Item = (&str, Span)> {
    let mut is_quoted = false;
    let parts = line.split(move |sign| {
        is_quoted ^= sign == '"';
        sign == ',' && !is_quoted
    });
    parts.map(|part| {
        (part.trim().trim_matches(['"', '\u{feff}']), Span::of_slice(part.trim_end(), line))
    })
}

fn is_coordinates(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8', rest @ ..]
        if matches!(rest, [] | [b'q' | b'r' | b'b' | b'n']))
}

fn puzzle(columns: &Columns, line: &str) -> Translated {
    let origin = trimmed_span(line);
    let mut record = Translated::of(origin);
    let (mut moves, mut has_fen, mut others) = (None, false, Vec::new());
    for (column, (value, span)) in fields(line).enumerate().filter(|(_, it)| !it.0.is_empty()) {
        match columns.get(column).copied().flatten() {
            None => others.push((value, span)),
            Some("Moves") => moves = Some(span),
            Some(name) => {
                match name {
                    "PuzzleId" => record.push_tag("Event", &format!("Puzzle {value}"), span),
                    "FEN" => record.push_tag("SetUp", "1", span),
                    "Themes" if value.contains("mateIn") => {
                        record.push_tag("Starts", "setup", span)
                    }
                    _ => {}
                }
                has_fen |= name == "FEN";
                record.push_tag(name, value, span);
            }
        }
    }
    record.push("\n", origin);
    others.into_iter().for_each(|(value, span)| record.push_comment(value, span));
    let is_in_doubt = !has_fen || moves.is_none();
    if let Some(span) = moves.filter(|_| has_fen) {
        push_moves(span, line, &mut record);
    } else {
        let help = "a row has an id, a FEN and moves, parted by commas";
        record.diagnostics.push(*fault(origin, "this row has no FEN or no moves", help));
    }
    record.finish(is_in_doubt, origin, line);
    record
}

fn push_moves(field: Span, line: &str, record: &mut Translated) {
    for word in field.of(line).split([' ', '"']) {
        let span = Span::of_slice(word, line);
        if is_coordinates(word) {
            record.push(&format!("{word} "), span);
        } else if !word.is_empty() {
            let message = format!("{} is not a move in coordinates", quote(word));
            return record.diagnostics.push(*fault(span, message, "write it as `e2e4` or `e7e8q`"));
        }
    }
}
