//! `--write` and `--diff`. A first pass compares each file with what it would become.

mod diff;

use std::mem;

use das_engine::{Entry, Format, edit::Edited};
use das_pipeline::{Done, Job};
use das_source::Compression;
use diff::Diff;

use crate::{
    exit::{Exit, Failure, bail},
    identity::is_standard,
    output::{self, Output},
    rewrite::Rewrite,
    session::{Session, Step},
    terminal,
};

/// What is done about the files that would change. In any case they are named.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InPlace {
    Check,
    Diff,
    Write,
}

/// How a part differs from what it would become.
pub struct Change {
    /// What an edit made of it. Its bytes are then in the file's own encoding, and not simply UTF-8.
    pub edited: Option<Edited>,
    is_any: bool,
    /// For a diff, the job writes the new bytes and then the old: this many are new.
    new_len: usize,
}

/// Sees each part in its order, and says why replacing its file would lose something.
type Watch<'a> = dyn FnMut(&Done<'_, Change>) -> Result<Option<&'static str>, Failure> + 'a;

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
        // A file without a record is left alone, so the diff waits for one.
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

impl InPlace {
    /// What the flags `--check`, `--diff` and `--write` ask for.
    pub fn of(flags: [bool; 3]) -> Option<InPlace> {
        let modes = [InPlace::Check, InPlace::Diff, InPlace::Write].into_iter().zip(flags);
        modes.rev().find_map(|(mode, is_given)| is_given.then_some(mode))
    }

    /// `job` appends a part as it would stand in its file, which then is `state`, such as `edited`.
    /// Also says whether every change was written.
    pub fn run(
        self,
        mut session: Session,
        state: &str,
        job: &Job<Option<Edited>>,
        watch: &mut Watch<'_>,
    ) -> Result<(Exit, bool), Failure> {
        let (writes, is_quiet) = (self == InPlace::Write, session.reporter.is_quiet);
        if writes && session.paths().any(|path| is_standard(path)) {
            bail!("`--write` needs files; leave it out to read standard input");
        } else if writes {
            session.take_stamps();
        }
        let (mut output, mut comparison, mut changed) =
            (session.output()?, Comparison::default(), Vec::new());
        let (mut has_changed, mut loss) = (false, None);
        let is_for_patch = !matches!(output, Output::Terminal(_));
        let compare =
            |entry: &mut Entry<'_>, out: &mut Vec<u8>| self.compare(job, entry, is_for_patch, out);
        session.run_by_files(&compare, &mut |step| match step {
            // Only a diff is written, so some file would change.
            _ if output::has_lost_reader() => Err(Failure::ClosedPipe(Exit::Faults)),
            Step::Part(done) => {
                let (file, key) = (done.file, Some(done.file.key()));
                if comparison.key != key {
                    let next =
                        Comparison { key, diff: Diff::new(&file.name), ..Default::default() };
                    has_changed |= mem::replace(&mut comparison, next).finish(&mut output)?;
                    if file.document.format != Format::Pgn && !is_quiet {
                        terminal::say(&format!("{} is not PGN, and is left alone", file.name));
                    }
                }
                loss = loss.or(watch(done)?);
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

        let mut unwritten = changed.len();
        for (name, rewrite, loss) in changed {
            match (rewrite.filter(|_| writes), loss) {
                (None, _) => session.reporter.refusal(&format!("{name} would be {state}")),
                (Some(_), Some(loss)) => {
                    session.reporter.refusal(&format!("{name} is left as it was: {loss}"))
                }
                (Some(rewrite), None) => {
                    let outcome = rewrite.run(&mut session, &|entry, out| _ = job(entry, out));
                    if session.reporter.outlive(outcome)?.is_some() {
                        unwritten -= 1;
                        session.reporter.inform(&format!("{name} is {state}"));
                    }
                }
            }
        }
        Ok((session.finish(Some(output))?, writes && unwritten == 0))
    }

    fn compare(
        self,
        job: &Job<Option<Edited>>,
        entry: &mut Entry<'_>,
        is_for_patch: bool,
        out: &mut Vec<u8>,
    ) -> Change {
        let (start, text) = (out.len(), entry.original());
        let edited = job(entry, out);
        let mut end = out.len();
        entry.write_original(0..text.len(), out);
        // Other formats must not be overwritten with PGN.
        let is_pgn = entry.document.format == Format::Pgn;
        let is_any = is_pgn && out.get(start..end) != out.get(end..);
        if self != InPlace::Diff || !is_pgn {
            out.truncate(start);
            return Change { edited, is_any, new_len: 0 };
        }
        // UTF-16, which has zeros that its text lacks, is not made of lines of bytes.
        let is_wide = out.get(end..).is_some_and(|old| old.contains(&0)) && !text.contains('\0');
        let decoded = edited.as_ref().map(|edited| edited.text.as_deref().unwrap_or(text));
        if !is_for_patch || is_wide {
            out.truncate(decoded.map_or(end, |_| start));
            out.extend_from_slice(decoded.unwrap_or_default().as_bytes());
            end = out.len();
            out.extend_from_slice(text.as_bytes());
        } else if entry.facts.is_damaged && decoded.is_none() {
            // A patch must not replace bytes that could not be decoded.
            out.drain(start..end);
            let new_len = out.len() - start;
            out.extend_from_within(start..);
            return Change { edited, is_any, new_len };
        }
        Change { edited, is_any, new_len: end - start }
    }
}
