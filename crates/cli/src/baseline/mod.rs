//! Baselines: the known diagnostics of an old collection, which don't fail a run.

mod file;
mod key;

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use das_engine::Located;
use das_pipeline::File;
pub use file::is_one;
use file::{Counts, Known};
pub use key::{Key, keys};

use crate::{
    exit::{Exit, Failure, bail},
    guard::Guard,
    identity::is_standard,
    report::{Reporter, counted},
};

const STANDARD_INPUT: &str = "<stdin>";

struct Baseline {
    path: PathBuf,
    /// What its files' names are relative to.
    folder: PathBuf,
    /// Its entries that no diagnostic has matched yet.
    unmatched: Counts,
    /// The diagnostics of this run, for an update.
    found: Counts,
    /// The files that were read to their end.
    checked: HashSet<String>,
}

/// The baselines of a run: one from the command line, or one from each `das.toml`.
pub struct Baselines {
    baselines: Vec<Baseline>,
    /// For each input, its baseline's index and its name there.
    inputs: Vec<Option<(usize, String)>>,
    is_updating: bool,
    accepted: u64,
}

impl Baseline {
    fn open(path: &Path, is_updating: bool) -> Result<Baseline, Failure> {
        let missing =
            || format!("there is no baseline {}; `--update-baseline` writes it", path.display());
        let unmatched = file::read(path)?.or(is_updating.then(Counts::new)).ok_or_else(missing)?;
        Ok(Baseline {
            path: path.to_owned(),
            folder: file::resolve(path).parent().map(Path::to_owned).unwrap_or_default(),
            unmatched,
            found: Counts::new(),
            checked: HashSet::new(),
        })
    }

    /// Drops the entries whose diagnostics or files are gone, and counts them. This run knows nothing
    /// about other files.
    fn drop_stale(&mut self) -> u64 {
        let mut stale = 0;
        self.unmatched.retain(|Known { file, .. }, count| {
            let is_stale = self.checked.contains(file)
                || file != STANDARD_INPUT && !self.folder.join(file).exists();
            stale += if is_stale { *count } else { 0 };
            !is_stale
        });
        stale
    }
}

impl Baselines {
    /// `paths` has each input with the baseline that its `das.toml` names.
    pub fn open<'a>(
        paths: impl Iterator<Item = (&'a Path, Option<&'a Path>)>,
        guard: &Guard,
        flag: Option<&Path>,
        is_updating: bool,
    ) -> Result<Self, Failure> {
        let (mut baselines, mut inputs) = (Vec::<Baseline>::new(), Vec::new());
        let mut seen = HashSet::new();
        for (input, named) in paths {
            let Some(path) = flag.or(named) else {
                inputs.push(None);
                continue;
            };
            let resolved = file::resolve(path);
            let is_same = |known: &Baseline| file::resolve(&known.path) == resolved;
            let at = baselines.iter().position(is_same).unwrap_or(baselines.len());
            if at == baselines.len() {
                guard.spare(path)?;
                baselines.push(Baseline::open(path, is_updating)?);
            }
            let name = match input.is_file() && !is_standard(input) {
                true => file::name(input, &baselines[at].folder),
                false => STANDARD_INPUT.to_owned(),
            };
            if !seen.insert((at, name.clone())) && input.is_file() {
                let name = input.display();
                bail!("{name} is named twice, so a baseline would count its diagnostics twice");
            }
            inputs.push(Some((at, name)));
        }
        if is_updating && baselines.is_empty() && !inputs.is_empty() {
            bail!("`--update-baseline` needs `--baseline FILE`, or `baseline` in das.toml");
        }
        Ok(Baselines { baselines, inputs, is_updating, accepted: 0 })
    }

    pub fn is_empty(&self) -> bool {
        self.baselines.is_empty()
    }

    fn of(&mut self, file: &File) -> Option<(&mut Baseline, &String)> {
        let (index, name) = self.inputs.get(file.index)?.as_ref()?;
        Some((self.baselines.get_mut(*index)?, name))
    }

    /// Whether a diagnostic is known. An entry accepts one diagnostic; an update accepts all.
    pub fn accepts(&mut self, file: &File, located: &Located, key: Key) -> bool {
        let is_updating = self.is_updating;
        let Some((baseline, name)) = self.of(file) else { return false };
        let known = Known {
            file: name.clone(),
            title: key::title(located).to_owned(),
            ply: located.diagnostic.ply,
            code: located.diagnostic.code.name().to_owned(),
            key: format!("{key:016x}"),
        };
        let left = baseline.unmatched.get_mut(&known).filter(|left| **left > 0);
        let is_accepted = left.map(|left| *left -= 1).is_some() || is_updating;
        if is_updating {
            *baseline.found.entry(known).or_default() += 1;
        }
        self.accepted += u64::from(is_accepted);
        is_accepted
    }

    pub fn end_of_file(&mut self, file: &File, is_whole: bool) {
        if let Some((baseline, name)) = self.of(file).filter(|_| is_whole) {
            baseline.checked.insert(name.clone());
        }
    }

    /// Writes the baselines, or mentions their stale entries.
    pub fn finish(self, reporter: &mut Reporter) -> Result<(), Failure> {
        reporter.tally.accepted = self.accepted;
        for mut baseline in self.baselines {
            let stale = baseline.drop_stale();
            let name = baseline.path.display();
            if self.is_updating && reporter.exit() == Exit::Trouble {
                reporter
                    .trouble(&format!("{name} is not written, since some input could not be read"));
            } else if self.is_updating {
                baseline.found.append(&mut baseline.unmatched);
                file::write(&baseline.path, &baseline.found)?;
                let diagnostics = counted(baseline.found.values().sum(), "diagnostic");
                reporter.inform(&format!("{name} now lists {diagnostics}"));
            } else if stale > 0 {
                let diagnostics = counted(stale, "stale diagnostic");
                reporter.inform(&format!(
                    "{name} lists {diagnostics}; `--update-baseline` drops what is gone"
                ));
            }
        }
        Ok(())
    }
}
