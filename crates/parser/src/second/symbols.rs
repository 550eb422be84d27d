//! What chess servers, Scid and old books put between the moves.

use nom::{
    Parser,
    bytes::complete::tag_no_case,
    character::complete::{char, digit1, one_of, space0},
    combinator::{opt, recognize},
    multi::many0_count,
};

use crate::{
    Kind, Spelling,
    layout::is_space,
    symbols::{Parsed, boundary, lookup},
};

#[rustfmt::skip]
const SCID: &[(&str, u8)] = &[
    ("~/=", 44), ("=/~", 44), ("~=", 44), ("=~", 44), ("~~", 13), ("~", 13), ("[]", 7),
    ("(.)", 22), ("|^", 36), ("->", 40), ("<=>", 132), ("(+)", 138), ("/\\", 140), ("D", 201),
];

/// `(0:03)`, `(1:02:03.5)` or `(12s)`, as a comment.
pub(super) fn time(text: &str) -> Option<(usize, Kind)> {
    let clock = (digit1, many0_count((one_of(":."), digit1)), opt(char('s')));
    let found: Parsed<'_, _> = recognize((char('('), space0, clock, space0, char(')'))).parse(text);
    let (_, time) = found.ok().filter(|(_, time)| time.contains([':', 's']))?;
    Some((time.len(), Kind::Comment))
}

/// The word with which old books end a game, as a comment where it is no result.
pub(super) fn resigns(text: &str, spelling: Spelling) -> Option<(usize, Kind)> {
    let found: Parsed<'_, _> =
        recognize((tag_no_case("resigns"), boundary, opt(char('.')))).parse(text);
    let (_, word) = found.ok().filter(|_| spelling == Spelling::Descriptive)?;
    Some((word.len(), Kind::Comment))
}

/// One of the symbols that Scid writes in place of a NAG.
pub(super) fn scid(text: &str, follows_move: bool, is_english: bool) -> Option<(usize, Kind)> {
    let (rest, nag) = lookup(SCID)(text).ok().filter(|_| follows_move)?;
    let stands_alone =
        rest.chars().next().is_none_or(|next| is_space(next) || "(){".contains(next));
    // In `D d4` the letter of a diagram may be a Queen that has lost its square.
    let may_be_queen =
        text.starts_with('D') && !is_english && rest.trim_start().starts_with(char::is_lowercase);
    (stands_alone && !may_be_queen).then_some((text.len() - rest.len(), Kind::Nag(nag)))
}
