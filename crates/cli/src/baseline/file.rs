//! A baseline on disk: a line with the version, then one sorted line for each diagnostic.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, Read},
    path::{Component, Path, PathBuf},
};

use das_source::Compression;
use serde::{Deserialize, Serialize};

use crate::{
    exit::{Failure, bail},
    output::Output,
};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    format: String,
}

impl Header {
    const FORMAT: &str = "das-baseline";

    fn line() -> Vec<u8> {
        line(&Header { version: VERSION, format: Header::FORMAT.to_owned() })
    }
}

/// One diagnostic. Identical ones have a line each.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Known {
    /// The path from the baseline's folder, with `/` between its parts.
    pub(super) file: String,
    pub(super) title: String,
    pub(super) ply: Option<u32>,
    pub(super) code: String,
    pub(super) key: String,
}

pub(super) type Counts = BTreeMap<Known, u64>;

/// Whether a regular file that is named like JSON holds a baseline.
pub fn is_one(path: &Path) -> bool {
    let starts_with_header = |mut file: fs::File| {
        let header = Header::line();
        let mut start = header.trim_ascii_end().to_vec();
        file.read_exact(&mut start).is_ok() && header.starts_with(&start)
    };
    path.extension().is_some_and(|extension| extension.to_string_lossy().contains("json"))
        && path.is_file()
        && fs::File::open(path).is_ok_and(starts_with_header)
}

/// `None` if there is no such file.
pub(super) fn read(path: &Path) -> Result<Option<Counts>, Failure> {
    let name = path.display();
    let text = match fs::read_to_string(path) {
        Ok(text) => text,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) => bail!("cannot read {name}: {error}"),
    };
    let mut lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    match lines.next().map(|(line, _)| serde_json::from_str::<Header>(line)) {
        None => {}
        Some(Ok(Header { version: VERSION, format })) if format == Header::FORMAT => {}
        Some(Ok(Header { version, format })) if format == Header::FORMAT => {
            bail!(
                "{name} is a baseline of version {version}, and this das reads version {VERSION}"
            );
        }
        Some(_) => bail!("{name} is not a baseline of das"),
    }
    let mut counts = Counts::new();
    for (line, number) in lines {
        let known = serde_json::from_str(line)
            .map_err(|_| format!("{name}:{number}: this line is not a diagnostic; remove it"))?;
        *counts.entry(known).or_default() += 1;
    }
    Ok(Some(counts))
}

pub(super) fn write(path: &Path, counts: &Counts) -> Result<(), Failure> {
    let mut output = Output::replacing(path, Compression::None)?;
    output.write(&Header::line())?;
    for (known, &count) in counts {
        output.write(&line(known).repeat(count as usize))?;
    }
    output.finish()
}

fn line(value: &impl Serialize) -> Vec<u8> {
    // Strings and numbers always serialise.
    (serde_json::to_string(value).unwrap_or_default() + "\n").into_bytes()
}

/// A file's path with the links and dots of its folder resolved. The file need not exist.
pub(super) fn resolve(path: &Path) -> PathBuf {
    let folder = Path::new(".").join(path.parent().unwrap_or(path)).canonicalize().ok();
    folder.zip(path.file_name()).map_or_else(|| path.to_owned(), |(folder, name)| folder.join(name))
}

/// The name of a file in a baseline, the same from every working folder and on every system.
pub(super) fn name(file: &Path, folder: &Path) -> String {
    let file = resolve(file);
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let parts = up.chain(file.components().skip(shared));
    parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}
