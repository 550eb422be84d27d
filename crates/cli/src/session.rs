//! One run of a command over its inputs.

use std::{
    collections::HashMap,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    sync::Arc,
};

use das_pipeline::{Done, Entry, Event, File, Input, Options, Origin};
use das_source::Stamp;

use crate::{
    baseline,
    common::{Common, Paths},
    config::{Config, Configs, Finder},
    exit::{Exit, Failure},
    guard::{Guard, Product, Writes},
    output::{self, Output},
    report::Reporter,
};

/// How many more bytes of text a command that writes data reads for its exit status alone, once its
/// pipe is closed. A look at the head of a huge archive must not wait for the rest.
const GRACE: usize = 32 << 20;
/// What a proof is taken to cost, in such bytes.
const PROOF_COST: usize = 1 << 20;

/// What a command is handed, in the order of the input.
pub enum Step<'a, 'b, T> {
    Part(&'a mut Done<'b, T>),
    /// A file has ended; false if it could not be read to its end.
    End(&'a File, bool),
}

pub struct Session {
    /// Each file, or `-`, with the way to read it.
    files: Vec<(PathBuf, Arc<Options>)>,
    pub configs: Configs,
    pub threads: usize,
    pub reporter: Reporter,
    pub guard: Guard,
    /// Whether a file is written too, so that a closed pipe must not end the run.
    pub outlives_pipe: bool,
    product: Product,
    output_path: Option<PathBuf>,
    /// For a command that rewrites its inputs, the state of each, by its real path.
    pub stamps: HashMap<PathBuf, Stamp>,
    /// Why replacing an input with the output would lose text.
    hazard: Option<&'static str>,
    /// The name and the text that stand in for standard input.
    given: Option<(&'static str, String)>,
}

impl Session {
    /// Finds the files. `options` says what the command needs; the user's are added.
    pub fn new<'a>(
        paths: &Paths,
        common: &Common,
        options: Options,
        writes: impl Into<Writes<'a>>,
    ) -> Result<Session, Failure> {
        if paths.paths.is_empty() && io::stdin().is_terminal() {
            return Err(Failure::NoInput);
        }
        let standard_input = [PathBuf::from("-")];
        let named = if paths.paths.is_empty() { &standard_input[..] } else { &paths.paths };
        let (writes, mut reporter) = (writes.into(), Reporter::beside_data(common));
        let mut guard = Guard::new(writes, common.output.as_deref())?;
        let walk = das_source::walk_without(named, |path| {
            let is_own = guard.is_own(path);
            if is_own && !named.iter().any(|other| other == path) {
                reporter
                    .remark(&format!("{} is written by this run, and not read", path.display()));
            }
            // A baseline's name may be like that of a file of records.
            is_own || baseline::is_one(path)
        });
        guard.admit(&walk.files)?;
        let mut finder = Finder::default();
        let configs = Configs {
            run: named.first().map(|path| finder.find(path)).transpose()?.unwrap_or_default(),
            files: walk.files.iter().map(|path| finder.find(path)).collect::<Result<_, _>>()?,
        };
        reporter.prepare(walk.files.clone(), &configs);
        reporter.skipped(walk.skipped);
        for (path, error) in &walk.errors {
            reporter.trouble(&format!("cannot read {}: {error}", path.display()));
        }
        if walk.files.is_empty() && walk.errors.is_empty() {
            let names: Vec<_> = named.iter().map(|path| path.to_string_lossy()).collect();
            reporter.trouble(&format!("found no file of records in {}", names.join(", ")));
        }

        let options = Arc::new(options);
        let mut session = Session {
            files: walk.files.into_iter().map(|path| (path, Arc::clone(&options))).collect(),
            threads: Common { jobs: common.jobs.or(configs.run.jobs), ..Common::default() }
                .threads(),
            configs,
            reporter,
            guard,
            outlives_pipe: writes.second.is_some(),
            product: writes.product,
            stamps: HashMap::new(),
            output_path: common.output.clone(),
            hazard: None,
            given: None,
        };
        session.adjust(|options, config| {
            options.settings.variant = common.variant.or(config.variant);
            options.settings.language = common.lang.or(config.lang);
            options.encoding = common.encoding.or(config.encoding);
        });
        Ok(session)
    }

    /// A session over one text that the command has made.
    pub fn of_text(
        name: &'static str,
        text: String,
        common: &Common,
        options: Options,
        product: Product,
    ) -> Result<Session, Failure> {
        let session = Session::new(&Paths { paths: vec!["-".into()] }, common, options, product)?;
        Ok(Session { given: Some((name, text)), ..session })
    }

    /// Changes the way that each file is read, with its `das.toml` at hand.
    pub fn adjust(&mut self, change: impl Fn(&mut Options, &Config)) {
        for (index, (_, options)) in self.files.iter_mut().enumerate() {
            change(Arc::make_mut(options), self.configs.at(index));
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().map(|(path, _)| path)
    }

    /// Notes the state of the inputs before they are read, for a command that will rewrite them.
    pub fn take_stamps(&mut self) {
        let stamp = |path: &PathBuf| Some((path.canonicalize().ok()?, Stamp::of(path)?));
        self.stamps = self.paths().filter_map(stamp).collect();
    }

    pub fn reads_standard_input(&self) -> bool {
        self.files.iter().any(|(path, _)| path.as_os_str() == "-")
    }

    pub fn inputs(&self) -> Vec<Input> {
        let open = |(path, options): &(PathBuf, _)| match self.given.clone() {
            None => input(path, options),
            Some((name, text)) => Input {
                name: name.to_owned(),
                origin: Origin::Reader(Box::new(io::Cursor::new(text))),
                options: Arc::clone(options),
            },
        };
        self.files.iter().map(open).collect()
    }

    /// Where `-o` says that data goes.
    pub fn output(&self) -> Result<Output, Failure> {
        Output::open(self.output_path.as_deref())?.made_from(self.guard.replaced_input())
    }

    /// Runs `job` on every part of every input, on all threads, and reports the findings after
    /// `consume` has seen them.
    pub fn run<T: Send>(
        &mut self,
        job: impl Fn(&mut Entry<'_, '_>, &mut Vec<u8>) -> T + Sync,
        mut consume: impl FnMut(Step<'_, '_, T>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let inputs = self.inputs();
        let mut grace = if self.product == Product::Report { usize::MAX } else { GRACE };
        let Session { reporter, guard, hazard, outlives_pipe, .. } = self;
        let outcome = das_pipeline::run(inputs, self.threads, job, |event| match event {
            Event::Part(mut done) => {
                let loss = crate::rewrite::loss(&done.facts)
                    .filter(|_| hazard.is_none() && guard.replaces(done.file.index));
                if let Some(loss) = loss {
                    *hazard = Some(loss);
                }
                consume(Step::Part(&mut done))?;
                reporter.part(&mut done)?;
                if output::has_lost_reader() && !*outlives_pipe {
                    let proof = if done.facts.verdict.is_some() { PROOF_COST } else { 0 };
                    grace = grace.saturating_sub(done.original.len() + proof);
                    match reporter.exit() {
                        Exit::Clean if grace > 0 => {}
                        Exit::Clean => return Err(Failure::ClosedPipe(Exit::Unfinished)),
                        failed => return Err(Failure::ClosedPipe(failed)),
                    }
                }
                Ok(())
            }
            Event::Progress(file, bytes) => {
                reporter.progress(file, bytes);
                Ok(())
            }
            Event::End { file, failure, skipped } => {
                reporter.skipped(skipped);
                if let Some(failure) = failure {
                    reporter.trouble(&format!("cannot read {}: {failure}", file.name));
                }
                consume(Step::End(file, failure.is_none()))?;
                reporter.end_of_file(file)
            }
        });
        outcome.map_err(|failure| match failure {
            Failure::ClosedPipe(exit) => Failure::ClosedPipe(exit.max(self.reporter.exit())),
            other => other,
        })
    }

    /// Keeps the output from replacing an input, since it lacks what that holds.
    pub fn spare_input(&mut self, reason: &'static str) {
        self.hazard = self.guard.replaced_input().and(self.hazard.or(Some(reason)));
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
        let has_nothing = self.product != Product::Report && !self.reporter.has_records();
        let emptied = output.occupied_file().filter(|_| has_nothing);
        let name = path.display();
        if self.reporter.exit() == Exit::Trouble {
            self.reporter
                .trouble(&format!("{name} is not written, since some input could not be read"));
        } else if let Some(why) = emptied.map(|_| "the input holds no record").or(self.hazard) {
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

pub fn input(path: &Path, options: &Arc<Options>) -> Input {
    let (name, origin) = match path.as_os_str() == "-" {
        true => ("<stdin>".to_owned(), Origin::Reader(Box::new(io::stdin()))),
        // A CI runner would take a line that starts with `::` for a command.
        false if path.as_os_str().as_encoded_bytes().trim_ascii_start().starts_with(b"::") => {
            (format!("./{}", path.display()), Origin::Path(path.to_owned()))
        }
        false => (path.display().to_string(), Origin::Path(path.to_owned())),
    };
    Input { name, origin, options: Arc::clone(options) }
}
