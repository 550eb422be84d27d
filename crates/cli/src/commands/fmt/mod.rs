//! `das fmt`

mod diff;

use std::mem;

use clap::Args;
use das_engine::{
    Entry, Format, Mode,
    write::{Kind, Target},
};
use das_pipeline::Done;
use das_source::Compression;
use diff::Diff;

use crate::{
    ending,
    exit::{Exit, Failure},
    guard::{self, Product},
    options::{Common, Paths},
    output::{self, Output},
    rewrite::Rewrite,
    session::{Session, Step},
    terminal,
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

/// How a part differs from its normal form.
struct Change {
    is_any: bool,
    /// For a diff, the job writes the new bytes and then the old: this many are new.
    new_len: usize,
}

/// What the first pass has learned about the current file, or member of an archive.
#[derive(Default)]
struct Comparison {
    key: Option<(usize, usize)>,
    has_record: bool,
    has_changed: bool,
    diff: Diff,
}

impl Comparison {
    fn push(&mut self, done: &Done<'_, Change>, output: &mut Output) -> Result<(), Failure> {
        self.has_record |= done.facts.is_record();
        self.has_changed |= done.value.is_any;
        if let Some((new, old)) = done.output.split_at_checked(done.value.new_len) {
            self.diff.push(old, new)?;
        }
        // A file without a record has no normal form, so the diff waits for one.
        if self.has_record { self.diff.advance(output) } else { Ok(()) }
    }

    /// Says whether the file would change.
    fn finish(self, output: &mut Output) -> Result<bool, Failure> {
        if self.has_record {
            self.diff.finish(output)?;
        }
        Ok(self.has_record && self.has_changed)
    }
}

impl Fmt {
    pub fn run(self) -> Result<Exit, Failure> {
        let is_in_place = self.write || self.check || self.diff;
        let product = if is_in_place { Product::Report } else { Product::Records };
        let mut session = Session::new(&self.paths, &self.common, Mode::Build, product)?;
        session.adjust(|it| it.style.width = self.width.unwrap_or(it.style.width));
        if is_in_place {
            return self.in_place(session);
        }
        if let Some(path) = &self.common.output {
            ending::warn_unless_kind(path, Kind::Pgn);
        }
        if session.paths().count() > 1 || !session.guard.replaces(0) {
            return session.write(Kind::Pgn, &|entry, out| {
                entry.write(&Target::Pgn(entry.document.settings.normal_style()), out)
            });
        }
        let mut output = session.output()?;
        session.run(&|entry, out| entry.write_in_place(out), &mut |step| match step {
            Step::Part(done) => output.write(done.output),
            Step::End(..) => Ok(()),
        })?;
        session.finish(Some(output))
    }

    fn in_place(&self, mut session: Session) -> Result<Exit, Failure> {
        if self.write && session.reads_standard_input() {
            return Err(Failure::Trouble(
                "`--write` needs files; leave it out to format standard input".into(),
            ));
        }
        if self.write {
            session.take_stamps();
        }
        let (mut output, mut comparison, mut changed) =
            (session.output()?, Comparison::default(), Vec::new());
        let (mut has_changed, mut loss) = (false, None);
        let is_for_patch = !matches!(output, Output::Terminal(_));
        let compare =
            |entry: &mut Entry<'_>, out: &mut Vec<u8>| self.compare(entry, is_for_patch, out);
        session.run(&compare, &mut |step| match step {
            // Only a diff is written, so some file would change.
            _ if output::has_lost_reader() => Err(Failure::ClosedPipe(Exit::Faults)),
            Step::Part(done) => {
                let (file, key) = (done.file, Some(done.file.key()));
                if comparison.key != key {
                    let next =
                        Comparison { key, diff: Diff::new(&file.name), ..Default::default() };
                    has_changed |= mem::replace(&mut comparison, next).finish(&mut output)?;
                    if file.document.format != Format::Pgn && !self.common.quiet {
                        terminal::say(&format!("{} is not PGN, and is left alone", file.name));
                    }
                }
                loss = loss.or(guard::loss(&done.facts));
                comparison.push(done, &mut output)
            }
            Step::End(file, is_whole) => {
                has_changed |= mem::take(&mut comparison).finish(&mut output)?;
                // No advice would help with a zip archive, which is refused in any case.
                let loss = loss.take().filter(|_| file.compression != Compression::Zip);
                if mem::take(&mut has_changed) && is_whole {
                    changed.push((file.name.clone(), Rewrite::of(file), loss));
                }
                Ok(())
            }
        })?;

        for (name, rewrite, loss) in changed {
            match (rewrite.filter(|_| self.write), loss) {
                (None, _) => session.reporter.refusal(&format!("{name} would be reformatted")),
                (Some(_), Some(loss)) => {
                    session.reporter.refusal(&format!("{name} is left as it was: {loss}"))
                }
                (Some(rewrite), None) => {
                    match rewrite.run(&mut session, &|entry, out| entry.write_in_place(out)) {
                        Ok(()) if self.common.quiet => {}
                        Ok(()) => terminal::say(&format!("{name} is reformatted")),
                        Err(Failure::Trouble(message)) => session.reporter.trouble(&message),
                        Err(other) => return Err(other),
                    }
                }
            }
        }
        session.finish(Some(output))
    }

    fn compare(&self, entry: &mut Entry<'_>, is_for_patch: bool, out: &mut Vec<u8>) -> Change {
        let (start, text) = (out.len(), entry.original());
        entry.write_in_place(out);
        let end = out.len();
        entry.write_original(0..text.len(), out);
        // Other formats have no normal form, and must not be overwritten with PGN.
        let is_pgn = entry.document.format == Format::Pgn;
        let is_any = is_pgn && out.get(start..end) != out.get(end..);
        if !self.diff || !is_pgn {
            out.truncate(start);
            return Change { is_any, new_len: 0 };
        }
        // UTF-16, which has zeros that its text lacks, is not made of lines of bytes.
        let is_wide = out.get(end..).is_some_and(|old| old.contains(&0)) && !text.contains('\0');
        if !is_for_patch || is_wide {
            out.truncate(end);
            out.extend_from_slice(text.as_bytes());
        } else if entry.facts.is_damaged {
            // A patch must not replace bytes that could not be decoded.
            out.drain(start..end);
            let new_len = out.len() - start;
            out.extend_from_within(start..);
            return Change { is_any, new_len };
        }
        Change { is_any, new_len: end - start }
    }
}
