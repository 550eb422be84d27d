//! Descriptive notation, which needs each move's position and the moves before it.

use das_record::{Game, ItemKind};
use das_rules::{CastlingStyle, with_position};

/// The spelling of each move that is written, in order.
pub(super) fn moves(game: &Game, has_variations: bool, castling: CastlingStyle) -> Vec<String> {
    let Some(start) = game.start else { return Vec::new() };
    let (mut position, mut previous, mut line) = (start, start, Vec::new());
    let (mut enclosing, mut spelled) = (Vec::new(), Vec::new());
    for item in &game.items {
        match item.kind {
            ItemKind::Move(notated) => {
                if has_variations || enclosing.is_empty() {
                    let legal = notated.raw;
                    spelled
                        .push(with_position!(&position, it => it.describe(legal, &line, castling)));
                }
                previous = position;
                position.play(notated.raw);
                line.push(notated.raw);
            }
            ItemKind::Open => {
                let replaced = line.pop();
                enclosing.push((position, previous, line.len(), replaced));
                position = previous;
            }
            ItemKind::Close => {
                let Some((after, before, len, replaced)) = enclosing.pop() else { continue };
                (position, previous) = (after, before);
                line.truncate(len);
                line.extend(replaced);
            }
            _ => {}
        }
    }
    spelled
}
