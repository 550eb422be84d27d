//! Writes a file so that it is always whole: the old one or the new one.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::temporary::Temporary;
use crate::{Compression, Stamp};

const BUFFER_SIZE: usize = 64 << 10;
const MOST_LINKS: usize = 40;

/// The new content of a file, which takes the old one's place on [`Replacement::commit`].
///
/// It buffers its writes. Dropping it leaves the old file untouched. A target that is no regular
/// file, like `/dev/null` or a named pipe, is written directly.
pub struct Replacement {
    writer: BufWriter<Packer>,
    /// The temporary file, and the path that it is to take.
    rename: Option<(Temporary, PathBuf)>,
    /// The state of the old file that the new content was made from.
    basis: Option<Stamp>,
    /// After a failed write the content has a hole.
    failed: bool,
}

impl Replacement {
    /// Starts a temporary file beside `path`, or beside the file that it links to.
    pub fn create(path: &Path, compression: Compression) -> io::Result<Self> {
        let pack = Packer::for_compression(compression)?;
        let old = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            other => Some(other?),
        };
        let target = follow_links(path)?.filter(|_| old.as_ref().is_none_or(Metadata::is_file));
        let (file, rename) = match target {
            Some(target) => {
                let (file, temporary) = create_beside(&target, old.as_ref())?;
                (file, Some((temporary, target)))
            }
            None => (OpenOptions::new().append(true).open(path)?, None),
        };
        Ok(Self {
            writer: BufWriter::with_capacity(BUFFER_SIZE, pack(file)?),
            rename,
            basis: None,
            failed: false,
        })
    }

    /// Says that the new content is made from the old file, as it was at `basis`. If the file
    /// changes, the commit fails, and the change is not lost.
    pub fn made_from(mut self, basis: Stamp) -> io::Result<Self> {
        if self.rename.is_none() {
            return Err(io::Error::other("it is being read, and cannot be replaced by this name"));
        }
        self.basis = Some(basis);
        Ok(self)
    }

    /// Puts the new content on the disk and in the old file's place.
    pub fn commit(self) -> io::Result<()> {
        if self.failed {
            return Err(io::Error::other("an earlier write failed, so the file was not replaced"));
        }
        let file = self.writer.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?;
        let Some((temporary, target)) = self.rename else { return Ok(()) };
        file.sync_all()?;
        drop(file);
        // Looked at after the sync, which may take long.
        if self.basis.is_some_and(|basis| !basis.holds_for(&target)) {
            return Err(io::Error::other(
                "it changed while it was being read, and is left as it is; run the command again",
            ));
        }
        temporary.rename(&target)?;
        // Not every system can sync a folder, and the file is whole either way.
        let _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn note<T>(&mut self, result: io::Result<T>) -> io::Result<T> {
        self.failed |= result.as_ref().is_err_and(|error| error.kind() != ErrorKind::Interrupted);
        result
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = self.writer.write(bytes);
        self.note(result)
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = self.writer.flush();
        self.note(result)
    }
}

/// The path at the end of the links, which need not exist. None for a name of an open descriptor,
/// like `/dev/stdout`: the file behind that is the shell's, and not ours to replace.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if path.starts_with("/dev/fd") || (path.starts_with("/proc") && path.is_symlink()) {
            return Ok(None);
        }
        if !path.is_symlink() {
            return Ok(Some(path));
        }
        path = folder_of(&path).join(fs::read_link(&path)?);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn create_beside(target: &Path, old: Option<&Metadata>) -> io::Result<(File, Temporary)> {
    if old.is_some() {
        // A rename would get round the protection of a read-only file.
        OpenOptions::new().write(true).open(target)?;
    }
    let mut options = OpenOptions::new();
    options.write(true).create_new(true);
    #[cfg(unix)]
    if old.is_some() {
        // Private until it has the old file's permissions.
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let (file, temporary) = Temporary::create(folder_of(target), &options)?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, but any member may keep its group.
            let _ = fchown(&file, Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(&file, None, Some(old.gid())));
        }
        // Some file systems refuse every change of permissions, and need none.
        if file.metadata()?.permissions() != old.permissions() {
            file.set_permissions(old.permissions())?;
        }
    }
    Ok((file, temporary))
}

enum Packer {
    Plain(File),
    Gzip(flate2::write::GzEncoder<File>),
    Zstd(zstd::Encoder<'static, File>),
    Bzip2(bzip2::write::BzEncoder<File>),
}

impl Packer {
    /// The constructor, so that a refusal comes before any file is touched.
    fn for_compression(compression: Compression) -> io::Result<fn(File) -> io::Result<Self>> {
        Ok(match compression {
            Compression::None => |file| Ok(Self::Plain(file)),
            Compression::Gzip => {
                |file| Ok(Self::Gzip(flate2::write::GzEncoder::new(file, Default::default())))
            }
            Compression::Bzip2 => {
                |file| Ok(Self::Bzip2(bzip2::write::BzEncoder::new(file, Default::default())))
            }
            Compression::Zstd => |file| {
                let mut encoder = zstd::Encoder::new(file, zstd::DEFAULT_COMPRESSION_LEVEL)?;
                encoder.include_checksum(true)?;
                Ok(Self::Zstd(encoder))
            },
            Compression::Zip => {
                let advice = "a zip archive can't be written; unpack it, or use .gz, .zst or .bz2";
                return Err(io::Error::new(ErrorKind::Unsupported, advice));
            }
        })
    }

    fn finish(self) -> io::Result<File> {
        match self {
            Self::Plain(file) => Ok(file),
            Self::Gzip(encoder) => encoder.finish(),
            Self::Zstd(encoder) => encoder.finish(),
            Self::Bzip2(encoder) => encoder.finish(),
        }
    }
}

impl Write for Packer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Plain(file) => file.write(bytes),
            Self::Gzip(encoder) => encoder.write(bytes),
            Self::Zstd(encoder) => encoder.write(bytes),
            Self::Bzip2(encoder) => encoder.write(bytes),
        }
    }

    /// Does nothing: a file has no buffer, and flushing an encoder would change its output.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
