//! One compressed frame, in any of the formats.
//!
//! The libraries' own `Read` adapters drop what they unpacked in the call that meets damage, so
//! the text before an error would depend on the size of a buffer. This loop keeps all of it.

use std::io;

use flate2::FlushDecompress;
use zstd::zstd_safe::{self, DCtx, DParameter, InBuffer, OutBuffer, zstd_sys::ZSTD_ErrorCode};

use super::input::Input;
use crate::Compression;
use crate::error::Fault;
use crate::not_text::NotText;

const DEFLATE_WINDOW_BITS: u8 = 15;
/// The most that `zstd --long` writes. Memory is taken only as a frame asks for it.
const ZSTD_WINDOW_BITS: u32 = if usize::BITS < 64 { 30 } else { 31 };

pub(super) enum Codec {
    Flate(flate2::Decompress),
    Zstd(DCtx<'static>),
    Bzip2(bzip2::Decompress),
}

struct Progress {
    consumed: usize,
    produced: usize,
    /// Whether the frame has ended, or why it can't go on.
    ended: Result<bool, Stop>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stop {
    BadData,
    Zstd(zstd_safe::ErrorCode),
}

impl Stop {
    fn fault(self, container: Compression) -> Fault {
        let is = |kind: ZSTD_ErrorCode| self == Self::Zstd((kind as usize).wrapping_neg());
        match self {
            _ if is(ZSTD_ErrorCode::ZSTD_error_memory_allocation) => out_of_memory().into(),
            _ if is(ZSTD_ErrorCode::ZSTD_error_frameParameter_windowTooLarge) => {
                NotText::Window(1 << (ZSTD_WINDOW_BITS - 30)).into()
            }
            Self::Zstd(code) => {
                Fault::Corrupt(container, zstd_safe::get_error_name(code).to_lowercase())
            }
            Self::BadData => Fault::Corrupt(container, "a block or a checksum is wrong".to_owned()),
        }
    }
}

fn out_of_memory() -> io::Error {
    let message = "there is not enough memory for the window that this zstd data was packed with; \
                   allow more memory, or pack it again without `--long`";
    io::Error::new(io::ErrorKind::OutOfMemory, message)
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

    pub fn zstd() -> io::Result<Self> {
        let mut decoder = DCtx::try_create().ok_or_else(out_of_memory)?;
        decoder
            .set_parameter(DParameter::WindowLogMax(ZSTD_WINDOW_BITS))
            .map_err(|code| io::Error::other(zstd_safe::get_error_name(code)))?;
        Ok(Self::Zstd(decoder))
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
            Self::Zstd(decoder) => {
                let mut step = |input: &[u8], out: &mut [u8]| {
                    let (mut input, mut out) = (InBuffer::around(input), OutBuffer::around(out));
                    let left = decoder.decompress_stream(&mut out, &mut input);
                    let ended = left.map(|left| left == 0).map_err(Stop::Zstd);
                    Progress { consumed: input.pos(), produced: out.pos(), ended }
                };
                // A failing call doesn't say what it wrote, so no call both reads and writes.
                let drained = step(&[], out);
                if drained.produced > 0 || drained.ended.is_err() || input.is_empty() {
                    return drained;
                }
                step(input, &mut [])
            }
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
