//! Passes records on in their own bytes.

use das_import::Format;

use super::join::{Kind, Making, Piece, Units};
use crate::Entry;

impl Entry<'_> {
    /// Appends its bytes. An entry of Popeye, olive or a list may depend on those around it, so
    /// its translation stands for it.
    pub fn copy(&self, out: &mut Vec<u8>) -> Piece {
        let kind = match self.document.format {
            Format::Json => Kind::JsonLines,
            Format::Epd => Kind::Epd,
            _ => Kind::Pgn,
        };
        if kind == Kind::Pgn && self.document.format != Format::Pgn {
            out.extend_from_slice(self.source.as_bytes());
            return Piece {
                kind,
                making: Making::Text,
                part: self.facts.part,
                is_open: self.facts.is_open,
                ..Piece::RECORD
            };
        }
        self.write_original(0..self.original().len(), out);
        Piece { kind, ..self.original_piece(out) }
    }

    /// What its bytes are as PGN in its file's own encoding. `scratch` is left as it was.
    pub(crate) fn original_piece(&self, scratch: &mut Vec<u8>) -> Piece {
        let units =
            [0, self.original().len().saturating_sub(1)].map(|at| self.units_at(at, scratch));
        let making = Making::Original(self.document.line_ending, units);
        Piece {
            kind: Kind::Pgn,
            making,
            part: self.facts.part,
            is_open: self.facts.is_open,
            ..Piece::RECORD
        }
    }

    fn units_at(&self, offset: usize, scratch: &mut Vec<u8>) -> Units {
        let start = scratch.len();
        let units = match (self.encode_at(offset, "\n", scratch), scratch.get(start..)) {
            (true, Some(b"\n\0")) => Units::Utf16Le,
            (true, Some(b"\0\n")) => Units::Utf16Be,
            _ => Units::Bytes,
        };
        scratch.truncate(start);
        units
    }
}
