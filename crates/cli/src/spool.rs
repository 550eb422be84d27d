//! Bytes that must wait: in memory, and then in a temporary file.

use std::io::{self, BufRead, BufReader, BufWriter, Seek};

use tempfile::SpooledTempFile;

use crate::exit::Failure;

pub struct Spool(pub BufWriter<SpooledTempFile>);

impl Default for Spool {
    fn default() -> Spool {
        Spool(BufWriter::with_capacity(1 << 14, SpooledTempFile::new(4 << 20)))
    }
}

impl Spool {
    /// Reads it from its start.
    pub fn reader(self) -> Result<BufReader<SpooledTempFile>, Failure> {
        let mut file = self.0.into_inner().map_err(|error| failure(error.into_error()))?;
        file.rewind().map_err(failure)?;
        Ok(BufReader::with_capacity(1 << 14, file))
    }

    /// Hands it over line by line, so that no character is cut in two.
    pub fn each_line(
        self,
        mut visit: impl FnMut(&[u8]) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let (mut reader, mut line) = (self.reader()?, Vec::new());
        while reader.read_until(b'\n', &mut line).map_err(failure)? > 0 {
            visit(&line)?;
            line.clear();
        }
        Ok(())
    }
}

pub fn failure(error: io::Error) -> Failure {
    Failure::Trouble(format!("cannot use a temporary file: {error}; TMPDIR names another folder"))
}
