//! Diagrams, converted records and pages.

use das::{Checker, Format, Omit, Record, Writer};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Fault;

#[derive(Deserialize)]
pub struct Diagram {
    fen: String,
    marked: Vec<String>,
    /// It may hold arrows and coloured squares.
    comment: String,
    /// A problem's author, source and stipulation.
    caption: [String; 3],
    flip: bool,
}

impl Diagram {
    pub fn svg(&self) -> Result<String, Fault> {
        let [author, source, stipulation] = &self.caption;
        let diagram = das::Diagram::from_fen(&self.fen)?.captioned(author, source, stipulation);
        let marked = self.marked.iter().filter_map(|square| square.parse().ok());
        Ok(diagram.flipped(self.flip).marked(marked).annotated(&self.comment).svg())
    }
}

/// A format is named by the ending of its files, and the rest as in `das.toml`.
#[derive(Deserialize)]
pub struct Conversion {
    format: String,
    notation: String,
    letters: String,
}

impl Conversion {
    /// The new text, and why each record that it lacks could not be written.
    pub fn write(&self, records: &[Record]) -> Result<Value, Fault> {
        let mut writer = self.writer()?;
        let (mut text, mut refused) = (String::new(), Vec::new());
        for record in records {
            match writer.write(record) {
                Ok(written) => text += &written,
                Err(fault) => refused.push((record.number(), fault.to_string())),
            }
        }
        Ok(json!({ "text": text + &writer.finish(), "refused": refused }))
    }

    fn writer(&self) -> Result<Writer, Fault> {
        let writer = match self.format.as_str() {
            "json" => Writer::new(Format::Json),
            "jsonl" => Writer::new(Format::JsonLines),
            "epd" => Writer::new(Format::Epd).omit(Omit::EarlierPositions),
            "inp" => Writer::new(Format::Popeye),
            "txt" => Writer::new(Format::List),
            _ => Writer::new(Format::Pgn),
        };
        let writer = writer.notation(self.notation.parse()?);
        Ok(if self.letters.is_empty() { writer } else { writer.language(self.letters.parse()?) })
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    title: String,
    flip: bool,
    errors_only: bool,
    problems_only: bool,
}

impl Page {
    pub fn html(&self, checker: &Checker, text: &str) -> String {
        let mut records = checker.clone().solutions(true).check_str(text);
        records.retain(|record| !self.problems_only || record.verdict().is_some());
        das::Page::new(&self.title).flipped(self.flip).errors_only(self.errors_only).html(&records)
    }
}
