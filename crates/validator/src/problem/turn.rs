//! Who starts in help play. Diagram editors give White the move, whatever the stipulation.

use das_parser::Record;
use das_record::{
    Code, Diagnostic, Key, Language, Severity,
    problem::{Claim, Provable},
};
use das_rules::{AnyPosition, Setup};

use crate::{
    Assumptions,
    guess::usual_alphabet,
    replay::{Reading, Replayed, replay},
    start::Starts,
};

/// Gives the move to the side that starts by convention, unless the record shows that its FEN is
/// meant as it stands, and says which was done.
#[cold]
pub(crate) fn settle_turn(
    text: &str,
    record: &Record,
    claim: &Claim,
    assumed: &Assumptions,
    language: Option<Language>,
    starts: &mut Starts,
) -> Option<Diagnostic> {
    let Starts::Given(starts) = starts else { return None };
    let stipulation = claim.stipulation.and_then(Provable::new)?;
    let (given, usual) = (starts.first()?.position, stipulation.conventional_starter());
    if !stipulation.is_help() || given.turn() == usual || claim.confirms_turn {
        return None;
    }
    let turn = |position: &AnyPosition| {
        let setup = Setup { turn: usual, passed: Vec::new(), ..position.setup() };
        AnyPosition::from_setup(&setup, position.variant()).ok().map(|(position, _)| position)
    };
    let legal_moves = |start: &AnyPosition| {
        let (alphabet, mut replayed) = (usual_alphabet(language, start, true), Replayed::default());
        replay(record, Reading { start, alphabet, is_problem: true }, &mut (), &mut replayed);
        replayed.moves
    };
    let (fen, span) = record.value(Key::Fen, text)?;
    let names_turn = fen.split_whitespace().nth(1).is_some();
    let is_meant = assumed.keeps_turn && names_turn || !given.setup().passed.is_empty();
    let say = |message| Diagnostic::new(Code::StartingSide, span, message);
    let turned =
        turn(&given).filter(|turned| !is_meant && legal_moves(turned) >= legal_moves(&given));
    let Some(turned) = turned else {
        let message = format!(
            "{} starts this {stipulation}, as the FEN says, though by convention {usual} does",
            !usual
        );
        return Some(say(message).severity(Severity::Note));
    };
    for start in starts {
        start.position = turn(&start.position).unwrap_or(start.position);
    }
    let mut message = format!("{usual} starts this {stipulation}, as is the convention");
    if names_turn {
        message += &format!(", though the FEN has {} to move", !usual);
    }
    let help =
        format!("write `{}`; or, if {} does start, print the solution", turned.fen(), !usual);
    Some(say(message).help(help))
}
