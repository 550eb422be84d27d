//! A problem's solution: as a problemist prints it, as a record, and as JSON.

pub mod json;
mod layout;
mod record;
mod row;
mod step;
mod text;

pub use das_record::problem::Solved;
use das_record::{Game, Tree, problem::Genre};
pub use record::record;
pub use row::{Part, Row, Term};
pub use text::{keys, play};

use self::{layout::Layout, step::Step};

/// A problem's own solution, in the order of print. `None` if it has no moves, or reads better as
/// a game does, as a puzzle or a study. `is_solvers` says that [`record`] has made it.
pub fn printed(game: &Game, is_solvers: bool) -> Option<Vec<Row>> {
    let claim =
        game.claim.as_ref().filter(|it| (is_solvers || !it.is_puzzle) && !it.has_setup_move)?;
    let is_game = |genre| matches!(genre, Genre::Win | Genre::Draw | Genre::ProofGame);
    let asked = claim.stipulation.filter(|asked| !is_game(asked.genre()))?;
    let is_defence = |ply: usize| !asked.has_lines() && (ply % 2 == 1) != claim.defender_starts;
    let reading = step::Reading { is_defence: &is_defence, has_every_threat: is_solvers };
    let mut root = step::read(&Tree::of(game)?, Tree::ROOT, 0, &reading)
        .filter(|root| !root.next.is_empty())?;
    if is_solvers && !claim.defender_starts {
        step::keep_thematic(&mut root.next, asked);
    }
    let mut layout = Layout::new(game.start?, asked, game.letters());
    layout.comments(&root);
    match claim.defender_starts {
        true => layout.sections(&[Step { next: root.next, ..Step::default() }]),
        false => layout.sections(&root.next),
    }
    Some(layout.rows)
}
