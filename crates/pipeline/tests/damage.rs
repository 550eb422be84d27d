//! Damage one record of an archive anywhere, or cut the file anywhere: every other record keeps its
//! text and its verdict, whatever the size of the buffers.
//!
//! Two things can't be told from damage, and are allowed. A result, a tag or a first move number
//! that the damage writes or lays bare may part the victim in two. And text between two records may
//! go with the other one. Nor can a record that is cut off just after its Event tag be told from a
//! doubled tag of the next.

#![allow(clippy::unwrap_used, reason = "a test's helpers may panic")]

use std::{convert::Infallible, fs, io::Cursor, ops::Range, sync::Arc};

use das_engine::Entry;
use das_parser::{MARGIN, Parser};
use das_pipeline::{Event, Input, Origin};
use das_record::{Code, Status};
use fastrand::Rng;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const ONE_BATCH: usize = 1 << 20;
/// Whatever bears on where a tag, a comment or a record ends.
const INSERTS: &[&str] = &[
    "\"", "[", "]", "{", "}", "(", ")", ";", "%", "\\", "*", " ", "\n", "\r", "\n\n", "\0", "x",
    "1", ".", " 1-0 ", "\"]", "{{", "[A \"",
];

#[derive(Clone, PartialEq)]
struct Part {
    bytes: Vec<u8>,
    /// From its first tag or move to its result.
    core: String,
    has_result: bool,
    status: Status,
    moves: u32,
    codes: Vec<Code>,
}

impl Part {
    fn is_bare(&self) -> bool {
        self.bytes.starts_with(b"[") && self.has_result && {
            let last_word = self.core.rsplit(char::is_whitespace).next().unwrap_or_default();
            self.bytes.trim_ascii_end().ends_with(last_word.as_bytes())
        }
    }

    /// All but the text between it and its neighbours.
    fn without_margins(&self) -> Part {
        let codes = self.codes.iter().copied().filter(|&code| code != Code::StrayText).collect();
        Part { bytes: Vec::new(), codes, ..self.clone() }
    }
}

fn parts_of(origin: Origin, batch_bytes: usize) -> Vec<Part> {
    let input = Input { name: String::new(), origin, settings: Arc::default(), batch_bytes };
    let job = |entry: &mut Entry<'_>, out: &mut Vec<u8>| {
        entry.write_original(0..entry.original().len(), out);
    };
    let (mut parts, mut parser) = (Vec::new(), Parser::new());
    let Ok(()) = das_pipeline::run(vec![input], 1, &job, &mut |event| {
        if let Event::Part(done) = event {
            // A guess is told once for a file, with whichever record first needs it.
            let codes = done.diagnostics.iter().map(|located| located.code);
            let record = parser.parse(done.original);
            let first = record.tags.first().map(|tag| tag.span);
            let start = first.or(record.tokens.first().map(|token| token.span));
            let end = record.marker.map_or(done.original.len(), |(_, span)| span.end as usize);
            parts.push(Part {
                core: done.original[start.map_or(0, |span| span.start as usize)..end].to_owned(),
                has_result: record.marker.is_some(),
                bytes: done.output.to_vec(),
                status: done.facts.status,
                moves: done.facts.moves,
                codes: codes.filter(|&code| code != Code::GuessedEncoding).collect(),
            });
        }
        Ok::<(), Infallible>(())
    });
    parts
}

fn read(bytes: &[u8], batch_bytes: usize) -> Vec<Part> {
    parts_of(Origin::Reader(Box::new(Cursor::new(bytes.to_vec()))), batch_bytes)
}

fn join(parts: &[Part]) -> Vec<u8> {
    parts.iter().flat_map(|part| part.bytes.iter().copied()).collect()
}

/// Some records of an archive, one of which is to suffer.
struct Excerpt {
    bytes: Vec<u8>,
    parts: Vec<Part>,
    victim: usize,
    /// The victim's text, without the blank lines after it.
    span: Range<usize>,
}

impl Excerpt {
    /// On each side it has more text than any look ahead needs, so that batches end within it.
    fn new(archive: &[Part], victim: usize) -> Excerpt {
        let neighbours = |parts: &mut dyn Iterator<Item = &Part>| {
            let mut len = 0;
            let is_needed = |part: &&Part| {
                len += part.bytes.len();
                len - part.bytes.len() <= MARGIN
            };
            parts.take_while(is_needed).count()
        };
        let first = victim - neighbours(&mut archive[..victim].iter().rev());
        let last = victim + neighbours(&mut archive[victim + 1..].iter());
        let bytes = join(&archive[first..=last]);
        let (parts, victim) = (read(&bytes, ONE_BATCH), victim - first);
        let start = join(&parts[..victim]).len();
        let span = start..start + parts[victim].bytes.trim_ascii_end().len();
        Excerpt { bytes, parts, victim, span }
    }

    /// Replaces a range, and says what went wrong. A range to the file's end cuts it off.
    fn harm(&self, range: Range<usize>, new: &str, batch_bytes: usize) -> Option<String> {
        let damaged =
            [&self.bytes[..range.start], new.as_bytes(), &self.bytes[range.end..]].concat();
        let is_cut = range.end == self.bytes.len();
        let (before, after) =
            (&self.parts[..self.victim], if is_cut { &[] } else { &self.parts[self.victim + 1..] });
        let parts = read(&damaged, ONE_BATCH);
        let victim = &self.parts[self.victim];
        let remains = parts.get(before.len()..parts.len().saturating_sub(after.len()));
        let (last, others) = remains.unwrap_or_default().split_last().unzip();
        let ends_early = remains.unwrap_or_default().iter().any(|part| {
            part.has_result && part.core.len() + range.len() < victim.core.len() + new.len()
        });
        // Before its first tag, a record may be lost whole. With every tag gone, it may be prose.
        let has_no_tag = !self.bytes[self.span.start..range.start].contains(&b'"')
            && self.bytes.get(range.end..self.span.end).is_some_and(|rest| {
                !rest.is_empty() && !rest.windows(2).any(|end| end == b"\"]") && range.len() > 1
            });
        let may_vanish = !victim.bytes.starts_with(b"[") || has_no_tag;
        let has_margins = ends_early
            || may_vanish
            || !victim.is_bare()
            || after.iter().take(1).any(|next| !next.is_bare());
        let same = |(old, new): (&Part, &Part)| {
            old == new || has_margins && old.without_margins() == new.without_margins()
        };
        // The first few bytes, once parted from the rest, look like a record that was cut off.
        let is_torn_off = |part: &Part| !part.has_result && part.bytes.trim_ascii().len() > 5;
        let next_word = self.bytes[range.end..].trim_ascii_start();
        let restarts = next_word.starts_with(b"1.") || next_word.starts_with(b"1 ");
        let forges_start = new.contains('[') || new == "\n\n" && restarts;
        let fault = match () {
            () if join(&parts) != damaged => "text is lost",
            () if remains.is_none() || last.is_none() && !may_vanish => "a record is lost",
            () if !before.iter().zip(&parts).all(same) => "an earlier record changes",
            () if !after.iter().rev().zip(parts.iter().rev()).all(same) => "a later record changes",
            () if !forges_start && others.unwrap_or_default().iter().any(is_torn_off) => {
                "the victim falls apart"
            }
            () if batch_bytes != ONE_BATCH && read(&damaged, batch_bytes) != parts => {
                "the size of the buffer matters"
            }
            () => return None,
        };
        let show = |range: Range<usize>| self.bytes[range].escape_ascii().to_string();
        let left = show(range.start.saturating_sub(30).max(self.span.start)..range.start);
        let right = show(range.end..self.bytes.len().min(range.end + 30));
        Some(format!("{fault}: {left}⟦{} bytes → {new:?}⟧{right} ({batch_bytes})", range.len()))
    }

    /// Cuts the victim off, with the next record following at once.
    fn splice(&self, at: usize, batch_bytes: usize) -> Option<String> {
        let (kept, next) = (&self.bytes[self.span.start..at], self.parts.get(self.victim + 1)?);
        let is_one_tag = kept.trim_ascii_end().ends_with(b"]") && !kept[1..].contains(&b'[');
        if is_one_tag || !kept.starts_with(b"[") || !next.bytes.starts_with(b"[Event ") {
            return None;
        }
        self.harm(at..self.span.start + self.parts[self.victim].bytes.len(), "", batch_bytes)
    }

    fn harm_at_random(&self, rng: &mut Rng) -> Option<String> {
        let Range { start, end } = self.span;
        // Most that can go wrong does so near a record's ends.
        let at = match rng.u8(..4) {
            0 => rng.usize(start..end.min(start + 40)),
            1 => rng.usize(end.saturating_sub(20).max(start)..end),
            _ => rng.usize(start..end),
        };
        let insert = INSERTS[rng.usize(..INSERTS.len())];
        // The first byte outlasts a loss, so that there is still a record to count.
        let kept = at.max(start + 1);
        let (range, new) = match rng.u8(..10) {
            8 | 9 => return self.splice(kept, 1 << rng.u8(..14)),
            0 => (kept..self.bytes.len(), ""),
            1 => (kept..end, ""),
            2 => (kept..rng.usize(kept..=end), ""),
            3 => (at..at + 1, ""),
            4 => (at..at + 1, insert),
            _ => (at..at, insert),
        };
        self.harm(range, new, 1 << rng.u8(..14) | rng.usize(..4_096))
    }
}

fn assert_harmless(faults: impl Iterator<Item = String>) {
    let faults: Vec<String> = faults.collect();
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

fn random_faults(archive: &[Part], victims: u64) -> impl Iterator<Item = String> {
    (0..victims).flat_map(move |seed| {
        let mut rng = Rng::with_seed(seed);
        let excerpt = Excerpt::new(archive, rng.usize(..archive.len()));
        (0..10).filter_map(move |_| excerpt.harm_at_random(&mut rng))
    })
}

fn samples() -> Vec<Part> {
    let files = ["games/classics", "games/das", "problems/classics", "problems/das"];
    let texts = files.map(|name| fs::read(format!("{ROOT}/samples/{name}.pgn")).unwrap());
    let texts = texts.each_ref().map(|text| [text.trim_ascii_end(), b"\n\n"].concat());
    read(&texts.concat().repeat(2), ONE_BATCH)
}

#[test]
fn damage_to_a_sample_costs_no_other() {
    assert_harmless(random_faults(&samples(), 12));
}

#[test]
fn no_byte_of_a_record_is_needed_by_its_neighbours() {
    let record = "[Event \"a\"]\n[Site \"b\"]\n\n1. e4 {c} e5 (1... d5) 1-0 ; \"d\"\n\n";
    let excerpt = Excerpt::new(&read(record.repeat(3).as_bytes(), ONE_BATCH), 1);
    let (end, file_end) = (excerpt.span.end, excerpt.bytes.len());
    let harms = excerpt.span.clone().flat_map(|at| {
        let losses = [at..at + 1, at + 1..end, at + 1..file_end].map(|range| (range, ""));
        INSERTS.iter().map(move |&insert| (at..at, insert)).chain(losses)
    });
    assert_harmless(harms.filter_map(|(range, new)| excerpt.harm(range, new, ONE_BATCH)));
}

#[test]
fn a_record_may_be_cut_off_anywhere_with_the_next_following_at_once() {
    let record = "[Event \"a\"]\n[Site \"b [c]\"]\n[ECO \"C20\"]\n\n1. e4 {c\n\nd} e5 ; e\n\
                  (1... d5 $1) 2. O-O {[%clk 0:01:00]} 1/2-1/2 {f} ; \"g\"\n\n";
    for record in [record, &record.replace('\n', "\r\n")] {
        let excerpt = Excerpt::new(&read(record.repeat(3).as_bytes(), ONE_BATCH), 1);
        let cuts = excerpt.span.start + 1..=excerpt.span.end;
        assert_harmless(cuts.filter_map(|at| excerpt.splice(at, ONE_BATCH)));
    }
}

#[test]
fn an_odd_neighbour_is_not_taken_for_the_rest_of_a_cut_record() {
    for (cut, next) in [
        ("1. e4 {a go", "[Event \"b\"]\n[Site \"c\"]\n\n1. d4 {d} d5 (1... e5 }) *\n"),
        ("[Date \"199\n\n", "[White \"b\"]\n[Date \"1997.12.06\"]\n[Event \"c\"]\n\n1. d4 *\n"),
    ] {
        let parts = read(format!("[Event \"a\"]\n{cut}{next}").as_bytes(), ONE_BATCH);
        assert!(parts.len() == 2 && parts[1..] == read(next.as_bytes(), ONE_BATCH), "{cut}");
    }
}

#[test]
#[ignore = "needs ../shared/chess"]
fn damage_to_a_real_game_costs_no_other() {
    let archives = ["masters", "lichess", "annotated"].map(|name| {
        let path = format!("{ROOT}/../shared/chess/{name}.pgn.gz");
        let archive = parts_of(Origin::Path(path.into()), ONE_BATCH);
        assert!(archive.len() > 400, "{name} is missing");
        archive
    });
    assert_harmless(archives.iter().flat_map(|archive| random_faults(archive, 300)));
}
