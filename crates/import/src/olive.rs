//! The YAML files of the editor olive and the database YACPDB: one document for each problem.

mod entry;
mod metadata;
mod prose;
mod scalar;
mod yaml;

use crate::{Frame, Framer, Translated, problem::Problem, translated::trimmed_span};

/// Reads `.olv` files.
#[derive(Default)]
pub(crate) struct Olive {
    /// How many bytes of `\n---` the skipped text ends in.
    skipped_marker: usize,
}

/// Whether a line starts with one of the keys that every problem has.
pub(crate) fn starts(head: &str) -> bool {
    head.lines().any(|line| line.starts_with("algebraic:"))
        || head.trim_start().starts_with("---")
            && head.lines().any(|line| line.starts_with("stipulation:"))
}

const MARKER: &str = "\n---";

/// Where the second document starts. YAML allows its marker nowhere else, not even in a string.
fn next_document(text: &str) -> Option<usize> {
    let is_whole = |&(at, _): &(usize, &str)| {
        let (before, after) = (text.get(..at), text.get(at + "---".len()..));
        before.is_some_and(|before| before.ends_with(['\n', '\r']))
            && after.is_some_and(|after| after.starts_with([' ', '\t', '\r', '\n']))
    };
    text.match_indices("---").find(is_whole).map(|(at, _)| at)
}

impl Framer for Olive {
    fn frame(&mut self, text: &str, is_last: bool) -> Option<Frame> {
        let len = next_document(text).or(is_last.then_some(text.len()))?;
        Some(Frame::new(len, |text, _| translate(text)))
    }

    /// The next entry starts after its marker, which may have begun in an earlier piece.
    fn skip(&mut self, piece: &str) -> Option<usize> {
        for (at, byte) in piece.bytes().enumerate() {
            if self.skipped_marker == MARKER.len() && byte.is_ascii_whitespace() {
                self.skipped_marker = 0;
                return Some(at);
            }
            let goes_on = MARKER.as_bytes().get(self.skipped_marker) == Some(&byte);
            let starts = usize::from(matches!(byte, b'\n' | b'\r'));
            self.skipped_marker = if goes_on { self.skipped_marker + 1 } else { starts };
        }
        None
    }
}

fn translate(text: &str) -> Vec<Translated> {
    let is_blank = |line: &str| matches!(line.trim(), "" | "...") || line.starts_with('%');
    if text.lines().all(is_blank) {
        return Vec::new();
    }
    if text.lines().all(|line| is_blank(line) || line.trim_start().starts_with('#')) {
        return vec![Translated::aside(text, trimmed_span(text), None)];
    }
    let mut problem = Problem::default();
    let outcome = yaml::read(text, &mut problem.tags);
    let outcome = outcome.and_then(|document| entry::read(&document, &mut problem));
    let outcome = outcome.and_then(|()| entry::refuse_lost_mate(text, &problem));
    problem.check(outcome);
    problem.into_records(text)
}
