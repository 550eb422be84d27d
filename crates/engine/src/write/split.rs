//! Each line of a tree as a game of its own.

use das_formatter::pgn::Style;
use das_record::{Code, Diagnostic, Game, Item, ItemKind, Key, Outcome, Span, Tree};

use super::{Piece, doubt, pgn};
use crate::{Checked, LineEnding};

/// The lines of one record repeat their common moves, so they can be far longer than it.
const MOST_BYTES: usize = 256 << 20;

/// Appends a part's lines as PGN, the main line first. One that cannot be split is written whole,
/// with the reason.
pub(super) fn write_lines(
    part: Checked<'_>,
    style: &Style,
    out: &mut Vec<u8>,
) -> (Piece, Option<Box<Diagnostic>>) {
    let (game, start) = (part.game, out.len());
    let has_variations =
        !game.is_verbatim && game.items.iter().any(|item| item.kind == ItemKind::Open);
    let tree = has_variations.then(|| Tree::of(game)).flatten();
    let obstacle = match tree.map(|tree| write_all(&tree, style, out)) {
        Some(Ok(())) => return (Piece::written(style), None),
        tried => tried.and_then(Result::err),
    };
    out.truncate(start);
    let (piece, other) = pgn::write(part, style, LineEnding::Lf, out);
    (piece, other.or(obstacle))
}

fn write_all(tree: &Tree, style: &Style, out: &mut Vec<u8>) -> Result<(), Box<Diagnostic>> {
    if tree.frame().is_problem() {
        let message = "a problem is not split, since one line is not its solution";
        return Err(doubt(Span::default(), message).into());
    }
    // The frame holds the record's whole text, so it is copied once, and not for each line.
    let (start, mut game) = (out.len(), tree.frame().clone());
    let after = std::mem::take(&mut game.after);
    let mut waiting = vec![(Tree::ROOT, 0, 0_u32)];
    while let Some((index, items, plies)) = waiting.pop() {
        let Some(node) = tree.node(index) else { continue };
        game.items.truncate(items);
        let mut result = None;
        for (annotations, played) in [(&node.before, node.played()), (&node.after, None)] {
            for annotation in annotations {
                match annotation.kind {
                    ItemKind::Result(outcome) => result = Some(outcome),
                    kind => game.annotate(kind, &annotation.text),
                }
            }
            game.items.extend(played.map(|played| Item::from(ItemKind::Move(*played))));
        }
        waiting.extend(
            node.children().iter().rev().map(|&child| (child, game.items.len(), plies + 1)),
        );
        if !node.children().is_empty() {
            continue;
        }
        if out.len() > start {
            make_side_line(&mut game, result.unwrap_or(Outcome::Unknown), plies);
        }
        if waiting.is_empty() {
            game.after.clone_from(&after);
        }
        pgn::rewrite(&game, style, LineEnding::Lf, out)?;
        if out.len() - start > MOST_BYTES {
            let message =
                format!("the record's lines would take more than {} MiB", MOST_BYTES >> 20);
            return Err(Diagnostic::new(Code::LimitExceeded, Span::default(), message)
                .note("it is not split")
                .into());
        }
    }
    Ok(())
}

/// Takes from a game what holds only for its main line.
fn make_side_line(game: &mut Game, result: Outcome, plies: u32) {
    let [outcome, count] = [result.text(), &plies.to_string()].map(|value| game.store(value));
    for tag in &mut game.tags {
        match tag.key {
            Key::Result => tag.value = outcome,
            Key::PlyCount => tag.value = count,
            _ => {}
        }
    }
    (game.marker, game.tagged_result) = (Some(result), Some(result));
    game.before.clear();
    game.trailing.clear();
}
