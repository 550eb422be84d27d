//! Temporary files, which are listed so that an interrupted process can delete them.

use std::collections::BTreeSet;
use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locked while a file is made, renamed or deleted, so that it always matches the disk.
static EXISTING: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn existing() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    EXISTING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Deletes the temporary file of every unfinished [`Replacement`](crate::Replacement), and calls
/// `end`, which is meant to end the process. While that runs, no replacement starts or finishes.
pub fn abandon_replacements(end: impl FnOnce()) {
    let mut existing = existing();
    while let Some(path) = existing.pop_first() {
        let _ = fs::remove_file(path);
    }
    end();
}

/// A file that is deleted unless it is renamed.
pub(crate) struct Temporary(PathBuf);

impl Temporary {
    pub(crate) fn create(folder: &Path, options: &OpenOptions) -> io::Result<(File, Self)> {
        let mut existing = existing();
        let (file, path) = tempfile::Builder::new()
            .prefix(".das-")
            .suffix(".tmp")
            .make_in(folder, |path| options.open(path))?
            .keep()?;
        existing.insert(path.clone());
        Ok((file, Self(path)))
    }

    pub(crate) fn rename(&self, target: &Path) -> io::Result<()> {
        let mut existing = existing();
        fs::rename(&self.0, target)?;
        existing.remove(&self.0);
        Ok(())
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut existing = existing();
        if existing.remove(&self.0) {
            let _ = fs::remove_file(&self.0);
        }
    }
}
