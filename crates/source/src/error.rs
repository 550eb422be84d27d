//! Why a file could not be read.

use std::io;

use crate::Compression;
use crate::not_text::NotText;

/// Why a file could not be read, or not to its end. It displays as one line, without the path.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct SourceError(#[from] Fault);

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the {0} data is cut off, so the rest is missing; copy or download the file again")]
    CutOff(Compression),
    #[error("the {0} data is corrupt ({1}); copy or download the file again")]
    Corrupt(Compression, String),
    #[error(transparent)]
    NotText(#[from] NotText),
}

impl SourceError {
    /// The system failed to deliver the bytes: nothing is known against the content.
    pub fn is_io(&self) -> bool {
        matches!(self.0, Fault::Io(_))
    }
}

impl From<io::Error> for SourceError {
    fn from(error: io::Error) -> Self {
        Self(error.into())
    }
}
