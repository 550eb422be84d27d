//! `check --fix`: mends files in place before they are checked.

mod draft;

use std::{
    cell::RefCell,
    path::PathBuf,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use clap::ValueEnum;
use das_import::Format;
use das_parser::Parser;
use das_pipeline::{Entry, Event, Facts, File, Finding, Part};
use das_record::{Code, Fix, Status};
use das_source::Compression;
use das_validator::{Settings, Validator};
use draft::Draft;

use crate::{
    exit::Failure,
    levels::Level,
    report::counted,
    rewrite::{self, Rewrite},
    session::Session,
    triage::Triage,
};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Fixing {
    /// Check marks, capture marks and missing suffixes, in records without errors
    Safe,
    /// Also a failed move, if just one near miss lets the whole record replay
    Unsafe,
}

/// A mended move uncovers the marks after it, and of one move's three marks each may have to wait
/// for another.
const MOST_ROUNDS: usize = 4;

/// Whether a file is of a kind that can be mended.
pub fn is_possible(file: &File) -> bool {
    file.format == Format::Pgn && file.path.is_some() && file.compression != Compression::Zip
}

/// Whether a record has no error, before any is allowed or accepted.
pub fn is_faultless(facts: &Facts, findings: &[Finding]) -> bool {
    facts.status == Status::Valid && !findings.iter().any(|finding| finding.diagnostic.is_error())
}

/// Mends the session's files, and returns the number of findings that are gone.
pub fn run(session: &mut Session, fixing: Fixing, triage: &Triage) -> Result<u64, Failure> {
    let is_pipe = |path: &PathBuf| path.as_os_str() == "-" || path.exists() && !path.is_file();
    if session.paths().any(is_pipe) {
        return Err(Failure::Trouble(
            "`--fix` mends files in place, and cannot mend a pipe; save it, or use `das fmt`"
                .into(),
        ));
    }
    session.take_stamps();
    session.adjust(|options, _| options.settings.suggests = fixing == Fixing::Unsafe);
    let mut total = 0;
    for (index, rewrite) in files_to_mend(session, fixing, triage)? {
        let mut fixed = 0;
        for _ in 0..MOST_ROUNDS {
            match round(&rewrite, session, Mender { fixing, triage, index }) {
                Ok((count, has_more)) => {
                    fixed += count;
                    if !has_more {
                        break;
                    }
                }
                Err(Failure::Trouble(message)) => {
                    session.reporter.trouble(&message);
                    break;
                }
                Err(other) => return Err(other),
            }
        }
        if fixed > 0 {
            let (name, findings) = (rewrite.path.display(), counted(fixed, "finding"));
            session.reporter.remark(&format!("fixed {findings} in {name}"));
        }
        total += fixed;
    }
    Ok(total)
}

/// A silent pass. What cannot be read is left for the check to report.
fn files_to_mend(
    session: &mut Session,
    fixing: Fixing,
    triage: &Triage,
) -> Result<Vec<(usize, Rewrite)>, Failure> {
    let (mut files, mut needs_mending, mut is_cut_off) = (Vec::new(), false, false);
    let job = |entry: &mut Entry<'_, '_>, _: &mut Vec<u8>| {
        Mender { fixing, triage, index: entry.file.index }.mend(entry).is_some()
    };
    das_pipeline::run(session.inputs(), session.threads, job, |event| {
        match event {
            Event::Part(done) => {
                needs_mending |= done.value;
                is_cut_off |= rewrite::is_cut_off(&done);
            }
            Event::Progress(file, bytes) => session.reporter.progress(file, bytes),
            Event::End { file, failure, .. } => {
                let is_wanted = std::mem::take(&mut needs_mending) && failure.is_none();
                if std::mem::take(&mut is_cut_off) && is_wanted {
                    let message = format!("{} is left as it was: {}", file.name, rewrite::CUT_OFF);
                    session.reporter.refusal(&message);
                } else if is_wanted {
                    files.extend(Rewrite::of(file).map(|rewrite| (file.index, rewrite)));
                }
            }
        }
        Ok::<(), Failure>(())
    })?;
    Ok(files)
}

/// Rewrites a file once. Returns how many findings it mended, and whether more can be.
fn round(
    rewrite: &Rewrite,
    session: &mut Session,
    mender: Mender<'_>,
) -> Result<(u64, bool), Failure> {
    let (count, has_more) = (AtomicU64::new(0), AtomicBool::new(false));
    rewrite.run(session, |entry, out| match mender.mend(entry) {
        Some(mended) => {
            out.extend_from_slice(&mended.bytes);
            count.fetch_add(mended.count, Relaxed);
            has_more.fetch_or(mended.has_more, Relaxed);
        }
        None => entry.write_original(0..entry.original().len(), out),
    })?;
    Ok((count.into_inner(), has_more.into_inner()))
}

#[derive(Clone, Copy)]
struct Mender<'a> {
    fixing: Fixing,
    triage: &'a Triage,
    /// The file's place among the session's inputs.
    index: usize,
}

struct Mended {
    bytes: Vec<u8>,
    count: u64,
    has_more: bool,
}

impl Mender<'_> {
    fn wants(self, code: Code, fix: &Fix) -> bool {
        (fix.is_safe || self.fixing == Fixing::Unsafe)
            && self.triage.level(self.index, code) != Some(Level::Allow)
    }

    /// The record's new bytes, if it has something to mend and replays whole afterwards.
    fn mend(self, entry: &Entry<'_, '_>) -> Option<Mended> {
        let Entry { file, facts, findings, .. } = entry;
        if findings.is_empty()
            || file.format != Format::Pgn
            || facts.part != Part::Record
            || facts.is_damaged
        {
            return None;
        }
        let (settings, mut draft) = (&file.options.settings, Draft::new(entry));
        let diagnostics = || findings.iter().map(|finding| &finding.diagnostic);
        let mut fixes = diagnostics()
            .filter_map(|found| found.fix.as_ref().filter(|fix| self.wants(found.code, fix)));
        if !is_faultless(facts, findings) {
            fixes.find(|fix| !fix.is_safe && draft.apply(fix));
        } else if diagnostics().any(|found| found.code == Code::TooManyDiagnostics) {
            self.each_safe_fix(entry.original(), settings, |fix| _ = draft.apply(fix));
        } else {
            fixes.filter(|fix| fix.is_safe).for_each(|fix| _ = draft.apply(fix));
        }
        if draft.count == 0 {
            return None;
        }
        draft.keep_until(entry.original().len()).then_some(())?;
        let Draft { text, bytes, count, .. } = draft;
        let mut has_more = false;
        let is_valid = self.each_safe_fix(&text, settings, |_| has_more = true);
        is_valid.then_some(Mended { bytes, count, has_more })
    }

    /// Visits the wanted fixes of a text, and says whether it is one valid record.
    fn each_safe_fix(self, text: &str, settings: &Settings, mut visit: impl FnMut(&Fix)) -> bool {
        thread_local! {
            static PARSER: RefCell<Parser> = RefCell::new(Parser::new());
        }
        PARSER.with_borrow_mut(|parser| {
            let mut validator = Validator::new(Settings { suggests: false, ..settings.clone() });
            let record = parser.parse(text);
            let status = validator.safe_fixes(text, record, |code, fix| {
                if self.wants(code, &fix) {
                    visit(&fix);
                }
            });
            status == Status::Valid && record.len == text.len()
        })
    }
}
