//! The mark of a record whose entry in another format could not be read.

use crate::Key;

/// What a fault in an entry means for a record that was made of it. Its `ImportFault` tag keeps
/// that through every conversion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportFault {
    /// The record lacks a part of its entry. It is invalid, and what it has is checked.
    Part,
    /// It is not known what the entry means. The record is invalid, and is not replayed.
    Whole,
    /// Likewise, but an earlier twin has the error, and this one is only not checked.
    Twin,
}

impl ImportFault {
    /// The tag's value.
    pub const fn name(self) -> &'static str {
        match self {
            ImportFault::Part => "part",
            ImportFault::Whole => "whole",
            ImportFault::Twin => "twin",
        }
    }

    /// The fault that a tag stands for. Stored records may have it as their last condition.
    pub fn of(key: Key, value: &str) -> Option<ImportFault> {
        const AS_CONDITION: &str = "a part of the entry that could not be read";
        let mut named = [ImportFault::Part, ImportFault::Twin].into_iter();
        match key {
            Key::ImportFault => named.find(|it| it.name() == value).or(Some(ImportFault::Whole)),
            Key::Condition => value.ends_with(AS_CONDITION).then_some(ImportFault::Twin),
            _ => None,
        }
    }
}
