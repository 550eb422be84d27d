use std::fmt;

/// Why a call failed. Faults in records are not errors of this kind, but
/// [`Diagnostic`](crate::Diagnostic)s.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    why: Option<Box<das_rules::Why>>,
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
        Error { kind, message: message.to_string(), why: None }
    }

    pub(crate) fn refusal(written: &str, why: das_rules::Why) -> Error {
        let message = format!("{written} {}", why.summary);
        Error { kind: ErrorKind::Move, message, why: Some(Box::new(why)) }
    }

    /// For a move that the rules refuse, a name for the reason, such as `Pinned`, by which a program
    /// can choose words of its own. Later releases may tell more reasons apart.
    #[doc(hidden)]
    pub fn reason(&self) -> Option<String> {
        self.why.as_ref().map(|why| format!("{:?}", why.reason))
    }

    /// For a move that the rules refuse, the particulars, and in Das chess the rule.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.why.iter().flat_map(|why| &why.notes).map(String::as_str)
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
