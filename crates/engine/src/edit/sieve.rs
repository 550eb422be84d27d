//! Few positions of a game are in a book, and asking the book is slow. A sieve lets through only
//! those that may be.

use das_rules::{AnyPosition, Bits, Move, with_position};

/// A Bloom filter of the occupied squares of a book's positions.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Sieve(pub(super) [u8; 1 << 13]);

/// The bytes and bits that stand for a position.
#[inline]
fn marks(position: &AnyPosition) -> impl Iterator<Item = (usize, u8)> {
    let occupied = with_position!(position, position => position.occupied().fold());
    let product = u128::from(occupied) * 0x9e37_79b9_7f4a_7c15;
    let hash = product as u64 ^ (product >> 64) as u64;
    (0..4).map(move |part| {
        let index = (hash >> (16 * part)) as u16;
        (usize::from(index / 8), 1 << (index % 8))
    })
}

impl Default for Sieve {
    fn default() -> Sieve {
        Sieve([0; 1 << 13])
    }
}

impl Sieve {
    pub(super) fn add(&mut self, position: &AnyPosition) {
        marks(position).for_each(|(byte, bit)| self.0[byte] |= bit);
    }

    /// What the book says of the last position of a line that it has.
    pub(super) fn find_last<T>(
        &self,
        start: &AnyPosition,
        line: impl Iterator<Item = Move>,
        look_up: impl Fn(&AnyPosition) -> Option<T>,
    ) -> Option<T> {
        let (mut position, mut likely) = (*start, Vec::with_capacity(16));
        let mut sift = |position: &AnyPosition| {
            if marks(position).fold(true, |all, (byte, bit)| all & (self.0[byte] & bit != 0)) {
                likely.push(*position);
            }
        };
        sift(&position);
        for played in line {
            position.play(played);
            sift(&position);
        }
        likely.iter().rev().find_map(look_up)
    }
}
