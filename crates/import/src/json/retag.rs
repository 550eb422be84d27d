//! Carries a script's changes to `tags` over to `source`.

use das_record::{Game, Key, Span, json::Record};

use super::walk;
use crate::translated::tag_pair;

/// The text of a game with a record's tags in place of its own. Tags that agree keep their bytes.
pub(super) fn source(game: &Game, record: &Record<'_>) -> String {
    // `tags` always says that the moves are in English.
    let mut given = walk::tags(record);
    given.retain(|(name, _)| Key::of(name) != Key::PieceLetters);
    let (mut text, mut done) = (String::new(), 0);
    for tag in &game.tags {
        let at = given.iter().position(|(name, _)| name.eq_ignore_ascii_case(game.text(tag.name)));
        text += game.text(Span::new(done, tag.span.start as usize));
        done = tag.span.end as usize;
        match at.map(|at| given.remove(at)) {
            Some((name, value)) if **value != *game.text(tag.value) => {
                text += &tag_pair(name, value)
            }
            None if tag.key != Key::PieceLetters => text.truncate(text.trim_ascii_end().len()),
            _ => text += game.text(tag.span),
        }
    }
    for (name, value) in given {
        text.extend([if text.is_empty() { "" } else { "\n" }, &tag_pair(name, value)]);
    }
    text.extend([
        if done == 0 { "\n\n" } else { "" },
        game.source().get(done..).unwrap_or_default(),
    ]);
    text
}
