//! Failed moves whose cause lies in the way that they are typed, and not on the board.

use std::collections::BTreeSet;

use das_parser::{Kind, read_move};
use das_record::Glyph;
use das_rules::{Color, Move, Variant};

use super::Case;
use crate::{
    guess::letters_of,
    notice::{About, Notice},
};

/// How to mend the move, where the cause is plain enough to need no search.
pub(super) fn help(case: &Case<'_>, notice: &Notice) -> Option<String> {
    let span = case.token(notice.token).span;
    let word = span.of(case.text);
    match &notice.about {
        About::Unresolved { line, .. } => spaced(word, case.text.get(span.end as usize..)?)
            .or_else(|| early_variation(case, notice))
            .or_else(|| other_letter(case, word, line))
            .or_else(|| frigate(case, word, line)),
        About::Unreadable => lost_figurine(word),
        _ => None,
    }
}

/// `e2 - e4` is read as two moves, since some typists part moves with a dash.
fn spaced(word: &str, following: &str) -> Option<String> {
    let mut words = following.split_whitespace().take(2);
    let (sign, target) = (words.next()?, words.next()?.trim_end_matches(['!', '?', ',', '.', ')']));
    let joined = format!("{word}{sign}{target}");
    (sign.chars().count() == 1 && !sign.contains(char::is_numeric) && read_move(&joined).is_some())
        .then(|| format!("if this is one move, write it without spaces: {joined}"))
}

/// A variation whose first number is that of the move after the one that it replaces.
fn early_variation(case: &Case<'_>, notice: &Notice) -> Option<String> {
    let [open, number] = case.record.tokens.get(notice.token.checked_sub(2)?..)?.first_chunk()?;
    let (value, side) = case.turn(notice.ply + 1);
    let is_early = open.kind == Kind::Open
        && number.kind == Kind::Number { value, black: side == Color::Black };
    is_early.then(|| {
        format!(
            "a variation replaces the move before it, so put this one after {side}'s move {value}"
        )
    })
}

/// `bc4` for `Bc4`, and the German or problemist's `Sf3` for `Nf3`.
fn other_letter(case: &Case<'_>, word: &str, line: &[Move]) -> Option<String> {
    let is_orthodox = case.end.variant() != Variant::Das;
    let (letter, why) = match word.split_at_checked(1)? {
        ("b", rest) if !rest.starts_with(char::is_numeric) => {
            ("B", "a piece's letter is a capital")
        }
        ("S", _) if is_orthodox && is_plainly_english(case) => {
            ("N", "the other letters are English, where the Knight is N")
        }
        _ => return None,
    };
    let meant = format!("{letter}{}", word.get(1..)?);
    if_legal(case, &meant, line, why)
}

/// `К:b1Ф` for `К:b1Фр`, and `Фb5` for `Фрb5`.
fn frigate(case: &Case<'_>, word: &str, line: &[Move]) -> Option<String> {
    let meant = Some(word.replacen('Ф', "Фр", 1)).filter(|meant| meant != word)?;
    if_legal(case, &meant, line, "Ф is the Queen, and the Frigate is Фр")
}

fn if_legal(case: &Case<'_>, meant: &str, line: &[Move], why: &str) -> Option<String> {
    case.after(line).resolve(&case.reading.alphabet.san(read_move(meant)?).ok()?).ok()?;
    Some(format!("{why}: write {meant}"))
}

/// Whether the record has a Q, B or N, and no foreign letter but S.
fn is_plainly_english(case: &Case<'_>) -> bool {
    let letters = case.record.tokens.iter().flat_map(|token| letters_of(token.kind));
    let letters = BTreeSet::from_iter(letters.map(Glyph::text).filter(|&letter| letter != "S"));
    letters.iter().all(|letter| "KQRBNP".contains(letter))
        && letters.iter().any(|letter| "QBN".contains(letter))
}

/// Programs save a figurine that they lack as `?` or `□`, and symbol fonts as a private character.
fn lost_figurine(word: &str) -> Option<String> {
    let is_stand_in = |sign| matches!(sign, '?' | '□' | '\u{fffd}' | '\u{e000}'..='\u{f8ff}');
    let rest = word.trim_start_matches(is_stand_in);
    (rest.len() < word.len() && read_move(&format!("N{}", rest.trim_end_matches(['!', '?']))).is_some())
        .then(|| "a figurine may have been lost here; write the piece's letter, or save the original as UTF-8".to_owned())
}
