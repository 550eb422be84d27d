//! `das fmt`

use clap::Args;
use das_engine::{Entry, Mode, write::Kind};

use crate::{
    ending,
    exit::{Exit, Failure},
    guard::{self, Product},
    in_place::InPlace,
    options::{Common, Paths},
    session::Session,
};

/// Write records in the PGN export format
///
/// Moves get their standard spelling and marks; tags, comments, NAGs, variations and text between
/// records are kept. A record with an error is reported and passed on unchanged.
#[derive(Args)]
#[command(after_help = "\
Examples:
  das fmt games.pgn > tidy.pgn
  das fmt --write games/       Rewrite the files that need it
  das fmt --check games/       Fail if one would change")]
pub struct Fmt {
    #[command(flatten)]
    paths: Paths,
    /// Rewrite files in place, keeping their line endings, byte order mark and compression
    #[arg(long, conflicts_with_all = ["check", "diff", "output"])]
    write: bool,
    /// Change nothing, and fail if a file would change
    #[arg(long)]
    check: bool,
    /// Like --check, and show the changes as a unified diff
    #[arg(long)]
    diff: bool,
    /// The most characters in a line of moves; 0 for no limit [default: 79]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    #[command(flatten)]
    common: Common,
}

impl Fmt {
    pub fn run(self) -> Result<Exit, Failure> {
        let in_place = InPlace::of([self.check, self.diff, self.write]);
        let product = if in_place.is_some() { Product::Report } else { Product::Records };
        let mut session = Session::new(&self.paths, &self.common, Mode::Build, product)?;
        session.adjust(|it| it.style.width = self.width.unwrap_or(it.style.width));
        if let Some(how) = in_place {
            let job = |entry: &mut Entry<'_>, out: &mut Vec<u8>| {
                entry.write_in_place(out);
                None
            };
            let (exit, _) =
                how.run(session, "reformatted", &job, &mut |done| Ok(guard::loss(&done.facts)))?;
            return Ok(exit);
        }
        ending::warn_unless_kind(self.common.output.as_deref(), Kind::Pgn);
        if session.paths().count() > 1 || !session.guard.replaces(0) {
            return session.write(Kind::Pgn, &|entry, out| entry.write_normal(out));
        }
        let mut output = session.output()?;
        session
            .run(&|entry, out| entry.write_in_place(out), &mut |done| output.write(done.output))?;
        session.finish(Some(output))
    }
}
