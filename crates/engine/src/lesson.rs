//! Teaching diagrams, which need no Kings.

use das_formatter::picture::Moment;
use das_record::{Code, Status};

use crate::Entry;

impl Entry<'_> {
    /// For one who only draws it: takes back the report that a diagram without moves lacks a King.
    pub fn excuse_lesson(&mut self) {
        if Moment::is_lesson(self.game) {
            self.diagnostics.retain(|located| !matches!(located.code, Code::BadFen | Code::OddFen));
            if !self.diagnostics.iter().any(|located| located.is_error()) {
                self.facts.status = Status::NotChecked;
            }
        }
    }
}
