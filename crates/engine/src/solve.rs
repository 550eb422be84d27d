//! A problem's solutions, as a record, for a report, or on a page.

use das_formatter::{
    pgn::Style,
    picture::page,
    solution::{self, Solved},
};
use das_record::{
    Diagnostic, Key, Verdict,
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
    /// `is_bare` leaves out the number of solutions, of which a position alone says nothing.
    pub fn write_solved(&mut self, has_play: bool, is_bare: bool, out: &mut Vec<u8>) -> Piece {
        if let Some(Answer { solved: Ok(solved), solutions_tag, .. }) = self.solve(has_play)
            && !solved.analysis.solutions.list.is_empty()
        {
            let mut record = solution::record(self.game, &solved, solutions_tag.as_deref());
            record.tags.retain(|tag| !is_bare || tag.key != Key::Solutions);
            match write::rewrite(&record, &Style::default(), LineEnding::Lf, out) {
                Ok(()) => return Piece::RECORD,
                Err(obstacle) => self.report(*obstacle),
            }
        }
        self.write(&Target::Pgn(Style::default()), out)
    }

    /// Its part of a page, with the solver's solutions if it is a problem that prints none.
    pub fn page(&mut self) -> Option<page::Record> {
        self.suggest();
        let game = self.game;
        let unprinted = self.proof.as_deref_mut().filter(|_| game.main_line().next().is_none());
        let found = unprinted.and_then(|proof| proof.analyse(false));
        let found = found.map(|solved| solution::keys(&solved, game.language));
        self.checked().page(found.as_deref())
    }
}

impl Checked<'_> {
    /// Its part of a page. `found` is the solver's solutions, one a line.
    pub fn page(&self, found: Option<&str>) -> Option<page::Record> {
        let diagnostics: Vec<&Diagnostic> =
            self.diagnostics.iter().map(|located| &located.diagnostic).collect();
        let proof = self.game.claim.as_ref().zip(self.facts.verdict);
        let proof = proof.map(|(claim, verdict)| page::Proof {
            stipulation: &claim.spelling,
            verdict,
            found,
        });
        // A page also tells of a file that is damaged or holds no record.
        let is_shown = self.facts.is_record() || diagnostics.iter().any(|found| found.is_error());
        is_shown.then(|| page::Record::new(self.game, &diagnostics, proof))
    }
}
