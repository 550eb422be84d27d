//! Moves that have lost the spaces between them: `1.e4c52.Nf3d6`.

use nom::{
    Parser,
    branch::alt,
    character::complete::{char, digit1, one_of},
    combinator::{opt, recognize, value},
};

use crate::{
    Kind, read_move,
    spelling::{any_move, piece_letter},
    symbols::{self, Parsed, dash, is_dash},
};

fn file(input: &str) -> Parsed<'_, char> {
    one_of("abcdefghij").parse(input)
}

fn rank(input: &str) -> Parsed<'_, char> {
    one_of("123456789").parse(input)
}

/// The shortest move in standard notation at the start of a text, whatever follows it.
fn short_move(input: &str) -> Parsed<'_, &str> {
    let takes = || one_of("x:×");
    let target = || (opt(takes()), file, rank);
    let ring = || one_of("O0");
    let castling = (ring(), dash, ring(), opt((dash, ring())));
    let piece_move = alt((
        value((), (file, rank, takes(), file, rank)),
        value((), target()),
        value((), (alt((file, rank)), target())),
    ));
    let arrival = alt((value((), (one_of("18"), opt(char('=')), piece_letter)), value((), rank)));
    let body = alt((
        value((), castling),
        value((), (piece_letter, piece_move)),
        value((), (opt((file, takes())), file, arrival)),
    ));
    recognize((body, opt(one_of("+#")))).parse(input)
}

/// Whether a text starts with a move that has another, a move number or a result glued to it.
pub(crate) fn starts_with_glued_move(text: &str) -> bool {
    short_move(text).is_ok_and(|(rest, _)| {
        let is_numbered =
            |(after, _): (&str, &str)| after.starts_with(['.', '…']) || short_move(after).is_ok();
        short_move(rest).is_ok()
            || digit1::<_, ()>(rest).is_ok_and(is_numbered)
            || rest.starts_with(['0', '1']) && symbols::result(rest).is_ok()
    })
}

/// The length and the kind of such a move, or of a move number without a dot before it.
pub(super) fn token(text: &str, splits_squares: bool) -> Option<(usize, Kind)> {
    if let Ok((rest, digits)) = digit1::<_, ()>(text)
        && starts_with_glued_move(rest)
    {
        return Some((digits.len(), Kind::Number { black: false, value: digits.parse().ok()? }));
    }
    let (rest, word) = short_move(text).ok().filter(|_| starts_with_glued_move(text))?;
    let is_plain = any_move(text).is_ok_and(|(after, _)| {
        after.len() == rest.len() || !splits_squares && !after.starts_with(is_dash)
    });
    Some((word.len(), read_move(word).filter(|_| !is_plain)?))
}
