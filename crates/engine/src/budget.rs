//! What one problem's proof may use, and who watches it.

use std::{fmt, sync::Arc};

use das_record::Game;
use das_solver::{Limits, Watcher};

use crate::Settings;

/// How many times the run's budget a record may ask for. A stranger's file must not keep a run busy
/// for ever.
const MOST_RAISED: u64 = 1000;

/// Is told the title and the budget of each proof that starts. The watcher that it returns is
/// dropped when the proof is over.
#[derive(Clone)]
pub struct Observer(Arc<dyn Fn(String, u64) -> Watcher + Send + Sync>);

impl Observer {
    /// An observer that any thread may call.
    pub fn new(starts: impl Fn(String, u64) -> Watcher + Send + Sync + 'static) -> Observer {
        Observer(Arc::new(starts))
    }
}

impl fmt::Debug for Observer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Observer")
    }
}

impl Settings {
    pub(crate) fn limits_of(
        &self,
        game: &Game,
        threads: usize,
        title: impl Fn() -> String,
    ) -> Limits {
        let usual = self.limits.max_nodes;
        let asked = game.claim.as_ref().and_then(|claim| claim.max_nodes);
        let asked = asked.map(|nodes| nodes.min(usual.saturating_mul(MOST_RAISED)));
        let raised = self.raised_budgets.iter().filter(|(tag, _)| tag.admits(game));
        let max_nodes = raised.map(|&(_, nodes)| nodes).chain(asked).fold(usual, u64::max);
        let observed = || Some((self.observer.as_ref()?.0)(title(), max_nodes));
        Limits { max_nodes, threads, watcher: self.limits.watcher.clone().or_else(observed) }
    }
}
