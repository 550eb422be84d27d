//! A position in 128 bits, for tables that must not mistake one position for another.

use crate::{Bits, Man, Position, Rules};

/// Two words for each pair of input words, in each of two lanes.
const KEYS: [[u64; 4]; 8] = {
    let (mut keys, mut index) = ([[0; 4]; 8], 0);
    while index < 32 {
        keys[index / 4][index % 4] =
            scramble(0x9e37_79b9_7f4a_7c15_u64.wrapping_mul(index as u64 + 1));
        index += 1;
    }
    keys
};

const fn scramble(mut word: u64) -> u64 {
    word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

impl<R: Rules> Position<R> {
    /// A hash of all that [`Position::repeats`] compares, and of the variant and its rulings.
    ///
    /// Each half is an NH sum (the universal hash of UMAC) under its own keys, folded to 64 bits.
    #[inline]
    pub fn fingerprint(&self) -> u128 {
        let mut sums = [0_u128; 2];
        let mut add = |keys: &[u64; 4], a: u64, b: u64| {
            for (sum, keys) in sums.iter_mut().zip(keys.as_chunks::<2>().0) {
                let (a, b) = (a.wrapping_add(keys[0]), b.wrapping_add(keys[1]));
                *sum = sum.wrapping_add(u128::from(a) * u128::from(b));
            }
        };
        // Seven pairs of words hold the 104 squares of Das.
        for (men, keys) in self.men.as_ref().as_chunks::<16>().0.iter().zip(&KEYS[..7]) {
            let codes = u128::from_le_bytes(men.map(Man::code));
            add(keys, codes as u64, (codes >> 64) as u64);
        }
        let (unmoved, formed) = self.castling_state();
        // Rights stand on the home ranks and passed squares between them, so they share a set.
        let rights = unmoved | self.en_passant_targets();
        let flags = self.turn as u64
            | u64::from(self.chess960) << 1
            | u64::from(R::DAS) << 2
            | u64::from(self.rulings().slides) << 3;
        add(&KEYS[7], rights.fold(), formed.fold() ^ flags << 16);
        let [high, low] = sums.map(|sum| scramble((sum >> 64) as u64) ^ sum as u64);
        u128::from(high) << 64 | u128::from(low)
    }
}
