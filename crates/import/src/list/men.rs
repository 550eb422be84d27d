//! The two sides of a list: `Белые: Крf1, Лa1, h1, пп. a2, b3 (5).`

mod board;

use das_record::{Glyph, Language, Span, list::folded, quote};
use das_rules::{Color, Coord};

use super::frame::lines;
use crate::{
    problem::{Read, fault},
    translated::trimmed_span,
};

const SIDES: [&[&str]; 2] = [&["white", "белые", "бел", "б"], &["black", "черные", "черн", "ч"]];
const PAWNS: &[&str] = &["п", "пп", "p", "pp", "ps", "pawn", "pawns", "пешка", "пешки"];
const RUSSIAN_KINGS: &[&str] = &["кр", "kp", "кp", "kр", "король"];
/// More than any board has squares.
const MOST_MEN: usize = 128;

/// One man as it is written.
struct Written<'a> {
    /// Empty for a bare square.
    letters: &'a str,
    rider: Option<&'a str>,
    at: Coord,
    text: &'a str,
}

#[derive(Default)]
struct Side<'a> {
    men: Vec<Written<'a>>,
    /// The number in brackets, and its text.
    count: Option<(usize, &'a str)>,
}

/// Both lists of an entry, and the text around them.
pub(super) struct Sides<'a> {
    entry: &'a str,
    sides: [Side<'a>; 2],
    pub heading: &'a str,
    pub rest: &'a str,
    pub span: Span,
    /// The language of the letters.
    pub language: Language,
}

fn split_while(text: &str, fits: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|it| !fits(it)).unwrap_or(text.len()))
}

/// Typists on a Russian keyboard use the Cyrillic letters that look like a, c and e.
fn file_of(letter: char) -> Option<u8> {
    let lookalike = [('а', 'a'), ('с', 'c'), ('е', 'e')].into_iter().find(|it| it.0 == letter);
    Coord::file_of(lookalike.map_or(letter, |it| it.1))
}

pub(super) fn names_square(line: &str) -> bool {
    let mut pairs = line.chars().zip(line.chars().skip(1));
    pairs.any(|(file, rank)| file_of(file).is_some() && rank.is_ascii_digit())
}

/// `(5)` or `(5 фигур)`, and what follows it.
fn count(text: &str) -> Option<((usize, &str), &str)> {
    let (inside, rest) = text.strip_prefix('(')?.split_at_checked(text.find(')')? - 1)?;
    let (digits, unit) = split_while(inside.trim(), |it| it.is_ascii_digit());
    let is_unit = unit.trim().chars().all(char::is_alphabetic);
    Some(((digits.parse().ok().filter(|_| is_unit)?, inside), rest.get(1..)?))
}

/// `Крf1`, `пп. a2`, `b3`, `Т(К)e5` or `король g1`, and what follows it.
fn man(text: &str) -> Option<(Written<'_>, &str)> {
    let is_letter = |it: char| it.is_alphabetic() || matches!(it, '♔'..='♟');
    let square = |text| {
        let (word, rest) = split_while(text, is_letter);
        let (digits, rest) = split_while(rest, |it| it.is_ascii_digit());
        let (last, file) = word.char_indices().next_back()?;
        let rank = digits.parse::<u8>().ok().filter(|rank| (1..=10).contains(rank))?;
        let at = Coord::new(file_of(file)?, rank - 1);
        (!rest.starts_with(is_letter)).then_some((word.get(..last)?, at, rest))
    };
    let (letters, rider, at, rest) = match square(text) {
        Some((letters, at, rest)) => (letters, None, at, rest),
        None => {
            let (letters, mut rest) = split_while(text, is_letter);
            let aboard = rest.strip_prefix('(').map(|rest| split_while(rest, is_letter));
            if let Some((_, after)) = aboard {
                rest = after.strip_prefix(')')?;
            }
            let rest = rest.strip_prefix(['.', ':']).unwrap_or(rest).trim_start();
            let (_, at, rest) = square(rest).filter(|it| it.0.is_empty() && !letters.is_empty())?;
            (letters, aboard.map(|it| it.0), at, rest)
        }
    };
    Some((Written { letters, rider, at, text: text.strip_suffix(rest)? }, rest))
}

/// The label of a side that starts a text, with its count if that comes first, and the men after
/// it. A side in a sentence, as in `White mates`, is no label.
fn label(text: &str, color: Color) -> Option<(Side<'_>, &str)> {
    let (word, rest) = split_while(text, char::is_alphabetic);
    if word.len() > 12 || !SIDES[color as usize].contains(&folded(word).as_str()) {
        return None;
    }
    let rest = rest.trim_start_matches(['.', ' ', '\t', '\u{a0}']);
    let (count, rest) = count(rest).map_or((None, rest), |(count, rest)| (Some(count), rest));
    let signed = rest.trim_start().strip_prefix([':', '-', '–', '—']);
    let men = signed.unwrap_or(rest).trim_start();
    let is_king = |it: &str| matches!(it, "K" | "Кр" | "Kp" | "Кp" | "Kр");
    let is_list = match signed {
        Some(_) => {
            names_square(men.split([',', '\n', '\r']).next()?) && !men.starts_with(char::is_numeric)
        }
        None => {
            man(men).is_some_and(|(man, rest)| is_king(man.letters) && rest.starts_with([',', ';']))
        }
    };
    is_list.then_some((Side { count, men: Vec::new() }, men))
}

/// Where a side's label stands in a line. Only a number or the other side may come before it.
pub(super) fn find_side(line: &str, color: Color) -> Option<usize> {
    let mut previous = ' ';
    for (at, letter) in line.char_indices() {
        if letter.is_alphabetic() && !std::mem::replace(&mut previous, letter).is_alphabetic() {
            if label(line.get(at..)?, color).is_some() {
                return Some(at);
            } else if color == Color::White && !line.get(at..)?.starts_with(['N', 'n']) {
                return None;
            }
        } else if letter == '{' {
            return None;
        }
        previous = letter;
    }
    None
}

impl<'a> Sides<'a> {
    pub fn read(entry: &'a str) -> Read<Sides<'a>> {
        let help = "write both sides, White first: `White: Kg1, Qd3, pawn a2 (3).`";
        let missing =
            |span, color| fault(span, format!("the list of {color}'s men is missing"), help);
        let start = lines(entry).find_map(|(at, line)| Some(at + find_side(line, Color::White)?));
        let start = start.ok_or_else(|| missing(trimmed_span(entry), Color::White))?;
        let (heading, mut rest) = entry.split_at(start);
        let mut sides = [Side::default(), Side::default()];
        for (side, color) in sides.iter_mut().zip(Color::ALL) {
            let text = rest.trim_start_matches(|it: char| it.is_whitespace() || ".,;".contains(it));
            let place = Span::of_slice(text.lines().next().unwrap_or(text), entry);
            (*side, rest) = label(text, color).ok_or_else(|| missing(place, color))?;
            rest = side.read(rest, color, entry)?;
        }
        let letters = || sides.iter().flat_map(|side| &side.men).map(|man| man.letters);
        let is_cyrillic = |it: char| it.is_alphabetic() && !it.is_ascii();
        // K is a King or a Knight, so the Kings tell the language, and a stray letter does not.
        let pieces = || letters().filter(|it| !is_pawns(it));
        let is_russian = pieces().any(|it| RUSSIAN_KINGS.contains(&folded(it).as_str()))
            || pieces().any(|it| it.contains(is_cyrillic))
                && !pieces().any(|it| Glyph::of(it).is_some_and(Glyph::is_latin));
        let language = if is_russian { Language::Russian } else { Language::English };
        let first_line =
            entry.get(start..).and_then(|list| list.lines().next()).unwrap_or_default();
        Ok(Sides { entry, sides, heading, rest, span: Span::of_slice(first_line, entry), language })
    }

    /// Holds each side against its own count, and against one such as `(5+3)` in the terms.
    pub fn check_counts(&self, both: Option<([usize; 2], &'a str)>) -> Read {
        for (side, color) in self.sides.iter().zip(Color::ALL) {
            let joint = both.map(|(counts, text)| (counts[color as usize], text));
            if let Some((said, text)) =
                side.count.into_iter().chain(joint).find(|it| it.0 != side.men.len())
            {
                let message =
                    format!("the count is {said}, but {color} has {} listed", side.men.len());
                let help = "mend the list or the count; a loaded ship counts as one man";
                return Err(fault(Span::of_slice(text, self.entry), message, help));
            }
        }
        Ok(())
    }
}

fn is_pawns(letters: &str) -> bool {
    PAWNS.contains(&folded(letters).as_str())
}

impl<'a> Side<'a> {
    /// Reads men up to a count, a full stop, the other side or the end of a line that has no comma
    /// at its end, and returns the rest.
    fn read(&mut self, mut text: &'a str, color: Color, entry: &str) -> Read<&'a str> {
        loop {
            let Some((written, rest)) = man(text).filter(|_| self.men.len() < MOST_MEN) else {
                let word = text.split([',', ';', '\n', '\r']).next().unwrap_or(text).trim_end();
                let help =
                    "write a letter and a square, such as `Qd3` or `Фd3`, and part men by commas";
                let message = format!("{} is not a man on a square", quote(word));
                return Err(fault(Span::of_slice(word, entry), message, help));
            };
            self.men.push(written);
            let (gap, next) = split_while(rest, |it| it.is_whitespace() || ",;.".contains(it));
            if let Some((count, rest)) = count(next) {
                self.count = Some(count);
                return Ok(rest);
            }
            text = ["и ", "and "].iter().find_map(|and| next.strip_prefix(and)).unwrap_or(next);
            let is_closed = gap.contains('.') || gap.contains(['\n', '\r']) && !gap.contains(',');
            let goes_on = match color {
                _ if text.is_empty() => false,
                Color::White => {
                    label(text, Color::Black).is_none() && (!is_closed || man(text).is_some())
                }
                Color::Black => {
                    !gap.contains('.')
                        && man(text).is_some_and(|(_, rest)| {
                            !is_closed || !rest.starts_with(['!', '?', '+', '#', '-', ':'])
                        })
                        || !is_closed && gap.contains(',')
                }
            };
            if !goes_on {
                return Ok(rest);
            }
        }
    }
}
