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
    /// `None` if the moves can't be replayed, since some series have no regular turns.
    pub(crate) fn of(asked: Stipulation) -> Option<Play> {
        let (genre, is_series) = (asked.genre(), asked.turns() == Turns::Series);
        let is_forced = matches!(genre, Genre::Direct | Genre::SelfPlay | Genre::Reflex);
        let is_half = asked.has_half_move() && genre != Genre::ProofGame;
        let has_length =
            is_forced || genre == Genre::Help || genre == Genre::HelpSelf && !is_series;
        let plies = 2 * asked.moves() as usize;
        let plies = plies.saturating_sub(usize::from(genre == Genre::Direct || is_half));
        let is_stalemate = asked.goal() == Some(Goal::Stalemate);
        (is_series || asked.turns() == Turns::Alternate).then_some(Play {
            is_battle: is_forced && !is_series,
            is_series,
            is_shown_by_replay: !asked.has_proviso()
                && (genre == Genre::Help || is_series && genre == Genre::Direct),
            defender_starts: false,
            is_half,
            plies: (has_length && asked.goal().is_some()).then_some(plies),
            ending: if is_stalemate { Ending::Stalemate } else { Ending::Checkmate },
        })
    }

    /// The same with Black to start, whose first move may be numbered `1...` as in a game.
    pub(crate) fn started_by_black(self) -> Play {
        Play { is_half: true, ..self }
    }

    /// The same for battle play that starts with a defence.
    pub(crate) fn started_by_defender(self) -> Play {
        Play { defender_starts: true, plies: self.plies.map(|plies| plies + 2), ..self }
    }
}
