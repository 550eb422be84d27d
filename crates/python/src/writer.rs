use std::{io, path::PathBuf};

use das::{Format, Omit};
use pyo3::prelude::*;

use crate::{
    errors::{Error, UnwritableError, named, warn, wrong_type},
    game::Game,
    record::Record,
};

/// Writes records one after another, with the options of `das convert`. The texts that it returns,
/// joined in their order, are the file.
#[pyclass(module = "das")]
pub struct Writer {
    own: Option<das::Writer>,
    /// Whether it has options that a record which is only copied would miss.
    respells: bool,
}

fn finished() -> PyErr {
    Error::new_err("this writer has finished its file")
}

fn as_record(given: &Bound<'_, PyAny>) -> PyResult<Py<Record>> {
    match (given.cast::<Record>(), given.cast::<Game>()) {
        (Ok(record), _) => Ok(record.clone().unbind()),
        (_, Ok(game)) => Py::new(given.py(), game.try_borrow()?.to_record()?),
        _ => Err(wrong_type(given, "a das.Record or a das.Game")),
    }
}

#[pymethods]
impl Writer {
    #[new]
    #[pyo3(signature = (
        to = "pgn", *, notation = None, lang = None, castling = None, captures = None,
        width = None, fens = false, omit = Vec::new(),
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        to: &str,
        notation: Option<&str>,
        lang: Option<&str>,
        castling: Option<&str>,
        captures: Option<&str>,
        width: Option<usize>,
        fens: bool,
        omit: Vec<String>,
    ) -> PyResult<Writer> {
        let format = named("to", to)?;
        let (is_pgn, spells) =
            (format == Format::Pgn, matches!(format, Format::Pgn | Format::List));
        let refuse =
            |option: &str| Err(Error::new_err(format!("to={to:?} has no use for {option}")));
        for (option, is_given, is_used) in [
            ("notation", notation.is_some(), spells),
            ("lang", lang.is_some(), spells),
            ("castling", castling.is_some(), spells),
            ("captures", captures.is_some(), spells),
            ("width", width.is_some(), is_pgn),
            ("fens", fens, matches!(format, Format::Pgn | Format::Json | Format::JsonLines)),
        ] {
            if is_given && !is_used {
                return refuse(option);
            }
        }
        let mut own = das::Writer::new(format).fens(fens).colons(match captures {
            None | Some("x") => false,
            Some("colon") => true,
            Some(name) => {
                return Err(Error::new_err(format!("captures={name:?}: write x or colon")));
            }
        });
        if let Some(name) = notation {
            own = own.notation(named("notation", name)?);
        }
        if let Some(name) = lang {
            own = own.language(named("lang", name)?);
        }
        if let Some(name) = castling {
            own = own.castling(named("castling", name)?);
        }
        let is_spelled = [notation, lang, castling, captures].iter().any(Option::is_some);
        let respells = is_pgn && (is_spelled || fens || !omit.is_empty());
        for name in omit {
            let omit = named("omit", &name)?;
            let is_used = match omit {
                Omit::EarlierPositions => format == Format::Epd,
                Omit::Tags | Omit::Results | Omit::LineBreaks => is_pgn,
                _ => spells,
            };
            if !is_used {
                return refuse(&format!("omit={name:?}"));
            }
            own = own.omit(omit);
        }
        Ok(Writer { own: Some(width.into_iter().fold(own, das::Writer::width)), respells })
    }

    /// The text of one more record. Raises UnwritableError if the format cannot hold it.
    fn write(&mut self, record: &Bound<'_, PyAny>) -> PyResult<String> {
        let (py, record) = (record.py(), as_record(record)?);
        let (record, own) = (record.get(), self.own.as_mut().ok_or_else(finished)?);
        let refuse = |why| UnwritableError::new_err(format!("{}: {why}", record.__repr__()));
        let text = own.write(&record.0).map_err(refuse)?;
        if self.respells && !record.0.is_rewritable() {
            warn(
                py,
                &format!("{} cannot be rewritten, and keeps its own spelling", record.__repr__()),
            )?;
        }
        Ok(text)
    }

    /// The text that ends the file.
    fn finish(&mut self) -> PyResult<String> {
        self.own.take().map(das::Writer::finish).ok_or_else(finished)
    }
}

/// One HTML page that plays through records and works offline.
#[pyfunction]
pub fn html_page(py: Python<'_>, title: &str, records: &Bound<'_, PyAny>) -> PyResult<String> {
    let records: Vec<_> = records.try_iter()?.map(|it| as_record(&it?)).collect::<PyResult<_>>()?;
    Ok(py.detach(|| das::html_page(title, records.iter().map(|record| &record.get().0))))
}

/// Puts the texts in a file's place, once the last of them has come.
#[pyfunction]
pub fn replace_file(path: PathBuf, texts: &Bound<'_, PyAny>) -> PyResult<()> {
    let texts = texts.try_iter()?.map(|text| text?.extract());
    das::replace_file(&path, texts).map_err(|fault| {
        io::Error::new(fault.kind(), format!("cannot write {}: {fault}", path.display()))
    })?
}
