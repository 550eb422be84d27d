//! How a command ends.

use std::io;

use crate::terminal;

/// The exit status. A worse one outranks a better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Clean = 0,
    Faults = 1,
    Trouble = 2,
}

/// Why a command stops early.
#[derive(Debug)]
pub enum Failure {
    /// Bad usage or an I/O failure, told in one line.
    Trouble(String),
    /// Nothing was named, and standard input is a terminal.
    NoInput,
    /// The reader of the output has gone, after this much was known.
    ClosedPipe(Exit),
    /// The rest of the input is not needed. That ends the reading, and the command goes on.
    Enough,
}

impl From<String> for Failure {
    fn from(message: String) -> Failure {
        Failure::Trouble(message)
    }
}

/// Returns with a [`Failure::Trouble`], whose message is put together as by `format!`.
macro_rules! bail {
    ($($message:tt)*) => {
        return Err(Failure::Trouble(format!($($message)*)))
    };
}
pub(crate) use bail;

impl Failure {
    /// A failure to write to the file with this name.
    pub fn writing(name: &str, error: &io::Error) -> Failure {
        Failure::Trouble(format!("cannot write {name}: {error}"))
    }

    /// Tells the user, and gives the exit status.
    pub fn announce(self, command: Option<&mut clap::Command>) -> Exit {
        match self {
            Failure::ClosedPipe(exit) => return exit,
            Failure::Enough => return Exit::Clean,
            Failure::Trouble(message) => terminal::say(&format!("das: {message}")),
            Failure::NoInput => terminal::say_trusted(
                &command.map(|command| command.render_help().to_string()).unwrap_or_default(),
            ),
        }
        Exit::Trouble
    }
}
