//! Tag pairs: the standard form quickly, and the ways in which people get it wrong.

use std::borrow::Cow;

use das_record::{Key, Span, Tag};
use nom::{
    Parser,
    branch::alt,
    bytes::complete::{is_not, take_while, take_while1},
    character::complete::{char, none_of, satisfy},
    combinator::{opt, peek, recognize},
    multi::many0_count,
    sequence::{delimited, preceded},
};

use crate::{
    cut_off::tag_within_line,
    layout::{breaks_before, from, is_line_end, is_space, skip_space, until, window},
    symbols::Parsed,
};

/// A tag, and what was wrong with its spelling.
pub(crate) type Read = (Tag, Option<&'static str>);

fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”' | '„' | '«' | '»' | '\'' | '‘' | '’' | '″')
}

fn is_gap(character: char) -> bool {
    is_space(character) && !is_line_end(character)
}

fn gap(input: &str) -> Parsed<'_, &str> {
    take_while(is_gap).parse(input)
}

/// A gap that may go on in the next line.
fn wide_gap(input: &str) -> Parsed<'_, &str> {
    let feed = preceded(take_while(|character| character == '\r'), char('\n'));
    recognize((gap, opt((alt((feed, char('\r'))), gap)))).parse(input)
}

fn name(input: &str) -> Parsed<'_, &str> {
    let starts_well = peek(satisfy(|first| first.is_alphanumeric() || first == '_'));
    let is_letter = |character: char| character.is_alphanumeric() || "_+#-./".contains(character);
    preceded(starts_well, take_while1(is_letter)).parse(input)
}

fn sign(input: &str) -> Parsed<'_, Option<char>> {
    opt(satisfy(|sign| matches!(sign, ':' | '='))).parse(input)
}

/// `[Name `, up to where the value starts.
fn head(input: &str) -> Parsed<'_, &str> {
    delimited((char('['), gap), name, (gap, sign, gap)).parse(input)
}

/// What may stand between the quotes, with the standard escapes.
fn standard_text(input: &str) -> Parsed<'_, &str> {
    let escape = recognize(preceded(char('\\'), none_of("\r\n")));
    recognize(many0_count(alt((is_not("\"\\\r\n"), escape)))).parse(input)
}

/// `"value"]`
fn standard_value(input: &str) -> Parsed<'_, &str> {
    delimited(char('"'), standard_text, (char('"'), wide_gap, char(']'))).parse(input)
}

/// The name and the value of a well-formed tag. A line may end between any two of its parts.
fn standard_tag(input: &str) -> Parsed<'_, (&str, &str)> {
    (delimited((char('['), wide_gap), name, (gap, sign, wide_gap)), standard_value).parse(input)
}

/// Whether a text starts with a tag, well spelled or not. Only the first thing on a line can do
/// without quotes.
pub(crate) fn starts_tag(text: &str, is_first_on_line: bool) -> bool {
    let text = window(text);
    if standard_tag(text).is_ok() {
        return true;
    }
    let Ok((rest, name)) = head(text) else { return false };
    let line = rest.split(['\n', '\r', '[']).next().unwrap_or_default().trim_end_matches(is_space);
    let looks_like_a_name =
        name.starts_with(char::is_uppercase) && !name.contains(|c: char| c.is_ascii_digit());
    rest.starts_with(is_quote)
        || is_first_on_line
            && (Key::of(name) != Key::Other || looks_like_a_name && line.ends_with("\"]"))
        || is_first_on_line && looks_like_a_name && line.ends_with(']') && line.len() > 1
}

/// Whether a text starts with a line of nothing but a well-formed tag, or with several tags.
pub(crate) fn is_tag_line(text: &str) -> bool {
    match (standard_tag, gap).parse(window(text)) {
        Ok((rest, _)) => rest.is_empty() || rest.starts_with(['\n', '\r', '[']),
        Err(_) => false,
    }
}

/// The length of all that is left of a record that was cut off within its first tag's name, if a
/// text starts with that.
pub(crate) fn stump(text: &str) -> Option<usize> {
    let text = window(text);
    let (rest, _) = (char('['), opt(name)).parse(text).ok()?;
    let (len, next) = (text.len() - rest.len(), skip_space(rest, 0));
    let is_last = match breaks_before(rest, next) {
        0 => is_tag_line(from(rest, next)),
        breaks => breaks > 1,
    };
    (len < 32 && (next == rest.len() || is_last)).then_some(len)
}

/// How far the search for a misspelled tag's closing quote went.
pub(crate) fn reach(text: &str, tag: &Tag) -> usize {
    let searched = (char('"'), standard_text).parse(from(text, tag.value.start as usize - 1));
    searched.map_or(0, |(rest, _)| text.len() - rest.len())
}

/// Reads the tag at an offset, where `starts_tag` holds.
pub(crate) fn read(text: &str, at: usize) -> Option<Read> {
    let offset = |part: &str| part.as_ptr() as usize - text.as_ptr() as usize;
    let span = |part: &str| Span::new(offset(part), offset(part) + part.len());
    let tag = |name, value: &str, end| Tag {
        key: Key::of(name),
        span: Span::new(at, end),
        name: span(name),
        value: span(value),
        is_plain: !value.contains(['"', '\\', '\n', '\r']),
    };
    if let Ok((after, (name, value))) = standard_tag(from(text, at)) {
        return Some((tag(name, value, offset(after)), None));
    }
    let (rest, name) = head(from(text, at)).ok()?;
    // As in `[White Elo "2000"]`, which must not be taken for the White tag.
    let more_words = take_while1(|letter: char| letter.is_alphanumeric() || letter == ' ');
    if let Ok((after, (words, value))) = (more_words, standard_value).parse(rest) {
        let name = from(until(text, offset(rest) + words.trim_end().len()), offset(name));
        return Some((tag(name, value, offset(after)), Some("its name has a space")));
    }
    let rest = tag_within_line(rest).map_or(rest, |next| until(rest, next));
    let (value, len, fault) = faulty_value(rest);
    Some((tag(name, value, offset(rest) + len), Some(fault)))
}

/// The value, the length up to the tag's end, and the fault.
fn faulty_value(rest: &str) -> (&str, usize, &'static str) {
    let inner = rest.strip_prefix(is_quote).unwrap_or(rest);
    let (opened, start) = (inner.len() < rest.len(), rest.len() - inner.len());
    let unquoted =
        |close: usize| until(inner, close).trim_end_matches(is_gap).strip_suffix(is_quote);

    // One pass finds the bracket after a quote, or else the last one before the next tag.
    let (mut end, mut last_bracket) = (inner.len(), None);
    for (at, found) in inner.match_indices([']', '\n', '\r']) {
        if found != "]" {
            end = at;
            break;
        }
        let after = from(inner, at + 1).trim_start_matches(is_gap);
        let ends_here =
            after.is_empty() || after.starts_with(['\n', '\r']) || starts_tag(after, false);
        last_bracket = Some(at);
        if ends_here
            || unquoted(at).is_some() && after.starts_with(|next: char| next.is_ascii_digit())
        {
            end = at + 1;
            break;
        }
    }
    let line = until(inner, end).trim_end();
    match (last_bracket, last_bracket.and_then(unquoted)) {
        (Some(close), Some(value)) => {
            let fault = match () {
                () if !opened => "its value has no opening quote",
                () if !rest.starts_with('"') || !from(inner, value.len()).starts_with('"') => {
                    "its value is not in straight double quotes"
                }
                () if value.contains('"') => "a quote inside its value is not escaped",
                () => "a backslash at the end of its value is not escaped",
            };
            (value, start + close + 1, fault)
        }
        _ if line.ends_with('"') => {
            (until(line, line.len() - 1), start + line.len(), "it has no closing bracket")
        }
        (Some(close), None) => {
            let fault = if opened {
                "its value has no closing quote"
            } else {
                "its value is not in quotes"
            };
            (until(inner, close).trim_end(), start + close + 1, fault)
        }
        (None, _) => match continued_value(inner).filter(|_| opened) {
            Some(value) => (value, start + value.len() + 2, "its value runs over several lines"),
            None => (line, start + line.len(), "it has no closing quote or bracket"),
        },
    }
}

/// A value that a mail program or an editor has wrapped.
fn continued_value(inner: &str) -> Option<&str> {
    let (value, _) = window(inner).split_once("\"]")?;
    let is_one_paragraph = value.lines().all(|line| !line.trim().is_empty());
    (is_one_paragraph && !value.contains(['[', '"'])).then_some(value)
}

/// A tag's value without its escapes. A backslash before anything else stands for itself.
#[inline]
pub fn unescape<'t>(tag: &Tag, text: &'t str) -> Cow<'t, str> {
    let raw = tag.value.of(text);
    if tag.is_plain { Cow::Borrowed(raw) } else { Cow::Owned(undo_escapes(raw)) }
}

fn undo_escapes(raw: &str) -> String {
    let (mut value, mut characters) = (String::with_capacity(raw.len()), raw.chars().peekable());
    while let Some(character) = characters.next() {
        match character {
            '\\' => {
                value.push(characters.next_if(|next| matches!(next, '\\' | '"')).unwrap_or('\\'))
            }
            '\r' if characters.peek() == Some(&'\n') => {}
            '\r' | '\n' => value.push(' '),
            other => value.push(other),
        }
    }
    value
}
