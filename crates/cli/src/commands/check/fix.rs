//! `check --fix`: mends files in place before they are checked.

use std::{
    path::PathBuf,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use das_engine::{
    Entry,
    fix::{Fixing, MOST_ROUNDS},
};
use das_pipeline::Event;

use crate::{
    exit::{Failure, bail},
    identity::is_standard,
    report::counted,
    rewrite::{self, Rewrite},
    session::Session,
};

/// Mends the session's files, and returns the number of diagnostics that are gone.
pub fn run(session: &mut Session, fixing: Fixing) -> Result<u64, Failure> {
    let is_pipe = |path: &PathBuf| is_standard(path) || path.exists() && !path.is_file();
    if session.paths().any(is_pipe) {
        bail!("`--fix` mends files in place, and cannot mend a pipe; save it, or use `das fmt`");
    }
    session.take_stamps();
    let mut total = 0;
    for rewrite in files_to_mend(session, fixing)? {
        let mut fixed = 0;
        for _ in 0..MOST_ROUNDS {
            let outcome = round(&rewrite, session, fixing);
            let (count, has_more) = session.reporter.outlive(outcome)?.unwrap_or_default();
            fixed += count;
            if !has_more {
                break;
            }
        }
        if fixed > 0 {
            let (name, diagnostics) = (rewrite.path.display(), counted(fixed, "diagnostic"));
            session.reporter.inform(&format!("fixed {diagnostics} in {name}"));
        }
        total += fixed;
    }
    Ok(total)
}

/// A silent pass. What cannot be read is left for the check to report.
fn files_to_mend(session: &mut Session, fixing: Fixing) -> Result<Vec<Rewrite>, Failure> {
    let (mut files, mut needs_mending, mut is_cut_off) = (Vec::new(), false, false);
    let job = |entry: &mut Entry<'_>, _: &mut Vec<u8>| entry.mend(fixing).is_some();
    das_pipeline::run(session.inputs(), session.threads, &job, &mut |event| {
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
                    files.extend(Rewrite::of(file));
                }
            }
        }
        Ok::<(), Failure>(())
    })?;
    Ok(files)
}

/// Rewrites a file once. Returns how many diagnostics it mended, and whether more can be.
fn round(rewrite: &Rewrite, session: &mut Session, fixing: Fixing) -> Result<(u64, bool), Failure> {
    let (count, has_more) = (AtomicU64::new(0), AtomicBool::new(false));
    rewrite.run(session, &|entry, out| match entry.mend(fixing) {
        Some(mended) => {
            out.extend_from_slice(&mended.bytes);
            count.fetch_add(mended.count, Relaxed);
            has_more.fetch_or(mended.has_more, Relaxed);
        }
        None => entry.write_original(0..entry.original().len(), out),
    })?;
    Ok((count.into_inner(), has_more.into_inner()))
}
