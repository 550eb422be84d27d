//! `das.toml`: the defaults of options, for the files in and below its folder.

use std::{
    collections::HashMap,
    fmt::Display,
    fs, io,
    num::{NonZeroU64, NonZeroUsize},
    path::{Path, PathBuf},
    str::FromStr,
    sync::Arc,
};

use clap::{ColorChoice, ValueEnum};
use das_pipeline::File;
use das_record::{Code, Language};
use das_rules::Variant;
use das_solver::Provable;
use das_source::Encoding;
use serde::{Deserialize, Deserializer, de::Error};

use crate::{convert, exit::Failure, levels::Levels, report};

const NAME: &str = "das.toml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    #[serde(deserialize_with = "parsed")]
    pub variant: Option<Variant>,
    #[serde(deserialize_with = "parsed")]
    pub lang: Option<Language>,
    #[serde(deserialize_with = "parsed")]
    pub encoding: Option<Encoding>,
    pub jobs: Option<NonZeroUsize>,
    #[serde(deserialize_with = "choice")]
    pub color: Option<ColorChoice>,
    #[serde(deserialize_with = "choice")]
    pub format: Option<report::Format>,
    pub strict: bool,
    allow: Vec<Parsed<Code>>,
    warn: Vec<Parsed<Code>>,
    deny: Vec<Parsed<Code>>,
    /// The three lists above, as one table.
    #[serde(skip)]
    pub levels: Levels,
    pub baseline: Option<PathBuf>,
    pub max_nodes: Option<NonZeroU64>,
    #[serde(deserialize_with = "parsed")]
    pub stipulation: Option<Provable>,
    pub width: Option<usize>,
    #[serde(deserialize_with = "choice")]
    pub notation: Option<convert::Notation>,
    #[serde(deserialize_with = "parsed")]
    pub to_lang: Option<Language>,
    #[serde(deserialize_with = "choice")]
    pub castling: Option<convert::Castling>,
}

impl Config {
    fn read(path: &Path) -> Result<Option<Config>, Failure> {
        let name = path.display();
        let text = match fs::read_to_string(path) {
            Ok(text) => text,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(Failure::Trouble(format!("cannot read {name}: {error}"))),
        };
        let mut config: Config = toml::from_str(&text).map_err(|error| {
            let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
            let line = before.matches('\n').count() + 1;
            let column =
                before.chars().rev().take_while(|&character| character != '\n').count() + 1;
            Failure::Trouble(format!("{name}:{line}:{column}: {}", error.message()))
        })?;
        let [allow, warn, deny] = [&config.allow, &config.warn, &config.deny]
            .map(|codes| codes.iter().map(|code| code.0).collect::<Vec<_>>());
        config.levels = Levels::new(&allow, &warn, &deny)
            .map_err(|fault| Failure::Trouble(format!("{name}: {fault}")))?;
        config.baseline = config.baseline.map(|baseline| path.with_file_name(baseline));
        Ok(Some(config))
    }
}

/// A value that is spelled as on the command line.
struct Parsed<T>(T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map(Parsed).map_err(|fault| invalid(&text, fault))
    }
}

fn invalid<E: Error>(text: &str, fault: impl Display) -> E {
    E::custom(format!("invalid value `{text}`: {fault}"))
}

fn parsed<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    Parsed::deserialize(deserializer).map(|Parsed(value)| Some(value))
}

fn choice<'de, D: Deserializer<'de>, T: ValueEnum>(deserializer: D) -> Result<Option<T>, D::Error> {
    let text = String::deserialize(deserializer)?;
    T::from_str(&text, false).map(Some).map_err(|_| {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        let names: Vec<String> = values.map(|value| value.get_name().to_owned()).collect();
        invalid(&text, format!("expected one of {}", names.join(", ")))
    })
}

/// Finds the nearest `das.toml`, and looks into each folder once.
#[derive(Default)]
pub struct Finder {
    known: HashMap<PathBuf, Arc<Config>>,
}

impl Finder {
    /// The settings of a file or a folder. A pipe has those of the working folder.
    pub fn find(&mut self, path: &Path) -> Result<Arc<Config>, Failure> {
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

    fn nearest(&mut self, folder: Option<&Path>) -> Result<Arc<Config>, Failure> {
        let Some(folder) = folder else { return Ok(Arc::default()) };
        if let Some(config) = self.known.get(folder) {
            return Ok(Arc::clone(config));
        }
        // Messages name the file, and read best from the working folder.
        let here = Path::new(".").canonicalize().unwrap_or_default();
        let config = match Config::read(&folder.strip_prefix(here).unwrap_or(folder).join(NAME))? {
            Some(config) => Arc::new(config),
            None => self.nearest(folder.parent())?,
        };
        self.known.insert(folder.to_owned(), Arc::clone(&config));
        Ok(config)
    }
}

/// The settings of each file of a run.
#[derive(Clone, Default)]
pub struct Configs {
    /// Those of the first path, which decide what a run has only once.
    pub run: Arc<Config>,
    pub files: Arc<[Arc<Config>]>,
}

impl Configs {
    pub fn of(&self, file: &File) -> &Config {
        self.at(file.index)
    }

    pub fn at(&self, index: usize) -> &Config {
        self.files.get(index).unwrap_or(&self.run)
    }
}
