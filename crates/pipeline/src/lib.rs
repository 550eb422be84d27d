//! Streams files through the engine.
//!
//! One reader cuts the input into batches of whole records. Workers check them and hand each record
//! to a [`Job`]; the calling thread then gets it as [`Done`], in the input's order. No result
//! depends on the number of threads or on where a batch ends.

mod batch;
mod config;
mod input;
mod reader;
mod run;
mod turn;

pub use batch::Job;
pub use config::ConfigFinder;
pub use input::{File, Input, Member, Origin};
pub use run::{Done, Event, run};
