use das_formatter::picture::{Caption, Missing, Moment};

use crate::{Error, ErrorKind, Position, Record, Square};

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
    moment: Moment,
    is_flipped: bool,
}

impl Diagram {
    /// A diagram with White's side at the bottom.
    pub fn new(position: &Position) -> Diagram {
        Diagram { moment: Moment::of(position.0), is_flipped: false }
    }

    /// The men of a FEN, which need not be playable: a teaching diagram has no Kings.
    ///
    /// ```
    /// let diagram = das::Diagram::from_fen("8/8/8/8/3N4/8/8/8")?.annotated("[%cal Gd4e6]");
    /// assert!(diagram.svg().contains("white Knight on d4"));
    /// # Ok::<(), das::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Fen`] if it cannot be read.
    pub fn from_fen(fen: &str) -> Result<Diagram, Error> {
        Ok(Diagram {
            moment: Moment::of_men(fen.parse().map_err(Error::in_fen)?),
            is_flipped: false,
        })
    }

    /// A record after `ply` half-moves of its main line, with the last move and the arrows and
    /// squares of its comments. Without `ply`, a game is at its end and a problem at its start,
    /// where it has its author, stipulation and count of men.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`] if the record has no such position.
    pub fn of_record(record: &Record, ply: Option<usize>) -> Result<Diagram, Error> {
        let moment = Moment::in_game(record.replayed(), ply).map_err(|missing| {
            Error::new(
                ErrorKind::Argument,
                match missing {
                    Missing::Position => "the record has no position to show".to_owned(),
                    Missing::Ply(last) => format!("the record's legal moves end at ply {last}"),
                },
            )
        })?;
        Ok(Diagram { moment, is_flipped: false })
    }

    /// Says whether Black's side is at the bottom.
    pub fn flipped(self, is_flipped: bool) -> Diagram {
        Diagram { is_flipped, ..self }
    }

    /// Marks squares. Those that the board lacks are left out.
    pub fn marked(mut self, squares: impl IntoIterator<Item = Square>) -> Diagram {
        self.moment.mark(squares.into_iter().map(|square| square.0));
        self
    }

    /// Adds the arrows and coloured squares of a comment, such as `[%cal Ge2e4] [%csl Rd5]`.
    pub fn annotated(mut self, comment: &str) -> Diagram {
        self.moment.annotate(comment);
        self
    }

    /// Sets the SVG's two texts above the board, and the one below it, beside which stands the count
    /// of men. An empty text is left out.
    pub fn captioned(mut self, author: &str, source: &str, stipulation: &str) -> Diagram {
        let [author, source, stipulation] = [author, source, stipulation].map(str::to_owned);
        self.moment.caption = Caption { author, source, stipulation };
        self
    }

    /// An SVG document that needs no fonts for its pieces, and no other files.
    pub fn svg(&self) -> String {
        self.moment.svg(self.is_flipped)
    }

    /// Lines of text for a terminal.
    pub fn text(&self) -> String {
        self.moment.board(self.is_flipped)
    }
}
