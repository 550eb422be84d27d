//! Replays a record and judges it.
//!
//! ```
//! use das_record::{Code, Status};
//! use das_validator::{Assumptions, Validator};
//!
//! let text = "1. e4 e5 2. Ke3 *";
//! let mut parser = das_parser::Parser::new();
//! let mut validator = Validator::default();
//! let report = validator.validate(text, parser.parse(text), &Assumptions::default(), None);
//! assert_eq!((report.status, report.plies), (Status::Invalid, 2));
//! assert_eq!(report.diagnostics[0].code, Code::IllegalMove);
//! ```

mod alphabet;
mod build;
mod check;
mod guess;
mod legate;
mod loose;
mod notice;
mod odd_start;
pub mod problem;
mod replay;
mod replayer;
mod riders;
mod second;
mod start;
mod suggest;
mod validator;

pub use alphabet::read_san;
pub use check::date_fault;
pub use das_record::Assumptions;
pub use replayer::{Replayer, with_spare};
pub use riders::find_move;
pub use validator::{Report, Validator};
