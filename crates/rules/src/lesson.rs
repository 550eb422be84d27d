//! Men that are set up to teach a move, and need no Kings.

use std::ops::ControlFlow::Continue;

use crate::{Chess, Color, Coord, Das, Man, Position, Role, Rules, Setup, Variant};

impl Setup {
    /// Whether a side has no King.
    pub fn lacks_king(&self) -> bool {
        let has_king = |color| self.men.iter().any(|&(_, man)| man == Man::new(color, Role::King));
        !Color::ALL.into_iter().all(has_king)
    }

    /// Whether its board has a square.
    pub fn has(&self, at: Coord) -> bool {
        if self.size == Variant::Das.size() {
            Das::square(at).is_some()
        } else {
            Chess::square(at).is_some()
        }
    }

    /// Where the man on a square can go if checks are left aside; `None` if there is no man, or if
    /// any stands where it never can.
    pub fn targets(&self, from: Coord) -> Option<Vec<Coord>> {
        if self.size == Variant::Das.size() {
            targets::<Das>(self, from)
        } else {
            targets::<Chess>(self, from)
        }
    }
}

fn targets<R: Rules>(setup: &Setup, from: Coord) -> Option<Vec<Coord>> {
    let (man, mut targets) = (setup.man_at(from)?, Vec::new());
    let position =
        Position::<R>::placed(&Setup { turn: man.color(), ..setup.clone() }, false).ok()?;
    let _ = position.each_move_of(R::square(from)?, man, R::BOARD, |it| {
        targets.push(R::coord(it.to));
        Continue(())
    });
    Some(targets)
}
