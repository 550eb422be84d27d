//! The one codec that is C code.

use std::io;

use zstd::zstd_safe::{self, DCtx, DParameter, InBuffer, OutBuffer, zstd_sys::ZSTD_ErrorCode};

use super::codec::{Progress, Stop};
use crate::{error::Fault, not_text::NotText};

/// The most that `zstd --long` writes. Memory is taken only as a frame asks for it.
const WINDOW_BITS: u32 = if usize::BITS < 64 { 30 } else { 31 };

pub(super) struct Zstd(DCtx<'static>);

impl Zstd {
    pub fn new() -> Result<Zstd, Fault> {
        let mut decoder = DCtx::try_create().ok_or_else(out_of_memory)?;
        decoder
            .set_parameter(DParameter::WindowLogMax(WINDOW_BITS))
            .map_err(|code| io::Error::other(zstd_safe::get_error_name(code)))?;
        Ok(Zstd(decoder))
    }

    pub fn run(&mut self, input: &[u8], out: &mut [u8]) -> Progress {
        let mut step = |input: &[u8], out: &mut [u8]| {
            let (mut input, mut out) = (InBuffer::around(input), OutBuffer::around(out));
            let left = self.0.decompress_stream(&mut out, &mut input);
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

pub(super) fn fault(code: zstd_safe::ErrorCode, container: crate::Compression) -> Fault {
    let is = |kind: ZSTD_ErrorCode| code == (kind as usize).wrapping_neg();
    if is(ZSTD_ErrorCode::ZSTD_error_memory_allocation) {
        out_of_memory().into()
    } else if is(ZSTD_ErrorCode::ZSTD_error_frameParameter_windowTooLarge) {
        NotText::Window(1 << (WINDOW_BITS - 30)).into()
    } else {
        Fault::Corrupt(container, zstd_safe::get_error_name(code).to_lowercase())
    }
}

fn out_of_memory() -> io::Error {
    let message = "there is not enough memory for the window that this zstd data was packed with; \
                   allow more memory, or pack it again without `--long`";
    io::Error::new(io::ErrorKind::OutOfMemory, message)
}
