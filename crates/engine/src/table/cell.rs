use std::io::Write;

use das_formatter::digits;
use das_record::Game;
use das_rules::{AnyPosition, CastlingStyle, ENGLISH, Notated};

/// The value of one cell. Moves and positions become text only when they are written.
#[derive(Clone, Copy, Debug)]
pub enum Cell<'a> {
    /// The record does not have it.
    Empty,
    /// A text.
    Text(&'a str),
    /// A whole number.
    Integer(i64),
    /// Seconds or pawns.
    Number(f64),
    /// A move in standard algebraic notation.
    San(&'a Notated),
    /// A move in coordinates.
    Uci(&'a Notated),
    /// A main line in standard algebraic notation, without move numbers.
    Line(&'a Game),
    /// A position as its FEN.
    Position(&'a AnyPosition),
    /// The name of the record's file, which only the caller knows.
    File,
    /// The record's number there, likewise.
    Game,
}

impl Cell<'_> {
    /// Appends its value as text, with no quotes or escapes.
    #[inline(always)]
    pub fn write(self, out: &mut Vec<u8>) {
        let san =
            |played: &Notated, out: &mut _| played.write(&ENGLISH, false, CastlingStyle::Das, out);
        match self {
            Cell::Empty | Cell::File | Cell::Game => {}
            Cell::Text(text) => out.extend_from_slice(text.as_bytes()),
            // Most are plies.
            Cell::Integer(number @ 0..1000) => digits::write(number as u32, out),
            Cell::Integer(number) => {
                out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes())
            }
            // Always with a decimal point, since programs guess a column's type from its first rows.
            Cell::Number(number) => _ = write!(out, "{number:?}"),
            Cell::San(played) => san(played, out),
            Cell::Uci(played) => played.write_uci(out),
            Cell::Line(game) => {
                for (index, played) in game.main_line().enumerate() {
                    out.extend((index > 0).then_some(b' '));
                    san(played, out);
                }
            }
            Cell::Position(position) => out.extend_from_slice(position.fen().as_bytes()),
        }
    }
}
