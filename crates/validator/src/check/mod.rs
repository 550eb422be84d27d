//! The checks, one a file. What each code means is told in `das-record`'s `codes/`.

mod date;
mod draw;
mod duplicate_tag;
mod escaped;
mod failed_move;
mod fen;
mod guesses;
mod loose;
mod marks;
mod mending;
mod mistyped;
mod numbering;
mod ply_count;
mod result;
mod structure;
mod tag_values;

use das_parser::{Kind, Loose, Record, Spelling, Token};
use das_record::{
    Code, Diagnostic, Span,
    problem::{Numbering, Stipulation},
};
use das_rules::{AnyPosition, CastlingStyle, Color, Move, Position, Rules, Unresolved};
pub use date::fault as date_fault;
pub(crate) use escaped::{check as escaped_text, name_html};
pub(crate) use failed_move::not_for_das;
pub(crate) use fen::check as fen;
pub(crate) use guesses::{guessed_language, guessed_variant};
pub(crate) use mending::each_fix;

use crate::{
    notice::{About, Notice},
    replay::{Reading, Replayed},
    suggest::{Named, near_misses},
};

/// A record with its replay.
pub(crate) struct Case<'a> {
    pub(crate) text: &'a str,
    pub(crate) record: &'a Record,
    pub(crate) reading: Reading<'a>,
    pub(crate) replayed: &'a Replayed,
    /// The position after the main line's last legal move.
    pub(crate) end: &'a AnyPosition,
    /// Whether to search for what a failed move was meant to be.
    pub(crate) suggests: bool,
    /// Its stipulation, which tells how its moves are numbered.
    pub(crate) asked: Option<Stipulation>,
}

impl Case<'_> {
    pub(crate) fn token(&self, index: usize) -> Token {
        let missing = Token { span: Span::default(), kind: Kind::Unreadable };
        self.record.tokens.get(index).copied().unwrap_or(missing)
    }

    /// The position after a line of legal moves.
    fn after(&self, line: &[Move]) -> AnyPosition {
        line.iter().fold(*self.reading.start, |position, &legal| position.after(legal))
    }

    /// A legal move in the record's own notation. `line` led to its position.
    pub(crate) fn spell<R: Rules>(
        &self,
        position: &Position<R>,
        line: &[Move],
        legal: Move,
    ) -> String {
        match self.record.spelling {
            Spelling::Algebraic => {
                position.notate(legal).spelled(self.reading.alphabet.language.letters())
            }
            Spelling::Descriptive => position.describe(legal, line, CastlingStyle::Letters),
            Spelling::Numeric => position.notate(legal).numeric(),
        }
    }

    /// The move number of a ply, and who plays it.
    fn turn(&self, ply: u32) -> (u32, Color) {
        let (ply, starter) = (ply.saturating_sub(1) as usize, self.reading.start.turn());
        let side = if ply.is_multiple_of(2) { starter } else { !starter };
        (self.numbering().move_of(ply) as u32, side)
    }

    fn numbering(&self) -> Numbering {
        Numbering::in_diagnostics(self.asked, self.reading.start)
    }

    /// The number of a ply, as `14.` or `14...`.
    pub(crate) fn number(&self, ply: u32) -> String {
        self.numbering().number(ply.saturating_sub(1) as usize)
    }

    /// The text of a notice's token.
    fn word(&self, notice: &Notice) -> &str {
        self.token(notice.token).span.of(self.text)
    }

    /// A diagnostic at a notice's token.
    fn at(&self, notice: &Notice, code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, self.token(notice.token).span, message)
    }

    /// The same, with a message that names the move and goes on with `fault`.
    fn about(&self, notice: &Notice, code: Code, fault: &str) -> Diagnostic {
        self.at(notice, code, format!("{} {fault}", self.written(notice)))
    }

    /// A move as it was written, with its number.
    pub(crate) fn written(&self, notice: &Notice) -> String {
        format!("{} {}", self.number(notice.ply), self.word(notice))
    }
}

/// The checks that need no replay.
#[inline]
pub(crate) fn tags(text: &str, record: &Record, out: &mut Vec<Diagnostic>) {
    date::check(text, record, out);
    tag_values::check(text, record, out);
    if record.repeats_tags {
        duplicate_tag::check(text, record, out);
    }
}

/// The checks of the moves and of what depends on them.
#[inline]
pub(crate) fn replay(case: &Case<'_>, out: &mut Vec<Diagnostic>) {
    if !case.replayed.notices.is_empty() {
        notices(case, out);
    }
    if !case.reading.is_problem {
        draw::check(case, out);
        result::check(case, out);
    }
    ply_count::check(case, out);
}

fn notices(case: &Case<'_>, out: &mut Vec<Diagnostic>) {
    /// Suggestions cost more than all else, so only a record's first failures get them.
    const MOST_SEARCHES: usize = 3;
    let mut searches = if case.suggests { MOST_SEARCHES } else { 0 };
    let mut notices = case.replayed.notices.iter().peekable();
    let mut cause = None;
    // An unclosed comment swallows the `)` of its variation.
    let is_text_whole = !case.record.has_error();
    while let Some(notice) = notices.next() {
        let is_its_cause =
            |next: &&Notice| is_text_whole && structure::explains(case, next, notice);
        if let Some(open) = notices.next_if(is_its_cause) {
            out.push(structure::overrun_variation(case, open, notice).at_ply(open.ply));
            continue;
        }
        let (kind, mut named) = (case.token(notice.token).kind, Named::default());
        let mut diagnostic = match &notice.about {
            About::Unresolved { line, san, fault } => match (case.record.loose(kind), fault) {
                (Some(_), Unresolved::Ambiguous(fits)) => {
                    loose::ambiguous(case, notice, line, fits)
                }
                (Some(Loose::Described(said)), _) => {
                    loose::illegal(case, notice, line, said, &mut named)
                }
                _ => failed_move::unresolved(case, notice, line, san, fault, &mut named),
            },
            About::Settled { line, fits } => loose::settled(case, notice, line, fits),
            About::UnknownLetter(glyph) => failed_move::unknown_letter(case, notice, *glyph),
            About::Unreadable => failed_move::unreadable(case, notice),
            About::CaptureMark(notated) => marks::capture(case, notice, notated),
            About::MissingSuffix(notated) => marks::suffix(case, notice, notated),
            About::CheckMark(mark, ruling) => marks::check(case, notice, *mark, *ruling),
            About::Number { number, is_black } => {
                numbering::wrong_number(case, notice, *number, *is_black)
            }
            About::TwoReadings { own, other } => guesses::two_readings(case, notice, own, other),
            About::NullMove => structure::null_move(case, notice),
            About::VariationWithoutMove => structure::variation_without_move(case, notice),
            About::UnopenedVariation => structure::unopened_variation(case, notice),
            About::UnclosedVariation if !is_text_whole => continue,
            About::UnclosedVariation => structure::unclosed_variation(case, notice),
            About::Fragment => structure::fragment(case, notice),
            About::MoveAfterResult => structure::move_after_result(case, notice),
        };
        if notices.peek().is_some_and(|next| numbering::explains(case, notice, next)) {
            cause = Some(diagnostic.message);
            continue;
        }
        let is_failure = matches!(
            notice.about,
            About::Unresolved { .. } | About::UnknownLetter(_) | About::Unreadable
        ) && !failed_move::has_a_reading(case, notice);
        let (cause, help) = (cause.take(), is_failure.then(|| mistyped::help(case, notice)));
        if let Some(help) = help.flatten() {
            out.push(diagnostic.help(help).at_ply(notice.ply));
            continue;
        }
        let gap = cause.map(|cause| format!("a move may be missing or doubled: {cause}"));
        diagnostic.notes.extend(gap);
        // A loose move that is ambiguous has no slip in it, and its candidates are listed.
        let is_open = diagnostic.code == Code::AmbiguousMove && matches!(kind, Kind::Loose { .. });
        if is_failure && !is_open && searches > 0 {
            searches -= 1;
            near_misses(case, notice.token, &named, &mut diagnostic);
        }
        out.push(diagnostic.at_ply(notice.ply));
    }
}
