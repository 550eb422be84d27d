//! Moves, numbers, comments and variations, up to the end of a record.

use das_record::{Code, Diagnostic, Key, Outcome, Span, limits, quote};
use nom::{
    Parser,
    branch::alt,
    character::complete::one_of,
    combinator::{not, value},
    sequence::terminated,
};

use crate::{
    Flags, Kind, Marked, Spelling, Token,
    between::{is_heading, restarts_numbering, starts_moves},
    layout::{breaks_before, from, is_space, skip_space, until, window},
    parser::Reading,
    read_result, second, spelling,
    symbols::{self, Parsed, Score},
};

/// What the grammar finds at the start of a word.
#[derive(Clone, Copy)]
enum Lexeme {
    Token(Kind),
    Result(Score),
    /// A check mark or `e.p.` that stands apart from its move.
    Detached(Flags),
    /// Dots; true for an ellipsis.
    Dots(bool),
    Punctuation,
}

fn lexeme(input: &str) -> Parsed<'_, Lexeme> {
    let mark = spelling::mark.map(|mark| Flags::of_mark(mark).with(Flags::DETACHED_MARK));
    alt((
        spelling::any_move.map(Lexeme::Token),
        symbols::result.map(Lexeme::Result),
        symbols::number.map(Lexeme::Token),
        symbols::nag.map(|nag| Lexeme::Token(Kind::Nag(nag))),
        alt((spelling::en_passant, mark)).map(Lexeme::Detached),
        symbols::dots.map(Lexeme::Dots),
        value(
            Lexeme::Punctuation,
            alt((one_of(","), terminated(symbols::dash, not(symbols::dash)))),
        ),
    ))
    .parse(input)
}

/// Why the movetext stops.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stop {
    Result,
    /// At a tag, which may still belong to this record if no move has been seen.
    Tag,
    End,
    /// Past the limit of tokens or of unreadable words.
    TooMany,
}

impl Reading<'_> {
    pub(crate) fn movetext(&mut self) -> Stop {
        loop {
            if self.has_shortcuts {
                self.at = self.memo.recall(self.text.as_bytes(), self.at, &mut self.record.tokens);
            }
            if self.record.tokens.len() + self.dropped > limits::TOKENS
                || self.unreadable_words > limits::UNREADABLE_WORDS
            {
                return Stop::TooMany;
            }
            let stop = match self.peek() {
                None => Some(Stop::End),
                Some(b' ' | b'\n' | b'\r' | b'\t') => {
                    self.at = skip_space(self.text, self.at);
                    None
                }
                Some(b'{') => {
                    let (comment, is_closed) = self.comment();
                    self.record.tokens.push(comment);
                    (!is_closed).then_some(Stop::End)
                }
                Some(_) => self.rare_token(),
            };
            if let Some(stop) = stop {
                return stop;
            }
        }
    }

    #[inline(never)]
    fn rare_token(&mut self) -> Option<Stop> {
        let (start, rest) = (self.at, from(self.text, self.at));
        if let Some(found) = self.commonest(rest) {
            return found;
        }
        if self.second.is_some() && !self.starts_another_record(rest) && self.second_token(rest) {
            return None;
        }
        if rest.starts_with(is_space) {
            self.at = skip_space(self.text, start);
        } else if let Some(note) = self.line_note_in_moves() {
            self.check_line_comment(note);
            self.record.tokens.push(note);
        } else if rest.starts_with('[') && self.is_at_tag(breaks_before(self.text, start) > 0) {
            return Some(Stop::Tag);
        } else if rest.starts_with(symbols::DRAW_OFFER) {
            self.at += symbols::DRAW_OFFER.len();
            self.record.tokens.push(Token { span: Span::new(start, self.at), kind: Kind::Comment });
        } else if rest.starts_with(['(', ')'])
            && spelling::en_passant(rest).is_err()
            && symbols::nag(rest).is_err()
        {
            self.parenthesis(rest.starts_with('('));
        } else if let Some(closing) = self.worded_result() {
            let (outcome, span) = closing?;
            return self.result(Score { outcome, is_forfeit: false }, span);
        } else if self.starts_another_record(rest) {
            return Some(Stop::End);
        } else {
            match lexeme(rest) {
                Ok((after, lexeme)) => return self.take(lexeme, rest.len() - after.len()),
                Err(_) => self.unreadable(),
            }
        }
        None
    }

    /// A game's first number, its result and words such as `Nf3?!`, which the memo cannot hold.
    fn commonest(&mut self, rest: &str) -> Option<Option<Stop>> {
        let (lexeme, len) = match rest.as_bytes() {
            _ if !self.has_shortcuts => return None,
            [b'1', b'.', b' ' | b'A'..=b'z', ..] if self.record.tokens.is_empty() => {
                (Lexeme::Token(Kind::Number { black: false, value: 1 }), 2)
            }
            [b'1', b'.', b' ', ..] if breaks_before(self.text, self.at) < 2 => {
                (Lexeme::Token(Kind::Number { black: false, value: 1 }), 2)
            }
            [b'1' | b'0', b'-' | b'/', ..] | [b'*', ..] => {
                let len = rest.bytes().take(8).position(|byte| matches!(byte, b'\n' | b'\r'))?;
                let outcome = Outcome::from_standard(until(rest, len))?;
                (Lexeme::Result(Score { outcome, is_forfeit: false }), len)
            }
            [b'!' | b'?', b' ', ..] | [b'!' | b'?', b'!' | b'?', b' ', ..]
                if until(self.text, self.at).ends_with(|last: char| last.is_ascii_graphic()) =>
            {
                let (after, nag) = symbols::nag(rest).ok()?;
                (Lexeme::Token(Kind::Nag(nag)), rest.len() - after.len())
            }
            word => {
                let (len, kind) = self.memo.annotated_move(word)?;
                (Lexeme::Token(kind), len)
            }
        };
        Some(self.take(lexeme, len))
    }

    fn take(&mut self, lexeme: Lexeme, len: usize) -> Option<Stop> {
        let (start, span) = (self.at, Span::new(self.at, self.at + len));
        let last = self.record.tokens.last().copied();
        match lexeme {
            Lexeme::Result(score) => {
                self.at += len;
                return self.result(score, span);
            }
            Lexeme::Token(Kind::Number { .. }) if self.is_other_number(span) => {
                self.unreadable();
                return None;
            }
            Lexeme::Token(Kind::Nag(nag)) if self.is_in_front_of_move(nag) => {
                self.unreadable();
                return None;
            }
            // The memo would not say that the record has one.
            Lexeme::Token(kind @ Kind::Nag(nag)) if symbols::is_sided(nag, span.of(self.text)) => {
                self.record.tokens.push(Token { span, kind });
                self.record.has_sided_symbols = true;
            }
            Lexeme::Token(kind) => {
                self.record.tokens.push(Token { span, kind });
                if self.has_shortcuts
                    && (self.second.is_none()
                        || second::is_alike_in_every_dialect(from(self.text, start), kind))
                {
                    self.memo.learn(self.text.as_bytes(), start, len, kind);
                }
            }
            Lexeme::Detached(flags) if !self.attach(flags) => {
                self.unreadable();
                return None;
            }
            Lexeme::Dots(true) => {
                self.dropped += 1;
                if let Some(Token { kind: Kind::Number { black, .. }, span: number }) =
                    self.record.tokens.last_mut()
                {
                    (*black, number.end) = (true, span.end);
                }
            }
            // A dash after a square is half of a long move.
            Lexeme::Punctuation
                if span.of(self.text) != ","
                    && last
                        .is_some_and(|last| last.kind.is_move() && last.span.end == span.start) =>
            {
                self.unreadable();
                return None;
            }
            Lexeme::Detached(_) | Lexeme::Dots(false) | Lexeme::Punctuation => self.dropped += 1,
        }
        self.at += len;
        None
    }

    /// Digits without a dot number a move only if one follows. Others are a time, an evaluation or a
    /// year, and must not vanish with the numbers.
    fn is_other_number(&self, span: Span) -> bool {
        let rest = from(self.text, span.end as usize);
        let rest = rest.strip_prefix(')').filter(|_| self.depth == 0).unwrap_or(rest);
        let next = window(rest).trim_start_matches(is_space);
        let follows_number =
            |last: &Token| matches!(last.kind, Kind::Number { .. }) && last.span.end == span.start;
        span.of(self.text).ends_with(|last: char| last.is_ascii_digit())
            && (self.record.tokens.last().is_some_and(follows_number)
                || Spelling::at(from(self.text, self.at)) == Spelling::Numeric
                || !next.starts_with(['.', '…'])
                    && spelling::any_move(next).is_err()
                    && Spelling::at(next) == Spelling::Algebraic)
    }

    /// Whether a symbol starts the word of a move. A figurine that a program could not save leaves
    /// `?f3` or `□f3`, which is no pawn move.
    fn is_in_front_of_move(&self, nag: u8) -> bool {
        const PREFIXES: std::ops::RangeInclusive<u8> = 140..=145;
        let ends_word_before = self.record.tokens.last().is_some_and(|last| {
            last.span.end as usize == self.at
                && (last.kind.is_move() || matches!(last.kind, Kind::Nag(_)))
        });
        if PREFIXES.contains(&nag) || ends_word_before {
            return false;
        }
        let mut rest = window(from(self.text, self.at));
        let is_number = |last: &Token| matches!(last.kind, Kind::Number { .. });
        if rest.starts_with(symbols::LOST_FIGURINES)
            && self.record.tokens.last().is_some_and(is_number)
        {
            return true;
        }
        while let Ok((after, _)) = symbols::nag(rest) {
            rest = after;
        }
        let without_origin_rank = rest.strip_prefix(|rank: char| rank.is_ascii_digit());
        spelling::any_move(without_origin_rank.unwrap_or(rest)).is_ok()
    }

    /// Typists part moves with semicolons, which in PGN hide the rest of the line.
    fn check_line_comment(&mut self, note: Token) {
        let is_glued = |last: &Token| last.kind.is_move() && last.span.end + 1 == note.span.start;
        if self.record.tokens.last().is_some_and(is_glued)
            && starts_moves(note.span.of(self.text).trim_start())
        {
            let warning = Diagnostic::new(Code::HiddenMoves, note.span, "this `;` makes a comment of the moves after it")
                .label("not replayed")
                .help("remove the `;` if these moves were played, or put a space before it if they are a remark");
            self.record.report(warning);
            self.record.forbids_rewriting = true;
        }
    }

    /// Gives a mark to the move before it, which an annotation symbol may part from it.
    fn attach(&mut self, detached: Flags) -> bool {
        let mut recent = self.record.tokens.iter_mut().rev().take(3);
        let Some(Token { kind, .. }) = recent.find(|token| !matches!(token.kind, Kind::Nag(_)))
        else {
            return false;
        };
        let flags = match kind {
            Kind::Move(spelled) => &mut spelled.flags,
            Kind::Castle { flags, .. } | Kind::Loose { flags, .. } => flags,
            _ => return false,
        };
        let is_free = flags.mark() == Marked::None || detached.mark() == Marked::None;
        if is_free {
            *flags = flags.with(detached);
        }
        is_free
    }

    /// Takes the whole word, with a move that was read off its front.
    fn unreadable(&mut self) {
        let rest = from(self.text, self.at);
        let ends_word =
            |&(at, next): &(usize, char)| at > 0 && (is_space(next) || "{}();[".contains(next));
        let end = self.at + rest.char_indices().find(ends_word).map_or(rest.len(), |(at, _)| at);
        // The spaces in `Kt—K B 3` part no words.
        let described = crate::descriptive::any_move(rest).map(|(after, _)| after.len());
        let end = described.map_or(end, |after| end.max(self.text.len() - after));
        let is_word_part = !rest.starts_with(['}', '[']);
        let is_glued = |last: &mut Token| {
            is_word_part && last.kind.is_move() && last.span.end as usize == self.at
        };
        let start =
            self.record.tokens.pop_if(is_glued).map_or(self.at, |glued| glued.span.start as usize);
        self.record.tokens.push(Token { span: Span::new(start, end), kind: Kind::Unreadable });
        self.at = end;
        // A second reading will know the moves of another notation.
        self.unreadable_words +=
            usize::from(Spelling::at(from(self.text, start)) == Spelling::Algebraic);
    }

    fn parenthesis(&mut self, opens: bool) {
        let span = Span::new(self.at, self.at + 1);
        self.at += 1;
        let is_glued_number =
            |last: &Token| matches!(last.kind, Kind::Number { .. }) && last.span.end == span.start;
        if !opens && self.depth == 0 && self.record.tokens.last().is_some_and(is_glued_number) {
            return;
        }
        self.record.has_variations = true;
        self.depth = if opens { self.depth + 1 } else { self.depth.saturating_sub(1) };
        if self.depth > limits::VARIATION_DEPTH {
            self.dropped += 1;
            if !self.record.is_unread {
                self.exceed(
                    span,
                    format!("variations are nested more than {} deep", limits::VARIATION_DEPTH),
                );
            }
        } else {
            self.record
                .tokens
                .push(Token { span, kind: if opens { Kind::Open } else { Kind::Close } });
        }
    }

    fn result(&mut self, score: Score, span: Span) -> Option<Stop> {
        if score.is_forfeit {
            self.forfeit(score.outcome, span);
        }
        let ends_paragraph = || {
            let next = skip_space(self.text, self.at);
            let (rest, breaks) = (from(self.text, next), breaks_before(self.text, next));
            rest.is_empty()
                || crate::tag::starts_tag(rest, breaks > 0)
                || breaks > 1 && !rest.starts_with([')', '{'])
        };
        if if self.depth == 0 { self.moves_follow() } else { !ends_paragraph() } {
            self.record.tokens.push(Token { span, kind: Kind::Result(score.outcome) });
            return None;
        }
        self.record.marker = Some((score.outcome, span));
        Some(Stop::Result)
    }

    /// PGN has no result for a forfeit, so its spelling stays as a comment.
    fn forfeit(&mut self, outcome: Outcome, span: Span) {
        let message = format!(
            "{} is read as a forfeit or a penalty, with the result {outcome}",
            quote(span.of(self.text))
        );
        self.record.report(
            Diagnostic::new(Code::OddResult, span, message)
                .help(format!("write `{outcome}`, and tell the rest in a comment")),
        );
        self.record.tokens.push(Token { span, kind: Kind::Comment });
    }

    /// A last `+/-` or `0-0` is a forfeit if the Result tag says the same, or nothing precedes it.
    pub(crate) fn find_doubtful_forfeit(&mut self) {
        let Some((&Token { span, kind }, earlier)) = self.record.tokens.split_last() else {
            return;
        };
        let spelling = span.of(self.text);
        let is_tagged =
            self.record.value(Key::Result, self.text).is_some_and(|(value, _)| value == spelling);
        let is_alone = self.record.tag(Key::Fen).is_none()
            && earlier.iter().all(|token| token.kind == Kind::Comment);
        let is_word = matches!(kind, Kind::Nag(_) | Kind::Castle { .. } | Kind::Unreadable);
        if let Some((outcome, _)) =
            read_result(spelling).filter(|_| is_word && (is_tagged || is_alone))
        {
            self.record.tokens.pop();
            self.forfeit(outcome, span);
            self.record.marker = Some((outcome, span));
        }
    }

    /// Games without results are parted by a blank line before a heading or another first move.
    fn starts_another_record(&self, rest: &str) -> bool {
        let is_move = |token: &&Token| {
            token.kind.is_move()
                || token.kind == Kind::Unreadable
                    && Spelling::at(from(self.text, token.span.start as usize))
                        != Spelling::Algebraic
        };
        let has_moves = |count: usize| {
            self.record.tokens.iter().rev().take(64).filter(is_move).nth(count - 1).is_some()
        };
        self.depth == 0
            && breaks_before(self.text, self.at) > 1
            && if restarts_numbering(self.text, self.at) {
                self.record.tag(Key::Fen).is_none() && has_moves(2)
            } else if crate::tag::stump(rest).is_some() {
                true
            } else {
                self.unreadable_words == 0
                    && has_moves(1)
                    && lexeme(rest).is_err()
                    && is_heading(rest)
            }
    }
}
