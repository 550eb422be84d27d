//! A second look at a text, beside the check that is under way: a mended record, a copy as its
//! next reader will see it, a failed move's near misses.

use std::{borrow::Cow, cell::Cell};

use das_import::Assumed;
use das_parser::{Parser, Record};
use das_record::Game;
use das_validator::{Assumptions, Report, Validator};

/// A parser and a validator, with the buffers that they reuse.
#[derive(Default)]
pub(crate) struct Replayer {
    pub(crate) parser: Parser,
    pub(crate) validator: Validator,
}

impl Replayer {
    /// Replays the first record of a text, and builds its game if given one.
    #[inline]
    pub(crate) fn replay(
        &mut self,
        text: &str,
        assumed: &Assumptions,
        game: Option<&mut Game>,
    ) -> (&Record, &mut Report) {
        let record = self.parser.parse(text);
        (record, self.validator.validate(text, record, assumed, game))
    }
}

/// What the user says, with what an entry names outside its PGN in its place.
#[inline]
pub(crate) fn assuming(told: &Assumptions, named: Option<Assumed>) -> Cow<'_, Assumptions> {
    named.map_or(Cow::Borrowed(told), |Assumed { variant, language, rulings }| {
        Cow::Owned(Assumptions { variant, language, rulings, ..told.clone() })
    })
}

/// Lends this thread's spare replayer, since a new parser would start with an empty memory.
pub(crate) fn with_spare<T>(work: impl FnOnce(&mut Replayer) -> T) -> T {
    thread_local! {
        static SPARE: Cell<Option<Box<Replayer>>> = const { Cell::new(None) };
    }
    let mut spare = SPARE.take().unwrap_or_default();
    let result = work(&mut spare);
    SPARE.set(Some(spare));
    result
}
