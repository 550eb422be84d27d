//! The commands of one problem.

use das_record::{
    problem::{is_number_line, solutions_claimed},
    quote,
};

use super::{
    keywords::{Command, Language},
    options, pieces,
    words::{Word, Words},
};
use crate::{
    problem::{Diagram, Problem, Read, fault},
    twin,
};

/// What ended a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Next,
    End,
    /// Another `BeginProblem`, at this offset.
    Begin(usize, Language),
    OutOfText,
}

/// Reads one problem. After a fault it goes on at the next command.
pub(super) fn read(words: &mut Words<'_>) -> (Problem, Ending) {
    let mut problem = Problem::default();
    loop {
        let start = words.offset();
        let Some(word) = words.next() else { return (problem, Ending::OutOfText) };
        let outcome = match Command::of(word.text, words.language) {
            Some(Command::Next) => return (problem, Ending::Next),
            Some(Command::End) => return (problem, Ending::End),
            None | Some(Command::Begin) => match Language::begun_by(word.text) {
                Some(language) => return (problem, Ending::Begin(start, language)),
                None => Err(unknown(word)),
            },
            Some(command) => obey(command, word, words, &mut problem),
        };
        if outcome.is_err() {
            words.until(is_at_command);
        }
        problem.check(outcome);
    }
}

fn unknown(word: Word<'_>) -> Box<das_record::Diagnostic> {
    let help = "check its spelling; a shortened keyword must be the start of only one";
    fault(word.span, format!("{} is no keyword, piece or option here", quote(word.text)), help)
}

/// Whether a command is next.
pub(crate) fn is_at_command(words: &Words<'_>) -> bool {
    words.peek().is_some_and(|word| Command::surely(word.text, words.language).is_some())
}

fn obey(command: Command, word: Word<'_>, words: &mut Words<'_>, problem: &mut Problem) -> Read {
    let start = word.span.start as usize;
    match command {
        Command::Remark | Command::Tag(_) => describe(command, words.rest_of_line(), problem),
        Command::Output | Command::Typesetting => {
            words.rest_of_line();
            while command == Command::Typesetting && words.accept(piece_letters).is_some() {
                words.rest_of_line();
            }
            problem.tags.comment(words.since(start).text, words.since(start).span);
        }
        Command::Twin | Command::ZeroPosition => {
            if command == Command::Twin && problem.twins.is_empty() {
                problem.solve_diagram_too(problem.board_span.unwrap_or(word.span));
            }
            twin::read(twin::label(problem.twins.len()), words, problem)?;
        }
        _ if !problem.twins.is_empty() => {
            let misplaced = format!("{} comes after a twin", quote(word.text));
            return Err(fault(word.span, misplaced, "move it before the first twin"));
        }
        Command::Pieces => {
            let replaced = pieces::read_lists(words, &mut problem.diagram)?;
            pieces::warn_of_replaced(replaced, problem);
            problem.board_span.get_or_insert(words.since(start).span);
        }
        Command::Forsyth => {
            let board = argument(words, "a board, such as `8/8/8/8/8/1K6/8/k6R`")?;
            problem.board_span.get_or_insert(board.span);
            pieces::read_forsyth(board, words.language, problem)?;
        }
        Command::GameArray => {
            let text = "rsbqkbsr/pppppppp/32/PPPPPPPP/RSBQKBSR";
            problem.board_span.get_or_insert(word.span);
            pieces::read_forsyth(Word { text, ..word }, Language::English, problem)?;
        }
        Command::Stipulation if problem.diagram.stipulation.is_some() => {
            let help = "keep one, or start a twin or the next problem before this";
            return Err(fault(word.span, "the problem already has a stipulation", help));
        }
        Command::Stipulation => read_stipulation(words, &mut problem.diagram)?,
        Command::StructuredStipulation => {
            read_structure(words, is_at_command, &mut problem.diagram)?
        }
        Command::Condition => read_condition(words, is_at_command, &mut problem.diagram)?,
        Command::Option => {
            if !options::read(words, problem)? {
                return Err(words.expected("an option, such as `Variations`"));
            }
        }
        Command::Begin | Command::Next | Command::End => return Err(unknown(word)),
    }
    Ok(())
}

/// Popeye has no command for the number of solutions, so it is taken from a line that says only that.
fn describe(command: Command, line: Word<'_>, problem: &mut Problem) {
    if let (Command::Remark, Some(form)) = (command, line.text.strip_prefix("IntendedSolutions:")) {
        return problem.tags.add("IntendedSolutions", form.trim(), line.span);
    }
    match (command, solutions_claimed(line.text).filter(|_| is_number_line(line.text))) {
        (Command::Remark | Command::Tag("Event"), Some(number)) if problem.solutions.is_none() => {
            if line.text.ends_with(".1.1") && !problem.tags.has("IntendedSolutions") {
                problem.tags.add("IntendedSolutions", line.text, line.span);
            }
            problem.solutions = Some((number, line.span));
        }
        (Command::Tag(name), _) => problem.tags.add(name, line.text, line.span),
        _ => problem.tags.comment(line.text, line.span),
    }
}

fn piece_letters(word: &str) -> Option<()> {
    (word.len() <= 2).then_some(())
}

/// The next word, unless it ends the problem.
fn argument<'a>(words: &mut Words<'a>, what: &str) -> Read<Word<'a>> {
    let (language, start) = (words.language, words.offset());
    let is_end =
        |word| matches!(Command::surely(word, language), Some(Command::Next | Command::End));
    words.expect(what, |word| (!is_end(word)).then_some(()))?;
    Ok(words.since(start))
}

pub(crate) fn read_stipulation(words: &mut Words<'_>, diagram: &mut Diagram) -> Read {
    let start = words.offset();
    if is_at_command(words) {
        return Err(words.expected("a stipulation, such as `#2`"));
    }
    argument(words, "a stipulation, such as `#2`")?;
    // The length may stand apart.
    words.accept(|word| word.starts_with(|first: char| first.is_ascii_digit()).then_some(()));
    let stipulation = words.since(start);
    diagram.stipulation = Some((stipulation.text.to_owned(), stipulation.span));
    Ok(())
}

/// We don't know the words of fairy chess, so they run on until something else starts.
fn foreign_words<'a>(
    words: &mut Words<'a>,
    what: &str,
    is_end: fn(&Words<'_>) -> bool,
) -> Read<Word<'a>> {
    let start = words.offset();
    argument(words, what)?;
    words.until(is_end);
    Ok(words.since(start))
}

pub(crate) fn read_condition(
    words: &mut Words<'_>,
    is_end: fn(&Words<'_>) -> bool,
    diagram: &mut Diagram,
) -> Read {
    let condition = foreign_words(words, "a condition, such as `Circe`", is_end)?;
    diagram.conditions.add(condition.text, condition.span);
    Ok(())
}

pub(crate) fn read_structure(
    words: &mut Words<'_>,
    is_end: fn(&Words<'_>) -> bool,
    diagram: &mut Diagram,
) -> Read {
    let structure = foreign_words(words, "a structured stipulation", is_end)?;
    diagram.stipulation = Some((structure.text.to_owned(), structure.span));
    diagram.conditions.add("a structured stipulation", structure.span);
    Ok(())
}
