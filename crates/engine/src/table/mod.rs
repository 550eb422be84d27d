//! Records as rows of typed cells. A [`Sheet`] writes them as CSV or TSV.

mod cell;
mod column;
mod sheet;

pub use cell::Cell;
pub use column::Column;
use das_record::{
    Game, Item, ItemKind, Key,
    json::{Readings, Units},
    quote,
};
use das_rules::{AnyPosition, Notated};
pub use sheet::{Separator, Sheet};

use crate::Checked;

/// What a row stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Per {
    /// A record.
    #[default]
    Game,
    /// A legal move of a main line.
    Move,
}

/// Which rows and columns are wanted.
#[derive(Clone, Debug)]
pub struct Table {
    per: Per,
    columns: Vec<Column>,
}

/// One move with what is known of it.
struct Step<'a> {
    ply: u32,
    played: &'a Notated,
    position: &'a AnyPosition,
    readings: Readings,
    comment: &'a str,
}

impl Table {
    /// A table with the columns of these names, or with the usual ones if there are none.
    pub fn new(per: Per, names: &[impl AsRef<str>]) -> Result<Table, String> {
        let usual = match per {
            _ if !names.is_empty() => "",
            Per::Game => {
                "file game Event Site Date Round White Black Result WhiteElo BlackElo ECO status plies"
            }
            Per::Move => "file game ply san uci clk eval eval_mate comment",
        };
        let mut columns = Vec::<Column>::new();
        for name in names.iter().map(AsRef::as_ref).chain(usual.split_whitespace()) {
            let column: Column = name.parse()?;
            if per == Per::Game && column.is_of_move() {
                return Err(format!("the column {} needs a row for each move", quote(name)));
            } else if columns.contains(&column) {
                return Err(format!("the column {} is named twice", quote(name)));
            }
            columns.push(column);
        }
        Ok(Table { per, columns })
    }

    /// Its columns, in their order.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// Visits a part's cells row by row, each with the index of its column.
    #[inline]
    pub fn cells(&self, part: Checked<'_>, mut visit: impl FnMut(usize, Cell<'_>)) {
        if !part.facts.is_record() {
            return;
        }
        let shared = self.columns.iter().map(|column| of_game(column, part));
        if self.per == Per::Game {
            return shared.enumerate().for_each(|(index, cell)| visit(index, cell));
        }
        let shared: Vec<Cell<'_>> = shared.collect();
        self.each_step(part.game, |step| {
            for (index, (column, shared)) in self.columns.iter().zip(&shared).enumerate() {
                visit(index, of_move(column, step).unwrap_or(*shared));
            }
        });
    }

    #[inline]
    fn each_step(&self, game: &Game, mut visit: impl FnMut(&Step<'_>)) {
        let Some(mut position) = game.start else { return };
        let (units, has_fens) = (Units::of(game), self.columns.contains(&Column::Fen));
        let (mut rest, mut ply) = (game.items.as_slice(), 0);
        let (mut comments, mut comment) = (Vec::new(), String::new());
        take_comments(game, &mut rest, &mut comments);
        while let Some(Item { kind: ItemKind::Move(played), .. }) = rest.split_off_first() {
            take_comments(game, &mut rest, &mut comments);
            comment.clear();
            let mut readings = Readings::default();
            if !comments.is_empty() {
                readings = Readings::of(comments.iter().copied(), played.color, &units);
                for word in comments.iter().flat_map(|text| text.split_ascii_whitespace()) {
                    comment.extend([if comment.is_empty() { "" } else { " " }, word]);
                }
            }
            if has_fens {
                position.play(played.raw);
            }
            ply += 1;
            visit(&Step { ply, played, position: &position, readings, comment: &comment });
        }
    }
}

/// Passes all that stands before the main line's next move, and keeps that line's comments.
#[inline]
fn take_comments<'a>(game: &'a Game, rest: &mut &[Item], comments: &mut Vec<&'a str>) {
    comments.clear();
    let mut depth = 0_usize;
    while let [item, later @ ..] = *rest {
        match item.kind {
            ItemKind::Move(_) if depth == 0 => return,
            ItemKind::Open => depth += 1,
            ItemKind::Close => depth = depth.saturating_sub(1),
            kind if depth == 0 && kind.is_comment() => comments.push(game.text(item.span)),
            _ => {}
        }
        *rest = later;
    }
}

fn of_game<'a>(column: &Column, part: Checked<'a>) -> Cell<'a> {
    let game = part.game;
    let replayed = |cell| if game.start.is_some() { cell } else { Cell::Empty };
    match column {
        Column::Tag(name) => of_tag(name, game),
        Column::File => Cell::File,
        Column::Game => Cell::Game,
        Column::Status => Cell::Text(part.status().name()),
        Column::Plies => replayed(Cell::Integer(part.facts.plies.into())),
        Column::Moves => replayed(Cell::Line(game)),
        Column::End => game.end.as_ref().map_or(Cell::Empty, Cell::Position),
        _ => Cell::Empty,
    }
}

/// Ratings are numbers, so that a `?` among them does not turn their column into text.
fn of_tag<'a>(name: &str, game: &'a Game) -> Cell<'a> {
    match game.value_named(name) {
        None if Key::of(name) == Key::Result => Cell::Text(game.result().text()),
        None => Cell::Empty,
        Some(value) if column::is_rating(name) => match value.trim() {
            "" | "?" | "-" => Cell::Empty,
            rating => rating.parse().map_or(Cell::Text(value), Cell::Integer),
        },
        Some(value) => Cell::Text(value),
    }
}

#[inline(always)]
fn of_move<'a>(column: &Column, step: &Step<'a>) -> Option<Cell<'a>> {
    let number = |number: Option<f64>| number.map_or(Cell::Empty, Cell::Number);
    Some(match column {
        Column::Ply => Cell::Integer(step.ply.into()),
        Column::San => Cell::San(step.played),
        Column::Uci => Cell::Uci(step.played),
        Column::Fen => Cell::Position(step.position),
        Column::Clk => number(step.readings.clk),
        Column::Emt => number(step.readings.emt),
        Column::Eval => number(step.readings.eval),
        Column::EvalMate => {
            step.readings.eval_mate.map_or(Cell::Empty, |moves| Cell::Integer(moves.into()))
        }
        Column::Comment if step.comment.is_empty() => Cell::Empty,
        Column::Comment => Cell::Text(step.comment),
        _ => return None,
    })
}
