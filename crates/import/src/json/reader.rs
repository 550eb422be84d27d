//! Reads one object: its keys, its translation into PGN, and whether the replay bears it out.

use std::thread;

use das_parser::Kind;
use das_record::{
    Code, Diagnostic, Key, Language, Span, Status,
    json::{Fault, Record, Text, VERSION},
    limits, quote,
};
use das_rules::{AnyPosition, Rulings, Variant};
use serde::Deserialize;

use super::{
    bad_json,
    claims::Claims,
    frame::{DEEPEST, has_too_many_parts, is_deeper},
    pgn::Draft,
    retag, source, stale, walk,
};
use crate::{Assumed, Translated, Translator};

/// Why an object is not read, at a span of the object.
pub(super) type Refusal = Box<Diagnostic>;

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
        let mut entry = self.read_at_any_depth(json).unwrap_or_else(|refusal| {
            let origin = Span::new(0, json.len());
            let mut kept = Translated { origin, diagnostics: vec![*refusal], ..Default::default() };
            kept.pgn.push('\n');
            kept.tag_fault(true, origin);
            kept.finish(json);
            kept
        });
        entry.shift(origin.start as usize);
        Translated { origin, ..entry }
    }

    fn read_at_any_depth(&mut self, json: &str) -> Result<Translated, Refusal> {
        let too_deep = |message| Diagnostic::new(Code::LimitExceeded, Span::new(0, 1), message);
        if has_too_many_parts(json) {
            let message = format!("the record has more than {} moves and notes", limits::TOKENS);
            return Err(Diagnostic::new(Code::LimitExceeded, Span::new(0, 1), message).into());
        }
        if !is_deeper(json, SHALLOW) {
            return self.read(json);
        }
        if is_deeper(json, DEEPEST) {
            let limit = limits::VARIATION_DEPTH;
            return Err(too_deep(format!("variations nest more than {limit} deep")).into());
        }
        thread::scope(|scope| {
            let builder = thread::Builder::new().stack_size(DEEP_STACK);
            let thread = builder.spawn_scoped(scope, || self.read(json)).map_err(|error| {
                too_deep(format!("there is no room to read variations this deep: {error}"))
            })?;
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    fn read(&mut self, json: &str) -> Result<Translated, Refusal> {
        let (record, unknown) = deserialize(json)?;
        let place = |text: &Text<'_>| text.span_in(json).unwrap_or(Span::new(0, 1));
        let refuse = |message: &str| bad_json(Span::new(0, 1), message);
        let statuses = [Status::Valid, Status::Invalid, Status::NotChecked].map(Status::name);
        if let Some(status) = record.status.as_ref().filter(|own| !statuses.contains(&&***own)) {
            return Err(bad_json(place(status), format!("{} is no status", quote(status))).into());
        }
        let variant = record.variant.as_ref().map(|name| {
            name.parse::<Variant>().map_err(|help| {
                Box::new(bad_json(place(name), format!("{} is no variant", quote(name))).help(help))
            })
        });
        let variant = variant.transpose()?;
        let tags = record.tags.as_ref().map_or(0, |tags| tags.0.len());
        if tags + record.repeated_tags.len() > limits::TAGS {
            let message = format!("the record has more than {} tags", limits::TAGS);
            return Err(Diagnostic::new(Code::LimitExceeded, Span::new(0, 1), message).into());
        }
        let rulings = record.rulings.as_ref().map_or(Ok(self.assumed.rulings), |name| {
            name.parse().map_err(|help: String| {
                Box::new(bad_json(place(name), format!("{} is no ruling", quote(name))).help(help))
            })
        })?;
        let mut translated = match &record.source {
            Some(source) => self.read_source(json, &record, source, variant, rulings),
            None if !record.errors.is_empty() => Err(refuse(
                "the record has `errors` but no `source`, so its moves may be only a part of it",
            )
            .help("to read the moves as they stand, remove `errors`")
            .into()),
            None if record.moves.is_none() && record.tags.is_none() && record.start.is_none() => {
                Err(refuse("this object has none of `moves`, `tags`, `start` and `source`").into())
            }
            None => self.read_keys(json, &record, variant, rulings),
        }?;
        translated.diagnostics.extend(unknown);
        Ok(translated)
    }

    /// Replays PGN into the game.
    fn replay(&mut self, pgn: &str, assumed: Assumed) -> Vec<Diagnostic> {
        (self.replay)(pgn, self.parser.parse(pgn), assumed, self.game)
    }

    fn read_keys(
        &mut self,
        json: &str,
        record: &Record<'_>,
        mut variant: Option<Variant>,
        rulings: Rulings,
    ) -> Result<Translated, Refusal> {
        let tags = walk::tags(record);
        let lacks = |key: Key| !tags.iter().any(|(name, _)| name.eq_ignore_ascii_case(key.name()));
        let mut added = Vec::new();
        if let Some(start) = record.start.as_ref().filter(|_| lacks(Key::Fen)) {
            let usual = [
                variant.or(self.assumed.variant),
                Some(Variant::Chess),
                Some(Variant::Das),
                Some(Variant::Chess960),
            ];
            match usual.into_iter().flatten().find(|&own| AnyPosition::start(own).fen() == **start)
            {
                Some(own) => variant = variant.or(Some(own)),
                None => added.push((Key::Fen, start)),
            }
        }
        let mut draft = Draft::new(json, record, &added)?;
        draft.compare(self.parser.parse(&draft.translated.pgn))?;
        let assumed = Assumed {
            variant: variant.or(self.assumed.variant),
            language: Some(Language::English),
            rulings,
        };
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
        draft
            .translated
            .diagnostics
            .extend(misfits.into_iter().flatten().map(|misfit| stale(*misfit)));
        Ok(Translated { assumed: Some(assumed), ..draft.translated })
    }

    fn read_source(
        &mut self,
        json: &str,
        record: &Record<'_>,
        source: &str,
        variant: Option<Variant>,
        rulings: Rulings,
    ) -> Result<Translated, Refusal> {
        let marks = source::marks(json, source);
        let mut translated = Translated { pgn: source.to_owned(), marks, ..Default::default() };
        translated.origin = Span::new(0, json.len());
        let read = self.parser.parse(source);
        if read.len < source.len() {
            let place = translated.locate(Span::new(read.len, read.len));
            return Err(bad_json(place, "`source` holds more than one record").into());
        }
        // Comments alone are what other formats make of their free text.
        let has_prose = read.before.iter().any(|note| note.kind == Kind::Prose);
        translated.is_filler = !read.is_record && !has_prose && record.errors.is_empty();
        if das_parser::is_blank(source) {
            return Err(bad_json(Span::new(0, 1), "`source` is empty").into());
        }
        let (variant, told) = (variant.or(self.assumed.variant), self.assumed.language);
        self.replay(source, Assumed { variant, language: told, rulings });
        if !(Claims { json, record, game: self.game }).has_tags_of_source() {
            (translated.pgn, translated.marks) = (retag::source(self.game, record), Vec::new());
            let message = "`tags` differs from the tags in `source`, and takes their place";
            translated.diagnostics.push(Diagnostic::new(Code::StaleKey, Span::new(0, 1), message));
        }
        let source = &translated.pgn.clone();
        if self.parser.parse(source).len < source.len() {
            return Err(
                bad_json(Span::new(0, 1), "PGN cannot hold these tags as one record").into()
            );
        }
        let mut errors_recur = false;
        let mut agrees_in = |language| {
            let replay = self
                .replay(source, *translated.assumed.insert(Assumed { variant, language, rulings }));
            errors_recur |= record.errors.iter().all(|error| bears_out(&replay, error));
            Claims { json, record, game: self.game }.agree_with_source()
        };
        // The source may have been converted under a `--lang` that is not given now.
        let own = agrees_in(told);
        if own.is_err() && !Language::ALL.into_iter().any(|other| agrees_in(Some(other)).is_ok()) {
            // Once an error is gone, keys that were cut short by it say nothing about the source.
            self.replay(
                source,
                *translated.assumed.insert(Assumed { variant, language: told, rulings }),
            );
            if errors_recur || !(Claims { json, record, game: self.game }).has_tags_of_source() {
                own?;
            }
        }
        Ok(translated)
    }
}

/// A record, and a note of the first key in it that is not known.
fn deserialize(json: &str) -> Result<(Record<'_>, Option<Diagnostic>), Refusal> {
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
            unknown = Some(Diagnostic::new(Code::UnknownKey, Span::new(0, 1), message));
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
        return Err(bad_json(Span::new(0, 1), message).help("a newer `das` may read it").into());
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
    bad_json(
        place,
        format!("the JSON cannot be read: {}", String::from_iter(text.chars().take(300))),
    )
}
