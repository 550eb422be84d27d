//! `das man`

use std::io;

use clap::Args;
use clap_mangen::{
    Man as Page,
    roff::{Roff, bold, roman},
};

use crate::{
    exit::{Exit, Failure},
    output::Output,
};

/// Print the manual page
#[derive(Args)]
#[command(after_help = "\
Examples:
  das man | man -l -
  das man > ~/.local/share/man/man1/das.1")]
pub struct Man {}

impl Man {
    pub fn run(self, definition: clap::Command) -> Result<Exit, Failure> {
        let page =
            render(definition).map_err(|error| Failure::writing("the manual page", &error))?;
        Output::print(None, &page)
    }
}

/// One page, with a section for each command, so that there is one file to install.
fn render(definition: clap::Command) -> io::Result<Vec<u8>> {
    let mut definition = definition.disable_help_subcommand(true);
    definition.build();
    let (mut out, page) = (Vec::new(), Page::new(definition.clone()));
    page.render_title(&mut out)?;
    page.render_name_section(&mut out)?;
    page.render_synopsis_section(&mut out)?;
    Roff::new().control("SH", ["DESCRIPTION"]).to_writer(&mut out)?;
    closing_text(&definition, &mut out)?;
    for command in definition.get_subcommands() {
        Roff::new()
            .control("SH", [format!("DAS {}", command.get_name().to_uppercase()).as_str()])
            .to_writer(&mut out)?;
        let (mut sections, page) = (Vec::new(), Page::new(command.clone()));
        page.render_synopsis_section(&mut sections)?;
        page.render_description_section(&mut sections)?;
        page.render_options_section(&mut sections)?;
        out.extend(String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ").into_bytes());
        closing_text(command, &mut out)?;
    }
    let mut files = Roff::new();
    files.control("SH", ["FILES"]);
    for (name, use_) in FILES {
        files.control("TP", []).text([bold(name)]).text([roman(use_)]);
    }
    files.to_writer(&mut out)?;
    Ok(out)
}

const FILES: [(&str, &str); 2] = [
    ("das.toml", "The levels of codes and the defaults of options, found upward from each input."),
    (".ignore, .gitignore", "What is skipped in a folder."),
];

/// The examples, whose lines must not be filled.
fn closing_text(command: &clap::Command, out: &mut Vec<u8>) -> io::Result<()> {
    let mut roff = Roff::new();
    roff.control("PP", []).control("nf", []);
    for line in command.get_after_help().map(ToString::to_string).unwrap_or_default().lines() {
        roff.text([roman(line)]);
    }
    roff.control("fi", []).to_writer(out)
}
