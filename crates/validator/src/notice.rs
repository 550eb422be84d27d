//! What a replay meets. A notice is cheap; only those of the chosen reading become diagnostics.

use das_record::Glyph;
use das_rules::{Mark, Move, Notated, San, Unresolved};

#[derive(Clone, Debug)]
pub(crate) struct Notice {
    /// The index of the token that it is about.
    pub(crate) token: usize,
    /// The ply of the move there, from 1.
    pub(crate) ply: u32,
    pub(crate) about: About,
}

#[derive(Clone, Debug)]
pub(crate) enum About {
    /// The move names no single legal move after the moves of `line`.
    Unresolved {
        line: Vec<Move>,
        san: San,
        fault: Unresolved,
    },
    /// The move fits all of these, and the later moves speak for the first.
    Settled {
        line: Vec<Move>,
        fits: Vec<Move>,
    },
    UnknownLetter(Glyph),
    Unreadable,
    VariationWithoutMove,
    UnopenedVariation,
    UnclosedVariation,
    MoveAfterResult,
    /// Moves without tags whose first number is not that of a game's first move.
    Fragment,
    CaptureMark(Notated),
    MissingSuffix(Notated),
    /// The right mark, and the ruling without which the written one might be right.
    CheckMark(Mark, Option<&'static str>),
    /// The number differs from this one, which the move has.
    Number {
        number: u32,
        is_black: bool,
    },
    NullMove,
    /// A look-alike letter allows this other move too.
    TwoReadings {
        own: Notated,
        other: Notated,
    },
}

impl About {
    pub(crate) fn is_error(&self) -> bool {
        !matches!(
            self,
            About::CaptureMark(_)
                | About::MissingSuffix(_)
                | About::CheckMark(..)
                | About::Number { .. }
                | About::Settled { .. }
                | About::NullMove
                | About::TwoReadings { .. }
        )
    }
}
