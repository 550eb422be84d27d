//! `das lsp`

use std::io::{self, BufReader};

use clap::Args;

use crate::exit::{Exit, Failure};

/// Run the language server, for an editor
///
/// It speaks the Language Server Protocol on standard input and output. Each file takes its settings
/// from the nearest das.toml.
#[derive(Args)]
#[command(after_help = "\
Examples:
  das lsp        The command to give in an editor's settings")]
pub struct Lsp {
    /// Some editors pass this, and it changes nothing
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    pub fn run(self) -> Result<Exit, Failure> {
        match das_lsp::serve(BufReader::new(io::stdin()), io::stdout()) {
            Ok(true) => Ok(Exit::Clean),
            // The protocol asks for this status after an end without a shutdown.
            Ok(false) => Ok(Exit::Faults),
            Err(error) => Err(Failure::writing("to the editor", &error)),
        }
    }
}
