//! The one place that makes a parser and a validator.

use std::cell::Cell;

use das_parser::{Parser, Record};
use das_record::{Assumptions, Game};

use crate::{Report, Validator};

/// A parser and a validator, with the buffers that they reuse.
#[derive(Default)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Replayer {
    pub parser: Parser,
    pub validator: Validator,
}

impl Replayer {
    /// Replays the first record of a text, and builds its game if given one.
    #[inline]
    pub fn replay(
        &mut self,
        text: &str,
        assumed: &Assumptions,
        game: Option<&mut Game>,
    ) -> (&Record, &mut Report) {
        let record = self.parser.parse(text);
        (record, self.validator.validate(text, record, assumed, game))
    }
}

/// Lends this thread's spare replayer, for a second look at a text beside the check that is under
/// way. A new parser would start with an empty memory.
pub fn with_spare<T>(work: impl FnOnce(&mut Replayer) -> T) -> T {
    thread_local! {
        static SPARE: Cell<Option<Box<Replayer>>> = const { Cell::new(None) };
    }
    let mut spare = SPARE.take().unwrap_or_default();
    let result = work(&mut spare);
    SPARE.set(Some(spare));
    result
}
