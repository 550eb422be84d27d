//! Streams of any size, on any number of threads.

use std::{
    fmt,
    io::{self, Read, Write},
    ops::ControlFlow,
    path::Path,
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

use das_pipeline::{Event, Input, Origin};
use das_source::{Compression, Replacement};

use crate::{Checker, Error, ErrorKind, Record};

/// These need the feature `files`, which is on by default.
impl Checker {
    /// The records of a file, in their order. Memory does not grow with the file.
    ///
    /// ```no_run
    /// for record in das::Checker::new().read("games.pgn.zst") {
    ///     println!("{:?}", record?.tag("White"));
    /// }
    /// # Ok::<(), das::Error>(())
    /// ```
    pub fn read(&self, path: impl AsRef<Path>) -> Records {
        /// So many go over at a time, since waking a thread costs more than checking a game.
        const PARCEL: usize = 64;
        let (checker, path) = (self.clone(), path.as_ref().to_owned());
        let (sender, parcels) = mpsc::sync_channel(2);
        let work = move || {
            let (mut parcel, mut bytes) = (Vec::new(), 0);
            let end = checker.check_file(path, |record| {
                // A proof may take long, and long records must not pile up.
                bytes += record.text().len();
                let is_urgent = record.verdict().is_some() || bytes > 1 << 20;
                parcel.push(Ok(record));
                if is_urgent || parcel.len() == PARCEL {
                    bytes = 0;
                    if sender.send(std::mem::take(&mut parcel)).is_err() {
                        return ControlFlow::Break(());
                    }
                }
                ControlFlow::Continue(())
            });
            parcel.extend(end.err().map(Err));
            let _ = sender.send(parcel);
        };
        let reader = thread::Builder::new().stack_size(8 << 20).spawn(work);
        let refusal = reader.as_ref().err().map(|fault| Err(Error::new(ErrorKind::Io, fault)));
        Records { parcel: Vec::from_iter(refusal).into_iter(), parcels, reader: reader.ok() }
    }

    /// Hands a file's records to `visit` in their order, until it breaks. Memory does not grow
    /// with the file.
    ///
    /// # Errors
    ///
    /// Only [`ErrorKind::Io`].
    pub fn check_file(
        &self,
        path: impl AsRef<Path>,
        mut visit: impl FnMut(Record) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let path = path.as_ref();
        self.stream(path.display().to_string(), Origin::Path(path.to_owned()), &mut visit)
    }

    /// Like [`Checker::check_file`], for any source of bytes.
    ///
    /// # Errors
    ///
    /// Only [`ErrorKind::Io`].
    pub fn check_reader(
        &self,
        reader: impl Read + Send + 'static,
        mut visit: impl FnMut(Record) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.stream("the input".to_owned(), Origin::Reader(Box::new(reader)), &mut visit)
    }

    fn stream(
        &self,
        name: String,
        origin: Origin,
        visit: &mut dyn FnMut(Record) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let inputs = vec![Input::new(name, origin, Arc::new(self.settings.clone()))];
        let consume = &mut |event: Event<'_, Option<Record>>| match event {
            Event::Part(done) => match done.value {
                Some(record) => {
                    let member = done.file.member.as_ref().map(|member| Arc::clone(&member.name));
                    visit(record.numbered(done.number).in_member(member))
                        .continue_value()
                        .ok_or(None)
                }
                None => Ok(()),
            },
            Event::End { file, failure: Some(failure), .. } => Err(Some(Error::new(
                ErrorKind::Io,
                format!("cannot read {}: {failure}", file.name),
            ))),
            _ => Ok(()),
        };
        let stopped =
            das_pipeline::run(inputs, self.threads, &|entry, _| self.record(entry), consume);
        stopped.err().flatten().map_or(Ok(()), Err)
    }
}

/// Writes a file as `-o` does: compressed as its name says, and in the old one's place only once
/// the last text has come.
#[doc(hidden)]
pub fn replace_file<E>(
    path: &Path,
    texts: impl Iterator<Item = Result<String, E>>,
) -> io::Result<Result<(), E>> {
    let mut file = Replacement::create(path, Compression::from_extension(path))?;
    for text in texts {
        match text {
            Ok(text) => file.write_all(text.as_bytes())?,
            Err(fault) => return Ok(Err(fault)),
        }
    }
    file.commit().map(Ok)
}

/// The records of a file, which another thread reads a little ahead. An [`ErrorKind::Io`] ends
/// them; every other fault is a [`Diagnostic`](crate::Diagnostic).
#[must_use]
pub struct Records {
    parcel: std::vec::IntoIter<Result<Record, Error>>,
    parcels: mpsc::Receiver<Vec<Result<Record, Error>>>,
    reader: Option<thread::JoinHandle<()>>,
}

impl Records {
    /// Waits for at most so long, and says whether the next record, or the end, is at hand.
    #[doc(hidden)]
    pub fn is_ready_within(&mut self, time: Duration) -> bool {
        while self.parcel.len() == 0 {
            match self.parcels.recv_timeout(time) {
                Ok(parcel) => self.parcel = parcel.into_iter(),
                Err(fault) => return fault == mpsc::RecvTimeoutError::Disconnected,
            }
        }
        true
    }
}

impl Iterator for Records {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.parcel.len() == 0 {
            let Ok(parcel) = self.parcels.recv() else {
                // A reader that has panicked must not look like the end of the file.
                let panic = self.reader.take()?.join().err()?;
                std::panic::resume_unwind(panic);
            };
            self.parcel = parcel.into_iter();
        }
        self.parcel.next()
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").finish_non_exhaustive()
    }
}
