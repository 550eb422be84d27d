//! All that a user can say about how records are read, judged and written.

use das_formatter::pgn::{Notation, Style};
use das_rules::CastlingStyle;
use das_solver::Limits;
use das_source::Encoding;
use das_validator::Assumptions;

use crate::{Levels, Observer, select::TagTest};

/// How much is done to each record, besides replaying it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Nothing, which is the fastest.
    #[default]
    Replay,
    /// Problems are proved. Only their games are built.
    Prove,
    /// Its game is built.
    Build,
    /// Both.
    BuildAndProve,
}

impl Mode {
    /// Whether every record's game is built.
    pub(crate) const fn builds(self) -> bool {
        matches!(self, Mode::Build | Mode::BuildAndProve)
    }

    /// The same with proofs, or without them.
    #[must_use]
    pub const fn proving(self, proves: bool) -> Mode {
        match (self.builds(), proves) {
            (false, false) => Mode::Replay,
            (false, true) => Mode::Prove,
            (true, false) => Mode::Build,
            (true, true) => Mode::BuildAndProve,
        }
    }

    /// Whether problems are proved.
    pub const fn proves(self) -> bool {
        matches!(self, Mode::Prove | Mode::BuildAndProve)
    }
}

/// How one input is treated: the defaults, then its `das.toml`, then the caller's options.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// How much is done.
    pub mode: Mode,
    /// What records are taken to be where they don't say.
    pub assumed: Assumptions,
    /// The encoding of text that is not UTF-8, in place of a guess.
    pub encoding: Option<Encoding>,
    /// What one proof may use.
    pub limits: Limits,
    /// Larger budgets, each for the problems that pass a test.
    pub raised_budgets: Vec<(TagTest, u64)>,
    /// Who follows the proofs, unless the limits have a watcher.
    pub observer: Option<Observer>,
    /// What the user makes of each code.
    pub levels: Levels,
    /// Whether warnings fail a check.
    pub is_strict: bool,
    /// How PGN is written by a conversion.
    pub style: Style,
}

impl Settings {
    /// The style of a record's normal form, of which only the width can be chosen.
    pub fn normal_style(&self) -> Style {
        Style { width: self.style.width, ..Style::default() }
    }
}

/// One of the values of a setting, as options and `das.toml` name it.
#[derive(Clone, Copy, Debug)]
pub struct Choice<T> {
    /// The name.
    pub name: &'static str,
    /// What it stands for.
    pub value: T,
    /// A few words for the help.
    pub help: &'static str,
}

impl<T: Copy> Choice<T> {
    /// A choice with its name and help.
    pub const fn new(name: &'static str, value: T, help: &'static str) -> Choice<T> {
        Choice { name, value, help }
    }

    /// The value with a name, or the names that there are.
    pub fn find(choices: &[Choice<T>], name: &str) -> Result<T, String> {
        let found = choices.iter().find(|choice| choice.name == name);
        found.map(|choice| choice.value).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|choice| choice.name).collect();
            format!("expected one of {}", names.join(", "))
        })
    }
}

/// How moves can be spelled.
pub const NOTATIONS: &[Choice<Notation>] = &[
    Choice::new("san", Notation::San, "Standard algebraic: Nb5T"),
    Choice::new("lan", Notation::Lan, "Long algebraic: Na3-b5T"),
    Choice::new("uci", Notation::Uci, "Coordinates: a3b5"),
    Choice::new("figurine", Notation::Figurine, "Figurines for the orthodox pieces: ♘b5T"),
    Choice::new("descriptive", Notation::Descriptive, "English descriptive, not for Das: N-KB3"),
    Choice::new("iccf", Notation::Iccf, "ICCF numeric, not for Das: 7163"),
];

/// How castling can be spelled.
pub const CASTLINGS: &[Choice<CastlingStyle>] = &[
    Choice::new("das", CastlingStyle::Das, "KS, KR, KT and KF in Das, O-O in chess"),
    Choice::new("letters", CastlingStyle::Letters, "O-O and O-O-O"),
    Choice::new("zeros", CastlingStyle::Zeros, "0-0 and 0-0-0"),
];

/// How captures can be marked: whether with a colon.
pub const CAPTURES: &[Choice<bool>] =
    &[Choice::new("x", false, "Nxe5"), Choice::new("colon", true, "N:e5, as in Russian books")];

/// The forms of a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`REPORTS` describes them")]
pub enum Report {
    Human,
    Short,
    Json,
    Github,
    Junit,
}

/// The forms of a report, by name.
pub const REPORTS: &[Choice<Report>] = &[
    Choice::new(
        "human",
        Report::Human,
        "The place, the reason and the mend, for the first few diagnostics of each code",
    ),
    Choice::new("short", Report::Short, "One line for each diagnostic"),
    Choice::new("json", Report::Json, "One JSON object a line"),
    Choice::new("github", Report::Github, "Annotations for GitHub Actions"),
    Choice::new("junit", Report::Junit, "JUnit XML, with one test for each record"),
];

/// When a report has colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Colors {
    #[default]
    Auto,
    Always,
    Never,
}

/// The same, by name.
pub const COLORS: &[Choice<Colors>] = &[
    Choice::new("auto", Colors::Auto, ""),
    Choice::new("always", Colors::Always, ""),
    Choice::new("never", Colors::Never, ""),
];
