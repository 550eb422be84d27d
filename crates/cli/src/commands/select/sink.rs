//! Where selected records go: one output, or a row of files.

use std::{
    mem,
    num::NonZeroU64,
    path::{Path, PathBuf},
};

use das_engine::write::Joiner;

use super::parcel::Parcel;
use crate::{
    ending, exit::Failure, guard::Reserved, identity::is_standard, output::Output, session::Session,
};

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
    /// The records of one file. Without it, each group has a file.
    size: Option<NonZeroU64>,
    files: u64,
    /// Those in the current file, and their group.
    records: u64,
    group: Vec<u8>,
    /// The files that must not be replaced.
    taken: Reserved,
}

/// A tag's value as a part of a file's name, which cannot lead to another folder.
pub fn group_of(value: Option<&str>) -> String {
    let words = value
        .unwrap_or_default()
        .split(|letter: char| !letter.is_alphanumeric() && !"-.".contains(letter));
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("_");
    let name: String = name.trim_matches(['.', '_', '-']).chars().take(50).collect();
    if name.is_empty() { "unknown".to_owned() } else { name }
}

impl Split {
    fn needs_file(&self, parcel: &Parcel<'_>) -> bool {
        self.files == 0
            || match self.size {
                Some(size) => parcel.is_record && self.records == size.get(),
                None => Sink::folded(parcel.group) != self.group,
            }
    }

    fn next_file(&mut self, group: &[u8]) -> Result<Output, Failure> {
        (self.files, self.records, self.group) = (self.files + 1, 0, Sink::folded(group));
        let suffix = match self.size {
            Some(_) => format!("-{:04}", self.files),
            None => format!("-{}", String::from_utf8_lossy(group)),
        };
        let path = ending::with_suffix(&self.model, &suffix);
        self.taken.admit(&path)?;
        Output::open(Some(&path))
    }
}

impl Sink {
    pub fn whole(output: Output) -> Sink {
        Sink { output: Some(output), ..Sink::default() }
    }

    /// Files that are named after `model`: of `size` records each, or else one for each group.
    pub fn split(
        session: &Session,
        model: Option<&Path>,
        size: Option<NonZeroU64>,
        masters: &[PathBuf],
    ) -> Result<Sink, Failure> {
        let model = model.filter(|model| !is_standard(model) && !model.is_dir());
        let option = if size.is_some() { "--split" } else { "--split-by" };
        let model =
            model.ok_or_else(|| format!("`{option}` needs a name such as `-o part.pgn`"))?;
        let taken = session.guard.reserve(session.paths().chain(masters));
        let split =
            Split { model: model.to_owned(), size, files: 0, records: 0, group: Vec::new(), taken };
        Ok(Sink { split: Some(split), ..Sink::default() })
    }

    /// Groups that differ only in case share a file, since on some systems their names would.
    pub fn folded(group: &[u8]) -> Vec<u8> {
        String::from_utf8_lossy(group).to_lowercase().into_bytes()
    }

    pub fn push(&mut self, parcel: &Parcel<'_>) -> Result<(), Failure> {
        if let Some(split) = &mut self.split {
            if split.needs_file(parcel) {
                completed(self.output.take(), mem::take(&mut self.joiner))?
                    .map_or(Ok(()), Output::finish)?;
                self.output = Some(split.next_file(parcel.group)?);
            }
            split.records += u64::from(parcel.is_record);
        }
        let Some(output) = self.output.as_mut().filter(|_| !parcel.bytes.is_empty()) else {
            return Ok(());
        };
        let is_first = !self.has_record && parcel.is_record;
        self.has_record |= is_first;
        if is_first && let Output::File(_, path) = output {
            ending::warn_unless_kind(Some(path), parcel.piece.kind);
        }
        output.write(self.joiner.before(parcel.piece, parcel.text, parcel.index))?;
        output.write(parcel.bytes)
    }

    /// The output with all its bytes, for the session to complete.
    pub fn end(self, session: &mut Session) -> Result<Option<Output>, Failure> {
        if let Some(output) = self.output.as_ref().filter(|_| !self.has_record) {
            session.has_no_record(output);
        }
        completed(self.output, self.joiner)
    }
}

fn completed(mut output: Option<Output>, joiner: Joiner) -> Result<Option<Output>, Failure> {
    output.as_mut().map_or(Ok(()), |output| output.write(&joiner.finish(None))).map(|()| output)
}
