//! Finds the files of records in folders.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::{SourceError, names};

/// What [`walk`] found.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Walk {
    /// The paths in the order given, with each folder's files sorted by name.
    pub files: Vec<PathBuf>,
    /// How many entries of folders were not taken. A folder that is not entered counts as one.
    pub skipped: usize,
    /// The first folder in which a `.txt` file was skipped, which may well hold records.
    pub text_folder: Option<PathBuf>,
    /// The folders that could not be listed.
    pub errors: Vec<(PathBuf, SourceError)>,
}

/// Replaces each folder in `paths` with the files of records under it.
///
/// Any other path is taken as it is, also `-` and one that doesn't exist. Inside folders, hidden
/// entries, links to folders and what `.gitignore` or `.ignore` files exclude are skipped, and so
/// are the files for which `is_left_out` holds.
pub fn walk(paths: &[PathBuf], mut is_left_out: impl FnMut(&Path) -> bool) -> Walk {
    let mut walk = Walk::default();
    for path in paths {
        if path.as_os_str() != "-" && path.is_dir() {
            walk.add_folder(path, &mut is_left_out);
        } else {
            walk.files.push(path.clone());
        }
    }
    walk
}

impl Walk {
    fn add_folder(&mut self, root: &Path, is_left_out: &mut impl FnMut(&Path) -> bool) {
        // One user's own Git settings must not change what a shared command checks.
        let entries = ignore::WalkBuilder::new(root)
            .git_global(false)
            .git_exclude(false)
            .sort_by_file_name(Ord::cmp)
            .build();
        // The walker is silent on what it leaves out, so each folder's entries are counted apart.
        let (mut present, mut taken) = (0, 0);
        for entry in entries {
            match entry {
                Ok(entry) if entry.depth() == 0 => present += count_entries(root),
                Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_dir()) => {
                    present += count_entries(entry.path());
                    taken += 1;
                }
                Ok(entry) if is_wanted(entry.path()) && !is_left_out(entry.path()) => {
                    self.files.push(entry.into_path());
                    taken += 1;
                }
                Ok(entry) if self.text_folder.is_none() && is_text(entry.path()) => {
                    self.text_folder = entry.path().parent().map(Path::to_owned);
                }
                Ok(_) => {}
                Err(error) => self.add_error(root, error),
            }
        }
        self.skipped += present.saturating_sub(taken);
    }

    fn add_error(&mut self, path: &Path, error: ignore::Error) {
        match error {
            ignore::Error::WithPath { path, err } => self.add_error(&path, *err),
            ignore::Error::WithDepth { err, .. } => self.add_error(path, *err),
            ignore::Error::Io(error) => {
                // Asking again gives the system's own words, without the path in them.
                let error = fs::read_dir(path).err().unwrap_or(error);
                self.errors.push((path.to_owned(), error.into()));
            }
            other => self.errors.push((path.to_owned(), io::Error::other(other).into())),
        }
    }
}

/// A pipe would block for ever. A broken link is taken, so that opening it says what is wrong.
fn is_wanted(path: &Path) -> bool {
    names::is_records(path) && fs::metadata(path).map_or(true, |metadata| metadata.is_file())
}

fn is_text(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
}

fn count_entries(folder: &Path) -> usize {
    let entries = fs::read_dir(folder).into_iter().flatten().map_while(Result::ok);
    entries.filter(|entry| entry.file_name() != ".git").count()
}
