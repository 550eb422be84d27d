//! All that is done to one record, with no files, threads or clock.
//!
//! A [`Cutter`] cuts a text into stretches of whole records. An [`Engine`] checks each record of a
//! stretch, and hands it to a job as an [`Entry`], which can be mended, written, solved and drawn.
//!
//! ```
//! use das_engine::{Engine, Mode, Settings, write::Target};
//!
//! let settings = Settings { mode: Mode::Build, ..Settings::default() };
//! let (text, mut out) = ("1. e2-e4 *".to_owned().into(), Vec::new());
//! Engine::new(1).check_text(&text, None, None, settings.into(), &mut |mut entry| {
//!     entry.write(&Target::pgn(Default::default()), &mut out);
//! });
//! assert!(out.ends_with(b"\n1. e4 *\n\n"));
//! ```

mod budget;
mod check;
mod config;
mod cut;
mod document;
pub mod edit;
mod entry;
pub mod fix;
mod lesson;
mod levels;
mod located;
pub mod merge;
mod place;
mod published;
pub mod select;
pub mod settings;
mod solve;
mod sought;
mod suggest;
pub mod table;
pub mod text;
mod whole;
pub mod write;

pub use budget::Observer;
pub use check::{Engine, Stretch};
pub use config::Config;
pub use cut::{Content, Cutter, Supply};
pub use das_import::Format;
pub use das_solver::Watcher;
pub use das_validator::{find_move, read_san};
pub use document::{Document, LineEnding};
pub use entry::{Checked, Entry, Facts, Part};
pub use levels::{Levels, Subject};
pub use located::{Excerpt, Located};
pub use place::Place;
pub use settings::{Mode, Settings};
pub use solve::Answer;
pub use sought::SoughtTags;
pub use suggest::suggest;
pub use whole::Next;
