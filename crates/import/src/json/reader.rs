//! Reads one object: its keys, its translation into PGN, and whether the replay bears it out.

use std::{str::FromStr, thread};

use das_parser::Kind;
use das_record::{
    Assumptions, Code, Diagnostic, Key, Language, Span, Status,
    json::{Fault, Record, Text, VERSION},
    limits, quote,
};
use das_rules::{AnyPosition, Variant};
use serde::Deserialize;

use super::{
    BRACE, bad_json,
    claims::Claims,
    frame::{DEEPEST, has_too_many_parts, is_deeper},
    pgn::Draft,
    retag, source, stale, walk,
};
use crate::{Translated, Translator, problem::Read};

/// Serde recurses, so an object that nests deeper than this gets a stack of its own.
const SHALLOW: usize = 60;
const DEEP_STACK: usize = 64 << 20;

/// Whether a replay finds a stored error again, or could not, because that was about the file.
fn bears_out(replay: &[Diagnostic], stored: &Fault<'_>) -> bool {
    use Code::*;
    match stored.code.parse() {
        Ok(BadJson | BadImport | UndecodableBytes | UnreadableFile | LimitExceeded) | Err(_) => {
            true
        }
        Ok(code) => {
            replay.iter().any(|it| it.is_error() && (it.code, it.ply) == (code, stored.ply))
        }
    }
}

impl Translator<'_> {
    /// Translates the object at a span of `text`.
    pub(super) fn object(&mut self, origin: Span, text: &str) -> Translated {
        let json = origin.of(text);
        let read = self.read_at_any_depth(json);
        let mut entry = read.unwrap_or_else(|refusal| Translated::refused(json, *refusal));
        entry.shift(origin.start as usize);
        Translated { origin, ..entry }
    }

    fn read_at_any_depth(&mut self, json: &str) -> Read<Translated> {
        if has_too_many_parts(json) {
            let limit = limits::TOKENS;
            return Err(past_limit(format!("the record has more than {limit} moves and notes")));
        }
        if !is_deeper(json, SHALLOW) {
            return self.read(json);
        }
        if is_deeper(json, DEEPEST) {
            let limit = limits::VARIATION_DEPTH;
            return Err(past_limit(format!("variations nest more than {limit} deep")));
        }
        thread::scope(|scope| {
            let builder = thread::Builder::new().stack_size(DEEP_STACK);
            let thread = builder.spawn_scoped(scope, || self.read(json)).map_err(|error| {
                past_limit(format!("there is no room to read variations this deep: {error}"))
            })?;
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    fn read(&mut self, json: &str) -> Read<Translated> {
        let (record, unknown) = deserialize(json)?;
        let statuses = [Status::Valid, Status::Invalid, Status::NotChecked].map(Status::name);
        if let Some(status) = record.status.as_ref().filter(|own| !statuses.contains(&&***own)) {
            return Err(unknown_name(status, "status", json).into());
        }
        let variant = named(&record.variant, "variant", json)?.or(self.assumed.variant);
        let tags = record.tags.as_ref().map_or(0, |tags| tags.0.len());
        if tags + record.repeated_tags.len() > limits::TAGS {
            return Err(past_limit(format!("the record has more than {} tags", limits::TAGS)));
        }
        let rulings = named(&record.rulings, "ruling", json)?.unwrap_or(self.assumed.rulings);
        let told = Assumptions { variant, rulings, ..self.assumed };
        let refuse = |message| bad_json(BRACE, message);
        let mut translated = match &record.source {
            Some(source) => self.read_source(json, &record, source, told),
            None if !record.errors.is_empty() => Err(refuse(
                "the record has `errors` but no `source`, so its moves may be only a part of it",
            )
            .help("to read the moves as they stand, remove `errors`")
            .into()),
            None if record.moves.is_none() && record.tags.is_none() && record.start.is_none() => {
                Err(refuse("this object has none of `moves`, `tags`, `start` and `source`").into())
            }
            None => self.read_keys(json, &record, told),
        }?;
        translated.diagnostics.extend(unknown);
        Ok(translated)
    }

    /// Replays PGN into the game.
    fn replay(&mut self, pgn: &str, assumed: Assumptions) -> Vec<Diagnostic> {
        (self.replay)(pgn, self.parser.parse(pgn), assumed, self.game)
    }

    fn read_keys(
        &mut self,
        json: &str,
        record: &Record<'_>,
        told: Assumptions,
    ) -> Read<Translated> {
        let tags = walk::tags(record);
        let lacks = |key: Key| !tags.iter().any(|(name, _)| name.eq_ignore_ascii_case(key.name()));
        let mut assumed = Assumptions { language: Some(Language::English), ..told };
        let mut added = Vec::new();
        if let Some(start) = record.start.as_ref().filter(|_| lacks(Key::Fen)) {
            let mut usual = told.variant.into_iter().chain([Variant::Chess, Variant::Das]);
            match usual.find(|&own| AnyPosition::start(own).fen() == **start) {
                Some(own) if record.variant.is_none() => assumed.variant = Some(own),
                Some(_) => {}
                None => added.push((Key::Fen, start)),
            }
        }
        let mut draft = Draft::new(json, record, &added)?;
        draft.compare(self.parser.parse(&draft.translated.pgn))?;
        self.replay(&draft.translated.pgn, assumed);

        let claims = Claims { json, record, game: self.game };
        let start = match self.game.start {
            Some(_) => claims.start(),
            None if self.game.status == Status::NotChecked => {
                claims.text("variant", &record.variant, None)
            }
            None => Ok(()),
        };
        // Without a tag to overrule them, the keys about the start contradict each other.
        if [Key::Variant, Key::Fen, Key::Rulings].into_iter().all(lacks) {
            start.clone()?;
        }
        let is_whole = self.game.start.is_some()
            && self.game.main_line().count() == record.moves.as_ref().map_or(0, Vec::len);
        let misfits =
            [start.err(), claims.moves(&draft.moves)?, claims.end().err().filter(|_| is_whole)];
        // An invalid record is passed on as it is, so its text must name its game.
        let is_unnamed = self.game.status == Status::Invalid && lacks(Key::Variant);
        if let Some(name) = record.variant.as_ref().filter(|_| is_unnamed) {
            added.push((Key::Variant, name));
            draft = Draft::new(json, record, &added)?;
        }
        let stale = misfits.into_iter().flatten().map(|misfit| stale(*misfit));
        draft.translated.diagnostics.extend(stale);
        Ok(Translated { assumed: Some(assumed), ..draft.translated })
    }

    fn read_source(
        &mut self,
        json: &str,
        record: &Record<'_>,
        source: &str,
        told: Assumptions,
    ) -> Read<Translated> {
        let marks = source::marks(json, source);
        let origin = Span::new(0, json.len());
        let mut translated = Translated { pgn: source.to_owned(), marks, ..Translated::of(origin) };
        let read = self.parser.parse(source);
        if read.len < source.len() {
            let place = translated.locate(Span::new(read.len, read.len));
            return Err(bad_json(place, "`source` holds more than one record").into());
        }
        // Comments alone are what other formats make of their free text.
        let has_prose = read.before.iter().any(|note| note.kind == Kind::Prose);
        translated.is_filler = !read.is_record && !has_prose && record.errors.is_empty();
        if das_parser::is_blank(source) {
            return Err(bad_json(BRACE, "`source` is empty").into());
        }
        self.replay(source, told);
        if !(Claims { json, record, game: self.game }).has_tags_of_source() {
            (translated.pgn, translated.marks) = (retag::source(self.game, record), Vec::new());
            let message = "`tags` differs from the tags in `source`, and takes their place";
            translated.diagnostics.push(Diagnostic::new(Code::StaleKey, BRACE, message));
        }
        let source = &translated.pgn.clone();
        if self.parser.parse(source).len < source.len() {
            return Err(bad_json(BRACE, "PGN cannot hold these tags as one record").into());
        }
        let mut errors_recur = false;
        let mut agrees_in = |language| {
            let replay =
                self.replay(source, *translated.assumed.insert(Assumptions { language, ..told }));
            errors_recur |= record.errors.iter().all(|error| bears_out(&replay, error));
            Claims { json, record, game: self.game }.agree_with_source()
        };
        // The source may have been converted under a `--lang` that is not given now.
        let own = agrees_in(told.language);
        if own.is_err() && !Language::ALL.into_iter().any(|other| agrees_in(Some(other)).is_ok()) {
            // Once an error is gone, keys that were cut short by it say nothing about the source.
            self.replay(source, *translated.assumed.insert(told));
            if errors_recur || !(Claims { json, record, game: self.game }).has_tags_of_source() {
                own?;
            }
        }
        Ok(translated)
    }
}

fn past_limit(message: String) -> Box<Diagnostic> {
    Box::new(Diagnostic::new(Code::LimitExceeded, BRACE, message))
}

fn unknown_name(name: &Text<'_>, what: &str, json: &str) -> Diagnostic {
    bad_json(name.span_in(json).unwrap_or(BRACE), format!("{} is no {what}", quote(name)))
}

/// What a key names, if it is given.
fn named<T: FromStr<Err = String>>(key: &Option<Text>, what: &str, json: &str) -> Read<Option<T>> {
    let Some(name) = key else { return Ok(None) };
    name.parse().map(Some).map_err(|help| unknown_name(name, what, json).help(help).into())
}

/// A record, and a note of the first key in it that is not known.
fn deserialize(json: &str) -> Read<(Record<'_>, Option<Diagnostic>)> {
    #[derive(Deserialize)]
    struct Versioned {
        version: Option<u32>,
    }

    if !json.starts_with('{') {
        let message = format!("{} is not a JSON object", quote(json));
        return Err(bad_json(Span::new(0, json.len()), message).into());
    }
    let mut input = serde_json::Deserializer::from_str(json);
    input.disable_recursion_limit();
    let mut unknown = None;
    let record = serde_ignored::deserialize(&mut input, |path| {
        if let (None, serde_ignored::Path::Map { key, .. }) = (&unknown, path) {
            let message = format!("the key {} is not known, and is passed over", quote(&key));
            unknown = Some(Diagnostic::new(Code::UnknownKey, BRACE, message));
        }
    });
    let record = record.and_then(|record: Record<'_>| input.end().map(|()| record));
    // A later version explains whatever else is not understood.
    let version = match &record {
        Ok(record) => record.version,
        Err(_) => serde_json::from_str::<Versioned>(json).ok().and_then(|own| own.version),
    };
    if let Some(version) = version.filter(|&version| version != VERSION) {
        let message = format!("the record has version {version}, and only {VERSION} is known");
        return Err(bad_json(BRACE, message).help("a newer `das` may read it").into());
    }
    record.map(|record| (record, unknown)).map_err(|error| describe(json, &error).into())
}

fn describe(json: &str, error: &serde_json::Error) -> Diagnostic {
    let lines = json.split_inclusive('\n').take(error.line().saturating_sub(1));
    let end = lines.map(str::len).sum::<usize>() + error.column();
    let last = json.char_indices().take_while(|&(at, _)| at < end.max(1)).last();
    let place = last.map_or(Span::default(), |(at, last)| Span::new(at, at + last.len_utf8()));
    let text = error.to_string();
    let text = text.rsplit_once(" at line ").map_or(&*text, |(text, _)| text);
    if error.is_eof() {
        return bad_json(place, "the object is cut short");
    }
    let text = String::from_iter(text.chars().take(300));
    bad_json(place, format!("the JSON cannot be read: {text}"))
}
