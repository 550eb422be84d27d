//! Reads, replays, proves and writes records of Das chess, orthodox chess and Chess960.
//!
//! What this documentation shows keeps working in every later release. The items that it hides
//! serve the project's own front ends, and like the `das-*` crates they may change.
//!
//! | To | Use |
//! | --- | --- |
//! | Read, check and mend records | [`Checker`], which gives a [`Record`] with its [`Diagnostic`]s |
//! | Walk, build or edit a game with its variations and comments | [`Game`], [`Node`], [`NodeMut`] |
//! | Play moves | [`Position`], [`Move`] |
//! | Set up a position | [`Setup`] |
//! | Write PGN, JSON, EPD or Popeye's input | [`Writer`] |
//! | Make rows for a data frame | [`Table`] |
//! | Change tags and comments, and no other byte | [`Editor`] |
//! | Join games into a tree | [`Merger`] |
//! | Pick records | [`Filter`], [`Duplicates`] |
//! | Solve a position | [`Solver`] |
//! | Draw | [`Diagram`], [`Page`] |
//!
//! The default feature `files` adds the reading of files and streams, on several threads. Without
//! it the crate opens no file and needs no C compiler, so it also builds for WebAssembly.
//!
//! # Replay a game
//!
//! ```
//! use das::{Position, Variant};
//!
//! let mut position = Position::start(Variant::Das);
//! for written in ["Aa3", "j6", "Nh1-g3"] {
//!     position.play(written)?;
//! }
//! let refusal = position.play("Ke9").unwrap_err();
//! assert_eq!(refusal.to_string(), "Ke9 would land on Black's own pawn");
//! # Ok::<(), das::Error>(())
//! ```
//!
//! # Check records
//!
//! `Checker::read` streams a file of any size in the same way.
//!
//! ```
//! use das::{Checker, Status};
//!
//! let records = Checker::new().check_str("1. e4 e5 *\n\n1. d4 d5 2. Nf3 e6 3. Nd2 *");
//! assert_eq!(records[0].status(), Status::Valid);
//! let error = &records[1].diagnostics()[0];
//! assert_eq!((error.code(), error.line(), error.ply()), ("ambiguous-move", 3, Some(5)));
//! ```
//!
//! # From shakmaty and pgn-reader
//!
//! | There | Here |
//! | --- | --- |
//! | A `Visitor` that plays each move | [`Record::moves`] and [`Record::positions`], which are already checked |
//! | Its callbacks for comments, NAGs and variations | [`Record::legal_part`] to read, [`Record::game`] to edit |
//! | `San::to_move`, `UciMove::to_move` | [`Position::find_move`] |
//! | `Chess`, `Fen::into_position` | [`Position::start`], [`Position::from_fen`] |
//! | A Zobrist hash as the key of a map | The [`Position`] itself |
//!
//! # Solve a problem
//!
//! ```
//! let position: das::Position = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1".parse()?;
//! let solutions = das::Solver::new().solve(&position, "#2")?;
//! assert_eq!(solutions.len(), 1);
//! assert_eq!(solutions[0].moves()[0].san(), "Ra6");
//! # Ok::<(), das::Error>(())
//! ```

mod cancel;
mod checker;
mod config;
mod diagnostic;
mod diagram;
mod document;
mod editor;
mod error;
#[cfg(feature = "files")]
mod files;
mod filter;
mod game;
mod language;
mod merger;
mod moves;
mod names;
mod node;
mod page;
mod piece;
mod position;
mod record;
mod setup;
mod solver;
mod square;
mod syntax;
mod table;
mod writer;

pub use cancel::Cancel;
pub use checker::{Checker, Fixes};
pub use config::Config;
pub use das_record::{Severity, Status, Verdict};
pub use das_rules::{Rulings, Variant};
pub use diagnostic::{Diagnostic, Fix};
pub use diagram::Diagram;
#[doc(hidden)]
pub use document::{Document, Proofs, Proved};
pub use editor::Editor;
pub use error::{Error, ErrorKind};
#[cfg(feature = "files")]
pub use files::{Records, replace_file};
pub use filter::{Duplicates, Filter};
pub use game::Game;
pub use language::Language;
pub use merger::Merger;
pub use moves::Move;
pub use node::{Eval, Node, NodeId, NodeMut};
pub use page::Page;
#[doc(hidden)]
pub use page::{html_page, parts as page_parts};
pub use piece::{Color, Piece, Role};
pub use position::Position;
pub use record::Record;
pub use setup::Setup;
pub use solver::{Solution, Solver};
pub use square::Square;
#[doc(hidden)]
pub use syntax::Syntax;
pub use table::{Cell, ColumnType, Table};
pub use writer::{Castling, Format, Notation, Omit, Writer};
