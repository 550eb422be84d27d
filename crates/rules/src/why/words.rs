//! Names, lists and the citing of rules.

use super::Scene;
use crate::{Bits, Position, Role, Rules, Square};

/// Where the cited part of a rule comes from.
#[derive(Clone, Copy)]
pub(super) enum Source {
    /// Not marked as a ruling in the rules.
    Stated,
    /// A reading of the inventor's brief words.
    Reading,
    /// This project's choice.
    Ruling,
}

/// `a, b and c`, or with another conjunction.
pub(super) fn list(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// `the Knight`, but `Elva`.
pub(super) fn the(role: Role) -> String {
    if role == Role::Elva { role.to_string() } else { format!("the {role}") }
}

/// `a Knight`, `an Amazon`, but `Elva`.
pub(super) fn a(role: Role) -> String {
    match role {
        Role::Elva => role.to_string(),
        Role::Amazon | Role::InvertedMagister => format!("an {role}"),
        _ => format!("a {role}"),
    }
}

/// What the rider of a pair is called (S2).
pub(super) fn rider_of(pair: Role) -> &'static str {
    if pair == Role::Frigate { "Pirate" } else { "Descent" }
}

/// `the Knight on f3`.
pub(super) fn man_on<R: Rules>(position: &Position<R>, square: Square) -> String {
    let name = position.man_at(square).map_or("the man".into(), |man| the(man.role()));
    format!("{name} on {}", R::coord(square))
}

/// `Black's Knight on f6`.
pub(super) fn owned<R: Rules>(position: &Position<R>, square: Square) -> String {
    match position.man_at(square) {
        Some(man) => format!("{}'s {} on {}", man.color(), man.role(), R::coord(square)),
        None => man_on(position, square),
    }
}

impl<R: Rules> Scene<'_, R> {
    /// A statement, in Das with the rule behind it.
    pub fn cite(&self, text: impl Into<String>, rule: &str, source: Source) -> String {
        let text = text.into();
        match source {
            _ if !R::DAS => text,
            Source::Stated => format!("{text} (rule {rule})"),
            Source::Reading => format!("{text} (rule {rule}, as read from the inventor's note)"),
            Source::Ruling => format!("{text} (rule {rule}, a ruling)"),
        }
    }

    /// A rule that is worth stating only in Das.
    pub fn das_rule(&self, text: &str, rule: &str, source: Source) -> Option<String> {
        R::DAS.then(|| self.cite(text, rule, source))
    }

    /// `Black's Rook on e8 and Black's Knight on f3`.
    pub fn all_owned(position: &Position<R>, men: R::Bits) -> String {
        list(men.squares().map(|square| owned(position, square)), "and")
    }

    /// Since when the man on a square has stood there, if it came during the record.
    pub fn since(&self, square: Square) -> Option<String> {
        let step = self.arrival(square)?;
        Some(format!("{} has stood there since {}", man_on(&self.now, square), self.quote(&step)))
    }

    /// How a man moves.
    pub fn gait(&self, role: Role) -> String {
        use Source::{Reading, Stated};
        let (how, rule, source) = match role {
            Role::Pawn => {
                ("moves straight ahead, and captures one square diagonally ahead", "P1", Stated)
            }
            Role::Knight => ("leaps two squares one way and one the other", "M1", Stated),
            Role::Bishop => ("moves along a diagonal, over empty squares", "M1", Stated),
            Role::Rook => ("moves along a file or rank, over empty squares", "M1", Stated),
            Role::Queen => {
                ("moves along a file, rank or diagonal, over empty squares", "M1", Stated)
            }
            Role::King => ("moves one square", "M1", Stated),
            Role::Ship => ("moves as a Rook", "M2", Stated),
            Role::Transport | Role::Frigate => ("moves as a Rook", "S4", Stated),
            Role::Valkyrie => (
                "makes equal Knight leaps in one line, while the squares that it lands on between are empty",
                "M3",
                Stated,
            ),
            Role::Amazon => {
                ("leaps three squares, counting files and ranks together", "M4", Reading)
            }
            Role::Centurion => {
                ("leaps to the 16 squares that are two King's steps away", "M5", Reading)
            }
            Role::Magister => ("moves as a Bishop, or as a Rook without capturing", "M6", Stated),
            Role::Elva | Role::InvertedMagister => {
                ("makes its first move as a Queen or a Valkyrie, never capturing", "M7", Stated)
            }
        };
        self.cite(format!("{} {how}", a(role)), rule, source)
    }
}
