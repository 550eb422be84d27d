//! A solution as plain text.

use das_record::Language;

use super::{Part, Row, Solved, layout::Layout, step};

/// Only the solutions, one a line: the keys, or the whole lines of help and series play.
pub fn keys(solved: &Solved, language: Language) -> String {
    let solutions = &solved.analysis.solutions;
    let mut layout = Layout::new(solved.start, *solved.stipulation, language.letters());
    for solution in &solutions.list {
        layout.first_move(&step::bare(solved, solution), 0);
    }
    let mut text: String = layout.rows.iter().map(line).collect();
    if solutions.list.is_empty() || solutions.is_capped {
        text += &conclusion(solved);
    }
    text
}

/// Set play, tries and solutions, and a last word on how complete they are.
pub fn play(solved: &Solved, language: Language) -> String {
    let mut layout = Layout::new(solved.start, *solved.stipulation, language.letters());
    let mut firsts = step::found(solved);
    step::keep_thematic(&mut firsts, *solved.stipulation);
    layout.sections(&firsts);
    let sections = layout.rows.chunk_by(|_, next| next.depth > 0);
    let text: String =
        sections.map(|rows| rows.iter().map(line).collect::<String>() + "\n").collect();
    text + &conclusion(solved)
}

fn line(row: &Row) -> String {
    let mut line = "  ".repeat(row.depth);
    line.extend(row.parts.iter().map(Part::text));
    line + "\n"
}

fn conclusion(solved: &Solved) -> String {
    let analysis = &solved.analysis;
    let count = analysis.solutions.list.len();
    let line = match count {
        _ if analysis.solutions.is_capped => format!("More than these {count} solutions."),
        0 => "No solution. The search is complete.".to_owned(),
        1 => "1 solution. The search is complete.".to_owned(),
        _ => format!("{count} solutions. The search is complete."),
    };
    line + if analysis.is_abridged { " Some of the play is not shown.\n" } else { "\n" }
}
