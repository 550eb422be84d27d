//! Cuts the inputs into batches of whole records.

use std::{mem, path::Path, sync::Arc};

use das_import::{Format, Framer};
use das_parser::{MARGIN, Parser, resume_point};
use das_record::{Language, limits::RECORD_BYTES};
use das_source::{Compression, Source, SourceError, Text};

use crate::{
    File, Input, LineEnding, Member, Origin,
    batch::{Batch, Content, Filled},
    locate::Place,
};

/// A record that has not ended within this much text is too long.
const LONGEST_VIEW: usize = RECORD_BYTES + 2 * MARGIN;
/// From here on a view grows in long strides, since each step reads its record again.
const LONG_VIEW: usize = 128 << 10;
/// The batch size where each record may take a proof.
const SMALL_BATCH: usize = 512;
/// Only a long record makes a buffer hold more text than this.
const HEAVY_TEXT: usize = 384 << 10;
/// The most entries of one batch, since each takes far more than its text.
const MOST_ENTRIES: usize = 1_024;

pub(crate) struct Reader {
    inputs: std::iter::Enumerate<std::vec::IntoIter<Input>>,
    open: Option<Open>,
    sequence: u64,
}

impl Reader {
    pub(crate) fn new(inputs: Vec<Input>) -> Reader {
        Reader { inputs: inputs.into_iter().enumerate(), open: None, sequence: 0 }
    }

    /// Whether all the text has been handed out.
    pub(crate) fn is_nearly_done(&self) -> bool {
        self.inputs.len() == 0
            && self.open.as_ref().is_none_or(|open| {
                open.is_exhausted && open.text.is_empty() && open.archive.is_none()
            })
    }

    /// Fills a batch; `None` after the last input.
    pub(crate) fn fill<T>(
        &mut self,
        mut batch: Batch<T>,
        parser: &mut Parser,
    ) -> Option<Filled<T>> {
        let mut open = self
            .open
            .take()
            .or_else(|| self.inputs.next().map(|(index, input)| Open::new(index, input)))?;
        let (len, content) = open.next_stretch(parser);
        batch.is_heavy = open.text.len() > HEAVY_TEXT;
        // The batch takes the buffer, and only the short rest is copied.
        mem::swap(&mut batch.text, &mut open.text);
        batch.text.split_off_into(len, &mut open.text);

        batch.start = open.place;
        open.place = open.place.after(batch.text.as_str(), open.file.line_ending);
        batch.bytes_read = open.source.as_ref().map_or(0, Source::bytes_read);
        (batch.sequence, self.sequence) = (self.sequence, self.sequence + 1);
        let file = Arc::clone(&open.file);
        self.open = match content {
            Content::End { .. } => open.after_member(),
            _ => Some(open),
        };
        batch.content = content;
        Some((file, batch))
    }
}

struct Open {
    file: Arc<File>,
    /// The input, while `file` is one of its members.
    archive: Option<File>,
    source: Option<Source>,
    framer: Option<Box<dyn Framer>>,
    /// What has been read and not yet handed out.
    text: Text,
    place: Place,
    is_exhausted: bool,
    fault: Option<SourceError>,
    /// Within a record that is too long: how much more of it is passed over in any case.
    oversize: Option<usize>,
}

fn prefix(text: &str, len: usize) -> &str {
    (0..=len.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or_default()
}

impl Open {
    fn new(index: usize, Input { name, origin, options }: Input) -> Open {
        let (source, path) = match origin {
            Origin::Path(path) => (Source::open_path(&path, options.encoding), Some(path)),
            Origin::Reader(reader) => (Source::open(reader, options.encoding), None),
        };
        let file = File {
            index,
            name,
            member: None,
            path,
            options,
            format: Format::Pgn,
            compression: source.as_ref().map_or(Compression::None, Source::compression),
            line_ending: LineEnding::Lf,
        };
        match source {
            Ok(source) if source.member().is_some() => Open::member(file, source, 1),
            Ok(source) => Open::start(file.path.clone().as_deref(), file, source),
            Err(fault) => Open::ended(file, None, Some(fault)),
        }
    }

    /// Starts on the source's current member, as on a file of its own.
    fn member(archive: File, source: Source, number: usize) -> Open {
        let name = source.member().unwrap_or_default().to_owned();
        let file = File {
            name: format!("{}/{name}", archive.name),
            member: Some(Member { archive: archive.name.clone(), number }),
            path: archive.path.clone(),
            options: Arc::clone(&archive.options),
            ..archive
        };
        Open { archive: Some(archive), ..Open::start(Some(Path::new(&name)), file, source) }
    }

    /// What follows a file's end: the next member of its archive, or that archive's own end.
    fn after_member(self) -> Option<Open> {
        let (archive, mut source) = self.archive.zip(self.source)?;
        Some(match self.fault.map_or_else(|| source.next_member(), Err) {
            Ok(true) => Open::member(archive, source, self.file.key().1 + 1),
            end => Open::ended(archive, Some(source), end.err()),
        })
    }

    /// Reads the start of a file, to learn its format and its line ending.
    fn start(name: Option<&Path>, mut file: File, source: Source) -> Open {
        let (mut source, mut text, mut fault) = (Some(source), Text::default(), None);
        let is_exhausted = !read_to(&mut source, &mut text, Format::HEAD_BYTES, &mut fault);
        let head = prefix(text.as_str(), Format::HEAD_BYTES);
        (file.format, file.line_ending) = (Format::detect(head, name), LineEnding::of(head));
        if matches!(file.format, Format::Epd | Format::Popeye | Format::Olive) {
            // Whatever the file's own habits, its translation is English and says who starts.
            let settings = &mut Arc::make_mut(&mut file.options).settings;
            (settings.language, settings.keeps_turn) = (Some(Language::English), true);
        }
        let framer = file.format.framer();
        Open { framer, text, is_exhausted, ..Open::ended(file, source, fault) }
    }

    /// A file with no text to come.
    fn ended(file: File, source: Option<Source>, fault: Option<SourceError>) -> Open {
        Open {
            file: Arc::new(file),
            archive: None,
            source,
            framer: None,
            text: Text::default(),
            place: Place::default(),
            is_exhausted: true,
            fault,
            oversize: None,
        }
    }

    fn read_to(&mut self, len: usize) {
        self.is_exhausted =
            self.is_exhausted || !read_to(&mut self.source, &mut self.text, len, &mut self.fault);
    }

    /// How much of the text goes into the next batch, and what it is.
    fn next_stretch(&mut self, parser: &mut Parser) -> (usize, Content) {
        if let Some(certain) = self.oversize {
            return (self.oversize_piece(certain), Content::Oversize { is_first: false });
        }
        let options = &self.file.options;
        let has_proofs = (options.proves || options.solves)
            && (self.framer.is_some() || prefix(self.text.as_str(), MARGIN).contains("[FEN "));
        let batch_bytes = options.batch_bytes;
        let mut want = if has_proofs { SMALL_BATCH + MARGIN } else { batch_bytes };
        loop {
            self.read_to(want);
            if self.text.is_empty() && self.framer.is_none() {
                let skipped = self.source.as_ref().map_or(0, Source::skipped_members);
                // An I/O failure in a member is its archive's.
                let fault = self.fault.take_if(|fault| self.archive.is_none() || !fault.is_io());
                return (0, Content::End { fault, skipped });
            }
            let view = prefix(self.text.as_str(), want);
            let is_last = self.is_exhausted && view.len() == self.text.len();
            let stretch = match &mut self.framer {
                Some(framer) => {
                    frame(framer.as_mut(), view, is_last, if has_proofs { 1 } else { batch_bytes })
                }
                None if view.len() > RECORD_BYTES => {
                    long_record(parser, view, is_last).map(|len| (len, Content::Records))
                }
                None if is_last && !has_proofs => Some((view.len(), Content::Records)),
                None if is_last => Some((parser.parse(view).len, Content::Records)),
                None => parser.last_boundary(view).map(|len| (len, Content::Records)),
            };
            if self.text.is_empty() {
                self.framer = None;
            }
            match stretch {
                Some(stretch) => return stretch,
                None if want == LONGEST_VIEW || is_last => {
                    let certain = if self.framer.is_some() { 0 } else { RECORD_BYTES };
                    return (self.oversize_piece(certain), Content::Oversize { is_first: true });
                }
                None if want < LONG_VIEW => want *= 2,
                None => want = want.saturating_mul(16).min(LONGEST_VIEW),
            }
        }
    }

    /// Passes over a piece of a fixed size, so that the record's end doesn't depend on buffers.
    fn oversize_piece(&mut self, certain: usize) -> usize {
        const PIECE: usize = 1 << 20;
        self.read_to(PIECE + 2 * MARGIN);
        let view = prefix(self.text.as_str(), PIECE + 2 * MARGIN);
        let is_last = self.is_exhausted && view.len() == self.text.len();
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

/// Reads until the text has a length, and says whether more may follow.
fn read_to(
    source: &mut Option<Source>,
    text: &mut Text,
    len: usize,
    fault: &mut Option<SourceError>,
) -> bool {
    let Some(source) = source else { return false };
    while text.len() < len {
        match source.read_into(text, len - text.len()) {
            Ok(true) => {}
            Ok(false) => return false,
            Err(error) => {
                *fault = Some(error);
                return false;
            }
        }
    }
    true
}

/// The length of the first record of a very long text, if it is within the limit.
fn long_record(parser: &mut Parser, view: &str, is_last: bool) -> Option<usize> {
    let len =
        if is_last { Some(parser.parse(view).len) } else { parser.boundaries(view, 0).next() };
    len.filter(|&len| len <= RECORD_BYTES)
}

/// Frames entries until `enough` bytes are used or the view holds no more.
fn frame(
    framer: &mut dyn Framer,
    view: &str,
    is_last: bool,
    enough: usize,
) -> Option<(usize, Content)> {
    let (mut used, mut frames) = (0, Vec::new());
    while let Some(frame) = view.get(used..).and_then(|rest| framer.frame(rest, is_last)) {
        frames.push(frame);
        used += frame.len;
        if used >= enough || frames.len() >= MOST_ENTRIES || used == view.len() || frame.len == 0 {
            break;
        }
    }
    (used > 0 || view.is_empty())
        .then_some((used, Content::Framed { frames, translations: Vec::new() }))
}
