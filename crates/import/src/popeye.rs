//! The input language of the solving program Popeye.

pub(crate) mod commands;
pub(crate) mod keywords;
pub(crate) mod options;
pub(crate) mod pieces;
pub(crate) mod words;

use das_record::{Code, Diagnostic, Span};

use self::{
    commands::Ending,
    keywords::{Command, Language},
    words::{Words, is_separator},
};
use crate::{Frame, Framer, Translated, problem::fault, translated::trimmed_span};

/// Reads Popeye input.
#[derive(Default)]
pub(crate) struct Popeye {
    /// The language of the open `BeginProblem`.
    language: Option<Language>,
    /// The start of the word that the last skipped piece ended in.
    skipped_word: String,
}

/// Whether the text opens with `BeginProblem`. A word as short as `Anfang` could be prose, and
/// needs a command after it.
pub(crate) fn starts(head: &str) -> bool {
    let mut words = Words::new(head, Language::English);
    let Some(first) = words.next() else { return false };
    Language::begun_by(first.text).is_some_and(|language| {
        first.text.len() >= "BeginProblem".len()
            || words.next().is_some_and(|second| Command::surely(second.text, language).is_some())
    })
}

impl Framer for Popeye {
    fn frame(&mut self, text: &str, is_last: bool) -> Option<Frame> {
        // The last word may go on in the text to come.
        let whole = if is_last { text } else { text.trim_end_matches(|c| !is_separator(c)) };
        match self.language {
            Some(language) => self.frame_problem(whole, language, is_last),
            None => self.frame_outside(whole, is_last),
        }
    }

    fn skip(&mut self, piece: &str) -> Option<usize> {
        for (at, letter) in piece.char_indices() {
            if !is_separator(letter) {
                self.skipped_word.extend((self.skipped_word.len() < 32).then_some(letter));
                continue;
            }
            let word = std::mem::take(&mut self.skipped_word);
            self.language = match self.language.map(|language| Command::surely(&word, language)) {
                Some(Some(Command::Next)) => self.language,
                Some(Some(Command::End)) => None,
                None if Language::begun_by(&word).is_some() => Language::begun_by(&word),
                _ => continue,
            };
            return Some(at);
        }
        None
    }
}

impl Popeye {
    /// Only the commands tell a keyword from a piece or from a title's word, so they are read.
    fn frame_problem(&mut self, text: &str, language: Language, is_last: bool) -> Option<Frame> {
        let mut words = Words::new(text, language);
        let (len, next_language) = match commands::read(&mut words).1 {
            Ending::Next => (words.offset(), Some(language)),
            Ending::End => (words.offset(), None),
            Ending::Begin(_, next_language) => (words.offset(), Some(next_language)),
            Ending::OutOfText if is_last => (text.len(), None),
            Ending::OutOfText => return None,
        };
        self.language = next_language;
        Some(Frame::new(len, move |text, _| problem(text, language)))
    }

    /// Reads up to the end of the next `BeginProblem` that starts a line.
    fn frame_outside(&mut self, text: &str, is_last: bool) -> Option<Frame> {
        let framed = |len, stray| Frame::new(len, move |text, _| outside(text, stray));
        let mut words = Words::new(text, Language::English);
        while let Some(word) = words.next() {
            if let Some(language) = Language::begun_by(word.text) {
                self.language = Some(language);
                return Some(framed(words.offset(), word.span.start as usize));
            }
            words.rest_of_line();
        }
        is_last.then(|| framed(text.len(), text.len()))
    }
}

/// Warns of the first `len` bytes of a text, which are in no problem.
fn outside(text: &str, len: usize) -> Vec<Translated> {
    let stray = text.get(..len).filter(|stray| !stray.chars().all(is_separator));
    Vec::from_iter(stray.map(|stray| {
        let span = trimmed_span(stray);
        let warning = Diagnostic::new(Code::StrayText, span, "this text is in no problem")
            .help("problems stand between `BeginProblem` and `EndProblem`");
        Translated::aside(stray, span, Some(warning))
    }))
}

fn problem(text: &str, language: Language) -> Vec<Translated> {
    let (mut problem, ending) = commands::read(&mut Words::new(text, language));
    let entry = match ending {
        Ending::Next | Ending::End => return problem.into_records(text),
        Ending::Begin(at, _) => text.get(..at).unwrap_or(text),
        Ending::OutOfText => text,
    };
    let end = entry.trim_end().len();
    let missing = format!("`{}` is missing", Command::End.name(language));
    let missing = *fault(Span::new(end, end), missing, "add it, if the problem is complete");
    if entry.trim().is_empty() {
        return vec![Translated::aside("", missing.span, Some(missing))];
    }
    problem.report(missing);
    problem.into_records(entry)
}
