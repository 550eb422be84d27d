//! Moves with their notes and variations.

use das_record::{
    Game, Item, ItemKind,
    json::{Piece, Readings, Units},
};
use das_rules::{CastlingStyle, Color, ENGLISH, Kind, Notated, Pen};

use super::{
    Style,
    value::{put, serialize, string},
};
use crate::digits;

/// What is open in one line.
#[derive(Default)]
struct Line<'a> {
    /// Who made its last move.
    mover: Option<Color>,
    has_notes: bool,
    /// Those in the open list of notes.
    comments: Vec<&'a str>,
}

/// Appends the keys `intro` and `moves`.
pub(super) fn write(game: &Game, style: Style, out: &mut Vec<u8>) {
    let mut cursor = if style.has_fens { game.cursor() } else { None };
    let (mut line, mut enclosing) = (Line::default(), Vec::new());
    let units = Units::of(game);
    for item in &game.items {
        if let Some(cursor) = &mut cursor {
            cursor.next();
        }
        match &item.kind {
            ItemKind::Move(notated) => {
                line.end_notes(&units, out);
                match line.mover.replace(notated.color).is_some() {
                    true => put(out, "},"),
                    false => put(out, "\"moves\":["),
                }
                one_move(*notated, out);
                if let Some(cursor) = &cursor {
                    put(out, ",\"fen\":");
                    string(&cursor.position().fen(), out);
                }
            }
            ItemKind::Open => {
                line.begin_note(out);
                put(out, "{\"variation\":{");
                enclosing.push(std::mem::take(&mut line));
            }
            ItemKind::Close => {
                line.end(&units, out);
                put(out, "}}");
                line = enclosing.pop().unwrap_or_default();
            }
            kind => {
                line.begin_note(out);
                note(game, item, out);
                if kind.is_comment() {
                    line.comments.push(game.text(item.span));
                }
            }
        }
    }
    line.end(&units, out);
}

impl Line<'_> {
    fn begin_note(&mut self, out: &mut Vec<u8>) {
        match (std::mem::replace(&mut self.has_notes, true), self.mover.is_some()) {
            (true, _) => out.push(b','),
            (false, true) => put(out, ",\"notes\":["),
            (false, false) => put(out, "\"intro\":["),
        }
    }

    #[inline(always)]
    fn end_notes(&mut self, units: &Units<'_>, out: &mut Vec<u8>) {
        if self.has_notes {
            self.end_open_notes(units, out);
        }
    }

    fn end_open_notes(&mut self, units: &Units<'_>, out: &mut Vec<u8>) {
        self.has_notes = false;
        let comments = self.comments.drain(..);
        let Some(mover) = self.mover else { return put(out, "],") };
        let Readings { clk, emt, eval, eval_mate } = Readings::of(comments, mover, units);
        out.push(b']');
        for (key, number) in [(",\"clk\":", clk), (",\"emt\":", emt), (",\"eval\":", eval)] {
            if let Some(number) = number {
                put(out, key);
                serialize(&number, out);
            }
        }
        if let Some(moves) = eval_mate {
            put(out, ",\"eval_mate\":");
            serialize(&moves, out);
        }
    }

    fn end(&mut self, units: &Units<'_>, out: &mut Vec<u8>) {
        self.end_notes(units, out);
        put(out, if self.mover.is_some() { "}]" } else { "\"moves\":[]" });
    }
}

/// A move's object, but for its notes and its closing brace.
#[inline(always)]
fn one_move(notated: Notated, out: &mut Vec<u8>) {
    Pen::<112>::append(out, |pen| {
        pen.put(b"{\"san\":\"");
        notated.pen_algebraic(&ENGLISH, false, CastlingStyle::Das, pen);
        pen.put(b"\",\"uci\":\"");
        notated.pen_uci(pen);
        if !notated.is_null() {
            pen.put(b"\",\"piece\":\"");
            name(notated.raw.role.into(), pen);
            pen.put(b"\",\"from\":\"");
            pen.square(notated.from);
            pen.put(b"\",\"to\":\"");
            pen.square(notated.to);
        }
        pen.put(b"\"");
    });
    if notated.captured.is_some() {
        involved(Piece::involved(&notated)[0], out);
    }
    if notated.raw.kind != Kind::Plain {
        Piece::involved(&notated).into_iter().skip(1).for_each(|other| involved(other, out));
    }
}

#[inline(always)]
fn involved((key, man): (&str, Option<Piece>), out: &mut Vec<u8>) {
    if let Some(man) = man {
        put(out, ",\"");
        put(out, key);
        Pen::<32>::append(out, |pen| {
            pen.put(b"\":\"");
            name(man, pen);
            pen.put(b"\"");
        });
    }
}

#[inline(always)]
fn name<const ROOM: usize>(piece: Piece, pen: &mut Pen<'_, ROOM>) {
    const NAMES: [([u8; 24], usize); Piece::ALL.len()] = {
        let (mut names, mut index) = ([([0; 24], 0); Piece::ALL.len()], 0);
        while index < names.len() {
            let name = Piece::ALL[index].name().as_bytes();
            names[index].0.split_at_mut(name.len()).0.copy_from_slice(name);
            names[index].1 = name.len();
            index += 1;
        }
        names
    };
    let (name, len) = &NAMES[piece as usize];
    pen.first(*len, name);
}

/// Appends an item that is neither a move nor a parenthesis.
pub(super) fn note(game: &Game, note: &Item, out: &mut Vec<u8>) {
    let own = game.text(note.span);
    let (key, text) = match note.kind {
        ItemKind::Nag(nag) => {
            put(out, "{\"nag\":");
            digits::write(nag.into(), out);
            return out.push(b'}');
        }
        ItemKind::Result(outcome) => ("{\"result\":", outcome.text()),
        ItemKind::Comment => ("{\"comment\":", own),
        ItemKind::LineComment => ("{\"line_comment\":", own),
        ItemKind::Escape => ("{\"escape\":", own),
        _ => ("{\"text\":", own),
    };
    put(out, key);
    string(text, out);
    out.push(b'}');
}
