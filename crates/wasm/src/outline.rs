//! What is in a file: its text, its records, and their diagnostics.

use std::ops::Range;

use das::{Checker, Diagnostic, Record, page_parts};
use serde::Serialize;
use serde_json::{Value, json, value::RawValue};

use crate::{Fault, offsets::Offsets};

/// The diagnostics that only a file's bytes can show, and not its text.
const OF_BYTES: [&str; 2] = ["guessed-encoding", "undecodable-bytes"];

#[derive(Serialize)]
pub struct Listed {
    range: [usize; 2],
    number: Option<u64>,
    /// None if it has not changed.
    summary: Option<Box<RawValue>>,
    diagnostics: Vec<Value>,
    /// Only a proved problem has it here, since the engine that proved it is not asked again.
    body: Option<Box<RawValue>>,
}

#[derive(Serialize)]
pub struct Opened {
    body: Box<RawValue>,
    /// The places of its moves; none for another format than PGN.
    places: Option<Vec<[usize; 2]>>,
    rewritable: bool,
    text: String,
}

/// A file's texts, unless it holds no record.
pub fn decode(bytes: &[u8], most: usize) -> Result<Value, Fault> {
    let checker = Checker::new().proofs(false);
    let texts = checker.decode(bytes, most)?;
    let texts =
        Vec::from_iter(texts.iter().map(|(name, text)| json!({ "name": name, "text": text })));
    let records = checker.check_bytes(bytes);
    let mut diagnostics = records.iter().flat_map(Record::diagnostics);
    if records.iter().all(|record| record.number().is_none()) {
        let found = diagnostics.next_back().map(|it| Fault::named(it.code(), it.message()));
        return Err(found.unwrap_or(Fault::named("EmptyFile", "the file is empty")));
    }
    let of_bytes = diagnostics.filter(|found| OF_BYTES.contains(&found.code()));
    let of_bytes: Vec<_> = of_bytes.map(|found| describe(found, &mut Offsets::new(""))).collect();
    Ok(json!({ "texts": texts, "diagnostics": of_bytes }))
}

pub fn of(text: &str, records: &[Record]) -> Result<Vec<Listed>, Fault> {
    after_edit(text, records, 0..records.len())
}

/// Only the records with the indices `fresh` have their summaries, which are most of the work.
pub fn after_edit(
    text: &str,
    records: &[Record],
    fresh: Range<usize>,
) -> Result<Vec<Listed>, Fault> {
    let offsets = &mut Offsets::new(text);
    let list = |(index, record): (usize, &Record)| {
        let summary = fresh.contains(&index).then(|| page_parts::summary(record));
        let body = record.verdict().map(|_| RawValue::from_string(page_parts::body(record)));
        Ok(Listed {
            range: offsets.of(record.range()),
            number: record.number(),
            summary: summary.map(RawValue::from_string).transpose()?,
            diagnostics: record.diagnostics().iter().map(|it| describe(it, offsets)).collect(),
            body: body.transpose()?,
        })
    };
    records.iter().enumerate().map(list).collect()
}

pub fn body(text: &str, record: &Record) -> Result<Opened, Fault> {
    let offsets = &mut Offsets::new(text);
    Ok(Opened {
        body: RawValue::from_string(page_parts::body(record))?,
        places: record.move_ranges().map(|all| all.map(|range| offsets.of(range)).collect()),
        rewritable: record.is_rewritable(),
        text: record.text().to_owned(),
    })
}

fn describe(found: &Diagnostic, offsets: &mut Offsets<'_>) -> Value {
    let fix = found.fix().map(|fix| {
        let edits = fix.edits().map(|(range, text)| (offsets.of(range), text));
        json!({ "safe": fix.is_safe(), "edits": Vec::from_iter(edits) })
    });
    let notes = found.label().into_iter().chain(found.notes()).chain(found.help());
    json!({
        "range": offsets.of(found.range()),
        "line": found.line(),
        "column": found.column(),
        "severity": found.severity().name(),
        "code": found.code(),
        "message": found.message(),
        "notes": Vec::from_iter(notes),
        "suggestions": Vec::from_iter(found.suggestions()),
        "fix": fix,
    })
}
