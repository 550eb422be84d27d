use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

/// Stops proofs from another thread. Its clones are the same switch.
///
/// A problem whose proof is stopped is unproved, and never sound.
///
/// ```
/// use das::{Cancel, ErrorKind, Position, Solver, Variant};
///
/// let cancel = Cancel::new();
/// let solver = Solver::new().cancel(&cancel);
/// cancel.cancel();
/// let stopped = solver.solve(&Position::start(Variant::Chess), "h#6").unwrap_err();
/// assert_eq!(stopped.kind(), ErrorKind::Unproved);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is off.
    pub fn new() -> Cancel {
        Cancel::default()
    }

    /// Stops the proofs that are under way, and all later ones that have this switch.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether it has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }

    pub(crate) fn watcher(&self) -> das_solver::Watcher {
        let own = self.clone();
        das_solver::Watcher::new(move |_| !own.is_cancelled())
    }
}
