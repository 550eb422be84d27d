//! Applies fixes to a record, and changes no other byte.

use das_record::{Edit, Fix};

use crate::Entry;

/// A record that is being mended from front to back, as text and in its file's encoding.
pub(super) struct Draft<'a> {
    entry: &'a Entry<'a>,
    knows_encoding: bool,
    /// How much of the original has been dealt with.
    at: usize,
    pub(super) text: String,
    pub(super) bytes: Vec<u8>,
    /// The fixes that have been applied.
    pub(super) count: u64,
}

impl<'a> Draft<'a> {
    pub(super) fn new(entry: &'a Entry<'a>) -> Self {
        // Nothing in an ASCII record tells which encoding its file has.
        let knows_encoding = !entry.facts.is_guessed && !entry.original().is_ascii();
        Draft { entry, knows_encoding, at: 0, text: String::new(), bytes: Vec::new(), count: 0 }
    }

    /// Applies all of a fix, or none of it if it overlaps the one before or cannot be encoded.
    pub(super) fn apply(&mut self, fix: &Fix) -> bool {
        let (at, text_len, bytes_len) = (self.at, self.text.len(), self.bytes.len());
        let mut edits: Vec<&Edit> = fix.edits.iter().collect();
        edits.sort_by_key(|edit| edit.span);
        // Tried first, so that a refused fix copies none of the text before it.
        let is_applied = edits.iter().all(|edit| self.can_encode(edit))
            && edits.iter().all(|edit| self.edit(edit));
        if !is_applied {
            self.at = at;
            self.text.truncate(text_len);
            self.bytes.truncate(bytes_len);
        }
        self.count += u64::from(is_applied);
        is_applied
    }

    fn can_encode(&self, Edit { span, text }: &Edit) -> bool {
        text.is_ascii()
            || self.knows_encoding
                && self.entry.encode_at(span.start as usize, text, &mut Vec::new())
    }

    fn edit(&mut self, Edit { span, text }: &Edit) -> bool {
        let start = span.start as usize;
        if !self.keep_until(start) {
            return false;
        }
        self.text.push_str(text);
        self.at = span.end as usize;
        self.entry.encode_at(start, text, &mut self.bytes)
    }

    pub(super) fn keep_until(&mut self, end: usize) -> bool {
        let Some(kept) = self.entry.original().get(self.at..end) else { return false };
        self.text.push_str(kept);
        self.entry.write_original(self.at..end, &mut self.bytes);
        true
    }
}
