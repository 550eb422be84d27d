//! Arrows and coloured squares, as comments give them: `[%cal Ge2e4,Rd1h5]` and `[%csl Yd4]`.

use das_rules::Coord;

use super::board::Board;

/// Each colour's letter, and how it is drawn.
const COLORS: [(char, &str); 4] =
    [('G', "#15781b"), ('R', "#c01c1c"), ('Y', "#e68f00"), ('B', "#1447b8")];
/// More would only hide the board.
const MOST: usize = 200;

/// An arrow, or a coloured square if its two ends are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    color: &'static str,
    pub(super) from: Coord,
    pub(super) to: Coord,
}

/// The shapes of a comment's commands. What is not understood is left out.
pub(super) fn read(comment: &str) -> impl Iterator<Item = Shape> {
    let commands = comment.split("[%").skip(1).filter_map(|command| {
        let (name, list) = command.split_once(']')?.0.split_once(char::is_whitespace)?;
        matches!(name, "cal" | "csl").then_some(list)
    });
    commands.flat_map(|list| list.split(',')).filter_map(|it| Shape::read(it.trim())).take(MOST)
}

impl Shape {
    fn read(word: &str) -> Option<Shape> {
        let (color, squares) =
            COLORS.iter().find_map(|it| Some((it.1, word.strip_prefix(it.0)?)))?;
        let second = squares.rfind(char::is_alphabetic)?;
        let to = Coord::parse(squares.get(second..)?)?;
        let from = if second == 0 { to } else { Coord::parse(squares.get(..second)?)? };
        Some(Shape { color, from, to })
    }

    pub(super) fn is_arrow(&self) -> bool {
        self.from != self.to
    }

    /// Its SVG element.
    pub(super) fn drawing(&self, board: &Board) -> String {
        let ((x, y), (end_x, end_y), color) =
            (board.corner(self.from), board.corner(self.to), self.color);
        if !self.is_arrow() {
            return format!(
                "<path d=\"M{} {}h90v90h-90z\" fill=\"{color}\" fill-opacity=\".3\" \
                 stroke=\"{color}\" stroke-width=\"6\"/>\n",
                x + 5,
                y + 5
            );
        }
        let (across, down) = (f64::from(end_x - x), f64::from(end_y - y));
        // Both ends stop short of the middle, so that the men there can be seen.
        let (tip, angle) = (across.hypot(down) - 14.0, down.atan2(across).to_degrees());
        format!(
            "<path transform=\"translate({} {}) rotate({angle:.1})\" \
             d=\"M30 -8H{neck:.0}V-22L{tip:.0} 0L{neck:.0} 22V8H30z\" fill=\"{color}\" \
             fill-opacity=\".8\"/>\n",
            x + 50,
            y + 50,
            neck = tip - 38.0
        )
    }
}
