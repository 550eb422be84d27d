use std::{
    fmt,
    panic::RefUnwindSafe,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

type Report = dyn Fn(u64) + Send + Sync + RefUnwindSafe;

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
#[derive(Clone, Default)]
pub struct Cancel {
    is_on: Arc<AtomicBool>,
    report: Option<Arc<Report>>,
}

impl Cancel {
    /// A switch that is off.
    pub fn new() -> Cancel {
        Cancel::default()
    }

    /// A switch that is off, and whose proofs tell `report` from time to time how many more nodes
    /// they have visited.
    #[doc(hidden)]
    pub fn reporting(report: impl Fn(u64) + Send + Sync + RefUnwindSafe + 'static) -> Cancel {
        Cancel { report: Some(Arc::new(report)), ..Cancel::default() }
    }

    /// Stops the proofs that are under way, and all later ones that have this switch.
    pub fn cancel(&self) {
        self.is_on.store(true, Relaxed);
    }

    /// Whether it has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.is_on.load(Relaxed)
    }

    pub(crate) fn watcher(&self) -> das_solver::Watcher {
        let own = self.clone();
        das_solver::Watcher::new(move |nodes| {
            own.report.iter().for_each(|report| report(nodes));
            !own.is_cancelled()
        })
    }
}

impl fmt::Debug for Cancel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cancel").field(&self.is_on).finish()
    }
}
