//! A table as CSV or TSV.

use std::{cell::LazyCell, mem};

use super::{Cell, Column, Per, Table, of_game, of_move};
use crate::Checked;

/// Workers don't know a record's number, so they write these bytes, which UTF-8 never has.
const FILE: u8 = 0xfd;
const GAME: u8 = 0xfe;
const FILE_AND_GAME: u8 = 0xff;

/// What stands between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Separator {
    /// As in CSV.
    Comma = b',',
    /// As in TSV.
    Tab = b'\t',
}

/// A table with the way that it is written.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// Its rows and columns.
    pub table: Table,
    /// What stands between two cells.
    pub separator: Separator,
}

/// What the rows of one game's moves have in common, so that it is spelled once.
struct Form<'a> {
    /// Each column that differs from move to move, with the bytes before it.
    blanks: Vec<(Vec<u8>, &'a Column)>,
    end: Vec<u8>,
}

impl Sheet {
    /// The first line.
    pub fn header(&self) -> Vec<u8> {
        let (mut out, columns) = (Vec::new(), self.table.columns());
        for (index, column) in columns.iter().enumerate() {
            self.text(column.name(), &mut out);
            out.push(if index + 1 == columns.len() { b'\n' } else { self.separator as u8 });
        }
        out
    }

    /// Appends a part's rows, which [`Sheet::complete`] must finish.
    pub fn draft(&self, part: Checked<'_>, out: &mut Vec<u8>) {
        let last = self.table.columns().len() - 1;
        if self.table.per == Per::Move && last > 0 && part.facts.is_record() {
            return self.draft_moves(part, out);
        }
        self.table.cells(part, |index, cell| {
            let start = out.len();
            self.cell(cell, out);
            // Readers pass over a blank line.
            if last == 0 && out.len() == start {
                out.extend_from_slice(b"\"\"");
            }
            out.push(if index == last { b'\n' } else { self.separator as u8 });
        });
    }

    fn draft_moves(&self, part: Checked<'_>, out: &mut Vec<u8>) {
        let (bare, commented) = (self.form(part, false), LazyCell::new(|| self.form(part, true)));
        self.table.each_step(part.game, |step| {
            let Form { blanks, end } = if step.comment.is_empty() { &bare } else { &*commented };
            for (before, column) in blanks {
                put_short(before, out);
                match of_move(column, step) {
                    Some(Cell::Text(text)) => self.text(text, out),
                    Some(cell) => cell.write(out),
                    None => {}
                }
            }
            put_short(end, out);
        });
    }

    fn form(&self, part: Checked<'_>, has_comment: bool) -> Form<'_> {
        let (mut blanks, mut text) = (Vec::new(), Vec::new());
        for column in self.table.columns() {
            if !column.is_of_move() {
                self.cell(of_game(column, part), &mut text);
            } else if has_comment
                || matches!(column, Column::Ply | Column::San | Column::Uci | Column::Fen)
            {
                blanks.push((mem::take(&mut text), column));
            }
            text.push(self.separator as u8);
        }
        text.pop();
        text.push(b'\n');
        Form { blanks, end: text }
    }

    fn cell(&self, cell: Cell<'_>, out: &mut Vec<u8>) {
        match cell {
            Cell::File => out.push(FILE),
            Cell::Game if out.ends_with(&[FILE, self.separator as u8]) => {
                out.truncate(out.len() - 2);
                out.push(FILE_AND_GAME);
            }
            Cell::Game => out.push(GAME),
            Cell::Text(text) => self.text(text, out),
            // Only a line that starts with a null move could pass for a formula.
            Cell::Line(game) if game.main_line().next().is_some_and(|first| first.is_null()) => {
                out.push(b'\'');
                cell.write(out);
            }
            _ => cell.write(out),
        }
    }

    /// Appends a record's draft with its file and its number in their places.
    pub fn complete(&self, draft: &[u8], file: &str, number: u64, out: &mut Vec<u8>) {
        let mut both = Vec::with_capacity(file.len() + 24);
        self.text(file, &mut both);
        let file_len = both.len();
        both.push(self.separator as u8);
        both.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        let mut done = 0;
        for at in memchr::memchr3_iter(FILE, GAME, FILE_AND_GAME, draft) {
            out.extend_from_slice(&draft[done..at]);
            out.extend_from_slice(match draft[at] {
                FILE => &both[..file_len],
                GAME => &both[file_len + 1..],
                _ => &both,
            });
            done = at + 1;
        }
        out.extend_from_slice(&draft[done..]);
    }

    fn text(&self, text: &str, out: &mut Vec<u8>) {
        // A spreadsheet may be set to part the cells of CSV at a semicolon or a tab too.
        let is_csv = self.separator == Separator::Comma;
        let needs_quotes =
            |byte: u8| (byte < b' ') | (byte == b'"') | is_csv & matches!(byte, b',' | b';');
        let is_quoted = text.bytes().fold(false, |found, byte| found | needs_quotes(byte));
        out.extend(is_quoted.then_some(b'"'));
        out.extend(is_like_formula(text).then_some(b'\''));
        if is_quoted {
            for piece in text.split_inclusive('"') {
                out.extend_from_slice(piece.as_bytes());
                out.extend(piece.ends_with('"').then_some(b'"'));
            }
            out.push(b'"');
        } else {
            out.extend_from_slice(text.as_bytes());
        }
    }
}

/// Appends bytes that are mostly a few separators, for which a call to copy them is too slow.
#[inline(always)]
fn put_short(bytes: &[u8], out: &mut Vec<u8>) {
    match *bytes {
        [a] => out.push(a),
        [a, b] => out.extend_from_slice(&[a, b]),
        [a, b, c, d, e] => out.extend_from_slice(&[a, b, c, d, e]),
        _ => out.extend_from_slice(bytes),
    }
}

/// Whether a spreadsheet might compute a text. A plain number and a dash for "none" are safe.
fn is_like_formula(text: &str) -> bool {
    let text = text.trim_start_matches(|first: char| first.is_whitespace() || first.is_control());
    let is_number = |rest: &str| {
        rest.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
            && rest.parse::<f64>().is_ok()
    };
    match text.strip_prefix(['+', '-']) {
        Some(rest) => text != "-" && !is_number(rest),
        None => text.starts_with(['=', '@', '＝', '＠', '＋', '－']),
    }
}
