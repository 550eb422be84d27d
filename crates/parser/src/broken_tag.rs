//! Lines among the tags that are no tags. Read as moves, they would cut their record in two.

use das_record::{Code, Diagnostic, Severity, Span, Tag, quote};

use crate::{
    Kind, Token,
    between::starts_moves,
    cut_off::tag_within_line,
    layout::{breaks_before, from, is_space, line_end, skip_space, until, window},
    parser::Reading,
    spelling, symbols, tag,
};

impl Reading<'_> {
    /// Takes such lines from directly under a tag.
    #[inline(always)]
    pub(crate) fn broken_tags(&mut self) {
        let rest = from(self.text, self.at);
        if !(rest.starts_with("\n\n") || rest.starts_with("\r\n\r\n")) {
            while self.broken_tag() {}
        }
    }

    #[inline(never)]
    fn broken_tag(&mut self) -> bool {
        let start = skip_space(self.text, self.at);
        let seen = window(from(self.text, start));
        let line = until(seen, line_end(seen, 0));
        if breaks_before(self.text, start) != 1 || line.len() == seen.len() || !is_stray(seen) {
            return false;
        }
        let line = line.trim_end_matches(is_space);
        if self.runs_into_record(seen) || !line.ends_with("\"]") && !self.is_before_own_tag(seen) {
            return false;
        }
        self.at = start + line.len();
        self.keep_among_tags(Span::new(start, self.at));
        true
    }

    /// Takes back what was read as movetext, if it is only the debris of a damaged tag: it has no
    /// move or ends as a tag does, and `next` is a tag that the record still lacks.
    #[cold]
    pub(crate) fn takes_debris_before(&mut self, next: &Tag) -> bool {
        let before = until(self.text, self.at).trim_end_matches(is_space);
        let has_moves = self.record.tokens.iter().any(|token| token.kind.is_move());
        if has_moves && !before.ends_with("\"]") || self.is_foreign(next, self.text) {
            return false;
        }
        let last_note = self.record.among_tags.last().map_or(0, |(_, note)| note.span.end);
        let last_tag = self.record.tags.last().map_or(0, |tag| tag.span.end);
        let start = skip_space(self.text, last_tag.max(last_note) as usize);
        self.dropped += self.record.tokens.len();
        self.record.tokens.clear();
        (self.depth, self.record.has_variations) = (0, false);
        self.keep_among_tags(Span::new(start, before.len()));
        true
    }

    fn keep_among_tags(&mut self, span: Span) {
        let message = format!("{} stands among the tags, but is no tag", quote(span.of(self.text)));
        let error = Diagnostic::new(Code::MalformedTag, span, message)
            .severity(Severity::Error)
            .help("write a tag as `[Name \"value\"]`, or a remark in braces");
        self.record.report(error);
        self.record.among_tags.push((self.record.tags.len(), Token { span, kind: Kind::Prose }));
    }

    /// Whether the next record starts within a text's first line. That line is then read as it
    /// would be at the end of a file, since a batch may end there.
    fn runs_into_record(&self, seen: &str) -> bool {
        let next = tag_within_line(seen).and_then(|at| tag::read(seen, at));
        next.is_some_and(|(next, _)| self.is_foreign(&next, seen))
    }

    /// Whether stray lines lead, without a blank one, to a tag that the record still lacks.
    fn is_before_own_tag(&self, seen: &str) -> bool {
        let mut at = 0;
        while at < seen.len() && is_stray(from(seen, at)) {
            let is_last = self.runs_into_record(from(seen, at));
            at = skip_space(seen, line_end(seen, at));
            if is_last || breaks_before(seen, at) > 1 {
                return false;
            }
        }
        let next = tag::read(seen, at).filter(|_| tag::is_tag_line(from(seen, at)));
        next.is_some_and(|(next, _)| !self.is_foreign(&next, seen))
    }
}

/// Whether a text starts with nothing that a record can have.
fn is_stray(text: &str) -> bool {
    !text.starts_with(['{', ';', '%', '(', '$'])
        && !tag::starts_tag(text, true)
        && !starts_moves(text)
        && symbols::result(text).is_err()
        && spelling::any_move(text).is_err()
}
