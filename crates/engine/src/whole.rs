//! Texts that are at hand as a whole, and need no pipeline.

use std::{path::Path, sync::Arc};

use das_source::{SourceError, Text};

use crate::{
    Content, Cutter, Document, Engine, Entry, Format, Place, Settings, Stretch, check::Job,
};

/// Small, so that a check after an edit does little more than it must.
const STRETCH_BYTES: usize = 16 << 10;

/// What becomes of the next stretch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// It is checked.
    Check,
    /// It is passed over.
    Skip,
    /// The work ends before it.
    Stop,
}

impl Engine {
    /// Checks all of a decoded text. `name` helps to tell its format, and `fault` says why it stops
    /// short.
    pub fn check_text(
        &mut self,
        text: &Text,
        name: Option<&Path>,
        fault: Option<SourceError>,
        settings: Arc<Settings>,
        job: &mut Job<'_>,
    ) {
        let document = &Document::new(text.as_str(), name, settings);
        let end = self.check_from(text, document, Place::default(), &mut |_, _| Next::Check, job);
        if let Some(fault) = fault {
            let (text, content) = (&Text::default(), Content::Unreadable(fault.to_string()));
            self.check(Stretch { document, text, content, start: end }, job);
        }
    }

    /// Checks a text from its start, or in PGN from that of any record. `next` is asked about each
    /// stretch, by its start and its length. Returns the place where the work has ended.
    pub fn check_from(
        &mut self,
        text: &Text,
        document: &Document,
        mut start: Place,
        next: &mut dyn FnMut(Place, usize) -> Next,
        job: &mut Job<'_>,
    ) -> Place {
        let (mut cutter, mut own) = (Cutter::new(document, STRETCH_BYTES), Text::default());
        while let Some(mut rest) = text.as_str().get(start.offset..)
            && let Some((len, content)) = cutter.next(&mut rest, self)
            && let Some(cut) = rest.get(..len)
        {
            match next(start, len) {
                Next::Stop => break,
                Next::Skip => {}
                Next::Check => {
                    text.copy_into(start.offset..start.offset + len, &mut own);
                    self.check(Stretch { document, text: &own, content, start }, job);
                }
            }
            start = start.after(cut, document.line_ending);
        }
        start
    }

    /// A text in its normal form. One that is not PGN, or has no record, has none, and stays.
    pub fn format_text(&mut self, text: &str, settings: Arc<Settings>) -> String {
        let (document, own) = (Document::new(text, None, settings), Text::from(text.to_owned()));
        let (mut out, mut has_record) = (Vec::new(), false);
        let next =
            &mut |_, _| if document.format == Format::Pgn { Next::Check } else { Next::Stop };
        self.check_from(&own, &document, Place::default(), next, &mut |mut entry: Entry<'_>| {
            has_record |= entry.facts.is_record();
            entry.write_in_place(&mut out);
        });
        String::from_utf8(out).ok().filter(|_| has_record).unwrap_or_else(|| text.to_owned())
    }

    /// How much of a text the reading of its first record depends on.
    pub fn reach(&mut self, pgn: &str) -> usize {
        self.replayer.parser.reach(pgn)
    }
}
