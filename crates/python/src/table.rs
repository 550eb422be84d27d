//! Columns in Arrow's memory format, so that no cell becomes a Python object.

use std::{ops::ControlFlow, path::Path};

use arrow_array::{
    ArrayRef, RecordBatch, RecordBatchIterator,
    builder::{ArrayBuilder, Float64Builder, Int64Builder, LargeStringBuilder},
    ffi_stream::FFI_ArrowArrayStream,
    new_null_array,
};
use das::{Cancel, Cell, ColumnType};
use pyo3::{prelude::*, types::PyCapsule};

use crate::errors::{Error, OrRaise};

enum Values {
    Text(LargeStringBuilder),
    Integer(Int64Builder),
    Number(Float64Builder),
}

impl Values {
    fn as_builder(&mut self) -> &mut dyn ArrayBuilder {
        match self {
            Values::Text(column) => column,
            Values::Integer(column) => column,
            Values::Number(column) => column,
        }
    }
}

struct Builder {
    values: Values,
    /// The empty cells since the last value. Most of a sparse column is added in one step.
    gap: usize,
}

impl Builder {
    fn new(kind: ColumnType) -> Builder {
        let values = match kind {
            ColumnType::Integer => Values::Integer(Int64Builder::new()),
            ColumnType::Number => Values::Number(Float64Builder::new()),
            _ => Values::Text(LargeStringBuilder::new()),
        };
        Builder { values, gap: 0 }
    }

    /// A rating that is no number is missing, since a column has one type.
    #[inline]
    fn push(&mut self, cell: Cell<'_>) {
        if self.gap > 0 && cell != Cell::Empty {
            self.fill_gap();
        }
        match (&mut self.values, cell) {
            (Values::Text(column), Cell::Text(text)) => column.append_value(text),
            (Values::Integer(column), Cell::Integer(number)) => column.append_value(number),
            (Values::Number(column), Cell::Number(number)) => column.append_value(number),
            _ => self.gap += 1,
        }
    }

    fn repeat(&mut self, cell: Cell<'_>, times: usize) {
        self.fill_gap();
        match (&mut self.values, cell) {
            (Values::Text(column), Cell::Text(text)) => column.append_value_n(text, times),
            (Values::Integer(column), Cell::Integer(number)) => {
                column.append_value_n(number, times)
            }
            (_, cell) => (0..times).for_each(|_| self.push(cell.clone())),
        }
    }

    fn fill_gap(&mut self) {
        let gap = std::mem::take(&mut self.gap);
        match &mut self.values {
            Values::Text(column) => column.append_nulls(gap),
            Values::Integer(column) => column.append_nulls(gap),
            Values::Number(column) => column.append_nulls(gap),
        }
    }

    fn finish(mut self) -> ArrayRef {
        let values = self.values.as_builder();
        if values.is_empty() {
            // Its memory is never touched, and so costs nothing.
            return new_null_array(values.finish().data_type(), self.gap);
        }
        self.fill_gap();
        self.values.as_builder().finish()
    }
}

/// Some columns of a table, with their places in it.
struct Part {
    layout: Option<das::Table>,
    places: Vec<usize>,
}

impl Part {
    fn new(
        columns: Vec<(usize, &str)>,
        make: fn(&[&str]) -> Result<das::Table, das::Error>,
    ) -> PyResult<Part> {
        let (places, names): (_, Vec<_>) = columns.into_iter().unzip();
        let layout = (!names.is_empty()).then(|| make(&names)).transpose().or_raise()?;
        Ok(Part { layout, places })
    }

    #[inline]
    fn cells(&self, record: &das::Record, file: &str, mut visit: impl FnMut(usize, Cell<'_>)) {
        if let Some(layout) = &self.layout {
            layout.cells(record, file, |index, cell| visit(self.places[index], cell));
        }
    }
}

/// Columns of games or moves. Whatever reads Arrow takes it without a copy.
#[pyclass(module = "das", frozen)]
pub struct Table(RecordBatch);

impl Table {
    pub fn read(
        checker: &das::Checker,
        layout: &das::Table,
        is_per_move: bool,
        path: &Path,
        cancel: &Cancel,
    ) -> PyResult<Table> {
        let mut builders: Vec<Builder> = layout.types().map(Builder::new).collect();
        // What all the moves of a game share is added in one step.
        let is_shared = |&(_, name): &(usize, &str)| das::Table::of_games(&[name]).is_ok();
        let (shared, own) = layout.columns().enumerate().partition(is_shared);
        let shared = Part::new(shared, das::Table::of_games)?;
        let own = Part::new(own, das::Table::of_moves)?;
        let (name, mut fault) = (path.display().to_string(), None);
        let visit = |record: das::Record| {
            // A table has no place for a fault of the file, such as an archive that is cut off.
            let is_fault = |it: &&das::Diagnostic| it.severity() == das::Severity::Error;
            if record.number().is_none() {
                fault = record.diagnostics().iter().find(is_fault).cloned();
            }
            let member = record.member().map(|member| format!("{name}/{member}"));
            let file = member.as_ref().unwrap_or(&name);
            let rows = if is_per_move { record.moves().count() } else { 1 };
            shared.cells(&record, file, |place, cell| builders[place].repeat(cell, rows));
            own.cells(&record, file, |place, cell| builders[place].push(cell));
            let is_over = fault.is_some() || cancel.is_cancelled();
            if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        checker.clone().cancel(cancel).check_file(path, visit).or_raise()?;
        if let Some(fault) = fault {
            return Err(Error::new_err(format!("{name}:{fault}")));
        }
        let columns = layout.columns().zip(builders).map(|(name, it)| (name, it.finish(), true));
        let batch = RecordBatch::try_from_iter_with_nullable(columns);
        batch.map(Table).map_err(|fault| Error::new_err(fault.to_string()))
    }

    /// Whether a column has rows, and no value in any.
    pub fn lacks(&self, name: &str) -> bool {
        let column = self.0.column_by_name(name);
        column.is_some_and(|column| !column.is_empty() && column.null_count() == column.len())
    }
}

#[pymethods]
impl Table {
    /// The names of its columns.
    #[getter]
    fn columns(&self) -> Vec<String> {
        self.0.schema().fields().iter().map(|field| field.name().clone()).collect()
    }

    fn __len__(&self) -> usize {
        self.0.num_rows()
    }

    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        // The protocol lets a producer keep its own schema.
        drop(requested_schema);
        let batches = RecordBatchIterator::new([Ok(self.0.clone())], self.0.schema());
        PyCapsule::new_with_value(
            py,
            FFI_ArrowArrayStream::new(Box::new(batches)),
            c"arrow_array_stream",
        )
    }

    /// A pandas DataFrame whose columns stay in Arrow's format. It needs pandas and pyarrow.
    fn to_pandas<'py>(own: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let (py, options) = (own.py(), pyo3::types::PyDict::new(own.py()));
        options.set_item("types_mapper", py.import("pandas")?.getattr("ArrowDtype")?)?;
        py.import("pyarrow")?.call_method1("table", (own,))?.call_method(
            "to_pandas",
            (),
            Some(&options),
        )
    }

    /// A Polars DataFrame.
    fn to_polars<'py>(own: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        own.py().import("polars")?.call_method1("DataFrame", (own,))
    }

    fn __repr__(&self) -> String {
        format!("<das.Table of {} rows: {}>", self.0.num_rows(), self.columns().join(", "))
    }
}
