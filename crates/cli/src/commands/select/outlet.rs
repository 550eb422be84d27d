//! What becomes of records once it is known which are wanted: sorting, the limit, and their files.

use std::ops::Range;

use super::{
    parcel::{Packer, Parcel},
    sink::Sink,
    sorter::Sorter,
};
use crate::exit::Failure;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Route {
    Kept,
    Duplicate,
    #[default]
    Rest,
}

#[derive(Default)]
pub struct Outlet {
    pub kept: Sink,
    pub duplicates: Option<Sink>,
    pub rest: Option<Sink>,
    /// For `--sort`.
    pub by_order: Option<Sorter>,
    /// For `--split-by`, so that one file is open at a time.
    pub by_group: Option<Sorter>,
    /// The places among the wanted records, from 0, of those that are kept.
    pub window: Range<u64>,
    pub packer: Packer,
    /// The records that were wanted, before `--skip` and `--limit`.
    pub wanted: u64,
    pub kept_count: u64,
    pub duplicate_count: u64,
}

impl Outlet {
    pub fn push(&mut self, route: Route, parcel: &Parcel<'_>) -> Result<(), Failure> {
        let sink = match (route, &mut self.by_order) {
            (Route::Kept, Some(sorter)) => {
                return sorter.push(parcel.order.to_vec(), self.packer.pack(parcel));
            }
            (Route::Kept, None) => return self.push_wanted(parcel),
            (Route::Duplicate, _) => {
                self.duplicate_count += u64::from(parcel.is_record);
                self.duplicates.as_mut().or(self.rest.as_mut())
            }
            (Route::Rest, _) => self.rest.as_mut(),
        };
        sink.map_or(Ok(()), |sink| sink.push(parcel))
    }

    /// A part that is no record goes with the record before it.
    fn push_wanted(&mut self, parcel: &Parcel<'_>) -> Result<(), Failure> {
        self.wanted += u64::from(parcel.is_record);
        if !self.window.contains(&self.wanted.saturating_sub(1)) {
            return self.push(Route::Rest, parcel);
        }
        self.kept_count += u64::from(parcel.is_record);
        match &mut self.by_group {
            Some(sorter) => sorter.push(Sink::folded(parcel.group), self.packer.pack(parcel)),
            None => self.kept.push(parcel),
        }
    }

    /// Whether no later record can be kept.
    pub fn is_full(&self) -> bool {
        self.wanted >= self.window.end
    }

    /// Writes what has been waiting.
    pub fn flush(&mut self) -> Result<(), Failure> {
        if let Some(sorter) = self.by_order.take() {
            sorter.drain(|(_, packed)| self.push_wanted(&self.packer.unpack(&packed)?))?;
        }
        let Some(sorter) = self.by_group.take() else { return Ok(()) };
        sorter.drain(|(_, packed)| self.kept.push(&self.packer.unpack(&packed)?))
    }
}
