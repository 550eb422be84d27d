//! The parts of a record in their order, and where it ends.

use std::mem;

use das_record::{Code, Diagnostic, Key, Span, Tag, limits};

use crate::{
    Kind, Record, Token,
    between::{Next, ends_with_result},
    comment::Nesting,
    layout::{breaks_before, from, is_line_end, is_space, skip_space, until},
    memo::Memo,
    movetext::Stop,
    names::Names,
    second::Second,
    split::resume_point_from,
    tag,
};

/// Reads records one at a time, into buffers that it reuses.
pub struct Parser {
    record: Record,
    memo: Memo,
    names: Names,
    nesting: Nesting,
    has_shortcuts: bool,
    /// The furthest offset on which the last record's reading depended, but for short looks ahead.
    pub(crate) horizon: usize,
}

/// The state of reading one record.
pub(crate) struct Reading<'a> {
    pub(crate) text: &'a str,
    pub(crate) at: usize,
    pub(crate) depth: usize,
    pub(crate) unreadable_words: usize,
    /// How many things were read that are not in the movetext, but count towards its limit.
    pub(crate) dropped: usize,
    pub(crate) record: &'a mut Record,
    pub(crate) memo: &'a mut Memo,
    pub(crate) nesting: &'a mut Nesting,
    pub(crate) has_shortcuts: bool,
    pub(crate) second: Option<&'a mut Second>,
    names: &'a mut Names,
    /// The bits of the names of the tags so far.
    seen_names: u64,
    horizon: usize,
}

impl Default for Parser {
    fn default() -> Parser {
        Parser::new()
    }
}

impl Parser {
    /// A parser that remembers the words it has read.
    pub fn new() -> Parser {
        Parser::with_shortcuts(true)
    }

    /// A parser that asks the grammar about every word, to test the shortcuts against.
    pub fn without_shortcuts() -> Parser {
        Parser::with_shortcuts(false)
    }

    fn with_shortcuts(has_shortcuts: bool) -> Parser {
        Parser {
            record: Record::default(),
            memo: Memo::new(),
            names: Names::new(has_shortcuts),
            nesting: Nesting::default(),
            has_shortcuts,
            horizon: 0,
        }
    }

    /// Reads the first record of a text that ends where a record does. Unless the text is empty,
    /// the record has a length.
    pub fn parse(&mut self, text: &str) -> &Record {
        self.read(text, None)
    }

    pub(crate) fn read(&mut self, text: &str, second: Option<&mut Second>) -> &Record {
        self.record.clear();
        self.nesting.clear();
        let mut reading = Reading {
            text,
            at: 0,
            depth: 0,
            unreadable_words: 0,
            dropped: 0,
            record: &mut self.record,
            memo: &mut self.memo,
            nesting: &mut self.nesting,
            has_shortcuts: self.has_shortcuts && second.as_ref().is_none_or(|it| it.is_algebraic()),
            second,
            names: &mut self.names,
            seen_names: 0,
            horizon: 0,
        };
        reading.record();
        self.horizon = reading.horizon;
        &self.record
    }
}

impl Reading<'_> {
    #[inline(always)]
    pub(crate) fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    pub(crate) fn look_to(&mut self, at: usize) {
        self.horizon = self.horizon.max(at);
    }

    pub(crate) fn is_at_tag(&self, is_first_on_line: bool) -> bool {
        let rest = from(self.text, self.at);
        self.has_shortcuts && rest.starts_with("[Event \"")
            || tag::starts_tag(rest, is_first_on_line)
    }

    /// Gives up on the record at a limit.
    pub(crate) fn exceed(&mut self, span: Span, message: String) {
        if !mem::replace(&mut self.record.is_unread, true) {
            let error = Diagnostic::new(Code::LimitExceeded, span, message)
                .note("the record is passed on unread");
            self.record.diagnostics.insert(0, error);
        }
    }

    fn exceed_tokens(&mut self) {
        let message = format!(
            "the record has more than {} moves, numbers, comments and other tokens",
            limits::TOKENS
        );
        self.exceed(Span::default(), message);
    }

    /// Passes over the rest of a record with too many tokens, as over one that is too long.
    #[cold]
    fn pass_over(&mut self) {
        if self.unreadable_words > limits::UNREADABLE_WORDS {
            let most = limits::UNREADABLE_WORDS;
            self.exceed(
                Span::default(),
                format!("the record has more than {most} unreadable words"),
            );
        } else {
            self.exceed_tokens();
        }
        self.record.drop_tokens();
        self.record.len = resume_point_from(self.text, self.at).unwrap_or(self.text.len());
    }

    fn record(&mut self) {
        let mut before = mem::take(&mut self.record.before);
        let next = self.between_records(&mut before);
        if next == Next::Moves {
            // Without tags to part them, the last comments belong to the moves.
            let is_comment = |note: &&Token| matches!(note.kind, Kind::Comment | Kind::LineComment);
            let comments = before.iter().rev().take_while(is_comment).count();
            self.record.tokens.extend(before.drain(before.len() - comments..));
            before.pop_if(|note| note.kind == Kind::Prose && note.span.start == note.span.end);
        }
        self.record.before = before;
        self.record.is_record = next != Next::Nothing;
        let is_read = match next {
            Next::Tags | Next::Moves => self.tags_and_moves(next == Next::Tags),
            Next::Fragment | Next::Nothing => true,
            Next::TooMany => false,
        };
        if !is_read {
            return self.pass_over();
        }
        if self.second.is_some() {
            self.finish_second();
        }
        self.finish();
        if self.record.token_count() > limits::TOKENS {
            self.exceed_tokens();
            self.record.drop_tokens();
        }
        if !self.record.diagnostics.is_empty() {
            self.record.forbids_rewriting |= self.has_entangled_braces();
        }
    }

    /// Says whether it got to their end within the limit of tokens.
    fn tags_and_moves(&mut self, has_tags: bool) -> bool {
        let mut stop = if has_tags { Stop::Tag } else { self.movetext() };
        while stop == Stop::Tag
            && (has_tags && self.record.tags.is_empty() || self.takes_late_tag())
        {
            self.tags();
            self.broken_tags();
            stop = self.movetext();
        }
        match stop {
            Stop::Result => {
                self.rest_of_result_line();
                self.comments_under_result();
            }
            Stop::Tag | Stop::End => self.find_doubtful_forfeit(),
            Stop::TooMany => return false,
        }
        self.record.trailing.len() <= limits::TOKENS
    }

    /// Reads tags until a blank line or something else than a tag.
    #[inline(always)]
    fn tags(&mut self) {
        let bytes = self.text.as_bytes();
        loop {
            // Were the two ways joined before the push, each tag would go through memory.
            if let Some((tag, bit)) = self.names.read_plain(bytes, self.at) {
                if self.seen_names & bit != 0 && self.starts_over(&tag) {
                    return;
                }
                self.push_tag(tag, bit);
            } else if !self.take_odd_tag() {
                return;
            }
            self.at += match bytes.get(self.at..self.at + 3) {
                Some([b'\n', b'[', _]) => 1,
                Some(b"\r\n[") => 2,
                _ => return,
            };
        }
    }

    #[inline(never)]
    fn take_odd_tag(&mut self) -> bool {
        self.odd_tag().map(|(tag, bit)| self.push_tag(tag, bit)).is_some()
    }

    fn odd_tag(&mut self) -> Option<(Tag, u64)> {
        let is_tag = self.record.tags.is_empty() || self.is_at_tag(true);
        let (tag, fault) = tag::read(self.text, self.at).filter(|_| is_tag)?;
        if self.starts_over(&tag) {
            return None;
        }
        let bit = self.names.bit(tag.name.of(self.text));
        let Some(fault) = fault else {
            self.names.learn(self.text.as_bytes(), &tag, bit);
            return Some((tag, bit));
        };
        self.look_to(tag::reach(self.text, &tag));
        let (name, value) = (tag.name.of(self.text), tag::unescape(&tag, self.text));
        self.record.forbids_rewriting |= name.contains(is_space);
        let warning = Diagnostic::new(
            Code::MalformedTag,
            tag.span,
            format!("the {name} tag is misspelled: {fault}"),
        )
        .label(format!("its value is read as {}", das_record::quote(&value)))
        .help(format!(
            "write `[{name} \"…\"]`, with `\\\"` for a quote and `\\\\` for a backslash inside"
        ));
        self.record.report(warning);
        Some((tag, bit))
    }

    #[inline(always)]
    fn push_tag(&mut self, tag: Tag, bit: u64) {
        self.at = tag.span.end as usize;
        if self.record.tags.len() == limits::TAGS {
            return self
                .exceed(tag.span, format!("the record has more than {} tags", limits::TAGS));
        }
        self.record.tags.push(tag);
        let first = &mut self.record.first_tags[tag.key as usize];
        *first = if *first == 0 { self.record.tags.len() as u16 } else { *first };

        let is_suspect = self.seen_names & bit != 0;
        self.seen_names |= bit;
        if is_suspect && let Some((_, earlier)) = self.record.tags.split_last() {
            let name = |tag: &Tag| self.text.as_bytes().get(tag.name.range()).unwrap_or_default();
            self.record.repeats_tags |=
                earlier.iter().any(|earlier| name(earlier).eq_ignore_ascii_case(name(&tag)));
        }
    }

    pub(crate) fn has_tag(&self, name: &str) -> bool {
        self.record.tags.iter().any(|tag| tag.name.of(self.text).eq_ignore_ascii_case(name))
    }

    /// Whether the tag here still belongs to this record's tags. It doesn't after a move or after a
    /// faulty tag that ran over a result, nor where the tags start over, nor where, after a gap or
    /// a stump, it is `Event` or has a name that the record already has.
    fn takes_late_tag(&mut self) -> bool {
        let is_note =
            |token: &Token| matches!(token.kind, Kind::Comment | Kind::LineComment | Kind::Escape);
        if self.record.tags.is_empty() {
            return false;
        }
        let Some((next, _)) = tag::read(self.text, self.at) else { return false };
        self.look_to(tag::reach(self.text, &next).max(next.span.end as usize));
        if !self.record.tokens.iter().all(is_note) {
            return self.takes_debris_before(&next);
        }
        if self.follows_stump(&next) || self.starts_over(&next) {
            return false;
        }
        let follows_blank = breaks_before(self.text, self.at) > 1;
        let repeats = || self.has_tag(next.name.of(self.text));
        if (follows_blank || !self.record.tokens.is_empty()) && repeats()
            || follows_blank
                && self
                    .record
                    .tags
                    .last()
                    .is_some_and(|last| ends_with_result(last.span.of(self.text)))
            || follows_blank && next.key == Key::Event && !self.is_double_spaced()
            || follows_blank && self.follows_cut_tag(&next)
        {
            return false;
        }
        let index = self.record.tags.len();
        self.dropped += self.record.tokens.len();
        self.record.among_tags.extend(self.record.tokens.drain(..).map(|note| (index, note)));
        true
    }

    /// Whether the tags so far are sound and parted by blank lines. Such a record may have its
    /// Event tag anywhere.
    fn is_double_spaced(&self) -> bool {
        let is_spaced = |at: usize| breaks_before(self.text, at) > 1;
        self.record.tokens.is_empty()
            && self.record.tags.iter().skip(1).all(|tag| is_spaced(tag.span.start as usize))
            && self.record.diagnostics.iter().all(|found| found.code != Code::MalformedTag)
    }

    /// Takes the blank lines after the record, and the rest of the text if no record follows.
    fn finish(&mut self) {
        let content_end = until(self.text, self.at).trim_end_matches(is_space).len();
        let next = skip_space(self.text, self.at);
        let gap = from(until(self.text, next), content_end);
        self.record.len = gap.rfind(is_line_end).map_or(next, |last| content_end + last + 1);

        self.at = next;
        if !self.is_at_tag(true) {
            let (mut after, reported) =
                (mem::take(&mut self.record.after), self.record.diagnostics.len());
            if self.between_records(&mut after) == Next::Nothing {
                self.record.len = self.text.len();
            } else {
                after.clear();
                self.record.diagnostics.truncate(reported);
            }
            self.record.after = after;
        }
        self.look_to(self.at);
        let record = &self.record;
        if record.is_record && record.before.len() + record.trailing.len() + record.after.len() > 0
        {
            self.report_prose();
        }
    }
}
