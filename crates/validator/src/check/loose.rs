//! `illegal-move` and `ambiguous-move`, for moves that may fit several legal ones.

use das_record::{Board, Code, Diagnostic};
use das_rules::{Described, Move, San, Target, Unresolved, why, with_position};

use super::{Case, failed_move::unresolved};
use crate::{notice::Notice, suggest::Named};

/// `B-QN5 (Bb5) or B-KN5 (Bg5)`
fn alternatives(case: &Case<'_>, line: &[Move], moves: &[Move]) -> String {
    let position = case.after(line);
    let name = |&legal: &Move| {
        let own = with_position!(&position, position => case.spell(position, line, legal));
        let standard = position.notate(legal).spelled(case.reading.alphabet.language.letters());
        if own == standard { own } else { format!("{own} ({standard})") }
    };
    Vec::from_iter(moves.iter().map(name)).join(" or ")
}

pub(super) fn settled(
    case: &Case<'_>,
    notice: &Notice,
    line: &[Move],
    fits: &[Move],
) -> Diagnostic {
    let (taken, others) = fits.split_at(fits.len().min(1));
    let [taken, others] = [taken, others].map(|moves| alternatives(case, line, moves));
    let fault = format!("is read as {taken}, but could also be {others}");
    case.about(notice, Code::AmbiguousMove, &fault)
        .warning()
        .label("only this reading agrees with the rest of the record")
        .help("write the move so that it fits no other")
}

pub(super) fn ambiguous(
    case: &Case<'_>,
    notice: &Notice,
    line: &[Move],
    fits: &[Move],
) -> Diagnostic {
    let fault = Unresolved::Ambiguous(fits.to_vec());
    let plain = unresolved(case, notice, line, &San::Null, &fault, &mut Named::default());
    let message = format!("{} could be {}", case.written(notice), alternatives(case, line, fits));
    Diagnostic { message, ..plain }.note("the later moves do not tell which")
}

/// Explains each thing that the move may mean as if it were written in algebraic notation.
pub(super) fn illegal(
    case: &Case<'_>,
    notice: &Notice,
    line: &[Move],
    said: &Described,
    named: &mut Named,
) -> Diagnostic {
    let position = case.after(line);
    let meanings = with_position!(&position, position => said.meanings(position, line));
    let mut illegal = (meanings.iter().map(|&written| San::Move(written)))
        .filter(|san| position.resolve(san) == Err(Unresolved::Illegal));
    if let Some(first) = illegal.next() {
        let (start, letters) = (case.reading.start, case.reading.alphabet.language.letters());
        let diagnostic = unresolved(case, notice, line, &first, &Unresolved::Illegal, named)
            .note(format!("in algebraic notation it is {first}"));
        return illegal.fold(diagnostic, |diagnostic, other| {
            let label = why(start, line, &other, &Unresolved::Illegal, letters).label;
            diagnostic.note(format!("nor can it be {other}: {label}"))
        });
    }
    let (us, mover) = (position.turn(), said.mover);
    let label = match said.target {
        Target::Man(man) if meanings.is_empty() => {
            format!("no {mover} of {us}'s attacks a {man} of {}'s", !us)
        }
        _ => format!("{us} can make such a move, but not with a {mover}"),
    };
    let board = Some(Box::new(Board { setup: position.setup(), marked: Vec::new() }));
    Diagnostic { board, label, ..case.about(notice, Code::IllegalMove, "fits no legal move") }
}
