//! Popeye input as a row of words.

use das_record::{Span, quote};
use das_rules::Coord;

use super::keywords::Language;
use crate::{
    problem::{Read, fault},
    unquoted::Unquoted,
};

pub(crate) fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ';' | ',')
}

/// Some text, and its place in the entry.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Word<'a> {
    pub text: &'a str,
    pub span: Span,
}

/// The unread words of a text.
#[derive(Clone, Copy)]
pub(crate) struct Words<'a> {
    text: &'a str,
    at: usize,
    /// The string that `text` is, where it is not the entry itself.
    unquoted: Option<&'a Unquoted>,
    pub language: Language,
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    fn next(&mut self) -> Option<Word<'a>> {
        let rest = self.text.get(self.at..)?.trim_start_matches(is_separator);
        let start = self.text.len() - rest.len();
        let length = rest.find(is_separator).unwrap_or(rest.len());
        (length > 0).then(|| {
            self.at = start + length;
            self.since(start)
        })
    }
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str, language: Language) -> Self {
        Words { text, at: 0, unquoted: None, language }
    }

    /// The words of a string in an olive file, which are English.
    pub fn of(unquoted: &'a Unquoted) -> Self {
        Words { unquoted: Some(unquoted), ..Words::new(&unquoted.text, Language::English) }
    }

    /// Where the last word that was read ends.
    pub fn offset(&self) -> usize {
        self.at
    }

    /// What was read from an offset on.
    pub fn since(&self, start: usize) -> Word<'a> {
        let text = self.text.get(start..self.at).unwrap_or_default().trim_start();
        let span = Span::new(self.at - text.len(), self.at - text.len() + text.trim_end().len());
        let span = self.unquoted.map_or(span, |unquoted| unquoted.locate(span));
        Word { text: text.trim_end(), span }
    }

    pub fn peek(&self) -> Option<Word<'a>> {
        { *self }.next()
    }

    /// Reads the next word if `read` makes something of it.
    pub fn accept<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = read(ahead.next()?.text)?;
        *self = ahead;
        Some(value)
    }

    /// Reads the next word, which must be `what`.
    pub fn expect<T>(&mut self, what: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Read<T> {
        self.accept(read).ok_or_else(|| self.expected(what))
    }

    /// The error that the next word is not `what`.
    pub fn expected(&self, what: &str) -> Box<das_record::Diagnostic> {
        let help = format!("write {what}");
        match self.peek() {
            Some(word) => fault(word.span, format!("{} can't stand here", quote(word.text)), &help),
            None => fault(self.since(self.at).span, "the text stops short", &help),
        }
    }

    pub fn rest_of_line(&mut self) -> Word<'a> {
        let (start, rest) = (self.at, self.text.get(self.at..).unwrap_or_default());
        self.at += rest.find(['\n', '\r']).unwrap_or(rest.len());
        self.since(start)
    }

    /// Reads words until `is_end` holds for those that are left.
    pub fn until(&mut self, is_end: impl Fn(&Words<'a>) -> bool) -> Word<'a> {
        let start = self.at;
        while !is_end(self) && self.next().is_some() {}
        self.since(start)
    }

    /// Reads one or more words such as `a1h1`.
    pub fn squares(&mut self) -> Read<Vec<Coord>> {
        let mut all = self.expect("a square, such as `e4`", squares)?;
        while let Some(more) =
            self.accept(|word| squares(word).filter(|_| all.len() < MOST_SQUARES))
        {
            all.extend(more);
        }
        Ok(all)
    }
}

const MOST_SQUARES: usize = 64;

/// The squares of a word such as `a2b2c2`.
pub(crate) fn squares(word: &str) -> Option<Vec<Coord>> {
    if word.is_empty() || word.len() > 2 * MOST_SQUARES {
        return None;
    }
    let square = |name: &[u8]| match *name {
        [file @ (b'a'..=b'h' | b'A'..=b'H'), rank @ b'1'..=b'8'] => {
            Some(Coord::new(file.to_ascii_lowercase() - b'a', rank - b'1'))
        }
        _ => None,
    };
    word.as_bytes().chunks(2).map(square).collect()
}
