//! Holds all records back until it is known which are copies of others.

use std::io::{BufReader, BufWriter, Seek, Write};

use das_engine::select::{Keep, Sighting};
use tempfile::SpooledTempFile;

use super::{
    outlet::Route,
    parcel::{self, Packer, Parcel},
    sorter::{Sorter, read_field, spooling, write_field},
};
use crate::exit::Failure;

pub struct Census {
    keep: Keep,
    sightings: Sorter,
    packer: Packer,
    parcels: BufWriter<SpooledTempFile>,
    /// That of each parcel so far.
    routes: Vec<Route>,
}

impl Census {
    pub fn new(keep: Keep) -> Census {
        let parcels = BufWriter::with_capacity(1 << 16, SpooledTempFile::new(4 << 20));
        Census {
            keep,
            sightings: Sorter::default(),
            packer: Packer::default(),
            parcels,
            routes: Vec::new(),
        }
    }

    /// Notes a record of the master file.
    pub fn know(&mut self, sighting: Sighting) -> Result<(), Failure> {
        self.sight(sighting, Sighting::MASTER)
    }

    fn sight(&mut self, mut sighting: Sighting, place: u64) -> Result<(), Failure> {
        sighting.place = place;
        let details = sighting.details();
        self.sightings.push(sighting.key, details)
    }

    pub fn hold(
        &mut self,
        route: Route,
        parcel: &Parcel<'_>,
        sighting: Option<Sighting>,
    ) -> Result<(), Failure> {
        sighting.map_or(Ok(()), |sighting| self.sight(sighting, self.routes.len() as u64))?;
        self.routes.push(route);
        write_field(&self.packer.pack(parcel), &mut self.parcels).map_err(spooling)
    }

    /// Visits the parcels in their order, each with the way that it goes.
    pub fn release(
        self,
        mut visit: impl FnMut(Route, &Parcel<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let Census { keep, sightings, packer, mut parcels, mut routes } = self;
        let mut judge = |akin| {
            keep.judge(akin, |place| {
                routes
                    .get_mut(place as usize)
                    .into_iter()
                    .for_each(|route| *route = Route::Duplicate)
            });
        };
        let mut akin = Vec::<Sighting>::new();
        sightings.drain(|(key, details)| {
            let next = Sighting::restore(key, &details).ok_or_else(parcel::damaged)?;
            if akin.last().is_some_and(|last| !last.is_akin(&next)) {
                judge(std::mem::take(&mut akin));
            }
            akin.push(next);
            Ok(())
        })?;
        judge(akin);
        parcels.flush().and_then(|()| parcels.rewind()).map_err(spooling)?;
        let mut parcels = BufReader::with_capacity(1 << 16, parcels.get_mut());
        routes.into_iter().try_for_each(|route| {
            visit(route, &packer.unpack(&read_field(&mut parcels).map_err(spooling)?)?)
        })
    }
}
