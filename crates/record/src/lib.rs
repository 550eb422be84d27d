//! What the other crates hand each other: the checked game, tags, alphabets and diagnostics.

mod assumptions;
pub mod cap;
mod code;
mod cursor;
mod diagnostic;
mod game;
mod glyph;
mod import_fault;
pub mod json;
mod language;
pub mod limits;
pub mod list;
pub mod opcode;
mod outcome;
pub mod problem;
mod space;
mod span;
mod tag;
mod tree;

pub use assumptions::Assumptions;
pub use code::Code;
pub use cursor::Cursor;
pub use diagnostic::{Board, Diagnostic, Edit, Fix, Severity, Suggestion, quote};
pub use game::{Game, Item, ItemKind, MOVE_GLYPHS, Status, Verdict};
pub use glyph::Glyph;
pub use import_fault::ImportFault;
pub use language::Language;
pub use outcome::Outcome;
pub use space::is_space;
pub use span::Span;
pub use tag::{Key, Tag, escape};
pub use tree::{Annotation, Node, TooDeep, Tree};
