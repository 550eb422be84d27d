//! Cuts a text into stretches of whole records, with the same records wherever it is cut.

use das_import::{Frame, Framer};
use das_parser::{MARGIN, Parser, resume_point};
use das_record::limits::RECORD_BYTES;

use crate::{Document, Engine};

/// A record that has not ended within this much text is too long.
const LONGEST_VIEW: usize = RECORD_BYTES + 2 * MARGIN;
/// From here on a view grows in long strides, since each step reads its record again.
const LONG_VIEW: usize = 128 << 10;
/// The size of a stretch where each record may take a proof.
const SMALL_STRETCH: usize = 512;
/// The most entries of one stretch, since each takes far more than its text.
const MOST_ENTRIES: usize = 1_024;

/// The text that has not been cut yet.
pub trait Supply {
    /// At least `len` bytes of it if there are so many, and whether it is all that is left.
    fn load(&mut self, len: usize) -> (&str, bool);
}

impl Supply for &str {
    fn load(&mut self, _: usize) -> (&str, bool) {
        (self, true)
    }
}

/// What a stretch of text is.
#[derive(Default)]
pub enum Content {
    /// Whole PGN records.
    #[default]
    Records,
    /// Entries of another format, one after another.
    Entries(Vec<Frame>),
    /// A piece of a record that is too long.
    Oversize {
        /// Whether the record starts here.
        is_first: bool,
    },
    /// Nothing, since the rest of the text cannot be had for this reason.
    Unreadable(String),
}

/// Cuts one text from its start to its end.
pub struct Cutter {
    framer: Option<Box<dyn Framer>>,
    stretch_bytes: usize,
    proves: bool,
    /// Within a record that is too long: how much more of it is passed over in any case.
    oversize: Option<usize>,
}

pub(crate) fn prefix(text: &str, len: usize) -> &str {
    (0..=len.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or_default()
}

/// Up to `len` bytes, and whether nothing follows them.
fn view(supply: &mut dyn Supply, len: usize) -> (&str, bool) {
    let (text, is_all) = supply.load(len);
    (prefix(text, len), is_all && text.len() <= len)
}

impl Cutter {
    /// The usual size of a stretch: it stays in the processor's cache.
    pub const STRETCH_BYTES: usize = 128 << 10;

    /// A cutter that makes stretches of about this size.
    pub fn new(document: &Document, stretch_bytes: usize) -> Cutter {
        let settings = &document.settings;
        let framer = document.format.framer();
        Cutter { framer, stretch_bytes, proves: settings.mode.proves(), oversize: None }
    }

    /// How much of the supply the next stretch takes, and what it is; `None` at the end. The
    /// caller then drops so much from the supply.
    pub fn next(
        &mut self,
        supply: &mut dyn Supply,
        engine: &mut Engine,
    ) -> Option<(usize, Content)> {
        if let Some(certain) = self.oversize {
            return Some((self.pass(supply, certain), Content::Oversize { is_first: false }));
        }
        let has_proofs =
            self.proves && (self.framer.is_some() || view(supply, MARGIN).0.contains("[FEN "));
        let mut want = if has_proofs { SMALL_STRETCH + MARGIN } else { self.stretch_bytes };
        let parser = &mut engine.replayer.parser;
        loop {
            let (view, is_last) = view(supply, want);
            let is_over = is_last && view.is_empty();
            let records = |len| (len, Content::Records);
            let stretch = match &mut self.framer {
                None if is_over => return None,
                Some(framer) => {
                    let enough = if has_proofs { 1 } else { self.stretch_bytes };
                    entries(framer.as_mut(), view, is_last, enough)
                }
                None if view.len() > RECORD_BYTES => {
                    long_record(parser, view, is_last).map(records)
                }
                None if is_last && !has_proofs => Some(records(view.len())),
                None if is_last => Some(records(parser.parse(view).len)),
                None => parser.last_boundary(view).map(records),
            };
            if is_over {
                self.framer = None;
            }
            match stretch {
                Some(stretch) => return Some(stretch),
                None if want == LONGEST_VIEW || is_last => {
                    let certain = if self.framer.is_some() { 0 } else { RECORD_BYTES };
                    return Some((
                        self.pass(supply, certain),
                        Content::Oversize { is_first: true },
                    ));
                }
                None if want < LONG_VIEW => want *= 2,
                None => want = want.saturating_mul(16).min(LONGEST_VIEW),
            }
        }
    }

    /// Passes over a piece of a fixed size, so that a long record's end doesn't depend on buffers.
    fn pass(&mut self, supply: &mut dyn Supply, certain: usize) -> usize {
        const PIECE: usize = 1 << 20;
        let (view, is_last) = view(supply, PIECE + 2 * MARGIN);
        let piece = if is_last { view } else { prefix(view, PIECE) };
        let resumed = match &mut self.framer {
            Some(framer) => framer.skip(piece),
            None if certain > PIECE => None,
            None => resume_point(view).filter(|&at| is_last || at <= PIECE + MARGIN),
        };
        self.oversize =
            (resumed.is_none() && !is_last).then(|| certain.saturating_sub(piece.len()));
        resumed.unwrap_or(piece.len())
    }
}

/// The length of the first record of a very long text, if it is within the limit.
fn long_record(parser: &mut Parser, view: &str, is_last: bool) -> Option<usize> {
    let len =
        if is_last { Some(parser.parse(view).len) } else { parser.boundaries(view, 0).next() };
    len.filter(|&len| len <= RECORD_BYTES)
}

/// Frames entries until `enough` bytes are used or the view holds no more.
fn entries(
    framer: &mut dyn Framer,
    view: &str,
    is_last: bool,
    enough: usize,
) -> Option<(usize, Content)> {
    let (mut used, mut frames) = (0, Vec::new());
    while let Some(frame) = view.get(used..).and_then(|rest| framer.frame(rest, is_last)) {
        let len = frame.len;
        frames.push(frame);
        used += len;
        if used >= enough || frames.len() >= MOST_ENTRIES || used == view.len() || len == 0 {
            break;
        }
    }
    (used > 0 || view.is_empty()).then_some((used, Content::Entries(frames)))
}
