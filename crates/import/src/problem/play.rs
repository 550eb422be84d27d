//! The options that take the first ply from the play.

use das_record::problem::{Genre, Provable, Stipulation, Turns};

/// `WhiteToPlay` takes the first half move from help play: `h#2` becomes `h#1.5`.
pub(super) fn without_first_ply(written: &str) -> Option<String> {
    let asked: Stipulation = written.parse().ok()?;
    let is_help = matches!(asked.genre(), Genre::Help | Genre::HelpSelf);
    let play = written.strip_suffix(&asked.moves().to_string())?;
    (is_help && asked.turns() == Turns::Alternate && !asked.has_half_move())
        .then(|| format!("{play}{}.5", asked.moves() - 1))
}

/// `PostKeyPlay` takes the key from direct and self play: `#3` becomes `#2`, after a defence.
pub(super) fn without_key(written: &str) -> Option<String> {
    let asked: Stipulation = written.parse().ok()?;
    let rest = asked.moves().checked_sub(1).filter(|&rest| rest > 0 && !asked.has_lines())?;
    Some(Provable::new(asked)?.with_moves(rest))
}
