//! `das moves`

use clap::Args;

use crate::{
    exit::{Exit, Failure, bail},
    options::Common,
    output::Output,
};

/// List the legal moves of a position, one a line
#[derive(Args)]
#[command(after_help = "\
Examples:
  das moves
  das moves --variant chess --lang de
  das moves --fen '10/8k1/10/10/10/1S8/10/N8K/10/10 w - - 0 1'")]
pub struct Moves {
    /// The position [default: the start of Das, or of --variant]
    #[arg(long)]
    fen: Option<String>,
    #[command(flatten)]
    common: Common,
}

impl Moves {
    pub fn run(self) -> Result<Exit, Failure> {
        let position = self.common.position(self.fen.as_deref())?;
        let language = self.common.lang.unwrap_or_default();
        if !language.covers(position.variant()) {
            bail!("{} has no {language} piece letters; use en or ru", position.variant());
        }
        let spell = |legal| position.notate(legal).spelled(language.letters()) + "\n";
        let mut lines: Vec<String> = position.legal_moves().into_iter().map(spell).collect();
        lines.sort();
        Output::print(self.common.output.as_deref(), lines.concat().as_bytes())
    }
}
