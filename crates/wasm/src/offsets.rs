use std::ops::Range;

/// Turns offsets in bytes into offsets in UTF-16 units. It is quick when each is near the last.
pub struct Offsets<'a> {
    text: &'a [u8],
    bytes: usize,
    units: usize,
}

impl Offsets<'_> {
    pub fn new(text: &str) -> Offsets<'_> {
        Offsets { text: text.as_bytes(), bytes: 0, units: 0 }
    }

    pub fn of(&mut self, range: Range<usize>) -> [usize; 2] {
        [range.start, range.end].map(|offset| {
            let offset = offset.min(self.text.len());
            match offset < self.bytes {
                true => self.units -= units(&self.text[offset..self.bytes]),
                false => self.units += units(&self.text[self.bytes..offset]),
            }
            self.bytes = offset;
            self.units
        })
    }
}

fn units(bytes: &[u8]) -> usize {
    let of_byte = |byte: &u8| match byte {
        0x80..0xc0 => 0,
        0xf0.. => 2,
        _ => 1,
    };
    if bytes.is_ascii() { bytes.len() } else { bytes.iter().map(of_byte).sum() }
}

/// The offset in bytes of one in UTF-16 units, unless that parts a character or lies past the end.
pub fn in_bytes(text: &str, mut offset: usize) -> Option<usize> {
    let mut at = 0;
    while offset > 0 {
        // No character has more units than bytes, so this stretch is not too long.
        let end = (at + offset..=text.len()).find(|&end| text.is_char_boundary(end))?;
        offset = offset.checked_sub(units(&text.as_bytes()[at..end]))?;
        at = end;
    }
    Some(at)
}
