//! Validates the records of a batch, and hands each to the job.

use std::ops::Range;

use das_import::{Assumed, Frame, Translated, Translator};
use das_parser::{Parser, Record};
use das_record::{Code, Diagnostic, Game, Key, Span, Status, limits};
use das_solver::Limits;
use das_source::Text;
use das_validator::{
    Settings, Validator,
    problem::{self, Proof},
};

use crate::{
    Entry, Facts, File, Part,
    batch::{Batch, Content, Finished},
    locate::Locator,
    turn::Turn,
};

/// A batch is heavy once it has made about this many bytes.
const HEAVY_RESULTS: usize = 4 << 20;
/// About the size of a finding, and of what is kept of a part.
const ITEM_BYTES: usize = 512;

/// What one thread keeps from batch to batch.
pub(crate) struct Worker {
    pub(crate) parser: Parser,
    validator: Validator,
    game: Game,
    threads: usize,
}

/// One batch at work.
struct Work<'a, T, J> {
    file: &'a File,
    text: &'a Text,
    locator: Locator<'a>,
    job: &'a J,
    threads: usize,
    output: &'a mut Vec<u8>,
    finished: &'a mut Vec<Finished<T>>,
    /// How many parts and findings it has made.
    items: usize,
    is_heavy: &'a mut bool,
    wait_for_turn: &'a dyn Fn(),
}

/// One part of a batch, before its job.
struct Stretch<'a> {
    facts: Facts,
    source: &'a str,
    range: Range<usize>,
    translated: Option<&'a Translated>,
    record: Option<&'a Record>,
    proof: Option<Box<Proof>>,
}

impl Worker {
    pub(crate) fn new(threads: usize) -> Worker {
        Worker {
            parser: Parser::new(),
            validator: Validator::new(Settings::default()),
            game: Game::default(),
            threads,
        }
    }

    pub(crate) fn process<T, J>(&mut self, file: &File, batch: &mut Batch<T>, job: &J, turn: &Turn)
    where
        J: Fn(&mut Entry<'_, '_>, &mut Vec<u8>) -> T,
    {
        let Batch { text, content, start, output, finished, is_heavy, sequence, .. } = batch;
        output.clear();
        self.validator.configure(&file.options.settings);
        let locator = Locator::new(text.as_str(), *start, file.line_ending);
        let mut work = Work {
            file,
            text,
            locator,
            job,
            threads: self.threads,
            output,
            finished,
            items: 0,
            is_heavy,
            wait_for_turn: &|| turn.wait_for(*sequence),
        };
        match content {
            Content::Records => {
                let mut at = 0;
                while let Some(rest) = work.text.as_str().get(at..).filter(|rest| !rest.is_empty())
                {
                    at += self.record(&mut work, rest, at, None);
                }
            }
            Content::Framed { frames, translations } => {
                let (mut at, settings) = (0, &file.options.settings);
                for &frame in frames.iter() {
                    let rest = work.text.as_str().get(at..).unwrap_or_default();
                    for mut translated in self.translate(frame, rest, settings) {
                        translated.shift(at);
                        self.validator.configure(&assuming(translated.assumed, settings));
                        self.record(&mut work, &translated.pgn, 0, Some(&translated));
                        translations.push(translated.pgn);
                    }
                    at += frame.len;
                }
            }
            Content::Oversize { is_first } => {
                let message =
                    format!("the record is longer than {} MiB", limits::RECORD_BYTES >> 20);
                let error = Diagnostic::new(Code::LimitExceeded, Span::default(), message)
                    .note("the record is passed on unread");
                self.unread(
                    &mut work,
                    Part::Oversize { is_first: *is_first },
                    is_first.then_some(error),
                );
            }
            Content::End { fault: Some(fault), .. } if !fault.is_io() => {
                let error =
                    Diagnostic::new(Code::UnreadableFile, Span::default(), fault.to_string());
                self.unread(&mut work, Part::Text, Some(error));
            }
            Content::End { .. } => {}
        }
        if batch.is_heavy {
            *self = Worker::new(self.threads);
        }
    }

    fn translate(&mut self, frame: Frame, text: &str, settings: &Settings) -> Vec<Translated> {
        let Worker { parser, validator, game, .. } = self;
        let replay = &mut |pgn: &str, record: &Record, assumed, game: &mut Game| {
            validator.configure(&Settings { suggests: false, ..assuming(Some(assumed), settings) });
            std::mem::take(&mut validator.validate(pgn, record, Some(game)).diagnostics)
        };
        let assumed = Assumed { variant: settings.variant, language: settings.language };
        let stipulation = settings.stipulation.as_deref();
        Translator { parser, game, replay, assumed, stipulation }.translate(frame, text)
    }

    /// Handles the first record of `pgn`, and returns its length.
    #[inline]
    fn record<T, J>(
        &mut self,
        work: &mut Work<'_, T, J>,
        pgn: &str,
        at: usize,
        translated: Option<&Translated>,
    ) -> usize
    where
        J: Fn(&mut Entry<'_, '_>, &mut Vec<u8>) -> T,
    {
        let (options, record) = (&work.file.options, self.parser.parse(pgn));
        let source = if translated.is_some() { pgn } else { pgn.get(..record.len).unwrap_or(pgn) };
        let is_to_prove = options.proves && self.validator.is_problem(source, record);
        let builds = options.builds_games || is_to_prove;
        if !builds && !self.game.source().is_empty() {
            self.game.reset("");
        }
        let report = self.validator.validate(source, record, builds.then_some(&mut self.game));
        let is_record = translated.map_or(record.is_record, |translated| !translated.is_filler);
        let proof = (is_to_prove && is_record).then(|| {
            let limits = Limits { max_nodes: options.max_nodes, threads: work.threads };
            problem::prove(&self.game, limits, &mut report.diagnostics)
        });
        if translated.is_some_and(|translated| translated.is_filler || translated.has_error()) {
            // What the replay makes of a broken entry's remains would only repeat the fault.
            let is_replayed = is_to_prove && self.game.start.is_some();
            report.diagnostics.retain(|diagnostic| {
                diagnostic.ply.is_some() || is_replayed && problem::is_finding(diagnostic)
            });
        }
        let facts = Facts {
            status: report.status,
            verdict: proof.as_ref().map(|proof| proof.verdict),
            plies: report.plies,
            moves: report.moves,
            is_open: record.is_record
                && (record.marker.is_none() || !record.diagnostics.is_empty()),
            is_further_twin: translated.is_some_and(|translated| translated.is_further_twin),
            ..Facts::of(if is_record { Part::Record } else { Part::Text })
        };
        let range = translated.map_or(at..at + record.len, |translated| translated.origin.range());
        let stretch = Stretch { facts, source, range, translated, record: Some(record), proof };
        work.finish(stretch, &mut self.game, &mut report.diagnostics);
        record.len.max(1)
    }

    fn unread<T, J>(&mut self, work: &mut Work<'_, T, J>, part: Part, error: Option<Diagnostic>)
    where
        J: Fn(&mut Entry<'_, '_>, &mut Vec<u8>) -> T,
    {
        self.game.reset("");
        self.game.status = Status::Invalid;
        let facts = Facts {
            status: Status::Invalid,
            is_open: part != Part::Text,
            is_damaged: part == Part::Text,
            ..Facts::of(part)
        };
        let source = work.text.as_str();
        let stretch = Stretch {
            facts,
            source,
            range: 0..source.len(),
            translated: None,
            record: None,
            proof: None,
        };
        work.finish(stretch, &mut self.game, &mut Vec::from_iter(error));
    }
}

impl<T, J: Fn(&mut Entry<'_, '_>, &mut Vec<u8>) -> T> Work<'_, T, J> {
    #[inline]
    fn finish(&mut self, stretch: Stretch<'_>, game: &mut Game, diagnostics: &mut Vec<Diagnostic>) {
        let Stretch { mut facts, source, range, translated, record, proof } = stretch;
        // These have spans in the batch's text, not in the record.
        let mut outer =
            translated.map(|translated| translated.diagnostics.clone()).unwrap_or_default();
        if !self.text.is_plain_utf8() && !facts.is_further_twin {
            decoding(self.text, &range, &mut facts, &mut outer);
        }
        if outer.iter().any(Diagnostic::is_error) {
            (facts.status, game.status, game.is_verbatim) =
                (Status::Invalid, Status::Invalid, true);
        }
        let mut entry = Entry {
            file: self.file,
            facts,
            game,
            source,
            findings: Vec::new(),
            proof,
            threads: self.threads,
            text: self.text,
            range: range.clone(),
            translated,
            locator: &mut self.locator,
            title: &|| record.map(|record| title(source, record)).unwrap_or_default(),
        };
        if !outer.is_empty() || !diagnostics.is_empty() {
            place_all(&mut entry, outer, diagnostics);
        }
        let start = self.output.len();
        let value = (self.job)(&mut entry, self.output);
        let (facts, findings) = (entry.facts, entry.findings);
        self.items += 1 + findings.len();
        if self.output.len() + self.items * ITEM_BYTES > HEAVY_RESULTS && !*self.is_heavy {
            *self.is_heavy = true;
            (self.wait_for_turn)();
        }
        self.finished.push(Finished {
            facts,
            findings,
            range,
            output: start..self.output.len(),
            value,
        });
    }
}

/// The user's settings, with what a translation assumes in place of theirs.
fn assuming(assumed: Option<Assumed>, settings: &Settings) -> Settings {
    let (variant, language) =
        assumed.map_or((settings.variant, settings.language), |it| (it.variant, it.language));
    Settings { variant, language, ..settings.clone() }
}

/// Places diagnostics in rising order, so that lines are counted once.
#[inline(never)]
fn place_all(entry: &mut Entry<'_, '_>, outer: Vec<Diagnostic>, inner: &mut Vec<Diagnostic>) {
    let (start, translated) = (entry.range.start, entry.translated);
    let in_batch = |span: Span| match translated {
        Some(translated) => translated.locate(span).range(),
        None => start + span.start as usize..start + span.end as usize,
    };
    let outer = outer.into_iter().map(|diagnostic| {
        (diagnostic.span.range(), Diagnostic { span: Span::default(), ..diagnostic })
    });
    let mut all: Vec<_> = outer
        .chain(inner.drain(..).map(|diagnostic| (in_batch(diagnostic.span), diagnostic)))
        .collect();
    if all.len() > limits::DIAGNOSTICS {
        all.sort_by_key(|(_, diagnostic)| {
            (diagnostic.code != Code::TooManyDiagnostics, !diagnostic.is_error())
        });
        all.truncate(limits::DIAGNOSTICS);
    }
    all.sort_by_key(|(range, diagnostic)| {
        (diagnostic.code == Code::TooManyDiagnostics, range.start)
    });
    // One word of another format, such as a move after `~`, can stand in many lines.
    all.dedup_by(|(range, own), (known, other)| range == known && own.message == other.message);
    for (range, diagnostic) in all {
        entry.report_at(diagnostic, range);
    }
}

fn decoding(text: &Text, range: &Range<usize>, facts: &mut Facts, out: &mut Vec<Diagnostic>) {
    facts.is_guessed = text.guesses(range.clone()).next().is_some();
    for (stretch, encoding) in text.new_guesses(range.clone()).take(4) {
        let first = text.as_str().get(stretch.clone()).and_then(|guessed| guessed.chars().next());
        let span = Span::new(stretch.start, stretch.start + first.map_or(0, char::len_utf8));
        let message = format!("this text is not UTF-8, and is read as {encoding}");
        out.push(
            Diagnostic::new(Code::GuessedEncoding, span, message)
                .help("confirm or change that with `--encoding`, unless the file mixes encodings"),
        );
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

fn title(text: &str, record: &Record) -> String {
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
