//! The grammar of English descriptive notation, as `grammar/descriptive.ebnf` gives it.

use das_rules::{Described, Named, Place, Role, Side, Target};
use nom::{
    Parser,
    branch::alt,
    bytes::complete::{tag, tag_no_case},
    character::complete::{char, one_of, satisfy},
    combinator::{cond, not, opt, success, value, verify},
    sequence::{delimited, preceded, terminated},
};

use crate::{
    Flags, Loose, Marked, spelling,
    symbols::{Parsed, boundary, dash},
};

/// A move or a castling in words, and its punctuation.
pub(crate) fn any_move(input: &str) -> Parsed<'_, (Loose, Flags)> {
    alt((mans_move, (castling, ending))).parse(input)
}

fn gap(input: &str) -> Parsed<'_, ()> {
    value((), opt(one_of(" \u{a0}"))).parse(input)
}

/// Within a move, a line may end where a space would be.
fn wide_gap(input: &str) -> Parsed<'_, ()> {
    alt((value((), tag("\r\n")), value((), char('\n')), gap)).parse(input)
}

fn knight(input: &str) -> Parsed<'_, Role> {
    value(Role::Knight, alt((tag("Kt"), tag("KT"), tag("N"), tag("S")))).parse(input)
}

/// The pieces that a side has two of.
fn twin(input: &str) -> Parsed<'_, Role> {
    alt((knight, value(Role::Rook, char('R')), value(Role::Bishop, char('B')))).parse(input)
}

fn wing(input: &str) -> Parsed<'_, Side> {
    preceded(not(knight), alt((value(Side::King, char('K')), value(Side::Queen, char('Q')))))
        .parse(input)
}

/// `QR`, `Kt` or `K`, which names a piece and also its file.
fn piece(input: &str) -> Parsed<'_, (Option<Side>, Role)> {
    let royal = wing.map(|side| if side == Side::King { Role::King } else { Role::Queen });
    alt(((opt(wing), twin), (success(None), royal))).parse(input)
}

fn files(input: &str) -> Parsed<'_, u8> {
    piece.map(|(wing, role)| Place::files_of(role, wing)).parse(input)
}

fn rank(input: &str) -> Parsed<'_, u8> {
    satisfy(|digit| matches!(digit, '1'..='8')).map(|digit| digit as u8 - b'1').parse(input)
}

fn square(input: &str) -> Parsed<'_, Place> {
    let first = value(0, (gap, tag("sq"), opt(char('.'))));
    (files, alt((rank, first))).map(|(files, rank)| Place { files, rank: Some(rank) }).parse(input)
}

/// `K B 3`, as old books set it. A digit that starts a move number or a result is no rank.
fn spaced_square(input: &str) -> Parsed<'_, Place> {
    let winged = (wing, gap, twin).map(|(wing, (), role)| Place::files_of(role, Some(wing)));
    let rank = terminated(rank, (not(one_of("./")), not(dash)));
    (alt((winged, files)), gap, rank)
        .map(|(files, (), rank)| Place { files, rank: Some(rank) })
        .parse(input)
}

fn place(input: &str) -> Parsed<'_, Place> {
    alt((
        square,
        rank.map(|rank| Place { rank: Some(rank), ..Place::ANYWHERE }),
        files.map(|files| Place { files, rank: None }),
    ))
    .parse(input)
}

fn man(is_mover: bool) -> impl Fn(&str) -> Parsed<'_, Named> {
    move |input| {
        let pawn = terminated(opt(files), char('P'))
            .map(|files| (None, Role::Pawn, files.unwrap_or(u8::MAX)));
        let (input, (wing, role, files)) =
            alt((pawn, piece.map(|(wing, role)| (wing, role, u8::MAX)))).parse(input)?;
        // After the man that is taken, `(Q)` is a promotion.
        let place = || verify(place, |place| is_mover || place.rank.is_some());
        let bare = cond(is_mover, rank).map_opt(|rank| Some(Place { rank: Some(rank?), files }));
        let (input, said) = opt(alt((
            delimited(char('('), place(), char(')')),
            preceded(char('/'), place()),
            bare,
        )))
        .parse(input)?;
        let said = said.unwrap_or(Place::ANYWHERE);
        Ok((input, Named { role, wing, place: Place { files: said.files & files, ..said } }))
    }
}

fn promotion(input: &str) -> Parsed<'_, Role> {
    let piece = || alt((twin, value(Role::Queen, char('Q'))));
    alt((delimited((gap, char('(')), piece(), char(')')), preceded(opt(one_of("=/")), piece())))
        .parse(input)
}

fn mans_move(input: &str) -> Parsed<'_, (Loose, Flags)> {
    let goes = (gap, alt((value((), dash), value((), tag("to ")))), wide_gap);
    let takes = (gap, alt((value((), one_of("x×X:")), value((), tag("takes ")))), wide_gap);
    let (input, (mover, (capture, target))) = (
        man(true),
        alt((
            (value(false, goes), alt((square, spaced_square)).map(Target::Square)),
            (value(true, takes), alt((square.map(Target::Square), man(false).map(Target::Man)))),
        )),
    )
        .parse(input)?;
    let (input, (promotion, flags)) =
        (cond(mover.role == Role::Pawn, opt(promotion)).map(Option::flatten), ending)
            .parse(input)?;
    let (en_passant, check) = (flags.has(Flags::EN_PASSANT), flags.mark() != Marked::None);
    let described = Described { mover, target, capture, promotion, en_passant, check };
    let sign = if capture { Flags::CAPTURE } else { Flags::DASH };
    Ok((input, (Loose::Described(described), flags.with(sign))))
}

/// `Castles`, `Castles KR`, `Castles (Q)` or `Castles Q side`.
fn castling(input: &str) -> Parsed<'_, Loose> {
    let named = || terminated(wing, opt(alt((tag("R"), tag("-side"), tag(" side")))));
    // In `Castles K-R1` and `Castles QR-Q1` the next move has begun.
    let side = preceded(
        (gap, not(mans_move)),
        alt((delimited(char('('), named(), char(')')), terminated(named(), boundary))),
    );
    preceded(tag_no_case("castles"), opt(side)).map(Loose::Castles).parse(input)
}

fn ending(input: &str) -> Parsed<'_, Flags> {
    let stop = || opt(char('.'));
    let check = || (alt((tag("check"), tag("ch"))), boundary, stop());
    let kind = |names: [&'static str; 2]| (alt(names.map(tag)), stop(), wide_gap, check());
    let in_words = alt((
        value(Marked::Double, kind(["dbl", "double"])),
        value(Marked::Check, kind(["disc", "dis"])),
        value(Marked::Mate, (alt((tag("checkmate"), tag("mate"))), boundary)),
        value(Marked::Check, check()),
    ));
    let (input, (en_passant, mark)) = (
        opt(preceded(wide_gap, spelling::en_passant)),
        opt(alt((preceded(wide_gap, in_words), spelling::mark))),
    )
        .parse(input)?;
    let (input, _) = cond(mark.is_none() && en_passant.is_none(), boundary).parse(input)?;
    Ok((
        input,
        en_passant.unwrap_or(Flags::NONE).with(Flags::of_mark(mark.unwrap_or(Marked::None))),
    ))
}
