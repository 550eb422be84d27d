//! Sorts more than memory holds: in runs that wait in one temporary file, and are then merged.

use std::{
    cmp::Reverse,
    collections::BinaryHeap,
    fs::File,
    io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write},
    ops::Range,
};

use crate::{exit::Failure, spool};

/// A key and a value.
pub type Pair = (Vec<u8>, Vec<u8>);

/// Pairs with equal keys stay in their order.
pub struct Sorter {
    run_bytes: usize,
    waiting: Vec<Pair>,
    waiting_bytes: usize,
    /// The file, and where each run lies in it.
    spilled: Option<(File, Vec<Range<u64>>)>,
}

/// Appends bytes after their length.
pub fn write_field(field: &[u8], out: &mut impl Write) -> io::Result<()> {
    out.write_all(&(field.len() as u64).to_le_bytes())?;
    out.write_all(field)
}

/// Reads them again.
pub fn read_field(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut len = [0; 8];
    input.read_exact(&mut len)?;
    let mut field = vec![0; u64::from_le_bytes(len) as usize];
    input.read_exact(&mut field).map(|()| field)
}

impl Default for Sorter {
    fn default() -> Sorter {
        Sorter { run_bytes: 16 << 20, waiting: Vec::new(), waiting_bytes: 0, spilled: None }
    }
}

impl Sorter {
    pub fn push(&mut self, key: Vec<u8>, value: Vec<u8>) -> Result<(), Failure> {
        self.waiting_bytes += key.capacity() + value.capacity() + 2 * size_of::<Pair>();
        self.waiting.push((key, value));
        if self.waiting_bytes > self.run_bytes {
            self.spill().map_err(spool::failure)
        } else {
            Ok(())
        }
    }

    fn sorted(&mut self) -> impl Iterator<Item = Pair> {
        self.waiting_bytes = 0;
        self.waiting.sort_by(|one, other| one.0.cmp(&other.0));
        self.waiting.drain(..)
    }

    fn spill(&mut self) -> io::Result<()> {
        let (file, mut runs) = match self.spilled.take() {
            Some(spilled) => spilled,
            None => (tempfile::tempfile()?, Vec::new()),
        };
        let mut out = BufWriter::with_capacity(1 << 16, file);
        for (key, value) in self.sorted() {
            write_field(&key, &mut out)?;
            write_field(&value, &mut out)?;
        }
        let mut file = out.into_inner()?;
        runs.push(runs.last().map_or(0, |last| last.end)..file.stream_position()?);
        self.spilled = Some((file, runs));
        Ok(())
    }

    /// Visits the pairs in the order of their keys.
    pub fn drain(
        mut self,
        mut visit: impl FnMut(Pair) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if self.spilled.is_none() {
            return self.sorted().try_for_each(visit);
        }
        self.spill().map_err(spool::failure)?;
        let Some((file, runs)) = self.spilled else { return Ok(()) };
        let count = runs.len();
        let mut runs = Vec::from_iter(
            runs.into_iter()
                .map(|rest| BufReader::with_capacity(1 << 14, Run { file: &file, rest })),
        );
        let mut next_of = |index: usize| {
            let run = &mut runs[index];
            if run.buffer().is_empty() && run.get_ref().rest.is_empty() {
                return Ok(None);
            }
            Ok(Some(Reverse((read_field(run)?, index, read_field(run)?))))
        };
        let mut heads = BinaryHeap::new();
        for index in 0..count {
            heads.extend(next_of(index).map_err(spool::failure)?);
        }
        while let Some(Reverse((key, index, value))) = heads.pop() {
            visit((key, value))?;
            heads.extend(next_of(index).map_err(spool::failure)?);
        }
        Ok(())
    }
}

/// What is left of one run.
struct Run<'a> {
    file: &'a File,
    rest: Range<u64>,
}

impl Read for Run<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.seek(SeekFrom::Start(self.rest.start))?;
        let len = self.file.take(self.rest.end - self.rest.start).read(buffer)?;
        self.rest.start += len as u64;
        Ok(len)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_on_disk_give_a_stable_order() {
        let mut pairs = Vec::from_iter(
            (0..5_000_u32).map(|n| (vec![(n * 37 % 101) as u8], n.to_le_bytes().to_vec())),
        );
        let (mut sorter, mut sorted) =
            (Sorter { run_bytes: 20_000, ..Sorter::default() }, Vec::new());
        pairs.iter().cloned().try_for_each(|(key, value)| sorter.push(key, value)).unwrap();
        assert!(sorter.spilled.as_ref().unwrap().1.len() > 10);
        sorter
            .drain(|pair| {
                sorted.push(pair);
                Ok(())
            })
            .unwrap();
        pairs.sort_by(|one, other| one.0.cmp(&other.0));
        assert_eq!(sorted, pairs);
    }
}
