//! The two halves of reading: one thread cuts a file into entries, and any thread translates them.

use das_parser::{Parser, Record};
use das_record::{Assumptions, Diagnostic, Game};

use crate::Translated;

/// Finds the entries of one file, in their order. It plays no move and writes no record.
pub trait Framer: Send {
    /// Finds the first entry of `text`, which is the unread rest of the file as far as it has been
    /// loaded. `None` asks for more text, and must leave the framer's state as it was.
    ///
    /// When `is_last`, nothing follows `text`: a frame must then take some of it. The last call
    /// has an empty `text`, and its frame may report that the file stops short.
    fn frame(&mut self, text: &str, is_last: bool) -> Option<Frame>;

    /// Passes over an entry that is too long to read. It is given the entry's text piece by piece,
    /// from its start, and returns where in a piece the next entry starts. Unless a format says
    /// otherwise, an entry is a line.
    fn skip(&mut self, piece: &str) -> Option<usize> {
        piece.find(['\n', '\r']).map(|end| end + 1)
    }
}

/// One entry's length, and its translation, which holds all that it needs to know of the text before.
pub struct Frame {
    /// Its length in bytes.
    pub len: usize,
    translate: Box<Translate>,
}

type Translate = dyn Fn(&str, &mut Translator<'_>) -> Vec<Translated> + Send;

impl Frame {
    pub(crate) fn new(
        len: usize,
        translate: impl Fn(&str, &mut Translator<'_>) -> Vec<Translated> + Send + 'static,
    ) -> Frame {
        Frame { len, translate: Box::new(translate) }
    }
}

/// Replays a parsed record into a game, and gives what that finds.
pub type Replay<'a> =
    dyn FnMut(&str, &Record, Assumptions, &mut Game) -> Vec<Diagnostic> + Send + 'a;

/// Translates entries with a thread's own buffers. It keeps nothing from one entry to the next.
pub struct Translator<'a> {
    /// Any parser.
    pub parser: &'a mut Parser,
    /// It is overwritten.
    pub game: &'a mut Game,
    /// Only JSON needs it, since an object's keys are held against the replay of its moves.
    pub replay: &'a mut Replay<'a>,
    /// What the user says about records that don't say it themselves.
    pub assumed: Assumptions,
}

impl Translator<'_> {
    /// The records of the entry that starts `text`: none for a separator, several for twins.
    pub fn translate(&mut self, frame: &Frame, text: &str) -> Vec<Translated> {
        (frame.translate)(text.get(..frame.len).unwrap_or(text), self)
    }
}
