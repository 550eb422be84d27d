use std::{io::Cursor, sync::Arc};

use das_engine::{Engine, Entry, Levels, Mode, Settings, Subject, fix::Fixing};
use das_source::{Source, Text};

use crate::{
    Cancel, Config, Error, ErrorKind, Language, Record, Rulings, Severity, Variant, error::Reason,
};

/// Reads records in any format, encoding and compression that `das check` reads, replays them,
/// and proves those that are problems.
#[derive(Clone, Debug)]
pub struct Checker {
    pub(crate) settings: Settings,
    pub(crate) threads: usize,
    suggests: bool,
    solves: bool,
}

/// Which fixes [`Checker::fix`] applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fixes {
    /// Check marks, capture marks and missing suffixes, in records without errors.
    Safe,
    /// Also a mark that only a ruling makes wrong, and a failed move, if just one near miss lets
    /// the whole record replay. The original is kept in a comment.
    Unsafe,
}

impl Default for Checker {
    fn default() -> Checker {
        Checker::new()
    }
}

impl Checker {
    /// A checker that works on the calling thread, and guesses what a record doesn't say.
    pub fn new() -> Checker {
        let settings = Settings { mode: Mode::BuildAndProve, ..Settings::default() };
        Checker { settings, threads: 1, suggests: false, solves: false }
    }

    /// Takes what a `das.toml` says about reading and judging records, over what was set so far.
    /// Its `baseline` is not read, and its `jobs` is left to [`Checker::threads`].
    #[must_use]
    pub fn config(mut self, config: &Config) -> Checker {
        config.0.apply(&mut self.settings);
        self
    }

    /// Sets the game of records without a Variant tag.
    #[must_use]
    pub fn variant(mut self, variant: Variant) -> Checker {
        self.settings.assumed.variant = Some(variant);
        self
    }

    /// Sets the reading of Das records without a Rulings tag.
    #[must_use]
    pub fn rulings(mut self, rulings: Rulings) -> Checker {
        self.settings.assumed.rulings = rulings;
        self
    }

    /// Sets the piece letters of records without a PieceLetters tag.
    #[must_use]
    pub fn language(mut self, language: Language) -> Checker {
        self.settings.assumed.language = Some(language.inner());
        self
    }

    /// Sets the encoding of bytes that are not UTF-8, such as `windows-1251`, in place of a guess.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`] for a name that `--encoding` does not take.
    pub fn encoding(mut self, name: &str) -> Result<Checker, Error> {
        let encoding = name.parse().map_err(|fault| Error::new(ErrorKind::Argument, fault))?;
        self.settings.encoding = Some(encoding);
        Ok(self)
    }

    /// Sets the stipulation of records that have a FEN and none of their own.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Stipulation`] for one that cannot be proved.
    pub fn stipulation(mut self, stipulation: &str) -> Result<Checker, Error> {
        self.settings.assumed.stipulation = Some(crate::solver::provable(stipulation)?);
        Ok(self)
    }

    /// Makes the diagnostics of a code warnings or errors, or with `None` leaves them out. A record
    /// whose replay was stopped by an error that is hidden so is not checked. A code such as
    /// `unproved:study` means one [kind](crate::Diagnostic::kind) of unproved problem.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`] for an unknown code, and for [`Severity::Note`].
    pub fn severity(mut self, code: &str, severity: Option<Severity>) -> Result<Checker, Error> {
        let refuse = |message: String| Error::new(ErrorKind::Argument, message);
        let code = &[code.parse::<Subject>().map_err(refuse)?];
        let levels = match severity {
            None => Levels::new(code, &[], &[]),
            Some(Severity::Warning) => Levels::new(&[], code, &[]),
            Some(Severity::Error) => Levels::new(&[], &[], code),
            Some(_) => Err("a code can be left out, or made a warning or an error".to_owned()),
        };
        self.settings.levels.overrule_with(&levels.map_err(refuse)?);
        Ok(self)
    }

    /// Says whether problems are proved, as they are by default. Without proofs they are only
    /// replayed, and have no [verdict](Record::verdict).
    #[must_use]
    pub fn proofs(mut self, proves: bool) -> Checker {
        self.settings.mode = Mode::Build.proving(proves);
        self
    }

    /// Sets the budget of one proof, past which a problem is unproved.
    #[must_use]
    pub fn max_nodes(mut self, nodes: u64) -> Checker {
        self.settings.limits.max_nodes = nodes;
        self
    }

    /// Lets a switch stop the proofs. Records are still read and replayed after that.
    #[must_use]
    pub fn cancel(mut self, cancel: &Cancel) -> Checker {
        self.settings.limits.watcher = Some(cancel.watcher());
        self
    }

    /// Says whether to search for what failed moves were meant to be, which costs far more than
    /// replaying. By default it is not done.
    #[must_use]
    pub fn suggestions(self, suggests: bool) -> Checker {
        Checker { suggests, ..self }
    }

    /// Says whether a proved problem gets its [solution](Record::solution), which can cost several
    /// times as much as the proof. By default it does not.
    #[must_use]
    pub fn solutions(self, solves: bool) -> Checker {
        Checker { solves, ..self }
    }

    /// Sets the number of threads, for files and for hard proofs. The results do not depend on it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Checker {
        Checker { threads: threads.clamp(1, 256), ..self }
    }

    /// Checks the records of a text.
    pub fn check_str(&self, text: &str) -> Vec<Record> {
        self.check_bytes(text.as_bytes())
    }

    /// Checks the records of a file that is in memory, in any encoding. Without the feature `files`
    /// zstd is not unpacked.
    pub fn check_bytes(&self, bytes: &[u8]) -> Vec<Record> {
        let (mut records, settings) = (Vec::new(), Arc::new(self.settings.clone()));
        let source = Source::open(Box::new(Cursor::new(bytes.to_vec())), settings.encoding);
        let mut engine = Engine::new(self.threads);
        for (name, text, fault) in Source::texts(source) {
            let member = name.as_deref().map(Arc::from);
            let (name, first) = (name.as_deref().map(AsRef::as_ref), records.len());
            let job = &mut |mut entry: Entry<'_>| {
                records
                    .extend(self.record(&mut entry).map(|record| record.in_member(member.clone())));
            };
            engine.check_text(&text, name, fault, Arc::clone(&settings), job);
            let mut count = 0;
            records.iter_mut().skip(first).for_each(|record| record.count(&mut count));
        }
        records
    }

    /// The text of a file that is in memory, unpacked and decoded as [`Checker::check_bytes`] reads
    /// it. A zip archive has a text for each member, with its name.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Io`] if the file is no text, cannot be read to its end, or has more than `most`
    /// bytes of text in all.
    #[doc(hidden)]
    pub fn decode(
        &self,
        bytes: &[u8],
        most: usize,
    ) -> Result<Vec<(Option<String>, String)>, Error> {
        let refuse = |fault| Error::new(ErrorKind::Io, fault);
        let reader = Box::new(Cursor::new(bytes.to_vec()));
        let mut source = Source::open(reader, self.settings.encoding).map_err(refuse)?;
        let (mut texts, mut room) = (Vec::new(), most);
        loop {
            let mut text = Text::default();
            while text.len() <= room && source.read_into(&mut text, 1 << 20).map_err(refuse)? {}
            room = room.checked_sub(text.len()).ok_or_else(|| {
                Error::new(ErrorKind::Io, format!("it holds more than {most} bytes of text"))
                    .because(Reason::TooLarge, most)
            })?;
            texts.push((source.member().map(str::to_owned), text.as_str().to_owned()));
            if !source.next_member().map_err(refuse)? {
                return Ok(texts);
            }
        }
    }

    /// A part as a record, unless it is none and nothing was found in it.
    pub(crate) fn record(&self, entry: &mut Entry<'_>) -> Option<Record> {
        if self.suggests {
            entry.suggest();
        }
        let solution = if self.solves { entry.solution() } else { None };
        let is_told = entry.facts.is_record() || !entry.diagnostics.is_empty();
        is_told.then(|| Record::of(entry).solved(solution))
    }

    /// A text as `das fmt --write` would leave it: in the export format, with its own line endings,
    /// and with the records that cannot be rewritten as they are. Only PGN is changed.
    pub fn format(&self, text: &str) -> String {
        let settings = Arc::new(Settings { mode: Mode::Build, ..self.settings.clone() });
        Engine::new(1).format_text(text, settings)
    }

    /// Mends a text as `das check --fix` does, and changes no other character. Only PGN is mended.
    ///
    /// ```
    /// use das::{Checker, Fixes};
    ///
    /// let mended = Checker::new().fix("1. e4 d5 2. ed5   Qxd5+ *", Fixes::Safe);
    /// assert_eq!(mended, "1. e4 d5 2. exd5   Qxd5 *");
    /// ```
    pub fn fix(&self, text: &str, fixes: Fixes) -> String {
        let fixing = if fixes == Fixes::Safe { Fixing::Safe } else { Fixing::Unsafe };
        let settings = Arc::new(Settings { mode: Mode::Replay, ..self.settings.clone() });
        Engine::new(1).mend_text(text, settings, fixing)
    }
}
