use pyo3::prelude::*;

use crate::{
    errors::{Error, OrRaise, named},
    record::Record,
};

/// Writes records one after another, with the options of `das convert`. The texts that it returns,
/// joined in their order, are the file.
#[pyclass(module = "das")]
pub struct Writer(Option<das::Writer>);

fn finished() -> PyErr {
    Error::new_err("this writer has finished its file")
}

#[pymethods]
impl Writer {
    #[new]
    #[pyo3(signature = (
        to = "pgn", *, notation = None, lang = None, castling = None, width = None, fens = false,
        omit = Vec::new(),
    ))]
    fn new(
        to: &str,
        notation: Option<&str>,
        lang: Option<&str>,
        castling: Option<&str>,
        width: Option<usize>,
        fens: bool,
        omit: Vec<String>,
    ) -> PyResult<Writer> {
        let mut own = das::Writer::new(named("to", to)?).fens(fens);
        if let Some(name) = notation {
            own = own.notation(named("notation", name)?);
        }
        if let Some(name) = lang {
            own = own.language(named("lang", name)?);
        }
        if let Some(name) = castling {
            own = own.castling(named("castling", name)?);
        }
        for name in omit {
            own = own.omit(named("omit", &name)?);
        }
        Ok(Writer(Some(width.into_iter().fold(own, das::Writer::width))))
    }

    /// The text of one more record. Raises UnwritableError if the format cannot hold it.
    fn write(&mut self, record: &Record) -> PyResult<String> {
        self.0.as_mut().ok_or_else(finished)?.write(&record.0).or_raise()
    }

    /// The text that ends the file.
    fn finish(&mut self) -> PyResult<String> {
        self.0.take().map(das::Writer::finish).ok_or_else(finished)
    }
}

/// One HTML page that plays through records and works offline.
#[pyfunction]
pub fn html_page(py: Python<'_>, title: &str, records: &Bound<'_, PyAny>) -> PyResult<String> {
    let own = |record: PyResult<Bound<'_, PyAny>>| Ok(record?.cast_into::<Record>()?.unbind());
    let records: Vec<Py<Record>> = records.try_iter()?.map(own).collect::<PyResult<_>>()?;
    Ok(py.detach(|| das::html_page(title, records.iter().map(|record| &record.get().0))))
}
