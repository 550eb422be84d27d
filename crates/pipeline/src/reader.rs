//! Reads the inputs one after another, and fills batches from them.

use std::{mem, path::Path, sync::Arc};

use das_engine::{Content, Cutter, Document, Engine, Place, Supply};
use das_source::{Compression, Source, SourceError, Text};

use crate::{
    File, Input, Member, Origin,
    batch::{Batch, End, Filled},
};

/// Only a long record makes a buffer hold more text than this.
const HEAVY_TEXT: usize = 384 << 10;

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
            && self.open.as_ref().is_none_or(|Open { unread, archive, .. }| {
                unread.is_exhausted && unread.text.is_empty() && archive.is_none()
            })
    }

    /// Fills a batch; `None` after the last input.
    pub(crate) fn fill<T>(
        &mut self,
        mut batch: Batch<T>,
        engine: &mut Engine,
    ) -> Option<Filled<T>> {
        let mut open = self
            .open
            .take()
            .or_else(|| self.inputs.next().map(|(index, input)| Open::new(index, input)))?;
        let len;
        (len, batch.content, batch.end) = match open.cutter.next(&mut open.unread, engine) {
            Some((len, content)) => (len, content, None),
            None => open.end(),
        };
        let Unread { text, source, .. } = &mut open.unread;
        batch.is_heavy = text.len() > HEAVY_TEXT;
        // The batch takes the buffer, and only the short rest is copied.
        mem::swap(&mut batch.text, text);
        batch.text.split_off_into(len, text);

        batch.start = open.place;
        open.place = open.place.after(batch.text.as_str(), open.file.document.line_ending);
        batch.bytes_read = source.as_ref().map_or(0, Source::bytes_read);
        (batch.sequence, self.sequence) = (self.sequence, self.sequence + 1);
        let file = Arc::clone(&open.file);
        self.open = if batch.end.is_some() { open.after_member() } else { Some(open) };
        Some((file, batch))
    }
}

/// What is left of a file or a member.
#[derive(Default)]
struct Unread {
    source: Option<Source>,
    /// What has been read and not yet handed out.
    text: Text,
    is_exhausted: bool,
    fault: Option<SourceError>,
}

impl Supply for Unread {
    fn load(&mut self, len: usize) -> (&str, bool) {
        while !self.is_exhausted && self.text.len() < len {
            let want = len - self.text.len();
            let read = self.source.as_mut().map(|source| source.read_into(&mut self.text, want));
            self.is_exhausted = !matches!(read, Some(Ok(true)));
            self.fault = read.and_then(Result::err).or(self.fault.take());
        }
        (self.text.as_str(), self.is_exhausted)
    }
}

struct Open {
    file: Arc<File>,
    /// The input, while `file` is one of its members.
    archive: Option<File>,
    unread: Unread,
    cutter: Cutter,
    batch_bytes: usize,
    place: Place,
}

impl Open {
    fn new(index: usize, Input { name, origin, settings, batch_bytes }: Input) -> Open {
        let (source, path) = match origin {
            Origin::Path(path) => (Source::open_path(&path, settings.encoding), Some(path)),
            Origin::Reader(reader) => (Source::open(reader, settings.encoding), None),
        };
        let compression = source.as_ref().map_or(Compression::None, Source::compression);
        let document = Document::new("", None, settings);
        let file = File { index, name, member: None, path, compression, document };
        match source {
            Ok(source) if source.member().is_some() => Open::member(file, source, 1, batch_bytes),
            Ok(source) => Open::start(file.path.clone().as_deref(), file, source, batch_bytes),
            Err(fault) => Open::ended(file, None, Some(fault)),
        }
    }

    /// Starts on the source's current member, as on a file of its own.
    fn member(archive: File, source: Source, number: usize, batch_bytes: usize) -> Open {
        let name = source.member().unwrap_or_default().to_owned();
        let file = File {
            name: format!("{}/{name}", archive.name),
            member: Some(Member {
                archive: archive.name.clone(),
                name: name.as_str().into(),
                number,
            }),
            ..archive.clone()
        };
        let open = Open::start(Some(Path::new(&name)), file, source, batch_bytes);
        Open { archive: Some(archive), ..open }
    }

    /// What follows a file's end: the next member of its archive, or that archive's own end.
    fn after_member(self) -> Option<Open> {
        let (archive, mut source) = self.archive.zip(self.unread.source)?;
        Some(match self.unread.fault.map_or_else(|| source.next_member(), Err) {
            Ok(true) => Open::member(archive, source, self.file.key().1 + 1, self.batch_bytes),
            end => Open::ended(archive, Some(source), end.err()),
        })
    }

    /// Reads the start of a file, to learn its format and its line ending.
    fn start(name: Option<&Path>, mut file: File, source: Source, batch_bytes: usize) -> Open {
        let mut unread = Unread { source: Some(source), ..Unread::default() };
        let (head, _) = unread.load(Document::HEAD_BYTES);
        file.document = Document::new(head, name, file.document.settings);
        Open::of(file, unread, batch_bytes)
    }

    /// A file with no text to come.
    fn ended(file: File, source: Option<Source>, fault: Option<SourceError>) -> Open {
        Open::of(file, Unread { source, fault, is_exhausted: true, text: Text::default() }, 1)
    }

    fn of(file: File, unread: Unread, batch_bytes: usize) -> Open {
        let (cutter, place) = (Cutter::new(&file.document, batch_bytes), Place::default());
        Open { file: Arc::new(file), archive: None, unread, cutter, batch_bytes, place }
    }

    /// The empty stretch that ends a file.
    fn end(&mut self) -> (usize, Content, Option<End>) {
        let Unread { source, fault, .. } = &mut self.unread;
        let skipped = source.as_ref().map_or(0, Source::skipped_members);
        // An I/O failure in a member is its archive's.
        let mut failure = fault.take_if(|fault| self.archive.is_none() || !fault.is_io());
        let content = match failure.take_if(|fault| !fault.is_io()) {
            Some(fault) => Content::Unreadable(fault.to_string()),
            None => Content::Records,
        };
        (0, content, Some(End { failure, skipped }))
    }
}
