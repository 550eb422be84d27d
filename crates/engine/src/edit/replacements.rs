//! A table of tag, old value and new value.

use std::collections::HashMap;

use das_parser::read_result;
use das_record::{Key, Outcome, quote};

use super::{existing_name, rows, tags::Tags};
use crate::text;

/// For each tag, its old values with the new ones.
#[derive(Clone, Debug, Default)]
pub struct Replacements(Vec<(String, HashMap<String, String>)>);

impl Replacements {
    /// Adds the rows of a table with the columns `tag`, `old` and `new`.
    pub fn read(&mut self, table: &str) -> Result<(), String> {
        rows::read(table, ["tag", "old", "new"], |[name, old, new]| self.add(name, old, new))
            .map_err(|(line, fault)| format!("line {line}: {fault}"))
    }

    /// Adds one replacement. The name `Player` stands for both White and Black.
    pub fn add(&mut self, name: &str, old: &str, new: &str) -> Result<(), String> {
        if name.eq_ignore_ascii_case("Player") {
            return self.add("White", old, new).and_then(|()| self.add("Black", old, new));
        }
        let name = existing_name(name)?;
        text::check_tag("replaced", new)?;
        let known = self.0.iter().position(|(own, _)| own.eq_ignore_ascii_case(&name));
        let index = known.unwrap_or_else(|| {
            self.0.push((name, HashMap::new()));
            self.0.len() - 1
        });
        match self.0[index].1.entry(old.trim().to_owned()).or_insert_with(|| new.to_owned()) {
            earlier if earlier != new => {
                Err(format!("{} already becomes {}", quote(old), quote(earlier)))
            }
            _ => Ok(()),
        }
    }

    /// Replaces the values, and returns the result that should close the moves in place of
    /// `closing`. One that contradicted the tag stays.
    pub(super) fn apply<'a>(
        &'a self,
        tags: &mut Tags<'a>,
        closing: Option<Outcome>,
    ) -> Option<Outcome> {
        let (mut result, read) = (None, |value: &str| read_result(value).map(|(own, _)| own));
        for (name, value) in tags.values_mut() {
            let values = self.0.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
            if let Some(new) = values.and_then(|(_, values)| values.get(value.trim())) {
                if Key::of(name) == Key::Result
                    && closing
                        .is_some_and(|own| own == Outcome::Unknown || Some(own) == read(value))
                {
                    result = read(new);
                }
                *value = new.into();
            }
        }
        result
    }
}
