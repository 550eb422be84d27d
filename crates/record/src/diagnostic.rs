use das_rules::{Coord, Setup};

use crate::{Code, Span, problem::UnprovedKind};

/// How much a diagnostic weighs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// Says what was guessed. It never fails a run.
    Note,
    /// The record has one sensible reading, but is sloppy or suspicious.
    Warning,
    /// The record is wrong, or can't be understood.
    Error,
}

impl Severity {
    /// The name in reports: `note`, `warning` or `error`.
    pub const fn name(self) -> &'static str {
        match self {
            Severity::Note => "note",
            Severity::Warning => "warning",
            Severity::Error => "error",
        }
    }
}

/// A fault or a guess, at its place in a record. Its texts may quote the record, so whoever shows
/// them escapes them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Its kind.
    pub code: Code,
    /// The code's own severity, unless the case calls for another.
    pub severity: Severity,
    /// The place.
    pub span: Span,
    /// The move that it is about, from 1 at the record's start.
    pub ply: Option<u32>,
    /// What is wrong, in one line without a full stop.
    pub message: String,
    /// The words that baselines know it by, if its message has had others since it was released.
    pub released_message: Option<Box<str>>,
    /// Why a problem is unproved, if that is what it says.
    pub kind: Option<UnprovedKind>,
    /// A few words to stand under the place; may be empty.
    pub label: String,
    /// Why.
    pub notes: Vec<String>,
    /// How to mend it.
    pub help: Option<String>,
    /// What was probably meant, the likeliest first.
    pub suggestions: Vec<Suggestion>,
    /// The suggestions in words, with their evidence; none where the other texts say it all.
    pub question: Option<String>,
    /// The position, where seeing it helps.
    pub board: Option<Box<Board>>,
    /// Edits that mend it.
    pub fix: Option<Fix>,
}

/// A position to show, and the squares that matter in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// The men.
    pub setup: Setup,
    /// The squares to mark.
    pub marked: Vec<Coord>,
}

/// What a failed move, or one before it, may have been meant to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    /// As `14. Nd4`.
    pub text: String,
    /// The edits that write it; none where a move would have to be put in or taken out.
    pub edits: Vec<Edit>,
}

/// Edits that mend a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// Whether it is certain to keep the meaning.
    pub is_safe: bool,
    /// In order, and not overlapping.
    pub edits: Vec<Edit>,
}

/// Text to put in place of a span.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// What goes; may be empty.
    pub span: Span,
    /// What comes.
    pub text: String,
}

impl Edit {
    /// A text after edits that are in order and don't overlap.
    pub fn apply(edits: &[Edit], text: &str) -> String {
        let (mut changed, mut done) = (String::with_capacity(text.len() + 64), 0);
        for edit in edits {
            changed.extend([Span { start: done, end: edit.span.start }.of(text), &edit.text]);
            done = edit.span.end;
        }
        changed + text.get(done as usize..).unwrap_or_default()
    }
}

impl Diagnostic {
    /// A diagnostic with its code's severity.
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            code,
            severity: code.severity(),
            span,
            ply: None,
            message: message.into(),
            released_message: None,
            kind: None,
            label: String::new(),
            notes: Vec::new(),
            help: None,
            suggestions: Vec::new(),
            question: None,
            board: None,
            fix: None,
        }
    }

    /// Names the move that it is about.
    #[must_use]
    pub fn at_ply(self, ply: u32) -> Diagnostic {
        Diagnostic { ply: Some(ply), ..self }
    }

    /// Gives it another severity than its code's.
    #[must_use]
    pub fn severity(self, severity: Severity) -> Diagnostic {
        Diagnostic { severity, ..self }
    }

    /// Makes it a warning, whatever its code's severity.
    #[must_use]
    pub fn warning(self) -> Diagnostic {
        self.severity(Severity::Warning)
    }

    /// Gives it a new message, while baselines go on knowing it by the old one.
    #[must_use]
    pub fn reworded(self, message: String) -> Diagnostic {
        let released_message = self.released_message.or(Some(self.message.into()));
        Diagnostic { message, released_message, ..self }
    }

    /// Puts words under the place.
    #[must_use]
    pub fn label(self, label: impl Into<String>) -> Diagnostic {
        Diagnostic { label: label.into(), ..self }
    }

    /// Adds a reason.
    #[must_use]
    pub fn note(mut self, note: impl Into<String>) -> Diagnostic {
        self.notes.push(note.into());
        self
    }

    /// Says how to mend it.
    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Diagnostic {
        Diagnostic { help: Some(help.into()), ..self }
    }

    /// Whether it is an error.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// A record's text in backquotes, cut short to fit in a message.
pub fn quote(text: &str) -> String {
    let line = text.lines().next().unwrap_or_default();
    let kept = line.char_indices().nth(40).map_or(line, |(at, _)| &line[..at]);
    let spell = |character: char| match is_invisible(character) {
        true => character.escape_unicode().to_string(),
        false => character.to_string(),
    };
    let shown: String = kept.chars().map(spell).collect();
    format!("`{shown}{}`", if kept.len() < text.len() { "…" } else { "" })
}

/// Without these a quoted fault would look right: soft hyphens, joiners, and private characters.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{e000}'..='\u{f8ff}')
}
