//! Where a brace comment ends.

use das_record::{Code, Diagnostic, Span};

use crate::{
    Kind, Token,
    between::restarts_numbering,
    cut_off::is_record_break,
    layout::{
        LOOKAHEAD, breaks_before, from, is_line_start, is_space, line_end, skip_space, until,
    },
    parser::Reading,
    scan, symbols, tag,
};

const EVENT: &str = "[Event \"";

/// What one look ahead learned, so that a record full of open braces is searched once.
#[derive(Default)]
pub(crate) struct Nesting {
    /// The offsets of braces that nothing closes, rising.
    unmatched: Vec<usize>,
}

impl Nesting {
    pub(crate) fn clear(&mut self) {
        self.unmatched.clear();
    }
}

/// The comment that opens at an offset, if it is on one line and holds no other brace.
#[inline(always)]
pub(crate) fn plain_comment(bytes: &[u8], open: usize) -> Option<Token> {
    let close = scan::find_or_control(bytes, open + 1, b'}', b'{')?;
    (bytes.get(close) == Some(&b'}'))
        .then_some(Token { span: Span::new(open + 1, close), kind: Kind::Comment })
}

impl Reading<'_> {
    fn take_comment(&mut self, end: usize, closing_len: usize) -> Token {
        let span = Span::new(self.at + 1, end);
        self.at = end + closing_len;
        Token { span, kind: Kind::Comment }
    }

    /// Reads the comment that opens here, and says whether it is closed.
    pub(crate) fn comment(&mut self) -> (Token, bool) {
        let (open, mut at, mut inner_open) = (self.at, self.at + 1, None);
        let (mut searched, mut starts) = (open, Vec::new());
        let close = loop {
            let Some(found) = scan::find_or_control(self.text.as_bytes(), at, b'}', b'{') else {
                return (self.unclosed_comment(self.text.len()), false);
            };
            at = found + 1;
            match self.text.as_bytes().get(found) {
                Some(b'}') => break found,
                Some(b'{') => {
                    inner_open = inner_open.or(Some(found));
                    // Or each of many games with an open brace would be searched to the last one.
                    starts.extend(self.record_starts(searched, found).take(2));
                    searched = found;
                    if let [first, _, ..] = starts[..] {
                        self.look_to(found);
                        return (self.unclosed_comment(first), false);
                    }
                }
                _ => {
                    at = skip_space(self.text, at);
                    if self.ends_comments(at) {
                        return (self.unclosed_comment(at), false);
                    }
                }
            }
        };
        let Some(inner) = inner_open else { return (self.take_comment(close, 1), true) };
        let nested_close = self.nested_close(open);
        // A file that was cut off inside a comment, and joined to another.
        // A stray brace in that one looks like nesting, but it has a blank line under its tags.
        let has_blank_line = |at| from(until(self.text, inner), at).lines().any(str::is_empty);
        let is_joined = |at| at < inner && (nested_close.is_none() || has_blank_line(at));
        if let Some(&start) = starts.first().filter(|&&at| is_joined(at)) {
            self.look_to(close);
            return (self.unclosed_comment(start), false);
        }
        // Filled anew, its words could become such a tag.
        let before = from(until(self.text, inner), open);
        self.record.forbids_rewriting |= before.contains("[Event") || before.contains("\"]");
        let (label, help) = match nested_close {
            Some(_) => (
                "read as nested",
                "use parentheses inside a comment: other readers end it at its first `}`",
            ),
            None => (
                "read as part of the comment",
                "if the comment should end before this, add its `}`",
            ),
        };
        let warning = Diagnostic::new(
            Code::NestedComment,
            Span::new(inner, inner + 1),
            "a `{` stands inside a comment",
        );
        self.record.report(warning.label(label).help(help));
        (self.take_comment(nested_close.unwrap_or(close), 1), true)
    }

    /// Whether a comment holds a `{` while a `;` or `%` line holds a brace too. Which of them pair
    /// up then depends on spaces and line breaks, so the layout must stay.
    pub(crate) fn has_entangled_braces(&self) -> bool {
        let record = &*self.record;
        let is_line_with_brace = |token: &Token| {
            matches!(token.kind, Kind::LineComment | Kind::Escape)
                && token.span.of(self.text).contains(['{', '}'])
        };
        record.diagnostics.iter().any(|found| found.code == Code::NestedComment)
            && record.tokens.iter().chain(&record.trailing).any(is_line_with_brace)
    }

    /// A blank line and a whole tag line end any comment, so that a lost brace costs one record.
    pub(crate) fn ends_comments(&self, at: usize) -> bool {
        let rest = from(self.text, at);
        rest.starts_with('[') && breaks_before(self.text, at) > 1 && tag::is_tag_line(rest)
            || is_record_break(self.text, at)
    }

    fn unclosed_comment(&mut self, stop: usize) -> Token {
        let error = Diagnostic::new(
            Code::UnclosedComment,
            Span::new(self.at, self.at + 1),
            "this comment is never closed",
        )
        .label("it runs to the end of the record")
        .help("add a `}` where the comment ends");
        self.record.report(error);
        self.look_to(stop);
        // A record that was cut off inside a comment may have the next one joined to it.
        let stop = self.record_starts(self.at, stop).next().unwrap_or(stop);
        let end = until(self.text, stop).trim_end_matches(is_space).len();
        self.take_comment(end, 0)
    }

    /// The brace that closes `open` if braces nest. Were they read flat, it would be a stray one.
    fn nested_close(&mut self, open: usize) -> Option<usize> {
        if self.nesting.unmatched.binary_search(&open).is_ok() {
            return None;
        }
        let (text, mut at, mut opens) = (self.text, open, Vec::new());
        // As the flat reading has it: whether this is outside comments, and where the record ended.
        let (mut is_outside, mut record_end) = (false, None);
        // The end of a line whose braces the flat reading skips, and the Event tags passed so far.
        let (mut hidden_end, mut events) = (0, 0);
        while let Some(character) = from(text, at).chars().next() {
            is_outside |= at == hidden_end && at > open;
            let starts_word = || until(text, at).ends_with(is_space);
            match character {
                _ if record_end.is_some_and(|end| character == '{' || at > end + LOOKAHEAD) => {
                    break;
                }
                _ if record_end.is_some()
                    && !is_space(character)
                    && breaks_before(text, at) > 1 =>
                {
                    break;
                }
                '{' => {
                    opens.push(at);
                    is_outside = false;
                }
                '}' => {
                    opens.pop();
                    if opens.is_empty() {
                        return Some(at);
                    }
                    (is_outside, record_end) = (true, None);
                }
                '[' if self.ends_comments(at)
                    || is_outside && tag::starts_tag(from(text, at), false) =>
                {
                    break;
                }
                '[' if from(text, at).starts_with(EVENT) && tag::is_tag_line(from(text, at)) => {
                    events += 1;
                    if events == 2 {
                        break;
                    }
                }
                '%' if is_record_break(text, at) => break,
                ';' if is_outside && starts_word() => at = line_end(text, at) - 1,
                ';' if is_outside && at > hidden_end => hidden_end = line_end(text, at),
                '%' if is_outside && is_line_start(text, at) => hidden_end = line_end(text, at),
                '1' if is_outside && restarts_numbering(text, at) => {
                    record_end = record_end.or(Some(at))
                }
                _ if is_outside && symbols::result(from(text, at)).is_ok() => {
                    record_end = record_end.or(Some(at))
                }
                _ => {}
            }
            at += if character == ';' { 1 } else { character.len_utf8() };
        }
        self.look_to(at);
        self.nesting.unmatched = opens;
        None
    }
}
