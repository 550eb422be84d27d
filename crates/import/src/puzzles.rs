//! Lichess's table of puzzles: a row of CSV for each, whose first move is the opponent's.

use das_record::{Span, quote};

use crate::{Frame, Framer, Translated, comment::trimmed_span, frame, problem::fault};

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
#[derive(Clone, Copy, Debug)]
pub(crate) struct Columns([Option<u8>; MOST_COLUMNS]);

impl Columns {
    /// Those of a table without a header.
    const USUAL: Columns = {
        let (mut columns, mut at) = ([None; MOST_COLUMNS], 0);
        while at < NAMES.len() {
            columns[at] = Some(at as u8);
            at += 1;
        }
        Columns(columns)
    };

    fn of_header(line: &str) -> Option<Columns> {
        let mut columns = Columns([None; MOST_COLUMNS]);
        for (column, (name, _)) in columns.0.iter_mut().zip(fields(line)) {
            *column = NAMES.iter().position(|it| it.eq_ignore_ascii_case(name)).map(|at| at as u8);
        }
        // The tables that we write have a FEN and moves too, but no puzzles.
        (0..3).all(|name| columns.0.contains(&Some(name))).then_some(columns)
    }

    fn name(&self, column: usize) -> Option<&'static str> {
        NAMES.get(usize::from((*self.0.get(column)?)?)).copied()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Content {
    Header,
    Row(Columns),
}

#[derive(Default)]
pub(crate) struct Puzzles(Option<Columns>);

impl Framer for Puzzles {
    fn frame(&mut self, text: &str, is_last: bool) -> Option<Frame> {
        let len = self.skip(text).or(is_last.then_some(text.len()))?;
        let line = text.get(..len)?;
        // Tables that were joined have a header each, and only a row has a FEN's slashes.
        let header = if line.contains('/') { None } else { Columns::of_header(line) };
        self.0 = header.or(self.0);
        let row = Content::Row(self.0.unwrap_or(Columns::USUAL));
        Some(Frame {
            len,
            content: frame::Content::Puzzles(header.map_or(row, |_| Content::Header)),
        })
    }

    fn skip(&mut self, piece: &str) -> Option<usize> {
        piece.find(['\n', '\r']).map(|end| end + 1)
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
    Columns::of_header(line).is_some() || is_row()
}

/// The fields of a line with their places, without the quotes around them.
fn fields(line: &str) -> impl Iterator<Item = (&str, Span)> {
    let (mut is_quoted, mut start) = (false, 0);
    let parts = line.split(move |sign| {
        is_quoted ^= sign == '"';
        sign == ',' && !is_quoted
    });
    parts.map(move |part| {
        let span = Span::new(start, start + part.trim_end().len());
        start += part.len() + 1;
        (part.trim().trim_matches(['"', '\u{feff}']), span)
    })
}

fn is_coordinates(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8', rest @ ..]
        if matches!(rest, [] | [b'q' | b'r' | b'b' | b'n']))
}

pub(crate) fn translate(content: Content, line: &str) -> Vec<Translated> {
    match content {
        Content::Row(columns) if !line.trim().is_empty() => vec![puzzle(&columns, line)],
        _ => Vec::new(),
    }
}

fn puzzle(columns: &Columns, line: &str) -> Translated {
    let origin = trimmed_span(line);
    let mut record = Translated { origin, ..Translated::default() };
    let (mut moves, mut has_fen, mut others) = (None, false, Vec::new());
    for (column, (value, span)) in fields(line).enumerate().filter(|(_, it)| !it.0.is_empty()) {
        match columns.name(column) {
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
    record.tag_fault(is_in_doubt, origin);
    record.finish(line);
    record
}

fn push_moves(field: Span, line: &str, record: &mut Translated) {
    let mut start = field.start as usize;
    for word in field.of(line).split([' ', '"']) {
        let span = Span::new(start, start + word.len());
        start += word.len() + 1;
        if is_coordinates(word) {
            record.push(&format!("{word} "), span);
        } else if !word.is_empty() {
            let message = format!("{} is not a move in coordinates", quote(word));
            return record.diagnostics.push(*fault(span, message, "write it as `e2e4` or `e7e8q`"));
        }
    }
}
