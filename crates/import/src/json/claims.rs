//! Holds what a record's keys say against its replay.

use das_record::{
    Cursor, Diagnostic, Game, ItemKind,
    json::{Move, Piece, Record, Text},
    quote,
};
use das_rules::{AnyPosition, Notated};

use super::{BRACE, bad_json};
use crate::problem::Read;

pub(super) struct Claims<'a> {
    pub(super) json: &'a str,
    pub(super) record: &'a Record<'a>,
    pub(super) game: &'a Game,
}

impl Claims<'_> {
    fn unlike(
        &self,
        at: Option<&Text<'_>>,
        key: &str,
        claim: &str,
        truth: Option<&str>,
    ) -> Box<Diagnostic> {
        let truth = truth.map_or("none".to_owned(), |truth| format!("`{truth}`"));
        let claim = if claim.contains('/') { "this".to_owned() } else { quote(claim) };
        let place = at.and_then(|text| text.span_in(self.json)).unwrap_or(BRACE);
        bad_json(place, format!("`{key}` says {claim}, but the replay gives {truth}"))
            .help(format!("mend or remove `{key}`"))
            .into()
    }

    pub(super) fn text(&self, key: &str, claim: &Option<Text<'_>>, truth: Option<&str>) -> Read {
        match claim.as_deref() {
            Some(text) if Some(text) != truth => Err(self.unlike(claim.as_ref(), key, text, truth)),
            _ => Ok(()),
        }
    }

    /// Programs spell the same rights in several ways, and may leave the counters out.
    fn position(&self, key: &str, claim: &Option<Text<'_>>, truth: Option<&AnyPosition>) -> Read {
        let Some(claimed) = claim.as_deref() else { return Ok(()) };
        let fen = truth.map(AnyPosition::fen);
        let is_respelled = |truth: &AnyPosition| {
            AnyPosition::from_fen(claimed, Some(truth.variant())).is_ok_and(|(position, odd)| {
                let has_counters = claimed.split_whitespace().count() > 4;
                let drops_rights =
                    odd.iter().any(|odd| matches!(odd, das_rules::Oddity::CastlingDropped(_)));
                let counters =
                    |position: &AnyPosition| (position.setup().halfmoves, position.fullmoves());
                position.repeats(truth)
                    && (!drops_rights || key == "start")
                    && (!has_counters || counters(&position) == counters(truth))
            })
        };
        match fen.as_deref() == Some(claimed) || truth.is_some_and(is_respelled) {
            true => Ok(()),
            false => Err(self.unlike(claim.as_ref(), key, claimed, fen.as_deref())),
        }
    }

    /// The keys `variant`, `rulings` and `start`.
    pub(super) fn start(&self) -> Read {
        self.text("variant", &self.record.variant, self.game.variant.map(|game| game.name()))?;
        self.text("rulings", &self.record.rulings, self.game.start.map(|it| it.rulings().name()))?;
        self.position("start", &self.record.start, self.game.start.as_ref())
    }

    pub(super) fn end(&self) -> Read {
        self.position("end", &self.record.end, self.game.end.as_ref())
    }

    /// Every move that was replayed. `placed` has each move with its offset in the PGN. It fails
    /// where a move is in doubt, and otherwise gives the first key that no longer fits its move.
    pub(super) fn moves(&self, placed: &[(usize, &Move<'_>)]) -> Read<Option<Box<Diagnostic>>> {
        let (Some(mut cursor), mut misfit) = (self.game.cursor(), None) else { return Ok(None) };
        while let Some(item) = cursor.next() {
            let found = placed.binary_search_by_key(&(item.span.start as usize), |step| step.0);
            if let (ItemKind::Move(notated), Some((_, step))) =
                (&item.kind, found.ok().and_then(|index| placed.get(index)))
            {
                self.uci(step, notated, &cursor)?;
                misfit = misfit.or_else(|| self.one_move(step, notated, &cursor).err());
            }
        }
        Ok(misfit)
    }

    /// Either of `san` and `uci` may be the one that was changed, so they must agree.
    pub(super) fn uci(&self, step: &Move<'_>, notated: &Notated, cursor: &Cursor<'_>) -> Read {
        self.text("uci", &step.uci, Some(&notated.uci()))
            .map_err(|refusal| refusal.at_ply(cursor.ply()).into())
    }

    /// All of a move's keys but `san` and `uci`. The cursor has just passed the move.
    pub(super) fn one_move(&self, step: &Move<'_>, notated: &Notated, cursor: &Cursor<'_>) -> Read {
        let check = || {
            let played = Some(notated).filter(|notated| !notated.is_null());
            self.text("from", &step.from, played.map(|own| own.from.to_string()).as_deref())?;
            self.text("to", &step.to, played.map(|own| own.to.to_string()).as_deref())?;
            let mover = ("piece", played.map(|own| own.raw.role.into()));
            let truths = [mover].into_iter().chain(Piece::involved(notated));
            let claims = [step.piece, step.capture, step.promotion, step.castling, step.boarding];
            for ((key, truth), claim) in truths.zip(claims) {
                if let Some(claim) = claim.filter(|&claim| Some(claim) != truth) {
                    let at = step.san.as_ref().or(step.uci.as_ref());
                    return Err(self.unlike(at, key, claim.name(), truth.map(Piece::name)));
                }
            }
            self.position("fen", &step.fen, Some(cursor.position()))
        };
        check().map_err(|refusal| refusal.at_ply(cursor.ply()).into())
    }
}
