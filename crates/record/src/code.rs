use std::{fmt, str::FromStr};

use crate::Severity;

macro_rules! codes {
    ($($code:ident $name:literal $severity:ident,)*) => {
        /// The kind of a diagnostic. Each has one text in `codes/`, which `das explain` prints and
        /// the manual repeats.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Code {
            $(#[doc = $name] $code,)*
        }

        impl Code {
            /// Every code, in the manual's order.
            pub const ALL: &[Code] = &[$(Code::$code),*];

            /// The name in reports and options.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Code::$code => $name,)*
                }
            }

            /// The severity that it usually has.
            pub const fn severity(self) -> Severity {
                match self {
                    $(Code::$code => Severity::$severity,)*
                }
            }

            /// What it means, in Markdown. The first paragraph is a summary.
            pub const fn explanation(self) -> &'static str {
                match self {
                    $(Code::$code => include_str!(concat!("../codes/", $name, ".md")),)*
                }
            }
        }
    };
}

codes! {
    // Moves
    IllegalMove "illegal-move" Error,
    AmbiguousMove "ambiguous-move" Error,
    WrongSuffix "wrong-suffix" Error,
    UnreadableMove "unreadable-move" Error,
    MissingSuffix "missing-suffix" Warning,
    CaptureMark "capture-mark" Warning,
    CheckMark "check-mark" Warning,
    MoveNumber "move-number" Warning,
    NullMove "null-move" Warning,
    MoveAfterResult "move-after-result" Error,
    PlayAfterDraw "play-after-draw" Warning,
    // Results and tags
    WrongWinner "wrong-winner" Error,
    ResultMismatch "result-mismatch" Warning,
    MissingResult "missing-result" Warning,
    OddResult "odd-result" Warning,
    MalformedTag "malformed-tag" Warning,
    DuplicateTag "duplicate-tag" Warning,
    BadDate "bad-date" Warning,
    BadRating "bad-rating" Warning,
    BadEco "bad-eco" Warning,
    BadTimeControl "bad-time-control" Warning,
    PlyCount "ply-count" Warning,
    BadFen "bad-fen" Error,
    OddFen "odd-fen" Warning,
    UnreachablePosition "unreachable-position" Warning,
    // Games and languages
    UnknownVariant "unknown-variant" Error,
    UnsupportedVariant "unsupported-variant" Warning,
    GuessedVariant "guessed-variant" Note,
    UnknownRuling "unknown-ruling" Error,
    UnknownLanguage "unknown-language" Error,
    AmbiguousLanguage "ambiguous-language" Error,
    GuessedLanguage "guessed-language" Note,
    MixedScripts "mixed-scripts" Warning,
    // Text and files
    UnclosedComment "unclosed-comment" Error,
    NestedComment "nested-comment" Warning,
    BadVariation "bad-variation" Error,
    HiddenMoves "hidden-moves" Warning,
    StrayText "stray-text" Warning,
    LenientReading "lenient-reading" Warning,
    EscapedText "escaped-text" Error,
    NoRecord "no-record" Error,
    LimitExceeded "limit-exceeded" Error,
    TooManyDiagnostics "too-many-diagnostics" Note,
    UndecodableBytes "undecodable-bytes" Error,
    GuessedEncoding "guessed-encoding" Note,
    UnreadableFile "unreadable-file" Error,
    UnwritableRecord "unwritable-record" Error,
    BadJson "bad-json" Error,
    StaleKey "stale-key" Warning,
    UnknownKey "unknown-key" Note,
    BadImport "bad-import" Error,
    // Problems
    NoSolution "no-solution" Error,
    Cook "cook" Error,
    ShortSolution "short-solution" Error,
    SolutionCount "solution-count" Error,
    WrongKey "wrong-key" Error,
    FailedLine "failed-line" Error,
    FalseTry "false-try" Error,
    FalseRefutation "false-refutation" Error,
    Dual "dual" Warning,
    MissingDefence "missing-defence" Warning,
    MissingSolution "missing-solution" Warning,
    RepeatedSolution "repeated-solution" Warning,
    MissingSetPlay "missing-set-play" Warning,
    FalseZugzwang "false-zugzwang" Warning,
    UnstatedRight "unstated-right" Note,
    StartingSide "starting-side" Warning,
    DependsOnRuling "depends-on-ruling" Note,
    NotAProblem "not-a-problem" Warning,
    Unproved "unproved" Error,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Code {
    type Err = String;

    fn from_str(name: &str) -> Result<Code, String> {
        let code = Code::ALL.iter().copied().find(|code| code.name() == name);
        code.ok_or_else(|| "no diagnostic has this code; `das explain` lists them".to_owned())
    }
}
