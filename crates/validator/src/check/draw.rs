//! `play-after-draw` (E2)

use std::ops::Range;

use das_parser::Kind;
use das_record::{Code, Diagnostic};
use das_rules::{Move, Position, Rules, Variant, with_position};

use super::Case;
use crate::replay::SHORTEST_FIVEFOLD;

const SEVENTY_FIVE_MOVES: u32 = 150;

#[inline]
pub(super) fn check(case: &Case<'_>, out: &mut Vec<Diagnostic>) {
    let line = &case.replayed.line;
    let plies = case.replayed.quiet.map_or(0..0, |(first, last)| {
        first.saturating_sub(SHORTEST_FIVEFOLD as usize)..last.min(line.len())
    });
    let quiet = line.get(plies.clone()).unwrap_or_default();
    let inherited = with_position!(case.reading.start, start => start.halfmoves()) as usize;
    let is_suspect = inherited + quiet.len() >= SEVENTY_FIVE_MOVES as usize
        || with_position!(case.end, end => end.is_bare_kings() && end.halfmoves() > 0)
        || !quiet.is_empty() && may_repeat_fivefold(quiet);
    if is_suspect {
        let found =
            with_position!(case.reading.start, start => first_needless_move(*start, line, plies));
        out.extend(found.map(|found| report(case, found)));
    }
}

/// Without a board: the same position has the same number of men on each square, counting a
/// loaded ship as two, so a sum over the squares comes round five times.
fn may_repeat_fivefold(line: &[Move]) -> bool {
    let weight =
        |square: das_rules::Square| (u32::from(square.0) + 7).pow(3).wrapping_mul(0x9e37_79b9);
    let (mut visits, mut sum) = ([0_u8; 1024], 0_u32);
    visits[0] = 1;
    line.iter().any(|step| {
        let men = 1 + u32::from(step.role.is_loaded());
        sum = sum.wrapping_add(weight(step.to).wrapping_sub(weight(step.from)).wrapping_mul(men));
        let visits = &mut visits[(sum >> 22) as usize];
        *visits += 1;
        *visits == 5
    })
}

/// The index of the first move after the game was drawn, and why it was. Only the `quiet` moves can
/// bring a position round five times.
fn first_needless_move<R: Rules>(
    mut position: Position<R>,
    line: &[Move],
    quiet: Range<usize>,
) -> Option<(usize, &'static str)> {
    let mut since_reset: Vec<Position<R>> = Vec::new();
    for (index, &legal) in line.iter().enumerate() {
        if position.halfmoves() == 0 {
            since_reset.clear();
        }
        let is_same = |earlier: &&Position<R>| {
            earlier.occupied() == position.occupied() && earlier.repeats(&position)
        };
        if position.is_bare_kings() {
            return Some((index, "only the Kings are left"));
        } else if position.halfmoves() >= SEVENTY_FIVE_MOVES {
            return Some((index, "75 moves have passed without a capture or a pawn's move"));
        } else if since_reset.iter().filter(is_same).count() >= 4 {
            return Some((index, "the position has stood five times"));
        }
        if quiet.contains(&index) {
            since_reset.push(position);
        }
        position.play(legal);
    }
    None
}

fn report(case: &Case<'_>, (index, reason): (usize, &str)) -> Diagnostic {
    let mut depth = 0_i32;
    let mut main_line = case.record.tokens.iter().filter(|token| {
        depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
        depth == 0 && token.kind.is_move()
    });
    let (span, ply) =
        (main_line.nth(index).map(|token| token.span).unwrap_or_default(), index as u32 + 1);
    let played = format!("{} {}", case.number(ply), span.of(case.text));
    let message = format!("{played} is played after the game is drawn: {reason}");
    let mut diagnostic = Diagnostic::new(Code::PlayAfterDraw, span, message).at_ply(ply);
    let ruling = "such play is reported, but is not illegal (rule E2, a ruling)";
    diagnostic.notes.extend((case.end.variant() == Variant::Das).then(|| ruling.to_owned()));
    diagnostic.label("play goes on from here")
}
