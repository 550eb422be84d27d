//! Streams files through the parser and the validator.
//!
//! One reader cuts the input into batches of whole records. Workers validate them and hand each
//! record to a job as an [`Entry`]; the calling thread then gets it as [`Done`], in the input's
//! order. No result depends on the number of threads or on where a batch ends.

mod batch;
mod entry;
mod finding;
mod input;
mod joiner;
mod locate;
mod reader;
mod run;
pub mod select;
mod turn;
mod worker;

pub use entry::{Done, Entry, Facts, Part};
pub use finding::{Excerpt, Finding};
pub use input::{File, Input, LineEnding, Member, Options, Origin};
pub use joiner::Joiner;
pub use run::{Event, run};
