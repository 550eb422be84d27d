//! A printed solution as a tree, in which a move that is printed twice stands once.

use das_rules::{Kind, Move};

use crate::{Game, Item, ItemKind, Span};

/// A printed move.
#[derive(Debug)]
pub struct Node {
    /// The move.
    pub play: Move,
    /// Its place.
    pub span: Span,
    /// Marked `?`, `??` or `?!`.
    pub is_try: bool,
    /// Marked `!` or `!!`.
    pub is_strong: bool,
    /// Written with `#`.
    pub is_written_as_mate: bool,
    next: Vec<usize>,
}

impl Node {
    /// Whether it is the null move, which carries set play and threats.
    pub fn is_pass(&self) -> bool {
        self.play == Move::NULL
    }

    /// Whether nothing is printed after it.
    pub fn is_last(&self) -> bool {
        self.next.is_empty()
    }
}

/// The play that a record prints.
#[derive(Debug)]
pub struct Printed {
    /// The first stands for the diagram.
    nodes: Vec<Node>,
}

impl Printed {
    /// The tree of a replayed record.
    pub fn of(game: &Game) -> Printed {
        let mut nodes = vec![node(game, Move::NULL, Span::default(), &[])];
        let (mut parent, mut last, mut enclosing) = (0, 0, Vec::new());
        for (at, item) in game.items.iter().enumerate() {
            match item.kind {
                ItemKind::Move(notated) => {
                    let new = node(game, notated.raw, item.span, &game.items[at + 1..]);
                    let is_same = |&old: &usize| {
                        (nodes[old].play, nodes[old].is_try) == (new.play, new.is_try)
                    };
                    parent = last;
                    if let Some(old) = nodes[parent].next.iter().copied().find(is_same) {
                        nodes[old].is_strong |= new.is_strong;
                        if new.is_written_as_mate && !nodes[old].is_written_as_mate {
                            (nodes[old].is_written_as_mate, nodes[old].span) = (true, new.span);
                        }
                        last = old;
                    } else {
                        last = nodes.len();
                        nodes[parent].next.push(last);
                        nodes.push(new);
                    }
                }
                ItemKind::Open => {
                    enclosing.push((parent, last));
                    last = parent;
                }
                ItemKind::Close => (parent, last) = enclosing.pop().unwrap_or_default(),
                _ => {}
            }
        }
        Printed { nodes }
    }

    /// What stands for the diagram.
    pub fn root(&self) -> &Node {
        &self.nodes[0]
    }

    /// The moves that are printed in answer to one.
    pub fn after<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a Node> + Clone {
        node.next.iter().map(|&index| &self.nodes[index])
    }

    /// The first moves that claim to solve: neither tries nor set play.
    pub fn keys(&self) -> impl Iterator<Item = &Node> + Clone {
        self.after(self.root()).filter(|node| !node.is_try && !node.is_pass())
    }

    /// The printed lines, each cut after `plies`.
    pub fn lines(&self, plies: usize) -> Vec<Line<'_>> {
        let (mut lines, mut nodes) = (Vec::new(), Vec::new());
        let mut open = vec![self.after(self.root())];
        while let Some(choices) = open.last_mut() {
            let Some(node) = choices.next() else {
                open.pop();
                nodes.pop();
                continue;
            };
            nodes.push(node);
            if node.is_last() || nodes.len() == plies {
                let moves = nodes.iter().map(|node| node.play).collect();
                lines.push(Line { nodes: nodes.clone(), moves });
                nodes.pop();
            } else {
                open.push(self.after(node));
            }
        }
        lines
    }
}

fn node(game: &Game, play: Move, span: Span, following: &[Item]) -> Node {
    let is_own =
        |item: &&Item| !matches!(item.kind, ItemKind::Move(_) | ItemKind::Open | ItemKind::Close);
    let has = |nags: &[u8]| {
        let mut own = following.iter().take_while(is_own);
        own.any(|item| matches!(item.kind, ItemKind::Nag(nag) if nags.contains(&nag)))
    };
    Node {
        play,
        span,
        is_try: has(&[2, 4, 6]),
        is_strong: has(&[1, 3]),
        is_written_as_mate: game.text(span).ends_with(['#', '‡', '≠']),
        next: Vec::new(),
    }
}

/// A printed line from the diagram, which may stop early.
pub struct Line<'a> {
    /// Its moves as they are printed.
    pub nodes: Vec<&'a Node>,
    /// The same, bare.
    pub moves: Vec<Move>,
}

impl Line<'_> {
    /// Whether a move of it is marked as failing.
    pub fn is_try(&self) -> bool {
        self.nodes.iter().any(|node| node.is_try)
    }

    /// Whether it claims to solve.
    pub fn is_meant(&self) -> bool {
        !self.is_try() && !self.moves.contains(&Move::NULL)
    }
}

/// What tells lines apart. A choice of promotion on the last move makes no other solution.
pub fn essence(line: &[Move]) -> Option<(Move, &[Move])> {
    let (&last, start) = line.split_last()?;
    Some((last.promotion().map_or(last, |_| Move { kind: Kind::Plain, ..last }), start))
}
