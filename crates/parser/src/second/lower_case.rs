//! Piece letters in lower case. `nf6` has one reading, but `bxc3` may be a pawn's or a Bishop's.

use das_record::{Glyph, Language, Span};
use das_rules::{Coord, Role, Written};

use super::Loose;
use crate::{Flags, Kind, Record, Spelled, Spelling, spelling::any_move};

/// The length of the move at the start of a text, and what it says if its first letter is a capital.
fn as_piece_move(text: &str, language: Language) -> Option<(usize, Spelled)> {
    const LONGEST_MOVE: usize = 20;
    let mut letters = text.chars();
    let first = letters.next().filter(|first| first.is_lowercase())?;
    let capital = first.to_uppercase().next()?;
    let glyph = Glyph::of(capital.encode_utf8(&mut [0; 4]))?;
    language.role(glyph).filter(|&role| role.is_orthodox() && role != Role::Pawn)?;
    let word = String::from_iter([capital].into_iter().chain(letters.take(LONGEST_MOVE)));
    match any_move(&word) {
        Ok((rest, Kind::Move(spelled))) => {
            Some((word.len() - rest.len() - capital.len_utf8() + first.len_utf8(), spelled))
        }
        _ => None,
    }
}

/// The length and the kind of a move that can only be a piece's.
pub(super) fn certain(text: &str, language: Language) -> Option<(usize, Kind)> {
    let (len, spelled) = as_piece_move(text, language)?;
    // No pawn starts from the file `r`, which lies outside the board of Das.
    let is_plain =
        matches!(any_move(text), Ok((_, Kind::Move(it))) if it.from_file != Coord::RIGHT);
    (!is_plain).then_some((len, Kind::Move(spelled)))
}

/// Gives both readings to the moves of a side that writes piece letters in lower case. Returns the
/// places of those that show the habit, since no pawn's move is written so.
pub(super) fn loosen(text: &str, record: &mut Record, language: Language) -> Vec<Span> {
    #[derive(Default)]
    struct Side {
        has_capitals: bool,
        has_small_letters: bool,
        doubtful: Vec<(usize, [Spelled; 2])>,
    }
    let (mut sides, mut turn, mut enclosing) = (<[Side; 2]>::default(), 0, Vec::new());
    for (index, token) in record.tokens.iter().enumerate() {
        let (side, word) = (&mut sides[turn], token.span.of(text));
        match token.kind {
            Kind::Open => enclosing.push(turn),
            Kind::Close => turn = enclosing.pop().unwrap_or(turn),
            Kind::Move(own) if own.letter != Glyph::NONE => {
                let is_small = word.starts_with(char::is_lowercase);
                side.has_small_letters |= is_small;
                side.has_capitals |= !is_small;
            }
            Kind::Move(own) if own.from_file != Written::ANY && own.from_rank == Written::ANY => {
                let piece = as_piece_move(word, language);
                side.doubtful.extend(piece.map(|(_, piece)| (index, [own, piece])));
            }
            _ => {}
        }
        turn ^= usize::from(
            token.kind.is_move() || matches!(token.kind, Kind::Open | Kind::Unreadable),
        );
    }

    let is_no_pawns = |pawn: &Spelled| {
        pawn.from_file.abs_diff(pawn.to.file) != 1 || !pawn.flags.has(Flags::CAPTURE)
    };
    let shows_habit = |side: &Side| {
        side.has_small_letters || side.doubtful.iter().any(|(_, [pawn, _])| is_no_pawns(pawn))
    };
    let mut places = Vec::new();
    if record.spelling != Spelling::Algebraic || !sides.iter().any(shows_habit) {
        return places;
    }
    let habitual = sides.iter().filter(|side| side.has_small_letters || !side.has_capitals);
    for &(index, readings @ [pawn, _]) in habitual.flat_map(|side| &side.doubtful) {
        let kind = record.keep(Loose::Either(readings), pawn.flags);
        record.tokens[index].kind = kind;
        places.extend(is_no_pawns(&pawn).then_some(record.tokens[index].span));
    }
    places
}
