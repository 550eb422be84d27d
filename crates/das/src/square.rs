use std::{fmt, str::FromStr};

use das_record::quote;
use das_rules::Coord;

use crate::{Error, ErrorKind};

/// A square by its name, the same on every board: `e4`, `j10`, or in Das chess one of the four
/// beside the board, `l1`, `r1`, `l10` and `r10`.
///
/// ```
/// let square: das::Square = "j10".parse()?;
/// assert_eq!((square.file(), square.rank()), ('j', 10));
/// # Ok::<(), das::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(pub(crate) Coord);

impl Square {
    /// The square on a file and a rank, if some board has it.
    pub fn new(file: char, rank: u8) -> Option<Square> {
        let coord = Coord::new(Coord::file_of(file)?, rank.checked_sub(1)?);
        let exists = if coord.is_outside() { matches!(rank, 1 | 10) } else { rank <= 10 };
        exists.then_some(Square(coord))
    }

    /// The letter of its file.
    pub fn file(self) -> char {
        Coord::file_letter(self.0.file)
    }

    /// Its rank, from 1.
    pub fn rank(self) -> u8 {
        self.0.rank + 1
    }

    /// Whether it lies beside the board.
    pub fn is_outside(self) -> bool {
        self.0.is_outside()
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(name: &str) -> Result<Square, Error> {
        let named = Coord::parse(name).map(Square);
        named.and_then(|square| Square::new(square.file(), square.rank())).ok_or_else(|| {
            let message = format!("{} is no square; write one like e4, j10 or l1", quote(name));
            Error::new(ErrorKind::Argument, message)
        })
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Square({self})")
    }
}
