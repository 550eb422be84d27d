//! What keeps a claim from being proved.

use das_rules::Role;

use super::{Genre, Provable, Stipulation, StipulationError, UnprovedKind, options};
use crate::{Key, quote};

/// A reason why a problem is unproved, whatever the budget.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// A part of the entry that it was converted from could not be read.
    Unread,
    /// A condition or an option that is not known to be harmless.
    Condition(String),
    /// A letter of its FEN.
    FairyMan(char),
    /// Its stipulation, as written.
    Stipulation(StipulationError, String),
    /// It has no FEN.
    NoPosition,
    /// It is said to start with a move that sets it up, and has none that can be played.
    NoSetupMove,
    /// What stands for its number of solutions.
    Number(String),
    /// What stands for its budget.
    Nodes(String),
    /// Its stipulation, and the side that is said to start.
    Side(String, String),
}

impl Obstacle {
    /// The obstacle that a tag is.
    pub(super) fn of_tag(name: &str, value: &str) -> Option<Obstacle> {
        let is = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        let is_foreign = is(&[Key::Condition.name(), "Conditions", "Fairy"]) && is_condition(value)
            || is(&["Option", "Options"]) && !options::are_harmless(value);
        is_foreign.then(|| Obstacle::Condition(value.to_owned()))
    }

    pub(super) fn of_fen(fen: &str) -> Option<Obstacle> {
        let board = fen.split_whitespace().next()?;
        let mut letters = board.chars().filter(char::is_ascii_alphabetic);
        let letter = match board.split('/').count() {
            8 => letters.find(|letter| !"KQRBNP".contains(letter.to_ascii_uppercase())),
            10 => letters.find(|&letter| Role::from_letter(letter).is_none()),
            _ => None,
        };
        letter.map(Obstacle::FairyMan)
    }

    /// Whether the rules are in doubt, so that not even a move can be judged.
    pub fn prevents_replay(&self) -> bool {
        matches!(self, Obstacle::Unread | Obstacle::Condition(_) | Obstacle::FairyMan(_))
    }

    /// The kind of problem that it makes.
    pub fn kind(&self) -> UnprovedKind {
        match self {
            Obstacle::Condition(_) | Obstacle::FairyMan(_) => UnprovedKind::Fairy,
            Obstacle::Stipulation(_, text) => match text.parse::<Stipulation>() {
                Ok(asked) if asked.moves() > Provable::MAX_MOVES => UnprovedKind::Budget,
                Ok(asked) => match asked.genre() {
                    Genre::Win | Genre::Draw => UnprovedKind::Study,
                    Genre::ProofGame => UnprovedKind::Retro,
                    _ => UnprovedKind::Fairy,
                },
                Err(_) if is_retro(text) => UnprovedKind::Retro,
                Err(_) => UnprovedKind::Unclear,
            },
            _ => UnprovedKind::Unclear,
        }
    }

    /// It in words.
    pub fn reason(&self) -> String {
        match self {
            Obstacle::Unread => "a part of its entry could not be read".to_owned(),
            Obstacle::Condition(text) => format!("the rules of {} are not built in", quote(text)),
            Obstacle::FairyMan(letter) => {
                format!("its FEN has `{letter}`, a man whose rules are not built in")
            }
            Obstacle::Stipulation(fault, text) => format!("{}: {}", fault.reason(), quote(text)),
            Obstacle::NoPosition => "it has no position".to_owned(),
            Obstacle::NoSetupMove => "it has no move that sets it up".to_owned(),
            Obstacle::Number(text) => format!("{} is not a number of solutions", quote(text)),
            Obstacle::Nodes(text) => format!("{} is not a number of nodes", quote(text)),
            Obstacle::Side(asked, side) => format!("{asked} has no side called {}", quote(side)),
        }
    }

    /// How to mend it, if it can be a slip.
    pub fn help(&self) -> Option<String> {
        Some(match self {
            Obstacle::FairyMan('s' | 'S') => "in a FEN the Knight is `N`".to_owned(),
            Obstacle::Stipulation(..) => format!("the solver proves {}", StipulationError::known()),
            Obstacle::NoPosition => "add a FEN tag".to_owned(),
            Obstacle::Number(_) => "write a number from 1, or `?` for any".to_owned(),
            Obstacle::Side(..) => "remove the tag; the FEN says who starts".to_owned(),
            _ => return None,
        })
    }
}

/// Whether words ask about earlier play: `Last move?`, or `-1w & #1` for a move to take back.
fn is_retro(text: &str) -> bool {
    const STEMS: [&str; 7] = ["retr", "last", "letzte", "dernier", "ретро", "последн", "proof"];
    let takes_back = |word: &str| {
        let count = word.strip_prefix(['-', '−']);
        count.is_some_and(|count| {
            count.starts_with(|first: char| first.is_ascii_digit() || first == '(')
        })
    };
    let is_about_past =
        |word: &str| takes_back(word) || STEMS.iter().any(|it| word.starts_with(it));
    text.to_lowercase().split_whitespace().any(is_about_past)
}

/// Whether what stands in the place of a condition is one.
pub fn is_condition(text: &str) -> bool {
    !matches!(text.trim(), "" | "-")
}
