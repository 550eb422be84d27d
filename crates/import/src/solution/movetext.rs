//! A tree of moves as PGN.

use das_record::Span;
use das_rules::{AnyPosition, Color};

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
    let ply = 2 * u64::from(start.fullmoves()) + u64::from(start.turn() == Color::Black);
    write_line(branches, ply, record);
}

/// `ply` is twice the move number, and one more for Black.
fn write_line(mut branches: &[Branch], mut ply: u64, record: &mut Translated) {
    let mut is_interrupted = true;
    while let Some((main, others)) = branches.split_first() {
        let number = match ply % 2 {
            0 => format!("{}. ", ply / 2),
            _ if is_interrupted => format!("{}... ", ply / 2),
            _ => String::new(),
        };
        record.push(&format!("{number}{}{} ", main.san, main.glyph), main.span);
        for comment in &main.comments {
            record.push_comment(comment, main.span);
        }
        for other in others {
            record.push("(", other.span);
            write_line(std::slice::from_ref(other), ply, record);
            record.pgn.truncate(record.pgn.strip_suffix(' ').unwrap_or(&record.pgn).len());
            record.push(") ", other.span);
        }
        is_interrupted = !others.is_empty() || !main.comments.is_empty();
        (branches, ply) = (&main.next, ply + 1);
    }
}
