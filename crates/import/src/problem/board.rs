//! A board that can hold fairy pieces.

use std::collections::{BTreeMap, BTreeSet};

use das_rules::{Color, Coord, Man, Role, Setup};

/// How a piece moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Orthodox(Role),
    /// Its one or two letters.
    Fairy(String),
}

/// A piece of any kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    /// `None` for a neutral piece.
    pub color: Option<Color>,
    pub kind: Kind,
    /// Words such as `Royal`, each followed by a space.
    pub traits: String,
}

impl Piece {
    /// `None` if we don't have its rules.
    pub fn man(&self) -> Option<Man> {
        match self.kind {
            Kind::Orthodox(role) if self.traits.is_empty() => Some(Man::new(self.color?, role)),
            _ => None,
        }
    }

    /// As in `white Royal Sa1`.
    fn describe(&self, at: Coord) -> String {
        let color = self.color.map_or("neutral", |color| color.pick("white", "black"));
        let letters = match &self.kind {
            Kind::Orthodox(Role::Knight) => "S".to_owned(),
            Kind::Orthodox(role) => role.letter().to_string(),
            Kind::Fairy(letters) => letters.clone(),
        };
        format!("{color} {}{letters}{at}", self.traits)
    }
}

/// The pieces on eight files and ranks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Board(pub BTreeMap<Coord, Piece>);

impl Board {
    /// Some of the pieces, in words; empty if there are none.
    pub fn list(&self, is_wanted: impl Fn(&Piece) -> bool) -> String {
        let mut pieces: Vec<_> = self.0.iter().filter(|(_, piece)| is_wanted(piece)).collect();
        pieces.sort_by_key(|(_, piece)| piece.color);
        pieces.iter().map(|(at, piece)| piece.describe(**at)).collect::<Vec<_>>().join(", ")
    }

    /// The setup, if all pieces are orthodox. By convention a King and a Rook that are at home may
    /// castle, unless one of them is on a square of `no_castling`.
    pub fn setup(&self, turn: Color, no_castling: &BTreeSet<Coord>) -> Option<Setup> {
        let men = self.0.iter().map(|(&at, piece)| Some((at, piece.man()?)));
        let mut setup = Setup { men: men.collect::<Option<_>>()?, turn, ..Setup::empty(8) };
        for letter in ['K', 'Q', 'k', 'q'] {
            let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
            let is_home = |role, file| {
                let at = Coord::new(file, color.relative_rank(0, 8));
                setup.man_at(at) == Some(Man::new(color, role)) && !no_castling.contains(&at)
            };
            let corner = if matches!(letter, 'K' | 'k') { 7 } else { 0 };
            if is_home(Role::King, 4) && is_home(Role::Rook, corner) {
                setup.castling.push(letter);
            }
        }
        Some(setup)
    }
}
