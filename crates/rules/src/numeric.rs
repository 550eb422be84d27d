//! The numeric notation of correspondence chess (ICCF), in which `5254` is e2-e4.

use crate::{Notated, Role};

/// What the fifth digit of a promotion stands for, from 1.
pub const NUMBERED_PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

impl Notated {
    /// A move of orthodox chess in numeric notation. A castling is the King's move, as in UCI.
    pub fn numeric(&self) -> String {
        if self.is_null() {
            return "--".to_owned();
        }
        let file = self.castled.map_or(self.to.file, |castled| castled.uci_file);
        let promotion =
            (0..).zip(NUMBERED_PROMOTIONS).find(|it| Some(it.1) == self.raw.promotion());
        let digits = [self.from.file, self.from.rank, file, self.to.rank].into_iter();
        digits.chain(promotion.map(|(digit, _)| digit)).map(|it| char::from(b'1' + it)).collect()
    }
}
