//! A proof game's printed moves, which lead from the usual start to the diagram in its FEN.

use das_parser::Record;
use das_record::{
    Code, Diagnostic, Game, Key,
    problem::{Claim, Genre, Stipulation},
};
use das_rules::{Coord, Move, Setup};

use super::judge::list;
use crate::{Assumptions, with_spare};

/// The stipulation, if it asks for a game from the usual start, and the record prints one.
pub(super) fn printed(claim: &Claim, record: &Record) -> Option<Stipulation> {
    let is_plain = |it: &Stipulation| it.genre() == Genre::ProofGame && !it.is_series();
    let has_own_start = claim.spelling.contains('>');
    let asked = claim.stipulation.filter(|it| is_plain(it) && !has_own_start);
    asked.filter(|_| claim.obstacles.len() == 1 && record.tokens.iter().any(|it| it.kind.is_move()))
}

/// Replays the printed game, and says whether it is all that was asked.
pub(super) fn check(game: &Game, claim: &Claim, out: &mut Vec<Diagnostic>) -> Option<bool> {
    claim.stipulation.filter(|asked| asked.genre() == Genre::ProofGame)?;
    let diagram = game.value(Key::Fen)?.parse::<Setup>().ok()?;
    let asked = with_spare(|spare| printed(claim, spare.parser.parse(game.source())))?;

    // Without its FEN the record is a game from the usual start, and every place stays the same.
    let mut text = game.source().to_owned();
    let fen = game.tag(Key::Fen)?.span.range();
    text.get(fen.clone())?;
    text.replace_range(fen.clone(), &" ".repeat(fen.len()));
    let assumed = Assumptions { variant: Some(diagram.variant(None)), ..Assumptions::default() };
    let mut played = Game::default();
    let mut report =
        with_spare(|spare| std::mem::take(spare.replay(&text, &assumed, Some(&mut played)).1));
    let faults = report.diagnostics.drain(..).filter(|it| it.ply.is_some());
    let known = out.len();
    out.extend(faults.map(|fault| Diagnostic { fix: None, ..fault }));
    if out[known..].iter().any(Diagnostic::is_error) {
        return Some(false);
    }

    let plies = 2 * asked.moves() - u32::from(asked.has_half_move());
    let wrong = differences(&played.end?.setup(), &diagram);
    let message = if played.main_line().any(|it| it.raw == Move::NULL) {
        "the printed game has a null move".to_owned()
    } else if report.plies != plies {
        format!("the printed game has {} moves, and not {}", moves(report.plies), moves(plies))
    } else if wrong.is_empty() {
        return Some(true);
    } else {
        let squares = list(wrong.iter().map(Coord::to_string));
        format!("the printed game does not reach the diagram: it differs on {squares}")
    };
    let error = Diagnostic::new(Code::FailedLine, claim.span, message).at_ply(report.plies.max(1));
    out.push(error.help("mend the moves, the diagram or the number of moves"));
    Some(false)
}

fn moves(plies: u32) -> String {
    format!("{}.{}", plies / 2, plies % 2 * 5)
}

/// The squares that don't hold the same in both.
fn differences(one: &Setup, other: &Setup) -> Vec<Coord> {
    let alone = |(one, other): (&Setup, &Setup)| {
        Vec::from_iter(one.men.iter().filter(|man| !other.men.contains(man)).map(|man| man.0))
    };
    let mut squares = [(one, other), (other, one)].map(alone).concat();
    squares.sort_unstable();
    squares.dedup();
    squares
}
