//! `das check`

use std::path::PathBuf;

use clap::Args;
use das_pipeline::Options;
use das_record::Code;

use crate::{
    baseline::{self, Baselines},
    common::{Common, Paths, Proofs},
    exit::{Exit, Failure},
    fix::{self, Fixing},
    guard::Product,
    levels::Levels,
    report::{Form, Format},
    session::{Session, Step},
    triage::Triage,
};

/// Validate games and prove problems
///
/// Findings go to standard output, and the summary to standard error. The nearest das.toml above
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
    #[arg(long)]
    format: Option<Format>,
    /// Show every finding in the human format too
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
    fix: Option<Fixing>,
    /// Don't report these codes; `das explain` lists them
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    allow: Vec<Code>,
    /// Report these codes as warnings
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    warn: Vec<Code>,
    /// Report these codes as errors
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    deny: Vec<Code>,
    /// Accept the findings that this file lists, so that only new ones fail
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write the present findings to the baseline
    #[arg(long)]
    update_baseline: bool,
    #[command(flatten)]
    proofs: Proofs,
    #[command(flatten)]
    common: Common,
}

impl Check {
    pub fn run(self) -> Result<Exit, Failure> {
        let levels = Levels::new(&self.allow, &self.warn, &self.deny).map_err(Failure::Trouble)?;
        let options = Options { proves: true, ..Options::default() };
        let mut session = Session::new(&self.paths, &self.common, options, Product::Report)?;
        let form = Form {
            format: self.format.or(session.configs.run.format).unwrap_or(Format::Human),
            shows_all: self.all,
            is_strict: (self.strict || self.no_strict).then_some(self.strict),
        };
        session.outlives_pipe = self.update_baseline;
        let mut baselines =
            Baselines::open(&session, self.baseline.as_deref(), self.update_baseline)?;
        session.reporter.write_to(session.output()?, &form);
        session.adjust(|options, config| self.proofs.apply(options, config));

        let triage = Triage { levels, configs: session.configs.clone() };
        if let Some(fixing) = self.fix {
            session.reporter.tally.fixed = Some(fix::run(&mut session, fixing, &triage)?);
        }
        let has_baseline = !baselines.is_empty();
        session.adjust(|options, _| {
            options.settings.suggests = form.suggests_always() && !self.update_baseline;
            options.builds_games = has_baseline;
        });
        let mut fixable = 0;
        session.run(
            |entry, _| if has_baseline { baseline::keys(entry) } else { Vec::new() },
            |step| {
                match step {
                    Step::Part(done) if done.findings.is_empty() => {}
                    Step::Part(done) => fixable += triage.sort(done, &mut baselines),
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
