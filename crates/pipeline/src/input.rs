use std::{io::Read, path::PathBuf, sync::Arc};

use das_engine::{Document, Format, Settings};
use das_source::Compression;

/// Where bytes come from.
pub enum Origin {
    /// A file.
    Path(PathBuf),
    /// A pipe, or memory.
    Reader(Box<dyn Read + Send>),
}

/// One thing to read.
pub struct Input {
    /// What reports call it.
    pub name: String,
    /// Its bytes.
    pub origin: Origin,
    /// How to treat it.
    pub settings: Arc<Settings>,
    /// How much text is read at a time. No result depends on it.
    pub batch_bytes: usize,
}

impl Input {
    /// An input that is read in batches of the usual size.
    pub fn new(name: String, origin: Origin, settings: Arc<Settings>) -> Input {
        Input { name, origin, settings, batch_bytes: das_engine::Cutter::STRETCH_BYTES }
    }
}

/// Where a file lies in a zip archive.
#[derive(Clone, Debug)]
pub struct Member {
    /// What reports call the archive.
    pub archive: String,
    /// Its name there.
    pub name: Arc<str>,
    /// Its place among the members that are read, from 1.
    pub number: usize,
}

/// An input that is being read, or a member of one.
#[derive(Clone, Debug)]
pub struct File {
    /// Its input's place among the inputs, from 0.
    pub index: usize,
    /// What reports call it.
    pub name: String,
    /// Whether it is a member of an archive.
    pub member: Option<Member>,
    /// Its input's path, if that has one.
    pub path: Option<PathBuf>,
    /// How it is packed.
    pub compression: Compression,
    /// What it holds, and how it is treated.
    pub document: Document,
}

impl File {
    /// Whether it is of a kind that can be mended in place.
    pub fn is_mendable(&self) -> bool {
        self.document.format == Format::Pgn
            && self.path.is_some()
            && self.compression != Compression::Zip
    }

    /// What tells it from the other files and members of a run.
    pub fn key(&self) -> (usize, usize) {
        (self.index, self.member.as_ref().map_or(0, |member| member.number))
    }
}
