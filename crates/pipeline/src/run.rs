//! The threads, and the order of what they finish.

use std::{
    collections::BTreeMap,
    panic::{self, AssertUnwindSafe},
    sync::{Mutex, mpsc},
    thread,
};

use das_engine::{Engine, Facts, Located};
use das_source::SourceError;

use crate::{
    File, Input, Job,
    batch::{Batch, End, Filled},
    reader::Reader,
    turn::{Caller, Turn},
};

const STACK_BYTES: usize = 8 << 20;

/// A part of the input after its job, as the calling thread sees it.
pub struct Done<'a, T> {
    /// Its file.
    pub file: &'a File,
    /// Its number in the file, from 1, if it is a record.
    pub number: Option<u64>,
    /// Its place in the run. Only neighbours in one file differ by one.
    pub index: u64,
    /// What is known about it.
    pub facts: Facts,
    /// What was found in it.
    pub diagnostics: Vec<Located>,
    /// Its text in its own file, decoded.
    pub original: &'a str,
    /// What the job wrote.
    pub output: &'a [u8],
    /// What the job returned.
    pub value: T,
    source: Option<Box<str>>,
}

impl<T> Done<'_, T> {
    /// Searches for what its failed moves were meant to be, for a report that shows only some
    /// diagnostics and so has not asked the workers to.
    pub fn suggest(&mut self) {
        let source = self.source.as_deref().unwrap_or(self.original);
        das_engine::suggest(&self.file.document, &self.facts, source, &mut self.diagnostics);
    }
}

/// How far the calling thread has got.
#[derive(Default)]
struct Counts {
    /// The records of the current file.
    records: u64,
    /// The parts of all files, and their ends.
    parts: u64,
}

/// What the calling thread is told, in the order of the input.
pub enum Event<'a, T> {
    /// A record, or another part of a file.
    Part(Done<'a, T>),
    /// So many raw bytes of a file have been dealt with.
    Progress(&'a File, u64),
    /// An input has ended. Each gets exactly one of these, and the members of an archive get none.
    End {
        /// The file.
        file: &'a File,
        /// Why the system could not deliver all its bytes. Faults of the content are diagnostics.
        failure: Option<&'a SourceError>,
        /// How many members of an archive were passed over.
        skipped: usize,
    },
}

/// Reads the inputs on `threads` threads. `consume` gets what `job` wrote and
/// returned for each part. The first error of `consume` stops the run.
pub fn run<T: Send, E>(
    inputs: Vec<Input>,
    threads: usize,
    job: &Job<T>,
    consume: &mut dyn FnMut(Event<'_, T>) -> Result<(), E>,
) -> Result<(), E> {
    let (mut reader, mut engine) = (Reader::new(inputs), Engine::new(threads));
    let mut counts = Counts::default();
    // Threads start only once there is more than one batch of records, so a short file needs none.
    let mut batch = Batch::default();
    while let Some((file, mut filled)) = reader.fill(batch, &mut engine) {
        if threads > 1 && !reader.is_nearly_done() {
            return in_parallel(reader, (file, filled), engine, threads, job, |filled| {
                deliver(filled, &mut counts, consume)
            });
        }
        let turn = Turn::new(filled.sequence);
        filled.process(&file, &mut engine, job, &turn);
        batch = deliver((file, filled), &mut counts, consume)?;
    }
    Ok(())
}

fn in_parallel<T: Send, E>(
    reader: Reader,
    first: Filled<T>,
    mut engine: Engine,
    threads: usize,
    job: &Job<T>,
    mut deliver: impl FnMut(Filled<T>) -> Result<Batch<T>, E>,
) -> Result<(), E> {
    // The number of batches bounds the memory: a worker waits for a free one.
    let (free, spare) = mpsc::channel();
    for _ in 0..2 * threads + 2 {
        let _ = free.send(Batch::default());
    }
    let mut next = first.1.sequence;
    let turn = &Turn::new(next);
    let supply = Mutex::new((Some(first), reader, spare));
    let take = |engine: &mut Engine| {
        let (first, reader, spare) = &mut *supply.lock().ok()?;
        let (file, batch) = first.take().or_else(|| reader.fill(spare.recv().ok()?, engine))?;
        if batch.is_heavy {
            // The reader is held meanwhile, so that long texts don't pile up.
            turn.wait_for(batch.sequence);
        }
        Some((file, batch))
    };
    thread::scope(|scope| {
        let (finish, finished) = mpsc::channel();
        let spawn = |_: &usize| {
            let finish = finish.clone();
            let work = move || {
                let mut engine = Engine::new(threads);
                while let Some((file, mut batch)) = take(&mut engine) {
                    // A panic must reach the caller, or the run would wait for this batch for ever.
                    let is_heavy = batch.is_heavy;
                    let mut process = || batch.process(&file, &mut engine, job, turn);
                    let outcome = is_heavy.then(|| on_a_new_thread(&mut process)).flatten();
                    let outcome =
                        outcome.unwrap_or_else(|| panic::catch_unwind(AssertUnwindSafe(process)));
                    if finish.send(outcome.map(|()| (file, batch))).is_err() {
                        break;
                    }
                }
            };
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).is_ok()
        };
        let has_workers = (0..threads).take_while(spawn).count() > 0;
        drop(finish);
        // Owned here, so that any way out ends the workers' waiting.
        let (free, caller, mut waiting) = (free, Caller(turn), BTreeMap::new());
        let alone = std::iter::from_fn(|| {
            let (file, mut batch) = if has_workers { None } else { take(&mut engine) }?;
            batch.process(&file, &mut engine, job, turn);
            Some(Ok((file, batch)))
        });
        for outcome in finished.into_iter().chain(alone) {
            let filled: Filled<T> = outcome.unwrap_or_else(|panic| panic::resume_unwind(panic));
            waiting.insert(filled.1.sequence, filled);
            while let Some(filled) = waiting.remove(&next) {
                let _ = free.send(deliver(filled)?);
                next += 1;
                caller.call(next);
            }
        }
        Ok(())
    })
}

/// The allocator keeps what a thread has freed for that thread, and hands it on only when the thread
/// ends. So heavy batches that each get a new one all use the same memory.
fn on_a_new_thread(work: &mut (dyn FnMut() + Send)) -> Option<thread::Result<()>> {
    thread::scope(|scope| {
        Some(thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).ok()?.join())
    })
}

/// Hands over a batch's parts with their numbers, and returns the batch for reuse.
fn deliver<T, E>(
    (file, mut batch): Filled<T>,
    counts: &mut Counts,
    consume: &mut dyn FnMut(Event<'_, T>) -> Result<(), E>,
) -> Result<Batch<T>, E> {
    for part in batch.finished.drain(..) {
        counts.records += u64::from(part.facts.takes_number());
        consume(Event::Part(Done {
            file: &file,
            number: part.facts.is_record().then_some(counts.records),
            index: counts.parts,
            facts: part.facts,
            diagnostics: part.diagnostics,
            original: batch.text.as_str().get(part.within).unwrap_or_default(),
            output: batch.output.get(part.output).unwrap_or_default(),
            value: part.value,
            source: part.source,
        }))?;
        counts.parts += 1;
    }
    consume(Event::Progress(&file, batch.bytes_read))?;
    if let Some(End { failure, skipped }) = &batch.end {
        *counts = Counts { records: 0, parts: counts.parts + u64::from(counts.parts > 0) };
        if file.member.is_none() {
            consume(Event::End { file: &file, failure: failure.as_ref(), skipped: *skipped })?;
        }
    }
    Ok(if batch.is_heavy { Batch::default() } else { batch })
}
