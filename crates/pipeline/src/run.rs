//! The threads, and the order of what they finish.

use std::{
    collections::BTreeMap,
    panic::{self, AssertUnwindSafe},
    sync::{Mutex, mpsc},
    thread,
};

use das_source::SourceError;

use crate::{
    Done, Entry, File, Input,
    batch::{Batch, Content, Filled},
    reader::Reader,
    turn::{Caller, Turn},
    worker::Worker,
};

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
        /// Why the system could not deliver all its bytes. Faults of the content are findings.
        failure: Option<&'a SourceError>,
        /// How many members of an archive were passed over.
        skipped: usize,
    },
}

/// Reads the inputs on `threads` threads. `job` may write to the buffer that it is given, and
/// `consume` gets what it wrote and returned. The first error of `consume` stops the run.
pub fn run<T: Send, E>(
    inputs: Vec<Input>,
    threads: usize,
    job: impl Fn(&mut Entry<'_, '_>, &mut Vec<u8>) -> T + Sync,
    mut consume: impl FnMut(Event<'_, T>) -> Result<(), E>,
) -> Result<(), E> {
    let (mut reader, mut worker, mut numbered) = (Reader::new(inputs), Worker::new(threads), 0);
    // Threads start only once there is more than one batch of records, so a short file needs none.
    let mut batch = Batch::default();
    while let Some((file, mut filled)) = reader.fill(batch, &mut worker.parser) {
        if threads > 1 && !reader.is_nearly_done() {
            return in_parallel(reader, (file, filled), worker, threads, &job, |filled| {
                deliver(filled, &mut numbered, &mut consume)
            });
        }
        let turn = Turn::new(filled.sequence);
        worker.process(&file, &mut filled, &job, &turn);
        batch = deliver((file, filled), &mut numbered, &mut consume)?;
    }
    Ok(())
}

fn in_parallel<T: Send, E, J>(
    reader: Reader,
    first: Filled<T>,
    mut worker: Worker,
    threads: usize,
    job: &J,
    mut deliver: impl FnMut(Filled<T>) -> Result<Batch<T>, E>,
) -> Result<(), E>
where
    J: Fn(&mut Entry<'_, '_>, &mut Vec<u8>) -> T + Sync,
{
    // The number of batches bounds the memory: a worker waits for a free one.
    let (free, spare) = mpsc::channel();
    for _ in 0..2 * threads + 2 {
        let _ = free.send(Batch::default());
    }
    let mut next = first.1.sequence;
    let turn = &Turn::new(next);
    let supply = Mutex::new((Some(first), reader, spare));
    let take = |worker: &mut Worker| {
        let (first, reader, spare) = &mut *supply.lock().ok()?;
        let (file, batch) =
            first.take().or_else(|| reader.fill(spare.recv().ok()?, &mut worker.parser))?;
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
                let mut worker = Worker::new(threads);
                while let Some((file, mut batch)) = take(&mut worker) {
                    // A panic must reach the caller, or the run would wait for this batch for ever.
                    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
                        worker.process(&file, &mut batch, job, turn)
                    }));
                    if finish.send(outcome.map(|()| (file, batch))).is_err() {
                        break;
                    }
                }
            };
            thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, work).is_ok()
        };
        let has_workers = (0..threads).take_while(spawn).count() > 0;
        drop(finish);
        // Owned here, so that any way out ends the workers' waiting.
        let (free, caller, mut waiting) = (free, Caller(turn), BTreeMap::new());
        let alone = std::iter::from_fn(|| {
            let (file, mut batch) = if has_workers { None } else { take(&mut worker) }?;
            worker.process(&file, &mut batch, job, turn);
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

/// Hands over a batch's parts with their numbers, and returns the batch for reuse.
fn deliver<T, E>(
    (file, mut batch): Filled<T>,
    numbered: &mut u64,
    consume: &mut impl FnMut(Event<'_, T>) -> Result<(), E>,
) -> Result<Batch<T>, E> {
    for (index, part) in batch.finished.drain(..).enumerate() {
        let facts = part.facts;
        *numbered += u64::from(facts.is_record() && !facts.is_further_twin);
        let original = batch.text.as_str().get(part.range).unwrap_or_default();
        let source = match &batch.content {
            Content::Framed { translations, .. } => {
                translations.get(index).map_or("", String::as_str)
            }
            _ => original,
        };
        consume(Event::Part(Done {
            file: &file,
            number: facts.is_record().then_some(*numbered),
            facts,
            findings: part.findings,
            source,
            original,
            output: batch.output.get(part.output).unwrap_or_default(),
            value: part.value,
        }))?;
    }
    consume(Event::Progress(&file, batch.bytes_read))?;
    if let Content::End { fault, skipped } = &batch.content {
        *numbered = 0;
        if file.member.is_none() {
            let failure = fault.as_ref().filter(|fault| fault.is_io());
            consume(Event::End { file: &file, failure, skipped: *skipped })?;
        }
    }
    Ok(if batch.is_heavy { Batch::default() } else { batch })
}
