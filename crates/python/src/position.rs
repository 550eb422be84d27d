use std::collections::BTreeMap;

use das::{Color, Diagram, Role, Rulings, Solver, Variant};
use pyo3::{
    prelude::*,
    types::{PyString, PyTuple},
};

use crate::errors::{self, OrRaise, interruptibly, named, wrong_type};

fn color_name(color: Color) -> &'static str {
    if color == Color::White { "white" } else { "black" }
}

/// A legal move. Kinds of men are their English letters, and squares their names.
#[pyclass(module = "das", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Move(pub das::Move);

/// Plays moves, or texts that name them, and gives those that were played.
pub fn play(position: &mut das::Position, moves: &Bound<'_, PyTuple>) -> PyResult<Vec<das::Move>> {
    let play = |given: Bound<'_, PyAny>| match (given.cast::<Move>(), given.cast::<PyString>()) {
        (Ok(given), _) => position.play_move(given.get().0).map(|()| given.get().0).or_raise(),
        (_, Ok(written)) => position.play(written.to_str()?).or_raise(),
        _ => Err(wrong_type(&given, "a das.Move or a str")),
    };
    moves.iter().map(play).collect()
}

#[pymethods]
impl Move {
    #[getter]
    fn san(&self) -> String {
        self.0.san()
    }

    #[getter]
    fn uci(&self) -> String {
        self.0.uci()
    }

    #[getter]
    fn color(&self) -> &'static str {
        color_name(self.0.color())
    }

    /// The man that moves; None for a null move.
    #[getter]
    fn piece(&self) -> Option<char> {
        self.0.role().map(Role::letter)
    }

    #[getter]
    fn origin(&self) -> Option<String> {
        self.0.origin().map(|square| square.to_string())
    }

    #[getter]
    fn target(&self) -> Option<String> {
        self.0.target().map(|square| square.to_string())
    }

    /// The man that it captures.
    #[getter]
    fn capture(&self) -> Option<char> {
        self.0.capture().map(|piece| piece.role().letter())
    }

    #[getter]
    fn promotion(&self) -> Option<char> {
        self.0.promotion().map(Role::letter)
    }

    /// "T" or "F", where a horse boards a Ship.
    #[getter]
    fn boarding(&self) -> Option<char> {
        self.0.boarding().map(Role::letter)
    }

    /// The King's partner in a castling.
    #[getter]
    fn castling(&self) -> Option<char> {
        self.0.castling().map(Role::letter)
    }

    #[getter]
    fn is_en_passant(&self) -> bool {
        self.0.is_en_passant()
    }

    #[getter]
    fn gives_check(&self) -> bool {
        self.0.gives_check()
    }

    #[getter]
    fn gives_mate(&self) -> bool {
        self.0.gives_mate()
    }

    fn __str__(&self) -> String {
        self.0.san()
    }

    fn __repr__(&self) -> String {
        format!("<das.Move {}>", self.0)
    }
}

/// A position, which never changes. Without a FEN it is the start of `variant`, or else of Das chess.
/// Positions are equal when one repeats the other.
#[pyclass(module = "das", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Position(pub das::Position);

impl Position {
    /// What its FEN leaves open.
    fn keywords(&self) -> BTreeMap<&'static str, String> {
        let (variant, rulings) = (self.0.variant(), self.0.rulings());
        let variant = (variant == Variant::Chess960).then(|| ("variant", variant.name().into()));
        let rulings = (rulings != Rulings::default()).then(|| ("rulings", rulings.to_string()));
        variant.into_iter().chain(rulings).collect()
    }
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (fen = None, *, variant = None, rulings = None))]
    fn new(fen: Option<&str>, variant: Option<&str>, rulings: Option<&str>) -> PyResult<Position> {
        let variant = variant.map(|name| named("variant", name)).transpose()?;
        let position = match fen {
            Some(fen) => das::Position::from_fen(fen, variant).or_raise()?,
            None => das::Position::start(variant.unwrap_or(Variant::Das)),
        };
        Ok(Position(match rulings {
            Some(names) => position.with_rulings(named("rulings", names)?),
            None => position,
        }))
    }

    #[getter]
    fn fen(&self) -> String {
        self.0.fen()
    }

    #[getter]
    fn variant(&self) -> &'static str {
        self.0.variant().name()
    }

    #[getter]
    fn turn(&self) -> &'static str {
        color_name(self.0.turn())
    }

    /// The number of the move to be made, from 1.
    #[getter]
    fn move_number(&self) -> u32 {
        self.0.move_number()
    }

    /// The plies since the last capture, or move of a pawn or of Elva.
    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.0.halfmove_clock()
    }

    /// Each occupied square with its man as FEN writes it: "N", "p", "(Ns)".
    #[getter]
    fn pieces(&self) -> BTreeMap<String, String> {
        self.0.pieces().map(|(square, piece)| (square.to_string(), piece.to_string())).collect()
    }

    #[getter]
    fn legal_moves(&self) -> Vec<Move> {
        self.0.legal_moves().into_iter().map(Move).collect()
    }

    #[getter]
    fn is_check(&self) -> bool {
        self.0.is_check()
    }

    #[getter]
    fn is_checkmate(&self) -> bool {
        self.0.is_checkmate()
    }

    #[getter]
    fn is_stalemate(&self) -> bool {
        self.0.is_stalemate()
    }

    /// The legal move that a text names, in algebraic notation or in coordinates.
    fn r#move(&self, written: &str) -> PyResult<Move> {
        self.0.find_move(written).map(Move).or_raise()
    }

    /// The position after some moves.
    #[pyo3(signature = (*moves))]
    fn after(&self, moves: &Bound<'_, PyTuple>) -> PyResult<Position> {
        let mut position = self.0.clone();
        play(&mut position, moves)?;
        Ok(Position(position))
    }

    /// Every solution of a stipulation such as "#2" or "h#3". Past the budget it raises UnprovedError.
    #[pyo3(signature = (stipulation, *, max_nodes = None, threads = None))]
    fn solve(
        &self,
        py: Python<'_>,
        stipulation: &str,
        max_nodes: Option<u64>,
        threads: Option<usize>,
    ) -> PyResult<Vec<Solution>> {
        let solver = Solver::new().threads(errors::threads(threads));
        let solver = max_nodes.into_iter().fold(solver, Solver::max_nodes);
        let found = interruptibly(py, |cancel| solver.cancel(cancel).solve(&self.0, stipulation))?;
        Ok(found.or_raise()?.into_iter().map(Solution).collect())
    }

    /// A diagram. `flip` puts Black at the bottom.
    #[pyo3(signature = (*, flip = false, marked = Vec::new()))]
    fn svg(&self, flip: bool, marked: Vec<String>) -> PyResult<String> {
        let marked: Vec<_> =
            marked.iter().map(|name| name.parse()).collect::<Result<_, _>>().or_raise()?;
        Ok(Diagram::new(&self.0).flipped(flip).marked(marked).svg())
    }

    fn _repr_svg_(&self) -> String {
        Diagram::new(&self.0).svg()
    }

    fn __str__(&self) -> String {
        Diagram::new(&self.0).text()
    }

    fn __repr__(&self) -> String {
        let keywords = self.keywords().into_iter().map(|(name, it)| format!(", {name}={it:?}"));
        format!("das.Position({:?}{})", self.0.fen(), keywords.collect::<String>())
    }

    /// For pickle and copy.
    fn __getnewargs_ex__(&self) -> ((String,), BTreeMap<&'static str, String>) {
        ((self.0.fen(),), self.keywords())
    }
}

/// One solution of a problem.
#[pyclass(module = "das", frozen)]
pub struct Solution(das::Solution);

#[pymethods]
impl Solution {
    /// The key alone in direct and self play, and the whole line in help and series play.
    #[getter]
    fn moves(&self) -> Vec<Move> {
        self.0.moves().iter().copied().map(Move).collect()
    }

    /// Whether it takes fewer moves than stipulated.
    #[getter]
    fn is_short(&self) -> bool {
        self.0.is_short()
    }

    fn __repr__(&self) -> String {
        let moves: Vec<String> = self.0.moves().iter().map(das::Move::san).collect();
        format!("<das.Solution {}>", moves.join(" "))
    }
}
