//! What the solver found: as a problemist prints it, as a record, and as JSON.

pub mod json;
mod record;
mod text;

pub use das_record::problem::Solved;
pub use record::record;
pub use text::{keys, play};
