//! Whether a first move without a glyph is a key, a try, or not claimed at all.

use super::{tokens::Heading, words};

/// What the first moves of a solution have been so far.
#[derive(Default)]
pub(super) struct FirstMoves {
    /// The heading that is in force.
    pub heading: Heading,
    pub has_key: bool,
    /// Whether a heading has made a try of one.
    has_try: bool,
}

impl FirstMoves {
    /// The glyph of the next first move, after the text `before`, which may end in `prose`. `None`
    /// for a further key of battle play after words that are not understood, since those may call
    /// it a cook.
    pub fn glyph(
        &mut self,
        written: &'static str,
        before: &str,
        prose: Option<&str>,
        is_battle: bool,
    ) -> Option<&'static str> {
        let breaks =
            before.get(before.trim_end().len()..).unwrap_or_default().matches('\n').count();
        let is_introduced = prose.is_some_and(|prose| {
            (prose.ends_with(':') || breaks == 0) && words::keyword(prose, words::OR) != Some("")
        });
        if self.has_try && (prose.is_some() || breaks > 1) {
            self.heading = Heading::Solution;
        }
        let glyph = match (written, self.heading) {
            ("", Heading::Try | Heading::Tries) => {
                self.has_try = true;
                "?"
            }
            ("", _) if is_battle && self.has_key && is_introduced => return None,
            _ => written,
        };
        // Where tries have their own marks, a move without one is none.
        if self.heading == Heading::Try || !written.is_empty() {
            self.heading = Heading::Solution;
        }
        self.has_key |= !glyph.starts_with('?');
        Some(glyph)
    }

    /// Whether a heading may have taken the key for a try.
    pub fn has_unmarked_try(&self) -> bool {
        self.has_try
    }
}
