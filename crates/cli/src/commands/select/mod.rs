//! `das select`

mod filters;
mod sink;

use std::{num::NonZeroU64, path::PathBuf};

use clap::{Args, ValueEnum};
use das_engine::{
    Entry, Mode, Part,
    select::{Digest, Filter, Likeness, Seen},
    write::Piece,
};
use das_record::Status;
use filters::Filters;
use sink::Sink;

use crate::{
    exit::{Exit, Failure},
    guard::{Product, Writes},
    options::{Common, OptionalProofs, Paths},
    report::{counted, grouped},
    session::{Session, Step},
    terminal,
};

#[derive(Clone, Copy, ValueEnum)]
enum Unique {
    /// The start, the moves, the players, the date and the result agree; without players and a
    /// whole date, also the variations and comments
    Game,
    /// The start and the moves agree
    Moves,
}

/// Pick records and pass them on unchanged
#[derive(Args)]
#[command(after_help = "\
A record is kept if it passes every filter. The exit status is 1 if any record that is read has an
error, kept or not.

Examples:
  das select --player Petrov --tag 'Date>=2020' games.pgn
  das select --valid -o good.pgn games.pgn
  das select --unique --duplicates doubles.pgn -o clean.pgn archive/
  das select --split 1000 -o part.pgn games.pgn")]
pub struct Select {
    #[command(flatten)]
    paths: Paths,
    /// Keep only the first of duplicates; `--unique=moves` ignores players and dates
    #[arg(long, value_name = "BY", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "game")]
    unique: Option<Unique>,
    /// Write the duplicates that are dropped to a file
    #[arg(long, value_name = "FILE", requires = "unique")]
    duplicates: Option<PathBuf>,
    /// Write N records a file: with `-o part.pgn`, to part-0001.pgn and so on
    #[arg(long, value_name = "N", requires = "output", value_parser = crate::options::from_one::<NonZeroU64>)]
    split: Option<NonZeroU64>,
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    proofs: OptionalProofs,
    #[command(flatten)]
    common: Common,
}

/// What a worker makes of one part.
#[derive(Clone, Copy)]
enum Choice {
    Passed(Piece, Option<Digest>),
    /// It goes where the first piece of its record went.
    Rest(Piece),
    Dropped,
    /// It is dropped only for being neither valid nor invalid.
    Unchecked,
}

#[derive(Clone, Copy)]
enum Route {
    Kept,
    Duplicate,
}

#[derive(Default)]
struct Counts {
    read: u64,
    kept: u64,
    duplicates: u64,
    unchecked: u64,
    translated: u64,
    /// Whether a file broke off, so that some of its bytes were never seen.
    has_cut_file: bool,
}

fn choose(
    entry: &Entry<'_>,
    filter: &Filter,
    likeness: Option<Likeness>,
    out: &mut Vec<u8>,
) -> Choice {
    let checked = entry.checked();
    let (part, status) = (entry.facts.part, checked.status());
    if part == (Part::Oversize { is_first: false }) {
        Choice::Rest(entry.copy(out))
    } else if part == Part::Text && !checked.is_prose() || !filter.admits(checked) {
        Choice::Dropped
    } else if filter.admits_status(status) {
        let likeness = likeness.filter(|_| part == Part::Record);
        Choice::Passed(entry.copy(out), likeness.map(|own| own.digest(checked)))
    } else if status == Status::NotChecked {
        Choice::Unchecked
    } else {
        Choice::Dropped
    }
}

impl Select {
    pub fn run(self) -> Result<Exit, Failure> {
        let filter = self.filters.build(self.common.lang)?;
        let likeness = self.unique.map(|unique| match unique {
            Unique::Game => Likeness::Game,
            Unique::Moves => Likeness::Moves,
        });
        // A problem is valid only if it is sound.
        let proves = !filter.statuses.is_empty();
        if !proves && self.proofs.are_shaped() {
            let message =
                "`--stipulation` and `--max-nodes` need `--valid`, `--invalid` or `--not-checked`";
            return Err(Failure::Trouble(message.to_owned()));
        }
        let mode = if proves { Mode::BuildAndProve } else { Mode::Build };
        let writes = Writes {
            product: Product::Records,
            second: self.duplicates.as_deref(),
            is_split: self.split.is_some(),
        };
        let mut session = Session::new(&self.paths, &self.common, mode, writes)?;
        session.adjust(|settings| self.proofs.apply(settings));
        let (mut kept, mut duplicates) =
            sink::open(&session, self.common.output.as_deref(), self.split, self.duplicates)?;

        let (mut counts, mut seen, mut route) = (Counts::default(), Seen::default(), None);
        session.run(&|entry, out| choose(entry, &filter, likeness, out), &mut |step| {
            let Step::Part(done) = step else { return Ok(()) };
            let record = u64::from(done.facts.is_record());
            counts.read += record;
            counts.has_cut_file |= done.facts.is_damaged && done.original.is_empty();
            let piece = match done.value {
                Choice::Rest(piece) => piece,
                Choice::Passed(piece, digest) => {
                    let is_new = digest.is_none_or(|digest| seen.insert(digest));
                    route = Some(if is_new { Route::Kept } else { Route::Duplicate });
                    *if is_new { &mut counts.kept } else { &mut counts.duplicates } += record;
                    counts.translated += record * u64::from(!piece.is_original());
                    piece
                }
                choice @ (Choice::Dropped | Choice::Unchecked) => {
                    counts.unchecked += record * u64::from(matches!(choice, Choice::Unchecked));
                    route = None;
                    return Ok(());
                }
            };
            match (route, &mut duplicates) {
                (Some(Route::Kept), _) => kept.push(done, piece),
                (Some(Route::Duplicate), Some(sink)) => sink.push(done, piece),
                _ => Ok(()),
            }
        })?;
        counts.finish(session, kept, duplicates, likeness.is_some())
    }
}

impl Counts {
    fn finish(
        &self,
        mut session: Session,
        kept: Sink,
        duplicates: Option<Sink>,
        is_unique: bool,
    ) -> Result<Exit, Failure> {
        if self.translated > 0 {
            let records = counted(self.translated, "record");
            session.reporter.remark(&format!("wrote {records} of Popeye or olive files as PGN"));
        } else if !self.has_cut_file {
            session.keeps_bytes();
        }
        if self.unchecked > 0 {
            let records = counted(self.unchecked, "record");
            session.reporter.remark(&format!(
                "left out {records} that cannot be checked; `--not-checked` keeps those"
            ));
        }
        // The duplicates are safe before the output can replace an input.
        if let Some(output) = duplicates.map(|it| it.end(&mut session)).transpose()?.flatten() {
            session.complete(output)?;
        }
        if self.kept == 0 {
            session.spare_input("no record is selected");
        }
        let kept = kept.end(&mut session)?;
        let exit = session.finish(kept)?;
        let mut line =
            format!("read {}, kept {}", counted(self.read, "record"), grouped(self.kept));
        if is_unique {
            line.push_str(&format!(", dropped {}", counted(self.duplicates, "duplicate")));
        }
        terminal::say(&line);
        Ok(exit)
    }
}
