//! The native part of the Python package. It only translates between Python and the `das` library;
//! `python/das/_das.pyi` states its types.

mod checker;
mod errors;
mod game;
mod position;
mod record;
mod table;
mod writer;

use pyo3::prelude::*;

#[pymodule]
mod _das {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        checker::Checker,
        errors::{Error, FenError, MoveError, UnprovedError, UnwritableError},
        game::{Game, Node},
        position::{Move, Position, Solution},
        record::{Diagnostic, Record},
        table::Table,
        writer::{Writer, html_page, replace_file},
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `das` command, and returns its exit status.
    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        // Windows leaves wildcards to the program, and only the raw command line has their quotes.
        let own = |count| wild::args_os().skip(std::env::args_os().len().saturating_sub(count));
        let arguments = if cfg!(windows) { own(arguments.len()).collect() } else { arguments };
        py.detach(|| das_cli::run(std::iter::once("das".into()).chain(arguments)))
    }
}
