//! Diagnostics, the summary and the exit status.

mod bars;
mod github;
mod human;
mod json;
mod junit;
mod progress;
mod short;
mod tally;
mod text;

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use das_engine::{
    Config, Located,
    settings::{Colors, Report as Format},
};
use das_pipeline::{Done, File};
use das_record::Severity;
use junit::Junit;
use progress::Progress;
use tally::{Limit, Tally};
pub use text::{counted, grouped, record_name};

pub use self::{bars::Bars, json::json_line};
use crate::{
    exit::{Exit, Failure},
    options::{self, Common},
    output::Output,
    terminal,
};

enum Sink {
    /// Short lines on standard error.
    Aside,
    /// Any format but JUnit has a text for each diagnostic.
    Texts(Format, Output),
    Junit(Box<Junit>),
}

impl Sink {
    fn write(&mut self, text: &str) -> Result<(), Failure> {
        match self {
            Sink::Texts(_, output) => output.write_trusted(text.as_bytes())?,
            _ => terminal::say_trusted(text),
        }
        Ok(())
    }
}

pub struct Reporter {
    sink: Sink,
    color: Option<Colors>,
    has_color: bool,
    pub is_quiet: bool,
    limit: Limit,
    progress: Progress,
    pub tally: Tally,
    /// The I/O failures that a JUnit report has yet to list.
    troubles: Vec<String>,
    exit: Exit,
}

impl Reporter {
    /// Reports on standard error, for a command whose output is data.
    pub fn beside_data(common: &Common) -> Reporter {
        let data_is_on_terminal = common.output.is_none() && io::stdout().is_terminal();
        Reporter {
            sink: Sink::Aside,
            color: common.color,
            has_color: false,
            is_quiet: common.quiet,
            limit: Limit::below(Some(Severity::Error)),
            progress: Progress::new(!common.quiet && !data_is_on_terminal),
            tally: Tally::default(),
            troubles: Vec::new(),
            exit: Exit::Clean,
        }
    }

    /// Learns of the run's files and their settings.
    pub fn prepare(&mut self, paths: Vec<PathBuf>, config: &Config) {
        self.color = self.color.or(config.color);
        self.has_color = options::has_color(self.color, io::stderr().is_terminal());
        self.progress.paths = paths;
    }

    /// Makes the report the command's output. Unless it `shows_all`, the human format has only the
    /// first few diagnostics of each code.
    pub fn write_to(&mut self, output: Output, format: Format, shows_all: bool) {
        self.has_color = options::has_color(self.color, matches!(output, Output::Terminal(_)));
        self.limit = Limit::below((format != Format::Human || shows_all).then_some(Severity::Note));
        self.progress.is_wanted = !self.is_quiet;
        self.sink = match format {
            Format::Junit => Sink::Junit(Box::new(Junit::new(output))),
            _ => Sink::Texts(format, output),
        };
    }

    /// Whether every failed move is shown with its suggestions, so that the workers should search.
    pub fn shows_all_suggestions(&self) -> bool {
        !self.limit.is_set() && !matches!(self.sink, Sink::Texts(Format::Short, _))
    }

    #[inline]
    pub fn part<T>(&mut self, done: &mut Done<'_, T>) -> Result<(), Failure> {
        if done.diagnostics.is_empty() && !matches!(self.sink, Sink::Junit(_)) {
            self.tally.part(&done.facts, &[]);
            return Ok(());
        }
        self.diagnostics(done)
    }

    fn diagnostics<T>(&mut self, done: &mut Done<'_, T>) -> Result<(), Failure> {
        let (settings, is_aside) = (&done.file.document.settings, matches!(self.sink, Sink::Aside));
        if is_aside {
            // An error changes what these commands write, so it is always told.
            done.diagnostics.retain(|Located { diagnostic, .. }| {
                diagnostic.is_error() || !settings.levels.hides(diagnostic)
            });
        }
        let is_strict = settings.is_strict && !is_aside;
        let failing = if is_strict { Severity::Warning } else { Severity::Error };
        let fails = |located: &Located| located.diagnostic.severity >= failing;
        let is_checked = self.tally.part(&done.facts, &done.diagnostics);
        if done.diagnostics.iter().any(fails) {
            self.exit = self.exit.max(Exit::Faults);
        }
        done.diagnostics.retain(|located| {
            (!self.is_quiet || fails(located)) && self.limit.admits(&located.diagnostic)
        });

        if matches!(self.sink, Sink::Texts(Format::Human, _)) && self.limit.is_set() {
            done.suggest();
        }
        let (file, game, has_color) = (done.file, done.number, self.has_color);
        if let Sink::Junit(junit) = &mut self.sink {
            return junit.part(done, is_checked, failing);
        }
        for located in &done.diagnostics {
            let item = Item { file, game, located };
            let text = match self.sink {
                Sink::Texts(Format::Human, _) => human::block(&item, has_color),
                Sink::Texts(Format::Json, _) => json::line(&item),
                Sink::Texts(Format::Github, _) => github::line(&item),
                _ => short::line(&item, has_color),
            };
            self.progress.bars.suspend(|| self.sink.write(&text))?;
        }
        Ok(())
    }

    /// Where long proofs are shown, if this run may show them.
    pub fn bars(&self) -> Option<&Bars> {
        self.progress.is_wanted.then_some(&self.progress.bars)
    }

    /// The same for a command that suspends them while it writes, and so may share their terminal.
    pub fn bars_beside_output(&self) -> Bars {
        if self.is_quiet { Bars::default() } else { self.progress.bars.clone() }
    }

    pub fn progress(&mut self, file: &File, bytes: u64) {
        self.progress.advance(file, bytes);
    }

    pub fn end_of_file(&mut self, file: &File) -> Result<(), Failure> {
        match &mut self.sink {
            Sink::Junit(junit) => self
                .progress
                .bars
                .suspend(|| junit.end_of_file(&file.name, std::mem::take(&mut self.troubles))),
            _ => Ok(()),
        }
    }

    /// Tells of something that fails nothing, unless the run is quiet.
    pub fn inform(&mut self, message: &str) {
        if !self.is_quiet {
            self.progress.bars.suspend(|| terminal::say(message));
        }
    }

    /// The same for something that is probably not what the user meant.
    pub fn warn(&mut self, message: &str) {
        self.inform(&format!("das: warning: {message}"));
    }

    /// Tells of an I/O failure, after which the run goes on.
    pub fn trouble(&mut self, message: &str) {
        self.progress.bars.suspend(|| terminal::say(&format!("das: {message}")));
        self.troubles.push(message.to_owned());
        self.exit = Exit::Trouble;
    }

    /// Tells of the trouble with one file, if there was any, so that the run goes on with the next.
    pub fn outlive<T>(&mut self, outcome: Result<T, Failure>) -> Result<Option<T>, Failure> {
        let Err(Failure::Trouble(message)) = outcome else { return outcome.map(Some) };
        self.trouble(&message);
        Ok(None)
    }

    /// Tells of something that fails the run as a faulty record does.
    pub fn refusal(&mut self, message: &str) {
        self.progress.bars.suspend(|| terminal::say(message));
        self.exit = self.exit.max(Exit::Faults);
    }

    /// The exit status so far.
    pub fn exit(&self) -> Exit {
        self.exit
    }

    /// Completes the report, and gives the summary.
    pub fn finish(self) -> Result<Exit, Failure> {
        let Reporter { mut sink, limit, progress, tally, troubles, exit, is_quiet, .. } = self;
        drop(progress);
        let offers_fixes = matches!(sink, Sink::Texts(Format::Human | Format::Short, _));
        let way = if matches!(sink, Sink::Aside) { "`das check --all`" } else { "`--all`" };
        sink.write(&limit.rest(way))?;
        match sink {
            Sink::Aside => {}
            Sink::Texts(_, output) => output.finish()?,
            Sink::Junit(junit) => junit.finish(troubles)?,
        }
        if !is_quiet {
            if offers_fixes && tally.fixable > 0 {
                terminal::say(&format!("`--fix` mends {}", counted(tally.fixable, "diagnostic")));
            }
            terminal::say(&tally.to_string());
        }
        Ok(exit)
    }
}

/// A diagnostic, and where it was made.
struct Item<'a> {
    file: &'a File,
    game: Option<u64>,
    located: &'a Located,
}

impl Item<'_> {
    /// `game 17: White – Black, round 3`
    fn game_line(&self) -> Option<String> {
        let colon = if self.located.title.is_empty() { "" } else { ": " };
        Some(format!("game {}{colon}{}", self.game?, self.located.title))
    }

    /// The help, and the suggestions as a question.
    fn helps(&self) -> impl Iterator<Item = &String> {
        let diagnostic = &self.located.diagnostic;
        diagnostic.help.iter().chain(&diagnostic.question)
    }
}
