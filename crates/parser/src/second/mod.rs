//! The second reading of a record whose plain reading has failed: in another notation, and with
//! patience for the habits of exports and pasted text. The validator decides which reading counts.

mod continuation;
pub(crate) mod glued;
mod habit;
mod lower_case;
mod symbols;

use das_record::{Language, Span};
use das_rules::{Coord, Described, Side};
use habit::Habit;

use crate::{
    Flags, Kind, Parser, Record, Spelled, Token, descriptive,
    layout::{from, until},
    numeric,
    parser::Reading,
    read_move,
};

/// The notation that a record's moves are in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spelling {
    /// Any form of algebraic notation.
    #[default]
    Algebraic,
    /// English descriptive.
    Descriptive,
    /// ICCF numeric.
    Numeric,
}

/// A move that may fit several legal ones, among which the later moves decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loose {
    /// A man's move in descriptive notation.
    Described(Described),
    /// `Castles`, with or without its wing.
    Castles(Option<Side>),
    /// `bxc3` from a writer without capitals: a pawn's move, or a piece's.
    Either([Spelled; 2]),
}

/// How a record is read the second time.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// Its notation.
    pub spelling: Spelling,
    /// Whose piece letters may be in lower case.
    pub language: Language,
    /// Whether `e4e5` is two moves, and not one in coordinates.
    pub splits_squares: bool,
}

/// The state of a second reading.
pub(crate) struct Second {
    dialect: Dialect,
    /// Whether the record has letters that rule out a `D` for the Queen.
    is_english: bool,
    /// Each habit with its first place and its count.
    habits: Vec<(Habit, Span, usize)>,
}

impl Second {
    /// Whether the memo's words are those of this reading.
    pub(crate) fn is_algebraic(&self) -> bool {
        self.dialect.spelling == Spelling::Algebraic
    }
}

/// Whether every algebraic dialect finds this token at the start of a text, as the grammar did.
pub(crate) fn is_alike_in_every_dialect(text: &str, kind: Kind) -> bool {
    match kind {
        Kind::Number { .. } | Kind::Castle { .. } => true,
        Kind::Move(it) => it.from_file != Coord::RIGHT && glued::token(text, true).is_none(),
        _ => false,
    }
}

impl Spelling {
    /// The notation that most moves of a plainly read record are in.
    pub fn of(text: &str, record: &Record) -> Spelling {
        let (mut algebraic, mut described, mut numbered) = (0, 0, 0);
        for token in &record.tokens {
            match token.kind {
                Kind::Move(_) => algebraic += 1,
                Kind::Unreadable => match Spelling::at(from(text, token.span.start as usize)) {
                    Spelling::Descriptive => described += 1,
                    Spelling::Numeric => numbered += 1,
                    Spelling::Algebraic => {}
                },
                _ => {}
            }
        }
        match described.max(numbered) {
            most if most <= algebraic => Spelling::Algebraic,
            most if most == described => Spelling::Descriptive,
            _ => Spelling::Numeric,
        }
    }

    /// The notation of the move that a text starts with; algebraic if it starts with none.
    pub(crate) fn at(text: &str) -> Spelling {
        if numeric::any_move(text).is_ok() {
            Spelling::Numeric
        } else if descriptive::any_move(text).is_ok() {
            Spelling::Descriptive
        } else {
            Spelling::Algebraic
        }
    }
}

impl Record {
    /// Reads a text that is one move in this record's notation, as a token of this record.
    pub fn read_move(&mut self, text: &str) -> Option<Kind> {
        let own = self.own_move(text).filter(|&(len, _)| len == text.len());
        own.map(|(_, kind)| kind).or_else(|| read_move(text))
    }

    /// The length and the kind of the move at the start of a text, if the notation is not algebraic.
    fn own_move(&mut self, text: &str) -> Option<(usize, Kind)> {
        let (rest, kind) = match self.spelling {
            Spelling::Algebraic => return None,
            Spelling::Numeric => numeric::any_move(text).ok()?,
            Spelling::Descriptive => {
                let (rest, (loose, flags)) = descriptive::any_move(text).ok()?;
                (rest, self.keep(loose, flags))
            }
        };
        Some((text.len() - rest.len(), kind))
    }

    fn keep(&mut self, loose: Loose, flags: Flags) -> Kind {
        self.loose.push(loose);
        Kind::Loose { flags, index: self.loose.len() as u32 - 1 }
    }

    /// What a [`Kind::Loose`] token says.
    pub fn loose(&self, kind: Kind) -> Option<&Loose> {
        let Kind::Loose { index, .. } = kind else { return None };
        self.loose.get(index as usize)
    }
}

/// Makes second readings. It has a parser of its own, whose memo holds only the words that no
/// dialect reads otherwise.
#[derive(Default)]
pub struct Rereader(Parser);

impl Rereader {
    /// One that asks the grammar about every word, to test the shortcuts against.
    pub fn without_shortcuts() -> Rereader {
        Rereader(Parser::without_shortcuts())
    }

    /// Reads a record again. Gives nothing if that changes nothing, or would move the record's end.
    pub fn reread(&mut self, text: &str, first: &Record, dialect: Dialect) -> Option<&Record> {
        let is_english = first.tokens.iter().any(
            |token| matches!(token.kind, Kind::Move(it) if matches!(it.letter.text(), "Q" | "N")),
        );
        let second = Second { dialect, is_english, habits: Vec::new() };
        let record = self.0.read(until(text, first.len), Some(&mut { second }));
        let differs = record.spelling != Spelling::Algebraic || record.lenient_readings > 0;
        (differs && record.len == first.len && !record.is_unread).then_some(record)
    }
}

impl Reading<'_> {
    /// Takes a token that only a second reading knows, if one starts here.
    #[cold]
    pub(crate) fn second_token(&mut self, rest: &str) -> bool {
        let Some(&mut Second { dialect, is_english, .. }) = self.second else { return false };
        self.record.spelling = dialect.spelling;
        let last = self.record.tokens.last().map(|last| last.kind);
        let follows_move = last.is_some_and(|it| it.is_move() || matches!(it, Kind::Nag(_)));
        let as_habit = |habit, found: Option<(usize, Kind)>| Some((found?, Some(habit)));
        let resigns = symbols::resigns(rest, dialect.spelling);
        let resigns = resigns.filter(|_| self.closing_words(rest).is_none());
        let found = (self.record.own_move(rest).map(|found| (found, None)))
            .or_else(|| Some((resigns?, None)))
            .or_else(|| as_habit(Habit::Time, symbols::time(rest).filter(|_| follows_move)))
            .or_else(|| as_habit(Habit::Symbol, symbols::scid(rest, follows_move, is_english)))
            .or_else(|| as_habit(Habit::LostSpace, glued::token(rest, dialect.splits_squares)))
            .or_else(|| as_habit(Habit::LowerCase, lower_case::certain(rest, dialect.language)));
        let Some(((len, kind), habit)) = found else { return false };
        let span = Span::new(self.at, self.at + len);
        self.record.tokens.push(Token { span, kind });
        self.record.has_sided_symbols |= matches!(kind, Kind::Nag(_));
        self.at += len;
        if let Some(habit) = habit {
            self.notice(habit, span);
        }
        true
    }

    /// Does what needs all the tokens, and warns once about each habit.
    #[cold]
    pub(crate) fn finish_second(&mut self) {
        let Some(&mut Second { dialect, .. }) = self.second else { return };
        for span in lower_case::loosen(self.text, self.record, dialect.language) {
            self.notice(Habit::LowerCase, span);
        }
        for span in continuation::repeat_last_moves(&mut self.record.tokens) {
            self.notice(Habit::Continuation, span);
        }
        for &(habit, span, count) in self.second.iter().flat_map(|second| &second.habits) {
            self.record.lenient_readings += count;
            self.record.report(habit.warning(self.text, span, count));
        }
    }

    fn notice(&mut self, habit: Habit, span: Span) {
        let Some(Second { habits, .. }) = &mut self.second else { return };
        match habits.iter_mut().find(|(known, ..)| *known == habit) {
            Some((_, first, count)) => {
                *first = if span.start < first.start { span } else { *first };
                *count += 1;
            }
            None => habits.push((habit, span, 1)),
        }
    }
}
