//! What is already known about positions: a bounded hash table that starts empty and grows.

/// The lengths for which a position's play is known to fail and to work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Known {
    /// It fails in this many moves or fewer.
    pub fails_in: u8,
    /// It works in this many moves or more.
    pub works_in: u8,
}

impl Known {
    pub const NOTHING: Known = Known { fails_in: 0, works_in: u8::MAX };

    /// No line has exactly so many plies.
    pub fn failed(plies: u32) -> Known {
        Known { fails_in: plies.min(255) as u8, ..Known::NOTHING }
    }

    /// Whether it is unknown if the play works in `moves`.
    pub fn is_open(self, moves: u8) -> bool {
        self.fails_in < moves && moves < self.works_in
    }

    /// Closes an open length.
    pub fn learn(&mut self, moves: u8, works: bool) {
        *if works { &mut self.works_in } else { &mut self.fails_in } = moves;
    }
}

/// 112 bits of a position's fingerprint, which an entry stores whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key(u128);

impl Key {
    /// `question` keeps apart the different things that are asked of one position.
    #[inline]
    pub fn new(fingerprint: u128, question: u32) -> Key {
        Key((fingerprint ^ u128::from(question) << 64) & !0xffff)
    }

    /// In how many moves does the attacker, who is to move, win?
    #[inline]
    pub fn attacker(fingerprint: u128) -> Key {
        Key::new(fingerprint, 0)
    }

    /// In how many moves does the defender, who is to move, lose?
    #[inline]
    pub fn defender(fingerprint: u128) -> Key {
        Key::new(fingerprint, 1 << 16)
    }
}

/// A key above its two lengths; zero when vacant.
#[derive(Clone, Copy, Debug, Default)]
struct Entry(u128);

impl Entry {
    fn key(self) -> Key {
        Key(self.0 & !0xffff)
    }

    fn known(self) -> Known {
        Known { fails_in: self.0 as u8, works_in: !(self.0 >> 8) as u8 }
    }

    /// Longer searches cost more to repeat.
    fn worth(self) -> u8 {
        let Known { fails_in, works_in } = self.known();
        if works_in == u8::MAX { fails_in } else { works_in.saturating_add(1) }
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Bucket([Entry; 4]);

#[derive(Debug, Default)]
pub(crate) struct Table {
    buckets: Vec<Bucket>,
    insertions: usize,
}

impl Table {
    const MIN_BUCKETS: usize = 1 << 6;
    /// 16 MiB.
    const MAX_BUCKETS: usize = 1 << 18;

    #[inline]
    fn index(&self, key: Key) -> usize {
        (key.0 >> 16) as usize & self.buckets.len().wrapping_sub(1)
    }

    #[inline]
    pub fn get(&self, key: Key) -> Known {
        let bucket = self.buckets.get(self.index(key));
        let entry = bucket.and_then(|bucket| bucket.0.iter().find(|entry| entry.key() == key));
        entry.map_or(Known::NOTHING, |entry| entry.known())
    }

    /// Becomes a copy of `other` in the memory that it has already.
    pub fn copy_from(&mut self, other: &Table) {
        self.buckets.clone_from(&other.buckets);
        self.insertions = other.insertions;
    }

    pub fn set(&mut self, key: Key, known: Known) {
        if self.insertions >= 2 * self.buckets.len() && self.buckets.len() < Self::MAX_BUCKETS {
            self.grow();
        }
        self.place(Entry(key.0 | u128::from(!known.works_in) << 8 | u128::from(known.fails_in)));
    }

    #[inline]
    fn place(&mut self, new: Entry) {
        let index = self.index(new.key());
        let entries = &mut self.buckets[index].0;
        if let Some(old) = entries.iter_mut().find(|old| old.key() == new.key()) {
            *old = new;
            return;
        }
        // The newest stands first, so that the oldest of the cheapest goes.
        let cheapest = (0..4).rev().min_by_key(|&slot| entries[slot].worth()).unwrap_or(3);
        entries.copy_within(..cheapest, 1);
        entries[0] = new;
        self.insertions = self.insertions.saturating_add(1);
    }

    #[cold]
    fn grow(&mut self) {
        let length = (4 * self.buckets.len()).clamp(Self::MIN_BUCKETS, Self::MAX_BUCKETS);
        let old = std::mem::replace(&mut self.buckets, vec![Bucket::default(); length]);
        self.insertions = 0;
        for entry in old.iter().flat_map(|bucket| bucket.0).filter(|entry| entry.0 != 0) {
            self.place(entry);
        }
    }
}
