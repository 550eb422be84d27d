//! The terminal's progress bars, and among them one for each long proof.

use std::{
    env,
    io::{self, IsTerminal},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use das_engine::{Observer, Watcher};
use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

use crate::terminal;

/// How long something runs before it gets a bar.
pub(super) const PATIENCE: Duration = Duration::from_millis(700);

/// Nothing is drawn unless standard error is a terminal, and nothing is set up before the first bar.
#[derive(Clone, Default)]
pub struct Bars(Option<Arc<OnceLock<MultiProgress>>>);

impl Bars {
    pub(super) fn new() -> Bars {
        let is_able = env::var_os("TERM").is_none_or(|term| term != "dumb");
        Bars((is_able && io::stderr().is_terminal()).then(Arc::default))
    }

    /// Shows a bar, until it is dropped.
    pub(super) fn add(&self, length: u64, template: &str) -> Option<ProgressBar> {
        let all = self.0.as_ref()?.get_or_init(MultiProgress::new);
        let bar = all.add(ProgressBar::new(length).with_finish(ProgressFinish::AndClear));
        bar.set_style(ProgressStyle::with_template(template).ok()?);
        Some(bar)
    }

    /// Takes the bars away while `write` runs.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match self.0.as_ref().and_then(|all| all.get()) {
            Some(all) => all.suspend(write),
            None => write(),
        }
    }

    /// Shows how much of its budget each long proof has spent, and which problem it is.
    pub fn observer(&self) -> Option<Observer> {
        let bars = Bars(Some(self.0.clone()?));
        Some(Observer::new(move |title, max_nodes| {
            let (bars, started) = (bars.clone(), Instant::now());
            let (spent, shown) = (AtomicU64::new(0), OnceLock::new());
            Watcher::new(move |nodes| {
                let spent = spent.fetch_add(nodes, Relaxed) + nodes;
                let show = || {
                    let template = "{spinner} {bar:30} {percent:>3}% of the budget {wide_msg}";
                    let title = terminal::escape(&title).into_owned();
                    bars.add(max_nodes, template).map(|bar| bar.with_message(title))
                };
                if started.elapsed() > PATIENCE
                    && let Some(bar) = shown.get_or_init(show)
                {
                    bar.set_position(spent.min(max_nodes));
                }
                true
            })
        }))
    }
}
