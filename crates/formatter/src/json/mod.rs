//! Records as JSON. The bytes are those that serde makes of [`das_record::json::Record`], but are
//! written by hand, with no allocation for a move.

mod line;
mod value;

use std::sync::LazyLock;

use das_record::{
    Game, Item, Key, Language, Status, Tag,
    json::{Fault, VERSION},
};
use das_rules::{AnyPosition, Variant};
use value::{put, serialize, spanned, string};

use crate::digits;

/// How a record is written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    /// Whether each move has the FEN of the position after it.
    pub has_fens: bool,
}

/// Appends a game as one object, without a line break.
pub fn write(game: &Game, errors: &[Fault<'_>], style: Style, out: &mut Vec<u8>) {
    let status = match game.status {
        _ if !errors.is_empty() => Status::Invalid,
        Status::Valid => Status::Valid,
        _ => Status::NotChecked,
    };
    put(out, "{\"version\":");
    digits::write(VERSION, out);
    put(out, ",\"status\":");
    string(status.name(), out);
    put(out, ",\"variant\":");
    nullable(game.variant.map(Variant::name), out);
    if let Some(rulings) = game.chosen_rulings() {
        put(out, ",\"rulings\":");
        string(rulings.name(), out);
    }
    notes(",\"before\":[", game, &game.before, out);
    tags(game, out);
    put(out, ",\"start\":");
    match game.variant.filter(|_| game.tag(Key::Fen).is_none()).and_then(usual_start) {
        Some(fen) => string(fen, out),
        None => nullable(game.start.as_ref().map(AnyPosition::fen).as_deref(), out),
    }
    out.push(b',');
    line::write(game, style, out);
    put(out, ",\"result\":");
    string(game.result().text(), out);
    put(out, ",\"end\":");
    nullable(game.end.as_ref().map(AnyPosition::fen).as_deref(), out);
    notes(",\"trailing\":[", game, &game.trailing, out);
    notes(",\"after\":[", game, &game.after, out);
    if !errors.is_empty() {
        put(out, ",\"errors\":");
        serialize(&errors, out);
    }
    // A record that is too long to read has no text here.
    if (game.is_verbatim || status != Status::Valid) && !game.source().is_empty() {
        put(out, ",\"source\":");
        string(game.source(), out);
    }
    out.push(b'}');
}

/// An object with its file and number, which its writer could not know: its first keys with those
/// two, and the rest of it.
pub fn with_origin<'a>(object: &'a [u8], file: &str, number: Option<u64>) -> (Vec<u8>, &'a [u8]) {
    const NEXT_KEY: &[u8] = b",\"variant\":";
    let at = object.windows(NEXT_KEY.len()).position(|key| key == NEXT_KEY);
    let (first, rest) = object.split_at(at.unwrap_or(0));
    let mut head = Vec::with_capacity(first.len() + file.len() + 40);
    head.extend_from_slice(first);
    put(&mut head, ",\"file\":");
    string(file, &mut head);
    if let Some(number) = number {
        put(&mut head, ",\"game\":");
        serialize(&number, &mut head);
    }
    (head, rest)
}

fn usual_start(variant: Variant) -> Option<&'static str> {
    static FENS: LazyLock<[(Variant, String); 2]> = LazyLock::new(|| {
        [Variant::Chess, Variant::Das].map(|variant| (variant, AnyPosition::start(variant).fen()))
    });
    FENS.iter().find(|(known, _)| *known == variant).map(|(_, fen)| fen.as_str())
}

fn nullable(text: Option<&str>, out: &mut Vec<u8>) {
    match text {
        Some(text) => string(text, out),
        None => put(out, "null"),
    }
}

/// A key with a list, unless that is empty.
#[inline]
fn list<T>(
    key: &str,
    members: impl IntoIterator<Item = T>,
    out: &mut Vec<u8>,
    write: impl Fn(T, &mut Vec<u8>),
) {
    let start = out.len();
    for member in members {
        put(out, if out.len() == start { key } else { "," });
        write(member, out);
    }
    if out.len() > start {
        out.push(b']');
    }
}

#[inline]
fn notes(key: &str, game: &Game, notes: &[Item], out: &mut Vec<u8>) {
    list(key, notes, out, |note, out| line::note(game, note, out));
}

fn tags(game: &Game, out: &mut Vec<u8>) {
    let name = |tag: &Tag| if tag.key == Key::Other { game.text(tag.name) } else { tag.key.name() };
    // The moves are in English, whatever letters they were read in.
    let value = |tag: &Tag, out: &mut Vec<u8>| match tag.key {
        Key::PieceLetters => string(Language::English.code(), out),
        _ => spanned(game, tag.value, out),
    };
    let (mut repeated, mut seen) = (Vec::new(), 0_u128);
    put(out, ",\"tags\":{");
    for (at, tag) in game.tags.iter().enumerate() {
        // Only names that agree in their length and their ends need to be compared.
        let own = name(tag);
        let letter = |byte: Option<u8>| usize::from(byte.unwrap_or(0) | 32);
        let hash = own.len() * 37 + letter(own.bytes().next()) * 7 + letter(own.bytes().last());
        let (bit, mut earlier) = (1 << (hash % 128), game.tags.iter().take(at));
        if seen & bit != 0 && earlier.any(|earlier| name(earlier).eq_ignore_ascii_case(own)) {
            repeated.push((at, tag));
            continue;
        }
        if seen != 0 {
            out.push(b',');
        }
        seen |= bit;
        if tag.key == Key::Other {
            spanned(game, tag.name, out);
        } else {
            ["\"", own, "\""].into_iter().for_each(|part| put(out, part));
        }
        out.push(b':');
        value(tag, out);
    }
    out.push(b'}');

    list(",\"repeated_tags\":[", repeated, out, |(at, tag), out| {
        put(out, &format!("{{\"at\":{at},\"name\":"));
        string(name(tag), out);
        put(out, ",\"value\":");
        value(tag, out);
        out.push(b'}');
    });
    list(",\"tag_notes\":[", &game.among_tags, out, |(next, note), out| {
        put(out, &format!("{{\"at\":{next},\"note\":"));
        line::note(game, note, out);
        out.push(b'}');
    });
}
