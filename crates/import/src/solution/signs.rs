//! What a text starts with, where that needs no memory of the text before: numbers, headings, marks.

use das_record::MOVE_GLYPHS;
use das_rules::Variant;

use super::{
    spelling::{Spelling, after_any, before},
    tokens::Heading,
    words::{self, keyword},
};

const HEADINGS: [(Heading, &[&str]); 3] = [
    (Heading::Solution, words::SOLUTION),
    (Heading::Try, words::TRY),
    (Heading::Tries, words::TRIES),
];

/// How far a closing bracket is looked for.
const LONGEST_BRACKET: usize = 400;

/// Quotes and backslashes are left over from the files that a solution has passed through.
pub(super) fn is_gap(sign: char) -> bool {
    sign.is_whitespace() || ",/;:.…\"“”„«»\\".contains(sign)
}

pub(super) fn in_line(text: &str) -> &str {
    text.trim_start_matches([' ', '\t', '\u{a0}'])
}

pub(super) fn threat(text: &str) -> Option<&str> {
    after_any(text, &["->", ">", "→"]).or_else(|| keyword(text, words::THREAT))
}

fn heading(text: &str) -> Option<(Heading, &str)> {
    HEADINGS.iter().find_map(|(heading, words)| Some((*heading, keyword(text, words)?)))
}

/// A heading that a first move follows. A bare `try` at the end of a line speaks of that line.
pub(super) fn first_heading(text: &str, game: Variant) -> Option<(Heading, &str)> {
    let (heading, rest) = heading(text)?;
    let counted = in_line(rest).trim_start_matches(char::is_numeric);
    let (rest, next) = match counted.strip_prefix(':') {
        Some(after) if Spelling::read(in_line(after), game).is_some() => {
            return Some((heading, counted));
        }
        Some(after) => (counted, after.trim_start()),
        None if heading == Heading::Solution => {
            (rest, rest.trim_start().trim_start_matches(['-', '–', '—', ' ']))
        }
        // A plural stands over a list.
        None if heading == Heading::Tries => (rest, rest.trim_start()),
        None => (rest, in_line(rest)),
    };
    number(next, game).filter(|&(ply, _)| ply == 1).map(|_| (heading, rest))
}

pub(super) fn aside(text: &str) -> Option<&str> {
    let is_denial = keyword(text, &["not", "nicht"]).is_some();
    let counted = in_line(text.trim_start_matches(char::is_numeric));
    keyword(text, words::ASIDE)
        .or_else(|| keyword(text, words::ZUGZWANG))
        .or_else(|| keyword(counted, words::SOLUTION))
        .or_else(|| Some(heading(text).filter(|_| !is_denial)?.1))
}

fn digits(text: &str) -> Option<(usize, &str)> {
    let digits = text.bytes().take(5).take_while(u8::is_ascii_digit).count();
    let (number, after) = text.split_at_checked(digits).filter(|_| digits <= 4)?;
    Some((number.parse().ok()?, after))
}

/// `2.`, `2...`, `2. -`, a bare `2` before a move, or the end of a series' range such as `2-5.`.
pub(super) fn number(text: &str, game: Variant) -> Option<(usize, &str)> {
    let (first, after) = digits(text)?;
    let range = after.strip_prefix('.').unwrap_or(after).strip_prefix(['-', '–']).and_then(digits);
    let range = range.filter(|&(last, after)| last > first && first > 0 && after.starts_with('.'));
    let (number, after) = range.unwrap_or((first, after));
    let rest = after.trim_start_matches(['.', '…', '-', '–', '—', ' ', '\t', '\u{a0}']);
    let dots = before(after, rest).trim();
    let is_move = Spelling::read(rest, game).is_some();
    let is_number = match dots {
        "" => is_move && rest.len() < after.len(),
        _ => dots.starts_with(['.', '…']) && (is_move || !rest.starts_with(char::is_numeric)),
    };
    let ply = (2 * number).saturating_sub(usize::from(matches!(dots, "" | ".")));
    is_number.then_some((ply, rest))
}

/// The letter of `b)` or `+c)`, and the rest.
pub(super) fn header(text: &str) -> Option<(&str, &str)> {
    let named = text.strip_prefix('+').unwrap_or(text);
    let rest = named.strip_prefix(|letter: char| letter.is_ascii_alphabetic())?;
    let rest =
        if named.starts_with('z') { rest.trim_start_matches(char::is_numeric) } else { rest };
    Some((before(named, rest), rest.strip_prefix(')')?))
}

/// Whether a text starts with a move that its signs, or the number after it, show to be played.
/// In a twin's description, `Ra1-a2` is no move.
fn starts_play(text: &str, game: Variant) -> bool {
    Spelling::read(text, game).is_some_and(|(_, rest)| {
        rest.starts_with(['!', '?', '#', '+'])
            || number(in_line(rest), game).is_some_and(|it| it.0 > 2)
    })
}

/// The rest after a twin's description, which ends with its line or at the first move.
pub(super) fn after_description(rest: &str, game: Variant) -> &str {
    let starts_solution = |text: &str| {
        number(text, game).is_some()
            || first_heading(text, game).is_some()
            || starts_play(text, game)
    };
    let mut after_space = true;
    let end = rest.char_indices().find(|&(at, letter)| {
        let starts_word = std::mem::replace(&mut after_space, letter.is_whitespace());
        letter == '\n' || starts_word && rest.get(at..).is_some_and(starts_solution)
    });
    end.and_then(|(at, _)| rest.get(at..)).unwrap_or_default()
}

/// The inside of the bracket that `text` starts with, and the rest.
pub(super) fn bracketed(text: &str) -> Option<(&str, &str)> {
    let close = [('(', ')'), ('[', ']')].iter().find(|it| text.starts_with(it.0))?.1;
    let (end, _) = text.char_indices().take(LONGEST_BRACKET).find(|&(_, sign)| sign == close)?;
    text.get(1..end).zip(text.get(end + 1..))
}

/// The rest after a line of the heading and the diagram that `das solve` prints.
pub(super) fn diagram_line(text: &str) -> Option<&str> {
    let (line, rest) = text.split_at(text.find('\n').unwrap_or(text.len()));
    let is_border = |line: &str| line.trim_start().starts_with("+-------");
    let is_rank = line.trim_start_matches(char::is_numeric).starts_with(" |");
    let is_heading = is_border(rest) && line.contains(", record ");
    (is_border(line) || is_rank || is_heading || line.starts_with("a  b  c  d")).then_some(rest)
}

/// PGN's `$1`.
pub(super) fn nag(text: &str) -> Option<(usize, &str)> {
    digits(text.strip_prefix('$')?)
}

/// `!`, `(?)` or `$2`, which a line break may part from its move.
pub(super) fn glyph(text: &str) -> Option<(&'static str, &str)> {
    let text = text.trim_start();
    if let Some((number, rest)) = nag(text) {
        return Some((MOVE_GLYPHS.get(number.checked_sub(1)?)?, rest));
    }
    let inside = text.strip_prefix('(').unwrap_or(text);
    let glyph = MOVE_GLYPHS.into_iter().rfind(|glyph| inside.starts_with(glyph))?;
    let rest = inside.trim_start_matches(['!', '?']);
    Some((glyph, if text.starts_with('(') { rest.strip_prefix(')')? } else { rest }))
}

/// The letter by which a theme's pattern names a move.
pub(super) fn is_label(inside: &str) -> bool {
    matches!(inside.as_bytes(), [letter] if letter.is_ascii_alphabetic())
}

/// The rest after the number of a footnote, such as `iv`.
pub(super) fn roman(text: &str) -> Option<&str> {
    Some(text.trim_start_matches(['i', 'v', 'x'])).filter(|rest| rest.len() < text.len())
}

/// The star of set play, a dash, or the `II)` before a second solution.
pub(super) fn bullet(text: &str) -> Option<&str> {
    let numeral = text.trim_start_matches(|sign| matches!(sign, 'I' | 'V' | 'X' | '0'..='9'));
    let ends = if text.starts_with(char::is_numeric) { &[')'][..] } else { &[')', '.', ':'] };
    let numeral = numeral.strip_prefix(ends).filter(|_| numeral.len() < text.len());
    numeral.or_else(|| text.strip_prefix(['*', '-', '–', '—']))
}
