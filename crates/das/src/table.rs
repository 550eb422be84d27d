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
pub enum Cell {
    /// The record does not have it.
    Empty,
    /// A text as the record has it, with nothing added to keep a spreadsheet from computing it.
    Text(String),
    /// A count or a rating.
    Integer(i64),
    /// Seconds or pawns.
    Number(f64),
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

    /// A record's rows. `file` is what the column of that name holds.
    pub fn rows(&self, record: &Record, file: &str) -> Vec<Vec<Cell>> {
        let (mut rows, width) = (Vec::<Vec<Cell>>::new(), self.0.columns().len());
        let number = record.number().and_then(|number| number.try_into().ok());
        self.0.cells(record.checked(), |index, cell| {
            let cell = match cell {
                table::Cell::Empty => Cell::Empty,
                table::Cell::Integer(number) => Cell::Integer(number),
                table::Cell::Number(number) => Cell::Number(number),
                table::Cell::File => Cell::Text(file.to_owned()),
                table::Cell::Game => number.map_or(Cell::Empty, Cell::Integer),
                _ => {
                    let mut text = Vec::new();
                    cell.write(&mut text);
                    Cell::Text(String::from_utf8(text).unwrap_or_default())
                }
            };
            rows.extend((index == 0).then(|| Vec::with_capacity(width)));
            if let Some(row) = rows.last_mut() {
                row.push(cell);
            }
        });
        rows
    }
}
