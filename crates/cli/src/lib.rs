//! The `das` command, as a function that the binary and the Python package both call. It is internal,
//! with no stable API.

mod baseline;
mod commands;
mod ending;
mod exit;
mod guard;
mod identity;
mod in_place;
mod options;
mod output;
mod report;
mod rewrite;
mod session;
#[cfg(unix)]
mod signals;
mod spool;
mod terminal;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::commands::Command;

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

/// Runs a command line that starts with the program's name, and gives its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let mut definition = Cli::command();
    let matches =
        definition.try_get_matches_from_mut(arguments).unwrap_or_else(|error| error.exit());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let exit = cli.command.run(Cli::command).unwrap_or_else(|failure| {
        let command =
            matches.subcommand_name().and_then(|name| definition.find_subcommand_mut(name));
        failure.announce(command)
    });
    #[cfg(unix)]
    signals::obey();
    exit as u8
}
