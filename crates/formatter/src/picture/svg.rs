use das_rules::{Coord, Man};

use super::{
    INK, Moment,
    board::{Board, MARK},
    pieces,
    shapes::Shape,
    words::describe,
};

/// The white space above and below a caption.
const PADDING: i32 = 14;

impl Moment {
    /// The diagram, as an SVG document that needs no other file, style sheet or script.
    pub fn svg(&self, flip: bool) -> String {
        let Moment { setup, marked, shapes, caption, .. } = self;
        let ends = shapes.iter().flat_map(|shape| [shape.from, shape.to]);
        let used = setup.men.iter().map(|&(at, _)| at).chain(marked.iter().copied()).chain(ends);
        let board = Board::new(setup.size, flip).with_only(&Vec::from_iter(used));
        let [left, board_top, width, board_height] = board.bounds();
        let (above, below) = (caption.above(board.side()), caption.below(setup, board.side()));
        let [head, foot] = [&above, &below].map(|it| it.height + 2 * PADDING * it.height.min(1));
        let (top, height) = (board_top - head, head + board_height + foot);

        let place = |id: &str, at: Coord| {
            let (x, y) = board.corner(at);
            format!("<use href=\"#{id}\" x=\"{x}\" y=\"{y}\"/>\n")
        };
        let present = Man::all().filter(|man| setup.men.iter().any(|(_, other)| other == man));
        let men: Vec<String> =
            setup.men.iter().map(|&(at, man)| format!("{} on {at}", describe(man))).collect();
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{left} {top} {width} {height}\" \
             width=\"{}\" height=\"{}\" role=\"img\" color=\"{INK}\">\n<title>{} to move</title>\n\
             <desc>{}</desc>\n{}{MARK}<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" \
             height=\"{height}\" rx=\"12\" fill=\"#fff\"/>\n{}{}{}",
            width / 2,
            height / 2,
            setup.turn,
            men.join(", "),
            pieces::definitions(present),
            board.drawing(),
            above.at(top + PADDING),
            below.at(board_top + board_height + PADDING / 2),
        );
        let (arrows, squares): (Vec<&Shape>, Vec<&Shape>) =
            shapes.iter().partition(|it| it.is_arrow());
        svg.extend(marked.iter().map(|&at| place("mark", at)));
        svg.extend(squares.iter().map(|shape| shape.drawing(&board)));
        svg.extend(
            setup.men.iter().map(|&(at, man)| place(&format!("m{}", pieces::number(man)), at)),
        );
        svg.extend(arrows.iter().map(|shape| shape.drawing(&board)));
        svg + "</svg>\n"
    }
}
