use std::{path::Path, sync::Arc};

use das_import::Format;
use das_record::Language;

use crate::{Settings, cut::prefix};

/// What holds for the whole of one text: a file, a member of an archive, or a text in memory.
#[derive(Clone, Debug)]
pub struct Document {
    /// What it holds.
    pub format: Format,
    /// What ends its lines.
    pub line_ending: LineEnding,
    /// How it is treated.
    pub settings: Arc<Settings>,
}

impl Document {
    /// How much of its text [`Document::new`] looks at.
    pub const HEAD_BYTES: usize = Format::HEAD_BYTES;

    /// Judges a text by its start, and by its name where that leaves doubt.
    pub fn new(text: &str, name: Option<&Path>, mut settings: Arc<Settings>) -> Document {
        let head = prefix(text, Document::HEAD_BYTES);
        let format = Format::detect(head, name);
        if matches!(
            format,
            Format::Epd | Format::Popeye | Format::Olive | Format::Puzzles | Format::List
        ) {
            // Whatever the file's own habits, its translation is English and says who starts.
            let assumed = &mut Arc::make_mut(&mut settings).assumed;
            (assumed.language, assumed.keeps_turn) = (Some(Language::English), true);
        }
        Document { format, line_ending: LineEnding::of(head), settings }
    }
}

/// What ends a file's lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum LineEnding {
    Lf,
    CrLf,
    Cr,
}

impl LineEnding {
    /// Judged by the first line that has text, or failing that by the blank ones before it.
    pub fn of(head: &str) -> LineEnding {
        let first = |text: &str| match text.split_once('\n') {
            Some((line, _)) if line.ends_with('\r') => Some(LineEnding::CrLf),
            Some(_) => Some(LineEnding::Lf),
            // A last CR alone may be half of a CRLF.
            None => {
                text.strip_suffix('\r').unwrap_or(text).contains('\r').then_some(LineEnding::Cr)
            }
        };
        let text = head.trim_start_matches(['\u{feff}', ' ', '\t', '\r', '\n']);
        first(text).or_else(|| first(head)).unwrap_or(LineEnding::Lf)
    }

    /// The characters themselves.
    pub const fn text(self) -> &'static str {
        match self {
            LineEnding::Lf => "\n",
            LineEnding::CrLf => "\r\n",
            LineEnding::Cr => "\r",
        }
    }

    /// The byte by which lines are counted.
    pub(crate) const fn last_byte(self) -> u8 {
        if matches!(self, LineEnding::Cr) { b'\r' } else { b'\n' }
    }
}
