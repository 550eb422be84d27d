//! The commands, one a file or folder.

mod check;
mod completions;
mod convert;
mod edit;
mod explain;
mod fmt;
mod lsp;
mod man;
mod merge;
mod moves;
mod perft;
mod select;
mod show;
mod solve;
mod table;

use clap::Subcommand;

use crate::exit::{Exit, Failure};

#[derive(Subcommand)]
pub enum Command {
    Check(check::Check),
    Fmt(fmt::Fmt),
    Convert(convert::Convert),
    Edit(edit::Edit),
    Merge(merge::Merge),
    Select(Box<select::Select>),
    Solve(solve::Solve),
    Show(show::Show),
    Moves(moves::Moves),
    Perft(perft::Perft),
    Explain(explain::Explain),
    Lsp(lsp::Lsp),
    Completions(completions::Completions),
    Man(man::Man),
}

impl Command {
    /// `definition` describes the whole command line.
    pub fn run(self, definition: fn() -> clap::Command) -> Result<Exit, Failure> {
        match self {
            Command::Check(command) => command.run(),
            Command::Fmt(command) => command.run(),
            Command::Convert(command) => command.run(),
            Command::Edit(command) => command.run(),
            Command::Merge(command) => command.run(),
            Command::Select(command) => command.run(),
            Command::Solve(command) => command.run(),
            Command::Show(command) => command.run(),
            Command::Moves(command) => command.run(),
            Command::Perft(command) => command.run(),
            Command::Explain(command) => command.run(),
            Command::Lsp(command) => command.run(),
            Command::Completions(command) => command.run(definition()),
            Command::Man(command) => command.run(definition()),
        }
    }
}
