//! The words round a problem's diagram: author and source above, stipulation and count below.

use das_record::Game;
use das_rules::{Color, Setup};

use super::{Heading, board::FONT, heading};

const TITLE: i32 = 40;
const SMALL: i32 = 32;
/// The most lines of one text. A longer one ends in an ellipsis.
const MOST_LINES: usize = 4;

/// What is printed with a diagram. The texts are the record's own, and not escaped.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Caption {
    /// Above the board, in bold.
    pub author: String,
    /// Under the author.
    pub source: String,
    /// Below the board. Unless it is empty, the count of men stands beside it.
    pub stipulation: String,
}

/// Lines of text as SVG elements, and the height that they take.
#[derive(Default)]
pub(super) struct Block {
    pub(super) elements: String,
    pub(super) height: i32,
}

impl Caption {
    /// A problem's caption, which says who starts where that is against the convention.
    pub(super) fn of(game: &Game, implied: &str) -> Caption {
        let Heading { title, details, stipulation, twin, .. } = Heading::of(game, Some(implied));
        let starter = heading::odd_starter(game).map(|side| format!("{side} to move"));
        let terms = heading::listed([Some(&stipulation), starter.as_deref()]);
        let stipulation = format!("{terms}  {twin}").trim().to_owned();
        Caption { author: title, source: details, stipulation }
    }

    /// What stands above a board of this width, from the height 0 down.
    pub(super) fn above(&self, width: i32) -> Block {
        let (mut block, centred) =
            (Block::default(), format!("x=\"{}\" text-anchor=\"middle\"", width / 2));
        block.add(&self.author, TITLE, width * 9 / 10, &format!("{centred} font-weight=\"bold\""));
        block.add(&self.source, SMALL, width, &centred);
        block
    }

    /// What stands below it.
    pub(super) fn below(&self, setup: &Setup, width: i32) -> Block {
        let (mut block, mut count) = (Block::default(), Block::default());
        if !self.stipulation.is_empty() {
            let [white, black] = men_of(setup);
            let at_right = format!("x=\"{width}\" text-anchor=\"end\"");
            count.add(&format!("({white}+{black})"), TITLE, width, &at_right);
            block.add(&self.stipulation, TITLE, width - 5 * TITLE, "x=\"0\"");
        }
        Block { elements: block.elements + &count.elements, ..block }
    }
}

/// White's men and Black's.
pub(super) fn men_of(setup: &Setup) -> [usize; 2] {
    Color::ALL.map(|side| setup.men.iter().filter(|(_, man)| man.color() == side).count())
}

impl Block {
    fn add(&mut self, text: &str, size: i32, width: i32, attributes: &str) {
        // The font is the viewer's, so a letter's width can only be allowed for.
        for line in wrap(text, (width * 100 / (size * 64)).max(1) as usize) {
            self.height += size * 13 / 10;
            let line = line.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            self.elements += &format!(
                "<text {attributes} y=\"{}\" font-size=\"{size}\">{line}</text>",
                self.height - size * 3 / 10
            );
        }
    }

    /// It at a height; nothing if it is empty.
    pub(super) fn at(&self, top: i32) -> String {
        match self.elements.as_str() {
            "" => String::new(),
            elements => format!(
                "<g transform=\"translate(0 {top})\" font-family=\"{FONT}\" \
                 fill=\"currentColor\">{elements}</g>\n"
            ),
        }
    }
}

/// Lines of at most so many letters, without what XML cannot hold.
fn wrap(text: &str, most: usize) -> Vec<String> {
    let is_gap =
        |it: char| it.is_whitespace() || it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}');
    let mut lines: Vec<Vec<char>> = Vec::new();
    for word in text.split(is_gap) {
        for piece in Vec::from_iter(word.chars()).chunks(most) {
            match lines.last_mut().filter(|line| line.len() + piece.len() < most) {
                Some(line) => line.extend([' '].iter().chain(piece)),
                None => lines.push(piece.to_vec()),
            }
        }
    }
    if lines.len() > MOST_LINES {
        lines.truncate(MOST_LINES);
        lines.last_mut().into_iter().for_each(|last| last.push('…'));
    }
    lines.into_iter().map(String::from_iter).collect()
}
