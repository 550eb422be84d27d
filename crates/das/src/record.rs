use std::{ops::Range, sync::Arc};

use das_engine::{Checked, Entry, Facts, Format, Located, Part, Place, write::Target};
use das_formatter::{pgn::Style, picture::Heading};
use das_record::{Code, ItemKind, Language, Tree};

use crate::{
    Diagnostic, Error, ErrorKind, Game, Move, Position, Severity, Status, Variant, Verdict,
};

/// A checked game or problem.
///
/// A fault of the file itself, such as text with no record in it or an archive that is cut off,
/// comes as an invalid `Record` without a [number](Record::number).
#[derive(Clone, Debug)]
pub struct Record {
    member: Option<Arc<str>>,
    number: Option<u64>,
    range: Range<usize>,
    format: Format,
    game: das_record::Game,
    /// As they were found, which is what writers go by.
    facts: Facts,
    found: Vec<Located>,
    /// After the user's severities.
    status: Status,
    is_strict: bool,
    diagnostics: Vec<Diagnostic>,
    pub(crate) solution: Option<Box<das_record::Game>>,
}

impl Record {
    pub(crate) fn of(entry: &mut Entry<'_>) -> Record {
        let (facts, found) = (entry.facts, std::mem::take(&mut entry.diagnostics));
        let (mut weighed, mut kept) = (facts, found.clone());
        if !kept.is_empty() {
            entry.document.settings.levels.weigh(&mut weighed, &mut kept, |_, _| false);
        }
        Record {
            member: None,
            number: None,
            range: entry.range(),
            format: entry.document.format,
            game: entry.game.clone(),
            facts,
            found,
            status: weighed.status,
            is_strict: entry.document.settings.is_strict,
            diagnostics: kept.into_iter().map(Diagnostic).collect(),
            solution: None,
        }
    }

    pub(crate) fn replayed(&self) -> &das_record::Game {
        &self.game
    }

    pub(crate) fn numbered(self, number: Option<u64>) -> Record {
        Record { number, ..self }
    }

    pub(crate) fn in_member(self, member: Option<Arc<str>>) -> Record {
        Record { member, ..self }
    }

    /// Takes the next number after so many records.
    pub(crate) fn count(&mut self, records: &mut u64) {
        *records += u64::from(self.facts.takes_number());
        self.number = self.facts.is_record().then_some(*records);
    }

    /// Moves it along with a place at or before its start, which keeps its column.
    pub(crate) fn shift(&mut self, from: Place, to: Place) {
        Place::shift(&mut self.range, from, to);
        let shown = self.diagnostics.iter_mut().map(|diagnostic| &mut diagnostic.0);
        self.found.iter_mut().chain(shown).for_each(|located| located.shift(from, to));
    }

    pub(crate) fn solved(self, solution: Option<das_record::Game>) -> Record {
        Record { solution: solution.map(Box::new), ..self }
    }

    pub(crate) fn checked(&self) -> Checked<'_> {
        let Record { facts, game, found, format, .. } = self;
        Checked { facts, format: *format, game, source: game.source(), diagnostics: found }
    }

    /// The same, unless its text was not kept.
    pub(crate) fn whole(&self) -> Result<Checked<'_>, Error> {
        match self.facts.part {
            Part::Oversize { .. } => {
                Err(Error::new(ErrorKind::Unwritable, "the record is too long to be read"))
            }
            _ => Ok(self.checked()),
        }
    }

    /// Its text as PGN: its own, with what stands before it and the blank lines after it, or for
    /// another format its translation. It is empty for a record that is too long to be read.
    pub fn text(&self) -> &str {
        self.game.source()
    }

    /// Its place in the input, counted as in [`Diagnostic::range`].
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// The member of a zip archive that it stands in. Numbers, ranges and lines count from the start
    /// of that member.
    pub fn member(&self) -> Option<&str> {
        self.member.as_deref()
    }

    /// Whether `das check` would let it pass: it has no error, of its replay or of its proof, and
    /// under a config's `strict` no warning either.
    pub fn passes(&self) -> bool {
        let failing = if self.is_strict { Severity::Warning } else { Severity::Error };
        self.diagnostics.iter().all(|diagnostic| diagnostic.severity() < failing)
    }

    /// Its number in the file or zip member, from 1. The twins of a problem share one.
    pub fn number(&self) -> Option<u64> {
        self.number
    }

    /// What replaying it showed. A problem with legal moves is valid whatever its
    /// [verdict](Record::verdict); [`Record::passes`] weighs both.
    pub fn status(&self) -> Status {
        self.status
    }

    /// What proving it showed, if it is a problem.
    pub fn verdict(&self) -> Option<Verdict> {
        self.facts.verdict
    }

    /// The problem with every solution, and the play around them, in place of its moves, as
    /// `das solve --format pgn` writes it. There is one only after
    /// [`Checker::solutions`](crate::Checker::solutions), and if the solver found a solution.
    pub fn solution(&self) -> Option<Game> {
        Tree::of(self.solution.as_deref()?).map(Game)
    }

    /// What it asks for, if it is a problem: `#2`, `h#3`.
    pub fn stipulation(&self) -> Option<&str> {
        self.game.claim.as_ref().map(|claim| claim.spelling.as_str())
    }

    /// What tells it from others: its players or its author, its event, its date and so on, in one
    /// line. It is empty if no tag says any of that.
    pub fn title(&self) -> String {
        Heading::of(&self.game, self.stipulation()).summary()
    }

    /// A move in standard algebraic notation, with this record's piece letters.
    #[doc(hidden)]
    pub fn spell(&self, played: Move) -> String {
        played.spelled(self.game.language)
    }

    /// The move that a user typed in a position: in this record's letters, in Russian ones or in
    /// English ones. It fails as [`Position::find_move`] does.
    #[doc(hidden)]
    pub fn find_move(&self, position: &Position, typed: &str) -> Result<Move, Error> {
        let is_russian = typed.chars().any(|letter| ('А'..='я').contains(&letter));
        let other = if is_russian { Language::Russian } else { Language::English };
        position.find_move_in(typed.trim_end_matches(['!', '?']), &[self.game.language, other])
    }

    /// The game that it was replayed as.
    pub fn variant(&self) -> Option<Variant> {
        self.game.variant
    }

    /// Its errors, warnings and notes, in the order of the text.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The value of the first tag with this name, in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.game.value_named(name)
    }

    /// The names and values of its tags, in their own order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.game.named_values()
    }

    /// The first position, unless the record could not be replayed at all.
    pub fn start(&self) -> Option<Position> {
        self.game.start.map(Position)
    }

    /// The main line, as far as it is legal.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.game.main_line().copied().map(Move)
    }

    /// The position after each of [`Record::moves`].
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.game.main_line().scan(self.game.start, |position, played| {
            position.as_mut()?.play(played.raw);
            position.map(Position)
        })
    }

    /// The places of the legal moves of all its lines in reading order, counted as in
    /// [`Diagnostic::range`]. `None` unless it was read from PGN.
    #[doc(hidden)]
    pub fn move_ranges(&self) -> Option<impl Iterator<Item = Range<usize>>> {
        let moves = self.game.items.iter().filter(|item| matches!(item.kind, ItemKind::Move(_)));
        let start = self.range.start;
        let place = move |Range { start: from, end: to }| start + from..start + to;
        (self.format == Format::Pgn).then(|| moves.map(move |item| place(item.span.range())))
    }

    /// The position after [`Record::moves`].
    pub fn end(&self) -> Option<Position> {
        self.game.end.map(Position)
    }

    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub fn result(&self) -> &'static str {
        self.game.result().text()
    }

    /// Whether it can be rewritten with no loss. It cannot if it has an error or was not checked, nor
    /// where rewriting would hide a doubt, as with move numbers that skip.
    pub fn is_rewritable(&self) -> bool {
        !self.game.is_verbatim
    }

    /// Its tree of moves, to be walked or edited.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Unwritable`] unless it [is rewritable](Record::is_rewritable), since the tree
    /// would lack some of its text. [`Record::legal_part`] gives that tree.
    pub fn game(&self) -> Result<Game, Error> {
        self.legal_part().filter(|_| self.is_rewritable()).ok_or_else(|| {
            // Marks seldom stand in the way, but more often than the rest.
            let weight = |it: &&Located| {
                let likelihood = match it.code {
                    Code::MoveNumber | Code::HiddenMoves => 2,
                    Code::GuessedVariant | Code::UnsupportedVariant => 2,
                    Code::CheckMark | Code::CaptureMark | Code::MixedScripts => 1,
                    Code::MalformedTag | Code::NestedComment => 1,
                    _ => 0,
                };
                (it.is_error(), likelihood, it.severity)
            };
            let cause = self.found.iter().rev().max_by_key(weight);
            let cause = cause.map_or("it was not replayed", |located| &located.message);
            Error::new(ErrorKind::Unwritable, format!("no tree holds all of the record: {cause}"))
        })
    }

    /// The tree of its moves as far as each line is legal, unless it could not be replayed at all.
    pub fn legal_part(&self) -> Option<Game> {
        Tree::of(&self.game).map(Game)
    }

    /// What `das fmt` writes for it: the export format, or its own text if it cannot be rewritten
    /// safely. `None` for a record that is too long to be read.
    pub fn to_pgn(&self) -> Option<String> {
        let mut out = Vec::new();
        Target::pgn(Style::default()).write(self.whole().ok()?, &mut out);
        String::from_utf8(out).ok().filter(|text| !text.is_empty())
    }
}
