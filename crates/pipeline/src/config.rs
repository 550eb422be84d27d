//! `das.toml` gives the defaults for the files in and below its folder.

use std::{
    collections::HashMap,
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use das_engine::Config;

/// Finds the nearest `das.toml`, and looks into each folder once.
#[derive(Default)]
pub struct ConfigFinder {
    known: HashMap<PathBuf, Arc<Config>>,
}

impl ConfigFinder {
    /// The settings of a file or a folder. A pipe has those of the working folder.
    pub fn find(&mut self, path: &Path) -> Result<Arc<Config>, String> {
        let folder = match fs::metadata(path).ok().filter(|_| path.as_os_str() != "-") {
            Some(metadata) if metadata.is_dir() => Some(path),
            Some(metadata) if metadata.is_file() => path.parent(),
            _ => None,
        };
        let folder = Path::new(".").join(folder.unwrap_or(Path::new("")));
        if let Some(config) = self.known.get(&folder) {
            return Ok(Arc::clone(config));
        }
        let config = self.nearest(folder.canonicalize().ok().as_deref())?;
        self.known.insert(folder, Arc::clone(&config));
        Ok(config)
    }

    fn nearest(&mut self, folder: Option<&Path>) -> Result<Arc<Config>, String> {
        let Some(folder) = folder else { return Ok(Arc::default()) };
        if let Some(config) = self.known.get(folder) {
            return Ok(Arc::clone(config));
        }
        // Messages name the file, and read best from the working folder.
        let here = Path::new(".").canonicalize().unwrap_or_default();
        let config = match read(&folder.strip_prefix(here).unwrap_or(folder).join(Config::NAME))? {
            Some(config) => Arc::new(config),
            None => self.nearest(folder.parent())?,
        };
        self.known.insert(folder.to_owned(), Arc::clone(&config));
        Ok(config)
    }
}

fn read(path: &Path) -> Result<Option<Config>, String> {
    let name = path.display();
    let text = match fs::read_to_string(path) {
        Ok(text) => text,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(format!("cannot read {name}: {error}")),
    };
    let mut config = Config::parse(&text).map_err(|fault| format!("{name}{fault}"))?;
    config.baseline = config.baseline.map(|baseline| path.with_file_name(baseline));
    Ok(Some(config))
}
