//! The empty board of a diagram, in units of a hundredth of a square.

use das_rules::{Coord, Variant};

use super::INK;

const SQUARE: i32 = 100;
/// The strip round the board that holds the coordinates.
const MARGIN: i32 = 46;
/// The same strip beside the board of Das, where the rank 10 has two digits.
const WIDE_MARGIN: i32 = 64;
/// A serif keeps the file l apart from the rank 1 and the file i.
pub(super) const FONT: &str = "'DejaVu Serif',Cambria,'Times New Roman',serif";
const LIGHT: &str = "#f3eddc";
const DARK: &str = "#9db8ad";

/// What marks a square at the origin: a tint, and a frame that survives printing in black.
pub(super) const MARK: &str = "<defs><rect id=\"mark\" x=\"4\" y=\"4\" width=\"92\" height=\"92\" \
    rx=\"6\" fill=\"#ffd84d\" fill-opacity=\".6\" stroke=\"#6b4400\" stroke-width=\"5\"/></defs>\n";

pub(super) struct Board {
    size: u8,
    flip: bool,
    /// The squares beside the board that are drawn.
    outside: Vec<Coord>,
}

/// The outside files, the one shown on the left first. `flip` puts Black's side at the bottom.
pub(super) fn outside_files(flip: bool) -> [u8; 2] {
    if flip { [Coord::RIGHT, Coord::LEFT] } else { [Coord::LEFT, Coord::RIGHT] }
}

impl Board {
    pub(super) fn new(size: u8, flip: bool) -> Board {
        let files = outside_files(flip).into_iter().filter(|_| size == Variant::Das.size());
        let outside = files.flat_map(|file| [0, size - 1].map(|rank| Coord::new(file, rank)));
        Board { size, flip, outside: outside.collect() }
    }

    /// Leaves out the outside squares that are not among these.
    pub(super) fn with_only(mut self, used: &[Coord]) -> Board {
        self.outside.retain(|at| used.contains(at));
        self
    }

    fn margin_beside(&self) -> i32 {
        if self.is_das() { WIDE_MARGIN } else { MARGIN }
    }

    fn is_das(&self) -> bool {
        self.size == Variant::Das.size()
    }

    pub(super) fn side(&self) -> i32 {
        i32::from(self.size) * SQUARE
    }

    /// Left, top, width and height of all that is drawn.
    pub(super) fn bounds(&self) -> [i32; 4] {
        let [left, right] = outside_files(self.flip).map(|file| {
            let is_drawn = self.outside.iter().any(|at| at.file == file);
            self.margin_beside() + if is_drawn { SQUARE + 8 } else { 0 }
        });
        [-left, -MARGIN, self.side() + left + right, self.side() + 2 * MARGIN]
    }

    pub(super) fn view_box(&self) -> String {
        self.bounds().map(|number| number.to_string()).join(" ")
    }

    /// The top left corner of a square.
    pub(super) fn corner(&self, at: Coord) -> (i32, i32) {
        let x = match at.file {
            Coord::LEFT => -WIDE_MARGIN - SQUARE,
            Coord::RIGHT => self.side() + WIDE_MARGIN,
            file => i32::from(file) * SQUARE,
        };
        let (y, last) = (i32::from(at.rank) * SQUARE, self.side() - SQUARE);
        if self.flip { (last - x, y) } else { (x, last - y) }
    }

    /// Every square, the outside ones last.
    pub(super) fn squares(&self) -> impl Iterator<Item = Coord> {
        let size = self.size;
        let inside =
            (0..size).flat_map(move |rank| (0..size).map(move |file| Coord::new(file, rank)));
        inside.chain(self.outside.iter().copied())
    }

    /// The squares, lines and coordinates. The coordinates take `currentColor`.
    pub(super) fn drawing(&self) -> String {
        let side = self.side();
        let outlines = |keep: fn(&Coord) -> bool| -> String {
            let corners = self.squares().filter(keep).map(|at| self.corner(at));
            corners.map(|(x, y)| format!("M{x} {y}h100v100h-100z")).collect()
        };
        let outside = outlines(|at| at.is_outside());
        let dark = outlines(|at| at.is_dark());
        let mut drawing = format!(
            "<path d=\"M0 0H{side}V{side}H0z{outside}\" fill=\"{LIGHT}\"/>\n\
             <path d=\"{dark}\" fill=\"{DARK}\"/>\n\
             <g fill=\"none\" stroke=\"{INK}\" stroke-width=\"4\">\
             <path d=\"M0 0H{side}V{side}H0z{outside}\"/>"
        );
        if self.is_das() {
            // The inventor's square of 16, and the line that ends a pawn's run (P2).
            drawing += "<path d=\"M300 300H700V700H300z\" stroke-width=\"5\"/>\
                        <path d=\"M0 500H1000\" stroke-width=\"3\" stroke-dasharray=\"15 10\" \
                        stroke-dashoffset=\"20\"/>";
        }
        drawing + "</g>\n" + &self.coordinates()
    }

    fn coordinates(&self) -> String {
        let mut labels = String::new();
        let mut label = |x: i32, y: i32, text: String| {
            labels += &format!("<text x=\"{x}\" y=\"{}\">{text}</text>", y + 10);
        };
        let edges = |margin: i32| [-margin / 2, self.side() + margin / 2];
        for (edge, beside) in edges(MARGIN).into_iter().zip(edges(self.margin_beside())) {
            let is_near = |at: &&Coord| (self.corner(**at).1 == 0) == (edge < 0);
            let outside = self.outside.iter().filter(is_near).map(|at| at.file);
            for file in (0..self.size).chain(outside) {
                let (x, _) = self.corner(Coord::new(file, 0));
                label(x + SQUARE / 2, edge - 2, Coord::file_letter(file).to_string());
            }
            for rank in 0..self.size {
                let (_, y) = self.corner(Coord::new(0, rank));
                label(beside, y + SQUARE / 2, (rank + 1).to_string());
            }
        }
        format!(
            "<g font-family=\"{FONT}\" font-size=\"30\" text-anchor=\"middle\" \
             fill=\"currentColor\">{labels}</g>\n"
        )
    }
}
