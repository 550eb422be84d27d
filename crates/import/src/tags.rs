//! An entry's metadata, gathered before it is written.

use das_record::{Key, Span, limits};

use crate::Translated;

/// Tags with distinct names, and the comments that no tag can hold.
#[derive(Debug, Default)]
pub(crate) struct Tags {
    tags: Vec<(String, String, Span)>,
    comments: Vec<(String, Span)>,
}

impl Tags {
    /// Few enough to search quickly, and to leave room for a translation's own tags.
    pub const MOST: usize = limits::TAGS / 10;

    /// Adds a tag, or joins the value to that of the tag with this name.
    pub fn add(&mut self, name: &str, value: &str, span: Span) {
        let is_name =
            (1..=64).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_alphabetic());
        let has_meaning = Key::of(name) != Key::Other || name == "Starts";
        let is_full = self.tags.len() >= Self::MOST && !has_meaning;
        match self.tags.iter_mut().find(|(known, ..)| known.eq_ignore_ascii_case(name)) {
            Some((_, known, _)) => known.extend(["; ", value]),
            None if is_name && !is_full => self.tags.push((name.into(), value.into(), span)),
            None => self.comment(&format!("{name}: {value}"), span),
        }
    }

    /// Keeps text as a comment.
    pub fn comment(&mut self, text: &str, span: Span) {
        match self.comments.split_last_mut() {
            Some(((last, _), earlier)) if earlier.len() >= Self::MOST => last.extend(["\n", text]),
            _ => self.comments.push((text.to_owned(), span)),
        }
    }

    /// Whether there is a tag with this name.
    pub fn has(&self, name: &str) -> bool {
        self.tags.iter().any(|(known, ..)| known.eq_ignore_ascii_case(name))
    }

    pub fn write_tags(&self, record: &mut Translated) {
        for (name, value, span) in &self.tags {
            record.push_tag(name, value, *span);
        }
    }

    pub fn write_comments(&self, record: &mut Translated) {
        for (text, span) in &self.comments {
            record.push_comment(text, *span);
        }
    }
}
