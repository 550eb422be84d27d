//! A part on its way out, which may have to wait in a temporary file.

use das_engine::write::Piece;

use super::sorter::write_field;
use crate::exit::Failure;

#[derive(Clone, Copy)]
pub struct Parcel<'a> {
    pub piece: Piece,
    pub is_record: bool,
    /// Its place in the run.
    pub index: u64,
    /// What is written.
    pub bytes: &'a [u8],
    /// What a [`Joiner`](das_engine::write::Joiner) looks at.
    pub text: &'a [u8],
    /// What `--sort` compares.
    pub order: &'a [u8],
    /// Its part of the name of a file of `--split-by`.
    pub group: &'a [u8],
}

/// Turns parcels into bytes and back. There are few kinds of pieces, so those stay here.
#[derive(Default)]
pub struct Packer(Vec<Piece>);

impl Packer {
    pub fn pack(&mut self, parcel: &Parcel<'_>) -> Vec<u8> {
        let piece = self.0.iter().position(|known| *known == parcel.piece).unwrap_or_else(|| {
            self.0.push(parcel.piece);
            self.0.len() - 1
        });
        let numbers =
            [piece as u64, u64::from(parcel.is_record), parcel.index].map(u64::to_le_bytes);
        let text = if parcel.text == parcel.bytes { &[] } else { parcel.text };
        let fields = [numbers.as_flattened(), parcel.bytes, text, parcel.order, parcel.group];
        let mut packed = Vec::with_capacity(fields.iter().map(|field| field.len() + 8).sum());
        // Writing to memory cannot fail.
        fields.into_iter().for_each(|field| _ = write_field(field, &mut packed));
        packed
    }

    pub fn unpack<'a>(&self, mut packed: &'a [u8]) -> Result<Parcel<'a>, Failure> {
        let mut field = || {
            let (len, rest) = packed.split_first_chunk()?;
            packed = rest;
            packed.split_off(..u64::from_le_bytes(*len) as usize)
        };
        let mut unpack = || {
            let numbers: [[u8; 8]; 3] = field()?.as_chunks().0.try_into().ok()?;
            let [piece, is_record, index] = numbers.map(u64::from_le_bytes);
            let (bytes, text, order, group) = (field()?, field()?, field()?, field()?);
            let (piece, text) =
                (*self.0.get(piece as usize)?, if text.is_empty() { bytes } else { text });
            Some(Parcel { piece, is_record: is_record == 1, index, bytes, text, order, group })
        };
        unpack().ok_or_else(damaged)
    }
}

pub fn damaged() -> Failure {
    Failure::Trouble("a temporary file was changed while it was in use".to_owned())
}
