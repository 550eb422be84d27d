//! What a stipulation and the options say about the play.

use das_record::problem::{Genre, Goal, Provable, Stipulation, Turns};
use das_rules::Ending;

use crate::solution::Play;

/// `WhiteToPlay` takes the first half move from help play: `h#2` becomes `h#1.5`.
pub(super) fn without_first_ply(written: &str) -> Option<String> {
    let asked: Stipulation = written.parse().ok()?;
    let is_help = matches!(asked.genre(), Genre::Help | Genre::HelpSelf);
    let play = written.strip_suffix(&asked.moves().to_string())?;
    (is_help && asked.turns() == Turns::Alternate && !asked.has_half_move())
        .then(|| format!("{play}{}.5", asked.moves() - 1))
}

/// `PostKeyPlay` takes the key from direct and self play: `#3` becomes `#2`, after a defence.
pub(super) fn without_key(written: &str) -> Option<String> {
    let asked: Stipulation = written.parse().ok()?;
    let rest = asked.moves().checked_sub(1).filter(|&rest| rest > 0 && !asked.has_lines())?;
    Some(Provable::new(asked)?.with_moves(rest))
}

impl Play {
    /// `None` if the moves can't be replayed from the diagram: a proof game ends in it, and some
    /// series have no regular turns.
    pub(crate) fn of(asked: Stipulation) -> Option<Play> {
        let provable = Provable::new(asked);
        let is_stalemate = provable.is_some_and(|known| known.goal() == Goal::Stalemate);
        let is_regular = matches!(asked.turns(), Turns::Alternate | Turns::Series);
        (is_regular && asked.genre() != Genre::ProofGame).then(|| Play {
            is_battle: provable.is_some() && !asked.has_lines(),
            is_half: asked.has_half_move(),
            plies: provable.map(|known| known.plies() as usize),
            ending: if is_stalemate { Ending::Stalemate } else { Ending::Checkmate },
        })
    }
}
