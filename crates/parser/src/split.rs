//! Cutting a stream into batches of whole records, with the same result wherever it is cut.

use memchr::memmem;

use crate::{
    Parser,
    layout::{LOOKAHEAD, breaks_before, from, is_line_end, is_space, line_end, skip_space, until},
    tag,
};

/// No short look ahead reaches further than this, so a record that ends this far from the end of
/// what has been read ends there whatever follows.
pub const MARGIN: usize = 4 * LOOKAHEAD;

impl Parser {
    /// The end of one of the last records that are certainly whole in a text that starts at a
    /// record, and may stop anywhere.
    pub fn last_boundary(&mut self, text: &str) -> Option<usize> {
        // An Event tag after moves and a blank line starts a record in any context, so reading starts
        // there. The last one may have prose before it, which only the one before can tell.
        let searched = text.as_bytes().get(..text.len().checked_sub(MARGIN)?)?;
        let may_follow_tag = |at: usize| {
            let before = until(text, at).trim_end_matches(is_space);
            let last_line = memchr::memrchr2(b'\n', b'\r', before.as_bytes())
                .map_or(before, |end| from(before, end));
            last_line.ends_with(']')
                || last_line.trim_start_matches(is_space).starts_with('[')
                || last_line.contains('"')
        };
        // The blank line is asked for first, so that no line is searched more than once.
        let is_anchor = |&at: &usize| {
            breaks_before(text, at) > 1 && !may_follow_tag(at) && tag::is_tag_line(from(text, at))
        };
        let anchor = memmem::rfind_iter(searched, b"[Event \"").filter(is_anchor).nth(1);
        let near_end = anchor.and_then(|anchor| self.boundaries(text, anchor).next());
        near_end.or_else(|| self.boundaries(text, 0).last())
    }

    /// How much of a text the reading of its first record depends on.
    pub fn reach(&mut self, text: &str) -> usize {
        let len = self.parse(text).len;
        self.horizon.max(len) + MARGIN
    }

    /// The ends of the certainly whole records that follow an offset at which one starts.
    pub fn boundaries(&mut self, text: &str, mut at: usize) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let (start, len) = (at, self.parse(from(text, at)).len);
            at += len;
            (start + self.horizon.max(len) + MARGIN <= text.len()).then_some(at)
        })
    }
}

/// Where reading goes on after a record that is too long: at the first line that opens a run of
/// tags, or a paragraph that starts with move 1. `text` may start and stop anywhere; a point
/// within its last [`MARGIN`] bytes may be missed, so pieces have to overlap by that much twice.
pub fn resume_point(text: &str) -> Option<usize> {
    resume_point_from(text, 0)
}

/// The first such point after the text that precedes `at`.
pub(crate) fn resume_point_from(text: &str, at: usize) -> Option<usize> {
    let mut at = until(text, at).trim_end_matches(is_space).len();
    while at < text.len() {
        let end = line_end(text, at);
        at = skip_space(text, end);
        let rest = from(text, at);
        if !rest.starts_with(['[', '1']) {
            continue;
        }
        let before = until(text, end).trim_end_matches(is_space);
        let (follows_blank, follows_tag) = (breaks_before(text, at) > 1, before.ends_with(']'));
        let opens_tags = (follows_blank || !follows_tag) && tag::is_tag_line(rest);
        let opens_moves = follows_blank && !follows_tag && rest.starts_with("1. ");
        if !before.is_empty() && (opens_tags || opens_moves) {
            return Some(until(text, at).rfind(is_line_end).map_or(at, |last| last + 1));
        }
    }
    None
}
