//! FEN as text (F1 to F4). Whether the position can be played is decided elsewhere.

use std::{fmt, str::FromStr};

use crate::{Color, Coord, Man, Pen, Role, Setup, Unplayable};

/// Counters stay far enough from `u32::MAX` for any record to count on from them.
const LARGEST_COUNTER: u32 = 1_000_000_000;

/// Why a FEN gives no position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FenError {
    /// It is not a FEN; the text says what is wrong and what belongs there.
    Syntax(String),
    /// It is a Das FEN with a Legate, whose move is not known.
    Legate,
    /// It is a FEN, but no game can go on from it.
    Unplayable(Unplayable),
}

impl fmt::Display for FenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            FenError::Syntax(fault) => f.write_str(fault),
            FenError::Legate => f.write_str("it has a Legate, whose move is not known"),
            FenError::Unplayable(fault) => fault.fmt(f),
        }
    }
}

impl std::error::Error for FenError {}

/// The outside pieces in the order of a FEN's brackets.
const OUTSIDE: [(Coord, Man); 4] = [
    (Coord::new(Coord::LEFT, 0), Man::new(Color::White, Role::Amazon)),
    (Coord::new(Coord::RIGHT, 0), Man::new(Color::White, Role::Centurion)),
    (Coord::new(Coord::LEFT, 9), Man::new(Color::Black, Role::Amazon)),
    (Coord::new(Coord::RIGHT, 9), Man::new(Color::Black, Role::Centurion)),
];

impl FromStr for Setup {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Setup, FenError> {
        read(fen).map_err(
            |fault| if has_legate(fen) { FenError::Legate } else { FenError::Syntax(fault) },
        )
    }
}

/// Whether it has a Das board on which, or beside which, only an L is amiss.
fn has_legate(fen: &str) -> bool {
    let field = fen.split_whitespace().next().unwrap_or_default();
    let (board, outside) = field.split_at(field.find('[').unwrap_or(field.len()));
    let without = board.replace(['L', 'l'], "N") + &outside.replace(['L', 'l'], "");
    without != field && placement(&without).is_ok_and(|setup| setup.size == 10)
}

fn read(fen: &str) -> Result<Setup, String> {
    // Word processors turn a lone hyphen into a dash.
    let mut fields = fen
        .split_whitespace()
        .map(|field| if matches!(field, "–" | "—" | "−") { "-" } else { field });
    let mut setup = placement(fields.next().ok_or("it is empty")?)?;
    setup.turn = match fields.next() {
        None | Some("w" | "W") => Color::White,
        Some("b" | "B") => Color::Black,
        Some(_) => return Err("the side to move must be `w` or `b`".into()),
    };
    match fields.next() {
        None | Some("-") => {}
        Some(letters)
            if letters.len() <= 16 && letters.bytes().all(|b| b.is_ascii_alphabetic()) =>
        {
            setup.castling = letters.to_owned();
        }
        Some(_) => return Err("the castling field must be a few letters, or `-`".into()),
    }
    match fields.next() {
        None => setup.abridged = true,
        Some("-") => {}
        Some(squares) => {
            setup.passed =
                passed(squares).ok_or("the en passant field must be a square, or `-`")?;
        }
    }
    for (counter, name) in
        [(&mut setup.halfmoves, "halfmove count"), (&mut setup.fullmoves, "move number")]
    {
        if let Some(field) = fields.next() {
            let number = field.parse().ok().filter(|&number| number <= LARGEST_COUNTER);
            *counter = number.ok_or_else(|| {
                format!("the {name} must be a number from 0 to {LARGEST_COUNTER}")
            })?;
        }
    }
    match fields.next() {
        None => Ok(setup),
        Some(_) => Err("it has more than six fields".into()),
    }
}

fn passed(mut field: &str) -> Option<Vec<Coord>> {
    let mut squares = Vec::new();
    while !field.is_empty() && squares.len() < 4 {
        let digits = field.bytes().skip(1).take_while(u8::is_ascii_digit).count();
        let (name, rest) = field.split_at_checked(1 + digits)?;
        squares.push(Coord::parse(name)?);
        field = rest;
    }
    field.is_empty().then_some(squares)
}

fn placement(field: &str) -> Result<Setup, String> {
    let (board, outside) = field.split_once('[').unwrap_or((field, "]"));
    let size = match board.split('/').count() {
        8 => 8,
        10 => 10,
        ranks => {
            return Err(format!(
                "its board must have 8 or 10 ranks, parted by `/`, but has {ranks}"
            ));
        }
    };
    let mut setup = Setup::empty(size);
    for (text, rank) in board.split('/').zip((0..size).rev()) {
        read_rank(text, rank, &mut setup).map_err(|fault| format!("rank {} {fault}", rank + 1))?;
    }
    let outside = outside.strip_suffix(']').ok_or("the outside pieces must end with `]`")?;
    for letter in outside.chars() {
        let piece =
            OUTSIDE.iter().find(|(_, man)| size == 10 && Some(*man) == Man::of_letter(letter));
        let &(coord, man) =
            piece.ok_or("only Das has outside pieces, and they are `A`, `C`, `a` and `c`")?;
        if setup.set(coord, Some(man)).is_some() {
            return Err(format!("the outside piece `{letter}` is given twice"));
        }
    }
    Ok(setup)
}

fn read_rank(text: &str, rank: u8, setup: &mut Setup) -> Result<(), String> {
    let (mut letters, mut squares) = (text.chars(), 0_usize);
    while let Some(letter) = letters.next() {
        if letter == '1' && letters.as_str().starts_with('0') {
            letters.next();
            squares += 10;
        } else if let Some(empty @ 1..) = letter.to_digit(10) {
            squares += empty as usize;
        } else {
            let man = Man::read(letter, &mut letters).ok_or_else(|| match letter {
                '(' => "has a faulty loaded ship: write a horse and a Ship, as in `(Ns)`".into(),
                _ => format!("has `{}`, which is no man's letter", letter.escape_debug()),
            })?;
            if squares < usize::from(setup.size) {
                setup.men.push((Coord::new(squares as u8, rank), man));
            }
            squares += 1;
        }
    }
    if squares == usize::from(setup.size) {
        Ok(())
    } else {
        Err(format!("must have {} squares, but has {squares}", setup.size))
    }
}

/// Its FEN.
impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut grid = [[None; 12]; 10];
        for &(Coord { file, rank }, man) in &self.men {
            if let Some(slot) =
                grid.get_mut(usize::from(rank)).and_then(|row| row.get_mut(usize::from(file)))
            {
                *slot = Some(man);
            }
        }
        let size = usize::from(self.size).min(10);
        let mut text = Vec::with_capacity(160);
        for row in grid[..size].iter().rev() {
            Pen::append(&mut text, |pen| write_rank(&row[..size], pen));
        }
        text.pop();
        let outside = OUTSIDE.map(|(at, _)| grid[usize::from(at.rank)][usize::from(at.file)]);
        Pen::<32>::append(&mut text, |pen| {
            let has_outside = outside != [None; 4];
            pen.put_if(has_outside, b"[");
            outside.into_iter().flatten().for_each(|man| pen_man(Some(man), pen));
            pen.put_if(has_outside, b"]");
            pen.put(self.turn.pick(b" w ", b" b "));
        });
        text.extend(if self.castling.is_empty() { "-" } else { &self.castling }.as_bytes());
        text.extend(if self.passed.is_empty() { " -" } else { " " }.as_bytes());
        text.extend(self.passed.iter().flat_map(|at| at.to_string().into_bytes()));
        f.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)?;
        write!(f, " {} {}", self.halfmoves, self.fullmoves)
    }
}

/// A rank and the `/` after it.
#[inline(always)]
fn write_rank(men: &[Option<Man>], pen: &mut Pen<'_, 48>) {
    let mut empty = 0;
    for &man in men {
        pen.put_if(man.is_some() & (empty > 0), &[b'0' + empty]);
        pen_man(man, pen);
        empty = (empty + 1) * u8::from(man.is_none());
    }
    match empty {
        10 => pen.put(b"10"),
        _ => pen.put_if(empty > 0, &[b'0' + empty]),
    }
    pen.put(b"/");
}

#[inline(always)]
fn pen_man<const ROOM: usize>(man: Option<Man>, pen: &mut Pen<'_, ROOM>) {
    let (fen, len) = Man::fen(man);
    pen.first(*len, fen);
}
