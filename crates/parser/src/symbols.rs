//! The grammar of what stands between moves: numbers, results and annotation symbols.

use das_record::Outcome;
use das_rules::Color;
use nom::{
    IResult, Parser,
    branch::alt,
    bytes::complete::{tag, take_while_m_n, take_while1},
    character::complete::{char, multispace0, one_of, satisfy, u8 as byte},
    combinator::{not, opt, peek, recognize, value},
    sequence::{preceded, terminated},
};

use crate::Kind;

pub(crate) type Parsed<'t, T> = IResult<&'t str, T, ()>;

pub(crate) fn is_dash(character: char) -> bool {
    matches!(character, '-' | '\u{2010}'..='\u{2015}' | '−')
}

pub(crate) fn dash(input: &str) -> Parsed<'_, char> {
    satisfy(is_dash).parse(input)
}

/// Succeeds where a word may end.
pub(crate) fn boundary(input: &str) -> Parsed<'_, ()> {
    not(satisfy(|next| next.is_alphanumeric() || matches!(next, '♔'..='♟'))).parse(input)
}

/// The first entry that the input starts with, where a `-` in the table stands for any dash.
pub(crate) fn lookup<T: Copy>(
    table: &'static [(&'static str, T)],
) -> impl Fn(&str) -> Parsed<'_, T> {
    move |input| {
        let after = |symbol: &str| {
            let mut rest = input.chars();
            let mut takes = |wanted| {
                rest.next().is_some_and(|found| found == wanted || wanted == '-' && is_dash(found))
            };
            symbol.chars().all(&mut takes).then_some(rest.as_str())
        };
        // Most entries are ruled out by their first byte.
        let first = input.bytes().next();
        let may_fit =
            |(symbol, _): &&(&str, T)| symbol.bytes().next() == first || symbol.starts_with('-');
        table
            .iter()
            .filter(may_fit)
            .find_map(|&(symbol, meaning)| Some((after(symbol)?, meaning)))
            .ok_or(nom::Err::Error(()))
    }
}

/// Full stops and ellipses; the value says whether they amount to an ellipsis.
pub(crate) fn dots(input: &str) -> Parsed<'_, bool> {
    take_while1(|character| matches!(character, '.' | '…'))
        .map(|dots: &str| dots.len() > 1)
        .parse(input)
}

/// `12`, `12.`, `12...` or `12:`.
pub(crate) fn number(input: &str) -> Parsed<'_, Kind> {
    let digit = |character: char| character.is_ascii_digit();
    let digits =
        terminated(take_while_m_n(1, 10, digit), not(satisfy(digit))).map_res(str::parse::<u32>);
    (digits, opt(alt((dots, value(false, (char(':'), not(satisfy(digit))))))))
        .map(|(value, black)| Kind::Number { black: black == Some(true), value })
        .parse(input)
}

/// The symbols that programs also put in place of a figurine.
pub(crate) const LOST_FIGURINES: [char; 2] = ['?', '□'];

const SUFFIXES: &[(&str, u8)] = &[
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("!", 1),
    ("?", 2),
    ("‼", 3),
    ("⁇", 4),
    ("⁉", 5),
    ("⁈", 6),
];

#[rustfmt::skip]
const EVALUATIONS: &[(&str, u8)] = &[
    ("+--", 20), ("--+", 21), ("+/-", 16), ("-/+", 17), ("+/=", 14), ("=/+", 15), ("=/∞", 44),
    ("+-", 18), ("-+", 19), ("+=", 14), ("=+", 15), ("=∞", 44), ("=", 10), ("∞", 13),
    ("⩲", 14), ("⩱", 15), ("±", 16), ("∓", 17), ("□", 7), ("⨀", 22), ("⊙", 22), ("⟳", 32),
    ("↑", 36), ("→", 40), ("⇆", 132), ("⇄", 132), ("⨁", 138), ("⊕", 138), ("∆", 140), ("Δ", 140),
    ("⌓", 142), ("≥", 142), (">=", 142), ("≤", 143), ("<=", 143),
];

/// Whether a NAG is White's of a pair, and was written as the symbol that stands for both.
pub(crate) fn is_sided(nag: u8, written: &str) -> bool {
    matches!(nag, 22 | 32 | 36 | 40 | 44 | 132 | 138) && !written.starts_with('$')
}

/// The NAG of a symbol after a move. It is about the mover, but for zugzwang, which befalls the
/// side that has to move next.
pub fn nag_after(mover: Color, nag: u8, written: &str) -> u8 {
    const ZUGZWANG: u8 = 22;
    let side = if nag == ZUGZWANG { !mover } else { mover };
    nag + u8::from(is_sided(nag, written) && side == Color::Black)
}

pub(crate) fn evaluation(input: &str) -> Parsed<'_, u8> {
    lookup(EVALUATIONS)(input)
}

/// `$14`, `!?` or `+=`.
pub(crate) fn nag(input: &str) -> Parsed<'_, u8> {
    const WORDS: &[(&str, u8)] = &[("TN", 146), ("(N)", 146), ("RR", 145)];
    // Before a square, `N` is a Knight that has lost its move.
    let square_follows = (
        multispace0,
        satisfy(|next| next.is_lowercase() || matches!(next, ':' | '×' | '@') || is_dash(next)),
    );
    let novelty = value(146, (char('N'), peek(one_of(" \r\n){")), not(square_follows)));
    let word = terminated(alt((preceded(char('$'), byte), lookup(WORDS), novelty)), boundary);
    // A run of `=` is a ruled line.
    alt((word, lookup(SUFFIXES), terminated(evaluation, not(char('='))))).parse(input)
}

/// The mark of a draw offer on a scoresheet. PGN has no NAG for it, so it is kept as a comment.
pub const DRAW_OFFER: &str = "(=)";

/// A result as it was spelled.
#[derive(Clone, Copy)]
pub(crate) struct Score {
    pub(crate) outcome: Outcome,
    /// Whether it is a forfeit or a penalty, which no standard result tells in full.
    pub(crate) is_forfeit: bool,
}

const FORFEITS: &[(&str, Outcome)] = &[
    ("+:-", Outcome::WhiteWins),
    ("-:+", Outcome::BlackWins),
    ("-:-", Outcome::Unknown),
    ("1F-0F", Outcome::WhiteWins),
    ("0F-1F", Outcome::BlackWins),
    ("0F-0F", Outcome::Unknown),
    ("1-0ff", Outcome::WhiteWins),
    ("0-1ff", Outcome::BlackWins),
    ("1-0F", Outcome::WhiteWins),
    ("0-1F", Outcome::BlackWins),
];

/// Forfeits that elsewhere are an evaluation or a castling.
const DOUBTFUL_FORFEITS: &[(&str, Outcome)] = &[
    ("+--", Outcome::WhiteWins),
    ("--+", Outcome::BlackWins),
    ("+/-", Outcome::WhiteWins),
    ("-/+", Outcome::BlackWins),
    ("-/-", Outcome::Unknown),
    ("+-", Outcome::WhiteWins),
    ("-+", Outcome::BlackWins),
    ("0-0", Outcome::Unknown),
    ("0:0", Outcome::Unknown),
];

pub(crate) fn result(input: &str) -> Parsed<'_, Score> {
    // One look rules out most words, where trying each spelling would be slow.
    peek(satisfy(|first| {
        matches!(first, '0' | '1' | 'O' | '½' | '*' | '=' | '+') || is_dash(first)
    }))
    .parse(input)?;
    let space = || opt(one_of(" \u{a0}"));
    let versus = || recognize((space(), alt((dash, char(':'))), space()));
    let half = || alt((tag("1/2"), tag("½"), tag("1⁄2"), tag("0.5"), tag("0,5")));
    let played = alt((
        value(Outcome::WhiteWins, (char('1'), versus(), one_of("0O"))),
        value(Outcome::BlackWins, (one_of("0O"), versus(), char('1'))),
        value(Outcome::Draw, (half(), versus(), half())),
        value(Outcome::Draw, alt((tag("1/2"), tag("½"), tag("=:="), tag("=-=")))),
        value(Outcome::Unknown, char('*')),
    ));
    let forfeit = lookup(FORFEITS).map(|outcome| Score { outcome, is_forfeit: true });
    // Half a point for one side and none for the other is neither a win nor a draw.
    let unequal = alt((
        recognize((half(), versus(), one_of("0O"), not(one_of(".,").and(char('5'))))),
        recognize((one_of("0O"), versus(), half())),
    ));
    let penalty = value(Score { outcome: Outcome::Unknown, is_forfeit: true }, unequal);
    let score = alt((forfeit, penalty, played.map(|outcome| Score { outcome, is_forfeit: false })));
    terminated(score, (boundary, not(dash), not(one_of("*/")))).parse(input)
}

/// Reads a text that is known to be a result, such as a tag's value, and says whether it is a
/// forfeit.
#[inline]
pub fn read_result(text: &str) -> Option<(Outcome, bool)> {
    if let Some(outcome) = Outcome::from_standard(text) {
        return Some((outcome, false));
    }
    if let Some((outcome, "")) = crate::worded_result::read(text.trim()) {
        return Some((outcome, false));
    }
    let doubtful = lookup(DOUBTFUL_FORFEITS).map(|outcome| Score { outcome, is_forfeit: true });
    match alt((result, doubtful)).parse(text.trim()) {
        Ok(("", score)) => Some((score.outcome, score.is_forfeit)),
        _ => None,
    }
}
