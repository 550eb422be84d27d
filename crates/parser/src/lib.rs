//! Text to tokens. The parser knows spelling, never a position, and leaves piece letters
//! uninterpreted. `grammar/record.ebnf` describes what it reads.
//!
//! ```
//! let text = "[Event \"One\"]\n\n1. Nb5T *\n\n[Event \"Two\"]\n";
//! let mut parser = das_parser::Parser::new();
//! let record = parser.parse(text);
//! assert_eq!((record.tags.len(), record.tokens.len()), (1, 2));
//! assert_eq!(&text[record.len..], "[Event \"Two\"]\n");
//! ```

mod between;
mod broken_tag;
mod comment;
mod cut_off;
mod descriptive;
mod layout;
mod memo;
mod movetext;
mod names;
mod numeric;
mod parser;
mod record;
mod scan;
mod second;
mod spelling;
mod split;
mod symbols;
mod tag;
mod token;
mod worded_result;

pub use cut_off::RECORD_BREAK;
pub use layout::is_blank;
pub use parser::Parser;
pub use record::Record;
pub use second::{Dialect, Loose, Rereader, Spelling};
pub use spelling::read_move;
pub use split::{MARGIN, resume_point};
pub use symbols::{DRAW_OFFER, nag_after, read_result};
pub use tag::unescape;
pub use token::{Flags, Kind, Marked, Spelled, Token};
