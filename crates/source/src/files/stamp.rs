//! Tells whether a file has changed, without reading it.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

/// What the system knew about a file at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    len: u64,
    modified: Option<SystemTime>,
    #[cfg(unix)]
    node: Node,
}

#[cfg(unix)]
#[derive(Clone, Copy, Debug)]
struct Node {
    number: u64,
    links: u64,
    /// Unlike the time of modification, no program can set it back.
    changed: (i64, i64),
}

impl Stamp {
    /// `None` for what is no regular file.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self {
            len: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            node: {
                use std::os::unix::fs::MetadataExt;
                let changed = (metadata.ctime(), metadata.ctime_nsec());
                Node { number: metadata.ino(), links: metadata.nlink(), changed }
            },
        })
    }

    /// Whether `path` still names this file, with the content that it had.
    pub(crate) fn holds_for(&self, path: &Path) -> bool {
        let Some(now) = Self::of(path) else { return false };
        #[cfg(unix)]
        {
            let (old, new) = (self.node, now.node);
            // Replacing another hard link of the file counts as a change of its node.
            if old.number != new.number || old.links == new.links && old.changed != new.changed {
                return false;
            }
        }
        (self.len, self.modified) == (now.len, now.modified)
    }
}
