//! Boards, positions and legal moves of Das chess, orthodox chess and Chess960.
//!
//! One engine serves all three: [`Position`] is generic over [`Rules`]. A [`Setup`] is any
//! arrangement of men and becomes a position only by validation; a [`San`] is a spelling and
//! becomes a [`Move`] only in a position.
//!
//! ```
//! use das_rules::{AnyPosition, Variant};
//!
//! // 5 . S      The Knight boards its own Ship,
//! // 4 . .      and the pair is a Transport.
//! // 3 N .
//! //   a b
//! let (position, _) = AnyPosition::from_fen("10/8k1/10/10/10/1S8/10/N8K/10/10 w - - 0 1", None)?;
//! assert_eq!(position.variant(), Variant::Das);
//! let boarding = position.find_uci("a3b5").ok_or("not legal")?;
//! assert_eq!(position.notate(boarding).to_string(), "Nb5T");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod any;
mod attack;
mod bits;
mod castling;
mod color;
mod descriptive;
mod fen;
mod fingerprint;
mod grounds;
mod lesson;
mod man;
mod movegen;
mod moves;
mod notation;
mod numeric;
mod pen;
mod play;
mod position;
mod reachable;
mod resolve;
mod role;
mod rules;
mod rulings;
mod san;
mod setup;
mod square;
mod tables;
mod validate;
mod variant;
mod watch;
mod why;

pub use any::AnyPosition;
pub use bits::{Bits, Squares};
pub use castling::{Castling, Side};
pub use color::Color;
pub use descriptive::{Described, Named, Place, Target};
pub use fen::FenError;
pub use man::Man;
pub use moves::{Kind, Move};
pub use notation::{Castled, CastlingStyle, ENGLISH, Letters, Notated, Origin};
pub use numeric::NUMBERED_PROMOTIONS;
pub use pen::Pen;
pub use position::{Ending, Position};
pub use resolve::Unresolved;
pub use role::Role;
pub use rules::{Chess, Das, Rules};
pub use rulings::Rulings;
pub use san::{Mark, San, Written};
pub use setup::Setup;
pub use square::{Coord, Square};
pub use tables::{Around, Line};
pub use validate::{Oddity, Unplayable};
pub use variant::Variant;
pub use watch::Watch;
pub use why::{Reason, Why, why};
