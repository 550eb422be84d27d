//! An entry as PGN, and the ways of writing it.

use das_record::{Assumptions, Diagnostic, ImportFault, Key, Span, escape};

/// One entry of a file, or one twin of it, as exactly one PGN record.
///
/// Spans in the original count from the start of its [`Frame`](crate::Frame).
#[derive(Clone, Debug, Default)]
pub struct Translated {
    /// The record.
    pub pgn: String,
    /// The whole entry in the original.
    pub origin: Span,
    /// From each of these offsets in `pgn` on, the text stands for that span of the original.
    pub marks: Vec<(usize, Span)>,
    /// What was wrong with the original, at spans in it. An error makes the record invalid; `pgn`
    /// must then still hold the entry's text, so that converting it loses nothing.
    pub diagnostics: Vec<Diagnostic>,
    /// Whether it is a further twin of the entry before, and shares its number.
    pub is_further_twin: bool,
    /// Whether it is only here to carry diagnostics or text, and counts as no record.
    pub is_filler: bool,
    /// Whether the original is PGN without a closing result.
    pub is_open: bool,
    /// Whether it was given a Solutions tag.
    pub counts_solutions: bool,
    /// What it must be read under, where its entry says more than the user and its PGN do.
    pub assumed: Option<Assumptions>,
}

impl Translated {
    pub(crate) fn of(origin: Span) -> Translated {
        Translated { origin, ..Translated::default() }
    }

    /// A record that holds only the text of an entry, since it is not known what that means.
    pub(crate) fn refused(entry: &str, error: Diagnostic) -> Translated {
        let origin = trimmed_span(entry);
        let mut record = Translated { diagnostics: vec![error], ..Translated::of(origin) };
        record.push("\n", origin);
        record.finish(true, origin, entry);
        record
    }

    /// Appends PGN text that stands for a span of the original.
    pub(crate) fn push(&mut self, pgn: &str, origin: Span) {
        self.marks.push((self.pgn.len(), origin));
        self.pgn.push_str(pgn);
    }

    /// Appends a tag line.
    pub(crate) fn push_tag(&mut self, name: &str, value: &str, origin: Span) {
        self.counts_solutions |= Key::of(name) == Key::Solutions;
        self.push(&(tag_pair(name, value) + "\n"), origin);
    }

    pub(crate) fn push_fen(&mut self, fen: &str, origin: Span) {
        self.push_tag("SetUp", "1", origin);
        self.push_tag("FEN", fen, origin);
    }

    /// Appends any text as a comment, unaltered: between braces if that is safe, else after `;`.
    pub(crate) fn push_comment(&mut self, text: &str, origin: Span) {
        let text = text.trim();
        if text.contains(['{', '}', '\r', '\n']) {
            self.push_comment_lines(text, origin);
        } else if !text.is_empty() {
            self.push(&format!("{{{text}}} "), origin);
        }
    }

    fn push_comment_lines(&mut self, text: &str, origin: Span) {
        self.push("", origin);
        for line in text.split(['\r', '\n']).filter(|line| !line.trim().is_empty()) {
            self.pgn.extend(["; ", line.trim_end(), "\n"]);
        }
    }

    /// Text that holds no record, with what there is to say about it.
    pub(crate) fn aside(text: &str, origin: Span, diagnostic: Option<Diagnostic>) -> Translated {
        let diagnostics = diagnostic.into_iter().collect();
        let mut aside = Translated { origin, diagnostics, is_filler: true, ..Default::default() };
        aside.push_comment_lines(text, origin);
        aside
    }

    /// Adds the tag that keeps an error of translation, or a doubt of what the entry means.
    pub(crate) fn tag_fault(&mut self, is_in_doubt: bool, origin: Span) {
        let fault = match (self.has_error(), is_in_doubt) {
            (false, false) => return,
            (false, true) => ImportFault::Twin,
            (true, false) => ImportFault::Part,
            (true, true) => ImportFault::Whole,
        };
        self.insert_tag(Key::ImportFault.name(), fault.name(), origin);
    }

    /// Puts a tag before all that is written.
    pub(crate) fn insert_tag(&mut self, name: &str, value: &str, origin: Span) {
        self.counts_solutions |= Key::of(name) == Key::Solutions;
        let tag = tag_pair(name, value) + "\n";
        self.pgn.insert_str(0, &tag);
        self.marks.iter_mut().for_each(|(offset, _)| *offset += tag.len());
        self.marks.insert(0, (0, origin));
    }

    /// Tags any fault, and ends the movetext. After an error it keeps the entry's own text.
    pub(crate) fn finish(&mut self, is_in_doubt: bool, fault: Span, text: &str) {
        self.tag_fault(is_in_doubt, fault);
        if !self.is_further_twin && self.has_error() {
            self.push_comment(self.origin.of(text), self.origin);
        }
        self.push("*\n\n", self.origin);
    }

    /// Whether the original had an error.
    pub fn has_error(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Makes its spans in the original count from `bytes` earlier.
    pub fn shift(&mut self, bytes: usize) {
        let marks = self.marks.iter_mut().map(|mark| &mut mark.1);
        let diagnostics = self.diagnostics.iter_mut().map(|diagnostic| &mut diagnostic.span);
        for span in marks.chain(diagnostics).chain([&mut self.origin]) {
            *span = Span::new(span.start as usize + bytes, span.end as usize + bytes);
        }
    }

    /// The place in the original of a place in `pgn`.
    pub fn locate(&self, span: Span) -> Span {
        let after = self.marks.partition_point(|&(offset, _)| offset <= span.start as usize);
        self.marks[..after].last().map_or(self.origin, |mark| mark.1)
    }
}

/// The span of `text` without the white space around it.
pub(crate) fn trimmed_span(text: &str) -> Span {
    let rest = text.trim_start();
    Span::of_slice(rest.trim_end(), text)
}

/// Line breaks in the value become spaces.
pub(crate) fn tag_pair(name: &str, value: &str) -> String {
    format!("[{name} \"{}\"]", escape(value).replace(['\r', '\n'], " "))
}
