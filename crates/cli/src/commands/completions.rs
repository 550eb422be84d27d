//! `das completions`

use clap::Args;
use clap_complete::Shell;

use crate::{
    exit::{Exit, Failure},
    output::Output,
};

/// Print a shell's completions
#[derive(Args)]
#[command(after_help = "\
Examples:
  das completions bash > ~/.local/share/bash-completion/completions/das
  das completions zsh > ~/.zfunc/_das
  das completions fish > ~/.config/fish/completions/das.fish")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut definition: clap::Command) -> Result<Exit, Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut definition, "das", &mut script);
        Output::print(None, &script)
    }
}
