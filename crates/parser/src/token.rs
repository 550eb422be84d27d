use std::ops::Range;

use das_record::{Glyph, Outcome, Span};
use das_rules::{Coord, Role, Side};

/// One thing in a record besides its tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// Its place; for a comment or a `%` line, the text without the delimiters.
    pub span: Span,
    /// What it is.
    pub kind: Kind,
}

impl Token {
    /// Its place in its record's text, with the delimiters of a comment.
    pub fn extent(&self, text: &str) -> Range<usize> {
        let Range { start, end } = self.span.range();
        let around =
            (start.checked_sub(1).and_then(|at| text.as_bytes().get(at)), text.as_bytes().get(end));
        match (self.kind, around) {
            (Kind::Comment, (Some(b'{'), Some(b'}'))) => start - 1..end + 1,
            (Kind::LineComment, (Some(b';'), _)) | (Kind::Escape, (Some(b'%'), _)) => {
                start - 1..end
            }
            _ => start..end,
        }
    }
}

/// The kinds of [`Token`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8, align(8))]
pub enum Kind {
    /// A man's move.
    Move(Spelled),
    /// A castling.
    Castle {
        /// From `O-O` or `O-O-O`.
        side: Option<Side>,
        /// From `KS`, `KR`, `KT` or `KF`.
        partner: Option<Role>,
        /// Its check mark.
        flags: Flags,
    },
    /// A move that may fit several legal ones. Only a second reading has these.
    Loose {
        /// Its punctuation.
        flags: Flags,
        /// Where its record [keeps](crate::Record::loose) what it says.
        index: u32,
    },
    /// A null move.
    Null,
    /// A move number.
    Number {
        /// Whether an ellipsis says that Black moves.
        black: bool,
        /// The number.
        value: u32,
    },
    /// A NAG, however it was spelled.
    Nag(u8),
    /// `{…}`
    Comment,
    /// `;…`
    LineComment,
    /// A line that starts with `%`.
    Escape,
    /// A line of text between records; an empty one stands for blank lines.
    Prose,
    /// `(`
    Open,
    /// `)`
    Close,
    /// A result that does not end the record.
    Result(Outcome),
    /// A word that is none of these.
    Unreadable,
}

impl Kind {
    /// Whether it takes a turn.
    #[inline]
    pub fn is_move(&self) -> bool {
        matches!(self, Kind::Move(_) | Kind::Castle { .. } | Kind::Loose { .. } | Kind::Null)
    }

    /// The flags of a move or a castling.
    #[inline]
    pub fn flags(&self) -> Flags {
        match *self {
            Kind::Move(Spelled { flags, .. })
            | Kind::Castle { flags, .. }
            | Kind::Loose { flags, .. } => flags,
            _ => Flags::NONE,
        }
    }
}

/// The parts of a move as they were typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spelled {
    /// The mover's letter.
    pub letter: Glyph,
    /// The origin's file, or [`Written::ANY`](das_rules::Written::ANY).
    pub from_file: u8,
    /// The origin's rank, or `ANY`.
    pub from_rank: u8,
    /// The target, whose rank is `ANY` in a short pawn capture.
    pub to: Coord,
    /// The letter after the target: a promotion, a suffix, or a rider's letter in coordinates.
    pub last: Glyph,
    /// The punctuation.
    pub flags: Flags,
}

/// The check mark as it was typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Marked {
    None,
    Check,
    Mate,
    /// `++`, which writers use for a double check and for mate.
    Double,
}

/// The punctuation of a move. The low two bits are its [`Marked`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flags(u8);

impl Flags {
    /// Nothing.
    pub const NONE: Flags = Flags(0);
    /// It is marked as a capture.
    pub const CAPTURE: Flags = Flags(4);
    /// A dash stands before the target.
    pub const DASH: Flags = Flags(8);
    /// The last letter is set off as a promotion, as by `=`.
    pub const PROMOTES: Flags = Flags(16);
    /// The last letter is in lower case.
    pub const LOWER_CASE: Flags = Flags(32);
    /// It is marked `e.p.`
    pub const EN_PASSANT: Flags = Flags(64);
    /// The check mark stands apart, outside the token's span.
    pub const DETACHED_MARK: Flags = Flags(128);

    /// Whether one of these flags is set.
    #[inline(always)]
    pub const fn has(self, flags: Flags) -> bool {
        self.0 & flags.0 != 0
    }

    /// Both sets of flags.
    #[inline(always)]
    #[must_use]
    pub const fn with(self, flags: Flags) -> Flags {
        Flags(self.0 | flags.0)
    }

    /// The check mark.
    #[inline(always)]
    pub const fn mark(self) -> Marked {
        match self.0 & 3 {
            0 => Marked::None,
            1 => Marked::Check,
            2 => Marked::Mate,
            _ => Marked::Double,
        }
    }

    pub(crate) const fn of_mark(mark: Marked) -> Flags {
        Flags(mark as u8)
    }
}
