//! `das perft`

use std::{
    sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    thread,
};

use clap::Args;

use crate::{
    exit::{Exit, Failure},
    options::Common,
    output::Output,
};

/// Count the lines of legal moves to a depth, to compare with another program
#[derive(Args)]
#[command(after_help = "\
Examples:
  das perft 4
  das perft 3 --variant chess --divide")]
pub struct Perft {
    /// The number of plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=30))]
    depth: u32,
    /// The position [default: the start of Das, or of --variant]
    #[arg(long)]
    fen: Option<String>,
    /// First give the count after each move, in coordinates
    #[arg(long)]
    divide: bool,
    #[command(flatten)]
    common: Common,
}

impl Perft {
    pub fn run(self) -> Result<Exit, Failure> {
        let position = self.common.position(self.fen.as_deref())?;
        let moves = if self.depth == 0 { Vec::new() } else { position.legal_moves() };
        let mut counts: Vec<_> = moves
            .into_iter()
            .map(|legal| (position.notate(legal).uci(), legal, AtomicU64::new(0)))
            .collect();
        counts.sort_by(|a, b| a.0.cmp(&b.0));

        let next = AtomicUsize::new(0);
        let count = || {
            while let Some((_, legal, lines)) = counts.get(next.fetch_add(1, Relaxed)) {
                lines.store(position.after(*legal).perft(self.depth - 1), Relaxed);
            }
        };
        thread::scope(|scope| {
            // A thread that can't be started leaves its share to the others.
            (1..self.common.threads())
                .for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, count)));
            count();
        });

        let (mut text, mut total) = (String::new(), u64::from(self.depth == 0));
        for (uci, _, lines) in counts {
            let lines = lines.into_inner();
            total += lines;
            text.extend(self.divide.then(|| format!("{uci} {lines}\n")));
        }
        Output::print(self.common.output.as_deref(), format!("{text}{total}\n").as_bytes())
    }
}
