//! Passes records on in their own bytes.

use std::ops::Range;

use das_import::Format;
use das_source::Encoding;

use super::join::{Kind, Making, Piece};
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
            return Piece::of(&self.facts, Making::Text);
        }
        self.write_original(0..self.original().len(), out);
        Piece { kind, ..self.original_piece() }
    }

    /// What its bytes are as PGN in its file's own encoding.
    pub(crate) fn original_piece(&self) -> Piece {
        let Range { start, end } = self.within;
        // All but UTF-16 write ASCII alike.
        let ends = [start, start.max(end.saturating_sub(1))].map(|at| self.text.encoding_at(at));
        let ends = ends.map(|own| if own.is_utf16() { own } else { Encoding::Utf8 });
        Piece::of(&self.facts, Making::Original(self.document.line_ending, ends))
    }
}
