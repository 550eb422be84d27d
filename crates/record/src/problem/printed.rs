//! A printed solution as a tree, in which a move that is printed twice stands once.

use std::ops::Deref;

use das_rules::{Kind, Move};

use super::{Node, PlayTree};
use crate::{Game, Item, ItemKind, Span};

/// A printed move that has been replayed.
#[derive(Debug)]
pub struct Played {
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
    /// Said to leave the other side in zugzwang.
    pub is_written_as_zugzwang: bool,
    /// Where a line that ends with it is printed once more.
    pub repeat: Option<Span>,
    ends_line: bool,
}

impl Played {
    /// Whether it is the null move, which carries set play and threats.
    pub fn is_pass(&self) -> bool {
        self.play == Move::NULL
    }
}

/// The play that a record prints.
#[derive(Debug)]
pub struct Printed {
    tree: PlayTree<Played>,
    /// The first moves of a puzzle's side lines, which claim nothing.
    pub side_keys: Vec<Move>,
    is_series: bool,
}

impl Deref for Printed {
    type Target = PlayTree<Played>;

    fn deref(&self) -> &PlayTree<Played> {
        &self.tree
    }
}

impl Printed {
    /// The tree of a replayed record, from its [diagram](Game::diagram) on.
    pub fn of(game: &Game) -> Printed {
        let claim = game.claim.as_ref();
        let is_series = claim.and_then(|it| it.stipulation).is_some_and(|it| it.is_series());
        let tree = PlayTree::new(played(game, Move::NULL, Span::default(), &[]));
        let mut printed = Printed { tree, side_keys: Vec::new(), is_series };
        let main_line = printed.grow(game);
        let nodes = &mut printed.tree;
        let (root, main_line) = match main_line.split_first() {
            Some((&first, rest)) if game.setup_move().is_some() => (first, rest),
            _ => (0, &main_line[..]),
        };
        nodes[0].next = std::mem::take(&mut nodes[root].next);
        if claim.is_some_and(|claim| claim.is_puzzle) {
            printed.side_keys = nodes[0].next.iter().map(|&first| nodes[first].play).collect();
            let mut line = main_line.iter().copied();
            for &at in [0].iter().chain(main_line) {
                nodes[at].next = Vec::from_iter(line.next());
            }
        }
        printed
    }

    /// Adds a record's moves, and returns those of its main line.
    fn grow(&mut self, game: &Game) -> Vec<usize> {
        let (nodes, mut main_line) = (&mut self.tree, Vec::new());
        let (mut parent, mut last, mut enclosing) = (0, 0, Vec::new());
        // The place of the line's last move so far.
        let mut end = None;
        let end_line = |node: &mut Node, end: Option<Span>| {
            node.repeat = node.repeat.or(end.filter(|_| node.ends_line));
            node.ends_line |= end.is_some();
        };
        for (at, item) in game.items.iter().enumerate() {
            match item.kind {
                ItemKind::Move(notated) => {
                    let new = played(game, notated.raw, item.span, &game.items[at + 1..]);
                    let is_same = |&old: &usize| {
                        (nodes[old].play, nodes[old].is_try) == (new.play, new.is_try)
                    };
                    (parent, end) = (last, Some(item.span));
                    if let Some(old) = nodes[parent].next.iter().copied().find(is_same) {
                        nodes[old].is_strong |= new.is_strong;
                        nodes[old].is_written_as_zugzwang |= new.is_written_as_zugzwang;
                        if new.is_written_as_mate && !nodes[old].is_written_as_mate {
                            (nodes[old].is_written_as_mate, nodes[old].span) = (true, new.span);
                        }
                        last = old;
                    } else {
                        last = nodes.add(parent, new);
                    }
                    main_line.extend(enclosing.is_empty().then_some(last));
                }
                ItemKind::Open => {
                    enclosing.push((parent, last, end.take()));
                    last = parent;
                }
                ItemKind::Close => {
                    end_line(&mut nodes[last], end);
                    (parent, last, end) = enclosing.pop().unwrap_or_default();
                }
                _ => {}
            }
        }
        end_line(&mut nodes[last], end);
        main_line
    }

    /// The first moves that claim to solve: neither tries nor set play.
    pub fn keys(&self) -> impl Iterator<Item = &Node> + Clone {
        self.after(self.root()).filter(|node| !node.is_try && !node.is_pass())
    }

    /// The printed lines, each cut after `plies`.
    pub fn lines(&self, plies: usize) -> Vec<Line<'_>> {
        let (mut lines, is_series) = (Vec::new(), self.is_series);
        self.walk((), |node, line, ()| {
            let ends = node.is_last() || line.len() == plies;
            let whole = || Line { nodes: line.to_vec(), moves: moves_of(line), is_series };
            lines.extend(ends.then(whole));
            (!ends).then_some(())
        });
        lines
    }
}

/// The bare moves of a line.
pub fn moves_of(line: &[&Node]) -> Vec<Move> {
    line.iter().map(|node| node.play).collect()
}

fn played(game: &Game, play: Move, span: Span, following: &[Item]) -> Played {
    let is_own =
        |item: &&Item| !matches!(item.kind, ItemKind::Move(_) | ItemKind::Open | ItemKind::Close);
    let has = |nags: &[u8]| {
        let mut own = following.iter().take_while(is_own);
        own.any(|item| matches!(item.kind, ItemKind::Nag(nag) if nags.contains(&nag)))
    };
    let says_zugzwang = |item: &Item| item.kind.is_comment() && is_zugzwang(game.text(item.span));
    Played {
        is_written_as_zugzwang: has(&[22, 23])
            || following.iter().take_while(is_own).any(says_zugzwang),
        repeat: None,
        ends_line: false,
        play,
        span,
        is_try: has(&[2, 4, 6]),
        is_strong: has(&[1, 3]),
        is_written_as_mate: game.text(span).ends_with(['#', '‡', '≠']),
    }
}

/// Only the word by itself is a claim: a sentence may deny it.
fn is_zugzwang(comment: &str) -> bool {
    let word = comment.trim_matches(|sign: char| !sign.is_alphanumeric() && sign != '?');
    ["zugzwang", "zz", "zzw", "blocus", "цугцванг"].contains(&&*word.to_lowercase())
}

/// A printed line from the diagram, which may stop early.
pub struct Line<'a> {
    /// Its moves as they are printed.
    pub nodes: Vec<&'a Node>,
    /// The same, bare.
    pub moves: Vec<Move>,
    is_series: bool,
}

impl Line<'_> {
    /// Whether a move of it is marked as failing.
    pub fn is_try(&self) -> bool {
        self.nodes.iter().any(|node| node.is_try)
    }

    /// Whether it claims to solve.
    pub fn is_meant(&self) -> bool {
        !self.is_try() && !self.is_set_play() && !self.has_gap()
    }

    /// Whether the starter leaves out its first move.
    pub fn is_set_play(&self) -> bool {
        self.moves.first() == Some(&Move::NULL)
    }

    /// Whether a later move is left out. That stands for a tempo move that doesn't exist, and such
    /// a line claims nothing.
    pub fn has_gap(&self) -> bool {
        let mut later = self.moves.iter().enumerate().skip(1);
        later.any(|(ply, &play)| play == Move::NULL && !(self.is_series && ply % 2 == 1))
    }
}

/// What tells lines apart. A choice of promotion on the last move makes no other solution.
pub fn essence(line: &[Move]) -> Option<(Move, &[Move])> {
    let (&last, start) = line.split_last()?;
    Some((last.promotion().map_or(last, |_| Move { kind: Kind::Plain, ..last }), start))
}
