//! Puzzles: records whose claim is only inferred, from a title or a theme.

use das_rules::{AnyPosition, Ending, Move, Notated};

use super::{Claim, Genre, Obstacle};
use crate::{Game, ItemKind, Outcome};

/// Lichess gives every longer mate this theme too.
const OPEN_THEME: u32 = 5;

/// The length that a word such as `mateIn2` claims.
pub(super) fn theme(text: &str) -> Option<u32> {
    let lengths = text.match_indices("mateIn").filter_map(|(at, word)| {
        let (before, after) = (text.get(..at)?, text.get(at + word.len()..)?);
        let digits = after.split(|sign: char| !sign.is_alphanumeric()).next()?;
        digits.parse::<u8>().ok().filter(|_| !before.ends_with(char::is_alphanumeric))
    });
    lengths.map(u32::from).find(|&length| length > 0)
}

impl Claim {
    /// Learns what only the replayed main line can tell: whether a puzzle opens with a move of the
    /// opponent, and how long a mate "in five or more" is.
    pub fn follow_play(&mut self, game: &Game) {
        let Some(start) = game.start.filter(|_| self.is_puzzle || self.has_setup_move) else {
            return;
        };
        let plies = game.main_line().count();
        let opens = game.main_line().next().is_some_and(|first| first.raw != Move::NULL);
        let moves = self.stipulation.map_or(0, |asked| asked.moves());
        let mover_is_mated = plies.is_multiple_of(2)
            && game.end.is_some_and(|end| end.ending() == Some(Ending::Checkmate));
        // The side that mates in n has the last of 2n plies only if it moves second.
        let is_one_longer = plies == 2 * moves as usize
            && game.result() != Outcome::win_for(start.turn())
            && !opens_with_try(game);
        let is_direct = self.stipulation.is_some_and(|asked| asked.genre() == Genre::Direct);
        if opens && self.may_open && is_direct {
            self.has_setup_move = self.defender_starts || mover_is_mated || is_one_longer;
            self.defender_starts = false;
        } else if self.has_setup_move && !opens {
            self.obstacles.push((Obstacle::NoSetupMove, self.span));
        }
        let own = (plies.saturating_sub(usize::from(self.has_setup_move))).div_ceil(2);
        if self.is_theme && moves == OPEN_THEME && own > moves as usize {
            let spelling = format!("#{}", own.min(super::Provable::MAX_MOVES as usize));
            (self.stipulation, self.spelling) = (spelling.parse().ok(), spelling);
        }
    }
}

fn opens_with_try(game: &Game) -> bool {
    let kinds = game.items.iter().map(|item| item.kind);
    let mut after = kinds.skip_while(|kind| !matches!(kind, ItemKind::Move(_))).skip(1);
    matches!(after.next(), Some(ItemKind::Nag(2 | 4 | 6)))
}

impl Game {
    /// The position that its claim is about: the first, or the one after a move that sets it up.
    pub fn diagram(&self) -> Option<AnyPosition> {
        self.start.map(|start| self.setup_move().map_or(start, |first| start.after(first.raw)))
    }

    /// The opponent's move with which a puzzle opens.
    pub fn setup_move(&self) -> Option<&Notated> {
        self.claim.as_ref().filter(|claim| claim.has_setup_move).and(self.main_line().next())
    }
}
