//! Changes what it is told to in a record, and no other byte. It works on tokens, so it needs no
//! rules, and serves records that are invalid or not checked too.

mod book;
mod date;
mod entry;
mod lichess;
mod movetext;
mod omit;
mod repair;
mod replacements;
mod rows;
mod sieve;
mod splice;
mod tags;

use std::sync::Arc;

pub use book::Book;
use das_parser::{Record, unescape};
use das_record::{Code, Diagnostic, Edit, Key, Span, Status};
use das_validator::{Assumptions, with_spare};
pub use entry::Edited;
pub(crate) use omit::without;
pub use replacements::Replacements;
use splice::Splice;
use tags::Tags;

use crate::{
    Checked, Part, SoughtTags,
    text::{self, existing_name},
    write::doubt,
};

/// What is to be changed. The changes are made in the order of the fields.
#[derive(Clone, Debug, Default)]
pub struct Editor {
    renamed: Vec<(String, String)>,
    /// Values of tags, and what takes their place.
    pub replacements: Replacements,
    /// Whether to mend what has one right value.
    pub repairs: bool,
    /// The most plies that a line keeps.
    pub cut: Option<u32>,
    stripped: Vec<String>,
    kept: Option<Vec<String>>,
    /// What names the openings.
    pub book: Option<Arc<Book>>,
    deleted: Vec<String>,
    set: Vec<(String, String)>,
    sought: SoughtTags,
}

/// The changes to one record.
#[derive(Default)]
struct Plan {
    /// In order, and not overlapping.
    edits: Vec<Edit>,
    /// The record after them.
    text: String,
    /// What was asked for and could not be done.
    doubts: Vec<Diagnostic>,
}

fn is_among<'a>(name: &str, names: impl IntoIterator<Item = &'a String>) -> bool {
    names.into_iter().any(|other| other.eq_ignore_ascii_case(name))
}

fn refusal(span: Span, message: impl Into<String>) -> Box<Diagnostic> {
    Box::new(
        Diagnostic::new(Code::UnwritableRecord, span, message)
            .note("the record is passed on unchanged"),
    )
}

impl Editor {
    /// Gives a tag this value, and adds the tag where it is missing.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        text::check_tag(name, value)?;
        self.check_unclaimed(name)?;
        if Key::of(name) == Key::Result && das_record::Outcome::from_standard(value).is_none() {
            return Err("the results are 1-0, 0-1, 1/2-1/2 and *".to_owned());
        }
        self.set.push((name.to_owned(), value.to_owned()));
        Ok(())
    }

    /// Removes every tag of this name.
    pub fn delete(&mut self, name: &str) -> Result<(), String> {
        self.check_unclaimed(name)?;
        self.deleted.push(existing_name(name)?);
        self.sought.add(name);
        Ok(())
    }

    fn check_unclaimed(&self, name: &str) -> Result<(), String> {
        match is_among(name, self.set.iter().map(|(name, _)| name).chain(&self.deleted)) {
            true => Err(format!("the {name} tag is already set or deleted")),
            false => Ok(()),
        }
    }

    /// Gives the tags of one name another.
    pub fn rename(&mut self, old: &str, new: &str) -> Result<(), String> {
        text::check_tag(new, "")?;
        if is_among(old, self.renamed.iter().map(|(old, _)| old)) {
            return Err(format!("the {old} tag is already renamed"));
        }
        self.renamed.push((existing_name(old)?, new.to_owned()));
        self.sought.add(old);
        Ok(())
    }

    /// Keeps this tag, and removes those that are not kept. `roster` stands for the seven standard ones.
    pub fn keep(&mut self, name: &str) -> Result<(), String> {
        let roster =
            Key::ALL.iter().filter(|&&key| key <= Key::Result).map(|key| key.name().to_owned());
        let names = if name == "roster" { roster.collect() } else { vec![existing_name(name)?] };
        self.kept.get_or_insert_default().extend(names);
        if name != "roster" {
            self.sought.add(name);
        }
        Ok(())
    }

    /// Removes a command such as `clk` from comments, or with `all` every one.
    pub fn strip(&mut self, command: &str) -> Result<(), String> {
        let name = command.strip_prefix('%').unwrap_or(command);
        if name.is_empty() || !name.chars().all(movetext::is_of_name) {
            return Err(
                "write the name of a command, such as `clk` for `[%clk …]`, or `all`".into()
            );
        }
        self.stripped.push(name.to_owned());
        Ok(())
    }

    /// The tags that are to be kept, deleted or renamed.
    pub fn sought(&self) -> &SoughtTags {
        &self.sought
    }

    /// The text of a PGN record after the changes, or why they cannot be made.
    pub fn apply(&self, part: Checked<'_>) -> Result<String, String> {
        let record = with_spare(|spare| spare.parser.parse(part.source).clone());
        let plan = self.plan(part, &record, &Assumptions::default()).map_err(|why| why.message)?;
        Ok(if plan.edits.is_empty() { part.source.to_owned() } else { plan.text })
    }

    fn plan(
        &self,
        part: Checked<'_>,
        record: &Record,
        assumed: &Assumptions,
    ) -> Result<Plan, Box<Diagnostic>> {
        if part.facts.part != Part::Record || record.is_unread {
            return Ok(Plan::default());
        }
        let (mut splice, mut tags, mut doubts) =
            (Splice::new(part.source), Tags::of(record, part.source), Vec::new());
        self.sought.note(part);
        tags.rename(&self.renamed, &mut doubts);
        let mut closing = self.replacements.apply(&mut tags, record.marker.map(|(own, _)| own));
        if self.repairs {
            closing = repair::run(part, record, &mut tags, &mut doubts).or(closing);
        }
        // A problem's solution is no game, and would be wrong if it were cut.
        let cut = self.cut.filter(|_| !part.game.is_problem());
        if let Some(plies) = cut {
            match movetext::cut(record, plies, &mut splice) {
                Ok(true) => tags.change(Key::PlyCount.name(), &plies.to_string()),
                Ok(false) => {}
                Err(span) => doubts.push(doubt(
                    span,
                    "this record is not cut, since its lines cannot be told apart",
                )),
            }
        }
        movetext::strip(record, &self.stripped, &mut splice);
        if let Some(kept) = &self.kept {
            tags.retain(|name| is_among(name, kept) || tags::is_needed(name));
        }
        if let Some(book) = &self.book {
            book.name(part, cut, &mut tags);
        }
        self.sought.note_record(|name| tags.get(name).is_some());
        tags.retain(|name| !is_among(name, &self.deleted));
        for (name, value) in &self.set {
            tags.set(name, value);
            if Key::of(name) == Key::Result {
                closing = das_record::Outcome::from_standard(value);
            }
        }
        tags.write(record, &mut splice);
        if let Some(result) = closing {
            movetext::close_with(result, record, &mut splice);
        }
        let (edits, text) = splice.finish();
        if !edits.is_empty() {
            verify(part, &text, &tags, assumed)?;
        }
        Ok(Plan { edits, text, doubts })
    }
}

/// Fails unless a changed text reads back as one record with these tags, and is still valid.
fn verify(
    part: Checked<'_>,
    text: &str,
    tags: &Tags<'_>,
    assumed: &Assumptions,
) -> Result<(), Box<Diagnostic>> {
    let place = part.game.tags.first().map(|tag| tag.span).unwrap_or_default();
    with_spare(|spare| {
        let read = spare.parser.parse(text);
        let own = read.tags.iter().map(|tag| (tag.name.of(text), unescape(tag, text)));
        if !read.is_record || read.is_unread || read.len != text.len() || !tags.are(own) {
            return Err(refusal(place, "after these changes the record would be read as another"));
        }
        if part.facts.status != Status::Valid || !tags.change_reading() {
            return Ok(());
        }
        let report = spare.validator.validate(text, read, assumed, None);
        match report.diagnostics.iter().find(|found| found.is_error()) {
            Some(error) => Err(refusal(
                place,
                format!("these changes would make the record invalid: {}", error.message),
            )),
            None => Ok(()),
        }
    })
}
