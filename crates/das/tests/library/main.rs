//! The library, as a program that depends on it sees it.

#![allow(clippy::unwrap_used, reason = "a test's helpers may panic")]

mod checking;
mod documents;
#[cfg(feature = "files")]
mod files;
mod games;
mod lists;
mod positions;
mod writing;

use das::{Checker, Record};

fn one(text: &str) -> Record {
    let [record] = Checker::new().check_str(text).try_into().unwrap();
    record
}
