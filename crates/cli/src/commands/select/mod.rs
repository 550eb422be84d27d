//! `das select`
//!
//! A record passes the [`Picker`] on a worker, waits in the [`Census`] if its copies may come
//! later, and leaves by the [`Outlet`].

mod census;
mod filters;
mod outlet;
mod parcel;
mod picker;
mod sink;
mod sorter;

use std::{num::NonZeroU64, path::PathBuf};

use census::Census;
use clap::{ArgGroup, Args, ValueEnum};
use das_engine::{
    Entry, Mode, Part, SoughtTags,
    select::{Keep, Likeness, Seen, Sighting, SortKey},
    write::Kind,
};
use das_pipeline::{Done, Event};
use filters::Filters;
use outlet::{Outlet, Route};
use parcel::Parcel;
use picker::{Choice, Copies, Picker, Way};
use sink::Sink;
use sorter::Sorter;

use crate::{
    exit::{Exit, Failure},
    guard::{Product, Writes},
    options::{self, Common, OptionalProofs, Paths},
    output::Output,
    report::{counted, grouped},
    rewrite,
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

#[derive(Clone, Copy, ValueEnum)]
enum Kept {
    /// The first
    First,
    /// The one with the most comments, NAGs and variations
    Richest,
}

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
    #[arg(default_missing_value = "game")]
    unique: Option<Unique>,
    /// Which of duplicates is kept [default: first]
    #[arg(long, value_name = "COPY", requires = "unique")]
    keep: Option<Kept>,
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

/// The calling thread's part, with the records in their order.
#[derive(Default)]
struct Selection {
    outlet: Outlet,
    census: Option<Census>,
    seen: Seen,
    /// The way of the last record, unless it was dropped.
    way: Option<Box<Way>>,
    kind: Option<Kind>,
    read: u64,
    unchecked: u64,
    translated: u64,
    /// Whether a file broke off, so that some of its bytes were never seen.
    has_cut_file: bool,
}

impl Select {
    fn copies(&self) -> Copies {
        match (self.unique, self.keep) {
            (None, _) if self.not_in.is_empty() => Copies::Ignored,
            (None, _) => Copies::AtTheEnd(Likeness::Game, Keep::All),
            (Some(Unique::Game), Some(Kept::Richest)) => {
                Copies::AtTheEnd(Likeness::Game, Keep::Richest)
            }
            (Some(Unique::Game), _) => Copies::AtTheEnd(Likeness::Game, Keep::First),
            (Some(Unique::Moves), Some(Kept::Richest)) => {
                Copies::AtTheEnd(Likeness::Moves, Keep::Richest)
            }
            (Some(Unique::Moves), _) if self.not_in.is_empty() => Copies::AtOnce(Likeness::Moves),
            (Some(Unique::Moves), _) => Copies::AtTheEnd(Likeness::Moves, Keep::First),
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
            Event::Part(done) => done.value.map_or(Ok(()), |sighting| census.know(sighting)),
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
        let picker = Picker {
            filter: self.filters.build(self.common.lang)?,
            is_inverted: self.invert,
            has_rest: self.rest.is_some(),
            copies: self.copies(),
            order: self.sort.clone(),
            split_by: self.split_by.clone(),
            sought,
        };
        // A problem is valid only if it is sound.
        let proves = !picker.filter.statuses.is_empty();
        if !proves && self.proofs.are_shaped() {
            let message =
                "`--stipulation` and `--max-nodes` need `--valid`, `--invalid` or `--not-checked`";
            return Err(Failure::Trouble(message.to_owned()));
        }
        let mode = if proves { Mode::BuildAndProve } else { Mode::Build };
        let mut session =
            Session::new(&self.paths, &self.common, mode, self.writes(Product::Records))?;
        session.adjust(|settings| self.proofs.apply(settings));
        let mut selection = Selection { outlet: self.outlet(&session)?, ..Selection::default() };
        if let Copies::AtTheEnd(likeness, keep) = picker.copies {
            selection.census = Some(self.census(likeness, keep)?);
        }

        let (needs_all, mut has_enough) =
            (session.outlives_pipe || session.guard.replaced_input().is_some(), false);
        let ran = session.run(&|entry, out| picker.choose(entry, out), &mut |step| {
            let Step::Part(done) = step else { return Ok(()) };
            has_enough = !needs_all && selection.outlet.is_full() && done.facts.is_record();
            // The run is ended as it would be by `head`.
            if has_enough { Err(Failure::ClosedPipe(Exit::Clean)) } else { selection.take(done) }
        });
        ran.or_else(|failure| if has_enough { Ok(()) } else { Err(failure) })?;
        let futile = picker.filter.futile_tests().filter(|_| selection.read > 0);
        for fault in futile.chain(picker.sought.warnings()) {
            session.reporter.remark(&format!("das: warning: {fault}"));
        }
        selection.finish(session, !matches!(picker.copies, Copies::Ignored))
    }
}

impl Selection {
    fn take(&mut self, done: &mut Done<'_, Choice>) -> Result<(), Failure> {
        let is_record = done.facts.is_record();
        self.read += u64::from(is_record);
        self.has_cut_file |= rewrite::is_cut_off(done);
        let piece = match std::mem::replace(&mut done.value, Choice::Dropped) {
            Choice::Continued(piece) => piece,
            Choice::Written(piece, way) => {
                self.way = Some(way);
                piece
            }
            choice @ (Choice::Dropped | Choice::Unchecked) => {
                self.unchecked += u64::from(is_record && matches!(choice, Choice::Unchecked));
                self.way = None;
                return Ok(());
            }
        };
        let Some(way) = &mut self.way else { return Ok(()) };
        if *self.kind.get_or_insert(piece.kind) != piece.kind {
            return Err(Failure::Trouble(format!(
                "{} has another format than the records before it; `das convert` gives them one",
                done.file.name
            )));
        }
        self.translated += u64::from(is_record && !piece.is_original());
        if way.digest.take().is_some_and(|digest| !self.seen.insert(digest)) {
            way.route = Route::Duplicate;
        }
        let parcel = Parcel {
            piece,
            is_record,
            index: done.index,
            bytes: done.output,
            text: if piece.is_original() { done.original.as_bytes() } else { done.output },
            order: &way.order,
            group: way.group.as_bytes(),
        };
        match &mut self.census {
            Some(census) => census.hold(way.route, &parcel, way.sighting.take()),
            None => self.outlet.push(way.route, &parcel),
        }
    }

    fn finish(mut self, mut session: Session, drops_copies: bool) -> Result<Exit, Failure> {
        if let Some(census) = self.census {
            census.release(|route, parcel| self.outlet.push(route, parcel))?;
        }
        self.outlet.flush()?;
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
        // The other records are safe before the output can replace an input.
        let Outlet { kept, duplicates, rest, tally, .. } = self.outlet;
        for sink in duplicates.into_iter().chain(rest) {
            sink.end(&mut session)?.map_or(Ok(()), |output| session.complete(output))?;
        }
        if tally.kept == 0 {
            session.spare_input("no record is selected");
        }
        let kept = kept.end(&mut session)?;
        let exit = session.finish(kept)?;
        let mut line =
            format!("read {}, kept {}", counted(self.read, "record"), grouped(tally.kept));
        if drops_copies {
            line.push_str(&format!(", dropped {}", counted(tally.duplicates, "duplicate")));
        }
        terminal::say(&line);
        Ok(exit)
    }
}
