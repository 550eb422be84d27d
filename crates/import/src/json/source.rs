//! Records with `source`. That text is the record, and the other keys must agree with it.

use das_parser::DRAW_OFFER;
use das_record::{
    Game, Item, ItemKind, Key, Span, Tag,
    json::{Note, Text},
};

use super::{
    BRACE, bad_json,
    claims::Claims,
    commands::missing_commands,
    walk::{self, Part},
};
use crate::problem::Read;

/// For each word of `source`, its offset there and its place in the JSON.
pub(super) fn marks(json: &str, source: &str) -> Vec<(usize, Span)> {
    let mut starts = json.rmatch_indices("\"source\"").filter_map(|(at, key)| {
        let value = json.get(at + key.len()..)?.trim_start().strip_prefix(':')?.trim_start();
        let text = serde_json::Deserializer::from_str(value).into_iter::<Text>().next()?.ok()?;
        (*text == *source).then_some(json.len() - value.len() + 1)
    });
    let Some(mut at) = starts.next() else { return Vec::new() };
    let (mut marks, mut is_in_word) = (Vec::<(usize, Span)>::new(), false);
    for (offset, character) in source.char_indices() {
        let len = match json.as_bytes().get(at..at + 2) {
            Some(b"\\u") => 6 * character.len_utf16(),
            Some([b'\\', _]) => 2,
            _ => character.len_utf8(),
        };
        let place = Span::new(at, at + len);
        match marks.last_mut() {
            _ if character.is_whitespace() => {}
            Some((_, word)) if is_in_word => word.end = place.end,
            _ => marks.push((offset, place)),
        }
        (at, is_in_word) = (at + len, !character.is_whitespace());
    }
    marks
}

fn is_same_note(part: Part<'_>, item: &Item, game: &Game) -> bool {
    matches!(part, Part::Other(kind, text)
        if kind == item.kind && text.is_none_or(|text| **text == *game.text(item.span)))
}

impl Claims<'_> {
    pub(super) fn agree_with_source(&self) -> Read {
        let Claims { record, game, .. } = *self;
        let help = "`source` is what is read: edit it too, or remove it";
        let refuse = |key| bad_json(BRACE, format!("`{key}` contradicts `source`"));
        let tag_notes = record.tag_notes.iter().map(|own| &own.note);
        let among_tags = game.among_tags.iter().map(|own| &own.1);
        let agreements = [
            ("tags", self.has_same_tags()),
            ("before", self.has_same_notes(&record.before, &game.before)),
            ("trailing", self.has_same_notes(&record.trailing, &game.trailing)),
            ("after", self.has_same_notes(&record.after, &game.after)),
            ("tag_notes", self.has_same_notes(tag_notes, among_tags)),
            ("moves", self.has_same_moves()?),
        ];
        if let Some((key, _)) = agreements.into_iter().find(|(_, agrees)| !agrees) {
            return Err(refuse(key).help(help).into());
        }
        self.text("result", &record.result, Some(game.result().text()))?;
        self.start().and_then(|()| self.end())
    }

    /// Whether a record whose keys tell of another reading of `source` has had no tag edited. A tag
    /// on two lines may itself be what was misread.
    pub(super) fn has_tags_of_source(&self) -> bool {
        let is_broken = |tag: &Tag| self.game.text(tag.span).contains(['\n', '\r']);
        self.has_same_tags() || self.game.tags.iter().any(is_broken)
    }

    fn has_same_tags(&self) -> bool {
        let (given, game) = (walk::tags(self.record), self.game);
        let given = given.iter().map(|(name, value)| (&***name, &***value));
        let [given, own] =
            [given.collect(), game.named_values().collect()].map(|tags: Vec<(&str, &str)>| {
                let kept = tags.into_iter().filter(|(name, _)| Key::of(name) != Key::PieceLetters);
                let mut tags: Vec<_> =
                    kept.map(|(name, value)| (name.to_ascii_lowercase(), value)).collect();
                tags.sort_unstable();
                tags
            });
        given == own || given.is_empty() && self.record.tags.is_none()
    }

    /// A list that is left out claims nothing.
    fn has_same_notes<'a>(
        &self,
        notes: impl IntoIterator<Item = &'a Note<'a>>,
        items: impl IntoIterator<Item = &'a Item>,
    ) -> bool {
        let (mut notes, mut items) = (notes.into_iter().peekable(), items.into_iter());
        let is_next = |note| {
            let pair = walk::part(note).ok().zip(items.next());
            pair.is_some_and(|(part, item)| is_same_note(part, item, self.game))
        };
        notes.peek().is_none() || notes.all(is_next) && items.next().is_none()
    }

    fn has_same_moves(&self) -> Read<bool> {
        let Claims { record, game, .. } = *self;
        if record.moves.is_none() && record.intro.is_empty() {
            return Ok(true);
        }
        let parts = walk::line(record).map_err(|fault| bad_json(BRACE, fault))?;
        let Some(mut cursor) = game.cursor() else {
            return Ok(parts.is_empty() && game.items.is_empty());
        };
        let mut parts = parts.as_slice();
        while let Some(&part) = parts.split_off_first() {
            match (part, cursor.next()) {
                (Part::Move(step), Some(Item { kind: ItemKind::Move(notated), .. })) => {
                    self.text("san", &step.san, Some(&notated.to_string()))?;
                    self.uci(step, notated, &cursor)?;
                    self.one_move(step, notated, &cursor)?;
                    if missing_commands(step, notated.color) != (Vec::new(), None) {
                        return Ok(false);
                    }
                }
                (_, Some(item)) if is_same_note(part, item, game) => {}
                // Stored JSON may have a draw offer as a variation that holds only `=`.
                (Part::Other(ItemKind::Open, _), Some(item))
                    if game.text(item.span) == DRAW_OFFER =>
                {
                    let Some([Part::Other(ItemKind::Nag(10), _), Part::Other(ItemKind::Close, _)]) =
                        parts.split_off(..2)
                    else {
                        return Ok(false);
                    };
                }
                _ => return Ok(false),
            }
        }
        Ok(cursor.next().is_none())
    }
}
