//! From a problem to one record for each twin, or two in a duplex.

use das_record::{
    Diagnostic, Span, limits,
    problem::{DUPLEX, Genre, Stipulation},
};
use das_rules::{AnyPosition, Color, Setup, Variant};

use super::{Conditions, Problem, Roles, Twin, fault, play, too_many_twins};
use crate::{
    Translated,
    solution::{self, Target},
    translated::trimmed_span,
    twin,
};

impl Problem {
    /// The records of the entry that `text` holds.
    pub fn into_records(mut self, text: &str) -> Vec<Translated> {
        let origin = trimmed_span(text);
        if self.diagram.board.0.is_empty() && self.twins.is_empty() && !self.is_in_doubt {
            let empty = fault(origin, "this entry has no position", "fill it in, or delete it");
            let mut aside = Translated::aside(text, origin, Some(empty.warning()));
            aside.diagnostics.extend(self.diagnostics);
            return vec![aside];
        }
        let has_twins = !self.twins.is_empty();
        if !has_twins {
            self.solve_diagram_too(origin);
        }
        if has_twins && !self.is_in_doubt {
            twin::slips::find(&self).into_iter().for_each(|slip| self.report(slip));
        }
        self.let_black_start_study();
        let twins = std::mem::take(&mut self.twins);
        if !self.is_in_doubt && twins.iter().any(|twin| twin.diagram.stipulation.is_none()) {
            let help = "give one, such as `#2` or `h#3`; in an .olv file, put it in quotes";
            self.check(Err(fault(origin, "the problem has no stipulation", help)));
        }
        let swaps: &[bool] = match self.options.roles {
            Roles::Usual => &[false],
            Roles::Swapped => &[true],
            Roles::Both => &[false, true],
        };
        let (mut targets, mut bytes) = (Vec::new(), 0);
        for (twin, &is_swapped) in twins.iter().flat_map(|t| swaps.iter().map(move |s| (t, s))) {
            if bytes > limits::RECORD_BYTES {
                self.report(too_many_twins(twin.span));
                break;
            }
            let mut record = Translated::of(origin);
            record.is_further_twin = !targets.is_empty();
            let start = self.write_tags(twin, has_twins, is_swapped, &mut record);
            record.push("\n", origin);
            if targets.is_empty() {
                self.tags.write_comments(&mut record);
            }
            bytes += record.pgn.len();
            targets.push(Target { label: has_twins.then_some(&twin.label), start, record });
        }
        if let Some(first) = targets.first_mut() {
            first.record.diagnostics = self.diagnostics;
        }
        if let Some(solution) = &self.solution {
            solution::write(solution, &mut targets);
        }
        let mut records: Vec<_> = targets.into_iter().map(|target| target.record).collect();
        let twins = twins.iter().flat_map(|twin| swaps.iter().map(move |_| twin));
        for (record, twin) in records.iter_mut().zip(twins) {
            record.diagnostics.sort_by_key(|diagnostic: &Diagnostic| diagnostic.span.start);
            record.finish(self.is_in_doubt, twin.span, text);
        }
        records
    }

    /// A database has no field for the side to move in a study, so only the solution tells it.
    fn let_black_start_study(&mut self) {
        let [Twin { diagram, .. }] = &mut self.twins[..] else { return };
        let Some((written, span)) = diagram.stipulation.clone() else { return };
        let genre = written.parse().map(Stipulation::genre);
        if matches!(genre, Ok(Genre::Win | Genre::Draw))
            && diagram.starter.is_none()
            && self.solution.as_ref().is_some_and(solution::lacks_first_half)
        {
            diagram.starter = Some(Color::Black);
            let warning = "Black is taken to start, since the solution opens with `1...`";
            self.warn(span, warning, "add `black to move` to the stipulation");
        }
    }

    /// Returns the start of the play, if a solution can be replayed from it.
    fn write_tags(
        &self,
        twin: &Twin,
        has_twins: bool,
        is_swapped: bool,
        record: &mut Translated,
    ) -> Option<(AnyPosition, solution::Play)> {
        let diagram = &twin.diagram;
        // Diagnostics about a twin point at its changes, and not at the diagram.
        let place = |span: Span| if twin.changes.is_empty() { span } else { twin.span };
        let board_span = place(self.board_span.unwrap_or(record.origin));
        let claim = diagram.stipulation.as_ref().map(|(text, span)| (text.trim(), *span));
        let written = claim.map_or("", |(text, _)| text);
        // A printed solution would count its moves from the key, so it can't be followed.
        let after_key = self.options.post_key_play.filter(|_| self.solution.is_none());
        let after_key = after_key.and_then(|_| play::without_key(written));
        let halved = play::without_first_ply(written).filter(|_| self.options.white_to_play);
        let written = after_key.as_deref().or(halved.as_deref()).unwrap_or(written);
        let asked = written.parse::<Stipulation>().ok();
        let starter = asked.map_or(Color::White, Stipulation::conventional_starter);
        let starter = if after_key.is_some() { !starter } else { starter };
        let is_turned = diagram.starter.is_some_and(|named| named != starter);
        let starter = diagram.starter.unwrap_or(starter);
        let setup = self.setup(twin, if is_swapped { !starter } else { starter });

        self.tags.write_tags(record);
        if let Some(setup) = &setup {
            record.push_fen(&setup.to_string(), board_span);
        } else if !diagram.board.0.is_empty() {
            record.push_tag("Pieces", &diagram.board.list(|_| true), board_span);
        }
        if let Some((_, span)) = claim {
            record.push_tag("Stipulation", written, place(span));
        }
        let mut conditions = self.conditions(twin, board_span);
        match self.options.post_key_play {
            Some(span) if after_key.is_some() => record.push_tag("Starts", "defender", span),
            Some(span) => conditions.add("option PostKeyPlay", span),
            None => {}
        }
        if let Some((number, span)) = &self.solutions {
            record.push_tag("Solutions", number, place(*span));
        }
        if let Some((conditions, span)) = &conditions.0 {
            record.push_tag("Condition", conditions, place(*span));
        }
        let name = has_twins.then(|| format!("{}) {}", twin.label, twin.changes).trim().to_owned());
        let name: Vec<_> = name.into_iter().chain(is_swapped.then(|| DUPLEX.into())).collect();
        if !name.is_empty() {
            record.push_tag("Twin", &name.join(", "), twin.span);
        }

        let setup = setup.filter(|_| conditions.0.is_none())?;
        let play = solution::Play::of(asked?)?;
        let start = AnyPosition::from_setup(&setup, Variant::Chess).ok()?.0;
        Some(match asked?.genre() {
            // It ends in the diagram.
            Genre::ProofGame => (*AnyPosition::start(Variant::Chess), play),
            _ if is_turned && start.turn() == Color::Black => (start, play.started_by_black()),
            _ => (start, play),
        })
    }

    fn setup(&self, twin: &Twin, turn: Color) -> Option<Setup> {
        let setup = twin.diagram.board.setup(turn, &self.options.no_castling);
        let mut setup = setup.filter(|_| !self.is_in_doubt)?;
        // In a duplex only one of the two sides can take the pawn.
        let is_duplex = self.options.roles == Roles::Both;
        let is_ours = |rank| !is_duplex || rank == turn.relative_rank(5, 8);
        setup.passed.extend(self.options.passed.filter(|passed| is_ours(passed.rank)));
        Some(setup)
    }

    fn conditions(&self, twin: &Twin, board_span: Span) -> Conditions {
        let mut conditions = twin.diagram.conditions.clone();
        if let Some((options, span)) = &self.options.foreign.0 {
            conditions.add(options, *span);
        }
        let pieces = twin.diagram.board.list(|piece| piece.man().is_none());
        if !pieces.is_empty() {
            conditions.add(&format!("fairy pieces: {pieces}"), board_span);
        }
        conditions
    }
}
