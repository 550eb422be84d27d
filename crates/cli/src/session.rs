//! One run of a command over its inputs.

use std::{
    collections::{HashMap, HashSet},
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    sync::Arc,
};

use das_engine::{
    Config, Mode, Settings,
    write::{Joiner, Kind, Piece},
};
use das_pipeline::{ConfigFinder, Done, Event, File, Input, Job, Origin};
use das_source::Stamp;

use crate::{
    baseline,
    exit::{Exit, Failure},
    guard::{self, Guard, Product, Writes},
    identity::is_standard,
    options::{Common, Paths},
    output::{self, Output},
    report::{Bars, Reporter},
};

/// What a command is handed, in the order of the input.
pub enum Step<'a, 'b, T> {
    Part(&'a mut Done<'b, T>),
    /// A file has ended; false if it could not be read to its end.
    End(&'a File, bool),
}

/// A file, or `-`, with its `das.toml` and the way to treat it.
struct Named {
    path: PathBuf,
    config: Arc<Config>,
    settings: Arc<Settings>,
}

pub struct Session {
    files: Vec<Named>,
    /// That of the first path, which decides what a run has only once.
    pub config: Arc<Config>,
    pub threads: usize,
    pub reporter: Reporter,
    pub guard: Guard,
    /// Whether a file is written too, so that a closed pipe must not end the run.
    pub outlives_pipe: bool,
    output_path: Option<PathBuf>,
    /// For a command that rewrites its inputs, the state of each, by its real path.
    pub stamps: HashMap<PathBuf, Stamp>,
    /// Why replacing an input with the output would lose text.
    hazard: Option<&'static str>,
    /// The files among the inputs that an output without a record would empty.
    spared: Vec<PathBuf>,
    /// A name and a text that the command has made, to stand in for standard input.
    pub given: Option<(&'static str, String)>,
}

impl Session {
    /// Finds the files, and the settings of each.
    pub fn new<'a>(
        paths: &Paths,
        common: &Common,
        mode: Mode,
        writes: impl Into<Writes<'a>>,
    ) -> Result<Session, Failure> {
        if paths.paths.is_empty() && io::stdin().is_terminal() {
            return Err(Failure::NoInput);
        }
        let standard_input = [PathBuf::from("-")];
        let named = if paths.paths.is_empty() { &standard_input[..] } else { &paths.paths };
        let (writes, mut reporter) = (writes.into(), Reporter::beside_data(common));
        let mut guard = Guard::new(writes, common.output.as_deref())?;
        let walk = das_source::walk(named, |path| {
            let is_own = guard.passes_over(path);
            if is_own && !named.iter().any(|other| other == path) {
                reporter
                    .inform(&format!("{} is written by this run, and not read", path.display()));
            }
            // A baseline's name may be like that of a file of records.
            is_own || baseline::is_one(path)
        });
        guard.admit(&walk.files)?;
        let mut finder = ConfigFinder::default();
        let mut find = |path: &PathBuf| finder.find(path).map_err(Failure::Trouble);
        let config = named.first().map(&mut find).transpose()?.unwrap_or_default();
        let mut files = Vec::with_capacity(walk.files.len());
        for path in &walk.files {
            let (config, mut settings) = (find(path)?, Settings { mode, ..Settings::default() });
            config.apply(&mut settings);
            common.apply(&mut settings);
            files.push(Named { path: path.clone(), config, settings: Arc::new(settings) });
        }
        reporter.prepare(walk.files.clone(), &config);
        reporter.tally.skipped = walk.skipped as u64;
        for (path, error) in &walk.errors {
            reporter.trouble(&format!("cannot read {}: {error}", path.display()));
        }
        if walk.files.is_empty() && walk.errors.is_empty() {
            let names: Vec<_> = named.iter().map(|path| path.to_string_lossy()).collect();
            let how = walk.text_folder.as_ref().map(|folder| {
                let pattern = folder.join("*.txt");
                format!("; `.txt` files are read when you name them, as in `{}`", pattern.display())
            });
            let (names, how) = (names.join(", "), how.unwrap_or_default());
            reporter.trouble(&format!("found no file of records in {names}{how}"));
        }

        Ok(Session {
            files,
            threads: Common { jobs: common.jobs.or(config.jobs), ..Common::default() }.threads(),
            config,
            reporter,
            guard,
            outlives_pipe: writes.others.iter().any(Option::is_some),
            stamps: HashMap::new(),
            output_path: common.output.clone(),
            hazard: None,
            spared: Vec::new(),
            given: None,
        })
    }

    /// Changes the way that each file is treated.
    pub fn adjust(&mut self, change: impl Fn(&mut Settings)) {
        self.files.iter_mut().for_each(|file| change(Arc::make_mut(&mut file.settings)));
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().map(|file| &file.path)
    }

    /// Each path with the baseline that its `das.toml` names.
    pub fn baselines(&self) -> impl Iterator<Item = (&Path, Option<&Path>)> {
        self.files.iter().map(|file| (&*file.path, file.config.baseline.as_deref()))
    }

    /// Notes the state of the inputs before they are read, for a command that will rewrite them.
    pub fn take_stamps(&mut self) {
        let stamp = |path: &PathBuf| Some((path.canonicalize().ok()?, Stamp::of(path)?));
        self.stamps = self.paths().filter_map(stamp).collect();
    }

    pub fn inputs(&self) -> Vec<Input> {
        let open = |Named { path, settings, .. }: &Named| match self.given.clone() {
            None => input(path, settings),
            Some((name, text)) => {
                let origin = Origin::Reader(Box::new(io::Cursor::new(text)));
                Input::new(name.to_owned(), origin, Arc::clone(settings))
            }
        };
        self.files.iter().map(open).collect()
    }

    /// Where `-o` says that data goes.
    pub fn output(&self) -> Result<Output, Failure> {
        Output::open(self.output_path.as_deref())?.made_from(self.guard.replaced_input())
    }

    /// Runs `job` on every part of every input, on all threads, and reports the diagnostics after
    /// `consume` has seen them.
    pub fn run<T: Send>(
        &mut self,
        job: &Job<T>,
        consume: &mut dyn FnMut(&mut Done<'_, T>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.run_by_files(job, &mut |step| match step {
            Step::Part(done) => consume(done),
            Step::End(..) => Ok(()),
        })
    }

    /// The same for a command that must know where each file ends.
    pub fn run_by_files<T: Send>(
        &mut self,
        job: &Job<T>,
        consume: &mut dyn FnMut(Step<'_, '_, T>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if let Some(observer) = self.reporter.bars().and_then(Bars::observer) {
            self.adjust(|settings| settings.observer = Some(observer.clone()));
        }
        let inputs = self.inputs();
        let is_for_status = self.guard.product == Product::Report;
        let Session { reporter, guard, hazard, outlives_pipe, .. } = self;
        let outcome = das_pipeline::run(inputs, self.threads, job, &mut |event| match event {
            Event::Part(mut done) => {
                *hazard = hazard.or_else(|| {
                    guard::loss(&done.facts).filter(|_| guard.replaces(done.file.index))
                });
                consume(Step::Part(&mut done))?;
                reporter.part(&mut done)?;
                // A report is run for its status, so it reads on until that is known.
                let is_pending = is_for_status && reporter.exit() == Exit::Clean;
                if output::has_lost_reader() && !*outlives_pipe && !is_pending {
                    return Err(Failure::ClosedPipe(Exit::Clean));
                }
                Ok(())
            }
            Event::Progress(file, bytes) => {
                reporter.progress(file, bytes);
                Ok(())
            }
            Event::End { file, failure, skipped } => {
                reporter.tally.skipped += skipped as u64;
                if let Some(failure) = failure {
                    reporter.trouble(&format!("cannot read {}: {failure}", file.name));
                }
                consume(Step::End(file, failure.is_none()))?;
                reporter.end_of_file(file)
            }
        });
        match outcome {
            Err(Failure::Enough) => Ok(()),
            Err(Failure::ClosedPipe(exit)) => {
                Err(Failure::ClosedPipe(exit.max(self.reporter.exit())))
            }
            other => other,
        }
    }

    /// Runs a job that writes records of one kind, and ends the session with them as its output.
    pub fn write(mut self, kind: Kind, job: &Job<Piece>) -> Result<Exit, Failure> {
        let output = self.write_records(kind, job)?;
        self.finish(Some(output))
    }

    /// The same, but the output is left to be completed.
    pub fn write_records(&mut self, kind: Kind, job: &Job<Piece>) -> Result<Output, Failure> {
        let (mut output, mut joiner, mut has_gap) = (self.output()?, Joiner::default(), false);
        let (mut has_record, mut shortened) = (false, HashSet::new());
        self.run(job, &mut |done| {
            has_gap |= done.facts.is_record() && done.output.is_empty();
            has_record |= done.facts.is_record() && !done.output.is_empty();
            shortened.extend(done.value.lacks_text().then_some(done.file.index));
            output.join(&mut joiner, done, done.value)
        })?;
        if has_gap {
            self.spare_input("some records cannot be written in this format");
        } else if shortened.into_iter().any(|index| self.guard.replaces(index)) {
            self.spare_input("this format cannot hold all its text");
        }
        if !has_record {
            self.has_no_record(&output);
        }
        output.write(&joiner.finish(Some(kind))).map(|()| output)
    }

    /// Keeps the output from replacing an input, since it lacks what that holds.
    pub fn spare_input(&mut self, reason: &'static str) {
        self.hazard = self.guard.replaced_input().and(self.hazard.or(Some(reason)));
    }

    /// Keeps an output that got no record from emptying a file that lies among the inputs.
    pub fn has_no_record(&mut self, output: &Output) {
        let file = output.occupied_file().filter(|path| self.guard.is_among_inputs(path));
        self.spared.extend(file.map(Path::to_owned));
    }

    /// Lets the output replace an input that was decoded on a guess, for a command that keeps the
    /// original bytes.
    pub fn keeps_bytes(&mut self) {
        self.hazard = None;
    }

    /// Puts an output in its place. A file is not replaced after an I/O failure, nor emptied by an
    /// input without records, nor where it is an input that the output does not do justice to.
    pub fn complete(&mut self, output: Output) -> Result<(), Failure> {
        let Output::File(_, path) = &output else { return output.finish() };
        let has_nothing = self.guard.product != Product::Report && self.reporter.tally.records == 0;
        let emptied =
            output.occupied_file().filter(|_| has_nothing).map(|_| "the input holds no record");
        let spared = self
            .spared
            .contains(path)
            .then_some("it lies among the inputs, and there is no record to write to it");
        let name = path.display();
        if self.reporter.exit() == Exit::Trouble {
            self.reporter
                .trouble(&format!("{name} is not written, since some input could not be read"));
        } else if let Some(why) = emptied.or(self.hazard).or(spared) {
            self.reporter.refusal(&format!("{name} is left as it was: {why}"));
        } else {
            output.finish()?;
        }
        Ok(())
    }

    /// Completes the output, and ends the report.
    pub fn finish(mut self, output: Option<Output>) -> Result<Exit, Failure> {
        output.map_or(Ok(()), |output| self.complete(output))?;
        self.reporter.finish()
    }
}

pub fn input(path: &Path, settings: &Arc<Settings>) -> Input {
    let (name, origin) = match is_standard(path) {
        true => ("<stdin>".to_owned(), Origin::Reader(Box::new(io::stdin()))),
        // A CI runner would take a line that starts with `::` for a command.
        false if path.as_os_str().as_encoded_bytes().trim_ascii_start().starts_with(b"::") => {
            (format!("./{}", path.display()), Origin::Path(path.to_owned()))
        }
        false => (path.display().to_string(), Origin::Path(path.to_owned())),
    };
    Input::new(name, origin, Arc::clone(settings))
}
