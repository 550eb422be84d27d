//! The lines of a printed solution, in parts that a page can link and translate.

use serde::Serialize;

/// One printed line. Its parts hold all its spaces.
#[derive(Clone, Debug, Serialize)]
pub struct Row {
    /// How far it is indented; 0 for a heading.
    pub depth: usize,
    /// What it says.
    pub parts: Vec<Part>,
}

/// A piece of a [`Row`].
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[expect(missing_docs, reason = "each `text` is what is printed")]
pub enum Part {
    /// A space, a comma or a slash.
    Gap { text: &'static str },
    /// Our own words, in English.
    Term { name: Term, text: &'static str },
    /// The number of the move after it.
    Number { text: String },
    /// A move.
    Move {
        text: String,
        /// Which of the record's moves it stands for, counted from 0 in the order of the text,
        /// null moves too. Like defences share a reply, and the solver's moves stand for none.
        moves: Vec<usize>,
    },
    /// Such as `!` or `?`, for the move before it.
    Sign { text: &'static str },
    /// The record's own words.
    Comment { text: String },
}

/// What a solution says in words. A page translates these by their names.
#[derive(Clone, Copy, Debug, Serialize)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Term {
    SetPlay,
    Try,
    Tries,
    Solution,
    Solutions,
    WhiteFirst,
    BlackFirst,
    NoDefence,
    Threat,
    Zugzwang,
    But,
    Dual,
    Short,
}

impl From<Term> for Part {
    fn from(name: Term) -> Part {
        let text = match name {
            Term::SetPlay => "Set play",
            Term::Try => "Try",
            Term::Tries => "Tries",
            Term::Solution => "Solution",
            Term::Solutions => "Solutions",
            Term::WhiteFirst => "White moves first",
            Term::BlackFirst => "Black moves first",
            Term::NoDefence => "and has no defence",
            Term::Threat => "threat:",
            Term::Zugzwang => "zugzwang",
            Term::But => "but",
            Term::Dual => "(dual)",
            Term::Short => "(short)",
        };
        Part::Term { name, text }
    }
}

impl Part {
    pub(super) const SPACE: Part = Part::Gap { text: " " };

    /// A record has a zugzwang as a comment of that one word.
    pub(super) fn of_comment(text: &str) -> Part {
        if text == "zugzwang" { Term::Zugzwang.into() } else { Part::Comment { text: text.into() } }
    }

    pub(super) fn text(&self) -> &str {
        match self {
            Part::Gap { text } | Part::Term { text, .. } | Part::Sign { text } => text,
            Part::Number { text } | Part::Move { text, .. } | Part::Comment { text } => text,
        }
    }
}
