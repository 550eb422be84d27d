//! `das check`

mod fix;

use std::path::PathBuf;

use clap::Args;
use das_engine::{
    Levels, Mode, Subject,
    fix::Fixing,
    settings::{Choice, REPORTS, Report},
};
use das_pipeline::Done;

use crate::{
    baseline::{self, Baselines, Key},
    ending,
    exit::{Exit, Failure},
    guard::Product,
    options::{self, Common, OptionalProofs, Paths},
    session::{Session, Step},
};

const FIXINGS: &[Choice<Fixing>] = &[
    Choice::new(
        "safe",
        Fixing::Safe,
        "Check marks, capture marks and missing suffixes, in records without errors",
    ),
    Choice::new(
        "unsafe",
        Fixing::Unsafe,
        "Also a mark that only a ruling makes wrong, and a failed move, if just one near miss lets the whole record replay",
    ),
];

/// Validate games and prove problems
///
/// Diagnostics go to standard output, and the summary to standard error. The nearest das.toml above
/// each file gives the defaults of these options.
#[derive(Args)]
#[command(after_help = "\
Examples:
  das check games/
  das check --fix games.pgn                Mend check marks, capture marks and suffixes
  das check --strict --format github .     Annotate a pull request
  das check --baseline das.baseline --update-baseline old/")]
pub struct Check {
    #[command(flatten)]
    paths: Paths,
    /// The form of the report [default: human]
    #[arg(long, value_parser = options::choice(REPORTS))]
    format: Option<Report>,
    /// Show every diagnostic in the human format too
    #[arg(long)]
    all: bool,
    /// Fail on warnings too
    #[arg(long, overrides_with = "no_strict")]
    strict: bool,
    /// Let warnings pass, whatever das.toml says
    #[arg(long)]
    no_strict: bool,
    /// Mend files in place, and report what is left
    #[arg(long, value_name = "KIND", num_args = 0..=1, require_equals = true, default_missing_value = "safe")]
    #[arg(value_parser = options::choice(FIXINGS))]
    fix: Option<Fixing>,
    /// Don't report these codes, or kinds such as `unproved:study`; `das explain` lists them
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    allow: Vec<Subject>,
    /// Report these codes as warnings
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    warn: Vec<Subject>,
    /// Report these codes as errors
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    deny: Vec<Subject>,
    /// Accept the diagnostics that this file lists, so that only new ones fail
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write the present diagnostics to the baseline
    #[arg(long)]
    update_baseline: bool,
    #[command(flatten)]
    proofs: OptionalProofs,
    #[command(flatten)]
    common: Common,
}

impl Check {
    pub fn run(self) -> Result<Exit, Failure> {
        let levels = Levels::new(&self.allow, &self.warn, &self.deny)?;
        let mut session = Session::new(&self.paths, &self.common, Mode::Prove, Product::Report)?;
        let format = self.format.or(session.config.format).unwrap_or_else(|| {
            let advice = "choose a format with `--format`";
            ending::warn_unless(self.common.output.as_deref(), &["log"], "plain text", advice);
            Report::Human
        });
        session.outlives_pipe = self.update_baseline;
        let (flag, is_updating) = (self.baseline.as_deref(), self.update_baseline);
        let mut baselines =
            Baselines::open(session.baselines(), &session.guard, flag, is_updating)?;
        session.reporter.write_to(session.output()?, format, self.all);
        session.adjust(|settings| {
            self.proofs.apply(settings);
            settings.levels.overrule_with(&levels);
            settings.is_strict = self.strict || settings.is_strict && !self.no_strict;
        });
        if let Some(fixing) = self.fix {
            session.reporter.tally.fixed = Some(fix::run(&mut session, fixing)?);
        }

        let has_baseline = !baselines.is_empty();
        if has_baseline {
            session.adjust(|settings| settings.mode = Mode::Build.proving(settings.mode.proves()));
        }
        let (suggests, mut fixable) = (session.reporter.shows_all_suggestions() && !is_updating, 0);
        session.run_by_files(
            &|entry, _| {
                if suggests {
                    entry.suggest();
                }
                if has_baseline { baseline::keys(entry) } else { Vec::new() }
            },
            &mut |step| {
                match step {
                    Step::Part(done) if done.diagnostics.is_empty() => {}
                    Step::Part(done) => fixable += weigh(done, &mut baselines),
                    Step::End(file, is_whole) => baselines.end_of_file(file, is_whole),
                }
                Ok(())
            },
        )?;
        session.reporter.tally.fixable = if self.fix.is_none() { fixable } else { 0 };
        baselines.finish(&mut session.reporter)?;
        session.finish(None)
    }
}

/// Applies the levels and the baseline, and counts what is left that `--fix` would mend.
fn weigh(done: &mut Done<'_, Vec<Key>>, baselines: &mut Baselines) -> u64 {
    let Done { file, facts, diagnostics, value: keys, .. } = done;
    let is_fixable = file.is_mendable() && facts.is_faultless(diagnostics);
    file.document.settings.levels.weigh(facts, diagnostics, |index, located| {
        keys.get(index).is_some_and(|&key| baselines.accepts(file, located, key))
    });
    diagnostics
        .iter()
        .filter(|located| is_fixable && located.fix.as_ref().is_some_and(|fix| fix.is_safe))
        .count() as u64
}
