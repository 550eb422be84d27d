//! Why a problem has no verdict.

use std::{fmt, str::FromStr};

use crate::{Code, Diagnostic, Span};

/// Why a problem has no verdict.
#[derive(Clone, Debug)]
pub struct Unproved {
    /// In a word.
    pub kind: UnprovedKind,
    /// In a clause.
    pub reason: String,
    /// What is known all the same, each in a clause.
    pub proved: Vec<String>,
}

impl Unproved {
    /// One of which nothing is known.
    pub fn new(kind: UnprovedKind, reason: String) -> Unproved {
        Unproved { kind, reason, proved: Vec::new() }
    }

    /// The error that says so.
    pub fn diagnostic(&self, span: Span) -> Diagnostic {
        let Unproved { kind, reason, proved } = self;
        let message = format!("the problem is unproved: {reason}");
        let known: String = proved.iter().map(|fact| format!("; {fact}")).collect();
        let error = Diagnostic::new(Code::Unproved, span, &message)
            .reworded(format!("{message}{known} (kind: {kind})"));
        Diagnostic { kind: Some(*kind), ..error }
    }
}

/// The kind of an unproved problem, by which a user can let it pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnprovedKind {
    /// A win or a draw, in any number of moves.
    Study,
    /// Men, rules or a stipulation that are not built in.
    Fairy,
    /// A proof game, or another question about the play before the diagram.
    Retro,
    /// The proof needs more nodes than it may use.
    Budget,
    /// A part of the record is missing or can't be read.
    Unclear,
}

impl UnprovedKind {
    /// Every kind.
    pub const ALL: [UnprovedKind; 5] =
        [Self::Study, Self::Fairy, Self::Retro, Self::Budget, Self::Unclear];

    /// The name in reports and options.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Study => "study",
            Self::Fairy => "fairy",
            Self::Retro => "retro",
            Self::Budget => "budget",
            Self::Unclear => "unclear",
        }
    }
}

impl fmt::Display for UnprovedKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for UnprovedKind {
    type Err = String;

    fn from_str(name: &str) -> Result<UnprovedKind, String> {
        let kind = Self::ALL.into_iter().find(|kind| kind.name() == name);
        kind.ok_or_else(|| format!("the kinds are {}", Self::ALL.map(Self::name).join(", ")))
    }
}
