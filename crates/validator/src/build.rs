//! Fills a [`Game`] from a record and its replay.

use das_parser::{Kind, Record, Token, nag_after, read_result, unescape};
use das_record::{Game, Item, ItemKind, Key};
use das_rules::{Mark, Move, Position, Rules};

use crate::replay::Sink;

impl Sink for Vec<Item> {
    #[inline(always)]
    fn legal_move<R: Rules>(&mut self, before: &Position<R>, legal: Move, token: &Token) {
        self.push(Item { span: token.span, kind: ItemKind::Move(before.notate_unmarked(legal)) });
    }

    fn mark(&mut self, mark: Mark) {
        if let Some(Item { kind: ItemKind::Move(notated), .. }) = self.last_mut() {
            notated.mark = mark;
        }
    }

    #[inline]
    fn other(&mut self, token: &Token) {
        self.extend(item(token));
    }
}

#[inline]
fn item(token: &Token) -> Option<Item> {
    let kind = match token.kind {
        Kind::Nag(nag) => ItemKind::Nag(nag),
        Kind::Comment => ItemKind::Comment,
        Kind::LineComment => ItemKind::LineComment,
        Kind::Escape => ItemKind::Escape,
        Kind::Prose => ItemKind::Prose,
        Kind::Open => ItemKind::Open,
        Kind::Close => ItemKind::Close,
        Kind::Result(outcome) => ItemKind::Result(outcome),
        Kind::Move(_)
        | Kind::Castle { .. }
        | Kind::Loose { .. }
        | Kind::Null
        | Kind::Number { .. }
        | Kind::Unreadable => return None,
    };
    Some(Item { span: token.span, kind })
}

/// Gives each symbol such as `→` the NAG of the side that it is about.
#[cold]
pub(crate) fn take_sides(items: &mut [Item], text: &str) {
    let (mut mover, mut enclosing) = (None, Vec::new());
    for Item { span, kind } in items {
        match kind {
            ItemKind::Move(notated) => mover = Some(notated.color),
            ItemKind::Open => enclosing.push(mover),
            ItemKind::Close => mover = enclosing.pop().flatten(),
            ItemKind::Nag(nag) => {
                *nag = mover.map_or(*nag, |it| nag_after(it, *nag, span.of(text)))
            }
            _ => {}
        }
    }
}

/// Starts a game with all of a record but its movetext.
pub(crate) fn frame(game: &mut Game, text: &str, record: &Record) {
    game.reset(text);
    game.before.extend(record.before.iter().filter_map(item));
    game.trailing.extend(record.trailing.iter().filter_map(item));
    game.after.extend(record.after.iter().filter_map(item));
    game.among_tags
        .extend(record.among_tags.iter().filter_map(|(index, note)| Some((*index, item(note)?))));
    game.marker = record.marker.map(|(outcome, _)| outcome);
    for &(mut tag) in &record.tags {
        if !tag.is_plain {
            tag.value = game.store(&unescape(&tag, text));
        }
        if tag.key == Key::Result
            && record.tag(Key::Result).is_some_and(|first| first.span == tag.span)
        {
            let result = read_result(game.text(tag.value));
            game.tagged_result = result.map(|(outcome, _)| outcome);
            // A forfeit says more than its standard spelling would.
            if let Some((outcome, false)) =
                result.filter(|(outcome, _)| outcome.text() != game.text(tag.value))
            {
                tag.value = game.store(outcome.text());
            }
        }
        game.tags.push(tag);
    }
}
