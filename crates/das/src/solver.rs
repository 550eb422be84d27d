use das_solver::{Limits, Provable, Prover};

use crate::{Cancel, Color, Error, ErrorKind, Move, Position};

/// Finds every solution of a problem, or says that it could not.
#[derive(Clone, Debug)]
pub struct Solver {
    limits: Limits,
}

/// One solution of a problem.
#[derive(Clone, Debug)]
pub struct Solution {
    moves: Vec<Move>,
    is_short: bool,
}

impl Solution {
    /// The key alone in direct and self play; the whole line in help play.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether it takes fewer moves than stipulated.
    pub fn is_short(&self) -> bool {
        self.is_short
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

impl Solver {
    /// A solver that works on the calling thread, with the budget that `das solve` has.
    pub fn new() -> Solver {
        Solver { limits: Limits::default() }
    }

    /// Sets the budget of one proof.
    #[must_use]
    pub fn max_nodes(mut self, nodes: u64) -> Solver {
        self.limits.max_nodes = nodes;
        self
    }

    /// Sets the number of threads. The results do not depend on it.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Solver {
        self.limits.threads = threads.clamp(1, 256);
        self
    }

    /// Lets a switch stop the proofs.
    #[must_use]
    pub fn cancel(mut self, cancel: &Cancel) -> Solver {
        self.limits.watcher = Some(cancel.watcher());
        self
    }

    /// Who starts by convention, unless [`Solver::solve`] does not take the stipulation.
    #[doc(hidden)]
    pub fn starter(stipulation: &str) -> Option<Color> {
        provable(stipulation).ok().map(|asked| Color::of(asked.conventional_starter()))
    }

    /// Solves `#n`, `h#n`, `s#n`, `r#n`, `hs#n`, `ser-#n`, `ser-h#n`, `ser-s#n` or `ser-r#n`, or
    /// one of them with `=` for stalemate. The side to move starts.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Stipulation`] for any other stipulation, and [`ErrorKind::Unproved`] when the
    /// budget runs out, the proof is cancelled, or the solutions are too many to list.
    pub fn solve(&self, position: &Position, stipulation: &str) -> Result<Vec<Solution>, Error> {
        let mut prover = Prover::new(position.0, provable(stipulation)?, self.limits.clone());
        let found = prover.solve().map_err(|_| match self.limits.is_stopped() {
            true => Error::new(ErrorKind::Unproved, "the proof was cancelled"),
            false => {
                let message = format!("the proof needs more than {} nodes", self.limits.max_nodes);
                Error::new(ErrorKind::Unproved, message)
            }
        })?;
        if found.is_capped {
            return Err(Error::new(ErrorKind::Unproved, "the solutions are too many to list"));
        }
        let solution = |found: das_solver::Solution| {
            let mut position = position.0;
            let play = |&legal| {
                let played = Move(position.notate(legal));
                position.play(legal);
                (legal != das_rules::Move::NULL).then_some(played)
            };
            Solution {
                moves: found.moves.iter().filter_map(play).collect(),
                is_short: found.is_short,
            }
        };
        Ok(found.list.into_iter().map(solution).collect())
    }
}

pub(crate) fn provable(stipulation: &str) -> Result<Provable, Error> {
    stipulation.parse().map_err(|fault| Error::new(ErrorKind::Stipulation, fault))
}
