use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use das::{Cancel, Config, Fixes, Severity};
use pyo3::{
    prelude::*,
    types::{PyBytes, PyString},
};

use crate::{
    errors::{self, Error, OrRaise, PATIENCE, interruptibly, named, warn, wrong_type},
    record::Record,
    table::Table,
};

/// Reads, replays and proves records, with the options of `das check`.
///
/// `config` is a file or folder whose nearest das.toml gives the defaults. `severities` maps codes
/// to "allow", "warn" or "deny". `suggest` searches for what failed moves were meant to be, and
/// `solve` gives each problem its `solution`.
#[pyclass(module = "das", frozen)]
pub struct Checker(das::Checker);

#[pymethods]
impl Checker {
    #[new]
    #[pyo3(signature = (
        *, config = None, variant = None, lang = None, rulings = None, encoding = None,
        stipulation = None, severities = None, prove = true, suggest = false, solve = false,
        max_nodes = None, threads = None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        py: Python<'_>,
        config: Option<PathBuf>,
        variant: Option<&str>,
        lang: Option<&str>,
        rulings: Option<&str>,
        encoding: Option<&str>,
        stipulation: Option<&str>,
        severities: Option<BTreeMap<String, String>>,
        prove: bool,
        suggest: bool,
        solve: bool,
        max_nodes: Option<u64>,
        threads: Option<usize>,
    ) -> PyResult<Checker> {
        let mut own = das::Checker::new().threads(errors::threads(threads));
        if let Some(path) = config {
            exists(py, &path)?;
            own = own.config(&Config::for_path(path).or_raise()?);
        }
        if let Some(name) = variant {
            own = own.variant(named("variant", name)?);
        }
        if let Some(name) = lang {
            own = own.language(named("lang", name)?);
        }
        if let Some(names) = rulings {
            own = own.rulings(named("rulings", names)?);
        }
        if let Some(name) = encoding {
            own = own.encoding(name).or_raise()?;
        }
        if let Some(stipulation) = stipulation {
            own = own.stipulation(stipulation).or_raise()?;
        }
        if let Some(nodes) = max_nodes {
            own = own.max_nodes(nodes);
        }
        for (code, level) in severities.unwrap_or_default() {
            let severity = match level.as_str() {
                "allow" => None,
                "warn" => Some(Severity::Warning),
                "deny" => Some(Severity::Error),
                _ => return Err(Error::new_err(format!("{level:?} is not allow, warn or deny"))),
            };
            own = own
                .severity(&code, severity)
                .map_err(|why| Error::new_err(format!("{code:?}: {why}")))?;
        }
        Ok(Checker(own.proofs(prove).suggestions(suggest).solutions(solve)))
    }

    /// Yields the records of a file, which is read a little ahead on other threads.
    fn read(&self, py: Python<'_>, path: PathBuf) -> PyResult<Records> {
        exists(py, &path)?;
        let (cancel, file) = (Cancel::new(), path.to_string_lossy().into());
        Ok(Records { records: Mutex::new(self.0.clone().cancel(&cancel).read(path)), cancel, file })
    }

    /// The records of a text, or of a file's bytes.
    fn parse(&self, py: Python<'_>, text: &Bound<'_, PyAny>) -> PyResult<Vec<Record>> {
        let bytes = match (text.cast::<PyString>(), text.cast::<PyBytes>()) {
            (Ok(text), _) => text.to_str()?.as_bytes(),
            (_, Ok(bytes)) => bytes.as_bytes(),
            _ => return Err(wrong_type(text, "a str or bytes; `read` takes a file's path")),
        };
        let records = interruptibly(py, |cancel| self.0.clone().cancel(cancel).check_bytes(bytes))?;
        Ok(records.into_iter().map(Record::from).collect())
    }

    /// A file as columns, with a row for each game or each move. They are those of
    /// `das convert --to csv`.
    #[pyo3(signature = (path, per = "game", columns = Vec::new()))]
    fn table(
        &self,
        py: Python<'_>,
        path: PathBuf,
        per: &str,
        columns: Vec<String>,
    ) -> PyResult<Table> {
        let columns: Vec<&str> = columns.iter().map(String::as_str).collect();
        let layout = match per {
            "game" => das::Table::of_games(&columns).or_raise()?,
            "move" => das::Table::of_moves(&columns).or_raise()?,
            _ => return Err(Error::new_err(format!("per={per:?}: write \"game\" or \"move\""))),
        };
        exists(py, &path)?;
        let table = interruptibly(py, |cancel| {
            Table::read(&self.0, &layout, per == "move", &path, cancel)
        })??;
        for tag in layout.tags().filter(|tag| columns.contains(tag) && table.lacks(tag)) {
            warn(py, &format!("the column {tag:?} is empty: no record has a value for that tag"))?;
        }
        Ok(table)
    }

    /// A text as `das check --fix` would leave it.
    #[pyo3(signature = (text, *, r#unsafe = false))]
    fn fix(&self, py: Python<'_>, text: &str, r#unsafe: bool) -> String {
        py.detach(|| self.0.fix(text, if r#unsafe { Fixes::Unsafe } else { Fixes::Safe }))
    }

    /// A text as `das fmt --write` would leave it.
    fn format(&self, py: Python<'_>, text: &str) -> String {
        py.detach(|| self.0.format(text))
    }
}

/// Raises Python's own exception, such as FileNotFoundError with the file's name, before any work.
fn exists(py: Python<'_>, path: &std::path::Path) -> PyResult<()> {
    py.import("os")?.call_method1("stat", (path.as_os_str(),)).map(drop)
}

#[pyclass(module = "das", frozen)]
pub struct Records {
    records: Mutex<das::Records>,
    cancel: Cancel,
    file: Arc<str>,
}

#[pymethods]
impl Records {
    fn __iter__(own: Py<Self>) -> Py<Self> {
        own
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Record>> {
        let take = |mut records: MutexGuard<'_, das::Records>, time| {
            records.is_ready_within(time).then(|| records.next())
        };
        // Beside a busy thread, getting the GIL back takes far longer than a record does.
        let mut next = self.records.try_lock().ok().and_then(|own| take(own, Duration::ZERO));
        loop {
            if let Some(next) = next {
                return next
                    .map(|record| record.map(|it| Record(it, Some(self.file.clone()))).or_raise())
                    .transpose();
            }
            py.check_signals()?;
            next = py.detach(|| self.records.lock().map_or(Some(None), |own| take(own, PATIENCE)));
        }
    }
}

/// A loop that is left early must not leave a proof running.
impl Drop for Records {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
