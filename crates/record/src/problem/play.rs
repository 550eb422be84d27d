//! The one tree of printed play.

use std::ops::{Deref, DerefMut};

use super::Played;

/// Printed play. `T` is what is known of a move: its words while a solution is being read, and
/// [`Played`] once it has been replayed.
#[derive(Debug)]
pub struct PlayTree<T>(Vec<Node<T>>);

/// A move at its place in a [`PlayTree`].
#[derive(Debug)]
pub struct Node<T = Played> {
    /// Its index, which is 0 for the diagram.
    pub id: usize,
    /// The move that it answers.
    pub parent: usize,
    /// The moves that answer it.
    pub next: Vec<usize>,
    own: T,
}

impl<T> Node<T> {
    /// Whether nothing is printed after it.
    pub fn is_last(&self) -> bool {
        self.next.is_empty()
    }
}

impl<T> PlayTree<T> {
    /// A tree without moves.
    pub fn new(diagram: T) -> Self {
        PlayTree(vec![Node { id: 0, parent: 0, next: Vec::new(), own: diagram }])
    }

    /// Adds a further answer to a move, and returns its index.
    pub fn add(&mut self, parent: usize, own: T) -> usize {
        let id = self.0.len();
        self.0[parent].next.push(id);
        self.0.push(Node { id, parent, next: Vec::new(), own });
        id
    }

    /// What stands for the diagram.
    pub fn root(&self) -> &Node<T> {
        &self.0[0]
    }

    /// The moves that are printed in answer to one.
    pub fn after<'a>(&'a self, node: &'a Node<T>) -> impl Iterator<Item = &'a Node<T>> + Clone {
        node.next.iter().map(|&id| &self.0[id])
    }

    /// Visits each move with the line that ends in it, and with what `visit` made of the move
    /// before. After `None`, the move's answers are passed over.
    pub fn walk<'a, S>(
        &'a self,
        start: S,
        mut visit: impl FnMut(&'a Node<T>, &[&'a Node<T>], &S) -> Option<S>,
    ) {
        let (mut open, mut line) = (vec![(start, self.after(self.root()))], Vec::new());
        while let Some(plies) = open.len().checked_sub(1) {
            let (state, answers) = &mut open[plies];
            let Some(node) = answers.next() else {
                open.pop();
                continue;
            };
            line.truncate(plies);
            line.push(node);
            let next = visit(node, &line, state);
            open.extend(next.map(|state| (state, self.after(node))));
        }
    }
}

impl<T> Deref for Node<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.own
    }
}

impl<T> DerefMut for Node<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.own
    }
}

/// The diagram, and then the moves as they were added.
impl<T> Deref for PlayTree<T> {
    type Target = [Node<T>];

    fn deref(&self) -> &[Node<T>] {
        &self.0
    }
}

impl<T> DerefMut for PlayTree<T> {
    fn deref_mut(&mut self) -> &mut [Node<T>] {
        &mut self.0
    }
}
