//! The count of nodes that bounds a proof.

use std::{
    error::Error,
    fmt,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

/// The budget of one problem unless the user gives another.
pub const DEFAULT_MAX_NODES: u64 = 50_000_000;

/// What one problem may use.
#[derive(Clone, Debug)]
pub struct Limits {
    /// The positions that all of a prover's queries may visit together.
    pub max_nodes: u64,
    /// The threads for a hard query. No answer and no count of nodes depends on it.
    pub threads: usize,
    /// Who may stop the proof before its budget does.
    pub watcher: Option<Watcher>,
}

/// Is told from time to time how many more nodes were visited, and says whether to go on. Once it
/// has said no, it must keep saying so.
#[derive(Clone)]
pub struct Watcher(Arc<dyn Fn(u64) -> bool + Send + Sync>);

impl Watcher {
    /// A watcher that any thread may call.
    pub fn new(goes_on: impl Fn(u64) -> bool + Send + Sync + 'static) -> Watcher {
        Watcher(Arc::new(goes_on))
    }
}

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Watcher")
    }
}

impl Limits {
    /// Whether the watcher has stopped the proof.
    pub fn is_stopped(&self) -> bool {
        self.watcher.as_ref().is_some_and(|watcher| !watcher.0(0))
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { max_nodes: DEFAULT_MAX_NODES, threads: 1, watcher: None }
    }
}

/// The budget ran out before the answer was known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfBudget;

impl fmt::Display for OutOfBudget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the budget of nodes ran out")
    }
}

impl Error for OutOfBudget {}

pub(crate) type Answer<T> = Result<T, OutOfBudget>;

/// The nodes that each task of a query has visited, and the allowance that they share.
#[derive(Debug, Default)]
pub(crate) struct Ledger {
    allowance: u64,
    visited: Vec<AtomicU64>,
    is_closed: AtomicBool,
    watcher: Option<Watcher>,
}

impl Ledger {
    pub fn new(allowance: u64, tasks: usize, limits: &Limits) -> Arc<Ledger> {
        let watcher = limits.watcher.clone();
        let visited = (0..tasks).map(|_| AtomicU64::new(0)).collect();
        Arc::new(Ledger { allowance, visited, is_closed: AtomicBool::new(false), watcher })
    }

    /// What the first `tasks` tasks have visited, unless that is more than the allowance.
    pub fn total(&self, tasks: usize) -> Answer<u64> {
        let total = self.visited.iter().take(tasks).map(|nodes| nodes.load(Relaxed)).sum();
        if total <= self.allowance { Ok(total) } else { Err(OutOfBudget) }
    }

    /// Stops the tasks that are still running, once their answers are not needed.
    pub fn close(&self) {
        self.is_closed.store(true, Relaxed);
    }
}

/// Counts one task's nodes. It fails when that task and those before it have overdrawn the
/// allowance, as they would have if they ran in turn: timing changes when, but never whether.
#[derive(Debug, Default)]
pub(crate) struct Meter {
    unreported: u64,
    /// How many may go unreported.
    slack: u64,
    ledger: Arc<Ledger>,
    task: usize,
}

impl Meter {
    const REPORT_EVERY: u64 = 1 << 14;

    pub fn new(ledger: &Arc<Ledger>, task: usize) -> Meter {
        Meter { unreported: 0, slack: 0, ledger: Arc::clone(ledger), task }
    }

    #[inline(always)]
    pub fn spend(&mut self, nodes: u64) -> Answer<()> {
        self.unreported += nodes;
        if self.unreported > self.slack { self.report() } else { Ok(()) }
    }

    /// Brings the ledger up to date.
    #[cold]
    pub fn report(&mut self) -> Answer<()> {
        if self.ledger.watcher.as_ref().is_some_and(|watcher| !watcher.0(self.unreported)) {
            self.ledger.close();
        }
        if let Some(visited) = self.ledger.visited.get(self.task) {
            visited.fetch_add(std::mem::take(&mut self.unreported), Relaxed);
        }
        let left = self.ledger.allowance - self.ledger.total(self.task + 1)?;
        self.slack = left.min(Self::REPORT_EVERY);
        if self.ledger.is_closed.load(Relaxed) { Err(OutOfBudget) } else { Ok(()) }
    }
}
