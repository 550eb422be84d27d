//! What a written move says, and the legal moves that it may mean.

use das_rules::{AnyPosition, Coord, Move, Role, San, Side, Unresolved, Written};

/// Neither a file nor a rank.
pub(super) const NOWHERE: Coord = Coord::new(Written::ANY, Written::ANY);

/// Where a move goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// The rank is [`Written::ANY`] in `gf`.
    Square(Coord),
    Castling(Option<Side>),
    /// `~`: every move, to whichever of a file and a rank is given.
    Any(Coord),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pattern {
    pub role: Option<Role>,
    /// The piece that may be meant in place of a pawn, in a list such as `Kd7/e7`.
    pub inherited: Option<Role>,
    pub from: Coord,
    pub capture: bool,
    pub goal: Goal,
    pub promotion: Option<Role>,
    /// In Das, the pair that the move forms, or the partner of a castling.
    pub suffix: Option<Role>,
}

fn covers(given: Coord, square: Coord) -> bool {
    [Written::ANY, square.file].contains(&given.file)
        && [Written::ANY, square.rank].contains(&given.rank)
}

impl Pattern {
    /// Whether it stands for all the moves that fit it.
    pub fn is_any(&self) -> bool {
        matches!(self.goal, Goal::Any(_))
    }

    /// Whether it is a bare `~`.
    pub fn is_anything(&self) -> bool {
        self.goal == Goal::Any(NOWHERE) && self.names_no_man()
    }

    fn names_no_man(&self) -> bool {
        self.role.is_none() && self.from == NOWHERE
    }

    /// It in English, with the parts that it has.
    pub fn san(&self) -> Option<San> {
        Some(match self.goal {
            Goal::Any(_) => return None,
            Goal::Castling(side) => San::Castle { side, partner: self.suffix },
            Goal::Square(to) => San::Move(Written {
                role: self.role.filter(|&role| role != Role::Pawn),
                from_file: self.from.file,
                from_rank: self.from.rank,
                to,
                capture: self.capture,
                promotion: self.promotion,
                pair: self.suffix,
            }),
        })
    }

    /// The legal moves that it may mean, a pawn's before an inherited piece's.
    pub fn fits(&self, position: &AnyPosition) -> Vec<Move> {
        if let Goal::Any(to) = self.goal {
            let fits = |legal: &Move| {
                let notated = position.notate(*legal);
                (self.names_no_man() || legal.role == self.role.unwrap_or(Role::Pawn))
                    && covers(self.from, notated.from)
                    && covers(to, notated.to)
                    && (!self.capture || position.man_on(notated.to).is_some())
            };
            return position.legal_moves().into_iter().filter(fits).collect();
        }
        let mut fits = match self.san().map(|san| position.resolve(&san)) {
            Some(Ok(legal)) => vec![legal],
            Some(Err(Unresolved::Ambiguous(all))) => all,
            _ => Vec::new(),
        };
        if let role @ Some(_) = self.inherited.filter(|&role| role != Role::Pawn) {
            fits.extend(Pattern { role, inherited: None, ..*self }.fits(position));
        }
        fits
    }
}
