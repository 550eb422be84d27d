//! Holds all records back until it is known which are copies of others.

use das_engine::select::{Keep, Sighting};

use super::{
    outlet::Route,
    parcel::{self, Packer, Parcel},
    sorter::{Sorter, read_field, write_field},
};
use crate::{
    exit::Failure,
    spool::{self, Spool},
};

pub struct Census {
    keep: Keep,
    sightings: Sorter,
    packer: Packer,
    parcels: Spool,
    /// That of each parcel so far.
    routes: Vec<Route>,
}

impl Census {
    pub fn new(keep: Keep) -> Census {
        let (sightings, packer, parcels, routes) = Default::default();
        Census { keep, sightings, packer, parcels, routes }
    }

    /// Notes a record at its place, or at [`Sighting::MASTER`].
    pub fn sight(&mut self, mut sighting: Sighting, place: u64) -> Result<(), Failure> {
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
        write_field(&self.packer.pack(parcel), &mut self.parcels.0).map_err(spool::failure)
    }

    /// Visits the parcels in their order, each with the way that it goes.
    pub fn release(
        self,
        mut visit: impl FnMut(Route, &Parcel<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let Census { keep, sightings, packer, parcels, mut routes } = self;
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
        let mut parcels = parcels.reader()?;
        routes.into_iter().try_for_each(|route| {
            visit(route, &packer.unpack(&read_field(&mut parcels).map_err(spool::failure)?)?)
        })
    }
}
