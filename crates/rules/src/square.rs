use std::fmt;

/// A square's bit on one variant's bitboards: `rank * size + file`, then the outside squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(pub u8);

/// A square by its name, the same in every variant. Files and ranks count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Coord {
    /// 0 for a; [`Coord::LEFT`] and [`Coord::RIGHT`] for the outside files.
    pub file: u8,
    /// 0 for rank 1.
    pub rank: u8,
}

impl Coord {
    /// The outside file l, where the Amazon starts.
    pub const LEFT: u8 = 10;
    /// The outside file r, where the Centurion starts.
    pub const RIGHT: u8 = 11;

    /// The square on a file and a rank.
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Coord {
        Coord { file, rank }
    }

    /// Reads a name such as `e4`, `j10` or `l1`.
    pub fn parse(name: &str) -> Option<Coord> {
        let mut letters = name.chars();
        let file = Coord::file_of(letters.next()?)?;
        match letters.as_str().as_bytes() {
            [digit @ b'1'..=b'9'] => Some(Coord::new(file, digit - b'1')),
            b"10" => Some(Coord::new(file, 9)),
            _ => None,
        }
    }

    /// The file that a letter names.
    pub const fn file_of(letter: char) -> Option<u8> {
        match letter {
            'a'..='j' => Some(letter as u8 - b'a'),
            'l' => Some(Coord::LEFT),
            'r' => Some(Coord::RIGHT),
            _ => None,
        }
    }

    /// The letter of a file.
    #[inline]
    pub const fn file_letter(file: u8) -> char {
        b"abcdefghijlr????"[(file & 15) as usize] as char
    }

    /// Whether it lies beside the board.
    #[inline]
    pub const fn is_outside(self) -> bool {
        self.file >= Coord::LEFT
    }

    /// Its distance from the a-file, which is -1 for the l-file.
    pub const fn column(self) -> i8 {
        match self.file {
            Coord::LEFT => -1,
            Coord::RIGHT => 10,
            file => file as i8,
        }
    }

    /// Whether it is a dark square, as a1 is.
    pub const fn is_dark(self) -> bool {
        (self.column() + self.rank as i8) & 1 == 0
    }
}

impl fmt::Display for Coord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Coord::file_letter(self.file), u32::from(self.rank) + 1)
    }
}
