//! Moves with their notes and variations.

use das_record::{
    Game, Item, ItemKind,
    json::{Piece, Readings, Units},
};
use das_rules::{CastlingStyle, Color, Coord, ENGLISH, Notated};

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
                    true => put(out, "},{\"san\":\""),
                    false => put(out, "\"moves\":[{\"san\":\""),
                }
                one_move(notated, out);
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

/// A move's keys, from within the value of `san`.
#[inline(always)]
fn one_move(notated: &Notated, out: &mut Vec<u8>) {
    notated.write(&ENGLISH, false, CastlingStyle::Das, out);
    put(out, "\",\"uci\":\"");
    notated.write_uci(out);
    if notated.is_null() {
        return out.push(b'"');
    }
    put(out, "\",\"piece\":\"");
    piece(notated.raw.role.into(), out);
    square(*b"\",\"from\":\"a10", notated.from, out);
    square(*b"\",\"to\":\"a10", notated.to, out);
    let [capture, promotion, castling, boarding] = Piece::involved(notated);
    involved(capture, out);
    involved(promotion, out);
    involved(castling, out);
    involved(boarding, out);
    out.push(b'"');
}

#[inline(always)]
fn involved((key, man): (&str, Option<Piece>), out: &mut Vec<u8>) {
    if let Some(man) = man {
        put(out, "\",\"");
        put(out, key);
        put(out, "\":\"");
        piece(man, out);
    }
}

/// Appends the start of some bytes. A copy of a fixed length needs no call and no branch.
#[inline(always)]
fn put_first<const N: usize>(len: usize, bytes: &[u8; N], out: &mut Vec<u8>) {
    let end = out.len() + len;
    out.extend_from_slice(bytes);
    out.truncate(end);
}

#[inline(always)]
fn piece(piece: Piece, out: &mut Vec<u8>) {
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
    put_first(*len, name, out);
}

/// `model` is a key with the square `a10`.
#[inline(always)]
fn square<const N: usize>(mut model: [u8; N], at: Coord, out: &mut Vec<u8>) {
    model[N - 3] = Coord::file_letter(at.file) as u8;
    model[N - 2] += at.rank % 9;
    put_first(N - usize::from(at.rank < 9), &model, out);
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
