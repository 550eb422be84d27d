//! The moves after which the side to move might be mated at once.
//!
//! The victim makes a plain move or a promotion, and the mater answers with one. For each answer,
//! this works out what the victim's move must do for it: bring the King, clear a square, fill a
//! flight or offer a capture. Whatever is in doubt counts in favour of the mate: the victim's move
//! blocks no line, captures no guard and frees no flight, and nothing parries the check. So no
//! move that allows a mate is left out. If the mater might make a move of another kind, or has a
//! man that is not modelled here, there is no bound.

use das_rules::{Bits, Color, Position, Role, Rules, Square};

use crate::candidates::{Worthwhile, ahead, posts};

/// With more men than this, the mater gets no bound.
const MAX_MEN: usize = 16;

/// The board with the victim's King lifted off it.
struct Siege<'a, R: Rules> {
    position: &'a Position<R>,
    mater: Color,
    king: Square,
    occupied: R::Bits,
    /// The victim's other men.
    victims: R::Bits,
    /// What the mater's sliders would see on an empty board.
    lines: R::Bits,
    /// The empty squares to which the King can step, until they are found worthwhile.
    steps: R::Bits,
    /// The squares of the King and its steps on which a check might be discovered.
    exposed: R::Bits,
    /// The men that might discover one.
    discoverers: R::Bits,
    worthwhile: Worthwhile<R::Bits>,
}

/// A man of the mater's that is to give the mate.
#[derive(Clone, Copy)]
struct Mover<B> {
    from: Square,
    /// Its role before the move.
    was: Role,
    /// Its role after the move.
    role: Role,
    /// What the other men guard.
    guarded: B,
}

pub(crate) fn worthwhile<R: Rules>(position: &Position<R>) -> Worthwhile<R::Bits> {
    let (mater, king) = (!position.turn(), position.king(position.turn()));
    if !is_modelled(position) {
        return Worthwhile::all();
    }
    let occupied = position.occupied() ^ R::Bits::of(king);
    let mut men = [(king, Role::King, R::Bits::EMPTY); MAX_MEN];
    let [mut once, mut twice, mut lines] = [R::Bits::EMPTY; 3];
    let mut count = 0;
    for at in position.them().squares() {
        let (Some(slot), Some(man)) = (men.get_mut(count), position.man_at(at)) else {
            return Worthwhile::all();
        };
        let (attacks, reach) = attacks::<R>(mater, man.role(), at, occupied);
        *slot = (at, man.role(), attacks);
        twice |= once & attacks;
        once |= attacks;
        lines |= reach;
        count += 1;
    }

    let steps = R::around(king).king & !once;
    let mut siege = Siege {
        position,
        mater,
        king,
        occupied,
        victims: position.us() ^ R::Bits::of(king),
        lines,
        steps: steps & !occupied,
        exposed: R::Bits::EMPTY,
        discoverers: R::Bits::EMPTY,
        // A capture by the King is always tried.
        worthwhile: Worthwhile { king_to: steps & position.them(), ..Worthwhile::none() },
    };
    siege.find_discoverers();
    for &(from, role, attacks) in &men[..count] {
        let mover = Mover { from, was: role, role, guarded: twice | once & !attacks };
        siege.try_man(mover, attacks);
    }
    siege.worthwhile
}

fn is_modelled<R: Rules>(position: &Position<R>) -> bool {
    let any_of =
        |roles: &[Role]| roles.iter().any(|&it| (position.of_role(it) & position.them()).any());
    let is_exotic = R::DAS
        && (any_of(&[Role::Elva, Role::InvertedMagister, Role::Transport, Role::Frigate])
            || position.hulls().any() && any_of(&[Role::Knight, Role::Amazon, Role::Centurion]));
    !is_exotic && position.castling_partners(!position.turn()).is_empty()
}

/// What a man attacks, and what it would if it is a slider and the board were empty.
#[inline(always)]
fn attacks<R: Rules>(
    color: Color,
    role: Role,
    at: Square,
    occupied: R::Bits,
) -> (R::Bits, R::Bits) {
    let straight = || Position::<R>::straight_from(at, occupied);
    let diagonal = || Position::<R>::diagonal_from(at, occupied);
    let reach = posts::<R>(!color, role, at) & R::BOARD;
    match role {
        Role::Bishop | Role::Magister => (diagonal(), reach),
        Role::Rook | Role::Ship => (straight(), reach),
        Role::Queen => (straight() | diagonal(), reach),
        Role::Valkyrie if R::DAS => (Position::<R>::valkyrie_from(at, occupied), reach),
        _ => (reach, R::Bits::EMPTY),
    }
}

impl<R: Rules> Siege<'_, R> {
    #[inline(always)]
    fn find_discoverers(&mut self) {
        for king in ((self.steps | R::Bits::of(self.king)) & self.lines).squares() {
            for slider in self.position.sliders_on(king, self.mater).squares() {
                let own = R::between(king, slider) & self.position.them();
                if own.any() && own.rest().is_empty() {
                    self.exposed |= R::Bits::of(king);
                    self.discoverers |= own;
                }
            }
        }
    }

    /// Tries every move that a man has, or that one move of the victim's could give it.
    #[inline(always)]
    fn try_man(&mut self, mover: Mover<R::Bits>, attacks: R::Bits) {
        let Mover { from, role, .. } = mover;
        let (own, reach) = (self.position.them(), posts::<R>(!self.mater, role, from));
        let (now, ever) = match role {
            Role::Pawn => {
                let ahead = ahead::<R>(self.mater, from);
                (attacks & self.victims | ahead & !self.occupied, attacks | ahead & !own)
            }
            Role::Magister if R::DAS => {
                let straight = R::around(from).straight;
                (attacks & !own | straight, reach | straight)
            }
            _ => (attacks & !own, reach & R::BOARD),
        };
        if role == Role::Pawn && (ever & R::rank(R::home_rank(!self.mater))).any() {
            for &role in R::PROMOTIONS {
                // The Queen attacks all that these do.
                if !matches!(role, Role::Rook | Role::Bishop | Role::Ship | Role::Magister) {
                    self.try_moves(Mover { role, ..mover }, now, ever);
                }
            }
        } else {
            self.try_moves(mover, now, ever);
        }
    }

    /// `now` holds the mover's targets if the King steps, and `ever` if another man moves.
    #[inline(always)]
    fn try_moves(&mut self, mover: Mover<R::Bits>, now: R::Bits, ever: R::Bits) {
        let exposed = self.exposed & R::Bits::all_if(self.discoverers.has(mover.from));
        if mover.role == Role::King && exposed.is_empty() {
            return;
        }
        let (mater, lines, victims) = (self.mater, self.lines, self.victims);
        let checks =
            |king| posts::<R>(mater, mover.role, king) | R::Bits::all_if(exposed.has(king));
        // The flights that no other man guards, and those of them that no man can come to see.
        let flights = |king, to| {
            let flights = R::around(king).king & !mover.guarded & (!victims | R::Bits::of(to));
            (flights, flights & !lines & !posts::<R>(!mater, mover.role, to))
        };
        for king in self.steps.squares() {
            for to in (now & checks(king)).squares() {
                let (flights, free) = flights(king, to);
                if free.is_empty() && self.is_net(mover, to, flights | R::Bits::of(king)) {
                    self.steps ^= R::Bits::of(king);
                    self.worthwhile.king_to |= R::Bits::of(king);
                    break;
                }
            }
        }
        for to in (ever & checks(self.king)).squares() {
            let (flights, free) = flights(self.king, to);
            if free.rest().is_empty() {
                self.add_help_for(mover, to, flights);
            }
        }
    }

    /// Whether all of `squares` are attacked after the mover's move alone.
    #[inline(never)]
    fn is_net(&self, mover: Mover<R::Bits>, to: Square, squares: R::Bits) -> bool {
        squares.squares().all(|square| self.obstacles(mover, to, square).is_none())
    }

    /// Notes what a man other than the King must do so that a move mates.
    #[inline(never)]
    fn add_help_for(&mut self, mover: Mover<R::Bits>, to: Square, flights: R::Bits) {
        let (target, all) = (R::Bits::of(to), !R::Bits::EMPTY);
        // The victim's move must start on `starts` and end on `ends`.
        let (mut starts, mut ends) = (all, all);
        let is_push = mover.was == Role::Pawn && R::around(mover.from).straight.has(to);
        let mut path = R::between(mover.from, to) & R::Bits::all_if(!mover.was.is_horse());
        path = (path | target & R::Bits::all_if(is_push)) & self.position.occupied();
        if path.any() {
            starts = path & self.victims & R::Bits::all_if(path.rest().is_empty());
        }
        if self.position.them().has(to)
            || mover.was == Role::Pawn && !is_push && !self.victims.has(to)
        {
            ends = target;
        }
        starts &= self.obstacles(mover, to, self.king).unwrap_or(all);

        let mut choice = None;
        for flight in flights.squares() {
            if starts.is_empty() || ends.is_empty() {
                return;
            }
            let Some(obstacles) = self.obstacles(mover, to, flight) else { continue };
            let filled = R::Bits::of(flight) & !target;
            if (obstacles & starts).is_empty() {
                ends &= filled;
            } else {
                choice = Some((obstacles, filled));
            }
        }
        if starts.is_empty() {
            return;
        }
        let (from, to) = match choice {
            _ if ends != all => (R::Bits::EMPTY, ends),
            _ if starts != all => (starts, R::Bits::EMPTY),
            Some(either) => either,
            None => (all, all),
        };
        self.worthwhile.from |= from;
        self.worthwhile.to |= to;
    }

    /// `None` if a square is attacked along a line or by the mover once it stands on `to`;
    /// else the victim's men that each could make it so by leaving.
    #[inline(always)]
    fn obstacles(&self, mover: Mover<R::Bits>, to: Square, square: Square) -> Option<R::Bits> {
        let (source, target) = (R::Bits::of(mover.from), R::Bits::of(to));
        let mut attackers = self.position.sliders_on(square, self.mater) & !source & !target;
        if posts::<R>(self.mater, mover.role, square).has(to) {
            if mover.role.is_horse() {
                return None;
            }
            attackers |= target;
        }
        let (occupied, mut obstacles) = (self.occupied ^ source | target, R::Bits::EMPTY);
        for attacker in attackers.squares() {
            let blockers = R::between(square, attacker) & occupied;
            if blockers.is_empty() {
                return None;
            }
            obstacles |= blockers & R::Bits::all_if(blockers.rest().is_empty());
        }
        Some(obstacles & self.victims & !target)
    }
}
