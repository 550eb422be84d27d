//! Where the next record starts, when one was cut off and another follows at once.

use das_record::{Key, Span, Tag};

use crate::{
    Token,
    layout::{breaks_before, from, is_line_end, is_space, line_end, skip_space, until, window},
    parser::Reading,
    tag,
};

/// A line that ends an open comment if it follows a blank one. It is written after a record that
/// was cut off in a comment, where the next has no tag to do that.
pub const RECORD_BREAK: &str = "%%\n";

/// Whether a [`RECORD_BREAK`] stands at an offset.
pub(crate) fn is_record_break(text: &str, at: usize) -> bool {
    let after = from(text, at).strip_prefix(RECORD_BREAK.trim_end());
    after.is_some_and(|after| after.starts_with(is_line_end)) && breaks_before(text, at) > 1
}

/// The offset of a whole tag that ends a text's first line, or starts a row of tags in it.
pub(crate) fn tag_within_line(text: &str) -> Option<usize> {
    let seen = window(text);
    let line = until(seen, line_end(seen, 0)).as_bytes();
    memchr::memchr_iter(b'[', line).find(|&at| tag::is_tag_line(from(text, at)))
}

impl Reading<'_> {
    /// The offsets in a comment at which a record seems to start. A run of tags counts once.
    pub(crate) fn record_starts(&self, start: usize, end: usize) -> impl Iterator<Item = usize> {
        let text = self.text;
        let brackets = memchr::memchr_iter(b'[', from(until(text, end), start).as_bytes());
        brackets.map(move |at| start + at).filter(move |&at| {
            let rest = from(text, at);
            let follows_tag = || until(text, at).trim_end_matches(is_space).ends_with("\"]");
            let is_foreign =
                || tag::read(window(rest), 0).is_some_and(|(next, _)| self.is_foreign(&next, rest));
            rest.as_bytes().get(1).is_some_and(u8::is_ascii_alphabetic)
                && if tag::is_tag_line(rest) {
                    rest.starts_with("[Event \"") || !follows_tag()
                } else {
                    breaks_before(text, at) > 1 && tag::starts_tag(rest, false)
                }
                // A stray brace among the tags must not part them.
                && (!self.record.tokens.is_empty() || is_foreign())
        })
    }

    /// Whether a tag of `text` can't be one more of this record's, after one that was cut short.
    pub(crate) fn is_foreign(&self, next: &Tag, text: &str) -> bool {
        next.key == Key::Event || self.has_tag(next.name.of(text))
    }

    /// Whether the tag here follows, on its line, what is left of a tag of another record.
    pub(crate) fn follows_stump(&self, next: &Tag) -> bool {
        self.record.tokens.is_empty()
            && breaks_before(self.text, self.at) == 0
            && !until(self.text, self.at).trim_end_matches(is_space).ends_with(']')
            && self.is_foreign(next, self.text)
    }

    /// Whether the tags start over at this one: it repeats Event or the first tag, and the run
    /// that it opens repeats another.
    #[cold]
    pub(crate) fn starts_over(&self, next: &Tag) -> bool {
        let (tags, name) = (&self.record.tags, next.name.of(self.text));
        let is_same = |tag: &Tag| tag.name.of(self.text).eq_ignore_ascii_case(name);
        let is_opener = tags.first().is_some_and(is_same)
            || next.key == Key::Event && self.record.tag(Key::Event).is_some();
        if !is_opener || tags.last().is_some_and(is_same) {
            return false;
        }
        // The export format once had its doubled tags together, after the Seven Tag Roster.
        let has_roster =
            tags.iter().map(|tag| tag.key).take(7).eq(Key::ALL.iter().copied().take(7));
        self.run_repeats(next, if has_roster { 2 } else { 1 })
    }

    /// Whether the last tag was cut short, and the run that this one opens repeats a tag.
    pub(crate) fn follows_cut_tag(&self, next: &Tag) -> bool {
        !until(self.text, self.at).trim_end_matches(is_space).ends_with(']')
            && self.record.tokens.is_empty()
            && self.run_repeats(next, 1)
    }

    /// Whether so many tags under this one, before its name comes again, are the record's already.
    fn run_repeats(&self, next: &Tag, mut needed: usize) -> bool {
        let name = next.name.of(self.text);
        let (seen, mut at) = (window(from(self.text, next.span.end as usize)), 0);
        while needed > 0 {
            at = skip_space(seen, at);
            let is_in_run = breaks_before(seen, at) < 2 && tag::starts_tag(from(seen, at), false);
            let Some((later, _)) = is_in_run.then(|| tag::read(seen, at)).flatten() else {
                return false;
            };
            if later.name.of(seen).eq_ignore_ascii_case(name) {
                return false;
            }
            needed -= usize::from(self.has_tag(later.name.of(seen)));
            at = later.span.end as usize;
        }
        true
    }

    /// Reads a `;` comment or a `%` line after the tags. It ends before an Event tag that has
    /// another tag under it.
    pub(crate) fn line_note_in_moves(&mut self) -> Option<Token> {
        let mut note = self.line_note()?;
        let (start, next) = (note.span.start as usize, skip_space(self.text, self.at));
        let under = from(self.text, next);
        if under.starts_with('[')
            && !self.record.tokens.is_empty()
            && breaks_before(self.text, next) == 1
            && !under.starts_with("[Event \"")
            && tag::is_tag_line(under)
            && let Some(at) = note.span.of(self.text).rfind("[Event \"")
            && tag::is_tag_line(from(self.text, start + at))
        {
            self.at = start + at;
            note.span = Span::new(start, self.at);
        }
        Some(note)
    }
}
