//! An edited record in its file's own bytes.

use das_record::{Code, Diagnostic, Edit, Status, quote};
use das_source::Encoding;
use das_validator::with_spare;

use super::{Editor, refusal};
use crate::{Entry, Format, write::Piece};

/// What became of a part.
pub struct Edited {
    /// How its bytes join others.
    pub piece: Piece,
    /// Its text, if that has changed.
    pub text: Option<String>,
    /// Whether it got letters beyond ASCII while its file's encoding was not known for sure.
    pub assumes_encoding: bool,
}

impl Entry<'_> {
    /// Appends a part of a PGN file with the changes. What they mend is no longer among its
    /// diagnostics, and what keeps them from being made is.
    pub fn edit(&mut self, editor: &Editor, out: &mut Vec<u8>) -> Edited {
        let start = out.len();
        match self.try_to_edit(editor, out) {
            Ok(Some(edited)) => return edited,
            Ok(None) => {}
            Err(obstacle) => {
                out.truncate(start);
                self.report(*obstacle);
            }
        }
        Edited { piece: self.copy(out), text: None, assumes_encoding: false }
    }

    fn try_to_edit(
        &mut self,
        editor: &Editor,
        out: &mut Vec<u8>,
    ) -> Result<Option<Edited>, Box<Diagnostic>> {
        let Some(record) = self.record.filter(|_| self.document.format == Format::Pgn) else {
            return Ok(None);
        };
        let plan = editor.plan(self.checked(), record, &self.document.settings.assumed)?;
        if self.facts.is_published && !plan.edits.is_empty() {
            // The edits have their places in the translation.
            let message = "a record whose solution is not in PGN cannot be edited".to_owned();
            let help = "turn it into PGN with `das convert` first";
            return Err(refusal(das_record::Span::default(), message).help(help).into());
        }
        let mut edited = None;
        if !plan.edits.is_empty() {
            let assumes_encoding = self.write_edited(&plan.edits, out)?;
            if !self.diagnostics.is_empty() || self.facts.is_open {
                self.forget_mended(&plan.text);
            }
            edited = Some(Edited {
                piece: self.original_piece(),
                text: Some(plan.text),
                assumes_encoding,
            });
        }
        plan.doubts.into_iter().for_each(|doubt| self.report(doubt));
        Ok(edited)
    }

    /// Appends its bytes after some edits, and says whether it had to assume an encoding.
    pub(crate) fn write_edited(
        &self,
        edits: &[Edit],
        out: &mut Vec<u8>,
    ) -> Result<bool, Box<Diagnostic>> {
        // Nothing in an ASCII record tells which encoding its file has.
        let is_mute = self.original().is_ascii();
        let told = self.document.settings.encoding;
        let (mut done, mut assumes_encoding) = (0, false);
        for Edit { span, text } in edits {
            let at = span.start as usize;
            self.write_original(done..at, out);
            let own = self.text.encoding_at(self.within.start + at.min(self.within.len() - 1));
            let is_silent = is_mute && own == Encoding::Utf8;
            let encoding = told.filter(|told| is_silent && !told.is_utf16()).unwrap_or(own);
            if !encoding.encode(text, out) {
                let message = format!("{} cannot be written in {encoding}", quote(text.trim()));
                return Err(refusal(*span, message)
                    .help("turn the file into UTF-8 with `das fmt` first")
                    .into());
            }
            assumes_encoding |=
                !text.is_ascii() && (self.facts.is_guessed || is_silent && told.is_none());
            done = span.end as usize;
        }
        self.write_original(done..self.within.len(), out);
        Ok(assumes_encoding)
    }

    fn forget_mended(&mut self, text: &str) {
        with_spare(|spare| {
            let (record, report) = spare.replay(text, &self.document.settings.assumed, None);
            self.diagnostics.retain(|old| {
                matches!(old.code, Code::GuessedEncoding | Code::UndecodableBytes)
                    || report
                        .diagnostics
                        .iter()
                        .any(|new| (new.code, new.ply) == (old.code, old.ply))
            });
            self.facts.status = if self.facts.is_damaged { Status::Invalid } else { report.status };
            self.facts.is_open = record.marker.is_none() || !record.diagnostics.is_empty();
        });
    }
}
