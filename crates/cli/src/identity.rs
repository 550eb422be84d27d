//! What makes two names the same file.

use std::{
    fs,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    io,
    path::{self, Path, PathBuf},
};

use same_file::Handle;

/// The same for every name, link and descriptor of a regular file. Pipes and devices have none,
/// since they hold no text that could be lost.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Identity {
    /// A digest of the device and the file's number there. A handle would keep the file open.
    File(u64),
    /// Where a file is or will be that cannot be opened.
    Place(PathBuf),
}

impl Identity {
    /// Of a path to read, or of standard input for `-`.
    pub fn of_input(path: &Path) -> Option<Identity> {
        if is_standard(path) { Identity::of_handle(Handle::stdin()) } else { Identity::of(path) }
    }

    /// Of a path to write, or of standard output for `-`.
    pub fn of_output(path: &Path) -> Option<Identity> {
        if is_standard(path) { Identity::of_handle(Handle::stdout()) } else { Identity::of(path) }
    }

    /// Of the files that standard output and standard error are sent to.
    pub fn of_streams() -> Vec<Identity> {
        [Handle::stdout(), Handle::stderr()].into_iter().filter_map(Identity::of_handle).collect()
    }

    fn of(path: &Path) -> Option<Identity> {
        // Opening a named pipe would wait for its writer.
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return None;
        }
        Identity::of_handle(Handle::from_path(path)).or_else(|| {
            let path = path::absolute(path).ok()?;
            Some(Identity::Place(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
        })
    }

    fn of_handle(handle: io::Result<Handle>) -> Option<Identity> {
        let handle = handle.ok()?;
        let digest = BuildHasherDefault::<DefaultHasher>::default().hash_one(&handle);
        handle.as_file().metadata().ok()?.is_file().then_some(Identity::File(digest))
    }
}

/// Whether a path stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}
