//! Short texts, written without asking for room each time.

use std::hint::select_unpredictable;

use crate::Coord;

/// Room for `ROOM` bytes at the end of a buffer. A piece is copied whole and only then cut to its
/// length, which takes neither a call nor a branch.
pub struct Pen<'a, const ROOM: usize> {
    room: &'a mut [u8; ROOM],
    len: usize,
}

impl<const ROOM: usize> Pen<'_, ROOM> {
    /// Appends what `write` writes. The room must hold that, and the rest of its last piece.
    #[inline(always)]
    pub fn append(out: &mut Vec<u8>, write: impl FnOnce(&mut Pen<'_, ROOM>)) {
        let mut end = out.len();
        out.extend_from_slice(&[0; ROOM]);
        if let Some(room) = out.last_chunk_mut() {
            let mut pen = Pen { room, len: 0 };
            write(&mut pen);
            end += pen.len;
        }
        out.truncate(end);
    }

    /// The first `len` of some bytes.
    #[inline(always)]
    pub fn first<const N: usize>(&mut self, len: usize, bytes: &[u8; N]) {
        debug_assert!(len <= N && self.len + N <= ROOM);
        let at = self.len.min(const { ROOM - N });
        self.room[at..at + N].copy_from_slice(bytes);
        // With every length bounded, the compiler drops both tests.
        self.len += len.min(N);
    }

    /// All of some bytes.
    #[inline(always)]
    pub fn put<const N: usize>(&mut self, bytes: &[u8; N]) {
        self.first(N, bytes);
    }

    /// Some bytes, or nothing.
    #[inline(always)]
    pub fn put_if<const N: usize>(&mut self, is_wanted: bool, bytes: &[u8; N]) {
        self.first(N * usize::from(is_wanted), bytes);
    }

    /// A letter of up to four bytes, or none.
    #[inline(always)]
    pub(crate) fn letter(&mut self, letter: &str) {
        match select_unpredictable(letter.is_empty(), " ", letter).as_bytes() {
            [byte] => self.put_if(!letter.is_empty(), &[*byte]),
            bytes => {
                let wide: [u8; 4] = std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0));
                self.first(bytes.len(), &wide);
            }
        }
    }

    /// A square's name.
    #[inline(always)]
    pub fn square(&mut self, at: Coord) {
        self.put(&[Coord::file_letter(at.file) as u8]);
        self.rank(at);
    }

    #[inline(always)]
    pub(crate) fn rank(&mut self, at: Coord) {
        if at.rank < 9 { self.put(&[b'1' + at.rank]) } else { self.put(b"10") }
    }
}
