//! The Seven Tag Roster, then Variant, SetUp and FEN, then the others in their own order.

use das_record::{Diagnostic, Game, Key, Language, escape};
use das_rules::Variant;

use super::{Style, write_note};

/// The keys that have a fixed place.
const FIXED: usize = Key::Fen as usize + 1;

pub(super) fn write(
    game: &Game,
    style: &Style,
    language: Language,
    out: &mut Vec<u8>,
) -> Result<(), Box<Diagnostic>> {
    let mut places = [None; FIXED];
    for (index, tag) in game.tags.iter().enumerate().rev() {
        if let Some(place) = places.get_mut(tag.key as usize) {
            *place = Some(index);
        }
    }
    let is_wanted = |key| {
        !style.omitted.tags
            || Key::governs_moves(key)
            || matches!(key, Key::Condition | Key::Stipulation)
    };
    let (start, end) = (out.len(), if style.is_one_line { b"\"] " } else { b"\"]\n" });
    let own = |index: usize, out: &mut Vec<u8>| {
        let is_first = out.len() == start;
        for (_, note) in game.among_tags.iter().filter(|(before, _)| *before == index) {
            write_note(game, note, style, out)?;
        }
        let is_replaced = |key| key == Key::PieceLetters && style.language.is_some();
        if let Some(tag) =
            game.tags.get(index).filter(|tag| is_wanted(tag.key) && !is_replaced(tag.key))
        {
            // Notes that come to stand above all tags are read back as a paragraph before them.
            if is_first && out.len() > start && !style.is_one_line {
                out.push(b'\n');
            }
            let name = if tag.key == Key::Other { game.text(tag.name) } else { tag.key.name() };
            // An odd result goes before the closing one as a comment, so that the two agree.
            let is_odd = places[Key::Result as usize] == Some(index) && game.odd_result().is_some();
            let value = if is_odd { game.result().text() } else { game.text(tag.value) };
            pair(name, value, tag.is_plain, end, out);
        }
        Ok::<(), Box<Diagnostic>>(())
    };

    for (&key, place) in Key::ALL.iter().zip(places) {
        if let Some(index) = place {
            own(index, out)?;
        } else if let Some(value) =
            default_value(game, key, places[Key::Fen as usize]).filter(|_| is_wanted(key))
        {
            pair(key.name(), value, true, end, out);
        }
    }
    // A second Event tag with other doubled tags after it would start a record.
    for takes_events in [false, true] {
        for (index, tag) in game.tags.iter().enumerate() {
            if (tag.key == Key::Event) == takes_events
                && places.get(tag.key as usize) != Some(&Some(index))
            {
                own(index, out)?;
            }
        }
    }
    if let Some(rulings) = game.untagged_rulings() {
        pair(Key::Rulings.name(), rulings.name(), true, end, out);
    }
    if language != Language::English
        && (style.language.is_some() || game.tag(Key::PieceLetters).is_none())
    {
        pair(Key::PieceLetters.name(), language.code(), true, end, out);
    }
    if out.len() > start && !style.is_one_line {
        out.push(b'\n');
    }
    Ok(())
}

#[inline]
fn default_value(game: &Game, key: Key, fen: Option<usize>) -> Option<&'static str> {
    match key {
        Key::Date => Some("????.??.??"),
        Key::Result => Some(game.result().text()),
        Key::Variant if !game.needs_variant_tag => None,
        Key::Variant => game.variant.map(Variant::tag_value),
        Key::SetUp => {
            game.tags.get(fen?).filter(|fen| !game.text(fen.value).trim().is_empty()).map(|_| "1")
        }
        Key::Fen => None,
        _ => Some("?"),
    }
}

#[inline]
fn pair(name: &str, value: &str, is_plain: bool, end: &[u8; 3], out: &mut Vec<u8>) {
    out.push(b'[');
    out.extend_from_slice(name.as_bytes());
    out.extend_from_slice(b" \"");
    if is_plain {
        out.extend_from_slice(value.as_bytes());
    } else {
        out.extend_from_slice(escape(value).as_bytes());
    }
    out.extend_from_slice(end);
}
