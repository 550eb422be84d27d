//! The data of one file in a zip archive.

use super::header::{DESCRIPTOR, Header};
use super::{CUT_OFF, Compression, Fault, Input, NotText, corrupt, number, skip, take};
use crate::unpack::codec::{Codec, Frame};

pub(super) struct Member {
    header: Header,
    /// None if the data is stored as it is.
    frame: Option<Frame>,
    start: u64,
    size: u64,
    crc: crc32fast::Hasher,
}

impl Member {
    pub fn open(header: Header, input: &Input) -> Result<Self, Fault> {
        let codec = Self::codec(&header)?;
        Ok(Self::new(header, codec, input))
    }

    fn codec(header: &Header) -> Result<Option<Codec>, Fault> {
        Ok(match header.method {
            _ if header.encrypted => return Err(NotText::Encrypted(header.name.clone()).into()),
            0 => None,
            8 => Some(Codec::deflate()),
            12 => Some(Codec::bzip2()),
            93 => Some(Codec::zstd()?),
            method => return Err(NotText::Method(header.name.clone(), method).into()),
        })
    }

    fn new(header: Header, codec: Option<Codec>, input: &Input) -> Self {
        let frame = codec.map(|codec| Frame::new(codec, Compression::Zip));
        Self { header, frame, start: input.position(), size: 0, crc: crc32fast::Hasher::new() }
    }

    pub fn skip(header: Header, input: &mut Input) -> Result<(), Fault> {
        if !header.has_descriptor {
            return skip(input, header.packed_size);
        }
        // Some writers announce a descriptor for a folder, and then write none.
        if header.name.ends_with('/') && matches!(input.peek(4)?, [b'P', b'K', 1 | 3, ..]) {
            return Ok(());
        }
        // Unpacking shows where it ends. What can't be unpacked is passed over as stored data is.
        let codec = Self::codec(&header).unwrap_or(None);
        let mut member = Self::new(header, codec, input);
        let mut scratch = [0; 8 << 10];
        while member.read_data(input, &mut scratch)? > 0 {}
        member.expected_crc(input).map(drop)
    }

    /// Unpacks into `out`. Returns 0 once, at the end, if the checksum holds.
    pub fn read(&mut self, input: &mut Input, out: &mut [u8]) -> Result<usize, Fault> {
        let count = self.read_data(input, out)?;
        self.crc.update(&out[..count]);
        if count == 0 && self.expected_crc(input)? != self.crc.clone().finalize() {
            return Err(corrupt(format!("the checksum of {:?} is wrong", self.header.name)));
        }
        Ok(count)
    }

    fn read_data(&mut self, input: &mut Input, out: &mut [u8]) -> Result<usize, Fault> {
        let count = match &mut self.frame {
            Some(frame) => frame.read(input, out)?,
            None => self.read_stored(input, out)?,
        };
        self.size += count as u64;
        Ok(count)
    }

    fn read_stored(&self, input: &mut Input, out: &mut [u8]) -> Result<usize, Fault> {
        let left = if self.header.has_descriptor {
            self.len_before_descriptor(input, out.len())? as u64
        } else {
            self.header.packed_size - self.size
        };
        let len = left.min(out.len() as u64) as usize;
        if len == 0 {
            return Ok(0);
        }
        match input.read(&mut out[..len])? {
            0 => Err(CUT_OFF),
            count => Ok(count),
        }
    }

    /// How many more bytes are surely data. Stored data of unknown size ends at a descriptor that
    /// gives the size so far.
    fn len_before_descriptor(&self, input: &mut Input, most: usize) -> Result<usize, Fault> {
        const THROUGH_SIZE: usize = 12;
        let bytes = input.peek(THROUGH_SIZE)?;
        if bytes.starts_with(DESCRIPTOR) && number(bytes, 8, 4) == self.size & 0xffff_ffff {
            return Ok(0);
        }
        let rest = bytes.get(1..bytes.len().min(most)).ok_or(CUT_OFF)?;
        Ok(1 + memchr::memchr(DESCRIPTOR[0], rest).unwrap_or(rest.len()))
    }

    fn expected_crc(&self, input: &mut Input) -> Result<u32, Fault> {
        if !self.header.has_descriptor {
            return Ok(self.header.crc);
        }
        let largest = self.size.max(input.position() - self.start);
        let wide = self.header.zip64 || largest >= u64::from(u32::MAX);
        if input.peek(DESCRIPTOR.len())?.starts_with(DESCRIPTOR) {
            input.consume(DESCRIPTOR.len());
        }
        Ok(number(&take(input, if wide { 20 } else { 12 })?, 0, 4) as u32)
    }
}
