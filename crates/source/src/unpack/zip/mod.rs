//! Reads a zip archive from front to back, so that it can come from a pipe.
//!
//! Zip libraries start from the directory at the archive's end, which a pipe can't seek to and a
//! cut-off download lacks.

mod header;
mod member;
mod name;

use std::path::Path;

use super::input::Input;
use crate::error::Fault;
use crate::not_text::{self, NotText};
use crate::{Compression, names};
use header::Header;
use member::Member;

const CUT_OFF: Fault = Fault::CutOff(Compression::Zip);

#[derive(Default)]
pub(super) struct Archive {
    member: Option<Member>,
    /// The name of the latest member.
    name: String,
    skipped: usize,
    /// The hidden folder that the latest member is in. As on a disk, it counts once for all it holds.
    hidden: Option<String>,
    /// Set by a member that shows the archive to be a word processor's.
    document: Option<NotText>,
}

impl Archive {
    pub fn open(input: &mut Input) -> Result<Self, Fault> {
        let mut archive = Self::default();
        if archive.next_member(input)? {
            return Ok(archive);
        }
        Err(archive.document.unwrap_or(NotText::NoMember).into())
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn skipped(&self) -> usize {
        self.skipped
    }

    pub fn read(&mut self, input: &mut Input, out: &mut [u8]) -> Result<usize, Fault> {
        self.member.as_mut().map_or(Ok(0), |member| member.read(input, out))
    }

    /// Goes on to the next member that holds records. The current one must have been read whole.
    pub fn next_member(&mut self, input: &mut Input) -> Result<bool, Fault> {
        self.member = None;
        while let Some(header) = Header::next(input)? {
            let hidden = names::hidden_part(&header.name);
            let before = std::mem::replace(&mut self.hidden, hidden.map(str::to_owned));
            if let Some(hidden) = hidden {
                let is_git = hidden.rsplit(names::SEPARATORS).next() == Some(".git");
                self.skipped += usize::from(before != self.hidden && !is_git);
            } else if holds_records(&header.name) {
                self.name.clone_from(&header.name);
                self.member = Some(Member::open(header, input)?);
                return Ok(true);
            } else {
                self.skipped += usize::from(!header.name.ends_with(names::SEPARATORS));
                self.document = self.document.take().or(not_text::by_member(&header.name));
            }
            Member::skip(header, input)?;
        }
        Ok(false)
    }
}

fn holds_records(name: &str) -> bool {
    // `zip` calls its standard input `-`.
    name == "-" || (!name.ends_with(names::SEPARATORS) && names::is_plain_records(Path::new(name)))
}

fn corrupt(why: impl Into<String>) -> Fault {
    Fault::Corrupt(Compression::Zip, why.into())
}

fn take(input: &mut Input, count: usize) -> Result<Vec<u8>, Fault> {
    let bytes = input.peek(count)?.get(..count).ok_or(CUT_OFF)?.to_vec();
    input.consume(count);
    Ok(bytes)
}

fn skip(input: &mut Input, mut count: u64) -> Result<(), Fault> {
    while count > 0 {
        let step = count.min(input.peek(1)?.len() as u64);
        if step == 0 {
            return Err(CUT_OFF);
        }
        input.consume(step as usize);
        count -= step;
    }
    Ok(())
}

/// The little-endian number in `len` bytes from `at`.
fn number(bytes: &[u8], at: usize, len: usize) -> u64 {
    bytes.iter().skip(at).take(len).rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte))
}
