//! `illegal-move`, `ambiguous-move`, `wrong-suffix` and `unreadable-move`

use das_parser::{Kind, Record, Spelling, read_move};
use das_record::{Board, Code, Diagnostic, Glyph, Key, quote};
use das_rules::{AnyPosition, Move, Reason, San, Unresolved, Variant, why};

use super::Case;
use crate::{
    notice::{About, Notice},
    replay::{Reading, Replayed, replay},
    suggest::Named,
};

const LETTER_HELP: &str =
    "mend the letter, or name the record's language with `--lang` or a PieceLetters tag";

/// Also notes in `named` the moves that the diagnostic names.
pub(super) fn unresolved(
    case: &Case<'_>,
    notice: &Notice,
    line: &[Move],
    san: &San,
    fault: &Unresolved,
    named: &mut Named,
) -> Diagnostic {
    let start = case.reading.start;
    let mut why = why(start, line, san, fault, case.reading.alphabet.language.letters());
    if matches!(why.reason, Reason::NotInThisGame | Reason::NoSuchSquare)
        && start.variant() != Variant::Das
        && !replays_further_as_das(case)
    {
        let is_letter = why.reason == Reason::NotInThisGame && matches!(san, San::Move(_));
        why.help = is_letter.then(|| LETTER_HELP.to_owned());
        if is_letter {
            why.label = "its letter names no piece of this game in English".to_owned();
        }
    }
    let code = match fault {
        Unresolved::Illegal => Code::IllegalMove,
        Unresolved::Ambiguous(_) => Code::AmbiguousMove,
        Unresolved::WrongSuffix(_) => Code::WrongSuffix,
    };
    let board = (!why.squares.is_empty())
        .then(|| Box::new(Board { setup: case.after(line).setup(), marked: why.squares }));
    *named = Named { in_message: why.candidates, in_help: why.offered };
    let diagnostic = case.about(notice, code, &why.summary);
    Diagnostic { label: why.label, notes: why.notes, help: why.help, board, ..diagnostic }
}

/// Whether a failed move needs no search for another spelling: it is right under the other reading
/// of S5, or its letter for riders fits several men, each of which could make it.
pub(super) fn has_a_reading(case: &Case<'_>, notice: &Notice) -> bool {
    let About::Unresolved { line, san, .. } = &notice.about else { return false };
    let AnyPosition::Das(position) = case.after(line) else { return false };
    [position, position.read_otherwise()].iter().any(|reading| reading.resolve(san).is_ok())
}

/// One odd letter or square is more likely a slip, or another language, than a sign of Das.
fn replays_further_as_das(case: &Case<'_>) -> bool {
    let (start, mut replayed) = (AnyPosition::start(Variant::Das), Replayed::default());
    case.record.tag(Key::Fen).is_none() && case.record.spelling == Spelling::Algebraic && {
        replay(case.record, Reading { start, ..case.reading }, &mut (), &mut replayed);
        replayed.moves > case.replayed.moves
    }
}

pub(super) fn unknown_letter(case: &Case<'_>, notice: &Notice, glyph: Glyph) -> Diagnostic {
    let language = case.reading.alphabet.language;
    let letters = &language.letters()[2..if case.end.variant() == Variant::Das { 16 } else { 7 }];
    let mut letters = letters.to_vec();
    letters.sort_unstable();
    letters.dedup();
    let fault = format!("has the letter {}, which names no piece", glyph.text());
    case.about(notice, Code::UnreadableMove, &fault)
        .note(format!("the {language} letters are {}", letters.join(" ")))
        .help(LETTER_HELP)
}

pub(super) fn unreadable(case: &Case<'_>, notice: &Notice) -> Diagnostic {
    let word = case.word(notice);
    if word.starts_with('}') {
        let stray = case.at(notice, Code::UnreadableMove, "this `}` closes no comment");
        return stray.help("remove it, or add the `{` that it belongs to");
    }
    let help = match word.chars().next() {
        _ if is_before_stray_brace(case, notice) => {
            "a later `}` closes no comment, so its `{` may be missing here"
        }
        _ if case.record.spelling == Spelling::Descriptive => {
            "write a move as `N-KB3`, `PxP`, `P-K8(Q)` or `O-O`, and a remark in braces"
        }
        _ if case.record.spelling == Spelling::Numeric => {
            "write a move as four digits from 1 to 8, such as `5254`, and a remark in braces"
        }
        Some(first @ 'a'..='z') if is_move_with_capital(first, word) => {
            "write a piece's letter as a capital"
        }
        Some('[') => {
            "write a tag as `[Name \"value\"]` above the moves, a variation in `( )` and a remark in `{ }`"
        }
        Some('$') => "a NAG is `$` and a number up to 255",
        Some('%') => "`%` hides a line only in the first column",
        _ if word.contains('@') => {
            "drops belong to other variants; name the variant in a Variant tag"
        }
        _ if word.contains(|digit: char| digit.is_ascii_digit()) => {
            "write a move as `Nf3`, `exd5`, `e8=Q` or `O-O`, and a remark in braces"
        }
        _ => "put a remark in braces: `{like this}`",
    };
    let (number, side) = case.turn(notice.ply);
    case.at(notice, Code::UnreadableMove, format!("{} cannot be read as a move", quote(word)))
        .label(format!("{side}'s move {number} is due here"))
        .help(help)
}

pub(crate) fn not_for_das(record: &Record) -> Diagnostic {
    let name = if record.spelling == Spelling::Numeric { "ICCF numeric" } else { "descriptive" };
    let first = record.tokens.iter().find(|token| token.kind.is_move());
    let message = format!("the moves are in {name} notation, which Das chess doesn't have");
    Diagnostic::new(Code::UnreadableMove, first.map(|it| it.span).unwrap_or_default(), message)
        .note("that notation names only the squares and men of orthodox chess")
        .help("write the moves in algebraic notation, or mend the Variant tag")
        .at_ply(1)
}

fn is_before_stray_brace(case: &Case<'_>, notice: &Notice) -> bool {
    let rest = case.record.tokens.iter().skip(notice.token);
    rest.take_while(|token| token.kind != Kind::Comment)
        .any(|token| token.kind == Kind::Unreadable && token.span.of(case.text).contains('}'))
}

fn is_move_with_capital(first: char, word: &str) -> bool {
    "kqrbn".contains(first)
        && read_move(&word.replacen(first, &first.to_uppercase().to_string(), 1)).is_some()
}
