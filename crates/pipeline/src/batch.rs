use std::{ops::Range, sync::Arc};

use das_import::Frame;
use das_source::{SourceError, Text};

use crate::{Facts, File, Finding, locate::Place};

/// What a batch's text is.
#[derive(Default)]
pub(crate) enum Content {
    /// Whole PGN records.
    #[default]
    Records,
    /// Entries of another format, one after another, and the PGN that a worker makes of each part.
    Framed { frames: Vec<Frame>, translations: Vec<String> },
    /// A piece of a record that is too long.
    Oversize { is_first: bool },
    /// Nothing: the file or member has been read, to its end or to a fault.
    End { fault: Option<SourceError>, skipped: usize },
}

/// A stretch of one file, and what became of it. Batches go round, and so do their buffers.
pub(crate) struct Batch<T> {
    pub(crate) sequence: u64,
    pub(crate) text: Text,
    pub(crate) content: Content,
    pub(crate) start: Place,
    /// How many of the file's raw bytes had been read with it.
    pub(crate) bytes_read: u64,
    /// Whether its text or what was made of it is so large that its buffers are not kept.
    pub(crate) is_heavy: bool,
    pub(crate) output: Vec<u8>,
    pub(crate) finished: Vec<Finished<T>>,
}

/// One part of a batch after its job.
pub(crate) struct Finished<T> {
    pub(crate) facts: Facts,
    pub(crate) findings: Vec<Finding>,
    pub(crate) range: Range<usize>,
    pub(crate) output: Range<usize>,
    pub(crate) value: T,
}

pub(crate) type Filled<T> = (Arc<File>, Batch<T>);

impl<T> Default for Batch<T> {
    fn default() -> Self {
        Batch {
            sequence: 0,
            text: Text::default(),
            content: Content::default(),
            start: Place::default(),
            bytes_read: 0,
            is_heavy: false,
            output: Vec::new(),
            finished: Vec::new(),
        }
    }
}
