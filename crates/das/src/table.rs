use std::borrow::Cow;

use das_engine::table::{self, Per};

use crate::{Error, ErrorKind, Record};

/// Turns records into rows, with the columns of `das convert --to csv`.
///
/// ```
/// use das::{Cell, Checker, Table};
///
/// let table = Table::of_moves(&["White", "ply", "san", "clk"])?;
/// let records = Checker::new().check_str("[White \"Ann\"] 1. e4 {[%clk 0:02:58]} e5 *");
/// let rows = table.rows(&records[0], "club.pgn");
/// assert_eq!(rows[0][2..], [Cell::Text("e4".into()), Cell::Number(178.0)]);
/// assert_eq!((&rows[1][1], &rows[1][3]), (&Cell::Integer(2), &Cell::Empty));
/// # Ok::<(), das::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table(table::Table);

/// One value in a row of a [`Table`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cell<'a> {
    /// The record does not have it.
    Empty,
    /// A text as the record has it, with nothing added to keep a spreadsheet from computing it.
    Text(Cow<'a, str>),
    /// A count or a rating.
    Integer(i64),
    /// Seconds or pawns.
    Number(f64),
}

/// What the cells of a column are, where they are not empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ColumnType {
    /// [`Cell::Text`].
    Text,
    /// [`Cell::Integer`], but for a rating that is no number, which stays text.
    Integer,
    /// [`Cell::Number`].
    Number,
}

/// A table is refused with [`ErrorKind::Argument`] where `das convert` would refuse its columns.
impl Table {
    /// A row for each record. With no columns named, it has the usual ones.
    pub fn of_games(columns: &[&str]) -> Result<Table, Error> {
        Table::new(Per::Game, columns)
    }

    /// A row for each legal move of the main line.
    pub fn of_moves(columns: &[&str]) -> Result<Table, Error> {
        Table::new(Per::Move, columns)
    }

    fn new(per: Per, columns: &[&str]) -> Result<Table, Error> {
        table::Table::new(per, columns)
            .map(Table)
            .map_err(|why| Error::new(ErrorKind::Argument, why))
    }

    /// The names of its columns.
    pub fn columns(&self) -> impl Iterator<Item = &str> {
        self.0.columns().iter().map(table::Column::name)
    }

    /// The names of the columns that stand for tags.
    #[doc(hidden)]
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        let tags = self.0.columns().iter().filter(|it| matches!(it, table::Column::Tag(_)));
        tags.map(table::Column::name)
    }

    /// The types of its columns.
    pub fn types(&self) -> impl Iterator<Item = ColumnType> {
        self.0.columns().iter().map(|column| match column {
            _ if column.holds_integers() => ColumnType::Integer,
            table::Column::Clk | table::Column::Emt | table::Column::Eval => ColumnType::Number,
            _ => ColumnType::Text,
        })
    }

    /// A record's rows. `file` is what the column of that name holds.
    pub fn rows(&self, record: &Record, file: &str) -> Vec<Vec<Cell<'static>>> {
        let mut rows = Vec::<Vec<Cell<'_>>>::new();
        self.cells(record, file, |index, cell| {
            rows.extend((index == 0).then(Vec::new));
            if let Some(row) = rows.last_mut() {
                row.push(match cell {
                    Cell::Empty => Cell::Empty,
                    Cell::Text(text) => Cell::Text(text.into_owned().into()),
                    Cell::Integer(number) => Cell::Integer(number),
                    Cell::Number(number) => Cell::Number(number),
                });
            }
        });
        rows
    }

    /// Visits the same cells row by row, each with the index of its column, and copies no text.
    #[inline]
    pub fn cells(&self, record: &Record, file: &str, mut visit: impl FnMut(usize, Cell<'_>)) {
        let (number, mut spelled) = (record.number().and_then(|it| it.try_into().ok()), Vec::new());
        self.0.cells(record.checked(), |index, cell| {
            let cell = match cell {
                table::Cell::Empty => Cell::Empty,
                table::Cell::Text(text) => Cell::Text(text.into()),
                table::Cell::Integer(number) => Cell::Integer(number),
                table::Cell::Number(number) => Cell::Number(number),
                table::Cell::File => Cell::Text(file.into()),
                table::Cell::Game => number.map_or(Cell::Empty, Cell::Integer),
                _ => {
                    spelled.clear();
                    cell.write(&mut spelled);
                    Cell::Text(str::from_utf8(&spelled).unwrap_or_default().into())
                }
            };
            visit(index, cell);
        });
    }
}
