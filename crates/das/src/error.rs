use std::fmt;

use das_rules::{Role, Unplayable};

/// Why a call failed. Faults in records are not errors of this kind, but
/// [`Diagnostic`](crate::Diagnostic)s.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    reason: Option<(String, String)>,
    notes: Vec<String>,
}

/// What a front end may meet in ordinary use, besides a move that the rules refuse.
#[derive(Debug)]
pub(crate) enum Reason {
    WhiteHasNoKing,
    BlackHasNoKing,
    WhiteHasKings,
    BlackHasKings,
    WhiteInCheck,
    BlackInCheck,
    MisplacedPawn,
    MisplacedInverted,
    MisplacedMan,
    MisplacedOutside,
    NotAMove,
    TagGovernsMoves,
    TooLarge,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The system could not deliver a file.
    Io,
    /// A FEN cannot be read, or its position cannot be played.
    Fen,
    /// A written move cannot be read, or names no single legal move.
    Move,
    /// A stipulation cannot be read, or is not one that can be proved.
    Stipulation,
    /// A proof was not completed, so nothing is known about the solutions.
    Unproved,
    /// A name, a text or a test that was given cannot be used.
    Argument,
    /// A `das.toml` cannot be read.
    Config,
    /// A record cannot be written, or turned into a tree, without loss.
    Unwritable,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Error {
        Error { kind, message: message.to_string(), reason: None, notes: Vec::new() }
    }

    pub(crate) fn because(self, reason: impl fmt::Debug, subject: impl fmt::Display) -> Error {
        Error { reason: Some((format!("{reason:?}"), subject.to_string())), ..self }
    }

    pub(crate) fn refusal(written: &str, why: das_rules::Why) -> Error {
        let error = Error::new(ErrorKind::Move, format!("{written} {}", why.summary));
        Error { notes: why.notes, ..error.because(why.reason, written) }
    }

    pub(crate) fn in_fen(fault: impl fmt::Display) -> Error {
        Error::new(ErrorKind::Fen, format!("in the FEN, {fault}"))
    }

    pub(crate) fn unplayable(fault: Unplayable) -> Error {
        use Reason::*;
        let error = Error::new(ErrorKind::Fen, &fault);
        match fault {
            Unplayable::WrongSize(_) => error,
            Unplayable::Kings(side, 0) => {
                error.because(side.pick(WhiteHasNoKing, BlackHasNoKing), 0)
            }
            Unplayable::Kings(side, count) => {
                error.because(side.pick(WhiteHasKings, BlackHasKings), count)
            }
            Unplayable::OppositeCheck(side, from) => {
                error.because(side.pick(WhiteInCheck, BlackInCheck), from)
            }
            Unplayable::Misplaced(at, man) => match man.role() {
                Role::Pawn => error.because(MisplacedPawn, at),
                Role::Elva | Role::InvertedMagister => error.because(MisplacedInverted, at),
                _ => error.because(MisplacedMan, at),
            },
        }
    }

    /// A name for the reason, such as `Pinned`, by which a program can choose words of its own.
    /// Later releases may tell more reasons apart.
    #[doc(hidden)]
    pub fn reason(&self) -> Option<String> {
        self.reason.as_ref().map(|(name, _)| name.clone())
    }

    /// The square, move or tag that the reason is about.
    #[doc(hidden)]
    pub fn subject(&self) -> &str {
        self.reason.as_ref().map_or("", |(_, subject)| subject)
    }

    /// For a move that the rules refuse, the particulars, and in Das chess the rule.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().map(String::as_str)
    }

    /// What kind of thing failed.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

/// The wording may change from release to release; the kind does not.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
