use std::ops::Range;

use das_import::Translated;
use das_record::{Assumptions, Diagnostic, Game, Key, Span, Status, Verdict};
use das_source::Text;
use das_validator::problem::Proof;

use crate::{Document, Excerpt, Format, Located, Place, place::Locator};

/// What a part of the input is. Between them, a PGN file's parts hold all its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Part {
    /// A record.
    #[default]
    Record,
    /// No record: prose or blank lines alone, or nothing but a diagnostic about the file.
    Text,
    /// A piece of a record that is too long to read. The first counts as the record.
    Oversize {
        /// Whether the record starts here.
        is_first: bool,
    },
}

/// What is known about a part without its game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Facts {
    /// What it is.
    pub part: Part,
    /// What replaying showed.
    pub status: Status,
    /// What proving showed, for a problem when proofs are asked for.
    pub verdict: Option<Verdict>,
    /// The legal moves of the main line.
    pub plies: u32,
    /// The legal moves of all lines.
    pub moves: u32,
    /// Whether it lacks a closing result, so that text after it could join it.
    pub(crate) is_open: bool,
    /// Whether some of its text was decoded on a guess.
    pub is_guessed: bool,
    /// Whether some of its bytes could not be decoded, or its file could not be read to the end.
    pub is_damaged: bool,
    /// Whether it is a further twin of the entry before, and shares its number and original text.
    pub is_further_twin: bool,
    /// Whether it is PGN with a solution as magazines print it, so that its game is a translation.
    pub is_published: bool,
    /// What it was read under.
    pub(crate) assumed: Assumptions,
}

impl Facts {
    pub(crate) fn of(part: Part) -> Facts {
        Facts { part, ..Facts::default() }
    }

    /// Whether it counts as a record.
    pub fn is_record(&self) -> bool {
        matches!(self.part, Part::Record | Part::Oversize { is_first: true })
    }

    /// Whether it takes the next of its file's numbers.
    pub fn takes_number(&self) -> bool {
        self.is_record() && !self.is_further_twin
    }
}

/// A checked part, as writers and filters see it.
#[derive(Clone, Copy)]
pub struct Checked<'a> {
    /// What is known about it.
    pub facts: &'a Facts,
    /// The format that it was read from.
    pub format: Format,
    /// Its game.
    pub game: &'a Game,
    /// Its text as PGN.
    pub source: &'a str,
    /// What was found in it.
    pub diagnostics: &'a [Located],
}

impl Checked<'_> {
    /// Whether it is no record, but holds text.
    pub fn is_prose(&self) -> bool {
        self.facts.part == Part::Text && !das_parser::is_blank(self.game.source())
    }

    /// Its status, with any error of a proof counted.
    pub fn status(&self) -> Status {
        match self.facts.status {
            _ if self.diagnostics.iter().any(|located| located.is_error()) => Status::Invalid,
            Status::Valid => Status::Valid,
            _ => Status::NotChecked,
        }
    }
}

/// A part of the input that has just been checked, as a job sees it.
pub struct Entry<'a> {
    /// The text that it is a part of.
    pub document: &'a Document,
    /// What is known about it.
    pub facts: Facts,
    /// Its game, if games are built or it is a problem to prove; otherwise an empty one.
    pub game: &'a Game,
    /// Its text as PGN, which for another format is a translation.
    pub source: &'a str,
    /// What was found in it.
    pub diagnostics: Vec<Located>,
    /// Its place in its stretch.
    pub within: Range<usize>,
    /// What became of it, if it is a problem and proofs are asked for.
    pub(crate) proof: Option<Box<Proof>>,
    /// Its tokens, unless it could not be read at all.
    pub(crate) record: Option<&'a das_parser::Record>,
    pub(crate) text: &'a Text,
    pub(crate) translated: Option<&'a Translated>,
    pub(crate) locator: &'a mut Locator,
}

impl<'a> Entry<'a> {
    /// What writers and filters need of it.
    #[inline]
    pub fn checked(&self) -> Checked<'_> {
        let Entry { facts, game, source, diagnostics, .. } = self;
        Checked { facts, format: self.document.format, game, source, diagnostics }
    }

    /// Its text in its own file, decoded.
    pub fn original(&self) -> &'a str {
        self.text.as_str().get(self.within.clone()).unwrap_or_default()
    }

    /// The place of that text in the whole input's.
    pub fn range(&self) -> Range<usize> {
        self.in_input(&self.within)
    }

    /// Where that text starts.
    pub fn start(&mut self) -> Place {
        self.locator.place(self.text.as_str(), self.within.start, self.document.line_ending)
    }

    fn in_input(&self, range: &Range<usize>) -> Range<usize> {
        let [start, end] =
            [range.start, range.end].map(|at| self.locator.start.offset.saturating_add(at));
        start..end
    }

    /// Appends the bytes that a range of [`Entry::original`] was decoded from.
    pub fn write_original(&self, range: Range<usize>, out: &mut Vec<u8>) {
        let start = self.within.start;
        self.text.write_original(start + range.start..start + range.end, out);
    }

    /// Adds a diagnostic whose span is in [`Entry::source`].
    pub fn report(&mut self, diagnostic: Diagnostic) {
        let place = self.in_stretch(diagnostic.span);
        self.report_at(diagnostic, place);
    }

    /// The place in the stretch of a span of [`Entry::source`].
    pub(crate) fn in_stretch(&self, span: Span) -> Span {
        let start = self.within.start;
        match self.translated {
            Some(translated) => translated.locate(span),
            None => Span::new(start + span.start as usize, start + span.end as usize),
        }
    }

    /// Adds a diagnostic at a place in the stretch.
    pub(crate) fn report_at(&mut self, mut diagnostic: Diagnostic, place: Span) {
        let range = place.range();
        let place = self.locator.place(self.text.as_str(), range.start, self.document.line_ending);
        // A twin's fault may lie outside its entry. PGN shows only the record, since what else
        // the stretch holds varies.
        let context =
            if self.translated.is_some() { 0..self.text.len() } else { self.within.clone() };
        let within = |start: usize| {
            Span::new(range.start.saturating_sub(start), range.end.saturating_sub(start))
        };
        // A translation's edits would not fit its file.
        diagnostic.fix.take_if(|_| self.translated.is_some());
        self.diagnostics.push(Located {
            diagnostic,
            place: within(self.within.start),
            range: self.in_input(&range),
            line: place.line,
            column: place.column,
            excerpt: Excerpt::new(
                self.text.as_str().get(context.clone()).unwrap_or_default(),
                within(context.start),
            ),
            title: self.record.map(|record| title(self.source, record)).unwrap_or_default(),
        });
    }
}

/// What tells a record from others.
pub(crate) fn title(text: &str, record: &das_parser::Record) -> String {
    let known = |key| {
        let (value, _) =
            record.value(key, text).filter(|(value, _)| !matches!(value.trim(), "" | "?" | "-"))?;
        Some(value.chars().take(60).collect::<String>())
    };
    let name = match (known(Key::White), known(Key::Black)) {
        (Some(white), Some(black)) => Some(format!("{white} – {black}")),
        (white, black) => white.or(black).or_else(|| known(Key::Event)),
    };
    let round = known(Key::Round).map(|round| format!("round {round}"));
    let parts: Vec<String> =
        [name, round, known(Key::Stipulation), known(Key::Twin)].into_iter().flatten().collect();
    parts.join(", ")
}
