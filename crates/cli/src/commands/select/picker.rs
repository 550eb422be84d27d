//! The workers' part: which way each record goes, and what is needed to sort it or find its copies.

use das_engine::{
    Entry, Part, SoughtTags,
    select::{Digest, Filter, Keep, Likeness, Sighting},
    write::Piece,
};
use das_record::Status;

use super::{Select, outlet::Route, sink};

pub struct Picker<'a> {
    pub options: &'a Select,
    pub filter: Filter,
    pub copies: Copies,
    /// The tags to sort and split by.
    pub sought: SoughtTags,
}

/// How duplicates are found.
#[derive(Clone, Copy)]
pub enum Copies {
    Ignored,
    /// As the records pass, since the first is kept whatever follows.
    AtOnce(Likeness),
    /// When all have been read.
    AtTheEnd(Likeness, Keep),
}

/// What a worker makes of one part.
pub enum Picked {
    Written(Piece, Box<Way>),
    /// It goes where the first piece of its record went.
    Continued(Piece),
    Dropped,
    /// It is dropped only for being neither valid nor invalid.
    Unchecked,
}

#[derive(Default)]
pub struct Way {
    pub route: Route,
    pub digest: Option<Digest>,
    pub sighting: Option<Sighting>,
    pub order: Vec<u8>,
    pub group: String,
}

impl Picker<'_> {
    pub fn choose(&self, entry: &Entry<'_>, out: &mut Vec<u8>) -> Picked {
        let (Select { invert, rest, sort, split_by, .. }, checked) =
            (self.options, entry.checked());
        let (part, status) = (entry.facts.part, checked.status());
        if part == (Part::Oversize { is_first: false }) {
            return Picked::Continued(entry.copy(out));
        } else if part == Part::Text && !checked.is_prose() {
            return Picked::Dropped;
        }
        self.sought.note(checked);
        let passes = self.filter.admits(checked);
        let mut way = Way::default();
        if (passes && self.filter.admits_status(status)) != *invert {
            way.route = Route::Kept;
            sort.iter().for_each(|key| key.write(entry.game, &mut way.order));
            way.group
                .extend(split_by.as_ref().map(|name| sink::group_of(entry.game.value_named(name))));
            match self.copies {
                Copies::AtOnce(likeness) if part == Part::Record => {
                    way.digest = Some(likeness.digest(checked))
                }
                Copies::AtTheEnd(likeness, keep) if part == Part::Record => {
                    way.sighting = Some(Sighting::of(checked, likeness, keep));
                }
                _ => {}
            }
        } else if rest.is_none() {
            let is_unchecked = passes && !invert && status == Status::NotChecked;
            return if is_unchecked { Picked::Unchecked } else { Picked::Dropped };
        }
        Picked::Written(entry.copy(out), Box::new(way))
    }
}
