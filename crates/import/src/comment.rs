//! Text that is passed on without being understood.

use das_record::{Diagnostic, ImportFault, Key, Span};

use crate::Translated;

impl Translated {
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

    /// Puts a tag, whose value needs no escapes, before all that is written.
    pub(crate) fn insert_tag(&mut self, name: &str, value: &str, origin: Span) {
        let tag = format!("[{name} \"{value}\"]\n");
        self.pgn.insert_str(0, &tag);
        self.marks.iter_mut().for_each(|(offset, _)| *offset += tag.len());
        self.marks.insert(0, (0, origin));
    }

    /// Ends the movetext. After an error of translation it keeps the entry's own text.
    pub(crate) fn finish(&mut self, text: &str) {
        if !self.is_further_twin && self.diagnostics.iter().any(Diagnostic::is_error) {
            self.push_comment(self.origin.of(text), self.origin);
        }
        self.push("*\n\n", self.origin);
    }
}

/// The span of `text` without the white space around it.
pub(crate) fn trimmed_span(text: &str) -> Span {
    let start = text.len() - text.trim_start().len();
    Span::new(start, start + text.trim().len())
}
