use std::{ops::Range, sync::Arc};

use das_engine::{Content, Engine, Entry, Facts, Located, Place, Stretch};
use das_source::{SourceError, Text};

use crate::{File, turn::Turn};

/// A batch is heavy once it has made about this many bytes.
const HEAVY_RESULTS: usize = 4 << 20;
/// About the size of a diagnostic, and of what is kept of a part.
const ITEM_BYTES: usize = 512;

/// What a worker does with each part. It may write to the buffer that it is given.
pub type Job<'a, T> = dyn Fn(&mut Entry<'_>, &mut Vec<u8>) -> T + Sync + 'a;

/// A stretch of one file, and what became of it. Batches go round, and so do their buffers.
pub(crate) struct Batch<T> {
    pub(crate) sequence: u64,
    pub(crate) text: Text,
    pub(crate) content: Content,
    pub(crate) start: Place,
    /// Set if the file or member has been read, to its end or to a fault.
    pub(crate) end: Option<End>,
    /// How many of the file's raw bytes had been read with it.
    pub(crate) bytes_read: u64,
    /// Whether its text or what was made of it is so large that its buffers are not kept.
    pub(crate) is_heavy: bool,
    pub(crate) output: Vec<u8>,
    pub(crate) finished: Vec<Finished<T>>,
}

pub(crate) struct End {
    /// Why the system could not deliver all the bytes.
    pub(crate) failure: Option<SourceError>,
    pub(crate) skipped: usize,
}

/// One part of a batch after its job.
pub(crate) struct Finished<T> {
    pub(crate) facts: Facts,
    pub(crate) diagnostics: Vec<Located>,
    pub(crate) within: Range<usize>,
    /// Its translation into PGN, if it has one and something was found in it.
    pub(crate) source: Option<Box<str>>,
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
            end: None,
            bytes_read: 0,
            is_heavy: false,
            output: Vec::new(),
            finished: Vec::new(),
        }
    }
}

impl<T> Batch<T> {
    /// Checks its parts, and keeps what the job makes of each.
    pub(crate) fn process(&mut self, file: &File, engine: &mut Engine, job: &Job<T>, turn: &Turn) {
        let Batch { text, output, finished, is_heavy, sequence, .. } = self;
        let (document, content) = (&file.document, std::mem::take(&mut self.content));
        let (is_translated, mut items) = (matches!(content, Content::Entries(_)), 0);
        output.clear();
        engine.check(Stretch { document, text, content, start: self.start }, &mut |mut entry| {
            let start = output.len();
            let value = job(&mut entry, output);
            let Entry { facts, diagnostics, within, source, .. } = entry;
            items += 1 + diagnostics.len();
            if output.len() + items * ITEM_BYTES > HEAVY_RESULTS && !*is_heavy {
                *is_heavy = true;
                turn.wait_for(*sequence);
            }
            let source = (is_translated && !diagnostics.is_empty()).then(|| source.into());
            let output = start..output.len();
            finished.push(Finished { facts, diagnostics, within, source, output, value });
        });
        if self.is_heavy {
            engine.release_memory();
        }
    }
}
