//! One input, from raw bytes to text.

use std::fmt;
use std::io::Read;

use crate::decode::{Decoder, Window};
use crate::error::Fault;
use crate::{Compression, Encoding, SourceError, Text, unpack::Unpacker};

/// A file or a pipe, unpacked and decoded as it is read, in bounded memory.
///
/// A zip archive is read one member at a time: see [`Source::next_member`].
pub struct Source {
    window: Window,
    decoder: Decoder,
    /// Whether the text of the file, or of its current member, has ended.
    ended: bool,
    /// Whether another member may follow.
    goes_on: bool,
    /// Held back until the text before it is delivered.
    fault: Option<Fault>,
}

impl Source {
    /// Reads the start of `reader`, to learn what it holds. `encoding` takes the place of a guess;
    /// valid UTF-8 and a byte order mark outrank it.
    pub fn open(
        reader: Box<dyn Read + Send>,
        encoding: Option<Encoding>,
    ) -> Result<Self, SourceError> {
        let window = Window::new(Unpacker::open(reader)?);
        let (decoder, goes_on) = (Decoder::new(encoding), window.unpacker().member().is_some());
        let mut source = Self { window, decoder, ended: false, goes_on, fault: None };
        source.start();
        // In an archive, what is wrong with one member doesn't cost the others.
        source.fault.take_if(|_| !goes_on).map_or(Ok(source), |fault| Err(fault.into()))
    }

    fn start(&mut self) {
        self.fault = self.decoder.start(&mut self.window).err().map(Fault::from);
        self.ended = self.fault.is_some();
    }

    /// Reads all that was opened, a member at a time: its name in a zip archive, its text, and why
    /// that stops short.
    pub fn texts(
        opened: Result<Self, SourceError>,
    ) -> impl Iterator<Item = (Option<String>, Text, Option<SourceError>)> {
        let mut next = Some(opened);
        std::iter::from_fn(move || {
            let mut source = match next.take()? {
                Ok(source) => source,
                Err(fault) => return Some((None, Text::default(), Some(fault))),
            };
            let (name, mut text) = (source.member().map(str::to_owned), Text::default());
            let end = std::iter::repeat_with(|| source.read_into(&mut text, usize::MAX));
            let fault = end.take_while(|read| !matches!(read, Ok(false))).find_map(Result::err);
            next = source.next_member().map(|goes_on| goes_on.then_some(source)).transpose();
            Some((name, text, fault))
        })
    }

    /// How the input is packed, judged by its content.
    pub fn compression(&self) -> Compression {
        self.window.unpacker().compression()
    }

    /// How many raw bytes have been read so far.
    pub fn bytes_read(&self) -> u64 {
        self.window.unpacker().bytes_read()
    }

    /// In a zip archive, the name of the member that is being read.
    pub fn member(&self) -> Option<&str> {
        self.window.unpacker().member()
    }

    /// How many files in a zip archive have been passed over so far, since they aren't records.
    pub fn skipped_members(&self) -> usize {
        self.window.unpacker().skipped_members()
    }

    /// Appends about `want` bytes of text: never part of a character, and less only at the end.
    ///
    /// A call that appends anything returns true. After the last text of the file or member comes
    /// false, or one error and then false.
    pub fn read_into(&mut self, text: &mut Text, want: usize) -> Result<bool, SourceError> {
        let before = text.len();
        let goal = before.saturating_add(want.max(1));
        while !self.ended && text.len() < goal {
            if !self.decoder.step(&mut self.window, text, goal - text.len()) {
                self.fault = self.window.end_member().err();
                self.ended = true;
                self.goes_on &= self.fault.is_none();
            }
        }
        if text.len() > before {
            return Ok(true);
        }
        self.fault.take().map_or(Ok(false), |fault| Err(fault.into()))
    }

    /// Goes on to the next member of a zip archive that holds records; false if there is none.
    pub fn next_member(&mut self) -> Result<bool, SourceError> {
        self.ended = true;
        if std::mem::take(&mut self.goes_on) && self.window.next_member()? {
            self.goes_on = true;
            self.start();
        }
        Ok(self.goes_on)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source")
            .field("compression", &self.compression())
            .field("bytes_read", &self.bytes_read())
            .finish_non_exhaustive()
    }
}
