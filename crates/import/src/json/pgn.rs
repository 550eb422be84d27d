//! Writes a JSON record as PGN, and makes sure that the parser reads just that.

use std::{fmt::Write, mem::discriminant};

use das_parser::{Kind, Token, read_move, read_result, unescape};
use das_record::{
    Diagnostic, ItemKind, Key, Outcome, Span,
    json::{Move, Note, Record, Text},
    quote,
};
use das_rules::{Color, Setup};

use super::{
    BRACE, bad_json,
    commands::missing_commands,
    stale,
    walk::{self, Part},
};
use crate::{Translated, problem::Read};

/// The places of a record where tokens stand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
enum Section {
    Before,
    Tags,
    Moves,
    Trailing,
    After,
}

/// PGN, with what it is meant to be read as.
pub(super) struct Draft<'a> {
    json: &'a str,
    pub(super) translated: Translated,
    /// Each move with its offset in the PGN.
    pub(super) moves: Vec<(usize, &'a Move<'a>)>,
    tags: Vec<(&'a str, &'a str, Span)>,
    tokens: Vec<(Section, Token)>,
    /// The last place that is known in the JSON, which stands in for a string with escapes.
    place: Span,
}

impl<'a> Draft<'a> {
    /// `added` are the tags that other keys stand for.
    pub(super) fn new(
        json: &'a str,
        record: &'a Record<'a>,
        added: &[(Key, &'a Text<'a>)],
    ) -> Read<Draft<'a>> {
        let (moves, tags, tokens) = Default::default();
        let translated = Translated::default();
        let mut draft = Draft { json, translated, moves, tags, tokens, place: BRACE };
        draft.notes(Section::Before, &record.before)?;
        draft.tags(record, added)?;
        draft.translated.pgn.push('\n');
        draft.movetext(record)?;
        let given = walk::outcome(record.result.as_deref());
        let place = record.result.as_ref().map_or(draft.place, |result| draft.locate(result));
        let tagged = || Some(read_result(draft.value(Key::Result)?)?.0);
        let result = given.map_err(|fault| draft.refuse(fault))?.or_else(tagged);
        draft.translated.push(result.unwrap_or(Outcome::Unknown).text(), place);
        draft.translated.pgn.push(' ');
        draft.notes(Section::Trailing, &record.trailing)?;
        draft.translated.pgn.push_str("\n\n");
        draft.notes(Section::After, &record.after)?;
        Ok(draft)
    }

    fn locate(&mut self, text: &Text<'_>) -> Span {
        self.place = text.span_in(self.json).unwrap_or(self.place);
        self.place
    }

    fn refuse(&self, message: impl Into<String>) -> Box<Diagnostic> {
        bad_json(self.place, message).into()
    }

    fn value(&self, key: Key) -> Option<&'a str> {
        self.tags.iter().find(|(name, ..)| name.eq_ignore_ascii_case(key.name())).map(|tag| tag.1)
    }

    fn tag(&mut self, name: &'a str, value: &'a str) {
        self.translated.push_tag(name, value, self.place);
        self.tags.push((name, value, self.place));
    }

    fn tags(&mut self, record: &'a Record<'a>, added: &[(Key, &'a Text<'a>)]) -> Read {
        let tags = walk::tags(record);
        let mut notes = record.tag_notes.iter().peekable();
        for (at, &(name, value)) in tags.iter().enumerate() {
            while let Some(note) = notes.next_if(|note| note.at <= at) {
                self.notes(Section::Tags, std::slice::from_ref(&note.note))?;
            }
            self.locate(name);
            self.locate(value);
            self.tag(name, value);
        }
        if notes.next().is_some() {
            return Err(self.refuse("one of the `tag_notes` stands after the last tag"));
        }
        for &(key, value) in added {
            self.locate(value);
            self.tag(key.name(), value);
        }
        // Without a tag, only a move or a lone result is sure to start a record.
        let starts_with_comments = record.intro.iter().all(|note| note.comment.is_some());
        let has_moves = record.moves.as_ref().is_some_and(|moves| !moves.is_empty());
        let is_plain = record.before.is_empty()
            && starts_with_comments
            && (has_moves || record.trailing.is_empty());
        if self.tags.is_empty() && !is_plain {
            self.tag(Key::Event.name(), "?");
        }
        Ok(())
    }

    fn notes(&mut self, section: Section, notes: &'a [Note<'a>]) -> Read {
        for note in notes {
            if let Part::Other(kind, text) = walk::part(note).map_err(|fault| self.refuse(fault))? {
                self.other(section, kind, text);
            }
            if section != Section::Trailing && !self.translated.pgn.ends_with('\n') {
                self.translated.pgn.push('\n');
            }
        }
        Ok(())
    }

    fn movetext(&mut self, record: &'a Record<'a>) -> Read {
        let start = record.start.as_deref().or(self.value(Key::Fen));
        let mut half_moves = start.and_then(|fen| fen.parse::<Setup>().ok()).map_or(2, |setup| {
            u64::from(setup.fullmoves.max(1)) * 2 + u64::from(setup.turn == Color::Black)
        });
        let (mut enafter, mut is_interrupted) = (Vec::new(), true);
        for part in walk::line(record).map_err(|fault| self.refuse(fault))? {
            match part {
                Part::Move(step) => {
                    let mover =
                        if half_moves.is_multiple_of(2) { Color::White } else { Color::Black };
                    let is_numbered = mover == Color::White || is_interrupted;
                    self.one_move(step, mover, is_numbered.then_some(half_moves / 2))?;
                    half_moves += 1;
                }
                Part::Other(kind, text) => {
                    if kind == ItemKind::Open {
                        enafter.push(half_moves);
                        half_moves = half_moves.saturating_sub(1);
                    } else if kind == ItemKind::Close {
                        half_moves = enafter.pop().unwrap_or(half_moves);
                    }
                    self.other(Section::Moves, kind, text);
                }
            }
            is_interrupted = matches!(part, Part::Other(..));
        }
        Ok(())
    }

    fn one_move(&mut self, step: &'a Move<'a>, mover: Color, number: Option<u64>) -> Read {
        let spelled = step.san.as_ref().or(step.uci.as_ref());
        let spelled = spelled.ok_or_else(|| self.refuse("a move has neither `san` nor `uci`"))?;
        let place = self.locate(spelled);
        let kind = read_move(spelled)
            .ok_or_else(|| self.refuse(format!("{} is not one move", quote(spelled))))?;
        self.translated.push("", place);
        if let Some(number) = number {
            let _ = write!(self.translated.pgn, "{number}{} ", mover.pick(".", "..."));
        }
        self.moves.push((self.translated.pgn.len(), step));
        self.token(Section::Moves, kind, ["", spelled, " "]);
        let (commands, misfit) = missing_commands(step, mover);
        if let Some(misfit) = misfit.filter(|_| self.translated.diagnostics.is_empty()) {
            self.translated.diagnostics.push(stale(bad_json(place, misfit)));
        }
        for command in commands {
            self.token(Section::Moves, Kind::Comment, ["{", &command, "} "]);
        }
        Ok(())
    }

    fn other(&mut self, section: Section, kind: ItemKind, text: Option<&Text<'_>>) {
        let place = text.map_or(self.place, |text| self.locate(text));
        self.translated.push("", place);
        let text = text.map_or("", |text| text);
        let new_line = if self.translated.pgn.ends_with(' ') { "\n%" } else { "%" };
        match kind {
            ItemKind::Comment => self.token(section, Kind::Comment, ["{", text, "} "]),
            ItemKind::LineComment => self.token(section, Kind::LineComment, [";", text, "\n"]),
            ItemKind::Escape => self.token(section, Kind::Escape, [new_line, text, "\n"]),
            ItemKind::Prose if text.is_empty() => self.translated.pgn.push('\n'),
            ItemKind::Prose => {
                let indent = if text.starts_with('%') { " " } else { "" };
                self.token(section, Kind::Prose, [indent, text, "\n"]);
            }
            ItemKind::Nag(nag) => {
                self.token(section, Kind::Nag(nag), ["", &format!("${nag}"), " "])
            }
            ItemKind::Result(end) => self.token(section, Kind::Result(end), ["", end.text(), " "]),
            ItemKind::Open => self.token(section, Kind::Open, ["", "(", " "]),
            ItemKind::Close => self.token(section, Kind::Close, ["", ")", " "]),
            ItemKind::Move(_) => {}
        }
    }

    fn token(&mut self, section: Section, kind: Kind, [before, text, after]: [&str; 3]) {
        let start = self.translated.pgn.len() + before.len();
        self.translated.pgn.extend([before, text, after]);
        self.tokens.push((section, Token { span: Span::new(start, start + text.len()), kind }));
    }

    /// Fails unless the parser has read each string as what it is, and as nothing more.
    pub(super) fn compare(&self, read: &das_parser::Record) -> Read {
        let pgn = &self.translated.pgn;
        if let Some(limit) = read.diagnostics.first().filter(|_| read.is_unread) {
            let span = self.translated.locate(limit.span);
            return Err(Diagnostic { span, ..limit.clone() }.into());
        }
        let sections = [
            (Section::Before, read.before.clone()),
            (Section::Tags, read.among_tags.iter().map(|(_, note)| *note).collect()),
            (Section::Moves, read.tokens.clone()),
            (Section::Trailing, read.trailing.clone()),
            (Section::After, read.after.clone()),
        ];
        let mut tokens = sections
            .iter()
            .flat_map(|(section, tokens)| tokens.iter().map(move |token| (section, token)))
            .filter(|(_, token)| match token.kind {
                Kind::Number { .. } => false,
                Kind::Prose => !token.span.range().is_empty(),
                _ => true,
            });
        let misread_token = self.tokens.iter().find(|(section, meant)| {
            !tokens.next().is_some_and(|(place, token)| {
                (place, discriminant(&token.kind), token.span.start)
                    == (section, discriminant(&meant.kind), meant.span.start)
                    && (token.span.end == meant.span.end || token.kind.is_move())
            })
        });
        let mut tags = read.tags.iter().map(|tag| (tag.name.of(pgn), unescape(tag, pgn)));
        let misread_tag = self.tags.iter().find(|(name, value, _)| {
            name.contains(' ') || tags.next().is_none_or(|own| (own.0, &*own.1) != (name, value))
        });

        let (place, what, help) = match (misread_token, misread_tag) {
            (Some((section, token)), tag) if tag.is_none() || *section <= Section::Tags => (
                self.translated.locate(token.span),
                format!("{} here", quote(token.span.of(pgn))),
                "a `comment` cannot hold a stray `}`, and the other notes no line break",
            ),
            (_, Some((name, _, place))) => (
                *place,
                format!("the tag {}", quote(name)),
                "a tag's name is one word, and its value one line",
            ),
            _ if read.len == pgn.len() && tokens.next().is_none() && read.marker.is_some() => {
                return Ok(());
            }
            _ => (self.place, "these notes as one record".to_owned(), "move them to `intro`"),
        };
        Err(bad_json(place, format!("PGN cannot hold {what}")).help(help).into())
    }
}
