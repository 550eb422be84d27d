//! One self-contained HTML page for any number of records.
//!
//! It is written as [`head`], one [`Record`] after another, and [`TAIL`], so nothing is held back.
//! The script knows no rules: each move comes with the squares that it changes. A record's text
//! travels only as JSON, and the script puts it only into text nodes. The script and the style
//! sheet are built from `web/src`, which the workbench shares.

mod data;
mod men;
mod movetext;

use base64::{Engine, prelude::BASE64_STANDARD};
use das_record::{Diagnostic, Game, Key, Span, Status, Tag, Verdict};
use das_rules::{AnyPosition, Coord, Man};
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::{
    board::{Board, MARK},
    pieces,
};

const BODY: &str = include_str!("../assets/body.html");
const STYLE: &str = include_str!("../assets/page.css");
const SCRIPT: &str = include_str!("../assets/page.js");

/// What ends a page. One that lacks it says that it was cut short.
pub const TAIL: &str = "<template id=\"complete\"></template>\n</body>\n</html>\n";

/// What became of a problem.
#[derive(Clone, Copy, Debug)]
pub struct Proof<'a> {
    /// What it was taken to ask for.
    pub stipulation: &'a str,
    /// Whether it is as it claims.
    pub verdict: Verdict,
    /// Whether the moves are the solver's, since the record prints none.
    pub is_solvers: bool,
}

/// A record as a page holds it: a summary that is read when the page opens, and a body that is
/// read when the record is shown.
#[derive(Clone, Debug)]
pub struct Record {
    summary: String,
    body: String,
}

impl Record {
    /// The diagnostics have spans in the record's text. A problem without a proof is unproved.
    pub fn new(game: &Game, diagnostics: &[&Diagnostic], proof: Option<Proof>) -> Record {
        let body = body(game, diagnostics, proof.is_some_and(|proof| proof.is_solvers));
        Record { summary: summary(game, diagnostics, proof), body }
    }

    /// Its part of the page. What has no number in its file is no record, but a fault of the file.
    pub fn html(&self, file: &str, number: Option<u64>) -> String {
        let summary = format!("[{},{},{}]", json(&file), json(&number), self.summary);
        data_element("summary", &summary) + &data_element("body", &self.body)
    }
}

/// Enough to list a record and to search for it, as JSON.
pub fn summary(game: &Game, diagnostics: &[&Diagnostic], proof: Option<Proof>) -> String {
    json(&data::Summary::of(game, diagnostics, proof))
}

/// A record's position, moves and diagnostics, as JSON. `is_solvers` says that its moves are the
/// solver's solutions.
pub fn body(game: &Game, diagnostics: &[&Diagnostic], is_solvers: bool) -> String {
    json(&data::Body::of(game, diagnostics, is_solvers))
}

/// A whole page for one position.
pub fn of_position(position: AnyPosition, flip: bool) -> String {
    let mut game = Game::default();
    (game.start, game.status) = (Some(position), Status::Valid);
    let (name, value) = (game.store(Key::Fen.name()), game.store(&position.fen()));
    game.tags.push(Tag { key: Key::Fen, span: Span::default(), name, value, is_plain: true });
    head("Position", flip) + &Record::new(&game, &[], None).html("--fen", Some(1)) + TAIL
}

/// All that comes before the records. With `flip`, boards start with Black at the bottom.
pub fn head(title: &str, flip: bool) -> String {
    let (style, script) = (with_plain_lines(STYLE), with_plain_lines(SCRIPT));
    let title = title.replace('&', "&amp;").replace('<', "&lt;");
    format!(
        "<!doctype html>\n<html lang=\"en\" data-flip=\"{flip}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; \
         script-src '{}'; style-src '{}'; base-uri 'none'; form-action 'none'; \
         require-trusted-types-for 'script'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>{style}</style>\n<script type=\"module\">{script}</script>\n\
         </head>\n<body>\n{}{BODY}",
        digest(&script),
        digest(&style),
        drawings(),
    )
}

/// The hidden elements from which the script draws: the empty boards, the men, and who they are.
pub fn drawings() -> String {
    format!(
        "<svg id=\"drawings\" aria-hidden=\"true\">{}{MARK}<defs>{}</defs></svg>\n{}",
        pieces::definitions(Man::all()),
        empty_boards(),
        data_element("men", &json(&men::all())),
    )
}

/// Lines end in `\n` alone, as they do when a browser takes the digest.
fn with_plain_lines(text: &str) -> String {
    text.replace("\r\n", "\n")
}

fn digest(text: &str) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(text)))
}

/// JSON without a `<`, so that no text can end its element or change how that is parsed.
fn json(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("strings, numbers and lists always serialise");
    json.replace('<', "\\u003c")
}

fn data_element(class: &str, json: &str) -> String {
    format!("<script type=\"application/json\" class=\"{class}\">{json}</script>\n")
}

/// A square's number on a page.
fn square_number(at: Coord) -> u8 {
    at.rank * (Coord::RIGHT + 1) + at.file
}

/// Both boards both ways up, each with the number, name and place of its squares.
fn empty_boards() -> String {
    let drawing = |(size, flip): (u8, bool)| {
        let board = Board::new(size, flip);
        let square = |at| {
            let (x, y) = board.corner(at);
            format!("{},{at},{x},{y}", square_number(at))
        };
        format!(
            "<g id=\"board-{size}-{flip}\" data-box=\"{}\" data-squares=\"{}\">{}</g>\n",
            board.view_box(),
            board.squares().map(square).collect::<Vec<_>>().join(" "),
            board.drawing(),
        )
    };
    [(8, false), (8, true), (10, false), (10, true)].map(drawing).concat()
}
