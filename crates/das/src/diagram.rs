use das_formatter::picture::{self, View};
use das_rules::{Coord, Setup};

use crate::{Position, Square};

/// A position to look at, as `das show` draws it.
///
/// ```
/// use das::{Diagram, Position, Variant};
///
/// let mut position = Position::start(Variant::Das);
/// let played = position.play("e5")?;
/// let svg = Diagram::new(&position).marked(played.target()).svg();
/// assert!(svg.starts_with("<svg"));
/// # Ok::<(), das::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagram {
    setup: Setup,
    marked: Vec<Coord>,
    is_flipped: bool,
}

impl Diagram {
    /// A diagram with White's side at the bottom.
    pub fn new(position: &Position) -> Diagram {
        Diagram { setup: position.0.setup(), marked: Vec::new(), is_flipped: false }
    }

    /// Says whether Black's side is at the bottom.
    pub fn flipped(self, is_flipped: bool) -> Diagram {
        Diagram { is_flipped, ..self }
    }

    /// Marks squares. Those that the board lacks are left out.
    pub fn marked(mut self, squares: impl IntoIterator<Item = Square>) -> Diagram {
        let size = self.setup.size;
        let is_on_board = |at: &Coord| size == 10 || at.file.max(at.rank) < size;
        self.marked.extend(squares.into_iter().map(|square| square.0).filter(is_on_board));
        self
    }

    fn view(&self) -> View<'_> {
        View { marked: &self.marked, flip: self.is_flipped }
    }

    /// An SVG document that needs no fonts for its pieces, and no other files.
    pub fn svg(&self) -> String {
        picture::svg(&self.setup, &self.view())
    }

    /// Lines of text for a terminal.
    pub fn text(&self) -> String {
        picture::text(&self.setup, &self.view())
    }
}
