//! What a stipulation says about the lines of its solution.

use das_record::problem::{Genre, Goal, Stipulation, Turns};
use das_rules::Ending;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Play {
    /// Whether every second move is a defence.
    pub is_battle: bool,
    /// Whether one side makes its moves in a row.
    pub is_series: bool,
    /// Whether a line solves it just by being legal and reaching the goal.
    pub is_shown_by_replay: bool,
    /// Whether battle play starts after its key, with a defence.
    pub defender_starts: bool,
    /// Whether the play opens with the second half of move 1.
    pub is_half: bool,
    /// The length of a full line.
    pub plies: Option<usize>,
    /// How a full line ends.
    pub ending: Ending,
}

impl Play {
    /// `None` if the moves can't be replayed, since some series have no regular turns.
    pub fn of(asked: Stipulation) -> Option<Play> {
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
    pub fn started_by_black(self) -> Play {
        Play { is_half: true, ..self }
    }

    /// The same for battle play that starts with a defence.
    pub fn started_by_defender(self) -> Play {
        Play { defender_starts: true, plies: self.plies.map(|plies| plies + 2), ..self }
    }

    /// The half moves that are counted before the diagram.
    pub fn plies_before(self) -> usize {
        usize::from(self.defender_starts)
    }
}
