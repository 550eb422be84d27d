//! The names that the command line has for a writer's options.

use std::str::FromStr;

use crate::{Castling, Error, ErrorKind, Format, Notation, Omit};

macro_rules! names {
    ($($kind:ident { $($name:literal => $value:ident),* $(,)? })*) => {$(
        #[doc = concat!("Reads one of", $(" `", $name, "`"),*)]
        impl FromStr for $kind {
            type Err = Error;

            fn from_str(name: &str) -> Result<$kind, Error> {
                // Fails to compile when a value has no name.
                const _: fn($kind) = |value| match value { $($kind::$value)|* => {} };
                match name {
                    $($name => Ok($kind::$value),)*
                    _ => Err(Error::new(
                        ErrorKind::Argument,
                        format!("expected one of {}", [$($name),*].join(", ")),
                    )),
                }
            }
        }
    )*};
}

names! {
    Format {
        "pgn" => Pgn,
        "json" => Json,
        "jsonl" => JsonLines,
        "epd" => Epd,
        "popeye" => Popeye,
        "list" => List,
    }
    Notation {
        "san" => San,
        "lan" => Lan,
        "uci" => Uci,
        "figurine" => Figurine,
        "descriptive" => Descriptive,
        "iccf" => Iccf,
    }
    Castling {
        "das" => Das,
        "letters" => Letters,
        "zeros" => Zeros,
    }
    Omit {
        "comments" => Comments,
        "nags" => Nags,
        "variations" => Variations,
        "tags" => Tags,
        "move-numbers" => MoveNumbers,
        "results" => Results,
        "line-breaks" => LineBreaks,
        "earlier-positions" => EarlierPositions,
    }
}
