//! A composed problem with its twins, as Popeye input and olive files both describe it.

mod board;
mod play;
mod records;

use std::collections::BTreeSet;

use das_record::{
    Code, Diagnostic, Span, cap, limits,
    problem::{is_condition, without_starter},
};
use das_rules::{Color, Coord};

pub(crate) use self::board::{Board, Kind, Piece};
use crate::{tags::Tags, unquoted::Unquoted};

/// The most twins of one problem.
const MOST_TWINS: usize = 250;

/// What a twin can change.
#[derive(Clone, Debug, Default)]
pub(crate) struct Diagram {
    pub board: Board,
    pub stipulation: Option<(String, Span)>,
    /// The fairy conditions.
    pub conditions: Conditions,
    /// The side that is said to start, as in `#2 by Black`.
    pub starter: Option<Color>,
}

impl Diagram {
    /// Sets the stipulation, and the side that its last words name.
    pub fn stipulate(&mut self, text: &str, span: Span) {
        let (text, starter) = without_starter(text);
        (self.stipulation, self.starter) = (Some((text.to_owned(), span)), starter);
    }

    /// Whether it is the same problem as another.
    pub fn repeats(&self, other: &Diagram) -> bool {
        let texts = |it: &Diagram| {
            [&it.stipulation, &it.conditions.0].map(|text| Some(text.as_ref()?.0.to_lowercase()))
        };
        self.board.0 == other.board.0
            && self.starter == other.starter
            && texts(self) == texts(other)
    }
}

/// Rules that we don't have, and the place of the first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Conditions(Option<(String, Span)>);

impl Conditions {
    pub fn add(&mut self, condition: &str, span: Span) {
        if !is_condition(condition) {
            return;
        }
        let (text, _) = self.0.get_or_insert_with(|| (String::new(), span));
        let separator = if text.is_empty() { "" } else { "; " };
        text.push_str(separator);
        text.push_str(&condition.replace(['\r', '\n', '\t'], " "));
    }
}

/// A position of its own that is derived from the diagram.
#[derive(Clone, Debug)]
pub(crate) struct Twin {
    /// `b`
    pub label: String,
    /// `Move b4 f3`; empty for the diagram itself.
    pub changes: String,
    pub span: Span,
    pub diagram: Diagram,
}

/// Which sides are to fulfil the stipulation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Roles {
    #[default]
    Usual,
    /// Half duplex.
    Swapped,
    /// Duplex.
    Both,
}

/// The options that bear on the answer.
#[derive(Debug, Default)]
pub(crate) struct Options {
    pub roles: Roles,
    /// Help play lacks its first half move.
    pub white_to_play: bool,
    /// Where it is said that the key has been played.
    pub post_key_play: Option<Span>,
    /// The squares whose men may not castle.
    pub no_castling: BTreeSet<Coord>,
    /// The square that a pawn has just passed.
    pub passed: Option<Coord>,
    /// Options whose rules we don't have.
    pub foreign: Conditions,
}

/// One entry of a file.
#[derive(Debug, Default)]
pub(crate) struct Problem {
    pub tags: Tags,
    pub diagram: Diagram,
    /// Where the men are listed.
    pub board_span: Option<Span>,
    pub options: Options,
    /// Every position to solve, the diagram too unless it is a zero position; or none but it.
    pub twins: Vec<Twin>,
    /// The number of solutions, as the `Solutions` tag has it.
    pub solutions: Option<(String, Span)>,
    pub solution: Option<Unquoted>,
    diagnostics: Vec<Diagnostic>,
    /// Whether an error leaves in doubt what the problem is, so that no verdict may be given.
    is_in_doubt: bool,
}

/// An error in an entry.
pub(crate) fn fault(span: Span, message: impl Into<String>, help: &str) -> Box<Diagnostic> {
    Box::new(Diagnostic::new(Code::BadImport, span, message).help(help))
}

/// What reading a part of an entry gives.
pub(crate) type Read<T = ()> = Result<T, Box<Diagnostic>>;

impl Problem {
    /// Notes the outcome of reading something that the problem depends on.
    pub fn check(&mut self, outcome: Read) {
        if let Err(fault) = outcome {
            self.is_in_doubt = true;
            self.report(*fault);
        }
    }

    /// Notes something that has one sensible reading.
    pub fn warn(&mut self, span: Span, message: impl Into<String>, help: &str) {
        self.report(fault(span, message, help).warning());
    }

    /// Notes a fault that leaves the problem itself clear.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        let is_limit = |diagnostic: &Diagnostic| diagnostic.code == Code::LimitExceeded;
        if is_limit(&diagnostic) && self.diagnostics.last().is_some_and(is_limit) {
            return;
        }
        cap::push(&mut self.diagnostics, diagnostic);
    }

    /// Makes the diagram the first of the twins.
    pub fn solve_diagram_too(&mut self, span: Span) {
        let (label, diagram) = ("a".to_owned(), self.diagram.clone());
        self.twins.push(Twin { label, changes: String::new(), span, diagram });
    }

    /// Refuses a twin that would be one too many.
    pub fn room_for_twin(&self, span: Span) -> Read {
        let texts = [&self.diagram.conditions.0, &self.diagram.stipulation];
        let last = self.twins.last().map(|twin| &twin.diagram);
        let inherited = last.into_iter().flat_map(|last| [&last.conditions.0, &last.stipulation]);
        let copied: usize = inherited.chain(texts).flatten().map(|(text, _)| text.len()).sum();
        if self.twins.len() < MOST_TWINS && copied < limits::RECORD_BYTES / MOST_TWINS {
            return Ok(());
        }
        Err(Box::new(too_many_twins(span)))
    }
}

fn too_many_twins(span: Span) -> Diagnostic {
    let megabytes = limits::RECORD_BYTES >> 20;
    let fault = format!("the twins are more than {MOST_TWINS}, or longer than {megabytes} MiB");
    Diagnostic::new(Code::LimitExceeded, span, fault).help("split the entry")
}
