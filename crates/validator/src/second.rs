//! Whether a record whose plain reading fails has a better one. Nothing here runs for a record
//! that replays as it stands.

use std::{cmp::Reverse, mem};

use das_parser::{Dialect, Flags, Kind, Record, Rereader, Spelling};
use das_record::{Code, Game, Glyph, Key};
use das_rules::Written;

use crate::{Assumptions, Report, Validator, check};

impl Validator {
    /// Puts the judgement of a second reading in place of the first, if it has earned that.
    #[cold]
    #[inline(never)]
    pub(crate) fn read_again(
        &mut self,
        text: &str,
        record: &Record,
        assumed: &Assumptions,
        game: Option<&mut Game>,
    ) {
        if let Some(error) = check::escaped_text(text, record) {
            self.report.diagnostics = vec![error];
            return;
        }
        if !self.replayed.has_error {
            return;
        }
        let tagged = record.value(Key::PieceLetters, text).and_then(|(name, _)| name.parse().ok());
        let whole = Dialect {
            spelling: Spelling::of(text, record),
            language: tagged.or(assumed.language).unwrap_or_default(),
            splits_squares: false,
        };
        let mut parser = self.rereader.take().unwrap_or_default();
        let best = match whole.spelling {
            Spelling::Algebraic => self.best_dialect(&mut parser, text, record, assumed, whole),
            _ => Some(whole),
        };
        if let Some(again) = best.and_then(|dialect| parser.reread(text, record, dialect)) {
            self.judge(text, again, assumed, game);
            // Fixes are made for words as the plain reading finds them.
            let keeps_near_misses = again.lenient_readings == 0;
            for diagnostic in &mut self.report.diagnostics {
                diagnostic.fix.take_if(|fix| fix.is_safe || !keeps_near_misses);
            }
        }
        (self.rereader, self.noticed) = (Some(parser), None);
    }

    /// A single oddity may be a slip, so it is forgiven only if all else is then right. A habit
    /// need only take the replay further.
    fn best_dialect(
        &mut self,
        parser: &mut Rereader,
        text: &str,
        record: &Record,
        assumed: &Assumptions,
        whole: Dialect,
    ) -> Option<Dialect> {
        let (first, suggests) = (mem::take(&mut self.report), mem::take(&mut self.suggests));
        let split = may_join_squares(record).then_some(Dialect { splits_squares: true, ..whole });
        let (mut best, mut furthest) = (None, progress(&first));
        for dialect in [whole].into_iter().chain(split) {
            let Some(again) = parser.reread(text, record, dialect) else { continue };
            self.judge(text, again, assumed, None);
            let skips = self.report.diagnostics.iter().any(|it| it.code == Code::MoveNumber);
            if !self.replayed.has_error && self.replayed.is_complete && !skips {
                best = Some(dialect);
                break;
            }
            if again.lenient_readings > 1 && progress(&self.report) > furthest {
                (best, furthest) = (Some(dialect), progress(&self.report));
            }
        }
        (self.report, self.suggests) = (first, suggests);
        best
    }
}

fn progress(report: &Report) -> (u32, Reverse<usize>) {
    (report.moves, Reverse(report.diagnostics.iter().filter(|it| it.is_error()).count()))
}

/// Whether the record has a word that could be two moves, as `e4e5` and `Nf3d6` could.
fn may_join_squares(record: &Record) -> bool {
    record.tokens.iter().any(|token| match token.kind {
        Kind::Move(it) if it.last != Glyph::NONE => true,
        Kind::Move(it) => {
            it.from_file.max(it.from_rank) != Written::ANY && !it.flags.has(Flags::DASH)
        }
        kind => kind == Kind::Unreadable,
    })
}
