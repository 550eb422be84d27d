//! What stands between records: prose, comments and `%` lines.

use std::mem;

use das_record::{Code, Diagnostic, Outcome, Severity, Span, limits};
use das_rules::Written;

use crate::{
    Kind, Loose, Token, descriptive,
    layout::{
        breaks_before, from, is_line_end, is_line_start, is_space, line_end, skip_space, until,
        window,
    },
    numeric,
    parser::Reading,
    second::glued::starts_with_glued_move,
    spelling::any_move,
    symbols::{self, number},
    tag,
};

/// What ends the text between records.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Next {
    Tags,
    Moves,
    /// An unclosed comment or the stump of a tag, which is a faulty record of its own.
    Fragment,
    /// The limit of tokens.
    TooMany,
    Nothing,
}

/// Whether a text starts with a move that could not be a word or a rule, as `de` and `--` can.
fn starts_with_move(text: &str) -> bool {
    let is_algebraic = match any_move(text) {
        Ok((_, Kind::Move(spelled))) => spelled.to.rank != Written::ANY,
        Ok((rest, Kind::Castle { side, .. })) => {
            side.is_none() || text.len() - rest.len() > 2 && window(text).contains(symbols::is_dash)
        }
        _ => false,
    };
    is_algebraic || matches!(descriptive::any_move(text), Ok((_, (Loose::Described(_), _))))
}

/// Whether a text starts with two moves in numeric notation. One could be a rating or a year.
fn starts_with_numeric_moves(text: &str) -> bool {
    numeric::any_move(text).is_ok_and(|(rest, _)| numeric::any_move(rest.trim_start()).is_ok())
}

/// Whether a text is the cells of a crosstable's row, such as `* 1 ½ 1.5`.
fn is_scores(text: &str) -> bool {
    let is_sign = |sign: char| sign.is_ascii_digit() || "*½=xX+-.,/".contains(sign);
    let cells = || text.split_whitespace();
    cells().count() > 2 && cells().all(|cell| cell.chars().all(is_sign) && !cell.ends_with('.'))
}

/// Whether what follows a number on its line is a name and no move, as in a crosstable or a list.
fn is_table_row(rest: &str) -> bool {
    let is_rank =
        |sign: char| sign.is_ascii_digit() || ". \t".contains(sign) || symbols::is_dash(sign);
    let line = until(rest, line_end(rest, 0)).trim_start_matches(is_rank);
    let after_name = line.trim_start_matches(char::is_alphabetic);
    let mut words = line.split(is_space).filter(|word| !word.is_empty());
    let is_name = line.starts_with(char::is_uppercase)
        && !after_name.starts_with(char::is_numeric)
        && match until(line, line.len() - after_name.len()).chars().count() {
            1 => after_name.starts_with(['.', '\'']),
            2 | 3 => {
                after_name.starts_with(',')
                    || is_scores(after_name)
                    || after_name.trim_start().starts_with(char::is_uppercase)
            }
            _ => true,
        };
    // Further on, `b3` may be a round played with Black, but `2. b3` is a move.
    let numbers_move = |(at, _)| starts_with_move(from(line, at + 1).trim_start());
    is_name
        && descriptive::any_move(line).is_err()
        && !words.by_ref().take(2).any(starts_with_move)
        && !line.match_indices('.').any(numbers_move)
}

fn starts_with_score(text: &str) -> bool {
    matches!(text.as_bytes().first_chunk(), Some(b"1-0" | b"0-1" | b"1/2"))
}

/// Whether a text starts with a move number or a move. A date or a bare number is neither.
pub(crate) fn starts_moves(text: &str) -> bool {
    if text.starts_with(['[', '{', '}', '%', ';', '*']) || starts_with_score(text) {
        return false;
    }
    let text = window(text);
    let is_numbered = number(text).is_ok_and(|(rest, number)| {
        let has_dot = until(text, text.len() - rest.len()).ends_with(['.', '…']);
        let next = rest.trim_start_matches(|next| is_space(next) || matches!(next, ')' | '.'));
        has_dot && !rest.starts_with(|next: char| next.is_ascii_digit()) && !is_table_row(rest)
            || starts_with_move(next)
            || matches!(number, Kind::Number { value: 1, .. })
                && (starts_with_numeric_moves(next) || starts_with_glued_move(next))
    });
    is_numbered || starts_with_move(text)
}

fn is_lone_result(text: &str) -> bool {
    symbols::result(window(text)).is_ok_and(|(rest, _)| {
        let rest = until(rest, line_end(rest, 0)).trim_matches(is_space);
        rest.is_empty() || rest.starts_with(['{', ';']) || tag::starts_tag(rest, false)
    })
}

/// Whether a text starts with the number of White's first move.
fn is_first_number(text: &str) -> bool {
    match text.as_bytes() {
        [b'1', b'.', ..] => !from(window(text), 2).trim_start_matches(' ').starts_with(['.', '…']),
        [b'1', b')' | b' ', ..] => starts_moves(text),
        _ => false,
    }
}

/// Whether a paragraph starts at an offset with White's first move.
pub(crate) fn restarts_numbering(text: &str, at: usize) -> bool {
    is_first_number(from(text, at)) && breaks_before(text, at) > 1
}

/// Whether a paragraph after unfinished moves is a heading, with no sign of a move up to the next
/// record. Anything doubtful stays among the moves, where it is an error.
pub(crate) fn is_heading(text: &str) -> bool {
    let seen = window(text);
    if seen.split(is_space).next().is_some_and(|first| first.contains(char::is_numeric)) {
        return false;
    }
    let mut previous = ' ';
    for (at, character) in seen.char_indices() {
        let rest = from(text, at);
        if is_line_end(previous) && is_first_number(rest)
            || character == '[' && tag::starts_tag(rest, false)
        {
            return true;
        }
        let starts_word = !previous.is_alphanumeric() && !is_space(character);
        if character == '{'
            || starts_word && (starts_moves(rest) || symbols::result(window(rest)).is_ok())
        {
            return false;
        }
        previous = character;
    }
    seen.len() == text.len()
}

/// The length of a comment's text, if it is short and nothing in it could end it elsewhere.
fn simple_comment(inside: &str) -> Option<usize> {
    let (text, _) = window(inside).split_once('}')?;
    (!text.contains('{')
        && !text.contains("\"]")
        && !["\n[", "\r["].iter().any(|start| text.contains(start)))
    .then_some(text.len())
}

pub(crate) fn ends_with_result(text: &str) -> bool {
    text.rsplit(is_space).next().and_then(Outcome::from_standard).is_some()
}

/// Whether a paragraph is what is left of a game that lost all from its first tag to some move.
fn is_headless(paragraph: &str) -> bool {
    paragraph.starts_with('[') && paragraph.split(is_space).any(starts_moves)
}

/// The length of a text's first line, up to a tag that is not at its start.
fn prose_len(text: &str) -> usize {
    let bytes = text.as_bytes();
    let find = |byte, at: usize| {
        let found = memchr::memchr3(byte, b'\n', b'\r', bytes.get(at..).unwrap_or_default());
        found.map_or(text.len(), |offset| at + offset)
    };
    let mut at = find(b'[', 1);
    while bytes.get(at) == Some(&b'[') {
        // Only the last bracket before a quote or the line's end can open a tag.
        let stop = find(b'"', at);
        let open = memchr::memrchr(b'[', until(text, stop).as_bytes()).unwrap_or(at);
        if tag::is_tag_line(from(text, open)) {
            return open;
        }
        at = find(b'[', stop);
    }
    at
}

impl Reading<'_> {
    /// Reads a `;` comment or a `%` line, if one starts here.
    pub(crate) fn line_note(&mut self) -> Option<Token> {
        let kind = match self.peek()? {
            b';' => Kind::LineComment,
            b'%' if is_line_start(self.text, self.at) => Kind::Escape,
            _ => return None,
        };
        let start = self.at + 1;
        self.at = line_end(self.text, start);
        Some(Token { span: Span::new(start, self.at), kind })
    }

    /// Reads the rest of a line as prose, up to a tag if the line has one.
    fn prose(&mut self) -> Token {
        let rest = from(self.text, self.at);
        let end = prose_len(rest);
        let span = Span::new(self.at, self.at + until(rest, end).trim_end_matches(is_space).len());
        self.at = span.end as usize;
        Token { span, kind: Kind::Prose }
    }

    /// Reads up to the start of a record, into `notes`.
    pub(crate) fn between_records(&mut self, notes: &mut Vec<Token>) -> Next {
        let mut paragraph = skip_space(self.text, self.at);
        loop {
            self.at = skip_space(self.text, self.at);
            let rest = from(self.text, self.at);
            match self.peek() {
                None => return Next::Nothing,
                Some(b'[') if self.is_at_tag(true) => return Next::Tags,
                Some(_) if starts_moves(rest) || is_lone_result(rest) => return Next::Moves,
                Some(_) => {}
            }
            if let Some(len) = tag::stump(rest) {
                let span = Span::new(self.at, self.at + len);
                self.at += len;
                self.report_stump(span);
                notes.push(Token { span, kind: Kind::Prose });
                return Next::Fragment;
            }
            if !notes.is_empty() && breaks_before(self.text, self.at) > 1 {
                notes.push(Token { span: Span::new(self.at, self.at), kind: Kind::Prose });
                paragraph = self.at;
            }
            let (note, is_closed) = match self.line_note() {
                Some(note) => (note, true),
                None if rest.starts_with('{') => self.comment(),
                None => (self.prose(), true),
            };
            notes.push(note);
            if !is_closed {
                return Next::Fragment;
            }
            if note.kind == Kind::Prose && ends_with_result(note.span.of(self.text)) {
                let span = Span::new(mem::replace(&mut paragraph, self.at), self.at);
                if is_headless(span.of(self.text)) {
                    self.report_stump(span);
                    return Next::Fragment;
                }
            }
            if notes.len() > limits::TOKENS {
                return Next::TooMany;
            }
        }
    }

    fn report_stump(&mut self, span: Span) {
        let error = Diagnostic::new(Code::MalformedTag, span, "the record breaks off in a tag")
            .severity(Severity::Error)
            .help("restore the rest of it from another copy, or remove this text");
        self.record.report(error);
    }

    /// Reads what stands on the closing result's line, unless another record starts there.
    pub(crate) fn rest_of_result_line(&mut self) {
        while self.record.trailing.len() <= limits::TOKENS {
            let next = skip_space(self.text, self.at);
            let gap = self.text.as_bytes().get(self.at..next).unwrap_or_default();
            if next == self.text.len() || gap.iter().any(|byte| matches!(byte, b'\n' | b'\r')) {
                return;
            }
            let rest = from(self.text, next);
            if starts_moves(rest) || tag::starts_tag(rest, false) {
                return;
            }
            self.at = next;
            let note = match self.line_note_in_moves() {
                Some(note) => note,
                None if rest.starts_with('{') => self.comment().0,
                None => self.prose(),
            };
            self.record.trailing.push(note);
        }
    }

    /// Takes the comments that stand directly under the result and have a blank line or nothing
    /// after them, which speak of the game above and not of the next.
    #[inline(always)]
    pub(crate) fn comments_under_result(&mut self) {
        // Nothing can follow prose or a `;` comment on the result's line when it is written.
        if self.record.trailing.last().is_some_and(|last| last.kind != Kind::Comment) {
            return;
        }
        let (mut end, kept) = (self.at, self.record.trailing.len());
        let next = loop {
            let next = skip_space(self.text, end);
            let is_under =
                self.text.as_bytes().get(next) == Some(&b'{') && breaks_before(self.text, next) < 2;
            let Some(len) = is_under.then(|| simple_comment(from(self.text, next + 1))).flatten()
            else {
                break next;
            };
            let span = Span::new(next + 1, next + 1 + len);
            self.record.trailing.push(Token { span, kind: Kind::Comment });
            end = span.end as usize + 1;
        };
        if end > self.at {
            self.look_to(next);
            if next == self.text.len() || breaks_before(self.text, next) > 1 {
                self.at = end;
            } else {
                self.record.trailing.truncate(kept);
            }
        }
    }

    /// Whether the moves go on after a result: on its line, or under it with a later number.
    pub(crate) fn moves_follow(&self) -> bool {
        let next = skip_space(self.text, self.at);
        let rest = from(self.text, next);
        if rest.is_empty() || rest.starts_with('[') || !starts_moves(rest) {
            return false;
        }
        match number(rest) {
            Ok((_, Kind::Number { value, black })) if !starts_with_move(rest) => {
                (value > 1 || black) && breaks_before(self.text, next) < 2
            }
            _ => breaks_before(self.text, next) == 0,
        }
    }

    /// Warns once about each stretch of prose.
    pub(crate) fn report_prose(&mut self) {
        let record = &mut *self.record;
        let stretches = [
            (&record.before, "before the record"),
            (&record.trailing, "after the result"),
            (&record.after, "after the last record"),
        ];
        let firsts = stretches.map(|(notes, place)| {
            let is_prose =
                |note: &&Token| note.kind == Kind::Prose && note.span.start < note.span.end;
            notes.iter().find(is_prose).map(|note| (note.span, place))
        });
        for (span, place) in firsts.into_iter().flatten() {
            let warning = Diagnostic::new(
                Code::StrayText,
                span,
                format!("text {place} is not read as tags or moves"),
            )
            .label("kept as it is")
            .help("put it in braces, or start its lines with `%`");
            record.report(warning);
        }
    }
}
