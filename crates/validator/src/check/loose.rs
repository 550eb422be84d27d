//! `illegal-move` and `ambiguous-move`, for moves that may fit several legal ones.

use das_record::{Board, Code, Diagnostic, Severity};
use das_rules::{Described, Move, San, Target, Unresolved, why, with_position};

use super::{Case, failed_move};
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
    let message = format!(
        "{} is read as {}, but could also be {}",
        case.written(notice),
        alternatives(case, line, taken),
        alternatives(case, line, others)
    );
    Diagnostic::new(Code::AmbiguousMove, case.token(notice.token).span, message)
        .severity(Severity::Warning)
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
    let (plain, _) = failed_move::unresolved(case, notice, line, &San::Null, &fault);
    let message = format!("{} could be {}", case.written(notice), alternatives(case, line, fits));
    Diagnostic { message, ..plain }.note("the later moves do not tell which")
}

/// Explains each thing that the move may mean as if it were written in algebraic notation.
pub(super) fn illegal(
    case: &Case<'_>,
    notice: &Notice,
    line: &[Move],
    said: &Described,
) -> (Diagnostic, Named) {
    let position = case.after(line);
    let meanings = with_position!(&position, position => said.meanings(position, line));
    let mut illegal = (meanings.iter().map(|&written| San::Move(written)))
        .filter(|san| position.resolve(san) == Err(Unresolved::Illegal));
    let explain =
        |san: &San| failed_move::unresolved(case, notice, line, san, &Unresolved::Illegal);
    if let Some(first) = illegal.next() {
        let (start, letters) = (case.reading.start, case.reading.alphabet.language.letters());
        let (diagnostic, named) = explain(&first);
        let diagnostic = diagnostic.note(format!("in algebraic notation it is {first}"));
        let diagnostic = illegal.fold(diagnostic, |diagnostic, other| {
            let label = why(start, line, &other, &Unresolved::Illegal, letters).label;
            diagnostic.note(format!("nor can it be {other}: {label}"))
        });
        return (diagnostic, named);
    }
    let (us, mover) = (position.turn(), said.mover);
    let label = match said.target {
        Target::Man(man) if meanings.is_empty() => {
            format!("no {mover} of {us}'s attacks a {man} of {}'s", !us)
        }
        _ => format!("{us} can make such a move, but not with a {mover}"),
    };
    let message = format!("{} fits no legal move", case.written(notice));
    let board = Some(Box::new(Board { setup: position.setup(), marked: Vec::new() }));
    let diagnostic = Diagnostic::new(Code::IllegalMove, case.token(notice.token).span, message);
    (Diagnostic { board, label, ..diagnostic }, Named::default())
}
