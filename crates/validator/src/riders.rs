//! The inventor's letters for riders (N0): D is any rider, and P a Pirate or a pawn.

use das_parser::{Kind, Spelled, read_move};
use das_record::{Glyph, Language};
use das_rules::{
    AnyPosition, Bits, Move, Position, Role, Rules, San, Square, Unresolved, Written, with_position,
};

use crate::{
    alphabet::{Alphabet, Scripts},
    guess::letters_of,
};

/// A move as the one man that it fits, or comes nearest to, would spell it, and what that names.
type Found = (San, Result<Move, Unresolved>);

/// Reads a Das move that starts with D or P; `None` for any other.
pub(crate) fn resolve<R: Rules>(
    position: &Position<R>,
    alphabet: &Alphabet,
    kind: Kind,
) -> Option<Found> {
    let Kind::Move(spelled) = kind else { return None };
    let (ships, may_be_pawn) = match spelled.letter.text() {
        "D" if R::DAS => (position.loaded(), false),
        "P" if R::DAS => (position.of_role(Role::Frigate), true),
        _ => return None,
    };
    let unlettered = Kind::Move(Spelled { letter: Glyph::NONE, ..spelled });
    let Ok(San::Move(written)) = alphabet.san(unlettered) else { return None };
    let by = |role| Written { role: Some(role), ..written };
    let by_rider = |ship: Square| {
        let (horse, from) = (position.man_at(ship)?.rider()?, R::coord(ship));
        Some(Written { from_file: from.file, from_rank: from.rank, ..by(horse) })
    };
    let ships = ships & position.us() & R::file(written.from_file) & R::rank(written.from_rank);
    let pawn = may_be_pawn.then(|| by(Role::Pawn));
    let mut fits = Vec::new();
    for reading in pawn.into_iter().chain(ships.squares().filter_map(by_rider)) {
        position.each_fit(&reading, |fit| fits.push((reading, fit)));
    }
    let nearest = || {
        let distance = |&ship: &Square| {
            let at = R::coord(ship);
            let [files, ranks] =
                [at.file.abs_diff(written.to.file), at.rank.abs_diff(written.to.rank)];
            (files.min(ranks) > 0 && files.max(ranks) > 1, files + ranks)
        };
        let ship = ships.squares().min_by_key(distance);
        ship.filter(|ship| !may_be_pawn || !distance(ship).0).and_then(by_rider)
    };
    let reading = fits.first().map(|fit| fit.0).or_else(nearest).or(pawn);
    let san = San::Move(reading.unwrap_or(by(Role::Transport)));
    Some(match fits.len() {
        0 | 1 => (san, position.resolve(&san)),
        _ => (san, Err(Unresolved::Ambiguous(fits.into_iter().map(|fit| fit.1).collect()))),
    })
}

/// What a text that is one move says in a language, and what that names in a position. As in a
/// record, a Latin letter may stand for the Cyrillic one that it looks like.
pub fn find_move(position: &AnyPosition, text: &str, language: Language) -> Option<Found> {
    let kind = read_move(text)?;
    let is_mixed = language.is_cyrillic() && letters_of(kind).any(Glyph::is_latin);
    let alphabet =
        Alphabet::get(language, if is_mixed { Scripts::OwnFirst } else { Scripts::Unmixed });
    let readings = [alphabet.san(kind).ok(), alphabet.lookalike_san(kind)].into_iter().flatten();
    with_position!(position, position => resolve(position, alphabet, kind)).or_else(|| {
        readings.map(|san| (san, position.resolve(&san))).min_by_key(|found| found.1.is_err())
    })
}
