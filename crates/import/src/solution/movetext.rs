//! A tree of moves as PGN.

use das_record::{Span, problem::Numbering};
use das_rules::AnyPosition;

use crate::Translated;

/// A move as it is to be written, and the alternatives that follow it.
#[derive(Clone, Debug)]
pub(crate) struct Branch {
    pub san: String,
    pub glyph: &'static str,
    /// Its place in the entry.
    pub span: Span,
    pub comments: Vec<String>,
    pub next: Vec<Branch>,
}

impl Branch {
    pub fn new(san: String, span: Span) -> Branch {
        Branch { san, glyph: "", span, comments: Vec::new(), next: Vec::new() }
    }

    pub fn is_try(&self) -> bool {
        self.glyph.starts_with('?')
    }
}

/// Writes the first branch as the main line, and the others as its variations.
pub(crate) fn write_branches(branches: &[Branch], start: &AnyPosition, record: &mut Translated) {
    write_line(branches, Numbering::of_game(start), 0, record);
}

fn write_line(
    mut branches: &[Branch],
    numbering: Numbering,
    mut ply: usize,
    record: &mut Translated,
) {
    let mut is_interrupted = true;
    while let Some((main, others)) = branches.split_first() {
        let is_numbered = is_interrupted || numbering.leads(ply);
        let number = if is_numbered { numbering.number(ply) + " " } else { String::new() };
        record.push(&format!("{number}{}{} ", main.san, main.glyph), main.span);
        for comment in &main.comments {
            record.push_comment(comment, main.span);
        }
        for other in others {
            record.push("(", other.span);
            write_line(std::slice::from_ref(other), numbering, ply, record);
            record.pgn.truncate(record.pgn.strip_suffix(' ').unwrap_or(&record.pgn).len());
            record.push(") ", other.span);
        }
        is_interrupted = !others.is_empty() || !main.comments.is_empty();
        (branches, ply) = (&main.next, ply + 1);
    }
}
