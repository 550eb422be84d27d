//! Files to text and back.
//!
//! [`walk`] finds files, a [`Source`] unpacks and decodes one into [`Text`], which can give the
//! original bytes back, and a [`Replacement`] writes one safely.
//!
//! Internal to `das`: only what the `das` crate exports is promised to stay.

mod buffer;
mod compression;
mod decode;
mod encoding;
mod error;
mod names;
mod not_text;
mod replacement;
mod source;
mod stamp;
mod temporary;
mod text;
mod unpack;
mod walk;

pub use compression::Compression;
pub use encoding::{Encoding, ParseEncodingError};
pub use error::SourceError;
pub use replacement::Replacement;
pub use source::Source;
pub use stamp::Stamp;
pub use temporary::abandon_replacements;
pub use text::Text;
pub use walk::{Walk, walk, walk_without};
