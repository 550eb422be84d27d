use std::{fmt, ops::Range};

use das_engine::Located;
use das_record::Edit;

use crate::Severity;

/// A fault or a guess, at its place in the input.
///
/// Its texts may quote the record. They are not escaped, and their wording may change.
#[derive(Clone)]
pub struct Diagnostic(pub(crate) Located);

/// Edits that mend what a [`Diagnostic`] tells of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    is_safe: bool,
    edits: Vec<(Range<usize>, String)>,
}

impl Fix {
    /// Whether it is certain to keep the record's meaning.
    pub fn is_safe(&self) -> bool {
        self.is_safe
    }

    /// Each range of the input that goes, counted as in [`Diagnostic::range`], with the text that
    /// takes its place. They are in order, and do not overlap.
    pub fn edits(&self) -> impl DoubleEndedIterator<Item = (Range<usize>, &str)> {
        self.edits.iter().map(|(range, text)| (range.clone(), text.as_str()))
    }
}

impl Diagnostic {
    /// Its kind, such as `illegal-move`.
    pub fn code(&self) -> &'static str {
        self.0.code.name()
    }

    /// For the code `unproved`, why: `study`, `fairy`, `retro`, `budget` or `unclear`.
    pub fn kind(&self) -> Option<&'static str> {
        self.0.kind.map(|kind| kind.name())
    }

    /// What its code means, in Markdown, as `das explain` tells it.
    pub fn explanation(&self) -> &'static str {
        self.0.code.explanation()
    }

    /// How much it weighs.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// A few words about the place.
    pub fn label(&self) -> Option<&str> {
        Some(self.0.label.as_str()).filter(|label| !label.is_empty())
    }

    /// The reasons.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.0.notes.iter().map(String::as_str)
    }

    /// How to mend it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// What a failed move was probably meant to be, the likeliest first, each as `14. Nd4`. They
    /// are searched for only after [`Checker::suggestions`](crate::Checker::suggestions).
    pub fn suggestions(&self) -> impl Iterator<Item = &str> {
        self.0.suggestions.iter().map(|suggestion| suggestion.text.as_str())
    }

    /// The edits that mend it, if the input is PGN and they are known.
    pub fn fix(&self) -> Option<Fix> {
        self.0.fix.as_ref().map(|fix| self.placed(&fix.edits, fix.is_safe))
    }

    /// The suggestions that can be written in place of what stands there, each with its edits.
    pub fn suggested_fixes(&self) -> impl Iterator<Item = (&str, Fix)> {
        let written = self.0.suggestions.iter().filter(|suggestion| !suggestion.edits.is_empty());
        written.map(|suggestion| (suggestion.text.as_str(), self.placed(&suggestion.edits, false)))
    }

    fn placed(&self, edits: &[Edit], is_safe: bool) -> Fix {
        let placed = |edit: &Edit| (self.0.in_input(edit.span), edit.text.clone());
        let mut edits: Vec<_> = edits.iter().map(placed).collect();
        edits.sort_by_key(|(range, _)| range.start);
        Fix { is_safe, edits }
    }

    /// Its place in bytes of the input's text, once that is unpacked and decoded to UTF-8.
    pub fn range(&self) -> Range<usize> {
        self.0.range.clone()
    }

    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The column, from 1, in characters.
    pub fn column(&self) -> u64 {
        self.0.column
    }

    /// The move that it is about, from 1 at the record's start.
    pub fn ply(&self) -> Option<u32> {
        self.0.ply
    }
}

/// As `12:7: error[illegal-move]: …`, with control characters spelled out.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}:{}: {}[{}]: ",
            self.line(),
            self.column(),
            self.severity().name(),
            self.code()
        )?;
        self.message().chars().try_for_each(|character| match character.is_control() {
            true => character.escape_default().fmt(f),
            false => character.fmt(f),
        })
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Diagnostic({self})")
    }
}
