use std::sync::Arc;

use das::{Diagram, Verdict};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    errors::{OrRaise, UnwritableError},
    game::Game,
    position::{Move, Position},
};

/// A checked game or problem. `str()` gives what `das fmt` writes for it.
#[pyclass(module = "das", frozen)]
pub struct Record(pub das::Record, pub Option<Arc<str>>);

impl From<das::Record> for Record {
    fn from(record: das::Record) -> Record {
        Record(record, None)
    }
}

/// The first value of each name, in their own order.
pub fn tag_dict<'py, 'a>(
    py: Python<'py>,
    tags: impl Iterator<Item = (&'a str, &'a str)>,
) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    for (name, value) in tags {
        if !dict.contains(name)? {
            dict.set_item(name, value)?;
        }
    }
    Ok(dict)
}

#[pymethods]
impl Record {
    /// Its number in the file, from 1; None for a fault of the file itself.
    #[getter]
    fn number(&self) -> Option<u64> {
        self.0.number()
    }

    /// What replaying showed: "valid", "invalid" or "not-checked".
    #[getter]
    fn status(&self) -> &'static str {
        self.0.status().name()
    }

    /// What proving showed, for a problem: "sound", "unsound" or "unproved".
    #[getter]
    fn verdict(&self) -> Option<&'static str> {
        self.0.verdict().map(Verdict::name)
    }

    /// Whether `das check` would let it pass. A valid record fails if it is an unsound problem.
    #[getter]
    fn passes(&self) -> bool {
        self.0.passes()
    }

    /// The path that it was read from, as that was given.
    #[getter]
    fn file(&self) -> Option<&str> {
        self.1.as_deref()
    }

    /// The member of a zip archive that it stands in.
    #[getter]
    fn member(&self) -> Option<&str> {
        self.0.member()
    }

    /// A copy of its tags. To change them, use `game()`.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        tag_dict(py, self.0.tags())
    }

    /// The main line, as far as it is legal.
    #[getter]
    fn moves(&self) -> Vec<Move> {
        self.0.moves().map(Move).collect()
    }

    /// The position after each of `moves`.
    #[getter]
    fn positions(&self) -> Vec<Position> {
        self.0.positions().map(Position).collect()
    }

    /// The tree of all solutions, tries and set play, if the checker was asked to `solve` and found any.
    #[getter]
    fn solution(&self) -> Option<Game> {
        self.0.solution().map(Game)
    }

    /// Its errors, warnings and notes.
    #[getter]
    fn diagnostics(&self) -> Vec<Diagnostic> {
        self.0.diagnostics().iter().cloned().map(Diagnostic).collect()
    }

    /// "1-0", "0-1", "1/2-1/2" or "*".
    #[getter]
    fn result(&self) -> &'static str {
        self.0.result()
    }

    /// The game that it was replayed as: "das", "chess" or "chess960".
    #[getter]
    fn variant(&self) -> Option<&'static str> {
        self.0.variant().map(das::Variant::name)
    }

    /// What it asks for, if it is a problem.
    #[getter]
    fn stipulation(&self) -> Option<&str> {
        self.0.stipulation()
    }

    /// The first position, unless it could not be replayed at all.
    #[getter]
    fn start(&self) -> Option<Position> {
        self.0.start().map(Position)
    }

    /// The position after `moves`.
    #[getter]
    fn end(&self) -> Option<Position> {
        self.0.end().map(Position)
    }

    /// Its own text, or for another format than PGN its translation.
    #[getter]
    fn text(&self) -> &str {
        self.0.text()
    }

    /// A new tree of its moves. A record that no tree can hold whole raises UnwritableError, unless
    /// `partial` asks for the part that is legal.
    #[pyo3(signature = (*, partial = false))]
    fn game(&self, partial: bool) -> PyResult<Game> {
        let part = partial.then(|| self.0.legal_part()).flatten();
        part.map_or_else(|| self.0.game().or_raise(), Ok).map(Game)
    }

    /// The diagram of `das show`: after `ply` half-moves, or else a game's end and a problem's start.
    #[pyo3(signature = (*, ply = None, flip = false))]
    fn svg(&self, ply: Option<usize>, flip: bool) -> PyResult<String> {
        Ok(Diagram::of_record(&self.0, ply).or_raise()?.flipped(flip).svg())
    }

    fn __str__(&self) -> PyResult<String> {
        self.0.to_pgn().ok_or_else(|| UnwritableError::new_err("the record's text was not read"))
    }

    pub fn __repr__(&self) -> String {
        let number = self.number().unwrap_or_default();
        format!("<das.Record {number}, {}: {:?}>", self.status(), self.0.title())
    }

    pub fn _repr_svg_(&self) -> Option<String> {
        self.svg(None, false).ok()
    }
}

/// A fault or a guess, at its place in the input. `das explain` tells what its code means.
#[pyclass(module = "das", frozen)]
pub struct Diagnostic(das::Diagnostic);

#[pymethods]
impl Diagnostic {
    #[getter]
    fn code(&self) -> &'static str {
        self.0.code()
    }

    #[getter]
    fn severity(&self) -> &'static str {
        self.0.severity().name()
    }

    #[getter]
    fn message(&self) -> &str {
        self.0.message()
    }

    #[getter]
    fn notes(&self) -> Vec<&str> {
        self.0.notes().collect()
    }

    #[getter]
    fn help(&self) -> Option<&str> {
        self.0.help()
    }

    /// What a failed move was probably meant to be, if the checker was asked to `suggest`.
    #[getter]
    fn suggestions(&self) -> Vec<&str> {
        self.0.suggestions().collect()
    }

    #[getter]
    fn line(&self) -> u64 {
        self.0.line()
    }

    #[getter]
    fn column(&self) -> u64 {
        self.0.column()
    }

    /// The move that it is about, from 1 at the record's start.
    #[getter]
    fn ply(&self) -> Option<u32> {
        self.0.ply()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<das.Diagnostic {}>", self.0)
    }
}
