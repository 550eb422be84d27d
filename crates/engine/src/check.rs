//! Checks the records of a stretch, and hands each to a job.

use std::ops::Range;

use das_import::{Frame, Translated, Translator};
use das_parser::Record;
use das_record::{Code, Diagnostic, Game, Severity, Span, Status, cap, limits};
use das_source::Text;
use das_validator::{
    Assumptions, Replayer,
    problem::{self, Proof},
};

use crate::{
    Content, Document, Entry, Facts, Format, Part, Place, Settings, entry::title, place::Locator,
    published,
};

/// Checks records one after another, in buffers that it reuses.
pub struct Engine {
    pub(crate) replayer: Replayer,
    game: Game,
    threads: usize,
}

/// What a [`Cutter`](crate::Cutter) has cut off.
pub struct Stretch<'a> {
    /// The text that it is a part of.
    pub document: &'a Document,
    /// Its own text.
    pub text: &'a Text,
    /// What that is.
    pub content: Content,
    /// Where it starts.
    pub start: Place,
}

/// What is done with each part. It is not a type parameter, so that checking is compiled once.
pub(crate) type Job<'a> = dyn FnMut(Entry<'_>) + 'a;

/// One stretch at work.
struct Work<'a, 'j> {
    document: &'a Document,
    text: &'a Text,
    locator: Locator,
    job: &'a mut Job<'j>,
}

/// One part of a stretch, before its diagnostics are placed.
struct Judged<'a> {
    facts: Facts,
    source: &'a str,
    within: Range<usize>,
    translated: Option<&'a Translated>,
    record: Option<&'a Record>,
    proof: Option<Box<Proof>>,
}

impl Engine {
    /// An engine whose hard proofs may use so many threads.
    pub fn new(threads: usize) -> Engine {
        Engine { replayer: Replayer::default(), game: Game::default(), threads }
    }

    /// Gives back the buffers, which a long record has made large.
    pub fn release_memory(&mut self) {
        *self = Engine::new(self.threads);
    }

    /// Checks the parts of a stretch in their order.
    pub fn check(&mut self, stretch: Stretch<'_>, job: &mut Job<'_>) {
        let Stretch { document, text, content, start } = stretch;
        let mut work = Work { document, text, locator: Locator::new(start), job };
        match content {
            Content::Records => {
                let mut at = 0;
                while let Some(rest) = text.as_str().get(at..).filter(|rest| !rest.is_empty()) {
                    at += self.record(&mut work, rest, at, None);
                }
            }
            Content::Entries(frames) => {
                let mut at = 0;
                for frame in frames {
                    let rest = text.as_str().get(at..).unwrap_or_default();
                    for mut translated in self.translate(&frame, rest, document.settings.assumed) {
                        translated.shift(at);
                        self.record(&mut work, &translated.pgn, 0, Some(&translated));
                    }
                    at += frame.len;
                }
            }
            Content::Oversize { is_first } => {
                let message =
                    format!("the record is longer than {} MiB", limits::RECORD_BYTES >> 20);
                let error = Diagnostic::new(Code::LimitExceeded, Span::default(), message)
                    .note("the record is passed on unread");
                self.unread(&mut work, Part::Oversize { is_first }, is_first.then_some(error));
            }
            Content::Unreadable(reason) => {
                let error = Diagnostic::new(Code::UnreadableFile, Span::default(), reason);
                self.unread(&mut work, Part::Text, Some(error));
            }
        }
    }

    fn translate(&mut self, frame: &Frame, text: &str, assumed: Assumptions) -> Vec<Translated> {
        let Engine { replayer: Replayer { parser, validator }, game, .. } = self;
        let replay = &mut |pgn: &str, record: &Record, named, game: &mut Game| {
            let report = validator.validate(pgn, record, &named, Some(game));
            std::mem::take(&mut report.diagnostics)
        };

        Translator { parser, game, replay, assumed }.translate(frame, text)
    }

    /// Checks the first record of `pgn`, and returns its length.
    fn record(
        &mut self,
        work: &mut Work<'_, '_>,
        pgn: &str,
        at: usize,
        translated: Option<&Translated>,
    ) -> usize {
        let settings @ Settings { mode, assumed, .. } = &*work.document.settings;
        let assumed =
            translated.and_then(|translated| translated.assumed.as_ref()).unwrap_or(assumed);
        let Replayer { parser, validator } = &mut self.replayer;
        let record = parser.parse(pgn);
        let source = if translated.is_some() { pgn } else { pgn.get(..record.len).unwrap_or(pgn) };
        let is_to_prove = mode.proves() && record.claim(source, assumed.stipulation).is_some();
        let builds = mode.builds() || is_to_prove;
        if !builds && !self.game.source().is_empty() {
            self.game.reset("");
        }
        let report = validator.validate(source, record, assumed, builds.then_some(&mut self.game));
        if translated.is_none()
            && !report.diagnostics.is_empty()
            && let Some(mut solution) = published::solution(source, record, report, assumed)
        {
            let len = record.len;
            solution.origin = Span::new(0, len);
            solution.shift(at);
            self.record(work, &solution.pgn, 0, Some(&solution));
            return len.max(1);
        }
        let is_record = translated.map_or(record.is_record, |translated| !translated.is_filler);
        let proof = (is_to_prove && is_record).then(|| {
            let limits = settings.limits_of(&self.game, self.threads, || title(source, record));
            let has_own_fen = work.document.format.has_fens();
            problem::prove(&self.game, limits, has_own_fen, &mut report.diagnostics)
        });
        if translated.is_some_and(|translated| translated.is_filler || translated.has_error()) {
            // What the replay makes of a broken entry's remains would only repeat the fault.
            let is_replayed = is_to_prove && self.game.start.is_some();
            report.diagnostics.retain(|diagnostic| {
                diagnostic.ply.is_some() || is_replayed && problem::is_about_whole(diagnostic)
            });
        }
        let facts = Facts {
            status: report.status,
            verdict: proof.as_ref().map(|proof| proof.verdict),
            plies: report.plies,
            moves: report.moves,
            is_open: record.is_record
                && (record.marker.is_none()
                    || !record.diagnostics.is_empty()
                    || translated.is_some_and(|it| it.is_open)),
            is_further_twin: translated.is_some_and(|translated| translated.is_further_twin),
            is_published: translated.is_some() && work.document.format == Format::Pgn,
            assumed: *assumed,
            ..Facts::of(if is_record { Part::Record } else { Part::Text })
        };
        let within = translated.map_or(at..at + record.len, |translated| translated.origin.range());
        let judged = Judged { facts, source, within, translated, record: Some(record), proof };
        work.finish(judged, &mut self.game, &mut report.diagnostics);
        record.len.max(1)
    }

    fn unread(&mut self, work: &mut Work<'_, '_>, part: Part, error: Option<Diagnostic>) {
        self.game.reset("");
        self.game.status = Status::Invalid;
        let facts = Facts {
            status: Status::Invalid,
            is_open: part != Part::Text,
            is_damaged: part == Part::Text,
            ..Facts::of(part)
        };
        let source = work.text.as_str();
        let within = 0..source.len();
        let judged = Judged { facts, source, within, translated: None, record: None, proof: None };
        work.finish(judged, &mut self.game, &mut Vec::from_iter(error));
    }
}

impl Work<'_, '_> {
    #[inline]
    fn finish(&mut self, judged: Judged<'_>, game: &mut Game, diagnostics: &mut Vec<Diagnostic>) {
        let Judged { mut facts, source, within, translated, record, proof } = judged;
        // These have spans in the stretch's text, not in the record.
        let mut outer =
            translated.map(|translated| translated.diagnostics.clone()).unwrap_or_default();
        // The proof names a printed cook too, and with it any others.
        let is_proved = diagnostics.iter().any(|diagnostic| diagnostic.code == Code::Cook);
        outer.retain(|diagnostic| !is_proved || diagnostic.code != Code::Cook);
        if !self.text.is_plain_utf8() && !facts.is_further_twin {
            decoding(self.text, &within, &mut facts, &mut outer);
        }
        if translated.is_some_and(Translated::has_error) || outer.iter().any(Diagnostic::is_error) {
            (facts.status, game.status, game.is_verbatim) =
                (Status::Invalid, Status::Invalid, true);
        }
        let mut entry = Entry {
            document: self.document,
            facts,
            game,
            source,
            diagnostics: Vec::new(),
            proof,
            record,
            text: self.text,
            within,
            translated,
            locator: &mut self.locator,
        };
        if !outer.is_empty() || !diagnostics.is_empty() {
            place_all(&mut entry, outer, diagnostics);
        }
        (self.job)(entry);
    }
}

/// Places diagnostics in rising order, so that lines are counted once.
#[inline(never)]
fn place_all(entry: &mut Entry<'_>, outer: Vec<Diagnostic>, inner: &mut Vec<Diagnostic>) {
    let outer = outer
        .into_iter()
        .map(|diagnostic| (diagnostic.span, Diagnostic { span: Span::default(), ..diagnostic }));
    let mut all: Vec<_> = outer
        .chain(inner.drain(..).map(|diagnostic| (entry.in_stretch(diagnostic.span), diagnostic)))
        .collect();
    cap::trim(&mut all);
    // One word of another format, such as a move after `~`, can stand in many lines.
    all.dedup_by(|(place, own), (known, other)| place == known && own.message == other.message);
    for (place, diagnostic) in all {
        entry.report_at(diagnostic, place);
    }
}

fn decoding(text: &Text, range: &Range<usize>, facts: &mut Facts, out: &mut Vec<Diagnostic>) {
    facts.is_guessed = text.guesses(range.clone()).next().is_some();
    for (stretch, encoding) in text.new_guesses(range.clone()).take(4) {
        let first = text.as_str().get(stretch.clone()).and_then(|guessed| guessed.chars().next());
        let span = Span::new(stretch.start, stretch.start + first.map_or(0, char::len_utf8));
        let message = format!("this text is not UTF-8, and is read as {encoding}");
        let guess = Diagnostic::new(Code::GuessedEncoding, span, message)
            .help("confirm or change that with `--encoding`, unless the file mixes encodings");
        out.push(match text.is_in_doubt(stretch.start) {
            true => guess.severity(Severity::Warning).label("the guess is doubtful"),
            false => guess,
        });
    }
    if let Some(at) = text.undecodable(range.clone()).next() {
        facts.is_damaged = true;
        let span = Span::new(at, at + char::REPLACEMENT_CHARACTER.len_utf8());
        let message = format!("these bytes are not {} text", text.encoding_at(at));
        out.push(
            Diagnostic::new(Code::UndecodableBytes, span, message)
                .help("retype the character, or name the right encoding with `--encoding`"),
        );
    }
}
