//! One compressed frame, in any of the formats.
//!
//! The libraries' own `Read` adapters drop what they unpacked in the call that meets damage, so
//! the text before an error would depend on the size of a buffer. This loop keeps all of it.

use flate2::FlushDecompress;

use super::input::Input;
use crate::Compression;
use crate::error::Fault;

const DEFLATE_WINDOW_BITS: u8 = 15;

pub(super) enum Codec {
    Flate(flate2::Decompress),
    #[cfg(feature = "files")]
    Zstd(super::zstd::Zstd),
    Bzip2(bzip2::Decompress),
}

pub(super) struct Progress {
    pub consumed: usize,
    pub produced: usize,
    /// Whether the frame has ended, or why it can't go on.
    pub ended: Result<bool, Stop>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stop {
    BadData,
    #[cfg(feature = "files")]
    Zstd(usize),
}

impl Stop {
    fn fault(self, container: Compression) -> Fault {
        match self {
            #[cfg(feature = "files")]
            Self::Zstd(code) => super::zstd::fault(code, container),
            Self::BadData => Fault::Corrupt(container, "a block or a checksum is wrong".to_owned()),
        }
    }
}

impl Codec {
    pub fn gzip() -> Self {
        Self::Flate(flate2::Decompress::new_gzip(DEFLATE_WINDOW_BITS))
    }

    pub fn deflate() -> Self {
        Self::Flate(flate2::Decompress::new(false))
    }

    pub fn bzip2() -> Self {
        Self::Bzip2(bzip2::Decompress::new(false))
    }

    pub fn zstd() -> Result<Self, Fault> {
        #[cfg(feature = "files")]
        return super::zstd::Zstd::new().map(Self::Zstd);
        #[cfg(not(feature = "files"))]
        Err(crate::not_text::NotText::Archive("a zstd").into())
    }

    fn run(&mut self, input: &[u8], out: &mut [u8]) -> Progress {
        let since = |before: (u64, u64), after: (u64, u64), ended| Progress {
            consumed: (after.0 - before.0) as usize,
            produced: (after.1 - before.1) as usize,
            ended,
        };
        match self {
            Self::Flate(flate) => {
                let before = (flate.total_in(), flate.total_out());
                let ended = match flate.decompress(input, out, FlushDecompress::None) {
                    Ok(status) => Ok(status == flate2::Status::StreamEnd),
                    Err(_) => Err(Stop::BadData),
                };
                since(before, (flate.total_in(), flate.total_out()), ended)
            }
            Self::Bzip2(bzip) => {
                let before = (bzip.total_in(), bzip.total_out());
                let ended = match bzip.decompress(input, out) {
                    Ok(status) => Ok(status == bzip2::Status::StreamEnd),
                    Err(_) => Err(Stop::BadData),
                };
                since(before, (bzip.total_in(), bzip.total_out()), ended)
            }
            #[cfg(feature = "files")]
            Self::Zstd(decoder) => decoder.run(input, out),
        }
    }
}

pub(super) struct Frame {
    codec: Codec,
    /// The format that errors name.
    container: Compression,
    ended: Result<bool, Stop>,
}

impl Frame {
    pub fn new(codec: Codec, container: Compression) -> Self {
        Self { codec, container, ended: Ok(false) }
    }

    /// Gets ready for the next frame of a gzip, zstd or bzip2 file.
    pub fn restart(&mut self) {
        match self.codec {
            Codec::Flate(_) => self.codec = Codec::gzip(),
            Codec::Bzip2(_) => self.codec = Codec::bzip2(),
            #[cfg(feature = "files")]
            Codec::Zstd(_) => {}
        }
        self.ended = Ok(false);
    }

    /// Unpacks into `out`: 0 at the frame's end, with `input` just past it.
    pub fn read(&mut self, input: &mut Input, out: &mut [u8]) -> Result<usize, Fault> {
        while !self.ended.map_err(|stop| stop.fault(self.container))? {
            let Progress { consumed, produced, ended } = self.codec.run(input.peek(1)?, out);
            input.consume(consumed);
            self.ended = ended;
            if produced > 0 {
                return Ok(produced);
            }
            if consumed == 0 && self.ended == Ok(false) {
                return Err(Fault::CutOff(self.container));
            }
        }
        Ok(0)
    }
}
