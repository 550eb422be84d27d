//! The spelling of EPD's operations.

use das_record::Span;

/// An opcode and its operands, as spans in their line.
pub(super) struct Operation {
    /// All of it but the semicolon.
    pub span: Span,
    pub opcode: Span,
    pub operands: Span,
}

/// The words of a line from an offset on, up to a semicolon.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    pub line: &'a str,
    pub at: usize,
    has_escapes: bool,
}

impl Iterator for Words<'_> {
    type Item = Span;

    fn next(&mut self) -> Option<Span> {
        let rest = self.line.get(self.at..)?.trim_start();
        let start = self.line.len() - rest.len();
        let length = self.string_length(rest).or_else(|| rest.find(is_gap)).unwrap_or(rest.len());
        (length > 0).then(|| {
            self.at = start + length;
            Span::new(start, self.at)
        })
    }
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || letter == ';'
}

impl<'a> Words<'a> {
    /// The standard has no escapes, so `"C:\"` is a string. Some programs write `\"` for a quote
    /// all the same, and a line is read so if only that pairs its quotes up.
    pub fn of(line: &'a str) -> Words<'a> {
        let [plain, escaped] = [false, true].map(|has_escapes| Words { line, at: 0, has_escapes });
        let needs_escapes = line.contains("\\\"") && !plain.pairs_up() && escaped.pairs_up();
        if needs_escapes { escaped } else { plain }
    }

    /// Whether each quote starts or ends a string that stands apart from other words.
    fn pairs_up(mut self) -> bool {
        while let Some(operation) = self.operation() {
            let is_sound = |word: Span| match self.string_length(word.of(self.line)) {
                Some(_) => self.line.get(word.end as usize..).is_some_and(ends_word),
                None => !word.of(self.line).contains('"') || is_time(word.of(self.line)),
            };
            if !self.within(operation.span).all(is_sound) {
                return false;
            }
        }
        true
    }

    /// The words from the start of a span on.
    pub fn within(self, span: Span) -> Words<'a> {
        Words { at: span.start as usize, ..self }
    }

    /// Reads the next word if it is wanted.
    pub fn accept(&mut self, is_wanted: impl FnOnce(&str) -> bool) -> Option<Span> {
        let mut ahead = *self;
        let word = ahead.next().filter(|word| is_wanted(word.of(self.line)))?;
        *self = ahead;
        Some(word)
    }

    /// Reads the next operation.
    pub fn operation(&mut self) -> Option<Operation> {
        self.at = self.line.len() - self.line.get(self.at..)?.trim_start_matches(is_gap).len();
        let opcode = self.next()?;
        let first = self.next();
        self.for_each(drop);
        let operands = Span::new(first.map_or(self.at, |first| first.start as usize), self.at);
        Some(Operation { span: Span::new(opcode.start as usize, self.at), opcode, operands })
    }

    /// The length of the string that `text` starts with. A quote inside a word, as in a time of
    /// `1'20"`, starts none.
    fn string_length(&self, text: &str) -> Option<usize> {
        let mut letters = text.strip_prefix('"')?.char_indices();
        while let Some((at, letter)) = letters.next() {
            match letter {
                '"' => return Some(at + 2),
                '\\' if self.has_escapes => drop(letters.next()),
                _ => {}
            }
        }
        None
    }

    /// The content of a text that is a single string.
    pub fn string(&self, text: &str) -> Option<String> {
        let content = text.strip_prefix('"')?.strip_suffix('"')?;
        (self.string_length(text)? == text.len()).then(|| match self.has_escapes {
            true => {
                let parts = content.split("\\\\").map(|part| part.replace("\\\"", "\""));
                parts.collect::<Vec<_>>().join("\\")
            }
            false => content.to_owned(),
        })
    }
}

fn is_time(word: &str) -> bool {
    let time = word.strip_suffix('"').and_then(|time| time.split_once('\''));
    time.is_some_and(|(minutes, seconds)| [minutes, seconds].into_iter().all(super::is_number))
}

fn ends_word(rest: &str) -> bool {
    rest.chars().next().is_none_or(is_gap)
}
