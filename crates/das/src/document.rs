//! A text that is being edited, for editors and other live front ends.

use std::{collections::HashMap, fmt, ops::Range, path::PathBuf, sync::Arc};

use das_engine::{Engine, Entry, Format, Mode, Next, Place, Settings};
use das_source::Text;

use crate::{Cancel, Checker, Error, ErrorKind, Record};

/// A text with its checked records. After an edit, only the records that it can bear on are checked
/// again; in formats other than PGN that is all of them.
///
/// Problems are replayed at once, and proved on request: see [`Document::proofs`].
///
/// ```
/// use das::{Checker, Document, Status};
///
/// let mut document = Document::new(&Checker::new(), None, "1. e4 e5 *\n\n1. d4 d4 *\n");
/// let error = &document.records()[1].diagnostics()[0];
/// document.edit(error.range(), "d5")?;
/// assert_eq!(document.records()[1].status(), Status::Valid);
/// # Ok::<(), das::Error>(())
/// ```
pub struct Document {
    checker: Checker,
    name: Option<PathBuf>,
    text: Arc<Text>,
    kind: das_engine::Document,
    records: Vec<Record>,
    /// One for each record.
    extents: Vec<Extent>,
    /// The indices of the records that the last edit had checked again.
    pub(crate) fresh: Range<usize>,
    engine: Engine,
}

/// Where a record starts, and where the text ends that its reading depends on.
#[derive(Clone, Copy)]
struct Extent {
    start: Place,
    reach: usize,
}

/// The problems of a [`Document`] that have no verdict yet. They can be proved on another thread.
#[derive(Debug)]
pub struct Proofs {
    checker: Checker,
    text: Arc<Text>,
    kind: das_engine::Document,
    /// In their order.
    pending: Vec<Range<usize>>,
}

/// A problem with its verdict, for [`Document::accept`].
#[derive(Debug)]
pub struct Proved {
    text: Arc<Text>,
    record: Record,
}

impl Document {
    /// Checks a text. `name` is its file's, which helps to tell its format.
    pub fn new(checker: &Checker, name: Option<&str>, text: &str) -> Document {
        let checker = checker.clone().proofs(false);
        let mut document = Document {
            kind: das_engine::Document::new("", None, Arc::new(checker.settings.clone())),
            checker,
            name: name.map(PathBuf::from),
            text: Arc::default(),
            records: Vec::new(),
            extents: Vec::new(),
            fresh: 0..0,
            engine: Engine::new(1),
        };
        document.replace(0..0, text);
        document
    }

    /// The text as it stands.
    pub fn text(&self) -> &str {
        self.text.as_str()
    }

    /// Its records, in their order.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// The record that holds a byte offset, or the last one before it.
    pub fn record_at(&self, offset: usize) -> Option<&Record> {
        let later = self.records.partition_point(|record| record.range().start <= offset);
        self.records.get(later.checked_sub(1)?)
    }

    /// Puts a text in place of a range of bytes.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Argument`] if the range is not within the text, or parts a character.
    pub fn edit(&mut self, range: Range<usize>, new: &str) -> Result<(), Error> {
        if self.text().get(range.clone()).is_none() {
            let message = format!("{range:?} is no range of a text of {} bytes", self.text.len());
            return Err(Error::new(ErrorKind::Argument, message));
        }
        self.replace(range, new);
        Ok(())
    }

    /// Takes a new version of the whole text, and finds out what has changed.
    pub fn set_text(&mut self, text: &str) {
        let (old, new) = (self.text().as_bytes(), text.as_bytes());
        let same = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let head = (0..=same).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let backward = old.iter().skip(head).rev().zip(new.iter().skip(head).rev());
        let same = backward.take_while(|(old, new)| old == new).count();
        let tail = (0..=same).rfind(|len| text.is_char_boundary(new.len() - len)).unwrap_or(0);
        if old != new {
            self.replace(head..old.len() - tail, &text[head..new.len() - tail]);
        }
    }

    fn replace(&mut self, range: Range<usize>, new: &str) {
        let mut text = String::with_capacity(self.text.len() + new.len());
        text.extend([&self.text()[..range.start], new, &self.text()[range.end..]]);
        let old_text = std::mem::replace(&mut self.text, Arc::new(text.into()));
        let settings = Arc::new(self.checker.settings.clone());
        let kind = das_engine::Document::new(self.text(), self.name.as_deref(), settings);
        let is_local = (kind.format, kind.line_ending) == (Format::Pgn, self.kind.line_ending)
            && self.kind.format == Format::Pgn;
        self.kind = kind;

        let Document { text, kind, records, extents, engine, checker, .. } = self;
        let touched = extents.iter().position(|extent| extent.reach >= range.start);
        let first = touched.filter(|_| is_local).unwrap_or(0);
        let start = extents.get(first).filter(|_| first > 0).map(|extent| extent.start);
        // Reading a record needs nothing before it, so past the edit an old start ends the work.
        let (mut fresh, mut rest) = (Vec::new(), None);
        let next = &mut |at: Place, _| {
            let old = (at.offset() + range.len()).checked_sub(new.len());
            let old = old.filter(|&old| is_local && old >= range.end && old > 0);
            let find = |old| extents.binary_search_by_key(&old, |it| it.start.offset()).ok();
            let index = old.and_then(find).filter(|&it| extents[it].start.column() == at.column());
            rest = index.map(|index| (index, at));
            if rest.is_some() { Next::Stop } else { Next::Check }
        };
        engine.check_from(text, kind, start.unwrap_or_default(), next, &mut |mut entry| {
            let extent = Extent { start: entry.start(), reach: usize::MAX };
            fresh.extend(checker.record(&mut entry).map(|record| (record, extent)));
        });
        for (_, Extent { start, reach }) in fresh.iter_mut().filter(|_| kind.format == Format::Pgn)
        {
            *reach = start.offset() + engine.reach(&text.as_str()[start.offset()..]);
        }

        let end = rest.map_or(records.len(), |(index, _)| index);
        if let Some((index, to)) = rest {
            let from = extents[index].start;
            for (record, extent) in records.iter_mut().zip(&mut *extents).skip(index) {
                record.shift(from, to);
                let length = extent.reach - extent.start.offset();
                extent.start = extent.start.shifted(from, to);
                extent.reach = extent.start.offset().saturating_add(length);
            }
        }
        keep_verdicts(&mut fresh, text, &records[first..end], &extents[first..end], &old_text);
        self.fresh = first..first + fresh.len();
        let (fresh_records, fresh_extents): (Vec<_>, Vec<_>) = fresh.into_iter().unzip();
        records.splice(first..end, fresh_records);
        extents.splice(first..end, fresh_extents);
        let mut count = 0;
        records.iter_mut().for_each(|record| record.count(&mut count));
    }

    /// The problems that are still to be proved, if there are any.
    pub fn proofs(&self) -> Option<Proofs> {
        let is_pending =
            |record: &&Record| record.stipulation().is_some() && record.verdict().is_none();
        let pending: Vec<_> = self.records.iter().filter(is_pending).map(Record::range).collect();
        let (checker, text, kind) = (self.checker.clone(), Arc::clone(&self.text), &self.kind);
        (!pending.is_empty()).then(|| Proofs { checker, text, kind: kind.clone(), pending })
    }

    /// Takes in a verdict with its diagnostics, and says whether it was still in time: after an edit
    /// it is not. A problem keeps its verdict for as long as its own text stays the same.
    pub fn accept(&mut self, Proved { text, record }: Proved) -> bool {
        let from = self.records.partition_point(|own| own.range().start < record.range().start);
        let mut twins =
            self.records[from..].iter_mut().take_while(|it| it.range() == record.range());
        let own = twins.find(|own| own.text() == record.text() && own.verdict().is_none());
        let own = own.filter(|_| Arc::ptr_eq(&text, &self.text));
        own.map(|own| *own = record.numbered(own.number())).is_some()
    }
}

/// A problem that was checked again only for being near an edit need not be proved again.
fn keep_verdicts(
    fresh: &mut [(Record, Extent)],
    text: &Text,
    old: &[Record],
    extents: &[Extent],
    old_text: &Text,
) {
    let (text, old_text) = (text.as_str(), old_text.as_str());
    let proved = old.iter().zip(extents).filter(|(record, _)| record.verdict().is_some());
    let proved: HashMap<_, _> = proved
        .map(|(record, Extent { start, .. })| {
            ((old_text.get(record.range()), record.text(), start.column()), (record, *start))
        })
        .collect();
    for (record, Extent { start, .. }) in fresh.iter_mut().filter(|_| !proved.is_empty()) {
        let key = (text.get(record.range()), record.text(), start.column());
        if let Some((mut kept, from)) = proved.get(&key).map(|&(kept, from)| (kept.clone(), from)) {
            kept.shift(from, *start);
            *record = kept;
        }
    }
}

impl Proofs {
    /// Proves them in their order, and hands over each, until the switch is cancelled.
    pub fn run(self, cancel: &Cancel, mut deliver: impl FnMut(Proved)) {
        let Proofs { checker, text, mut kind, pending } = self;
        let Settings { mode, limits, .. } = Arc::make_mut(&mut kind.settings);
        (*mode, limits.watcher) = (Mode::BuildAndProve, Some(cancel.watcher()));
        let next = &mut |at: Place, len| {
            let first = pending.get(pending.partition_point(|it| it.end <= at.offset()));
            match first.filter(|_| !cancel.is_cancelled()) {
                None => Next::Stop,
                Some(first) if first.start < at.offset() + len => Next::Check,
                Some(_) => Next::Skip,
            }
        };
        let job = &mut |mut entry: Entry<'_>| {
            let is_pending =
                pending.binary_search_by_key(&entry.range().start, |it| it.start).is_ok();
            if let Some(record) = checker.record(&mut entry).filter(|_| is_pending)
                && !cancel.is_cancelled()
            {
                deliver(Proved { text: Arc::clone(&text), record });
            }
        };
        Engine::new(checker.threads).check_from(&text, &kind, Place::default(), next, job);
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document").field("records", &self.records).finish_non_exhaustive()
    }
}
