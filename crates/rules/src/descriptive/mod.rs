//! English descriptive notation: what a move such as `QN-Q2` or `BPxP` says, and what fits it.

mod spelling;

use crate::{Bits, Color, Coord, Kind, Move, Position, Role, Rules, Side, Square, Written};

/// A square, or as much of one as is said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// One bit for each file that it may be on: `B` names both c and f.
    pub files: u8,
    /// From 0, counted from the mover's side of the board.
    pub rank: Option<u8>,
}

/// A man as a move names it: `R`, `QR`, `KBP` or `N(4)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Named {
    /// Its kind.
    pub role: Role,
    /// Whether it is the King's or the Queen's Rook, Knight or Bishop.
    pub wing: Option<Side>,
    /// Where it stands.
    pub place: Place,
}

/// What a move goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A square.
    Square(Place),
    /// The man that it takes.
    Man(Named),
}

/// What a move in descriptive notation says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Described {
    /// The man that moves.
    pub mover: Named,
    /// Where it goes.
    pub target: Target,
    /// Whether it is written as a capture.
    pub capture: bool,
    /// What a pawn becomes.
    pub promotion: Option<Role>,
    /// Whether it is marked `e.p.`
    pub en_passant: bool,
    /// Whether it is marked as check or mate.
    pub check: bool,
}

impl Place {
    /// Nothing is said.
    pub const ANYWHERE: Place = Place { files: u8::MAX, rank: None };

    /// The files of a piece on one wing or on both. The King's and the Queen's have no wing.
    pub fn files_of(role: Role, wing: Option<Side>) -> u8 {
        let pair: u8 = match role {
            Role::Rook => 0b1000_0001,
            Role::Knight => 0b0100_0010,
            Role::Bishop => 0b0010_0100,
            Role::Queen => 0b0000_1000,
            _ => 0b0001_0000,
        };
        pair & wing.map_or(0xff, |wing| if wing == Side::Queen { 0x0f } else { 0xf0 })
    }

    fn holds(self, at: Coord, mover: Color) -> bool {
        u32::from(self.files) >> at.file & 1 == 1
            && self.rank.is_none_or(|rank| seen_by(mover, rank) == at.rank)
    }
}

/// Turns a rank of the board into a player's own, and back.
fn seen_by(player: Color, rank: u8) -> u8 {
    player.pick(rank, 7_u8.saturating_sub(rank))
}

/// A position, and the moves that led to it as far as they are known.
struct Scene<'a, R: Rules> {
    position: &'a Position<R>,
    line: &'a [Move],
}

impl Described {
    /// The legal moves that fit. `line` led to the position, and tells the King's Rook from the
    /// Queen's. A mark narrows the choice, but a wrong one rules nothing out.
    pub fn fits<R: Rules>(&self, position: &Position<R>, line: &[Move]) -> Vec<Move> {
        let scene = Scene { position, line };
        scene.narrow(self, &scene.moves_of(self.mover.role, self.promotion))
    }

    /// The same move without `K` or `Q` before a piece.
    #[must_use]
    pub fn without_wings(mut self) -> Described {
        self.mover.wing = None;
        if let Target::Man(man) = &mut self.target {
            man.wing = None;
        }
        self
    }

    /// What it may mean in algebraic terms, to explain why nothing fits. Targets that lie on the
    /// mover's lines leave the others out, and a capture has no others.
    pub fn meanings<R: Rules>(&self, position: &Position<R>, line: &[Move]) -> Vec<Written> {
        let (scene, us) = (Scene { position, line }, position.turn());
        let Named { role, place, .. } = self.mover;
        let mut targets = Vec::from_iter(R::BOARD.squares().filter(|&to| match self.target {
            Target::Square(square) => square.holds(R::coord(to), us),
            Target::Man(man) => position.them().has(to) && scene.names(man, to),
        }));
        let is_in_line = |&to: &Square| {
            let men = R::origins(us, role, self.capture, to) & position.of_role(role);
            (men & position.us()).squares().any(|from| scene.names(self.mover, from))
        };
        if matches!(self.target, Target::Man(_)) || targets.iter().any(is_in_line) {
            targets.retain(is_in_line);
        }
        let written = |to| Written {
            role: (role != Role::Pawn).then_some(role),
            from_file: match place.files.is_power_of_two() {
                true => place.files.trailing_zeros() as u8,
                false => Written::ANY,
            },
            from_rank: place.rank.map_or(Written::ANY, |rank| seen_by(us, rank)),
            to: R::coord(to),
            capture: self.capture,
            promotion: self.promotion,
            pair: None,
        };
        targets.into_iter().map(written).collect()
    }
}

impl<R: Rules> Scene<'_, R> {
    fn moves_of(&self, role: Role, promotion: Option<Role>) -> Vec<Move> {
        let anywhere = Written::bare(Some(role), Coord::new(Written::ANY, Written::ANY));
        let anywhere = Written { capture: true, promotion, ..anywhere };
        let mut moves = Vec::with_capacity(32);
        self.position.each_fit(&anywhere, |legal| moves.push(legal));
        moves
    }

    fn narrow(&self, said: &Described, moves: &[Move]) -> Vec<Move> {
        let position = self.position;
        let has_right_sign = |legal: &Move| self.victim(*legal).is_some() == said.capture;
        let fits = |legal: &Move| {
            let reaches = match said.target {
                Target::Square(square) => {
                    square.holds(R::coord(legal.to), position.turn())
                        && (legal.role != Role::Pawn || has_right_sign(legal))
                }
                Target::Man(man) => self.victim(*legal).is_some_and(|at| self.names(man, at)),
            };
            reaches && self.names(said.mover, legal.from)
        };
        let mut found = Vec::from_iter(moves.iter().copied().filter(fits));
        let mut prefer = |test: &dyn Fn(&Move) -> bool| {
            if found.len() > 1 && found.iter().any(test) {
                found.retain(test);
            }
        };
        prefer(&has_right_sign);
        prefer(&|legal| said.en_passant && legal.kind == Kind::EnPassant);
        prefer(&|legal| said.check && position.after(*legal).is_check());
        found
    }

    /// Where the man stands that a move takes.
    fn victim(&self, legal: Move) -> Option<Square> {
        match legal.kind {
            Kind::EnPassant => self.position.runner(),
            _ => self.position.them().has(legal.to).then_some(legal.to),
        }
    }

    fn names(&self, named: Named, square: Square) -> bool {
        self.position.of_role(named.role).has(square)
            && named.place.holds(R::coord(square), self.position.turn())
            && named.wing.is_none_or(|wing| self.is_of_wing(square, wing))
    }

    /// Some books keep a piece's name all game, and others go by where it stands now. Where the
    /// two differ, both pieces fit, so that neither is taken in silence.
    fn is_of_wing(&self, square: Square, wing: Side) -> bool {
        let Some(man) = self.position.man_at(square) else { return false };
        if man.role() == Role::Bishop {
            let is_queens = R::coord(square).is_dark() == (man.color() == Color::White);
            return is_queens == (wing == Side::Queen);
        }
        let twins = self.position.of_role(man.role()) & self.position.of_color(man.color());
        let is_outermost = |man: Square, file: &dyn Fn(Square) -> u8| {
            let mut others = twins.squares().filter(|&other| other != man);
            others.all(|other| match wing {
                Side::Queen => file(man) < file(other),
                Side::King => file(man) > file(other),
            })
        };
        let is_named = |man| {
            is_outermost(man, &|now| R::coord(now).file)
                || is_outermost(man, &|now| R::coord(self.home(now)).file)
        };
        is_named(square) || !twins.squares().any(is_named)
    }

    /// Where the piece on a square stood when the line began.
    fn home(&self, mut square: Square) -> Square {
        let mut mover = self.position.turn();
        for played in self.line.iter().rev() {
            mover = !mover;
            if played.kind == Kind::Castle {
                let wing = Side::of(played.from, played.to);
                if square == Position::<R>::castled_squares(mover, wing).1 {
                    square = played.to;
                }
            } else if played.kind != Kind::Null && square == played.to {
                square = played.from;
            }
        }
        square
    }
}
