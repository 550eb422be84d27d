//! Rewriting a file in place. A first pass finds the files that need it, so the others are never
//! touched; this is the second.

use std::{path::PathBuf, sync::Arc};

use das_engine::Settings;
use das_pipeline::{Done, Event, File, Job};
use das_source::{Compression, Stamp};

use crate::{
    exit::Failure,
    output::Output,
    session::{self, Session},
};

/// Why a file with a part that [`is_cut_off`] is not rewritten.
pub const CUT_OFF: &str = "it cannot be read to its end";

/// Whether a part stands for the rest of its file, which is missing or corrupt.
pub fn is_cut_off<T>(done: &Done<'_, T>) -> bool {
    done.facts.is_damaged && done.original.is_empty()
}

/// A file that is to be rewritten.
pub struct Rewrite {
    pub path: PathBuf,
    settings: Arc<Settings>,
    compression: Compression,
}

impl Rewrite {
    /// `None` for standard input.
    pub fn of(file: &File) -> Option<Rewrite> {
        Some(Rewrite {
            path: file.path.clone()?,
            settings: Arc::clone(&file.document.settings),
            compression: file.compression,
        })
    }

    /// Replaces the file with what `job` writes for its parts, packed as it was. It fails if the
    /// file has changed since [`Session::take_stamps`].
    pub fn run(&self, session: &mut Session, job: &Job<()>) -> Result<(), Failure> {
        let left = |reason: String| {
            Failure::Trouble(format!("{} is left as it was: {reason}", self.path.display()))
        };
        let real = self.path.canonicalize().ok();
        let Some(stamp) = real.and_then(|real| session.stamps.get_mut(&real)) else {
            return Err(left("it is no regular file, and cannot be read again".to_owned()));
        };
        let mut output =
            Output::replacing(&self.path, self.compression)?.made_from(Some(*stamp))?;
        let inputs = vec![session::input(&self.path, &self.settings)];
        das_pipeline::run(inputs, session.threads, job, &mut |event| match event {
            Event::Part(done) if is_cut_off(&done) => Err(left(CUT_OFF.to_owned())),
            Event::Part(done) => output.write(done.output),
            Event::End { failure: Some(failure), .. } => Err(left(failure.to_string())),
            Event::End { .. } | Event::Progress(..) => Ok(()),
        })?;
        output.finish()?;
        // The file may be rewritten again, perhaps by another of its names.
        *stamp = Stamp::of(&self.path).unwrap_or(*stamp);
        Ok(())
    }
}
