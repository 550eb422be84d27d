//! The grammar of moves. Everything faster than this only remembers what it said.

use das_record::Glyph;
use das_rules::{Coord, Role, Side, Written};
use nom::{
    Parser,
    branch::alt,
    bytes::complete::tag,
    character::complete::{anychar, char, one_of, satisfy},
    combinator::{cond, not, opt, recognize, success, value, verify},
    sequence::{delimited, preceded, terminated},
};

use crate::{
    Flags, Kind, Marked, Spelled,
    symbols::{Parsed, boundary, dash, evaluation, lookup},
};

/// Reads a text that is one move, castling or null move and nothing else.
pub fn read_move(text: &str) -> Option<Kind> {
    any_move(text).ok().filter(|(rest, _)| rest.is_empty()).map(|(_, kind)| kind)
}

pub(crate) fn any_move(input: &str) -> Parsed<'_, Kind> {
    alt((mans_move.map(Kind::Move), null_move, castling)).parse(input)
}

fn null_move(input: &str) -> Parsed<'_, Kind> {
    const SPELLINGS: &[(&str, ())] =
        &[("--", ()), ("Z0", ()), ("0000", ()), ("@@@@", ()), ("<>", ())];
    value(Kind::Null, (lookup(SPELLINGS), boundary, not(dash), not(char('+')))).parse(input)
}

fn castling(input: &str) -> Parsed<'_, Kind> {
    let ring = || one_of("O0oОоΟ");
    // Zeros need their dashes, or the time `1:00` would castle.
    let further = || alt((preceded(dash, ring()), one_of("OoОоΟ")));
    let wing = (ring(), further(), opt(further())).map(|(.., third)| match third {
        Some(_) => Side::Queen,
        None => Side::King,
    });
    let partner = || {
        let role =
            one_of("SRTFТ").map(|letter| Role::from_letter(letter).unwrap_or(Role::Transport));
        preceded(one_of("KК"), role)
    };
    let name = alt(((wing.map(Some), opt(partner())), (success(None), partner().map(Some))));
    (name, ending)
        .map(|((side, partner), flags)| Kind::Castle { side, partner, flags })
        .parse(input)
}

/// Typists on a Russian keyboard use the Cyrillic letters that look like a, c, e, i and j.
/// Greek has its own letters for the files.
fn origin_file(input: &str) -> Parsed<'_, u8> {
    let latin = |letter| match letter {
        'а' => 'a',
        'с' => 'c',
        'е' => 'e',
        'і' => 'i',
        'ј' => 'j',
        'α'..='θ' => char::from(b'a' + (letter as u32 - 'α' as u32) as u8),
        other => other,
    };
    anychar.map_opt(|letter| Coord::file_of(latin(letter))).parse(input)
}

fn file(input: &str) -> Parsed<'_, u8> {
    verify(origin_file, |&file| file < Coord::LEFT).parse(input)
}

fn rank(input: &str) -> Parsed<'_, u8> {
    let digit = satisfy(|digit| matches!(digit, '1'..='9')).map(|digit| digit as u8 - b'1');
    alt((value(9, tag("10")), digit)).parse(input)
}

fn capture(input: &str) -> Parsed<'_, Flags> {
    value(Flags::CAPTURE, one_of("x:×хχX*")).parse(input)
}

fn separator(input: &str) -> Parsed<'_, Flags> {
    alt((capture, value(Flags::DASH, dash), success(Flags::NONE))).parse(input)
}

fn target(input: &str) -> Parsed<'_, (Flags, Coord)> {
    (separator, (file, rank).map(|(file, rank)| Coord::new(file, rank))).parse(input)
}

pub(crate) fn piece_letter(input: &str) -> Parsed<'_, Glyph> {
    // The Russian pairs, typed in either script.
    let pair = alt((
        value("Кр", (one_of("КK"), one_of("рpР"))),
        value("Кб", (one_of("КK"), one_of("бБ"))),
        value("Фр", (char('Ф'), one_of("рpР"))),
    ));
    let figurine = satisfy(|glyph| matches!(glyph, '♔'..='♟'))
        .map(|glyph| ["♔", "♕", "♖", "♗", "♘", "♙"][(glyph as usize - '♔' as usize) % 6]);
    let emoji_selector = opt(one_of("\u{fe0e}\u{fe0f}"));
    let single = recognize(satisfy(char::is_uppercase));
    alt((pair, terminated(figurine, emoji_selector), single)).map_opt(Glyph::of).parse(input)
}

fn mans_move(input: &str) -> Parsed<'_, Spelled> {
    const ANY: u8 = Written::ANY;
    // The inventor's letter for a pawn (N0), which like its figurine is one in every language.
    let small_p = value("♙", char('p')).map_opt(Glyph::of);
    let (input, letter) = opt(alt((piece_letter, small_p))).parse(input)?;
    let has_letter = letter.is_some();
    // As in `cd` for cxd5.
    let short_capture = verify((file, opt(capture), file), |(from, _, to)| from.abs_diff(*to) == 1)
        .map(|(from, _, to)| (from, ANY, (Flags::CAPTURE, Coord::new(to, ANY))));
    let (input, (from_file, from_rank, (separator, to))) = alt((
        (origin_file, rank, target),
        (origin_file, success(ANY), target),
        verify((success(ANY), rank, target), |_| has_letter),
        verify((success(ANY), success(ANY), target), |(.., (flags, _))| {
            has_letter || *flags != Flags::DASH
        }),
        verify(short_capture, |_| !has_letter),
    ))
    .parse(input)?;

    let in_coordinates = from_file != ANY && from_rank != ANY;
    let may_be_lower_case = !has_letter && (in_coordinates || matches!(to.rank, 0 | 7 | 9));
    let (input, ((last, marks), ending)) = alt((
        (success((Glyph::NONE, Flags::NONE)), ending_without_letter),
        (last_letter(may_be_lower_case), ending),
    ))
    .parse(input)?;
    let flags = separator.with(marks).with(ending);
    Ok((
        input,
        Spelled { letter: letter.unwrap_or_default(), from_file, from_rank, to, last, flags },
    ))
}

fn set_off_letter(input: &str) -> Parsed<'_, (Glyph, Flags)> {
    let letter = || alt((piece_letter.map(|glyph| (glyph, Flags::NONE)), lower_case_letter));
    alt((preceded(one_of("=/"), letter()), delimited(char('('), letter(), char(')'))))
        .map(|(glyph, flags)| (glyph, flags.with(Flags::PROMOTES)))
        .parse(input)
}

fn lower_case_letter(input: &str) -> Parsed<'_, (Glyph, Flags)> {
    satisfy(|letter| letter.is_ascii_lowercase())
        .map_opt(|letter| Glyph::of(letter.to_ascii_uppercase().encode_utf8(&mut [0; 4])))
        .map(|glyph| (glyph, Flags::LOWER_CASE))
        .parse(input)
}

fn last_letter(may_be_lower_case: bool) -> impl Fn(&str) -> Parsed<'_, (Glyph, Flags)> {
    move |input| {
        let lower_case = cond(may_be_lower_case, lower_case_letter).map_opt(|letter| letter);
        alt((set_off_letter, piece_letter.map(|glyph| (glyph, Flags::NONE)), lower_case))
            .parse(input)
    }
}

fn ending_without_letter(input: &str) -> Parsed<'_, Flags> {
    preceded(not(set_off_letter), ending).parse(input)
}

/// What may follow the squares and letters: a late capture sign, `e.p.`, and a check mark.
fn ending(input: &str) -> Parsed<'_, Flags> {
    if input.starts_with([' ', '\n', '\r', '?', '!', ')']) {
        return Ok((input, Flags::NONE));
    }
    let late_capture = value(Flags::CAPTURE, char(':'));
    let attached_mark = alt((mark, value(Marked::Mate, (one_of("xх×XХ"), boundary))));
    let (rest, (capture, en_passant, mark)) =
        (opt(late_capture), opt(en_passant), opt(attached_mark)).parse(input)?;
    // Only a mark parts a move from a word that is glued to it.
    let (rest, _) = cond(mark.is_none(), boundary).parse(rest)?;
    let flags = [capture, en_passant, mark.map(Flags::of_mark)];
    Ok((rest, flags.into_iter().flatten().fold(Flags::NONE, Flags::with)))
}

pub(crate) fn en_passant(input: &str) -> Parsed<'_, Flags> {
    const SPELLINGS: &[(&str, ())] = &[
        ("e.p.", ()),
        ("e. p.", ()),
        ("e.p", ()),
        ("ep.", ()),
        ("ep", ()),
        ("(ep)", ()),
        ("(e.p.)", ()),
        ("e/p", ()),
    ];
    value(Flags::EN_PASSANT, (lookup(SPELLINGS), boundary)).parse(input)
}

pub(crate) fn mark(input: &str) -> Parsed<'_, Marked> {
    let sign = alt((
        value(
            Marked::Mate,
            alt((
                tag("#"),
                tag("+#"),
                tag("‡"),
                tag("≠"),
                terminated(alt((tag("mate"), tag("мат"))), boundary),
            )),
        ),
        value(Marked::Double, (char('+'), not(evaluation), char('+'))),
        value(Marked::Check, alt((tag("+"), tag("†"), terminated(tag("ch"), boundary)))),
    ));
    preceded(not(evaluation), sign).parse(input)
}
