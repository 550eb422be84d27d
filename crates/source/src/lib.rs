//! Files to text and back.
//!
//! A [`Source`] unpacks and decodes bytes into [`Text`], which can give the original bytes back. With
//! the feature `files`, `walk` finds files, and a `Replacement` writes one safely.
//!
//! Internal to `das`: only what the `das` crate exports is promised to stay.

mod buffer;
mod compression;
mod decode;
mod encoding;
mod error;
#[cfg(feature = "files")]
mod files;
mod names;
mod not_text;
mod source;
mod text;
mod unpack;

pub use compression::Compression;
pub use encoding::{Encoding, ParseEncodingError};
pub use error::SourceError;
#[cfg(feature = "files")]
pub use files::*;
pub use source::Source;
pub use text::Text;
