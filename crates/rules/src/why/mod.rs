//! Why a written move names no single legal move, in the game's words and with squares.
//!
//! Nothing here decides what is legal. It runs only after [`Position::resolve`] has refused.

#![allow(clippy::result_large_err, reason = "here the explanation is the usual outcome")]

mod absent;
mod castling;
mod exposure;
mod mover;
mod pawn;
mod piece;
mod reason;
mod rider;
mod scene;
mod spelling;
mod words;

pub use reason::Reason;
use scene::Scene;
use words::{Source::Stated, list};

use crate::{
    AnyPosition, Bits, Coord, Ending, Letters, Move, Position, Rules, San, Square, Unresolved,
    with_position,
};

/// A longer list of moves is no help.
const MOST_OFFERED: usize = 6;

/// What is wrong with a written move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Why {
    /// The kind of fault.
    pub reason: Reason,
    /// Completes a sentence that starts with the move as written.
    pub summary: String,
    /// A few words to stand under the move.
    pub label: String,
    /// The particulars, and in Das the rule.
    pub notes: Vec<String>,
    /// What could be written instead.
    pub help: Option<String>,
    /// The moves that `summary` says it could be, as they are spelled there.
    pub candidates: Vec<String>,
    /// The moves that `help` offers, as they are spelled there.
    pub offered: Vec<String>,
    /// The squares to highlight; empty where a board doesn't help.
    pub squares: Vec<Coord>,
}

/// Explains the `fault` that resolving `san` gave after the legal moves `line` from `start`.
/// The moves that it quotes are spelled with `letters`.
pub fn why(
    start: &AnyPosition,
    line: &[Move],
    san: &San,
    fault: &Unresolved,
    letters: &Letters,
) -> Why {
    with_position!(start, start => explain(start, line, san, fault, letters))
}

fn explain<R: Rules>(
    start: &Position<R>,
    line: &[Move],
    san: &San,
    fault: &Unresolved,
    letters: &Letters,
) -> Why {
    let scene = Scene::new(start, line, letters);
    let general = scene.after_the_end().or_else(|| scene.foreign(san));
    let why = general.unwrap_or_else(|| match (fault, *san) {
        (Unresolved::Ambiguous(fits), _) => scene.ambiguous(fits),
        (Unresolved::WrongSuffix(meant), _) => scene.wrong_suffix(san, *meant),
        (Unresolved::Illegal, San::Null) => scene.pass_in_check(),
        (Unresolved::Illegal, San::Castle { side, partner }) => scene.castling(side, partner),
        (Unresolved::Illegal, San::Move(written)) => scene.illegal(&written),
    });
    why.helps(scene.other_reading(san))
}

impl<R: Rules> Scene<'_, R> {
    /// The help that the move can be played under the other reading of S5.
    fn other_reading(&self, san: &San) -> Option<String> {
        let other = self.now.read_otherwise();
        let rulings = other.rulings();
        (R::DAS && self.now.resolve(san).is_err() && other.resolve(san).is_ok()).then(|| {
            format!(
                "it is legal under the other reading of rule S5, which `[Rulings \"{rulings}\"]` \
                 or `--rulings {rulings}` chooses"
            )
        })
    }

    fn after_the_end(&self) -> Option<Why> {
        let us = self.us();
        let (reason, end, state) = match self.now.ending()? {
            Ending::Checkmate => (Reason::AfterMate, "checkmate", "is mated"),
            Ending::Stalemate => (Reason::AfterStalemate, "stalemate", "has no legal move"),
        };
        let ended = match self.last_step(|_| true) {
            Some(step) => format!("the game ended with {}", self.quote(&step)),
            None => format!("the starting position is already {end}"),
        };
        let why = Why::new(reason, format!("comes after {end}"), format!("{us} {state}"))
            .note(self.cite(ended, "E1", Stated))
            .help("remove the moves after the end, or look for a slip before it");
        Some(why.show::<R>(self.now.checkers().squares().chain([self.now.king(us)])))
    }
}

impl Why {
    fn new(reason: Reason, summary: impl Into<String>, label: impl Into<String>) -> Why {
        let (summary, label) = (summary.into(), label.into());
        let [notes, candidates, offered] = Default::default();
        Why { reason, summary, label, notes, help: None, candidates, offered, squares: Vec::new() }
    }

    fn note(self, note: impl Into<String>) -> Why {
        self.notes([note.into()])
    }

    fn notes(mut self, notes: impl IntoIterator<Item = String>) -> Why {
        self.notes.extend(notes);
        self
    }

    fn help(self, help: impl Into<String>) -> Why {
        self.helps([help.into()])
    }

    fn helps(mut self, helps: impl IntoIterator<Item = String>) -> Why {
        self.help = self.help.into_iter().chain(helps).reduce(|all, next| all + "; " + &next);
        self
    }

    /// Adds a help that names moves, if there are a few. `sentence` gets them as `Ke2 or Kf1`.
    fn offers(mut self, moves: Vec<String>, sentence: impl FnOnce(String) -> String) -> Why {
        if !(1..=MOST_OFFERED).contains(&moves.len()) {
            return self;
        }
        self.offered.extend_from_slice(&moves);
        self.help(sentence(list(moves, "or")))
    }

    fn show<R: Rules>(mut self, squares: impl IntoIterator<Item = Square>) -> Why {
        for coord in squares.into_iter().map(R::coord) {
            if !self.squares.contains(&coord) {
                self.squares.push(coord);
            }
        }
        self
    }
}
