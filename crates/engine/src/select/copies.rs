//! Which copies of a game can go, where that depends on records that come later.
//!
//! Each record gives a [`Sighting`]. Sorted by their bytes, the copies of one game are neighbours,
//! and a copy that is cut off stands right before the longer ones.

use std::{
    cmp::Reverse,
    collections::HashMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use das_record::{Game, ItemKind, Key, Outcome};

use super::{Digest, Likeness, name, unique};
use crate::Checked;

/// A shorter record may be a game that was given up at once, and played again.
const FEWEST_PLIES: usize = 6;
/// The bytes of a digest, and of one move.
const GROUP: usize = 13;
const MOVE: usize = 3;

/// Which of several copies is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// The first.
    First,
    /// The one with the most annotations, and then with the most tags.
    Richest,
    /// Each one that the master file lacks.
    All,
}

/// What tells whether a record is a copy of another.
#[derive(Clone, Debug)]
pub struct Sighting {
    /// What its copies share, and then its moves if a part of them is a copy too.
    pub key: Vec<u8>,
    /// Its place among the records, or [`Sighting::MASTER`].
    pub place: u64,
    /// Its words, NAGs and side moves; its commands such as `[%clk]`; and its tags that say something.
    wealth: [u32; 3],
    /// A hash, or 0 where it is not known.
    result: u32,
    venue: Venue,
}

/// The Event and the Round, each empty where it is not known.
#[derive(Clone, Debug, Default)]
struct Venue {
    /// Its plain words, sorted.
    event: String,
    /// Its parts, each with a dot after it, so that round `3` is the start of `3.1` and not of `31`.
    round: String,
}

impl Venue {
    /// An unknown one, where it doesn't count.
    fn of(game: &Game, likeness: Likeness) -> Venue {
        if likeness != Likeness::Game || game.is_problem() {
            return Venue::default();
        }
        let [event, round] =
            [Key::Event, Key::Round].map(|key| game.value(key).unwrap_or_default());
        let parts =
            round.split(|sign: char| !sign.is_alphanumeric()).filter(|part| !part.is_empty());
        Venue {
            event: name::sorted_words(event).join(" "),
            round: parts.flat_map(|part| [part.trim_start_matches('0'), "."]).collect(),
        }
    }

    fn may_share_round(&self, other: &Venue) -> bool {
        self.round.starts_with(&other.round) || other.round.starts_with(&self.round)
    }

    /// Whether the events and the rounds are known, and both differ.
    fn is_apart(&self, other: &Venue) -> bool {
        let are_known = !self.event.is_empty() && !other.event.is_empty();
        are_known && self.event != other.event && !self.may_share_round(other)
    }

    /// Whether both rounds are known, or one event has no word that the other lacks.
    fn is_close(&self, other: &Venue) -> bool {
        let is_within = |short: &str, long: &str| {
            short.split_whitespace().all(|word| long.split_whitespace().any(|own| own == word))
        };
        !self.round.is_empty() && !other.round.is_empty()
            || is_within(&self.event, &other.event)
            || is_within(&other.event, &self.event)
    }
}

/// The games so far, for a caller that must judge each as it comes, and so finds whole copies only.
#[derive(Default)]
pub struct Firsts(HashMap<Digest, Vec<Venue>>);

impl Firsts {
    /// Notes a game, and says whether it is the first of its kind.
    pub fn insert(&mut self, part: Checked<'_>, likeness: Likeness) -> bool {
        let venue = Venue::of(part.game, likeness);
        let known = self.0.entry(likeness.digest(part)).or_insert_with(|| Vec::with_capacity(1));
        let is_first = known.iter().all(|other| other.is_apart(&venue));
        known.extend(is_first.then_some(venue));
        is_first
    }
}

impl Sighting {
    /// The place of a master file's records, which are kept before all others.
    pub const MASTER: u64 = u64::MAX;

    /// That of a record.
    pub fn of(part: Checked<'_>, likeness: Likeness, keep: Keep) -> Sighting {
        let game = part.game;
        let occasion = (likeness == Likeness::Game && part.facts.plies as usize >= FEWEST_PLIES)
            .then(|| unique::occasion_digest(game))
            .flatten();
        let mut key = Vec::from_iter(occasion.unwrap_or_else(|| likeness.digest(part)).bytes());
        let hash =
            |text: &str| BuildHasherDefault::<DefaultHasher>::default().hash_one(text) as u32 | 1;
        let mut result = 0;
        if occasion.is_some() {
            for raw in game.main_line().map(|played| played.raw) {
                let becomes = raw.promotion().map_or(0, |role| role as u8);
                key.extend::<[u8; MOVE]>([raw.from.0, raw.to.0, (raw.role as u8) << 4 | becomes]);
            }
            result = Some(game.result())
                .filter(|&own| own != Outcome::Unknown)
                .map_or(0, |own| hash(own.text()));
        }
        let wealth = if keep == Keep::Richest { wealth(game) } else { [0; 3] };
        Sighting { key, place: 0, wealth, result, venue: Venue::of(game, likeness) }
    }

    /// All but its key, to be stored.
    pub fn details(&self) -> Vec<u8> {
        let numbers = self.wealth.into_iter().chain([self.result]).flat_map(u32::to_le_bytes);
        let venue = self.venue.round.bytes().chain([b'\n']).chain(self.venue.event.bytes());
        self.place.to_le_bytes().into_iter().chain(numbers).chain(venue).collect()
    }

    /// The sighting that was stored so.
    pub fn restore(key: Vec<u8>, details: &[u8]) -> Option<Sighting> {
        let (place, rest) = details.split_first_chunk()?;
        let (numbers, venue) = rest.split_first_chunk::<16>()?;
        let (round, event) = str::from_utf8(venue).ok()?.split_once('\n')?;
        let venue = Venue { event: event.to_owned(), round: round.to_owned() };
        let numbers: [[u8; 4]; 4] = numbers.as_chunks().0.try_into().ok()?;
        let [wealth @ .., result] = numbers.map(u32::from_le_bytes);
        Some(Sighting { key, place: u64::from_le_bytes(*place), wealth, result, venue })
    }

    /// Whether two must be judged together.
    pub fn is_akin(&self, other: &Sighting) -> bool {
        self.key.get(..GROUP) == other.key.get(..GROUP)
    }

    /// Whether it makes another needless, whose key is the start of its own.
    fn covers(&self, other: &Sighting) -> bool {
        if self.key == other.key {
            return self.result == other.result && !self.venue.is_apart(&other.venue);
        }
        // A record with a result may be a whole game of another event on that day.
        (other.result == 0 || other.result == self.result && self.venue.is_close(&other.venue))
            && self.venue.may_share_round(&other.venue)
            && (self.place == Sighting::MASTER || self.wealth[0] >= other.wealth[0])
    }
}

impl Keep {
    /// Visits the places of the records that can go, given all that are akin to any of them.
    pub fn judge(self, mut akin: Vec<Sighting>, mut drop: impl FnMut(u64)) {
        let rank = |own: &Sighting| (own.place != Sighting::MASTER, Reverse(own.wealth), own.place);
        akin.sort_unstable_by(|one, other| {
            other.key.cmp(&one.key).then_with(|| rank(one).cmp(&rank(other)))
        });
        let mut kept = Vec::<Sighting>::new();
        for next in akin {
            let is_master = next.place == Sighting::MASTER;
            let mut longer = kept.iter().rev().take_while(|own| own.key.starts_with(&next.key));
            if !is_master && longer.any(|own| own.covers(&next)) {
                drop(next.place);
            } else if is_master || self != Keep::All {
                kept.push(next);
            }
        }
    }
}

fn wealth(game: &Game) -> [u32; 3] {
    let (mut annotations, mut commands, mut depth) = (0, 0, 0_usize);
    for item in game.head_notes().chain(&game.items).chain(&game.trailing) {
        match item.kind {
            ItemKind::Open => depth += 1,
            ItemKind::Close => depth = depth.saturating_sub(1),
            ItemKind::Move(_) => annotations += usize::from(depth > 0),
            ItemKind::Nag(_) | ItemKind::Result(_) => annotations += 1,
            _ => {
                for (index, piece) in game.text(item.span).split("[%").enumerate() {
                    let command = piece.split_once(']').filter(|_| index > 0);
                    commands += usize::from(command.is_some());
                    annotations +=
                        command.map_or(piece, |(_, prose)| prose).split_whitespace().count();
                }
            }
        }
    }
    let tags =
        game.named_values().filter(|(_, value)| value.contains(char::is_alphanumeric)).count();
    [annotations, commands, tags].map(|count| count as u32)
}
