use std::ops::Range;

use das_engine::{Format, Located, text::Word};
use das_record::ItemKind;

use crate::{Move, Position, Record};

/// What a stretch of PGN is, as an editor would colour it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Syntax {
    /// The name of a tag.
    TagName,
    /// The value of a tag, without its quotes.
    TagValue,
    /// A move number.
    MoveNumber,
    /// A move, legal or not.
    Move,
    /// A NAG, however it is spelled.
    Nag,
    /// A comment, a `%` line or text between records.
    Comment,
    /// The `(` of a variation.
    VariationStart,
    /// Its `)`.
    VariationEnd,
    /// A result.
    Result,
}

/// What an editor asks. Offsets count bytes of the input, as in [`Record::range`]. Only a record
/// that was read from PGN has words of its own.
#[doc(hidden)]
impl Record {
    fn own_text(&self) -> Option<&das_record::Game> {
        let checked = self.checked();
        (checked.format == Format::Pgn && !checked.facts.is_published).then_some(checked.game)
    }

    /// Its words, in their order. What cannot be read is left out.
    pub fn syntax(&self) -> Vec<(Range<usize>, Syntax)> {
        let start = self.range().start;
        let words = self.own_text().map(|game| das_engine::text::words(game.source()));
        let placed = |(span, word): (das_record::Span, Word)| {
            let syntax = match word {
                Word::TagName => Syntax::TagName,
                Word::TagValue => Syntax::TagValue,
                Word::MoveNumber => Syntax::MoveNumber,
                Word::Move => Syntax::Move,
                Word::Nag => Syntax::Nag,
                Word::Comment => Syntax::Comment,
                Word::Open => Syntax::VariationStart,
                Word::Close => Syntax::VariationEnd,
                Word::Result => Syntax::Result,
            };
            (start + span.start as usize..start + span.end as usize, syntax)
        };
        words.into_iter().flatten().map(placed).collect()
    }

    /// The position after the legal moves that begin before an offset, in the line or variation that
    /// the offset lies in. There is none after a move that failed, until its variation ends. A record
    /// of another format gives its first position.
    pub fn position_at(&self, offset: usize) -> Option<Position> {
        let Some(game) = self.own_text() else { return self.start() };
        let (offset, mut cursor) = (offset.saturating_sub(self.range().start), game.cursor()?);
        // A variation that is never closed has a `)` without a place.
        let is_passed = |item: &&das_record::Item| {
            (item.span.start as usize) < offset && item.span != Default::default()
        };
        let passed = game.items.iter().take_while(is_passed).count();
        // The items lack all that stands between a failed move and the end of its line.
        let last = game.items.iter().take(passed).next_back().map_or(0, |item| item.span.end);
        let has_failed =
            |failed: &Located| failed.span.start >= last && (failed.span.end as usize) < offset;
        let mut errors =
            self.checked().diagnostics.iter().filter(|it| it.is_error() && it.ply.is_some());
        if errors.any(has_failed) {
            return None;
        }
        cursor.by_ref().take(passed).for_each(drop);
        Some(Position(*cursor.position()))
    }

    /// The legal move that is written at an offset, with its place.
    pub fn move_at(&self, offset: usize) -> Option<(Range<usize>, Move)> {
        let start = self.range().start;
        self.own_text()?.items.iter().find_map(|item| {
            let range = start + item.span.start as usize..start + item.span.end as usize;
            let ItemKind::Move(played) = item.kind else { return None };
            range.contains(&offset).then_some((range, Move(played)))
        })
    }
}
