//! The shape of a solution, before it has met a position.

use std::ops::Range;

use das_record::{Diagnostic, Span};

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

#[derive(Debug, Default)]
pub(super) struct Node {
    /// Its place among the nodes.
    pub id: usize,
    pub turn: Turn,
    pub span: Span,
    pub next: Vec<usize>,
    /// Whether it stands after `but`.
    pub is_refutation: bool,
    /// In a series, the moves of the same man before this one that are left out.
    pub skipped: usize,
    /// Whether nothing is printed for it, and its span is that of the next move.
    pub is_left_out: bool,
    pub comments: Vec<Span>,
    pub parent: usize,
    pub ply: usize,
}

impl Node {
    /// The moves that are written here.
    pub fn choices(&self) -> &[Choice] {
        if let Turn::Choices(choices) = &self.turn { choices } else { &[] }
    }
}

/// Its spans are in the solution's text.
#[derive(Default)]
pub(super) struct Tree {
    /// The first is the diagram.
    pub nodes: Vec<Node>,
    pub diagnostics: Vec<Diagnostic>,
    /// Whether a first move can't be read, so that the number of printed solutions is not known.
    pub has_lost_key: bool,
    /// The tokens that are printed as cooks.
    pub cooks: Vec<Range<usize>>,
}

impl Tree {
    pub fn root(&self) -> &Node {
        &self.nodes[0]
    }

    pub fn after<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a Node> {
        node.next.iter().map(|&id| &self.nodes[id])
    }

    /// Whether a `but` follows a move.
    pub fn is_refuted(&self, node: &Node) -> bool {
        self.after(node).any(|reply| reply.is_refutation)
    }
}
