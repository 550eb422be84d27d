//! Keeps what a run writes apart from what it reads.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use das_engine::Facts;
use das_source::{Source, Stamp, Text};

use crate::{
    exit::Failure,
    identity::{Identity, is_standard},
};

/// What a command writes, which decides what its output may replace.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Product {
    /// The records that it reads. Only these may replace an input.
    Records,
    /// Records with other moves and comments than their own.
    SolvedRecords,
    /// Pictures or solutions.
    View,
    /// Diagnostics or a diff.
    Report,
}

/// What a command writes, and where.
#[derive(Clone, Copy)]
pub struct Writes<'a> {
    pub product: Product,
    /// The files that get records beside the output.
    pub others: [Option<&'a Path>; 2],
    /// Whether `-o` names no file, but gives the model for a row of names.
    pub is_split: bool,
}

impl From<Product> for Writes<'_> {
    fn from(product: Product) -> Self {
        Writes { product, others: [None; 2], is_split: false }
    }
}

pub struct Guard {
    pub product: Product,
    output: Option<Identity>,
    others: Vec<Identity>,
    /// These are written while the inputs are read.
    streams: Vec<Identity>,
    /// The places of the inputs that the output will replace.
    replaced: Vec<usize>,
    /// The outputs that were found in folders.
    passed: Vec<Identity>,
    /// The state of the output before it is read as an input.
    stamp: Option<Stamp>,
}

impl Guard {
    pub fn new(writes: Writes<'_>, output: Option<&Path>) -> Result<Guard, Failure> {
        let output = output.filter(|_| !writes.is_split);
        let standard = Path::new("-");
        let (file, output) = (output.filter(|path| !is_standard(path)), output.unwrap_or(standard));
        let mut written = Vec::from_iter((!writes.is_split).then_some(output));
        for path in writes.others.into_iter().flatten() {
            let file = Identity::of_output(path);
            if written
                .iter()
                .any(|&own| own == path || file.is_some() && file == Identity::of_output(own))
            {
                return Err(in_use(path));
            }
            written.push(path);
        }
        let others = writes.others.into_iter().flatten().filter_map(Identity::of_output).collect();
        Ok(Guard {
            product: writes.product,
            output: file.and_then(Identity::of_output),
            others,
            streams: Identity::of_streams(),
            replaced: Vec::new(),
            passed: Vec::new(),
            stamp: file.and_then(Stamp::of),
        })
    }

    /// Spares the look at each input where no file is written that exists.
    fn is_idle(&self) -> bool {
        self.stamp.is_none() && self.others.is_empty() && self.streams.is_empty()
    }

    /// Whether a file that was found in a folder is this run's output, and so is not to be read.
    /// Where a report would replace records it is not, so that [`Guard::admit`] refuses the run.
    pub fn passes_over(&mut self, path: &Path) -> bool {
        let Some(file) = (!self.is_idle()).then(|| Identity::of_input(path)).flatten() else {
            return false;
        };
        let writes_records = matches!(self.product, Product::Records | Product::SolvedRecords);
        let is_own = self.streams.contains(&file)
            || self.others.contains(&file)
            || self.output.as_ref() == Some(&file) && (writes_records || holds_report(path));
        self.passed.extend(is_own.then_some(file));
        is_own
    }

    /// Whether an output is read, or lies in a folder that is.
    pub fn is_among_inputs(&self, output: &Path) -> bool {
        let file = Identity::of_output(output);
        !self.replaced.is_empty() && file == self.output
            || file.is_some_and(|file| self.passed.contains(&file))
    }

    /// Refuses inputs that the run would destroy, or read without end.
    pub fn admit(&mut self, inputs: &[PathBuf]) -> Result<(), Failure> {
        if self.is_idle() {
            return Ok(());
        }
        for (index, path) in inputs.iter().enumerate() {
            let Some(file) = Identity::of_input(path) else { continue };
            let name = if is_standard(path) { Path::new("standard input") } else { path };
            let refuse = |why| Err(Failure::Trouble(format!("{} {why}", name.display())));
            if self.streams.contains(&file) {
                return refuse(
                    "is both read and written by a redirection; use `-o`, or another file",
                );
            } else if self.others.contains(&file) {
                return Err(in_use(name));
            } else if self.output == Some(file) {
                if self.product != Product::Records {
                    return refuse("is read, and `-o` would replace it; choose another name");
                }
                self.replaced.push(index);
            }
        }
        Ok(())
    }

    /// Refuses a further file that the run needs, if an output would overwrite it.
    pub fn spare(&self, path: &Path) -> Result<(), Failure> {
        let is_written = |file| self.streams.contains(&file) || self.output == Some(file);
        if Identity::of_output(path).is_some_and(is_written) { Err(in_use(path)) } else { Ok(()) }
    }

    /// Whether the output will replace the input with this index.
    pub fn replaces(&self, index: usize) -> bool {
        self.replaced.contains(&index)
    }

    /// The state in which the output must still be when it is replaced, if it is an input.
    pub fn replaced_input(&self) -> Option<Stamp> {
        self.stamp.filter(|_| !self.replaced.is_empty())
    }

    /// The files that outputs whose names come up later must not replace.
    pub fn reserve<'a>(&self, inputs: impl Iterator<Item = &'a PathBuf>) -> Reserved {
        let inputs = inputs.filter_map(|path| Identity::of_input(path));
        Reserved(inputs.chain(self.others.clone()).chain(self.streams.clone()).collect())
    }
}

pub struct Reserved(HashSet<Identity>);

impl Reserved {
    pub fn admit(&self, output: &Path) -> Result<(), Failure> {
        match Identity::of_output(output) {
            Some(file) if self.0.contains(&file) => Err(in_use(output)),
            _ => Ok(()),
        }
    }
}

/// Why writing a part's decoded text over its file could lose some of it.
pub fn loss(facts: &Facts) -> Option<&'static str> {
    if facts.is_damaged {
        Some("some of it cannot be read")
    } else {
        facts.is_guessed.then_some("its encoding is a guess; confirm it with `--encoding`, or, if it mixes several, write a copy with `-o`")
    }
}

fn in_use(path: &Path) -> Failure {
    Failure::Trouble(format!("{} is already read or written; choose another name", path.display()))
}

/// Whether a file is empty, or holds diagnostics or solutions as JSON, whose names are like those of
/// files of records.
fn holds_report(path: &Path) -> bool {
    let mut text = Text::default();
    let read = Source::open_path(path, None).and_then(|mut it| it.read_into(&mut text, 64));
    let second_key = || {
        let version = text.as_str().strip_prefix("{\"version\":")?;
        Some(version.trim_start_matches(|digit: char| digit.is_ascii_digit()))
    };
    read.is_ok_and(|has_text| {
        !has_text || second_key().is_some_and(|it| it.starts_with(",\"file\":"))
    })
}
