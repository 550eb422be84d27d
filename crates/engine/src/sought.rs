//! Tags that the user has named, to tell of a name that is mistyped.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use das_record::quote;

use crate::Checked;

/// Names of tags, each with whether a record has had it.
#[derive(Clone, Debug, Default)]
pub struct SoughtTags {
    names: Vec<(String, Arc<AtomicBool>)>,
    has_records: Arc<AtomicBool>,
}

impl SoughtTags {
    /// Looks out for one more.
    pub fn add(&mut self, name: &str) {
        if !self.names.iter().any(|(own, _)| own.eq_ignore_ascii_case(name)) {
            self.names.push((name.to_owned(), Arc::default()));
        }
    }

    /// Notes the tags of a part.
    pub fn note(&self, part: Checked<'_>) {
        if part.facts.is_record() {
            self.note_record(|name| part.game.value_named(name).is_some());
        }
    }

    pub(crate) fn note_record(&self, has: impl Fn(&str) -> bool) {
        // Workers share the flags, so each is written only once.
        if !self.has_records.load(Relaxed) {
            self.has_records.store(true, Relaxed);
        }
        for (name, is_found) in &self.names {
            if !is_found.load(Relaxed) && has(name) {
                is_found.store(true, Relaxed);
            }
        }
    }

    /// A warning for each that no record has had, if there were records at all.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.names
            .iter()
            .filter(|(_, is_found)| self.has_records.load(Relaxed) && !is_found.load(Relaxed))
            .map(|(name, _)| format!("no record has a tag named {}", quote(name)))
    }
}
