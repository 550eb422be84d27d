//! What stands above and below the men: a heading, fields, the stipulation and who starts.

use das_record::{
    Code, Diagnostic, Key, Span, Tag, cap,
    list::{self, CASTLING, COUNTERS, EN_PASSANT, SOLUTION, folded},
    problem::{Claim, Stipulation},
    quote,
};
use das_rules::{Color, Rulings, Setup, Variant};

use super::{frame::lines, men::names_square};
use crate::{
    problem::{Read, fault},
    tags::Tags,
};

const DAS_STEMS: [&str; 4] = ["das", "дас", "udmurt", "удмурт"];

#[derive(Default)]
pub(super) struct Terms<'a> {
    entry: &'a str,
    pub tags: Tags,
    pub asked: Option<Stipulation>,
    pub turn: Option<Color>,
    pub variant: Option<Variant>,
    pub rulings: Option<Rulings>,
    /// Both sides' numbers of men, as in `(5+3)`.
    pub counts: Option<([usize; 2], &'a str)>,
    /// Whether the solution stands under its label.
    pub is_labelled: bool,
    pub warnings: Vec<Diagnostic>,
    castling: Option<&'a str>,
    passed: Option<&'a str>,
    counters: Option<&'a str>,
}

/// What a text asks, in symbols or words, read as a Stipulation tag is, and its standard spelling.
fn stipulation(text: &str) -> Option<(Stipulation, String)> {
    let (text, span) = (text.trim(), Span::new(0, text.trim().len()));
    let tag =
        Tag { key: Key::Stipulation, span, name: Span::default(), value: span, is_plain: true };
    let claim = Claim::read(text, &[tag], |tag, text| tag.value.of(text).into(), None)?;
    Some((claim.stipulation?, claim.spelling))
}

/// The side that a sentence gives the move to: `Black to move`, `Ход чёрных`, `Белые начинают…`.
/// Also whether it says nothing else.
fn starter(text: &str) -> Option<(Color, bool)> {
    let text = folded(text);
    let (side, rest) = match Vec::from_iter(text.split_whitespace())[..] {
        ["ход", side] | [side, "ход"] | ["начинают", side] => (side, 0),
        [side, "to", "move" | "play", ref rest @ ..] => (side, rest.len()),
        [side, "начинают" | "starts" | "begins" | "plays", ref rest @ ..] => {
            (side, rest.len())
        }
        [side, "mates" | "матуют" | "дают" | "ставят", ..] => (side, 1),
        _ => return None,
    };
    match side {
        "white" | "белые" | "белых" => Some((Color::White, rest == 0)),
        "black" | "черные" | "черных" => Some((Color::Black, rest == 0)),
        _ => None,
    }
}

/// A line's sentences and brackets. A full stop inside a word, as in `h#2.5`, parts nothing.
fn sentences(line: &str) -> impl Iterator<Item = &str> {
    let parts =
        line.split([';', '(', ')']).flat_map(|it| it.split(". ")).flat_map(|it| it.split(", "));
    parts.map(|part| part.trim().trim_end_matches(['.', ','])).filter(|part| !part.is_empty())
}

/// Whether a line has a stipulation.
pub(super) fn asks(line: &str) -> bool {
    sentences(line).any(|text| matches!(Term::of(text), Some(Term::Asked(..))))
}

/// Whether a line has only terms, such as who starts.
pub(super) fn is_terms(line: &str) -> bool {
    sentences(line).all(|text| Term::of(text).is_some())
}

impl<'a> Terms<'a> {
    pub fn new(entry: &'a str) -> Terms<'a> {
        Terms { entry, ..Terms::default() }
    }

    /// Takes the lines above the men. Those that are neither fields nor terms are the title.
    pub fn heading(&mut self, text: &'a str) -> Read {
        for line in lines(text).map(|(_, line)| line.trim().trim_start_matches('\u{feff}')) {
            if !line.is_empty() && !self.field(line, true)? && !self.terms(line, false) {
                self.tags.add(Key::Event.name(), line, Span::of_slice(line, self.entry));
            }
        }
        Ok(())
    }

    /// Takes the terms below the men, and returns the solution.
    pub fn below(&mut self, text: &'a str) -> Read<&'a str> {
        let entry = self.entry;
        let from = |part: &str| {
            entry.get(Span::of_slice(part, entry).start as usize..).unwrap_or_default().trim()
        };
        for (_, line) in lines(text) {
            let line = line.trim_start_matches(|it: char| it.is_whitespace() || ".;".contains(it));
            let (label, rest) = line.split_at(line.find([':', '.']).unwrap_or(line.len()));
            if list::named(label.trim()) == Some(SOLUTION) {
                self.is_labelled = true;
                return Ok(from(rest).trim_start_matches([':', '.']).trim_start());
            } else if self.field(line.trim_end(), false)? {
                continue;
            }
            // The key may follow the stipulation on its line.
            let play =
                line.match_indices('1').map(|(at, _)| line.split_at(at)).find(|(before, rest)| {
                    before.chars().next_back().is_none_or(char::is_whitespace)
                        && rest.get(1..).is_some_and(|rest| rest.starts_with(['.', '…']))
                        && ![" in ", " в ", " за "].iter().any(|link| before.ends_with(link))
                });
            let play = play.filter(|(_, rest)| {
                !rest.get(2..).is_some_and(|it| it.starts_with(char::is_numeric))
            });
            let (before, play) = play.map_or((line, None), |(before, play)| (before, Some(play)));
            if self.terms(before, true) {
                if let Some(play) = play {
                    return Ok(from(play));
                }
            } else if play.is_some() || names_square(line) {
                return Ok(from(line));
            } else {
                self.unknown_line(line.trim_end());
            }
        }
        Ok("")
    }

    /// A line that is not understood is the stipulation if there is none yet, such as `Win`.
    fn unknown_line(&mut self, line: &str) {
        let span = Span::of_slice(line, self.entry);
        if !self.tags.has(Key::Stipulation.name()) {
            return self.tags.add(Key::Stipulation.name(), line.trim_end_matches('.'), span);
        }
        self.tags.comment(line, span);
        let message = format!("{} is kept as a comment", quote(line));
        let help = "if it changes the rules, write `Condition:` before it";
        cap::push(&mut self.warnings, Diagnostic::new(Code::StrayText, span, message).help(help));
    }

    /// Takes a line such as `Author: Loyd`, and says whether it is one. A label that is not known
    /// must look like a tag's name, and below the men only `Starts` is one.
    fn field(&mut self, line: &'a str, is_above: bool) -> Read<bool> {
        let Some((label, value)) = line.split_once(':') else { return Ok(false) };
        let is_name = label.starts_with(|first: char| first.is_ascii_uppercase())
            && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
            && (is_above || label == "Starts");
        let name = list::named(label.trim()).filter(|&name| name != SOLUTION);
        let Some(name) = name.or(is_name.then_some(label)) else { return Ok(false) };
        let (value, span) = (value.trim(), Span::of_slice(value.trim(), self.entry));
        match (name, Key::of(name)) {
            (CASTLING, _) => self.castling = Some(value),
            (EN_PASSANT, _) => self.passed = Some(value),
            (COUNTERS, _) => self.counters = Some(value),
            (_, Key::Fen | Key::SetUp | Key::PieceLetters) => {
                let message = format!("a list of men has no field {name}");
                return Err(fault(Span::of_slice(label, self.entry), message, "remove the line"));
            }
            (_, key) => {
                let is_das = |stem| folded(value).starts_with(stem);
                match key {
                    Key::Variant if DAS_STEMS.into_iter().any(is_das) => {
                        self.variant = Some(Variant::Das)
                    }
                    Key::Variant => self.variant = value.parse().ok().or(Some(Variant::Chess)),
                    Key::Rulings => self.rulings = value.parse().ok(),
                    Key::Stipulation => self.asked = stipulation(value).map(|it| it.0),
                    _ => {}
                }
                self.tags.add(name, value, span);
            }
        }
        Ok(true)
    }

    /// Takes a line of terms, and says whether it is one. Where `has_conditions`, what else stands
    /// beside a stipulation is a condition.
    fn terms(&mut self, line: &'a str, has_conditions: bool) -> bool {
        let terms = Vec::from_iter(sentences(line).map(|text| (text, Term::of(text))));
        let is_asked = terms.iter().any(|(_, term)| matches!(term, Some(Term::Asked(..))));
        let is_known = |(text, term): &(&str, Option<Term>)| {
            term.is_some() || has_conditions && is_asked && !names_square(text)
        };
        if !terms.iter().all(is_known) {
            return false;
        }
        for (text, term) in terms {
            let span = Span::of_slice(text, self.entry);
            self.turn = starter(text).map(|it| it.0).or(self.turn);
            match term {
                Some(Term::Asked(asked, spelling)) => {
                    self.asked = Some(asked);
                    self.tags.add(Key::Stipulation.name(), &spelling, span);
                }
                Some(Term::Solutions(number)) => {
                    self.tags.add(Key::Solutions.name(), &number, span)
                }
                Some(Term::Counts(counts)) => self.counts = Some((counts, text)),
                Some(Term::Starter) => {}
                None => self.tags.add(Key::Condition.name(), text, span),
            }
        }
        true
    }

    /// The FEN of these men under the terms.
    pub fn fen(&self, setup: Setup, variant: Variant) -> String {
        let castling =
            self.castling.map_or_else(|| setup.conventional_castling(variant), str::to_owned);
        let plain = Setup { castling, ..setup }.to_string();
        let start = plain.rsplitn(4, ' ').last().unwrap_or_default();
        format!("{start} {} {}", self.passed.unwrap_or("-"), self.counters.unwrap_or("0 1"))
    }
}

/// One sentence of the terms.
enum Term {
    Asked(Stipulation, String),
    Starter,
    Solutions(String),
    Counts([usize; 2]),
}

impl Term {
    fn of(text: &str) -> Option<Term> {
        let counts = || {
            let (white, black) = text.split_once('+')?;
            Some(Term::Counts([white.trim().parse().ok()?, black.trim().parse().ok()?]))
        };
        let solutions = || {
            let (number, unit) = text.split_once(' ')?;
            let is_unit = ["solution", "решени"].iter().any(|stem| folded(unit).starts_with(stem));
            number.parse::<u32>().ok().filter(|_| is_unit).map(|it| Term::Solutions(it.to_string()))
        };
        let is_starter = starter(text).is_some_and(|(_, is_all)| is_all);
        is_starter
            .then_some(Term::Starter)
            .or_else(counts)
            .or_else(solutions)
            .or_else(|| stipulation(text).map(|(asked, spelling)| Term::Asked(asked, spelling)))
    }
}
