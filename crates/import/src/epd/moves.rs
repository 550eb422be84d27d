//! The moves that an EPD line names.

use das_record::{Code, Diagnostic, Span, cap, quote};
use das_rules::{AnyPosition, Move};

use super::operations::Words;
use crate::{
    Translated,
    problem::fault,
    solution::{self, Branch},
};

/// The opcodes whose operands are moves. `moves` is the game that engines put after a FEN.
pub(super) const OPCODES: [&str; 6] = ["moves", "pv", "bm", "am", "sm", "pm"];

/// The operations that hold moves, each with its opcode, its operands and its line.
#[derive(Default)]
pub(super) struct Lines<'a>(Vec<(&'a str, Span, Words<'a>)>);

impl<'a> Lines<'a> {
    /// Notes an operation, if it is one that holds moves.
    pub fn add(&mut self, opcode: &'a str, operands: Span, line: Words<'a>) {
        // One past the limit is enough to report it.
        let has_room = self.0.len() <= solution::MOST_PLIES && operands.start < operands.end;
        if has_room && OPCODES.contains(&opcode) {
            self.0.push((opcode, operands, line));
        }
    }

    /// Keeps `moves`, which has no tag, where it can't be played.
    pub fn keep_game(self, record: &mut Translated) {
        for (_, operands, words) in self.0.into_iter().filter(|(opcode, ..)| *opcode == "moves") {
            record.push_comment(&format!("moves {}", operands.of(words.line)), operands);
        }
    }

    /// Writes `moves` as the main line, a problem's `pv` and `bm` as its solution, and `am` as tries. Other moves stay in
    /// their tags, and only those that seem wrong are written, for the replay to judge and explain.
    pub fn write(mut self, start: AnyPosition, is_problem: bool, record: &mut Translated) {
        self.0.sort_by_key(|&(opcode, ..)| {
            OPCODES.iter().take(3).position(|it| *it == opcode).unwrap_or(3)
        });
        let (mut roots, mut room) = (Vec::<Branch>::new(), solution::MOST_PLIES);
        for (opcode, operands, line) in self.0 {
            let words = line.within(operands).map(|at| (at.of(line.line), at));
            let words: Vec<_> = words.take(room + 1).collect();
            let Some(left) = room.checked_sub(words.len()) else {
                let fault = format!("the line names more than {} moves", solution::MOST_PLIES);
                record.diagnostics.push(Diagnostic::new(Code::LimitExceeded, operands, fault));
                break;
            };
            room = left;
            let is_line = matches!(opcode, "moves" | "pv");
            for words in words.chunks(if is_line { words.len().max(1) } else { 1 }) {
                let Some((mut root, is_legal)) = follow(start, words, record) else { continue };
                let is_solution = is_problem && (is_line || opcode == "bm");
                if is_problem && !is_solution {
                    root.glyph = "?";
                }
                let is_claim = is_solution || is_problem && opcode == "am";
                let is_same = |known: &Branch| (&known.san, known.glyph) == (&root.san, root.glyph);
                if !is_legal || opcode == "moves" || is_claim && !roots.iter().any(is_same) {
                    roots.push(root);
                }
            }
        }
        solution::write_branches(&roots, &start, record);
    }
}

/// A line of play, and whether all of it was found among the legal moves.
fn follow(
    start: AnyPosition,
    words: &[(&str, Span)],
    record: &mut Translated,
) -> Option<(Branch, bool)> {
    let (mut position, mut line) = (Some(start), Vec::new());
    for &(word, span) in words {
        let word = word.trim_matches(['"', ',']).trim_start_matches('.');
        let word = without_number(word).trim_end_matches(['!', '?']);
        match position.zip(position.and_then(|position| find(&position, word))) {
            _ if word.is_empty() => {}
            Some((before, legal)) => {
                line.push(Branch::new(before.notate(legal).to_string(), span));
                position = Some(before.after(legal));
            }
            None if could_be_move(word) => {
                line.push(Branch::new(word.to_owned(), span));
                position = None;
            }
            None => {
                let message = format!("{} is not a move", quote(word));
                let help = "end each operation with `;`";
                cap::push(&mut record.diagnostics, *fault(span, message, help));
                break;
            }
        }
    }
    let root = line.into_iter().rev().reduce(|next, branch| Branch { next: vec![next], ..branch });
    root.map(|root| (root, position.is_some()))
}

fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}

fn find(position: &AnyPosition, word: &str) -> Option<Move> {
    let is_spelled = |&legal: &Move| {
        let notated = position.notate(legal);
        let san = notated.to_string();
        san == word || san.trim_end_matches(['+', '#']) == word || notated.uci() == word
    };
    let spelled = position.legal_moves().into_iter().find(is_spelled);
    spelled.or_else(|| solution::only_move(position, word))
}

/// Whether PGN would read it as one move, or as one faulty move.
fn could_be_move(word: &str) -> bool {
    (word.starts_with(|first: char| first.is_ascii_alphabetic()) || word.starts_with("0-0"))
        && word.contains(|letter: char| letter.is_ascii_digit() || matches!(letter, 'O' | 'K'))
        && word.len() <= 12
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-=+#:".contains(&byte))
}
