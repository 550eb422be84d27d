//! A problem's solutions, as a record, for a report, or on a page.

use das_formatter::{
    pgn::Style,
    picture::page,
    solution::{self, Solved},
};
use das_record::{
    Diagnostic, Game, Key, Severity, Verdict,
    problem::{Unproved, UnprovedKind},
};
use das_validator::problem::{self, Proof};

use crate::{
    Checked, Entry, LineEnding, Part,
    write::{self, Piece, Target},
};

/// What solving one problem showed.
pub struct Answer {
    /// What it was taken to ask for.
    pub stipulation: String,
    /// Whether it is as it claims.
    pub verdict: Verdict,
    /// Its solutions, or why the search was not completed.
    pub solved: Result<Solved, Unproved>,
    solutions_tag: Option<String>,
}

impl Entry<'_> {
    /// A problem's solutions, and with `has_play` the play around them. Any other record gets a
    /// warning.
    pub fn solve(&mut self, has_play: bool) -> Option<Answer> {
        let Some(mut proof) = self.proof.take() else {
            if self.facts.part == Part::Record {
                self.report(problem::no_problem(self.source));
            }
            return None;
        };
        let solved = proof.analyse(has_play).ok_or_else(|| self.obstacle(&proof));
        let Proof { stipulation, verdict, solutions_tag, .. } = *proof;
        Some(Answer { stipulation, verdict, solved, solutions_tag })
    }

    /// Why a problem was not solved.
    fn obstacle(&self, proof: &Proof) -> Unproved {
        let error = self.diagnostics.iter().find(|located| located.is_error());
        proof.unproved.clone().unwrap_or_else(|| match error {
            Some(error) => Unproved::new(UnprovedKind::Unclear, error.message.clone()),
            None => Unproved::new(UnprovedKind::Budget, "the budget of nodes ran out".to_owned()),
        })
    }

    /// Appends it as PGN with its solution in place of its moves, or as it is if it has none.
    /// `has_count` keeps the Solutions tag, of which a position alone says nothing.
    pub fn write_solved(&mut self, has_play: bool, has_count: bool, out: &mut Vec<u8>) -> Piece {
        if let Some(Answer { solved: Ok(solved), solutions_tag, .. }) = self.solve(has_play)
            && !solved.analysis.solutions.list.is_empty()
        {
            let mut record = solution::record(self.game, &solved, solutions_tag.as_deref());
            record.tags.retain(|tag| has_count || tag.key != Key::Solutions);
            match write::rewrite(&record, &Style::default(), LineEnding::Lf, out) {
                Ok(()) => return Piece::RECORD,
                Err(obstacle) => self.report(*obstacle),
            }
        }
        self.write(&Target::pgn(Style::default()), out)
    }

    /// The problem with the solver's solutions, and the play around them, in place of its moves.
    pub fn solution(&mut self) -> Option<Game> {
        let proof = self.proof.as_deref_mut()?;
        let solved = proof.analyse(true).filter(|it| !it.analysis.solutions.list.is_empty())?;
        Some(solution::record(self.game, &solved, proof.solutions_tag.as_deref()))
    }

    /// Its part of a page, with the solver's solutions if it is a problem that prints none.
    /// Diagnostics that weigh less than `least` are left out.
    pub fn page(&mut self, least: Severity) -> Option<page::Record> {
        self.suggest();
        let solution = if self.game.has_moves() { None } else { self.solution() };
        self.checked().page(solution.as_ref(), least)
    }
}

impl<'a> Checked<'a> {
    /// Its part of a page. `solution` is shown if the record prints none.
    pub fn page(&self, solution: Option<&Game>, least: Severity) -> Option<page::Record> {
        let (game, diagnostics, proof) = self.for_page(least);
        // The tags stay the record's own.
        let solved = solution.filter(|_| !game.has_moves()).cloned().map(|mut solved| {
            solved.tags.clone_from(&game.tags);
            solved
        });
        let proof = proof.map(|proof| page::Proof { is_solvers: solved.is_some(), ..proof });
        // A page also tells of a file that is damaged or holds no record.
        let is_shown = self.facts.is_record() || diagnostics.iter().any(|found| found.is_error());
        is_shown.then(|| page::Record::new(solved.as_ref().unwrap_or(game), &diagnostics, proof))
    }

    /// What a page is told of it: its game, the diagnostics from `least` up, and its proof.
    pub fn for_page(
        &self,
        least: Severity,
    ) -> (&'a Game, Vec<&'a Diagnostic>, Option<page::Proof<'a>>) {
        let diagnostics = self.diagnostics.iter().map(|located| &located.diagnostic);
        let proof = self.game.claim.as_ref().zip(self.facts.verdict).map(|(claim, verdict)| {
            page::Proof { stipulation: &claim.spelling, verdict, is_solvers: false }
        });
        (self.game, diagnostics.filter(|found| found.severity >= least).collect(), proof)
    }
}
