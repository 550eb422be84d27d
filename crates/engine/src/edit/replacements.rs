//! A table of tag, old value and new value.

use std::collections::HashMap;

use das_record::quote;

use super::{existing_name, tags::Tags};
use crate::text;

/// For each tag, its old values with the new ones.
#[derive(Clone, Debug, Default)]
pub struct Replacements(Vec<(String, HashMap<String, String>)>);

impl Replacements {
    /// Adds the rows of a table: TSV if its first row has a tab, and otherwise CSV.
    pub fn read(&mut self, table: &str) -> Result<(), String> {
        let table = table.trim_start_matches('\u{feff}');
        let first = table.lines().find(|line| !line.trim().is_empty() && !line.starts_with('#'));
        let has_tabs = first.ok_or("the table is empty")?.contains('\t');
        let mut reader = csv::ReaderBuilder::new();
        reader.has_headers(false).flexible(true).comment(Some(b'#'));
        reader.delimiter(if has_tabs { b'\t' } else { b',' }).quoting(!has_tabs);
        for (index, row) in reader.from_reader(table.as_bytes()).records().enumerate() {
            let row = row.map_err(|fault| fault.to_string())?;
            let added =
                match Vec::from_iter(&row)[..] {
                    [name, _, _] if index == 0 && name.trim().eq_ignore_ascii_case("tag") => Ok(()),
                    [name, old, new] => self.add(name.trim(), old, new),
                    [only] if only.trim().is_empty() => Ok(()),
                    _ => Err("write a tag, its old value and its new one, with tabs between them"
                        .to_owned()),
                };
            added.map_err(|fault| {
                format!("line {}: {fault}", row.position().map_or(0, csv::Position::line))
            })?;
        }
        Ok(())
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
        match self.0[index].1.entry(old.to_owned()).or_insert_with(|| new.to_owned()) {
            earlier if earlier != new => {
                Err(format!("{} already becomes {}", quote(old), quote(earlier)))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn apply<'a>(&'a self, tags: &mut Tags<'a>) {
        for (name, value) in tags.values_mut() {
            let values = self.0.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
            if let Some(new) = values.and_then(|(_, values)| values.get(&**value)) {
                *value = new.into();
            }
        }
    }
}
