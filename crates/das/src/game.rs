use das_record::{Key, Outcome, Tree, quote};

use crate::{Error, ErrorKind, Node, NodeId, NodeMut, Position, Record, error::Reason};

/// A game as a tree: its tags, its moves, their variations, and all that is said about them.
///
/// It comes from [`Record::game`] or [`Game::new`], and holds only legal moves.
///
/// A tree has no place for the nesting of variations that start at the same move, so they are
/// written side by side. Of a variation without moves, only the comments are kept.
///
/// ```
/// use das::{Game, Position, Variant};
///
/// let mut game = Game::new(&Position::start(Variant::Chess));
/// game.set_tag("White", "Morphy")?;
/// game.root_mut().play("e4")?.play("e5")?.add_comment("The open game")?;
/// game.root_mut().play("d4")?.add_nag(5);
///
/// let pgn = game.to_record()?.to_pgn().unwrap();
/// assert!(pgn.ends_with("1. e4 (1. d4 $5) 1... e5 {The open game} *\n\n"));
/// # Ok::<(), das::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game(pub(crate) Tree);

impl Game {
    /// A game without moves.
    pub fn new(start: &Position) -> Game {
        Game(Tree::new(start.0))
    }

    /// The node before the first move.
    pub fn root(&self) -> Node<'_> {
        Node::root(&self.0)
    }

    /// The same, to be changed.
    pub fn root_mut(&mut self) -> NodeMut<'_> {
        NodeMut::root(&mut self.0)
    }

    /// The node with this id, unless it has been removed.
    pub fn node(&self, id: NodeId) -> Option<Node<'_>> {
        Node::find(&self.0, id)
    }

    /// The same, to be changed.
    pub fn node_mut(&mut self, id: NodeId) -> Option<NodeMut<'_>> {
        NodeMut::find(&mut self.0, id)
    }

    /// The moves of the main line.
    pub fn main_line(&self) -> impl Iterator<Item = Node<'_>> {
        self.root().line()
    }

    /// The value of the first tag with this name, in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.0.frame().value_named(name)
    }

    /// The names and values of its tags, in their own order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.frame().named_values()
    }

    /// Gives a tag a value, and adds it if it is new. `Result` sets the closing result too.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`] for a name or a value that PGN cannot hold, a result other than
    /// `1-0`, `0-1`, `1/2-1/2` and `*`, and the tags that say how the moves are read, such as `FEN`
    /// and `Variant`.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let refuse = |message: String| Error::new(ErrorKind::Argument, message);
        das_engine::text::check_tag(name, value).map_err(refuse)?;
        if Game::changeable(name)? == Key::Result {
            let outcome = Outcome::from_standard(value).ok_or_else(|| {
                refuse(format!("{} is no result; write 1-0, 0-1, 1/2-1/2 or *", quote(value)))
            })?;
            self.0.set_result(outcome);
        } else {
            self.0.set_tag(name, value);
        }
        Ok(())
    }

    /// Removes every tag of this name.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`] for the tags that say how the moves are read.
    pub fn remove_tag(&mut self, name: &str) -> Result<(), Error> {
        Game::changeable(name).map(|_| self.0.remove_tag(name))
    }

    fn changeable(name: &str) -> Result<Key, Error> {
        match Key::of(name) {
            key if key.governs_moves() => Err(Error::new(
                ErrorKind::Argument,
                format!("the moves depend on the {name} tag; start a new game to change it"),
            )
            .because(Reason::TagGovernsMoves, name)),
            key => Ok(key),
        }
    }

    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub fn result(&self) -> &'static str {
        self.0.frame().result().text()
    }

    /// Sets the result if the main line ends in mate at this node, unless it is a problem.
    #[doc(hidden)]
    pub fn conclude_at(&mut self, id: NodeId) {
        let last = self.main_line().last().filter(|last| last.id() == id);
        let end = last.map(|last| last.position()).filter(Position::is_checkmate);
        if let Some(end) = end.filter(|_| self.0.frame().claim.is_none()) {
            self.0.set_result(Outcome::win_for(!end.0.turn()));
        }
    }

    /// The game as a checked record, which can be written in any format. A problem is replayed and
    /// not proved: to prove it, give [`Record::text`] to a [`Checker`](crate::Checker).
    ///
    /// Changing moves changes no tag. So look at the record's diagnostics: `Result` or `PlyCount` may
    /// no longer fit.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Unwritable`] if it is past the limits of a record.
    pub fn to_record(&self) -> Result<Record, Error> {
        let refuse = |message: String| Error::new(ErrorKind::Unwritable, message);
        let text = das_engine::write::tree(&self.0).map_err(refuse)?;
        match <[Record; 1]>::try_from(crate::Checker::new().proofs(false).check_str(&text)) {
            Ok([record]) => Ok(record),
            Err(_) => Err(refuse("the game's text would not be read as one record".to_owned())),
        }
    }
}
