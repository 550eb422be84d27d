//! The library's errors as exceptions, and long work that Ctrl-C can stop.

use std::{
    fmt::Display,
    str::FromStr,
    sync::{LazyLock, mpsc},
    thread,
    time::Duration,
};

use das::{Cancel, ErrorKind};
use pyo3::{
    create_exception,
    exceptions::{PyOSError, PyTypeError, PyValueError},
    prelude::*,
};

create_exception!(das, Error, PyValueError, "Something that was given to das cannot be used.");
create_exception!(das, FenError, Error, "A FEN cannot be read, or its position cannot be played.");
create_exception!(das, MoveError, Error, "A text names no single legal move.");
create_exception!(das, UnprovedError, Error, "A proof was not completed.");
create_exception!(
    das,
    UnwritableError,
    Error,
    "A record cannot be written or edited without loss."
);

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, das::Error> {
    fn or_raise(self) -> PyResult<T> {
        let told = |error: &das::Error| {
            error.notes().fold(error.to_string(), |message, note| format!("{message}\n{note}"))
        };
        self.map_err(|error| match (error.kind(), told(&error)) {
            (ErrorKind::Io, message) => PyOSError::new_err(message),
            (ErrorKind::Fen, message) => FenError::new_err(message),
            (ErrorKind::Move, message) => MoveError::new_err(message),
            (ErrorKind::Unproved, message) => UnprovedError::new_err(message),
            (ErrorKind::Unwritable, message) => UnwritableError::new_err(message),
            (_, message) => Error::new_err(message),
        })
    }
}

/// The value of an option that is given by its name.
pub fn named<T: FromStr<Err: Display>>(option: &str, name: &str) -> PyResult<T> {
    name.parse().map_err(|fault| Error::new_err(format!("{option}={name:?}: {fault}")))
}

pub fn wrong_type(given: &Bound<'_, PyAny>, expected: &str) -> PyErr {
    match given.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("got {name}, but expected {expected}")),
        Err(fault) => fault,
    }
}

pub fn warn(py: Python<'_>, message: &str) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (message,)).map(drop)
}

/// How long a signal may have to wait.
pub const PATIENCE: Duration = Duration::from_millis(50);

/// Works on another thread without the GIL, and cancels the work when a signal raises an exception.
pub fn interruptibly<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Cancel) -> T + Send,
) -> PyResult<T> {
    let (cancel, (sender, mut receiver)) = (&Cancel::new(), mpsc::channel());
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(8 << 20);
        builder.spawn_scoped(scope, move || sender.send(work(cancel)).is_ok())?;
        loop {
            let waiting = &mut receiver;
            match py.detach(move || waiting.recv_timeout(PATIENCE)) {
                Ok(result) => return Ok(result),
                // The scope passes the panic on.
                Err(mpsc::RecvTimeoutError::Disconnected) => return Err(Error::new_err("")),
                Err(_) => py.check_signals().inspect_err(|_| cancel.cancel())?,
            }
        }
    })
}

pub fn threads(given: Option<usize>) -> usize {
    // Asking the system takes longer than checking a game.
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    given.unwrap_or(*CORES)
}
