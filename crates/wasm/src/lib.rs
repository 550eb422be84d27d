//! The `das` library for the workbench, whose `web/src/workbench/engine.ts` describes the same calls.
//!
//! A call is a line of JSON, and after it the bytes of a file or a text where it needs them. The
//! answer is `{"ok": …}` or `{"fault": …}`. Offsets count UTF-16 units, as JavaScript does.

#![cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only its tests call it here"))]

#[cfg(target_family = "wasm")]
mod abi;
mod compose;
mod offsets;
mod outline;
mod play;
mod publish;
#[cfg(test)]
mod tests;

use das::{Cancel, Checker, Color, Document, Fixes, Record, Solver, page_parts};
use serde::{Deserialize, Serialize};
use serde_json::json;

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "camelCase")]
enum Call {
    Drawings {},
    Decode { most: usize },
    Check { name: String },
    Edit { range: [usize; 2] },
    Prove { most: usize },
    Fix {},
    Body { record: usize },
    Position(play::Place),
    Between { place: play::Place, from: String, to: String },
    Read { place: play::Place },
    Change { place: play::Place, change: play::Change },
    Setup(compose::Changes),
    BlackStarts {},
    Solve {},
    Diagram(publish::Diagram),
    Write(publish::Conversion),
    Page(publish::Page),
}

#[derive(Debug, Default, Serialize)]
struct Fault {
    message: String,
    /// The name of the reason, or the code of a diagnostic, which the page translates.
    reason: String,
    /// The square, move or tag that it is about.
    subject: String,
    notes: Vec<String>,
}

impl Fault {
    fn named(reason: &str, message: &str) -> Fault {
        Fault { reason: reason.to_owned(), ..message.into() }
    }
}

impl From<das::Error> for Fault {
    fn from(error: das::Error) -> Fault {
        let (reason, subject) = (error.reason().unwrap_or_default(), error.subject());
        let notes = error.notes().map(str::to_owned).collect();
        Fault { subject: subject.to_owned(), notes, ..Fault::named(&reason, &error.to_string()) }
    }
}

impl From<&str> for Fault {
    fn from(message: &str) -> Fault {
        Fault { message: message.to_owned(), ..Fault::default() }
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Fault {
        error.to_string().as_str().into()
    }
}

/// The text that was checked last, which later calls speak of.
struct Session {
    /// Is told how many more nodes a proof has visited.
    progress: fn(u64),
    checker: Checker,
    name: String,
    document: Document,
}

impl Session {
    fn new(progress: fn(u64)) -> Session {
        let checker = Checker::new().suggestions(true).cancel(&Cancel::reporting(progress));
        let document = Document::new(&checker, None, "");
        Session { progress, checker, name: String::new(), document }
    }

    fn answer(&mut self, request: &[u8]) -> String {
        match self.run(request) {
            Ok(value) => format!("{{\"ok\":{value}}}"),
            Err(fault) => json!({ "fault": fault }).to_string(),
        }
    }

    fn run(&mut self, request: &[u8]) -> Result<String, Fault> {
        let mut parts = request.splitn(2, |&byte| byte == b'\n');
        let (call, bytes) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let text = || str::from_utf8(bytes).map_err(|_| "the text is not UTF-8");
        match serde_json::from_slice(call)? {
            Call::Drawings {} => reply(page_parts::drawings()),
            Call::Decode { most } => reply(outline::decode(bytes, most)?),
            Call::Check { name } => {
                match name == self.name {
                    true => self.document.set_text(text()?),
                    false => self.document = Document::new(&self.checker, Some(&name), text()?),
                }
                self.name = name;
                reply(outline::of(self.document.text(), self.document.records())?)
            }
            Call::Edit { range } => {
                let range = range.map(|offset| offsets::in_bytes(self.document.text(), offset));
                let [Some(from), Some(to)] = range else { Err("the text has no such range")? };
                self.document.edit(from..to, text()?)?;
                let (document, fresh) = (&self.document, page_parts::fresh(&self.document));
                reply((
                    outline::after_edit(document.text(), document.records(), fresh.clone())?,
                    fresh.start,
                ))
            }
            Call::Prove { most } => {
                let is_done = self.prove(most);
                reply((outline::of(self.document.text(), self.document.records())?, is_done))
            }
            Call::Fix {} => reply(self.checker.fix(self.document.text(), Fixes::Safe)),
            Call::Body { record } => {
                reply(outline::body(self.document.text(), self.record(record)?)?)
            }
            Call::Position(place) => reply(place.describe(self.record(place.record)?)?),
            Call::Between { place, from, to } => {
                reply(place.moves_between(self.record(place.record)?, &from, &to)?)
            }
            Call::Read { place } => reply(place.read(self.record(place.record)?, text()?)?),
            Call::Change { place, change } => {
                reply(place.change(self.record(place.record)?, change)?)
            }
            Call::Setup(changes) => reply(changes.apply()?),
            Call::BlackStarts {} => reply(Solver::starter(text()?) == Some(Color::Black)),
            Call::Solve {} => reply(compose::solve(&self.checker, text()?)?),
            Call::Diagram(diagram) => reply(diagram.svg()?),
            Call::Write(conversion) => reply(conversion.write(self.document.records())?),
            Call::Page(page) => reply(page.html(&self.checker, text()?)),
        }
    }

    /// Proves the next few problems, and says whether none is left.
    fn prove(&mut self, mut most: usize) -> bool {
        let cancel = Cancel::reporting(self.progress);
        if let Some(proofs) = self.document.proofs() {
            proofs.run(&cancel, |proved| {
                self.document.accept(proved);
                most = most.saturating_sub(1);
                if most == 0 {
                    cancel.cancel();
                }
            });
        }
        !cancel.is_cancelled()
    }

    fn record(&self, index: usize) -> Result<&Record, Fault> {
        Ok(self.document.records().get(index).ok_or("there is no such record")?)
    }
}

fn reply(value: impl Serialize) -> Result<String, Fault> {
    Ok(serde_json::to_string(&value)?)
}
