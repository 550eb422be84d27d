//! Mends what diagnostics know how to mend, and changes no other byte.

mod draft;

use std::sync::Arc;

use das_import::Format;
use das_record::{Code, Fix, Status};
use das_validator::with_spare;
use draft::Draft;

use crate::{Engine, Entry, Facts, Located, Part, Settings};

/// Which fixes are applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixing {
    /// Check marks, capture marks and missing suffixes, in records without errors.
    Safe,
    /// Also a mark that only a ruling makes wrong, and a failed move, if just one near miss lets the whole record replay.
    Unsafe,
}

/// A mended move uncovers the marks after it, and of one move's three marks each may have to wait
/// for another.
pub const MOST_ROUNDS: usize = 4;

/// A record after one round of mending.
pub struct Mended {
    /// In its file's encoding.
    pub bytes: Vec<u8>,
    /// How many diagnostics are gone.
    pub count: u64,
    /// Whether another round would mend more.
    pub has_more: bool,
}

impl Engine {
    /// Mends a text in as many rounds as it needs.
    pub fn mend_text(&mut self, text: &str, settings: Arc<Settings>, fixing: Fixing) -> String {
        let mut text = text.to_owned();
        for _ in 0..MOST_ROUNDS {
            let (mut mended, mut done, mut has_more) = (String::new(), 0, false);
            let job = &mut |mut entry: Entry<'_>| {
                let Some(record) = entry.mend(fixing) else { return };
                mended += text.get(done..entry.range().start).unwrap_or_default();
                mended += &String::from_utf8_lossy(&record.bytes);
                (done, has_more) = (entry.range().end, has_more || record.has_more);
            };
            self.check_text(&text.clone().into(), None, None, Arc::clone(&settings), job);
            text = mended + text.get(done..).unwrap_or_default();
            if !has_more {
                break;
            }
        }
        text
    }
}

impl Facts {
    /// Whether a part has no error, so that its safe fixes can be applied.
    pub fn is_faultless(&self, diagnostics: &[Located]) -> bool {
        self.status == Status::Valid && !diagnostics.iter().any(|it| it.is_error())
    }
}

impl Entry<'_> {
    /// The mended record, if it is PGN, has something to mend, and replays whole afterwards.
    pub fn mend(&mut self, fixing: Fixing) -> Option<Mended> {
        if self.diagnostics.is_empty()
            || self.facts.is_published
            || self.document.format != Format::Pgn
            || self.facts.part != Part::Record
            || self.facts.is_damaged
        {
            return None;
        }
        if fixing == Fixing::Unsafe {
            self.suggest();
        }
        let (levels, mut draft) = (&self.document.settings.levels, Draft::new(self));
        let wanted = self.diagnostics.iter().filter(|located| !levels.allows(located.code));
        let mut fixes = wanted.filter_map(|located| located.fix.as_ref());
        if !self.facts.is_faultless(&self.diagnostics) {
            fixes.find(|fix| fixing == Fixing::Unsafe && !fix.is_safe && draft.apply(fix));
        } else if self.diagnostics.iter().any(|located| located.code == Code::TooManyDiagnostics) {
            self.each_safe_fix(self.original(), |fix| _ = draft.apply(fix));
        } else {
            fixes
                .filter(|fix| fix.is_safe || fixing == Fixing::Unsafe)
                .for_each(|fix| _ = draft.apply(fix));
        }
        if draft.count == 0 {
            return None;
        }
        draft.keep_until(self.original().len()).then_some(())?;
        let Draft { text, bytes, count, .. } = draft;
        let mut has_more = false;
        let is_valid = self.each_safe_fix(&text, |_| has_more = true);
        is_valid.then_some(Mended { bytes, count, has_more })
    }

    /// Visits the wanted fixes of a text, and says whether it is one valid record.
    fn each_safe_fix(&self, text: &str, mut visit: impl FnMut(&Fix)) -> bool {
        let settings = &self.document.settings;
        with_spare(|spare| {
            let record = spare.parser.parse(text);
            let status =
                spare.validator.safe_fixes(text, record, &settings.assumed, |code, fix| {
                    if !settings.levels.allows(code) {
                        visit(&fix);
                    }
                });
            status == Status::Valid && record.len == text.len()
        })
    }
}
