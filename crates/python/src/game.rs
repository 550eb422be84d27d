use std::hash::{Hash, Hasher};

use das::{Diagram, Eval, NodeId, NodeMut};
use pyo3::{
    prelude::*,
    types::{PyMappingProxy, PyTuple},
};

use crate::{
    errors::{Error, OrRaise},
    position::{Move, Position, play},
    record::{Record, tag_dict},
};

/// A game as a tree of moves, which can be walked and edited. `str()` gives its PGN.
#[pyclass(module = "das")]
pub struct Game(pub das::Game);

#[pymethods]
impl Game {
    #[new]
    fn new(start: &Position) -> Game {
        Game(das::Game::new(&start.0))
    }

    /// Its tags as they are now. To change them, use `set_tag` and `remove_tag`.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyMappingProxy>> {
        Ok(PyMappingProxy::new(py, tag_dict(py, self.0.tags())?.as_mapping()))
    }

    /// The node before the first move.
    #[getter]
    fn root(own: &Bound<'_, Self>) -> PyResult<Node> {
        Ok(Node { game: own.clone().unbind(), id: own.try_borrow()?.0.root().id() })
    }

    /// The nodes of the main line's moves.
    #[getter]
    fn main_line(own: &Bound<'_, Self>) -> PyResult<Vec<Node>> {
        let node = |node: das::Node<'_>| Node { game: own.clone().unbind(), id: node.id() };
        Ok(own.try_borrow()?.0.main_line().map(node).collect())
    }

    fn set_tag(&mut self, name: &str, value: &str) -> PyResult<()> {
        self.0.set_tag(name, value).or_raise()
    }

    fn remove_tag(&mut self, name: &str) -> PyResult<()> {
        self.0.remove_tag(name).or_raise()
    }

    /// The game as a checked record.
    pub fn to_record(&self) -> PyResult<Record> {
        self.0.to_record().map(Record::from).or_raise()
    }

    fn __str__(&self) -> PyResult<String> {
        Ok(self.to_record()?.0.text().to_owned())
    }

    fn __repr__(&self) -> String {
        format!("<das.Game of {} plies>", self.0.main_line().count())
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Game {
        Game(self.0.clone())
    }

    fn _repr_svg_(&self) -> PyResult<Option<String>> {
        Ok(self.to_record()?._repr_svg_())
    }
}

/// The start of a game, or one move of it with the position after it.
#[pyclass(module = "das", frozen, eq, hash)]
pub struct Node {
    game: Py<Game>,
    id: NodeId,
}

impl PartialEq for Node {
    fn eq(&self, other: &Node) -> bool {
        self.game.is(&other.game) && self.id == other.id
    }
}

impl Hash for Node {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

fn removed() -> PyErr {
    Error::new_err("this node has been removed from its game")
}

impl Node {
    fn look<T>(&self, py: Python<'_>, at: impl FnOnce(das::Node<'_>) -> T) -> PyResult<T> {
        self.game.try_borrow(py)?.0.node(self.id).map(at).ok_or_else(removed)
    }

    fn change<T>(&self, py: Python<'_>, with: impl FnOnce(NodeMut<'_>) -> T) -> PyResult<T> {
        self.game.try_borrow_mut(py)?.0.node_mut(self.id).map(with).ok_or_else(removed)
    }

    fn other(&self, py: Python<'_>, id: NodeId) -> Node {
        Node { game: self.game.clone_ref(py), id }
    }
}

#[pymethods]
impl Node {
    /// The move that leads here; None for the root.
    #[getter]
    fn r#move(&self, py: Python<'_>) -> PyResult<Option<Move>> {
        self.look(py, |node| node.played().map(Move))
    }

    #[getter]
    fn position(&self, py: Python<'_>) -> PyResult<Position> {
        self.look(py, |node| Position(node.position()))
    }

    #[getter]
    fn parent(&self, py: Python<'_>) -> PyResult<Option<Node>> {
        self.look(py, |node| node.parent().map(|parent| self.other(py, parent.id())))
    }

    /// The moves that can follow: the one of its own line first, then the variations.
    #[getter]
    fn children(&self, py: Python<'_>) -> PyResult<Vec<Node>> {
        self.look(py, |node| node.children().map(|child| self.other(py, child.id())).collect())
    }

    #[getter]
    fn comments(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.look(py, |node| node.comments().map(str::to_owned).collect())
    }

    /// The comments that introduce the move, such as those that open a variation.
    #[getter]
    fn comments_before(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.look(py, |node| node.comments_before().map(str::to_owned).collect())
    }

    #[getter]
    fn nags(&self, py: Python<'_>) -> PyResult<Vec<u32>> {
        self.look(py, |node| node.nags().map(u32::from).collect())
    }

    /// The seconds that were left on the mover's clock.
    #[getter]
    fn clock(&self, py: Python<'_>) -> PyResult<Option<f64>> {
        self.look(py, |node| node.clock())
    }

    /// The seconds that the move took.
    #[getter]
    fn elapsed(&self, py: Python<'_>) -> PyResult<Option<f64>> {
        self.look(py, |node| node.elapsed())
    }

    /// White's advantage in pawns.
    #[getter]
    fn eval(&self, py: Python<'_>) -> PyResult<Option<f64>> {
        self.look(
            py,
            |node| if let Some(Eval::Pawns(pawns)) = node.eval() { Some(pawns) } else { None },
        )
    }

    /// Mate in so many moves; negative where Black mates.
    #[getter]
    fn eval_mate(&self, py: Python<'_>) -> PyResult<Option<i32>> {
        self.look(
            py,
            |node| if let Some(Eval::Mate(moves)) = node.eval() { Some(moves) } else { None },
        )
    }

    /// The node after some moves. A new move continues the line if that ends here, and otherwise
    /// starts a variation. If one of the moves is not legal, none is added.
    #[pyo3(signature = (*moves))]
    fn play(&self, py: Python<'_>, moves: &Bound<'_, PyTuple>) -> PyResult<Node> {
        let moves = play(&mut self.position(py)?.0, moves)?;
        let last = |node: NodeMut<'_>| {
            moves.into_iter().try_fold(node, NodeMut::play_move).map(|last| last.id())
        };
        Ok(self.other(py, self.change(py, last)?.or_raise()?))
    }

    fn add_comment(&self, py: Python<'_>, text: &str) -> PyResult<()> {
        self.change(py, |mut node| node.add_comment(text).map(drop))?.or_raise()
    }

    /// Removes its comments, with the clock times and evaluations in them.
    fn clear_comments(&self, py: Python<'_>) -> PyResult<()> {
        self.change(py, |mut node| _ = node.clear_comments())
    }

    fn add_nag(&self, py: Python<'_>, nag: u8) -> PyResult<()> {
        self.change(py, |mut node| _ = node.add_nag(nag))
    }

    fn clear_nags(&self, py: Python<'_>) -> PyResult<()> {
        self.change(py, |mut node| _ = node.clear_nags())
    }

    /// Makes the move the first among its alternatives.
    fn promote(&self, py: Python<'_>) -> PyResult<()> {
        self.change(py, |mut node| _ = node.promote())
    }

    /// Removes the move with all that follows it.
    fn remove(&self, py: Python<'_>) -> PyResult<()> {
        self.change(py, |node| node.remove())
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<String> {
        self.look(py, |node| {
            let squares = node.played().into_iter().flat_map(|it| [it.origin(), it.target()]);
            let diagram = Diagram::new(&node.position()).marked(squares.flatten());
            node.comments().fold(diagram, Diagram::annotated).svg()
        })
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        let name = self.look(py, |node| node.played().map_or("root".to_owned(), |it| it.san()));
        format!("<das.Node {}>", name.as_deref().unwrap_or("removed"))
    }
}
