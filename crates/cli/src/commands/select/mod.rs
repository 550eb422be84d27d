//! `das select`
//!
//! A record passes the [`Picker`] on a worker, waits in the [`Census`] if its copies may come
//! later, and leaves by the [`Outlet`].

mod census;
mod filters;
mod outlet;
mod parcel;
mod picker;
mod selection;
mod sink;
mod sorter;

use std::{num::NonZeroU64, path::PathBuf};

use census::Census;
use clap::{ArgGroup, Args};
use das_engine::{
    Entry, Mode, Part, SoughtTags,
    select::{Keep, Likeness, Sighting, SortKey},
    settings::Choice,
};
use das_pipeline::Event;
use filters::Filters;
use outlet::Outlet;
use picker::{Copies, Picker};
use selection::Selection;
use sink::Sink;
use sorter::Sorter;

use crate::{
    exit::{Exit, Failure, bail},
    guard::{Product, Writes},
    options::{self, Common, OptionalProofs, Paths},
    output::Output,
    rewrite,
    session::Session,
};

const LIKENESSES: &[Choice<Likeness>] = &[
    Choice::new(
        "game",
        Likeness::Game,
        "The start, the moves, the players, the date and the result agree; without players and a whole date, also the variations and comments",
    ),
    Choice::new("moves", Likeness::Moves, "The start and the moves agree"),
];

const KEEPS: &[Choice<Keep>] = &[
    Choice::new("first", Keep::First, "The first"),
    Choice::new("richest", Keep::Richest, "The one with the most comments, NAGs and variations"),
];

/// Pick records and pass them on unchanged
#[derive(Args)]
#[command(after_help = "\
A record is kept if it passes every filter. The exit status is 1 if any record that is read has an
error, kept or not.

Examples:
  das select --player Petrov --tag 'Date>=2020' games.pgn
  das select --material 'KRP v KR' --sort -Date --limit 10 games.pgn
  das select --valid -o good.pgn --rest bad.pgn games.pgn
  das select --unique --keep richest --duplicates doubles.pgn -o clean.pgn archive/
  das select --split-by Event -o event.pgn games.pgn")]
#[command(group = ArgGroup::new("copies").args(["unique", "not_in"]).multiple(true))]
pub struct Select {
    #[command(flatten)]
    paths: Paths,
    /// Keep the records that the filters would leave out
    #[arg(long)]
    invert: bool,
    /// Write the records that are not kept to a file
    #[arg(long, value_name = "FILE")]
    rest: Option<PathBuf>,
    /// Keep only one of duplicates; `--unique=moves` ignores players and dates
    #[arg(long, value_name = "BY", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "game", value_parser = options::choice(LIKENESSES))]
    unique: Option<Likeness>,
    /// Which of duplicates is kept [default: first]
    #[arg(long, value_name = "COPY", requires = "unique", value_parser = options::choice(KEEPS))]
    keep: Option<Keep>,
    /// Leave out the games that this file or folder has
    #[arg(long, value_name = "FILE")]
    not_in: Vec<PathBuf>,
    /// Write the duplicates that are dropped to a file
    #[arg(long, value_name = "FILE", requires = "copies")]
    duplicates: Option<PathBuf>,
    /// Sort by a tag, or by several; `-Date` puts the latest first
    #[arg(long, value_name = "TAG", value_delimiter = ',', allow_hyphen_values = true)]
    sort: Vec<SortKey>,
    /// Leave out the first N of the records that would be kept
    #[arg(long, value_name = "N")]
    skip: Option<u64>,
    /// Keep at most N records
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
    /// Write N records a file: with `-o part.pgn`, to part-0001.pgn and so on
    #[arg(long, value_name = "N", requires = "output", value_parser = options::from_one::<NonZeroU64>)]
    split: Option<NonZeroU64>,
    /// Write a file for each value of a tag: with `-o eco.pgn`, eco-B20.pgn and so on
    #[arg(long, value_name = "TAG", requires = "output", conflicts_with = "split", value_parser = tag_name)]
    split_by: Option<String>,
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    proofs: OptionalProofs,
    #[command(flatten)]
    common: Common,
}

fn tag_name(name: &str) -> Result<String, &'static str> {
    das_engine::text::could_name_tag(name).then(|| name.to_owned()).ok_or("this is no tag's name")
}

impl Select {
    fn copies(&self) -> Copies {
        match (self.unique, self.keep.unwrap_or(Keep::First), self.not_in.is_empty()) {
            (None, _, true) => Copies::Ignored,
            (None, _, false) => Copies::AtTheEnd(Likeness::Game, Keep::All),
            (Some(Likeness::Moves), Keep::First, true) => Copies::AtOnce(Likeness::Moves),
            (Some(likeness), keep, _) => Copies::AtTheEnd(likeness, keep),
        }
    }

    fn writes(&self, product: Product) -> Writes<'_> {
        let is_split = self.split.is_some() || self.split_by.is_some();
        Writes { product, others: [self.duplicates.as_deref(), self.rest.as_deref()], is_split }
    }

    fn outlet(&self, session: &Session) -> Result<Outlet, Failure> {
        let open = |path: &Option<PathBuf>| {
            path.as_ref().map(|path| Output::open(Some(path)).map(Sink::whole)).transpose()
        };
        let first = self.skip.unwrap_or(0);
        Ok(Outlet {
            kept: match self.writes(Product::Records).is_split {
                true => {
                    Sink::split(session, self.common.output.as_deref(), self.split, &self.not_in)?
                }
                false => Sink::whole(session.output()?),
            },
            duplicates: open(&self.duplicates)?,
            rest: open(&self.rest)?,
            by_order: self.sort.first().map(|_| Sorter::default()),
            by_group: self.split_by.as_ref().map(|_| Sorter::default()),
            window: first..self.limit.map_or(u64::MAX, |limit| first.saturating_add(limit)),
            ..Outlet::default()
        })
    }

    /// A census that knows the games of `--not-in`. Their faults are not this run's to report.
    fn census(&self, likeness: Likeness, keep: Keep) -> Result<Census, Failure> {
        let mut census = Census::new(keep);
        if self.not_in.is_empty() {
            return Ok(census);
        }
        let paths = Paths { paths: self.not_in.clone() };
        let mut master =
            Session::new(&paths, &self.common, Mode::Build, self.writes(Product::View))?;
        master.adjust(|settings| self.proofs.apply(settings));
        let unread = |name: &str| {
            Failure::Trouble(format!("`--not-in` needs all of {name}, which cannot be read"))
        };
        if master.reporter.exit() == Exit::Trouble {
            return Err(unread("its files"));
        }
        let sight = |entry: &mut Entry<'_>, _: &mut Vec<u8>| {
            (entry.facts.part == Part::Record)
                .then(|| Sighting::of(entry.checked(), likeness, Keep::First))
        };
        das_pipeline::run(master.inputs(), master.threads, &sight, &mut |event| match event {
            Event::Part(done) if rewrite::is_cut_off(&done) => Err(unread(&done.file.name)),
            Event::Part(done) => {
                done.value.map_or(Ok(()), |sighting| census.sight(sighting, Sighting::MASTER))
            }
            Event::End { file, failure: Some(_), .. } => Err(unread(&file.name)),
            Event::End { .. } | Event::Progress(..) => Ok(()),
        })?;
        Ok(census)
    }

    pub fn run(self) -> Result<Exit, Failure> {
        let mut sought = SoughtTags::default();
        for name in self.sort.iter().map(SortKey::name).chain(self.split_by.as_deref()) {
            sought.add(name);
        }
        let filter = self.filters.build(self.common.lang)?;
        let picker = Picker { options: &self, filter, copies: self.copies(), sought };
        // A problem is valid only if it is sound.
        let proves = !picker.filter.statuses.is_empty();
        if !proves && self.proofs.are_shaped() {
            bail!(
                "`--stipulation` and `--max-nodes` need `--valid`, `--invalid` or `--not-checked`"
            );
        }
        let mode = Mode::Build.proving(proves);
        let mut session =
            Session::new(&self.paths, &self.common, mode, self.writes(Product::Records))?;
        session.adjust(|settings| self.proofs.apply(settings));
        let mut selection = Selection::default();
        selection.outlet = self.outlet(&session)?;
        if let Copies::AtTheEnd(likeness, keep) = picker.copies {
            selection.census = Some(self.census(likeness, keep)?);
        }

        let needs_all = session.outlives_pipe || session.guard.replaced_input().is_some();
        session.run(&|entry, out| picker.choose(entry, out), &mut |done| {
            let has_enough = !needs_all && selection.outlet.is_full() && done.facts.is_record();
            if has_enough { Err(Failure::Enough) } else { selection.take(done) }
        })?;
        let futile = picker.filter.futile_tests().filter(|_| selection.read > 0);
        for fault in futile.chain(picker.sought.warnings()) {
            session.reporter.warn(&fault);
        }
        selection.finish(session, !matches!(picker.copies, Copies::Ignored))
    }
}
