//! The two sides of a list: `Белые: Крf1, Лa1, h1, пп. a2, b3 (5).`

use das_record::{
    Code, Diagnostic, Glyph, Language, Severity, Span,
    list::{RUSSIAN_WING, folded},
    quote,
};
use das_rules::{Color, Coord, Man, Role, Setup, Variant};

use super::{frame::lines, span_of};
use crate::{
    comment::trimmed_span,
    problem::{Read, fault},
};

const SIDES: [&[&str]; 2] = [&["white", "белые", "бел", "б"], &["black", "черные", "черн", "ч"]];
const PAWNS: &[&str] = &["п", "пп", "p", "pp", "ps", "pawn", "pawns", "пешка", "пешки"];
/// The names that are not a role's own English one.
const NAMES: &[(Role, &[&str])] = &[
    (Role::King, &["король"]),
    (Role::Queen, &["ферзь", "ферзи"]),
    (Role::Rook, &["ладья", "ладьи"]),
    (Role::Bishop, &["слон", "слоны"]),
    (Role::Knight, &["конь", "кони"]),
    (Role::Ship, &["корабль", "корабли"]),
    (Role::Valkyrie, &["валькирия", "валькирии"]),
    (Role::Amazon, &["амазонка", "амазонки"]),
    (Role::Centurion, &["центурион", "центурионы"]),
    (Role::Magister, &["магистр", "магистры"]),
    (Role::Elva, &["эльва"]),
];
const RUSSIAN_KINGS: &[&str] = &["кр", "kp", "кp", "kр", "король"];
const LEGATES: &[&str] = &["l", "legate", "legates", "легат", "легаты"];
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
            let place = span_of(text.lines().next().unwrap_or(text), entry);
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
        Ok(Sides { entry, sides, heading, rest, span: span_of(first_line, entry), language })
    }

    /// The men on their board, with White to move and no rights.
    pub fn setup(
        &self,
        told: Option<Variant>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Read<(Setup, Variant)> {
        let all = || self.sides.iter().flat_map(|side| &side.men);
        let has_knight = all().any(|man| man.letters == "N");
        let needs_das = |man: &Written<'_>| {
            let role = self.role(man.letters, false);
            man.at.file.max(man.at.rank) >= 8
                || role.is_some_and(|role| !role.is_orthodox())
                || man.letters == "S" && has_knight
                || is_legate(man.letters)
        };
        let variant = match all().any(needs_das) {
            true => Variant::Das,
            false => told.unwrap_or(Variant::Chess),
        };
        let marks_pawns = |side: &Side<'_>| side.men.iter().any(|man| is_pawns(man.letters));
        let either_marks_pawns = self.sides.iter().any(marks_pawns);
        let mut setup = Setup::empty(variant.size());
        for (side, color) in self.sides.iter().zip(Color::ALL) {
            let mut last = Man::new(color, Role::King);
            for (index, written) in side.men.iter().enumerate() {
                let span = span_of(written.text, self.entry);
                if !written.letters.is_empty() {
                    last = self.man(written, color, variant == Variant::Das)?;
                    warnings.extend(self.mixed_scripts(written, variant == Variant::Das));
                } else if last.role() != Role::Pawn {
                    // Pawns come last, and never stand on the first or the last rank.
                    let is_piece = marks_pawns(side)
                        || side.men.iter().skip(index).any(|it| !it.letters.is_empty())
                        || (variant != Variant::Das || either_marks_pawns)
                            && [0, setup.size - 1].contains(&written.at.rank);
                    if last.role() == Role::King {
                        last = Man::new(color, Role::Pawn);
                    } else if !is_piece {
                        let is_pair = last.role() != Role::Queen
                            && matches!(&side.men[..], [.., first, _] if !first.letters.is_empty());
                        if !(either_marks_pawns && is_pair) {
                            last = Man::new(color, Role::Pawn);
                        }
                        if either_marks_pawns || self.language == Language::Russian {
                            warnings.push(self.bare_square(written, last.role()));
                        }
                    }
                }
                if setup.set(written.at, Some(last)).is_some() {
                    let message = format!("two men stand on {}", written.at);
                    return Err(fault(span, message, "mend one of the squares"));
                }
                let outside = [(Coord::LEFT, Role::Amazon), (Coord::RIGHT, Role::Centurion)];
                let is_at_home = outside.contains(&(written.at.file, last.role()))
                    && written.at.rank == color.relative_rank(0, setup.size);
                if written.at.is_outside() && !is_at_home {
                    let help = "only the Amazon on l1 or l10 and the Centurion on r1 or r10 do";
                    return Err(fault(
                        span,
                        format!("this man cannot stand on {}", written.at),
                        help,
                    ));
                }
            }
        }
        Ok((setup, variant))
    }

    /// The warning that a square without a letter could be a pawn's or a piece's.
    fn bare_square(&self, written: &Written<'_>, role: Role) -> Diagnostic {
        let man =
            if role == Role::Pawn { "pawn".into() } else { format!("second {}", role.name()) };
        let help = match self.language {
            Language::Russian => "write `пп.` before the pawns, or repeat the piece's letter",
            _ => "write `pawns` before the pawns, or repeat the piece's letter",
        };
        let message = format!("{} is read as a {man}", quote(written.text));
        fault(span_of(written.text, self.entry), message, help).severity(Severity::Warning)
    }

    /// The warning that a man has a letter of the other script. On the orthodox board a Latin one
    /// among Russian ones has only one meaning.
    fn mixed_scripts(&self, written: &Written<'_>, is_das: bool) -> Option<Diagnostic> {
        [written.letters].into_iter().chain(written.rider).find_map(|letters| {
            let glyph = Glyph::of(letters).filter(|_| !is_pawns(letters) && !is_legate(letters))?;
            let script = match self.language {
                Language::Russian => (is_das && glyph.is_latin()).then_some("Latin"),
                _ => glyph.is_cyrillic().then_some("Cyrillic"),
            }?;
            let message =
                format!("a list read as {} has the {script} letter {letters}", self.language);
            let warning =
                Diagnostic::new(Code::MixedScripts, span_of(letters, self.entry), message)
                    .label(format!("read as the {}", self.role(letters, is_das)?.name()));
            Some(warning.help("retype the piece letters in one script"))
        })
    }

    /// The FEN with an L for each Legate. A setup cannot hold one, so a Knight stands in for it,
    /// and its letters are those that change when a Bishop does.
    pub fn with_legates(&self, setup: Setup, fen: impl Fn(Setup) -> String) -> String {
        let mut other = setup.clone();
        for (side, color) in self.sides.iter().zip(Color::ALL) {
            let mut is_named = false;
            for Written { letters, at, .. } in &side.men {
                is_named = is_legate(letters) || is_named && letters.is_empty();
                if is_named && setup.man_at(*at) == Some(Man::new(color, Role::Knight)) {
                    other.set(*at, Some(Man::new(color, Role::Bishop)));
                }
            }
        }
        let letter = |pair| match pair {
            ('N', 'B') => 'L',
            ('n', 'b') => 'l',
            (own, _) => own,
        };
        fen(setup).chars().zip(fen(other).chars()).map(letter).collect()
    }

    fn man(&self, written: &Written<'_>, color: Color, is_das: bool) -> Read<Man> {
        let refuse = |why: &str, help| {
            fault(span_of(written.text, self.entry), format!("{} {why}", quote(written.text)), help)
        };
        let rider =
            written.rider.map(|letters| self.role(letters, is_das).filter(|it| it.is_horse()));
        match (self.role(written.letters, is_das), rider) {
            (Some(Role::Transport), Some(Some(horse))) => Ok(Man::loaded(color, horse, color)),
            (Some(Role::Frigate), Some(Some(horse))) => Ok(Man::loaded(color, horse, !color)),
            (None, None) if is_legate(written.letters) => Ok(Man::new(color, Role::Knight)),
            (Some(role), None) if !role.is_loaded() => Ok(Man::new(color, role)),
            (None, _) => Err(refuse(
                "names no known piece",
                match self.language {
                    Language::Russian => {
                        "the letters are Кр Ф Л С К п, and in Das Кб В А Ц М Мп Э Т Фр"
                    }
                    _ => "the letters are K Q R B N P, and in Das S V A C M W E T F",
                },
            )),
            _ => Err(refuse(
                "is no loaded ship with its horse",
                "write the pair's letter and then the horse's: `T(N)e5`, `F(A)b8`, `Т(К)e5` or `Фр(А)b8`",
            )),
        }
    }

    fn role(&self, letters: &str, is_das: bool) -> Option<Role> {
        let word = folded(letters);
        let is_called = |role: &Role| role.name().eq_ignore_ascii_case(word.trim_end_matches('s'));
        let named = NAMES.iter().find(|(_, names)| names.contains(&word.as_str())).map(|it| it.0);
        let glyph = match letters {
            _ if is_pawns(letters) => return Some(Role::Pawn),
            RUSSIAN_WING | "W" => return Some(Role::InvertedMagister),
            "Kp" | "Кp" | "Kр" | "КР" => return Some(Role::King),
            // To a problemist, S is the Knight.
            "S" if !is_das && self.language == Language::English => return Some(Role::Knight),
            _ => Glyph::of(&String::from_iter(letters.chars().map(white_figurine))),
        };
        // A Latin B among Russian letters must not turn the game into Das by passing for В.
        let lookalike = glyph.and_then(Glyph::lookalike).and_then(|it| self.language.role(it));
        let lookalike = lookalike.filter(|it| is_das || it.is_orthodox());
        let russian = glyph.and_then(|glyph| Language::Russian.role(glyph));
        let own = glyph.and_then(|glyph| self.language.role(glyph));
        own.or(lookalike).or(russian).or(named).or_else(|| Role::ALL.into_iter().find(is_called))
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
                return Err(fault(span_of(text, self.entry), message, help));
            }
        }
        Ok(())
    }
}

fn is_pawns(letters: &str) -> bool {
    PAWNS.contains(&folded(letters).as_str())
}

fn is_legate(letters: &str) -> bool {
    LEGATES.contains(&folded(letters).as_str())
}

fn white_figurine(letter: char) -> char {
    ('♚'..='♟').zip('♔'..).find(|pair| pair.0 == letter).map_or(letter, |pair| pair.1)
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
                return Err(fault(
                    span_of(word, entry),
                    format!("{} is not a man on a square", quote(word)),
                    help,
                ));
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
