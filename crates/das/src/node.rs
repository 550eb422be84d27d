use std::fmt;

use das_record::{Annotation, ItemKind, Tree};

use crate::{Error, ErrorKind, Move, Position};

/// Names a node of one [`Game`](crate::Game) and of its clones, whatever else is added or removed.
/// In any other game it may name an unrelated node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(usize);

/// An engine's opinion of a position, from White's side.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Eval {
    /// An advantage in pawns.
    Pawns(f64),
    /// Mate in so many moves; negative where Black mates.
    Mate(i32),
}

/// The start of a game, or one move of it with the position after it.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree,
    index: usize,
    own: &'a das_record::Node,
}

impl<'a> Node<'a> {
    pub(crate) fn root(tree: &'a Tree) -> Node<'a> {
        Node { tree, index: Tree::ROOT, own: tree.root() }
    }

    pub(crate) fn find(tree: &'a Tree, NodeId(index): NodeId) -> Option<Node<'a>> {
        tree.node(index).map(|own| Node { tree, index, own })
    }

    /// What finds it again after the game was changed.
    pub fn id(self) -> NodeId {
        NodeId(self.index)
    }

    /// The move that leads here. The root has none.
    pub fn played(self) -> Option<Move> {
        self.own.played().copied().map(Move)
    }

    /// The position here. It is replayed from the start, so a walk through a long game is quicker
    /// with [`Record::positions`](crate::Record::positions) or [`Position::play_move`].
    pub fn position(self) -> Position {
        Position(self.tree.position(self.index))
    }

    /// The node before it.
    pub fn parent(self) -> Option<Node<'a>> {
        Node::find(self.tree, NodeId(self.own.parent()?))
    }

    /// The moves that can follow: the one of its own line first, then the variations.
    pub fn children(self) -> impl Iterator<Item = Node<'a>> {
        self.own.children().iter().filter_map(move |&child| Node::find(self.tree, NodeId(child)))
    }

    /// The moves that follow it in its own line.
    pub fn line(self) -> impl Iterator<Item = Node<'a>> {
        std::iter::successors(self.children().next(), |node| node.children().next())
    }

    /// The comments after the move, or for the root those before the first move. Commands such as
    /// `[%clk 0:03:00]` are a part of their text.
    pub fn comments(self) -> impl Iterator<Item = &'a str> {
        comments(&self.own.after)
    }

    /// The comments that introduce the move, such as those that open a variation.
    pub fn comments_before(self) -> impl Iterator<Item = &'a str> {
        comments(&self.own.before)
    }

    /// The numbers of its NAGs, however they were spelled: `!` is 1, and `?` is 2.
    pub fn nags(self) -> impl Iterator<Item = u8> {
        self.own.after.iter().filter_map(|annotation| match annotation.kind {
            ItemKind::Nag(nag) => Some(nag),
            _ => None,
        })
    }

    /// The seconds that were left on the mover's clock, by `[%clk]`.
    pub fn clock(self) -> Option<f64> {
        self.own.readings().clk
    }

    /// The seconds that the move took, by `[%emt]` or an engine's comment.
    pub fn elapsed(self) -> Option<f64> {
        self.own.readings().emt
    }

    /// The evaluation, by `[%eval]` or an engine's comment.
    pub fn eval(self) -> Option<Eval> {
        let readings = self.own.readings();
        readings.eval.map(Eval::Pawns).or(readings.eval_mate.map(Eval::Mate))
    }
}

fn comments(annotations: &[Annotation]) -> impl Iterator<Item = &str> {
    annotations.iter().filter(|own| own.is_comment()).map(|comment| comment.text.trim())
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node").field("id", &self.id()).field("played", &self.played()).finish()
    }
}

/// A node that can be changed. Playing a move steps on to that move's node.
pub struct NodeMut<'a> {
    tree: &'a mut Tree,
    index: usize,
    /// Kept from move to move, so that building a line takes time in proportion to it.
    position: Option<Position>,
}

impl<'a> NodeMut<'a> {
    pub(crate) fn root(tree: &'a mut Tree) -> NodeMut<'a> {
        NodeMut { tree, index: Tree::ROOT, position: None }
    }

    pub(crate) fn find(tree: &'a mut Tree, NodeId(index): NodeId) -> Option<NodeMut<'a>> {
        tree.node(index).is_some().then_some(NodeMut { tree, index, position: None })
    }

    /// What finds it again.
    pub fn id(&self) -> NodeId {
        NodeId(self.index)
    }

    fn position(&mut self) -> &Position {
        self.position.get_or_insert_with(|| Position(self.tree.position(self.index)))
    }

    /// Steps on by a move that [`Position::find_move`] finds. A new move continues the line if that
    /// ends here, and otherwise starts a variation.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Move`], with the reason why the text names no single legal move.
    pub fn play(mut self, written: &str) -> Result<NodeMut<'a>, Error> {
        let played = self.position().find_move(written)?;
        self.play_move(played)
    }

    /// The same for a [`Move`].
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Move`] if it is not legal here.
    pub fn play_move(mut self, played: Move) -> Result<NodeMut<'a>, Error> {
        let legal = self.position().legal(played)?;
        let before = self.position().0;
        let index = self.tree.play(self.index, before.notate(legal)).unwrap_or(self.index);
        Ok(NodeMut { tree: self.tree, index, position: Some(Position(before.after(legal))) })
    }

    fn change(&mut self, change: impl FnOnce(&mut das_record::Node)) -> &mut Self {
        self.tree.annotate(self.index, change);
        self
    }

    /// Adds a comment after the move.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`] for a text that PGN cannot hold in braces.
    pub fn add_comment(&mut self, text: &str) -> Result<&mut Self, Error> {
        das_engine::text::check_comment(text)
            .map_err(|message| Error::new(ErrorKind::Argument, message))?;
        let comment = Annotation { kind: ItemKind::Comment, text: text.to_owned() };
        Ok(self.change(|node| node.after.push(comment)))
    }

    /// Puts one comment in place of those after the move, or none if the text is blank. The clock
    /// times and evaluations in them go too; [`NodeMut::add_comment`] keeps them.
    ///
    /// # Errors
    ///
    /// As [`NodeMut::add_comment`], and then nothing is changed.
    pub fn set_comment(&mut self, text: &str) -> Result<&mut Self, Error> {
        das_engine::text::check_comment(text)
            .map_err(|message| Error::new(ErrorKind::Argument, message))?;
        self.change(|node| node.after.retain(|own| !own.is_comment()));
        if text.trim().is_empty() { Ok(self) } else { self.add_comment(text) }
    }

    /// Removes the comments before and after the move, with the clock times and evaluations in them.
    pub fn clear_comments(&mut self) -> &mut Self {
        self.change(|node| {
            node.before.retain(|own| !own.is_comment());
            node.after.retain(|own| !own.is_comment());
        })
    }

    /// Adds a NAG, unless the move has it.
    pub fn add_nag(&mut self, nag: u8) -> &mut Self {
        self.change(|node| node.add_nag(nag))
    }

    /// Removes the NAGs.
    pub fn clear_nags(&mut self) -> &mut Self {
        self.change(|node| node.after.retain(|own| !matches!(own.kind, ItemKind::Nag(_))))
    }

    /// Makes the move the first among its alternatives, so that its line goes on with it.
    pub fn promote(&mut self) -> &mut Self {
        self.tree.promote(self.index);
        self
    }

    /// Removes the move with all that follows it. The root stays.
    pub fn remove(self) {
        self.tree.remove(self.index);
    }
}

impl fmt::Debug for NodeMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NodeMut").field("id", &self.id()).finish_non_exhaustive()
    }
}
