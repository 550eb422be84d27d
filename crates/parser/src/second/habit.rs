//! The habits that a second reading forgives, and the warning for each.

use das_record::{Code, Diagnostic, Span, quote};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Habit {
    Time,
    Symbol,
    LostSpace,
    LowerCase,
    Continuation,
}

impl Habit {
    pub(super) fn warning(self, text: &str, span: Span, count: usize) -> Diagnostic {
        let word = quote(span.of(text));
        let (message, help) = match self {
            Habit::Time => {
                (format!("{word} is read as a time, and kept as a comment"), "put times in braces")
            }
            Habit::Symbol => (
                format!("{word} is read as one of Scid's annotation symbols"),
                "export the game with NAGs in place of symbols",
            ),
            Habit::LostSpace => (
                format!("a space is missing after {word}"),
                "put a space between moves, and before each move number",
            ),
            Habit::LowerCase => (
                "piece letters are written in lower case".to_owned(),
                "write a piece's letter as a capital",
            ),
            Habit::Continuation => (
                "this variation goes on from the last move, and does not replace it".to_owned(),
                "start it with that move",
            ),
        };
        let label = if count > 1 { format!("the first of {count}") } else { String::new() };
        Diagnostic::new(Code::LenientReading, span, message)
            .label(label)
            .help(format!("{help}; `das fmt` writes standard PGN"))
    }
}
