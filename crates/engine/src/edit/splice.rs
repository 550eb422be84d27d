//! Collects changes to a text, and leaves the white space around them tidy.

use std::ops::Range;

use das_record::{Edit, Span};

use crate::LineEnding;

pub(super) struct Splice<'a> {
    pub(super) text: &'a str,
    edits: Vec<Edit>,
    removed: Vec<Range<usize>>,
}

impl<'a> Splice<'a> {
    pub(super) fn new(text: &'a str) -> Splice<'a> {
        Splice { text, edits: Vec::new(), removed: Vec::new() }
    }

    /// What ends the text's own lines.
    pub(super) fn line_break(&self) -> &'static str {
        LineEnding::of(self.text).text()
    }

    pub(super) fn replace(&mut self, span: Span, text: String) {
        if span.of(self.text) != text {
            self.edits.push(Edit { span, text });
        }
    }

    pub(super) fn insert(&mut self, at: usize, text: String) {
        self.replace(Span::new(at, at), text);
    }

    /// Takes a stretch out, with the white space on one side of it. Stretches may overlap.
    pub(super) fn remove(&mut self, range: Range<usize>) {
        self.removed.push(range);
    }

    /// The edits in their order, and the text after them.
    pub(super) fn finish(self) -> (Vec<Edit>, String) {
        let Splice { text, mut edits, mut removed } = self;
        removed.sort_by_key(|range| range.start);
        removed.dedup_by(|next, last| {
            let touches =
                text.get(last.end..next.start).is_none_or(|gap| gap.trim_ascii().is_empty());
            if touches {
                last.end = last.end.max(next.end);
            }
            touches
        });
        edits.extend(removed.into_iter().map(|range| removal(text, range)));
        if edits.is_empty() {
            return Default::default();
        }
        edits.sort_by_key(|edit| edit.span);
        let mut done = 0;
        for edit in &mut edits {
            // What is put into white space that goes comes after it.
            edit.span = Span { start: edit.span.start.max(done), end: edit.span.end.max(done) };
            done = edit.span.end;
        }
        let changed = Edit::apply(&edits, text);
        (edits, changed)
    }
}

/// Of the white space on both sides, that with more line breaks stays.
fn removal(text: &str, Range { start, end }: Range<usize>) -> Edit {
    let (before, after) =
        (text.get(..start).unwrap_or_default(), text.get(end..).unwrap_or_default());
    let (head, tail) = (before.trim_ascii_end(), after.trim_ascii_start());
    let (left, right) = (head.len()..start, end..text.len() - tail.len());
    let breaks = |gap: &Range<usize>| {
        let gap = text.get(gap.clone()).unwrap_or_default();
        gap.matches('\n').count().max(gap.matches('\r').count())
    };
    let is_first = head.trim_start_matches('\u{feff}').is_empty();
    let (opens, closes) =
        (head.ends_with(['(', '{']), tail.is_empty() || tail.starts_with([')', '}']));
    let takes_left = !is_first
        && breaks(&left) <= breaks(&right)
        && (breaks(&right) > 0 || closes || !(right.is_empty() || opens && left.is_empty()));
    let would_glue = left.is_empty() && right.is_empty() && !is_first && !opens && !closes;
    let span = if takes_left { Span::new(left.start, end) } else { Span::new(start, right.end) };
    Edit { span, text: if would_glue { " " } else { "" }.to_owned() }
}
