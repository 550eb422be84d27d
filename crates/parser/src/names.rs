//! A memo in front of the grammar of tags.

use das_record::{Key, Span, Tag};

use crate::scan;

/// The bytes `[Name "`, for a name of up to 29 letters.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Head([u64; 4]);

/// Reading 32 bytes from `32 - n` on gives a mask of `n` bytes.
static MASKS: [u8; 64] = {
    let (mut masks, mut at) = ([0; 64], 0);
    while at < 32 {
        masks[at] = u8::MAX;
        at += 1;
    }
    masks
};

impl Head {
    /// The bytes through the first quote, their number, and a bit for each of 32 bytes that would
    /// stop a plain value.
    #[inline(always)]
    fn at(bytes: &[u8], at: usize) -> Option<(Head, usize, u32)> {
        let block = scan::chunk::<32>(bytes, at)?;
        let stops = scan::these_or_controls(block, b'"', b'\\');
        let len = stops.trailing_zeros() as usize + 1;
        let mask = scan::chunk::<32>(&MASKS, 32_usize.checked_sub(len)?)?;
        let word =
            |bytes: &[u8; 32], index: usize| u64::from_le_bytes(bytes.as_chunks::<8>().0[index]);
        Some((
            Head(std::array::from_fn(|index| word(block, index) & word(mask, index))),
            len,
            stops,
        ))
    }

    /// It is in this slot or in the one beside it.
    #[inline(always)]
    fn slot(self) -> usize {
        (self.0[0].wrapping_add(self.0[1].rotate_left(21)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            >> 56) as usize
    }
}

#[derive(Clone, Copy)]
struct Entry {
    head: Head,
    key: Key,
    bit: u64,
}

/// The heads that the grammar has read, so that a plain tag needs only its end found.
pub(crate) struct Names {
    entries: Box<[Entry; 256]>,
    /// The first names met, each of which has a bit of its own.
    known: Vec<String>,
    is_learning: bool,
}

impl Names {
    pub(crate) fn new(is_learning: bool) -> Names {
        let unused = Entry { head: Head::default(), key: Key::Other, bit: 0 };
        Names { entries: Box::new([unused; 256]), known: Vec::new(), is_learning }
    }

    /// A bit that two tags share if their names are the same, and seldom otherwise.
    pub(crate) fn bit(&mut self, name: &str) -> u64 {
        let index = self.known.iter().position(|known| known.eq_ignore_ascii_case(name));
        if index.is_none() && self.known.len() < 63 && name.len() < 32 {
            self.known.push(name.to_owned());
            return 1 << (self.known.len() - 1);
        }
        1 << index.unwrap_or(63)
    }

    /// The tag at an offset and its name's bit, if the name is known and nothing about it is odd.
    #[inline(always)]
    pub(crate) fn read_plain(&self, bytes: &[u8], at: usize) -> Option<(Tag, u64)> {
        let (head, len, stops) = Head::at(bytes, at)?;
        let mut entry = &self.entries[head.slot()];
        if entry.head != head {
            entry = Some(&self.entries[head.slot() ^ 1]).filter(|beside| beside.head == head)?;
        }
        let end = match stops & (stops - 1) {
            0 => scan::find_or_control(bytes, at + 32, b'"', b'\\')?,
            later => at + later.trailing_zeros() as usize,
        };
        let (span, name, value) =
            (Span::new(at, end + 2), Span::new(at + 1, at + len - 2), Span::new(at + len, end));
        (scan::chunk(bytes, end) == Some(b"\"]"))
            .then_some((Tag { key: entry.key, span, name, value, is_plain: true }, entry.bit))
    }

    pub(crate) fn learn(&mut self, bytes: &[u8], tag: &Tag, bit: u64) {
        let Some((head, len, _)) = Head::at(bytes, tag.span.start as usize) else { return };
        let is_standard = tag.name.start == tag.span.start + 1
            && tag.value.start == tag.name.end + 2
            && tag.value.start == tag.span.start + len as u32;
        let slot = head.slot();
        if self.is_learning && is_standard && self.entries[slot].head != head {
            if self.entries[slot].bit != 0 {
                self.entries[slot ^ 1] = self.entries[slot];
            }
            self.entries[slot] = Entry { head, key: tag.key, bit };
        }
    }
}
