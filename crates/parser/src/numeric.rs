//! The grammar of ICCF numeric notation, as `grammar/iccf.ebnf` gives it.

use das_record::Glyph;
use das_rules::{Coord, ENGLISH, NUMBERED_PROMOTIONS};
use nom::{
    Parser,
    character::complete::{char, satisfy},
    combinator::{not, opt},
};

use crate::{
    Flags, Kind, Spelled,
    symbols::{Parsed, boundary, dash},
};

fn digit(input: &str) -> Parsed<'_, u8> {
    satisfy(|digit| matches!(digit, '1'..='8')).map(|digit| digit as u8 - b'1').parse(input)
}

fn promotion(input: &str) -> Parsed<'_, Glyph> {
    let letter = |index| Glyph::of(ENGLISH[*NUMBERED_PROMOTIONS.get(usize::from(index))? as usize]);
    digit.map_opt(letter).parse(input)
}

/// A move, as the coordinates that it stands for. With a dot after it, it would be a move number.
pub(crate) fn any_move(input: &str) -> Parsed<'_, Kind> {
    (digit, digit, opt(dash), digit, digit, opt(promotion), boundary, not(char('.')))
        .map(|(from_file, from_rank, _, file, rank, last, ..)| {
            Kind::Move(Spelled {
                letter: Glyph::NONE,
                from_file,
                from_rank,
                to: Coord::new(file, rank),
                last: last.unwrap_or_default(),
                flags: if last.is_some() { Flags::LOWER_CASE } else { Flags::NONE },
            })
        })
        .parse(input)
}
