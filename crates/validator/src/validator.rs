use das_parser::{Record, Rereader, Spelling, is_blank};
use das_record::{
    Assumptions, Code, Diagnostic, Fix, Game, Key, Span, Status, limits, problem::Claim,
};
use das_rules::{AnyPosition, Variant};

use crate::{
    alphabet::Alphabet,
    build,
    check::{self, Case},
    guess::{Choice, Guess, Guesser, shows_das, usual_alphabet},
    legate, odd_start, problem,
    replay::{Reading, Replayed, replay},
    start,
};

/// What validating one record showed.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Whether its moves are legal.
    pub status: Status,
    /// The legal moves of its main line.
    pub plies: u32,
    /// The legal moves of all its lines.
    pub moves: u32,
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
}

/// Validates records one at a time, in buffers that it reuses.
#[derive(Default)]
pub struct Validator {
    /// Whether to search for what a failed move was meant to be.
    pub(crate) suggests: bool,
    pub(crate) report: Report,
    pub(crate) replayed: Replayed,
    scratch: Replayed,
    /// The start, the letters and the kind of the last record that had notices.
    pub(crate) noticed: Option<(AnyPosition, &'static Alphabet, bool)>,
    /// Made when the first record needs a second reading.
    pub(crate) rereader: Option<Box<Rereader>>,
}

impl Validator {
    /// Validates a record, and searches for what its failed moves were meant to be.
    pub fn suggest(&mut self, text: &str, record: &Record, assumed: &Assumptions) -> &mut Report {
        self.suggests = true;
        self.validate(text, record, assumed, None);
        self.suggests = false;
        &mut self.report
    }

    /// Replays and judges the record at the start of `text`, and builds its game if given one.
    pub fn validate(
        &mut self,
        text: &str,
        record: &Record,
        assumed: &Assumptions,
        mut game: Option<&mut Game>,
    ) -> &mut Report {
        let text = text.get(..record.len).unwrap_or(text);
        self.judge(text, record, assumed, game.as_deref_mut());
        if self.report.status == Status::Invalid && record.is_record && !record.is_unread {
            self.read_again(text, record, assumed, game);
        }
        &mut self.report
    }

    /// Judges one reading of a record.
    pub(crate) fn judge(
        &mut self,
        text: &str,
        record: &Record,
        assumed: &Assumptions,
        mut game: Option<&mut Game>,
    ) {
        self.replayed.has_error = false;
        self.report.diagnostics.clear();
        self.report.diagnostics.extend_from_slice(&record.diagnostics);
        (self.report.plies, self.report.moves) = (0, 0);
        if let Some(game) = game.as_deref_mut() {
            build::frame(game, text, record);
        }

        let mut claim = record.claim(text, assumed.stipulation);
        let mut is_replayed = false;
        if record.is_unread {
            self.report.diagnostics.truncate(1);
        } else if record.is_record {
            check::tags(text, record, &mut self.report.diagnostics);
            match self.replay_and_judge(text, record, assumed, claim.as_ref(), game.as_deref_mut())
            {
                Ok(()) => is_replayed = true,
                Err(obstacle) => self.report.diagnostics.push(*obstacle),
            }
        } else if !is_blank(text) {
            let first = record.before.first().map_or_else(Span::default, |note| note.span);
            let error = Diagnostic::new(Code::NoRecord, first, "there is text here, but no record")
                .help(
                    "a record starts with a tag such as `[Event \"…\"]`, a move number or a move",
                );
            self.report.diagnostics = vec![check::name_html(error, text)];
        }

        let report = &mut self.report;
        report.status = match report.diagnostics.iter().any(Diagnostic::is_error) {
            true => Status::Invalid,
            false if is_replayed => Status::Valid,
            false => Status::NotChecked,
        };
        report.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        let forbids_rewriting = self.replayed.forbids_rewriting || record.forbids_rewriting;
        if forbids_rewriting {
            // Where a move may be missing, a mark that seems wrong may be right.
            for diagnostic in &mut report.diagnostics {
                diagnostic.fix.take_if(|fix| fix.is_safe);
            }
        }
        if let Some(game) = game {
            claim.iter_mut().for_each(|claim| claim.follow_play(game));
            (game.status, game.claim) = (report.status, claim);
            game.is_verbatim = report.status != Status::Valid || forbids_rewriting
            // The tags that rewriting adds must not take it past the limit.
            || record.tags.len() + Key::ALL.len() > limits::TAGS;
        }
    }

    /// Validates a record, and gives `visit` each of its safe fixes, move by move. Unlike a
    /// report's diagnostics they have no limit. A record that is not valid has none.
    pub fn safe_fixes(
        &mut self,
        text: &str,
        record: &Record,
        assumed: &Assumptions,
        visit: impl FnMut(Code, Fix),
    ) -> Status {
        self.noticed = None;
        let status = self.validate(text, record, assumed, None).status;
        let Validator { replayed, noticed, .. } = self;
        let is_mendable =
            status == Status::Valid && !replayed.forbids_rewriting && !record.forbids_rewriting;
        if let Some((ref start, alphabet, is_problem)) = noticed.filter(|_| is_mendable) {
            let reading = Reading { start, alphabet, is_problem };
            check::each_fix(
                &Case { text, record, reading, replayed, end: start, suggests: false, asked: None },
                visit,
            );
        }
        status
    }

    /// Fails with the diagnostic that keeps the record from being replayed.
    fn replay_and_judge(
        &mut self,
        text: &str,
        record: &Record,
        assumed: &Assumptions,
        claim: Option<&Claim>,
        mut game: Option<&mut Game>,
    ) -> Result<(), Box<Diagnostic>> {
        let Validator { suggests, report, replayed, scratch, noticed, .. } = self;
        let is_problem = claim.is_some();
        report.diagnostics.extend(problem::import_fault(text, record, is_problem)?);
        legate::in_position(text, record)?;
        if let Some(obstacle) = claim.and_then(|claim| problem::unknown_rules(claim, record)) {
            return Err(Box::new(obstacle));
        }
        let tagged = start::tagged_variant(text, record)?;
        let mut starts = start::starts(text, record, tagged, assumed, &mut report.diagnostics)?;
        let told = start::language(text, record, &starts, assumed)?;
        if let Some(claim) = claim {
            report.diagnostics.extend(problem::settle_rights(text, record, &mut starts));
            let turn = problem::settle_turn(text, record, claim, assumed, told, &mut starts);
            report.diagnostics.extend(turn);
        }

        let start_of =
            |index| starts.get(index).unwrap_or_else(|| AnyPosition::start(Variant::Chess));
        let reading = |choice: Choice| Reading {
            start: start_of(choice.start),
            alphabet: choice.alphabet,
            is_problem,
        };
        let mut run = |choice, replayed: &mut Replayed| match game.as_deref_mut() {
            Some(game) => {
                game.items.clear();
                replay(record, reading(choice), &mut game.items, replayed)
            }
            None => replay(record, reading(choice), &mut (), replayed),
        };
        let usual = Choice { start: 0, alphabet: usual_alphabet(told, start_of(0), is_problem) };
        let is_algebraic = record.spelling == Spelling::Algebraic;
        if !is_algebraic && start_of(0).variant() == Variant::Das {
            return Err(Box::new(check::not_for_das(record)));
        }
        let mut end = run(usual, replayed);
        let mut guess = Guess::only(usual);
        let mut usual_failure = None;
        if replayed.has_failed_move && is_algebraic {
            let failure = replayed.notices.iter().find(|it| it.about.is_error());
            usual_failure = failure.filter(|_| starts.get(1).is_some()).cloned();
            let guesser = Guesser { record, starts: &starts, told, is_problem };
            guess = guesser.guess(usual, replayed.moves, scratch);
            if guess.choice.start != 0 || !std::ptr::eq(guess.choice.alphabet, usual.alphabet) {
                end = run(guess.choice, replayed);
            }
        }

        if replayed.has_failed_move
            && let Some(error) = odd_start::final_position(text, record, reading(usual))
        {
            game.into_iter().for_each(|game| game.items.clear());
            return Err(Box::new(error));
        }

        let is_weak_guess = usual_failure.is_some()
            && end.variant() == Variant::Das
            && !shows_das(record, guess.choice.alphabet);
        if replayed.has_failed_move
            && end.variant() == Variant::Das
            && !is_weak_guess
            && let Some(warning) = legate::in_moves(record)
        {
            game.into_iter().for_each(|game| game.items.clear());
            return Err(warning);
        }
        // Rewritten as Das, a slip in an orthodox game could no longer be told.
        replayed.forbids_rewriting |= is_weak_guess;

        if end.variant() == Variant::Das && usual_failure.is_some() {
            let unknown = start::tagged_rulings(text, record, true).err();
            report.diagnostics.extend(unknown.map(|it| *it));
        }

        let case = Case {
            text,
            record,
            reading: reading(guess.choice),
            replayed,
            end: &end,
            suggests: *suggests,
            asked: claim.and_then(|claim| claim.stipulation),
        };
        if !replayed.notices.is_empty() {
            *noticed = Some((*case.reading.start, case.reading.alphabet, is_problem));
        }
        check::fen(&case, starts.oddities(guess.choice.start), &mut report.diagnostics);
        check::replay(&case, &mut report.diagnostics);
        if let Some(failure) = usual_failure {
            check::guessed_variant(&case, &failure, is_weak_guess, &mut report.diagnostics);
        }
        check::guessed_language(&case, &guess, told.is_some(), &mut report.diagnostics);
        (report.plies, report.moves) = (replayed.line.len() as u32, replayed.moves);

        if let Some(game) = game {
            if record.has_sided_symbols {
                build::take_sides(&mut game.items, text);
            }
            let variant = end.variant();
            (game.start, game.end) = (Some(*start_of(guess.choice.start)), Some(end));
            (game.variant, game.language) = (Some(variant), guess.choice.alphabet.language);
            game.needs_variant_tag =
                variant != Variant::Chess && !is_weak_guess && record.tag(Key::Variant).is_none();
        }
        Ok(())
    }
}
