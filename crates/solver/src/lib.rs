//! Exhaustive proofs of direct, self, reflex, help and series problems, in Das chess and orthodox chess.
//!
//! A [`Prover`] holds one problem and one budget of nodes. It finds the [`Solutions`], builds an
//! [`Analysis`] to print, and answers the questions that judge a printed solution.
//!
//! ```
//! use das_rules::AnyPosition;
//! use das_solver::{Limits, Prover};
//!
//! // 8 k b K     The Rook offers itself,
//! // 7 p p .     and Black is in zugzwang.
//! // 6 . P .
//! //   a b c     Rook on a1
//! let (position, _) = AnyPosition::from_fen("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", None)?;
//! let solutions = Prover::new(position, "#2".parse()?, Limits::default()).solve()?;
//! assert_eq!(solutions.list.len(), 1);
//! assert_eq!(position.notate(solutions.list[0].moves[0]).to_string(), "Ra6");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod aim;
mod analysis;
mod battle;
mod budget;
mod candidates;
mod guide;
mod help;
mod helpmate;
mod hints;
mod mate;
mod net;
mod order;
mod prover;
mod race;
mod search;
mod selfmate;
mod stalemate;
mod table;
mod tasks;

pub use budget::{DEFAULT_MAX_NODES, Limits, OutOfBudget, Watcher};
pub use das_record::problem::{
    Analysis, Attack, Genre, Goal, Progress, Provable, Solution, Solutions, Variation,
};
pub use prover::{MAX_SOLUTIONS, Prover, Win};
pub use race::Method;
