//! Duplicates, told by a hash of what makes a game that game.

use std::{
    collections::HashSet,
    hash::{Hash, Hasher},
};

use das_import::Format;
use das_record::{Game, Item, ItemKind, Key, Status, problem::Printed};
use das_rules::with_position;
use siphasher::sip128::{Hasher128, SipHasher13};

use super::{
    Name, date,
    name::{self, Identity},
};
use crate::Checked;

/// What must agree for two games to be duplicates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    /// The start, the main line, the players, the date and the result; and the annotations, unless
    /// the players and the day are known.
    Game,
    /// The start and the main line.
    Moves,
}

/// A game in 104 bits: among a billion games, two agree by chance once in 10¹³ runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digest {
    table: u8,
    key: [u32; 3],
}

impl Likeness {
    /// What stands for a record and its duplicates.
    pub fn digest(self, part: Checked<'_>) -> Digest {
        let (game, mut hasher) = (part.game, SipHasher13::new());
        match game.start.as_ref().filter(|_| game.status == Status::Valid) {
            Some(start) => {
                with_position!(start, start => start.fingerprint()).hash(&mut hasher);
                let mut line = Vec::with_capacity(game.items.len() * 6);
                for notated in game.main_line() {
                    notated.write_uci(&mut line);
                    line.push(b' ');
                }
                line.hash(&mut hasher);
                hash_claim(game, &mut hasher);
                if self == Likeness::Game {
                    let occasion = Occasion::of(game);
                    (&occasion, game.result()).hash(&mut hasher);
                    if !occasion.is_known() {
                        hash_annotations(game, part.format, &mut hasher);
                    }
                }
            }
            // Moves that were not replayed may differ, so only the same text is a duplicate.
            None => hash_words(game.source().trim_start_matches('\u{feff}'), &mut hasher),
        }
        Digest::of(&hasher)
    }
}

impl Digest {
    fn of(hasher: &SipHasher13) -> Digest {
        let bits = hasher.finish128().as_u128();
        Digest { table: (bits >> 96) as u8, key: [0, 32, 64].map(|shift| (bits >> shift) as u32) }
    }

    pub(super) fn bytes(self) -> impl Iterator<Item = u8> {
        self.key.into_iter().flat_map(u32::to_le_bytes).chain([self.table])
    }
}

/// What stands for a valid game's start, players and day, if those are known.
pub(super) fn occasion_digest(game: &Game) -> Option<Digest> {
    let start = game.start.filter(|_| game.status == Status::Valid && !game.is_problem())?;
    let (occasion, mut hasher) =
        (Some(Occasion::of(game)).filter(Occasion::is_known)?, SipHasher13::new());
    (occasion, with_position!(start, start => start.fingerprint())).hash(&mut hasher);
    Some(Digest::of(&hasher))
}

/// Who played a game, and when.
#[derive(Hash)]
struct Occasion<'a> {
    players: [Option<Identity>; 2],
    /// The local day and that in UTC. Either stands in for the other.
    days: [Day; 2],
    time: Option<&'a str>,
}

impl<'a> Occasion<'a> {
    fn of(game: &'a Game) -> Occasion<'a> {
        let [local, utc] = [Key::Date, Key::UtcDate].map(|key| Day::of(game.value(key)));
        Occasion {
            players: [Key::White, Key::Black].map(|side| game.value(side).and_then(Name::identity)),
            days: [local.clone().or(utc.clone()), utc.or(local)].map(Option::unwrap_or_default),
            time: game
                .value_named("UTCTime")
                .map(str::trim)
                .filter(|time| has_letter_or_digit(time)),
        }
    }

    fn is_known(&self) -> bool {
        self.players.iter().all(Option::is_some) && self.days.iter().any(Day::is_whole)
    }
}

#[derive(Clone, Default, Hash)]
struct Day {
    parts: [Option<u32>; 3],
    /// A date that is not wholly understood is compared as words.
    words: Option<String>,
}

impl Day {
    fn of(date: Option<&str>) -> Option<Day> {
        let date = date.filter(|date| has_letter_or_digit(date))?.trim();
        let parts = date::parts(date);
        let is_understood =
            parts[2].is_some() || name::sorted_words(date).len() == parts.iter().flatten().count();
        Some(Day { parts, words: (!is_understood).then(|| date.replace(['-', '/'], ".")) })
    }

    /// Some programs write zeros for what they don't know.
    fn is_whole(&self) -> bool {
        self.parts.iter().all(|part| part.is_some_and(|part| part > 0))
    }
}

fn has_letter_or_digit(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

/// One diagram can be several problems.
fn hash_claim(game: &Game, hasher: &mut impl Hasher) {
    let Some(claim) = &game.claim else { return };
    match claim.provable() {
        Some(stipulation) => {
            let numbers = (claim.solutions(&Printed::of(game)), claim.first_moves.map(|it| it.0));
            (stipulation, claim.defender_starts, numbers).hash(hasher);
        }
        // A claim that is not understood may stand in any tag.
        None => hash_tags(game, hasher),
    }
}

fn hash_tags(game: &Game, hasher: &mut impl Hasher) {
    let mut tags = Vec::from_iter(game.named_values());
    tags.sort_unstable();
    tags.hash(hasher);
}

/// Everything around the main line, however it is spelled and laid out.
fn hash_annotations(game: &Game, format: Format, hasher: &mut impl Hasher) {
    // EPD has its comments in operations, which are read as tags.
    if format == Format::Epd {
        hash_tags(game, hasher);
    }

    let mut uci = Vec::new();
    for Item { span, kind } in
        game.head_notes().chain(&game.items).chain(&game.trailing).chain(&game.after)
    {
        // Each mark starts with a byte that no text has.
        match kind {
            ItemKind::Move(notated) => {
                uci.clear();
                notated.write_uci(&mut uci);
                (0xf8_u8, &uci).hash(hasher);
            }
            ItemKind::Nag(nag) => (0xf9_u8, nag).hash(hasher),
            ItemKind::Result(outcome) => (0xfa_u8, outcome).hash(hasher),
            ItemKind::Open => 0xfb_u8.hash(hasher),
            ItemKind::Close => 0xfc_u8.hash(hasher),
            _ => hash_words(game.text(*span), hasher),
        }
    }
}

fn hash_words(text: &str, hasher: &mut impl Hasher) {
    text.split_whitespace().for_each(|word| word.hash(hasher));
}

/// The games so far.
///
/// A table takes 13 bytes a slot and is at least 7/16 full, which makes 30 bytes a game. One table
/// would take half as much again while it grows, so there are many, which grow one at a time.
pub struct Seen([HashSet<[u32; 3]>; 256]);

impl Default for Seen {
    fn default() -> Seen {
        Seen(std::array::from_fn(|_| HashSet::new()))
    }
}

impl Seen {
    /// Notes a game, and says whether it is the first of its kind.
    pub fn insert(&mut self, digest: Digest) -> bool {
        self.0[usize::from(digest.table)].insert(digest.key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_takes_at_most_48_bytes_even_while_a_table_grows() {
        let mut seen = Seen::default();
        let bytes = |table: &HashSet<[u32; 3]>| table.capacity() * 8 / 7 * 13 + 32;
        for games in 1..=300_000_u32 {
            let digest = Digest { table: games as u8, key: [games, 0, 0] };
            assert!(seen.insert(digest) && !seen.insert(digest));
            if games > 10_000 && games % 256 == 0 {
                let sizes = || seen.0.iter().map(bytes);
                let peak = sizes().sum::<usize>() + 2 * sizes().max().unwrap_or(0);
                assert!(peak <= 48 * games as usize, "{peak} bytes for {games} games");
            }
        }
    }
}
