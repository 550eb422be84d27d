use das_record::{Game, ItemKind, Language, Status};
use das_rules::{AnyPosition, Move, Variant};
use das_validator::{Assumptions, Replayer};

/// Moves from the usual start, in each game where they are legal.
#[derive(Clone, Debug)]
pub struct FirstMoves(Vec<(AnyPosition, Vec<Move>)>);

impl FirstMoves {
    /// Reads movetext, in a language or in the one that fits.
    pub fn read(text: &str, language: Option<Language>) -> Result<FirstMoves, String> {
        let (mut replayer, mut game) = (Replayer::default(), Game::default());
        let (mut lines, mut faults, mut has_variations) = (Vec::new(), Vec::new(), false);
        for variant in [Variant::Chess, Variant::Das, Variant::Chess960] {
            let assumed = Assumptions { variant: Some(variant), language, ..Default::default() };
            let (record, report) = replayer.replay(text, &assumed, Some(&mut game));
            has_variations = record.has_variations;
            let error = report.diagnostics.iter().find(|diagnostic| diagnostic.is_error());
            faults.extend(error.map(|error| (report.plies, error.message.clone())));
            let is_one_line = record.len == text.len()
                && [&game.before, &game.trailing, &game.after].iter().all(|notes| notes.is_empty())
                && game.items.iter().all(|item| item.kind != ItemKind::Open);
            if game.status == Status::Valid && is_one_line && report.plies > 0 {
                let moves = game.main_line().map(|notated| notated.raw).collect();
                lines.extend(game.start.map(|start| (start, moves)));
            }
        }
        match faults.into_iter().rev().max_by_key(|(plies, _)| *plies) {
            _ if !lines.is_empty() => Ok(FirstMoves(lines)),
            Some((_, message)) if !has_variations => Err(message),
            _ => Err("write one line of moves, such as `1. e4 e5 2. Nf3`".to_owned()),
        }
    }

    pub(super) fn starts(&self, game: &Game) -> bool {
        self.0.iter().any(|(start, moves)| {
            let own = game.main_line().take(moves.len()).map(|notated| &notated.raw);
            own.eq(moves) && game.start.as_ref().is_some_and(|own| own.repeats(start))
        })
    }
}
