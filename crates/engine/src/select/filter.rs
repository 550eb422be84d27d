use das_record::{Game, ItemKind, Key, Outcome, Status};
use das_rules::{AnyPosition, Ending, Notated, Role, Variant};

use super::{FirstMoves, Material, Name, PartialPosition, Pattern, TagTest};
use crate::{Checked, Part};

/// Something that a move of the main line does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// A horse boards a Ship, and forms this pair or either.
    Boarding(Option<Role>),
    /// The King castles, with this partner or any.
    Castling(Option<Role>),
}

impl Feature {
    fn is_in(self, notated: &Notated) -> bool {
        let (wanted, role) = match self {
            Feature::Boarding(pair) => (pair, notated.pair),
            Feature::Castling(partner) => (partner, notated.castled.map(|own| own.partner)),
        };
        role.is_some() && (wanted.is_none() || wanted == role)
    }
}

/// What a record must be like. An empty list asks for nothing.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// It passes all of these.
    pub tags: Vec<TagTest>,
    /// Each of these plays, on either side.
    pub players: Vec<Name>,
    /// Who has White.
    pub white: Option<Name>,
    /// Who has Black.
    pub black: Option<Name>,
    /// It has one of these.
    pub results: Vec<Outcome>,
    /// It is replayed as one of these.
    pub variants: Vec<Variant>,
    /// The fewest legal moves in its main line.
    pub min_plies: Option<u32>,
    /// The most.
    pub max_plies: Option<u32>,
    /// Its last position is one of these.
    pub endings: Vec<Ending>,
    /// Its main line reaches one of these.
    pub positions: Vec<Pattern>,
    /// It reaches one of these.
    pub partial_positions: Vec<PartialPosition>,
    /// It reaches one of these.
    pub materials: Vec<Material>,
    /// Whether positions, materials and features are looked for in variations too.
    pub is_anywhere: bool,
    /// It starts with one of these.
    pub openings: Vec<FirstMoves>,
    /// Its main line has all of these.
    pub features: Vec<Feature>,
    /// It has one of these, as [`Checked::status`] tells it.
    pub statuses: Vec<Status>,
}

fn one_of<T>(wanted: &[T], fits: impl FnMut(&T) -> bool) -> bool {
    wanted.is_empty() || wanted.iter().any(fits)
}

impl Filter {
    /// Whether a part with its game passes all but the statuses.
    pub fn admits(&self, part: Checked<'_>) -> bool {
        let game = part.game;
        self.tags.iter().for_each(|test| test.note(game));
        let is_read = part.facts.part == Part::Record;
        let plays = |name: &Name, side| game.value(side).is_some_and(|own| name.is_in(own));
        let plies = game.start.is_some().then_some(part.facts.plies);
        self.tags.iter().all(|test| is_read && test.admits(game))
            && self.players.iter().all(|name| plays(name, Key::White) || plays(name, Key::Black))
            && self.white.iter().all(|name| plays(name, Key::White))
            && self.black.iter().all(|name| plays(name, Key::Black))
            && one_of(&self.results, |&result| is_read && game.result() == result)
            && one_of(&self.variants, |&variant| game.variant == Some(variant))
            && self.min_plies.is_none_or(|min| plies.is_some_and(|plies| plies >= min))
            && self.max_plies.is_none_or(|max| plies.is_some_and(|plies| plies <= max))
            && self.admits_moves(game)
    }

    /// Why a comparison could not hold for any of the records so far.
    pub fn futile_tests(&self) -> impl Iterator<Item = String> {
        self.tags.iter().filter_map(TagTest::futility)
    }

    /// Whether a status is wanted.
    pub fn admits_status(&self, status: Status) -> bool {
        one_of(&self.statuses, |&wanted| wanted == status)
    }

    fn admits_moves(&self, game: &Game) -> bool {
        let ending = || game.end.as_ref()?.ending();
        one_of(&self.endings, |&wanted| ending() == Some(wanted))
            && one_of(&self.openings, |opening| opening.starts(game))
            && self.features.iter().all(|&feature| self.has(game, feature))
            && self.reaches(game, &self.positions, Pattern::is_in)
            && self.reaches(game, &self.partial_positions, PartialPosition::is_in)
            && self.reaches(game, &self.materials, Material::is_in)
    }

    fn has(&self, game: &Game, feature: Feature) -> bool {
        if self.is_anywhere {
            game.items
                .iter()
                .any(|item| matches!(&item.kind, ItemKind::Move(own) if feature.is_in(own)))
        } else {
            game.main_line().any(|own| feature.is_in(own))
        }
    }

    #[inline]
    fn reaches<T>(
        &self,
        game: &Game,
        wanted: &[T],
        is_in: impl Fn(&T, &AnyPosition) -> bool,
    ) -> bool {
        let fits = |position: &AnyPosition| wanted.iter().any(|own| is_in(own, position));
        let Some(mut position) = game.start.filter(|_| !wanted.is_empty()) else {
            return wanted.is_empty();
        };
        if let Some(mut cursor) = self.is_anywhere.then(|| game.cursor()).flatten() {
            while !fits(cursor.position()) {
                if cursor.find(|item| matches!(item.kind, ItemKind::Move(_))).is_none() {
                    return false;
                }
            }
            return true;
        }
        fits(&position)
            || game.main_line().any(|played| {
                position.play(played.raw);
                fits(&position)
            })
    }
}
