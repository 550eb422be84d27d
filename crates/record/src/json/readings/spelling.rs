//! How programs spell times and scores.

use std::borrow::Cow;

/// The name and value of each `[%name value]`.
pub(super) fn commands(comment: &str) -> impl Iterator<Item = (&str, &str)> {
    comment.split('[').skip(1).filter_map(|rest| {
        rest.strip_prefix('%')?.split_once(']')?.0.trim_start().split_once(char::is_whitespace)
    })
}

/// A value without the breaks that filling put beside its punctuation. A space between two digits
/// may part two numbers, so it stays.
fn joined(value: &str) -> Cow<'_, str> {
    let value = value.trim();
    if !value.contains(char::is_whitespace) {
        return Cow::Borrowed(value);
    }
    let is_digit = |character: char| character.is_ascii_digit();
    Cow::Owned(value.split_whitespace().fold(String::new(), |mut whole, piece| {
        if whole.ends_with(is_digit) && piece.starts_with(is_digit) {
            whole.push(' ');
        }
        whole + piece
    }))
}

/// Digits, perhaps with a decimal point.
pub(super) fn unsigned(text: &str) -> Option<f64> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    text.parse().ok().filter(|_| is_plain)
}

/// The value of `[%clk]` or `[%emt]`.
#[derive(Clone, Copy)]
pub(super) enum Time {
    /// `1:02:03`, `2:03.4` or `3`.
    Seconds(f64),
    /// `1:30`, which is 90 seconds or 90 minutes.
    Short(f64),
}

impl Time {
    pub(super) fn read(value: &str) -> Option<Time> {
        let value = joined(value);
        let (total, parts) = value.split(':').try_fold((0.0, 0), |(total, parts), part| {
            // Only the first part has no larger unit to carry into.
            let count = unsigned(part).filter(|&count| parts == 0 || count < 60.0)?;
            (parts < 3).then_some((total * 60.0 + count, parts + 1))
        })?;
        let is_short = parts == 2 && total > 0.0 && !value.contains('.');
        Some(if is_short { Time::Short(total) } else { Time::Seconds(total) })
    }
}

/// An evaluation.
#[derive(Clone, Copy)]
pub(super) enum Score {
    /// `0.31`, `0.31,20` or `0.31/20`.
    Pawns(f64),
    /// `31,20`.
    Centipawns(f64),
    /// `31`, which is either.
    Whole(f64),
    /// `#-3` or `-#3`, in moves.
    Mate(i32),
}

impl Score {
    /// From here up, ChessBase's centipawns are a code for a mate.
    const MATE_CODES: f64 = 30_000.0;

    /// Reads the value of `[%eval]`.
    pub(super) fn read(value: &str) -> Option<Score> {
        let value = joined(value);
        // Before a slash, a comma is a decimal one.
        let (score, depth) = match (value.split_once('/'), value.split_once(',')) {
            (Some((score, _)), _) => (Cow::Owned(score.replace(',', ".")), None),
            (None, Some((score, depth))) => (Cow::Borrowed(score), Some(depth)),
            (None, None) => (Cow::Borrowed(&*value), None),
        };
        if let Some((sign, moves)) = score.split_once('#') {
            let moves = format!("{sign}{moves}").parse().ok();
            return moves.filter(|_| sign.len() < 2).map(Score::Mate);
        }
        let number: f64 = score.parse().ok()?;
        match depth {
            _ if score.contains('.') => Some(Score::Pawns(number)),
            None => Some(Score::Whole(number)),
            // As in `0,05`, which has no depth but a decimal comma.
            Some(depth) if depth.len() > 1 && depth.starts_with('0') => None,
            Some(_) => (number.abs() < Score::MATE_CODES).then_some(Score::Centipawns(number)),
        }
    }
}

/// The comment of Cute Chess and fastchess: `+0.31/20 0.95s`, and perhaps more after commas.
pub(super) struct EngineReport {
    /// In the mover's view.
    pub(super) score: Option<Score>,
    pub(super) taken: f64,
    /// From `tl=9.5s`.
    pub(super) left: Option<f64>,
}

impl EngineReport {
    /// Other programs write White's view in much the same way, but without the `+` or the `s`.
    pub(super) fn read(comment: &str) -> Option<EngineReport> {
        let comment = comment.trim_start();
        if !comment.starts_with(['+', '-', '0']) {
            return None;
        }
        let seconds = |text: &str| unsigned(text.trim().strip_suffix('s')?);
        let mut fields = comment.split(',');
        let (search, time) = fields.next()?.split_once(char::is_whitespace)?;
        let (score, depth) = search.split_once('/')?;
        depth.parse::<u32>().ok()?;
        let (sign, size) = match score.split_at_checked(1)? {
            ("+", size) => (1, size),
            ("-", size) => (-1, size),
            _ => (0, score),
        };
        let score = match size.strip_prefix('M') {
            // The count is of plies, so it is odd just when the mover mates.
            Some(plies) => {
                let plies = i32::from(plies.parse::<u16>().ok()?);
                ((plies % 2 == 1) == (sign == 1)).then_some(Score::Mate(sign * ((plies + 1) / 2)))
            }
            None => {
                let pawns = unsigned(size).filter(|&pawns| sign != 0 || pawns == 0.0)?;
                size.contains('.').then_some(Score::Pawns(f64::from(sign) * pawns))
            }
        };
        let left = fields.find_map(|field| seconds(field.trim().strip_prefix("tl=")?));
        Some(EngineReport { score, taken: seconds(time)?, left })
    }
}
