//! What identifies a diagnostic, whatever the layout and the order of the records.

use std::hash::Hasher;

use das_engine::{Entry, Located};
use das_record::{Code, Game};
use siphasher::sip::SipHasher13;

/// A digest. Baselines hold it, so what goes into it changes only with their version.
pub type Key = u64;

/// The key of each diagnostic of a part whose game was built.
pub fn keys(entry: &Entry<'_>) -> Vec<Key> {
    entry.diagnostics.iter().map(|located| key(entry, located)).collect()
}

/// The record that a diagnostic belongs to. Prose belongs to none, though it is read with the next.
pub(super) fn title(located: &Located) -> &str {
    if located.diagnostic.code == Code::StrayText { "" } else { &located.title }
}

fn key(entry: &Entry<'_>, located: &Located) -> Key {
    let diagnostic = &located.diagnostic;
    let place = located.place.of(entry.original()).lines().next().unwrap_or_default();
    let (position, words) = match diagnostic.ply {
        None if diagnostic.code == Code::StrayText => (String::new(), place),
        None => (
            position_before(entry.game, 1),
            diagnostic.released_message.as_deref().unwrap_or(&diagnostic.message),
        ),
        // `fmt` respells moves, but not those of a record with an error.
        Some(ply) => {
            (position_before(entry.game, ply), if diagnostic.is_error() { place } else { "" })
        }
    };
    let mut hasher = SipHasher13::new();
    for word in position.split_whitespace().chain(words.split_whitespace()) {
        hasher.write(word.as_bytes());
        hasher.write(b" ");
    }
    hasher.finish()
}

/// The main line's position before a ply, or its last one.
fn position_before(game: &Game, ply: u32) -> String {
    let Some(mut position) = game.start else { return String::new() };
    for notated in game.main_line().take(ply.saturating_sub(1) as usize) {
        position.play(notated.raw);
    }
    position.fen().to_string()
}
