//! Runs one task for each move, on several threads once a query proves hard, with the same count
//! of nodes however many threads there are.

use std::{
    collections::BTreeMap,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use das_rules::{AnyPosition, Bits, Move, with_position};

use crate::{
    Limits, OutOfBudget, Provable,
    budget::{Answer, Ledger, Meter},
    search::Search,
};

/// Up to here a query's tasks run in turn and learn from each other.
const NODES_IN_TURN: u64 = 4_000_000;

/// With few men, or where moves can be made in any order, most positions can be reached after
/// many first moves, and tasks that run apart would repeat each other's work.
const FEW_MEN: u32 = 7;
const NODES_IN_TURN_WITH_REPEATS: u64 = 64_000_000;

/// A search and its budget.
#[derive(Debug)]
pub(crate) struct Runner {
    stipulation: Provable,
    search: Search,
    limits: Limits,
    nodes_in_turn: u64,
    spent: u64,
}

impl Runner {
    pub fn new(position: &AnyPosition, stipulation: Provable, limits: Limits) -> Runner {
        let men = with_position!(position, it => it.occupied().count());
        let nodes_in_turn = if men <= FEW_MEN || stipulation.has_lines() {
            NODES_IN_TURN_WITH_REPEATS
        } else {
            NODES_IN_TURN
        };
        Runner { stipulation, search: Search::new(stipulation), limits, nodes_in_turn, spent: 0 }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn left(&self) -> u64 {
        self.limits.max_nodes - self.spent
    }

    /// Runs one task with all that is left of the budget.
    pub fn one<T>(&mut self, task: impl FnOnce(&mut Search) -> Answer<T>) -> Answer<T> {
        self.within(self.left(), task)
    }

    /// Runs a task that the answer can do without. `None` if it takes more than `nodes`.
    pub fn attempt<T>(
        &mut self,
        nodes: u64,
        task: impl FnOnce(&mut Search) -> Answer<T>,
    ) -> Answer<Option<T>> {
        match self.within(nodes.min(self.left()), task) {
            Err(OutOfBudget) if self.left() > 0 && !self.limits.is_stopped() => Ok(None),
            answer => answer.map(Some),
        }
    }

    /// A task that fails has spent its whole allowance.
    fn within<T>(&mut self, nodes: u64, task: impl FnOnce(&mut Search) -> Answer<T>) -> Answer<T> {
        let ledger = Ledger::new(nodes, 1, &self.limits);
        self.search.meter = Meter::new(&ledger, 0);
        self.search.moves.clear();
        let answer = task(&mut self.search);
        let report = self.search.meter.report();
        self.spent += ledger.total(1).unwrap_or(nodes);
        report.and(answer)
    }

    /// The answers of `task` for each move, in order, until they are `enough`.
    pub fn each<T: Send>(
        &mut self,
        moves: &[Move],
        task: impl Fn(&mut Search, Move) -> Answer<T> + Sync,
        enough: impl Fn(&[T]) -> bool + Sync,
    ) -> Answer<Vec<T>> {
        let is_done = |answers: &[T]| answers.len() == moves.len() || enough(answers);
        let mut answers = Vec::with_capacity(moves.len());
        let in_turn = self.within(self.left().min(self.nodes_in_turn), |search| {
            while !is_done(&answers) {
                let answer = task(search, moves[answers.len()])?;
                search.meter.report()?;
                answers.push(answer);
            }
            Ok(())
        });
        match in_turn {
            Ok(()) => Ok(answers),
            Err(OutOfBudget) if self.left() == 0 => Err(OutOfBudget),
            Err(OutOfBudget) => self.apart(moves, answers, task, is_done),
        }
    }

    /// Completes `answers`. Each task starts from its own copy of the search, so none can affect
    /// another's count, and only the tasks whose answers are needed are paid for.
    fn apart<T: Send>(
        &mut self,
        moves: &[Move],
        answers: Vec<T>,
        task: impl Fn(&mut Search, Move) -> Answer<T> + Sync,
        is_done: impl Fn(&[T]) -> bool + Sync,
    ) -> Answer<Vec<T>> {
        let ledger = Ledger::new(self.left(), moves.len(), &self.limits);
        let threads = self.limits.threads.min(moves.len() - answers.len());
        let taken = AtomicUsize::new(answers.len());
        // The answers in order, and those that came ahead of their turn.
        let collected = Mutex::new((answers, BTreeMap::new()));
        let work = || -> Answer<()> {
            let mut search = Search::new(self.stipulation);
            loop {
                let index = taken.fetch_add(1, Relaxed);
                let Some(&next) = moves.get(index) else { return Ok(()) };
                let mut meter = Meter::new(&ledger, index);
                meter.report()?;
                search.restart_from(&self.search, meter);
                let answer = task(&mut search, next)?;
                search.meter.report()?;

                let (answers, early) =
                    &mut *collected.lock().unwrap_or_else(PoisonError::into_inner);
                early.insert(index, answer);
                while !is_done(answers)
                    && let Some(answer) = early.remove(&answers.len())
                {
                    answers.push(answer);
                }
                if is_done(answers) {
                    ledger.close();
                }
            }
        };
        // A worker that fails leaves a gap in the answers. If the system refuses a thread, the
        // others take its share.
        thread::scope(|scope| {
            for _ in 1..threads {
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            let _ = work();
        });
        let (answers, _) = collected.into_inner().unwrap_or_else(PoisonError::into_inner);
        let total = if is_done(&answers) { ledger.total(answers.len()) } else { Err(OutOfBudget) };
        self.spent += total.unwrap_or(self.left());
        total.map(|_| answers)
    }
}
