//! The shape of a solution, before it has met a position.

use std::ops::Range;

use das_record::{
    Diagnostic, Span,
    problem::{self, PlayTree},
};

use super::{pattern::Pattern, tokens::Effect};

/// One written move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub pattern: Pattern,
    pub effect: Effect,
    pub glyph: &'static str,
    pub label: Option<Span>,
    pub span: Span,
}

/// What is played at a node.
#[derive(Clone, Debug, Default)]
pub(super) enum Turn {
    /// The turn passes, for a threat or set play.
    #[default]
    Pass,
    /// A move is left out, or is a bare `~`: a threat may follow, or the answer to every move.
    Unnamed,
    /// Alternatives that share what follows.
    Choices(Vec<Choice>),
}

pub(super) type Tree = PlayTree<Written>;
pub(super) type Node = problem::Node<Written>;

/// What is printed at a node.
#[derive(Debug, Default)]
pub(super) struct Written {
    pub turn: Turn,
    pub span: Span,
    /// Whether it stands after `but`.
    pub is_refutation: bool,
    /// In a series, the moves of the same man before this one that are left out.
    pub skipped: usize,
    /// Whether nothing is printed for it, and its span is that of the next move.
    pub is_left_out: bool,
    pub comments: Vec<Span>,
    pub ply: usize,
}

impl Written {
    /// The moves that are written here.
    pub fn choices(&self) -> &[Choice] {
        if let Turn::Choices(choices) = &self.turn { choices } else { &[] }
    }
}

/// A solution as it was read. Its spans are in the solution's text.
pub(super) struct Outline {
    pub tree: Tree,
    pub diagnostics: Vec<Diagnostic>,
    /// Whether a first move can't be read, so that the number of printed solutions is not known.
    pub has_lost_key: bool,
    /// The tokens that are printed as cooks.
    pub cooks: Vec<Range<usize>>,
}

/// Whether a `but` follows a move.
pub(super) fn is_refuted(tree: &Tree, node: &Node) -> bool {
    tree.after(node).any(|reply| reply.is_refutation)
}
