//! Keeps the memory of all threads near that of one: a heavy batch waits until it is the next to be
//! delivered, so that only one at a time grows.

use std::sync::{Condvar, Mutex, PoisonError};

/// The number of the batch that is delivered next.
pub(crate) struct Turn {
    next: Mutex<u64>,
    has_moved: Condvar,
}

impl Turn {
    pub(crate) fn new(next: u64) -> Turn {
        Turn { next: Mutex::new(next), has_moved: Condvar::new() }
    }

    /// Returns once all batches before this one have been delivered, or the run has stopped.
    pub(crate) fn wait_for(&self, sequence: u64) {
        let next = self.next.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.has_moved.wait_while(next, |next| *next < sequence));
    }
}

/// Moves the turn on. Dropping it ends all waiting.
pub(crate) struct Caller<'a>(pub(crate) &'a Turn);

impl Caller<'_> {
    pub(crate) fn call(&self, sequence: u64) {
        *self.0.next.lock().unwrap_or_else(PoisonError::into_inner) = sequence;
        self.0.has_moved.notify_all();
    }
}

impl Drop for Caller<'_> {
    fn drop(&mut self) {
        self.call(u64::MAX);
    }
}
