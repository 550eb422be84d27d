use std::{convert::Infallible, fmt};

use das_engine::merge;

use crate::{Error, ErrorKind, Game, Record};

/// Joins games into one tree for each start, as `das merge` does.
///
/// ```
/// let mut merger = das::Merger::new();
/// for record in das::Checker::new().check_str("1. e4 e5 *\n\n1. e4 c5 {Sharp} *") {
///     merger.add(&record)?;
/// }
/// let pgn = merger.finish()[0].to_record()?.to_pgn().unwrap();
/// assert!(pgn.ends_with("1. e4 e5 (1... c5 {Sharp}) *\n\n"));
/// # Ok::<(), das::Error>(())
/// ```
#[derive(Default)]
pub struct Merger(merge::Merger);

impl Merger {
    /// A merger without games.
    pub fn new() -> Merger {
        Merger::default()
    }

    /// Adds a game's lines, comments and NAGs.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Unwritable`] for a problem, and for a record that is not
    /// [rewritable](Record::is_rewritable).
    pub fn add(&mut self, record: &Record) -> Result<(), Error> {
        let refusal =
            || Error::new(ErrorKind::Unwritable, "only a game that can be rewritten is merged");
        self.0.add(&merge::Merger::tree_of(record.checked()).ok_or_else(refusal)?);
        Ok(())
    }

    /// The trees. One that is too large for a record comes as several, each with some of its lines.
    pub fn finish(self) -> Vec<Game> {
        let mut games = Vec::new();
        let Ok(()) = self.0.finish(|tree| {
            games.push(Game(tree));
            Ok::<(), Infallible>(())
        });
        games
    }
}

impl fmt::Debug for Merger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Merger").finish_non_exhaustive()
    }
}
