//! Whether a first move without a glyph is a key, a try, or not claimed at all.

use super::Grower;
use crate::solution::{
    tokens::{Heading, Token},
    words,
};

/// What the first moves of a solution have been so far.
#[derive(Default)]
pub(super) struct FirstMoves {
    /// The heading that is in force.
    pub heading: Heading,
    pub has_key: bool,
    /// Whether a heading has made a try of one.
    pub has_try: bool,
}

impl Grower<'_> {
    /// The glyph of the next first move. `None` for a further key of battle play after words that
    /// are not understood, since those may call it a cook.
    pub(super) fn first_glyph(
        &mut self,
        written: &'static str,
        token: &Token<'_>,
    ) -> Option<&'static str> {
        let start = self.number.map_or(token.span, |(_, number)| number).start as usize;
        let before = self.text.get(..start).unwrap_or_default();
        let prose = self.prose.last().filter(|_| self.is_in_prose()).map(|it| it.of(self.text));
        let so_far = &mut self.first_moves;
        let breaks =
            before.get(before.trim_end().len()..).unwrap_or_default().matches('\n').count();
        let is_introduced = prose.is_some_and(|prose| {
            (prose.ends_with(':') || breaks == 0) && words::keyword(prose, words::OR) != Some("")
        });
        if so_far.has_try && (prose.is_some() || breaks > 1) {
            so_far.heading = Heading::Solution;
        }
        let glyph = match (written, so_far.heading) {
            ("", Heading::Try | Heading::Tries) => {
                so_far.has_try = true;
                "?"
            }
            ("", _) if self.play.is_battle && so_far.has_key && is_introduced => return None,
            _ => written,
        };
        // Where tries have their own marks, a move without one is none.
        if so_far.heading == Heading::Try || !written.is_empty() {
            so_far.heading = Heading::Solution;
        }
        so_far.has_key |= !glyph.starts_with('?');
        Some(glyph)
    }
}
