//! The headers between the members of a zip archive.

use super::{Fault, Input, corrupt, name, number, skip, take};

pub(super) const DESCRIPTOR: &[u8] = b"PK\x07\x08";
const ZIP64_FIELD: u64 = 1;
const UNICODE_PATH_FIELD: u64 = 0x7075;

/// The local header in front of a member.
pub(super) struct Header {
    pub name: String,
    pub method: u16,
    pub encrypted: bool,
    /// The checksum and the sizes follow the data, as when the archive was written to a pipe.
    pub has_descriptor: bool,
    pub zip64: bool,
    pub crc: u32,
    pub packed_size: u64,
}

impl Header {
    /// Reads on to the next member, also in an archive that is joined on.
    pub fn next(input: &mut Input) -> Result<Option<Self>, Fault> {
        loop {
            let rest = match take(input, 4)?.as_slice() {
                b"PK\x03\x04" => return Self::read(input).map(Some),
                // An entry of the directory, with its name, extra fields and comment.
                b"PK\x01\x02" => {
                    let entry = take(input, 42)?;
                    [24, 26, 28].iter().map(|&at| number(&entry, at, 2)).sum()
                }
                // The directory's signature, its zip64 end, and the pointer to that.
                b"PK\x05\x05" => number(&take(input, 2)?, 0, 2),
                b"PK\x06\x06" => number(&take(input, 8)?, 0, 8),
                b"PK\x06\x07" => 16,
                // Also opens an archive that was allowed to be split.
                DESCRIPTOR => 0,
                b"PK\x05\x06" => {
                    let comment = number(&take(input, 18)?, 16, 2);
                    skip(input, comment)?;
                    if !input.skip_padding()? {
                        return Ok(None);
                    }
                    0
                }
                _ => return Err(corrupt("a header is missing")),
            };
            skip(input, rest)?;
        }
    }

    fn read(input: &mut Input) -> Result<Self, Fault> {
        let fixed = take(input, 26)?;
        let name = take(input, number(&fixed, 22, 2) as usize)?;
        let extra = take(input, number(&fixed, 24, 2) as usize)?;
        let zip64 = extra_field(&extra, ZIP64_FIELD);
        let flags = number(&fixed, 2, 2);
        Ok(Self {
            name: name::decode(&name, extra_field(&extra, UNICODE_PATH_FIELD)),
            method: number(&fixed, 4, 2) as u16,
            encrypted: flags & 1 != 0,
            has_descriptor: flags & 8 != 0,
            zip64: zip64.is_some(),
            crc: number(&fixed, 10, 4) as u32,
            packed_size: match (number(&fixed, 14, 4), zip64) {
                (0xffff_ffff, Some(sizes)) => number(sizes, 8, 8),
                (size, _) => size,
            },
        })
    }
}

fn extra_field(mut fields: &[u8], id: u64) -> Option<&[u8]> {
    loop {
        let (data, rest) = fields.get(4..)?.split_at_checked(number(fields, 2, 2) as usize)?;
        if number(fields, 0, 2) == id {
            return Some(data);
        }
        fields = rest;
    }
}
