//! A progress bar, which appears only on a terminal and only once a run has taken a while.

use std::{
    fs,
    path::PathBuf,
    time::{Duration, Instant},
};

use das_pipeline::File;
use indicatif::ProgressBar;

use super::bars::{Bars, PATIENCE};
use crate::terminal;

pub(super) struct Progress {
    pub(super) is_wanted: bool,
    pub(super) paths: Vec<PathBuf>,
    pub(super) bars: Bars,
    started: Instant,
    /// The bar, and how many bytes lie before each file.
    shown: Option<(ProgressBar, Vec<u64>)>,
}

impl Progress {
    pub(super) fn new(is_wanted: bool) -> Progress {
        Progress {
            is_wanted,
            bars: Bars::new(),
            paths: Vec::new(),
            started: Instant::now(),
            shown: None,
        }
    }

    pub(super) fn advance(&mut self, file: &File, bytes: u64) {
        if self.is_wanted && self.shown.is_none() && self.started.elapsed() > PATIENCE {
            self.shown = self.show();
            self.is_wanted = self.shown.is_some();
        }
        if let Some((bar, offsets)) = &self.shown {
            bar.set_message(terminal::escape(&file.name).into_owned());
            bar.set_position(offsets.get(file.index).unwrap_or(&0) + bytes);
        }
    }

    fn show(&self) -> Option<(ProgressBar, Vec<u64>)> {
        let (mut offsets, mut total, mut is_known) = (Vec::new(), 0, true);
        for path in &self.paths {
            let metadata = fs::metadata(path).ok().filter(|metadata| metadata.is_file());
            offsets.push(total);
            is_known &= metadata.is_some();
            total += metadata.map_or(0, |metadata| metadata.len());
        }
        let template = match is_known {
            true => "{spinner} {bar:30} {percent:>3}% of {total_bytes} {wide_msg}",
            false => "{spinner} {bytes} {wide_msg}",
        };
        let bar = self.bars.add(total, template)?;
        // One proof may take long, and the run should still be seen to live.
        bar.enable_steady_tick(Duration::from_millis(200));
        Some((bar, offsets))
    }
}
