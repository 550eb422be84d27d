//! Columns in Arrow's memory format, so that no cell becomes a Python object.

use std::{path::Path, sync::Arc};

use arrow_array::{
    ArrayRef, RecordBatch, RecordBatchIterator,
    builder::{Float64Builder, Int64Builder, LargeStringBuilder},
    ffi_stream::FFI_ArrowArrayStream,
};
use das::{Cancel, Cell, ColumnType};
use pyo3::{prelude::*, types::PyCapsule};

use crate::errors::{Error, OrRaise};

enum Builder {
    Text(LargeStringBuilder),
    Integer(Int64Builder),
    Number(Float64Builder),
}

impl Builder {
    fn new(kind: ColumnType) -> Builder {
        match kind {
            ColumnType::Integer => Builder::Integer(Int64Builder::new()),
            ColumnType::Number => Builder::Number(Float64Builder::new()),
            _ => Builder::Text(LargeStringBuilder::new()),
        }
    }

    /// A rating that is no number is missing, since a column has one type.
    fn push(&mut self, cell: Cell<'_>) {
        match (self, cell) {
            (Builder::Text(column), Cell::Text(text)) => column.append_value(text),
            (Builder::Integer(column), Cell::Integer(number)) => column.append_value(number),
            (Builder::Number(column), Cell::Number(number)) => column.append_value(number),
            (Builder::Text(column), _) => column.append_null(),
            (Builder::Integer(column), _) => column.append_null(),
            (Builder::Number(column), _) => column.append_null(),
        }
    }

    fn finish(self) -> ArrayRef {
        match self {
            Builder::Text(mut column) => Arc::new(column.finish()),
            Builder::Integer(mut column) => Arc::new(column.finish()),
            Builder::Number(mut column) => Arc::new(column.finish()),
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
        path: &Path,
        cancel: &Cancel,
    ) -> PyResult<Table> {
        let mut builders: Vec<Builder> = layout.types().map(Builder::new).collect();
        let name = path.display().to_string();
        for record in
            checker.clone().cancel(cancel).read(path).take_while(|_| !cancel.is_cancelled())
        {
            let record = record.or_raise()?;
            // A table has no place for a fault of the file, such as an archive that is cut off.
            let mut errors =
                record.diagnostics().iter().filter(|it| it.severity() == das::Severity::Error);
            if let (None, Some(error)) = (record.number(), errors.next()) {
                return Err(Error::new_err(format!("{name}:{error}")));
            }
            layout.cells(&record, &name, |index, cell| builders[index].push(cell));
        }
        let columns = layout.columns().zip(builders).map(|(name, it)| (name, it.finish(), true));
        let batch = RecordBatch::try_from_iter_with_nullable(columns);
        batch.map(Table).map_err(|fault| Error::new_err(fault.to_string()))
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
