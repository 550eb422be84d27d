//! JUnit XML: a suite for each file, and a test for each record.

use std::{io::Write, mem};

use das_engine::Located;
use das_pipeline::Done;
use das_record::{Severity, Verdict};

use super::{Item, human, text::inert};
use crate::{
    exit::Failure,
    output::Output,
    spool::{self, Spool},
};

const HEAD: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"das check\">\n";

pub(super) struct Junit {
    output: Output,
    has_head: bool,
    suite: Suite,
    /// Which twin of its problem the last record was, from 1.
    twin: u64,
}

/// A suite's counts stand before its tests, so these wait.
#[derive(Default)]
struct Suite {
    cases: Spool,
    tests: u64,
    failures: u64,
    errors: u64,
    skipped: u64,
}

impl Suite {
    fn push(&mut self, class: &str, name: &str, content: &str) -> Result<(), Failure> {
        self.tests += 1;
        let start = format!("    <testcase classname=\"{}\" name=\"{name}\"", line(class));
        let written = match content {
            "" => writeln!(self.cases.0, "{start}/>"),
            _ => writeln!(self.cases.0, "{start}>\n{content}    </testcase>"),
        };
        written.map_err(spool::failure)
    }
}

impl Junit {
    pub(super) fn new(output: Output) -> Junit {
        Junit { output, has_head: false, suite: Suite::default(), twin: 1 }
    }

    /// Adds a test, which fails if a diagnostic is as severe as `failing`.
    pub(super) fn part<T>(
        &mut self,
        done: &Done<'_, T>,
        is_checked: bool,
        failing: Severity,
    ) -> Result<(), Failure> {
        self.twin = if done.facts.is_further_twin { self.twin + 1 } else { 1 };
        let name = match done.number {
            Some(game) if self.twin > 1 => format!("game {game}, twin {}", self.twin),
            Some(game) => format!("game {game}"),
            None if is_checked && done.diagnostics.is_empty() => return Ok(()),
            None => "outside the records".to_owned(),
        };
        let (file, game) = (done.file, done.number);
        let block = |located| human::block(&Item { file, game, located }, false);
        let details = markup(done.diagnostics.iter().map(block).collect::<String>().trim_end());
        let worst = done.diagnostics.iter().rev().max_by_key(|located| located.diagnostic.severity);

        let mut content = String::new();
        match worst.filter(|located| located.diagnostic.severity >= failing) {
            Some(Located { diagnostic, .. }) => {
                self.suite.failures += 1;
                let (code, message) = (diagnostic.code, line(&diagnostic.message));
                content = format!(
                    "      <failure type=\"{code}\" message=\"{message}\">{details}</failure>\n"
                );
            }
            None => {
                let is_unproved = done.facts.verdict == Some(Verdict::Unproved);
                if !is_checked || is_unproved {
                    self.suite.skipped += 1;
                    let reason = if is_unproved { "not proved" } else { "not checked" };
                    content = format!("      <skipped message=\"{reason}\"/>\n");
                }
                if !details.is_empty() {
                    content += &format!("      <system-out>{details}</system-out>\n");
                }
            }
        }
        self.suite.push(&file.name, &name, &content)
    }

    /// Writes the suite, with a test in error for each I/O failure.
    pub(super) fn end_of_file(&mut self, name: &str, troubles: Vec<String>) -> Result<(), Failure> {
        for message in troubles.iter().map(|trouble| line(trouble)) {
            self.suite.errors += 1;
            let content = format!("      <error message=\"{message}\"/>\n");
            self.suite.push(name, "input and output", &content)?;
        }
        let Suite { cases, tests, failures, errors, skipped } = mem::take(&mut self.suite);
        let head = if mem::replace(&mut self.has_head, true) { "" } else { HEAD };
        let start = format!(
            "{head}  <testsuite name=\"{}\" tests=\"{tests}\" failures=\"{failures}\" \
             errors=\"{errors}\" skipped=\"{skipped}\">\n",
            line(name)
        );
        self.output.write_trusted(start.as_bytes())?;
        cases.each_line(|line| self.output.write_trusted(line))?;
        self.output.write_trusted(b"  </testsuite>\n")
    }

    pub(super) fn finish(mut self, troubles: Vec<String>) -> Result<(), Failure> {
        if !self.has_head || !troubles.is_empty() {
            self.end_of_file("das", troubles)?;
        }
        self.output.write_trusted(b"</testsuites>\n")?;
        self.output.finish()
    }
}

/// A record's text as an attribute's value.
fn line(text: &str) -> String {
    markup(&inert(text))
}

/// Escapes text that has no control characters. XML has no spelling for two others.
fn markup(text: &str) -> String {
    quick_xml::escape::escape(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
