//! Where a command's data goes: standard output, or a file that is replaced safely.

use std::{
    io::{self, BufWriter, IsTerminal, Stdout, Write},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use das_engine::write::{Joiner, Piece};
use das_formatter::json;
use das_pipeline::Done;
use das_source::{Compression, Replacement, Stamp};

use crate::{
    exit::{Exit, Failure},
    identity::is_standard,
    terminal,
};

static HAS_LOST_READER: AtomicBool = AtomicBool::new(false);

/// Whether a pipe that the process writes to has been closed. That fails no write, so that the
/// command still comes to its own exit status.
pub fn has_lost_reader() -> bool {
    HAS_LOST_READER.load(Relaxed)
}

pub enum Output {
    Pipe(BufWriter<Stdout>),
    /// Records may hold escape sequences, which a terminal would obey.
    Terminal(Stdout),
    File(Box<Replacement>, PathBuf),
    /// A pipe whose reader has gone.
    Closed,
}

impl Output {
    /// Standard output for no path or `-`. A file is compressed as its name says.
    pub fn open(path: Option<&Path>) -> Result<Output, Failure> {
        match path.filter(|path| !is_standard(path)) {
            Some(path) => Output::replacing(path, Compression::from_extension(path)),
            None if io::stdout().is_terminal() => Ok(Output::Terminal(io::stdout())),
            None => Ok(Output::Pipe(BufWriter::with_capacity(1 << 16, io::stdout()))),
        }
    }

    /// Ends a command whose whole output is at hand.
    pub fn print(path: Option<&Path>, data: &[u8]) -> Result<Exit, Failure> {
        let mut output = Output::open(path)?;
        output.write(data)?;
        output.finish().map(|()| Exit::Clean)
    }

    pub fn replacing(path: &Path, compression: Compression) -> Result<Output, Failure> {
        #[cfg(unix)]
        crate::signals::watch();
        match Replacement::create(path, compression) {
            Ok(replacement) => Ok(Output::File(Box::new(replacement), path.to_owned())),
            Err(error) => Err(Failure::writing(&path.display().to_string(), &error)),
        }
    }

    /// Makes sure that a file which is also read is replaced only while it is as it was.
    pub fn made_from(self, basis: Option<Stamp>) -> Result<Output, Failure> {
        match (self, basis) {
            (Output::File(replacement, path), Some(basis)) => match replacement.made_from(basis) {
                Ok(replacement) => Ok(Output::File(Box::new(replacement), path)),
                Err(error) => Err(Failure::writing(&path.display().to_string(), &error)),
            },
            (output, _) => Ok(output),
        }
    }

    /// The file that is to be replaced, if it has any content.
    pub fn occupied_file(&self) -> Option<&Path> {
        let Output::File(_, path) = self else { return None };
        path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0).then_some(path)
    }

    /// Writes data, which may come from a record.
    #[inline]
    pub fn write(&mut self, data: &[u8]) -> Result<(), Failure> {
        match self {
            Output::Terminal(_) => self
                .write_trusted(terminal::escape_lines(&String::from_utf8_lossy(data)).as_bytes()),
            _ => self.write_trusted(data),
        }
    }

    /// Writes what a job wrote for a part, after what keeps it apart from the one before.
    #[inline]
    pub fn join<T>(
        &mut self,
        joiner: &mut Joiner,
        done: &Done<'_, T>,
        piece: Piece,
    ) -> Result<(), Failure> {
        if done.output.is_empty() {
            return Ok(());
        }
        let text = if piece.is_original() { done.original.as_bytes() } else { done.output };
        self.write(joiner.before(piece, text, done.index))?;
        if !piece.lacks_origin() {
            return self.write(done.output);
        }
        let (head, rest) = json::with_origin(done.output, &done.file.name, done.number);
        self.write(&head).and_then(|()| self.write(rest))
    }

    /// Writes text that is already escaped, and may have colours.
    #[inline]
    pub fn write_trusted(&mut self, data: &[u8]) -> Result<(), Failure> {
        let written = match self {
            Output::Pipe(pipe) => pipe.write_all(data),
            Output::Terminal(terminal) => terminal.write_all(data),
            Output::File(replacement, _) => replacement.write_all(data),
            Output::Closed => Ok(()),
        };
        written.or_else(|error| {
            unless_closed(&self.name(), &error)?;
            *self = Output::Closed;
            Ok(())
        })
    }

    fn name(&self) -> String {
        match self {
            Output::File(_, path) => path.display().to_string(),
            _ => "to standard output".to_owned(),
        }
    }

    /// Flushes, and puts a file in its place. Without this a file is left as it was.
    pub fn finish(self) -> Result<(), Failure> {
        #[cfg(unix)]
        crate::signals::obey();
        let name = self.name();
        let finished = match self {
            Output::Pipe(mut pipe) => pipe.flush(),
            Output::Terminal(mut terminal) => terminal.flush(),
            Output::File(replacement, _) => replacement.commit(),
            Output::Closed => Ok(()),
        };
        finished.or_else(|error| unless_closed(&name, &error))
    }
}

#[cold]
fn unless_closed(name: &str, error: &io::Error) -> Result<(), Failure> {
    if error.kind() != io::ErrorKind::BrokenPipe {
        return Err(Failure::writing(name, error));
    }
    HAS_LOST_READER.store(true, Relaxed);
    Ok(())
}
