//! Mends what diagnostics know how to mend, and changes no other byte.

use std::sync::Arc;

use das_import::Format;
use das_record::{Code, Edit, Fix, Status};
use das_validator::with_spare;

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
        let (levels, mut edits, mut count) = (&self.document.settings.levels, Vec::new(), 0);
        let mut apply = |fix: &Fix| self.admit(fix, &mut edits).inspect(|()| count += 1).is_some();
        let wanted = self.diagnostics.iter().filter(|located| !levels.allows(located.code));
        let mut fixes = wanted.filter_map(|located| located.fix.as_ref());
        if !self.facts.is_faultless(&self.diagnostics) {
            fixes.find(|fix| fixing == Fixing::Unsafe && !fix.is_safe && apply(fix));
        } else if self.diagnostics.iter().any(|located| located.code == Code::TooManyDiagnostics) {
            self.each_safe_fix(self.original(), |fix| _ = apply(fix));
        } else {
            fixes
                .filter(|fix| fix.is_safe || fixing == Fixing::Unsafe)
                .for_each(|fix| _ = apply(fix));
        }
        if count == 0 {
            return None;
        }
        let (text, mut bytes) = (Edit::apply(&edits, self.original()), Vec::new());
        self.write_edited(&edits, &mut bytes).ok()?;
        let mut has_more = false;
        let is_valid = self.each_safe_fix(&text, |_| has_more = true);
        is_valid.then_some(Mended { bytes, count, has_more })
    }

    /// Adds all of a fix's edits, or none if it overlaps the one before or cannot be encoded.
    fn admit(&self, fix: &Fix, edits: &mut Vec<Edit>) -> Option<()> {
        let (mut own, original) = (fix.edits.clone(), self.original());
        own.sort_by_key(|edit| edit.span);
        let mut done = edits.last().map_or(0, |last| last.span.end as usize);
        for Edit { span, text } in &own {
            let at = span.start as usize;
            original.get(done..at).and(original.get(span.range()))?;
            // Nothing in an ASCII record tells which encoding its file has.
            let can_encode = || {
                !self.facts.is_guessed
                    && !original.is_ascii()
                    && self.text.encode_at(self.within.start + at, text, &mut Vec::new())
            };
            done = (text.is_ascii() || can_encode()).then_some(span.end as usize)?;
        }
        edits.append(&mut own);
        Some(())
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
