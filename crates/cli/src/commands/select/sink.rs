//! Where selected records go: one output, or a row of numbered files.

use std::{
    mem,
    num::NonZeroU64,
    path::{Path, PathBuf},
};

use das_engine::write::{Joiner, Piece};
use das_pipeline::Done;
use das_source::Compression;

use crate::{ending, exit::Failure, guard::Reserved, output::Output, session::Session};

#[derive(Default)]
pub struct Sink {
    /// A split has none before its first record.
    output: Option<Output>,
    joiner: Joiner,
    split: Option<Split>,
    has_record: bool,
}

struct Split {
    model: PathBuf,
    size: NonZeroU64,
    files: u64,
    /// Those in the current file.
    records: u64,
    /// The files that must not be replaced.
    taken: Reserved,
}

/// Opens the sinks for the records that are kept, and for the duplicates.
pub fn open(
    session: &Session,
    output: Option<&Path>,
    split: Option<NonZeroU64>,
    duplicates: Option<PathBuf>,
) -> Result<(Sink, Option<Sink>), Failure> {
    let output = output.unwrap_or(Path::new("-"));
    let whole = |output| Sink { output: Some(output), ..Sink::default() };
    let kept = match split {
        None => whole(session.output()?),
        Some(_) if output.as_os_str() == "-" || output.is_dir() => {
            return Err(Failure::Trouble("`--split` needs a name such as `-o part.pgn`".into()));
        }
        Some(size) => {
            let taken = session.guard.reserve(session.paths());
            let split = Split { model: output.to_owned(), size, files: 0, records: 0, taken };
            Sink { split: Some(split), ..Sink::default() }
        }
    };
    Ok((kept, duplicates.map(|path| Output::open(Some(&path)).map(whole)).transpose()?))
}

impl Split {
    /// `part.pgn.gz` gives `part-0001.pgn.gz`.
    fn next_file(&mut self) -> Result<Output, Failure> {
        (self.files, self.records) = (self.files + 1, 0);
        let is_packed = Compression::from_extension(&self.model) != Compression::None;
        let packing = self.model.extension().filter(|_| is_packed);
        let plain = if is_packed { self.model.with_extension("") } else { self.model.clone() };
        let mut name = plain.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{:04}", self.files));
        for extension in plain.extension().into_iter().chain(packing) {
            name.extend([".".as_ref(), extension]);
        }
        let path = plain.with_file_name(name);
        self.taken.admit(&path)?;
        Output::open(Some(&path))
    }
}

impl Sink {
    pub fn push<T>(&mut self, done: &Done<'_, T>, piece: Piece) -> Result<(), Failure> {
        if let Some(split) = &mut self.split {
            if split.files == 0 || done.facts.is_record() && split.records == split.size.get() {
                let output = self.output.take();
                Sink { output, joiner: mem::take(&mut self.joiner), ..Sink::default() }.close()?;
                self.output = Some(split.next_file()?);
            }
            split.records += u64::from(done.facts.is_record());
        }
        if self.joiner.kind().is_some_and(|kind| kind != piece.kind) {
            return Err(Failure::Trouble(format!(
                "{} has another format than the records before it; `das convert` gives them one",
                done.file.name
            )));
        }
        let Some(output) = &mut self.output else { return Ok(()) };
        let is_first = !self.has_record && done.facts.is_record();
        self.has_record |= is_first;
        if is_first && let Output::File(_, path) = output {
            ending::warn_unless_kind(path, piece.kind);
        }
        output.join(&mut self.joiner, done, piece)
    }

    /// The output with all its bytes, for the session to complete.
    pub fn end(self, session: &mut Session) -> Result<Option<Output>, Failure> {
        if let Some(output) = self.output.as_ref().filter(|_| !self.has_record) {
            session.has_no_record(output);
        }
        self.into_output()
    }

    fn into_output(mut self) -> Result<Option<Output>, Failure> {
        if let Some(output) = &mut self.output {
            output.write(&self.joiner.finish(None))?;
        }
        Ok(self.output)
    }

    fn close(self) -> Result<(), Failure> {
        self.into_output()?.map_or(Ok(()), Output::finish)
    }
}
