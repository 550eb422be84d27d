//! Takes the compression off a stream of bytes.

mod codec;
mod input;
mod zip;
#[cfg(feature = "files")]
mod zstd;

use std::io::Read;

use crate::Compression;
use crate::error::Fault;
use codec::{Codec, Frame};
use input::Input;
use zip::Archive;

pub(crate) struct Unpacker {
    input: Input,
    compression: Compression,
    format: Format,
}

enum Format {
    Plain,
    /// Any number of frames, one after another.
    Frames(Frame),
    Zip(Archive),
}

impl Unpacker {
    pub fn open(reader: Box<dyn Read + Send>) -> Result<Self, Fault> {
        let mut input = Input::new(reader);
        let compression = Compression::from_content(input.peek(Compression::MAGIC_LEN)?);
        let frames = |codec| Format::Frames(Frame::new(codec, compression));
        let format = match compression {
            Compression::None => Format::Plain,
            Compression::Gzip => frames(Codec::gzip()),
            Compression::Zstd => frames(Codec::zstd()?),
            Compression::Bzip2 => frames(Codec::bzip2()),
            Compression::Zip => Format::Zip(Archive::open(&mut input)?),
        };
        Ok(Self { input, compression, format })
    }

    pub fn compression(&self) -> Compression {
        self.compression
    }

    pub fn bytes_read(&self) -> u64 {
        self.input.bytes_read()
    }

    pub fn member(&self) -> Option<&str> {
        match &self.format {
            Format::Zip(archive) => Some(archive.name()),
            _ => None,
        }
    }

    pub fn skipped_members(&self) -> usize {
        match &self.format {
            Format::Zip(archive) => archive.skipped(),
            _ => 0,
        }
    }

    /// Reads from the current member: 0 at its end. Only a zip archive has more than one.
    pub fn read(&mut self, out: &mut [u8]) -> Result<usize, Fault> {
        match &mut self.format {
            Format::Plain => Ok(self.input.read(out)?),
            Format::Zip(archive) => archive.read(&mut self.input, out),
            Format::Frames(frame) => loop {
                let count = frame.read(&mut self.input, out)?;
                if count > 0 || !self.input.skip_padding()? {
                    return Ok(count);
                }
                frame.restart();
            },
        }
    }

    pub fn next_member(&mut self) -> Result<bool, Fault> {
        match &mut self.format {
            Format::Zip(archive) => archive.next_member(&mut self.input),
            _ => Ok(false),
        }
    }
}
