//! What needs a file system.

mod replacement;
mod stamp;
mod temporary;
mod walk;

use std::{fs::File, path::Path};

pub use replacement::Replacement;
pub use stamp::Stamp;
pub use temporary::abandon_replacements;
pub use walk::{Walk, walk};

use crate::{Encoding, Source, SourceError};

impl Source {
    /// Like [`Source::open`], for a file.
    pub fn open_path(path: &Path, encoding: Option<Encoding>) -> Result<Self, SourceError> {
        Self::open(Box::new(File::open(path)?), encoding)
    }
}
