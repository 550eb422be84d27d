//! The `das` command.

mod baseline;
mod check;
mod common;
mod completions;
mod config;
mod convert;
mod copy;
mod diagrams;
mod diff;
mod exit;
mod explain;
mod fix;
mod fmt;
mod guard;
mod identity;
mod levels;
mod man;
mod moves;
mod output;
mod perft;
mod position;
mod records;
mod report;
mod rewrite;
mod select;
mod session;
mod show;
#[cfg(unix)]
mod signals;
mod solve;
mod terminal;
mod triage;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::exit::{Exit, Failure};

/// Checks, normalises and converts records of Das chess and orthodox chess, and proves problems.
#[derive(Parser)]
#[command(
    name = "das",
    version,
    max_term_width = 100,
    after_help = "\
Exit status: 0 if nothing is wrong, 1 if a record has an error, 2 for bad usage or an I/O failure.

Examples:
  das check games.pgn
  das fmt --write games/
  das convert --to jsonl games.pgn.gz"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Check),
    Fmt(fmt::Fmt),
    Convert(convert::Convert),
    Select(select::Select),
    Solve(solve::Solve),
    Show(show::Show),
    Moves(moves::Moves),
    Perft(perft::Perft),
    Explain(explain::Explain),
    Completions(completions::Completions),
    Man(man::Man),
}

impl Command {
    fn run(self) -> Result<Exit, Failure> {
        match self {
            Command::Check(command) => command.run(),
            Command::Fmt(command) => command.run(),
            Command::Convert(command) => command.run(),
            Command::Select(command) => command.run(),
            Command::Solve(command) => command.run(),
            Command::Show(command) => command.run(),
            Command::Moves(command) => command.run(),
            Command::Perft(command) => command.run(),
            Command::Explain(command) => command.run(),
            Command::Completions(command) => command.run(Cli::command()),
            Command::Man(command) => command.run(Cli::command()),
        }
    }
}

fn main() -> ExitCode {
    let mut definition = Cli::command();
    let matches = definition.get_matches_mut();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let exit = cli.command.run().unwrap_or_else(|failure| {
        let command =
            matches.subcommand_name().and_then(|name| definition.find_subcommand_mut(name));
        failure.announce(command)
    });
    #[cfg(unix)]
    signals::obey();
    ExitCode::from(exit as u8)
}
