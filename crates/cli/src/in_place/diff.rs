//! A unified diff that is made record by record, so that a large file needs little memory.

use std::{collections::VecDeque, io::Write, mem};

use similar::{Algorithm, ChangeTag};

use crate::{
    exit::{Failure, bail},
    output::Output,
    spool::{self, Spool},
    terminal,
};

const CONTEXT: usize = 3;
/// Longer texts are shown as wholly replaced, since comparing them takes quadratic time.
const MOST_LINES: usize = 4_000;
/// The most old and new bytes that wait together for a line feed.
const MOST_PENDING: usize = 64 << 20;

#[derive(Default)]
pub struct Diff {
    name: String,
    has_header: bool,
    /// Text that is not compared yet.
    pending: (Vec<u8>, Vec<u8>),
    /// The last equal lines, which belong to no hunk yet.
    context: VecDeque<Vec<u8>>,
    /// How many lines of the old and the new file lie before those.
    passed: (usize, usize),
    hunk: Option<Hunk>,
}

/// A hunk's counts stand before its lines, so these wait.
struct Hunk {
    start: (usize, usize),
    lines: Spool,
}

impl Diff {
    pub fn new(name: &str) -> Diff {
        Diff { name: name.to_owned(), ..Diff::default() }
    }

    /// Adds the next stretch of both files.
    pub fn push(&mut self, old: &[u8], new: &[u8]) -> Result<(), Failure> {
        if self.pending.0.len() + old.len() + self.pending.1.len() + new.len() > MOST_PENDING {
            bail!(
                "{} goes on for too long without a line feed for a diff; use `--check`",
                self.name
            );
        }
        self.pending.0.extend_from_slice(old);
        self.pending.1.extend_from_slice(new);
        Ok(())
    }

    /// Compares what has been added, if it ends with whole lines, and writes the finished hunks.
    pub fn advance(&mut self, output: &mut Output) -> Result<(), Failure> {
        let (old, new) = &self.pending;
        let has_whole_lines = old.ends_with(b"\n") && (new.ends_with(b"\n") || new.is_empty());
        if has_whole_lines { self.compare(output) } else { Ok(()) }
    }

    pub fn finish(mut self, output: &mut Output) -> Result<(), Failure> {
        self.compare(output)?;
        self.close_hunk(output)
    }

    fn compare(&mut self, output: &mut Output) -> Result<(), Failure> {
        let (old, new) = mem::take(&mut self.pending);
        if old == new {
            return lines(&old).try_for_each(|line| self.equal(line, output));
        }
        if lines(&old).chain(lines(&new)).nth(MOST_LINES).is_some() {
            lines(&old).try_for_each(|line| self.change(ChangeTag::Delete, line))?;
            return lines(&new).try_for_each(|line| self.change(ChangeTag::Insert, line));
        }
        let [old, new] = [&old, &new].map(|text| lines(text).collect::<Vec<_>>());
        for operation in similar::capture_diff_slices(Algorithm::Myers, &old, &new) {
            for change in operation.iter_changes(&old, &new) {
                match change.tag() {
                    ChangeTag::Equal => self.equal(change.value(), output)?,
                    tag => self.change(tag, change.value())?,
                }
            }
        }
        Ok(())
    }

    fn equal(&mut self, line: &[u8], output: &mut Output) -> Result<(), Failure> {
        self.context.push_back(line.to_owned());
        if self.context.len() > 2 * CONTEXT {
            self.close_hunk(output)?;
        }
        while self.hunk.is_none() && self.context.len() > CONTEXT {
            self.context.pop_front();
            self.passed = (self.passed.0 + 1, self.passed.1 + 1);
        }
        Ok(())
    }

    fn change(&mut self, tag: ChangeTag, line: &[u8]) -> Result<(), Failure> {
        self.take_context(usize::MAX)?;
        self.add(tag, line)
    }

    fn take_context(&mut self, most: usize) -> Result<(), Failure> {
        for _ in 0..most {
            let Some(line) = self.context.pop_front() else { break };
            self.add(ChangeTag::Equal, &line)?;
        }
        Ok(())
    }

    /// Adds a line to the open hunk, or opens one with it.
    fn add(&mut self, tag: ChangeTag, line: &[u8]) -> Result<(), Failure> {
        let hunk =
            self.hunk.get_or_insert_with(|| Hunk { start: self.passed, lines: Spool::default() });
        self.passed.0 += usize::from(tag != ChangeTag::Insert);
        self.passed.1 += usize::from(tag != ChangeTag::Delete);
        let end = if line.ends_with(b"\n") { "" } else { "\n\\ No newline at end of file\n" };
        write!(hunk.lines.0, "{tag}")
            .and_then(|()| hunk.lines.0.write_all(line))
            .and_then(|()| hunk.lines.0.write_all(end.as_bytes()))
            .map_err(spool::failure)
    }

    fn close_hunk(&mut self, output: &mut Output) -> Result<(), Failure> {
        if self.hunk.is_some() {
            self.take_context(CONTEXT)?;
        }
        let Some(Hunk { start, lines }) = self.hunk.take() else { return Ok(()) };
        if !mem::replace(&mut self.has_header, true) {
            let name = header_name(&self.name);
            output.write(format!("--- {name}\n+++ {name}\n").as_bytes())?;
        }
        let [old, new] = [(start.0, self.passed.0), (start.1, self.passed.1)]
            .map(|(start, end)| format!("{},{}", start + usize::from(end > start), end - start));
        output.write(format!("@@ -{old} +{new} @@\n").as_bytes())?;
        lines.each_line(|line| output.write(line))
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

/// A name as `patch` reads it: ended by a tab if it has a space, and quoted if that is not enough.
fn header_name(name: &str) -> String {
    if name.contains(terminal::is_active) || name.starts_with(['"', ' ']) || name.ends_with(' ') {
        let spell = |byte: u8| match byte {
            b' '..=b'~' if !matches!(byte, b'"' | b'\\') => char::from(byte).to_string(),
            _ => format!("\\{byte:03o}"),
        };
        return format!("\"{}\"", name.bytes().map(spell).collect::<String>());
    }
    format!("{name}{}", if name.contains(' ') { "\t" } else { "" })
}
