use das_rules::{Coord, Man, Setup};

use super::{
    INK, View,
    board::{Board, MARK},
    pieces,
    words::describe,
};

/// A diagram as an SVG document that needs no other file, style sheet or script.
pub fn svg(setup: &Setup, view: &View) -> String {
    let board = Board::new(setup.size, view.flip);
    let [left, top, width, height] = board.bounds();
    let place = |id: &str, at: Coord| {
        let (x, y) = board.corner(at);
        format!("<use href=\"#{id}\" x=\"{x}\" y=\"{y}\"/>\n")
    };
    let present = Man::all().filter(|man| setup.men.iter().any(|(_, other)| other == man));
    let men: Vec<String> =
        setup.men.iter().map(|&(at, man)| format!("{} on {at}", describe(man))).collect();
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{}\" width=\"{}\" height=\"{}\" \
         role=\"img\" color=\"{INK}\">\n<title>{} to move</title>\n<desc>{}</desc>\n{}{MARK}\
         <rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" rx=\"12\" \
         fill=\"#fff\"/>\n{}",
        board.view_box(),
        width / 2,
        height / 2,
        setup.turn,
        men.join(", "),
        pieces::definitions(present),
        board.drawing(),
    );
    svg.extend(view.marked.iter().map(|&at| place("mark", at)));
    svg.extend(setup.men.iter().map(|&(at, man)| place(&format!("m{}", pieces::number(man)), at)));
    svg + "</svg>\n"
}
