//! The calling thread's part, with the records in their order.

use das_engine::{select::Seen, write::Kind};
use das_pipeline::Done;

use super::{
    census::Census,
    outlet::{Outlet, Route},
    parcel::Parcel,
    picker::{Picked, Way},
};
use crate::{
    exit::{Exit, Failure, bail},
    report::{counted, grouped},
    rewrite,
    session::Session,
    terminal,
};

#[derive(Default)]
pub struct Selection {
    pub outlet: Outlet,
    pub census: Option<Census>,
    seen: Seen,
    /// The way of the last record, unless it was dropped.
    way: Option<Box<Way>>,
    kind: Option<Kind>,
    pub read: u64,
    unchecked: u64,
    translated: u64,
    /// Whether a file broke off, so that some of its bytes were never seen.
    has_cut_file: bool,
}

impl Selection {
    pub fn take(&mut self, done: &mut Done<'_, Picked>) -> Result<(), Failure> {
        let is_record = done.facts.is_record();
        self.read += u64::from(is_record);
        self.has_cut_file |= rewrite::is_cut_off(done);
        let piece = match std::mem::replace(&mut done.value, Picked::Dropped) {
            Picked::Continued(piece) => piece,
            Picked::Written(piece, way) => {
                self.way = Some(way);
                piece
            }
            picked @ (Picked::Dropped | Picked::Unchecked) => {
                self.unchecked += u64::from(is_record && matches!(picked, Picked::Unchecked));
                self.way = None;
                return Ok(());
            }
        };
        let Some(way) = &mut self.way else { return Ok(()) };
        if *self.kind.get_or_insert(piece.kind) != piece.kind {
            bail!(
                "{} has another format than the records before it; `das convert` gives them one",
                done.file.name
            );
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

    pub fn finish(mut self, mut session: Session, drops_copies: bool) -> Result<Exit, Failure> {
        if let Some(census) = self.census {
            census.release(|route, parcel| self.outlet.push(route, parcel))?;
        }
        self.outlet.flush()?;
        if self.translated > 0 {
            let records = counted(self.translated, "record");
            session.reporter.inform(&format!("wrote {records} of other formats as PGN"));
        } else if !self.has_cut_file {
            session.keeps_bytes();
        }
        if self.unchecked > 0 {
            let records = counted(self.unchecked, "record");
            session.reporter.inform(&format!(
                "left out {records} that cannot be checked; `--not-checked` keeps those"
            ));
        }
        // The other records are safe before the output can replace an input.
        let Outlet { kept, duplicates, rest, kept_count, duplicate_count, .. } = self.outlet;
        for sink in duplicates.into_iter().chain(rest) {
            sink.end(&mut session)?.map_or(Ok(()), |output| session.complete(output))?;
        }
        if kept_count == 0 {
            session.spare_input("no record is selected");
        }
        let kept = kept.end(&mut session)?;
        let exit = session.finish(kept)?;
        let mut line =
            format!("read {}, kept {}", counted(self.read, "record"), grouped(kept_count));
        if drops_copies {
            line.push_str(&format!(", dropped {}", counted(duplicate_count, "duplicate")));
        }
        terminal::say(&line);
        Ok(exit)
    }
}
