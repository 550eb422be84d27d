//! Descriptive notation, which needs each move's position and the moves before it.

use das_record::{Game, ItemKind};
use das_rules::{CastlingStyle, Notated, with_position};

/// The spelling of each move that is written, in order.
pub(super) fn moves(game: &Game, has_variations: bool, castling: CastlingStyle) -> Vec<String> {
    let Some(mut cursor) = game.cursor() else { return Vec::new() };
    let (mut line, mut replaced, mut spelled) = (Vec::new(), Vec::new(), Vec::new());
    while let Some(item) = cursor.next() {
        match item.kind {
            ItemKind::Move(Notated { raw, .. }) => {
                if has_variations || cursor.depth() == 0 {
                    let before = cursor.previous();
                    spelled.push(with_position!(before, it => it.describe(raw, &line, castling)));
                }
                line.push(raw);
            }
            ItemKind::Open => replaced.push(line.pop()),
            ItemKind::Close => {
                line.truncate(cursor.ply().saturating_sub(1) as usize);
                line.extend(replaced.pop().flatten());
            }
            _ => {}
        }
    }
    spelled
}
