//! Moves that name a square or a man that isn't there.

use super::{
    Reason, Scene, Why,
    mover::lettered,
    scene::Step,
    words::{
        Source::{Ruling, Stated},
        a, list, man_on, owned, the,
    },
};
use crate::{Bits, Coord, Position, Role, Rules, San, Written};

impl<R: Rules> Scene<'_, R> {
    /// A piece or a square that this game doesn't have.
    pub fn foreign(&self, san: &San) -> Option<Why> {
        let game = self.now.variant();
        let hint =
            || "if this is a game of Das chess, give it the tag [Variant \"Das\"]".to_owned();
        let lacking = |what: String| {
            let summary = format!("names something that {game} doesn't have");
            Why::new(Reason::NotInThisGame, summary, format!("{what} belongs to Das chess"))
                .help(hint())
        };
        let written = match *san {
            San::Castle { partner: Some(role), .. } if !R::DAS => {
                let why = lacking(format!("castling written as K{}", role.letter()));
                return Some(why.note(format!("in {game} castling is written O-O or O-O-O")));
            }
            San::Move(written) => written,
            _ => return None,
        };
        let mut roles = [written.role, written.pair].into_iter().flatten();
        if let Some(role) = roles.find(|role| !R::DAS && !role.is_orthodox()) {
            return Some(lacking(the(role)));
        }
        if R::DAS && written.to.is_outside() {
            let label = format!("{} is not a square of the board", written.to);
            let why = Why::new(Reason::NoSuchSquare, "would leave the board", label)
                .note(self.cite("nothing moves back outside", "B3", Stated));
            return Some(why.notes([self.cite(
                "a piece still outside cannot be captured",
                "B3",
                Ruling,
            )]));
        }
        let places = [(written.to.file, written.to.rank), (written.from_file, written.from_rank)];
        let (file, rank) =
            places.into_iter().find(|&(file, rank)| (R::file(file) & R::rank(rank)).is_empty())?;
        let last = Coord::new(R::SIZE - 1, R::SIZE - 1);
        let label = match (file, rank) {
            (Written::ANY, _) => format!("there is no rank {}", u32::from(rank) + 1),
            (_, Written::ANY) => format!("there is no {}-file", Coord::file_letter(file)),
            _ => format!("there is no square {}", Coord::new(file, rank)),
        };
        let why = Why::new(Reason::NoSuchSquare, "names a place that is not on the board", label);
        let board = format!("the board of {game} runs from a1 to {last}");
        Some(why.note(self.cite(board, "B1", Stated)).helps((!R::DAS).then(hint)))
    }

    /// No man of ours has the letter and the origin.
    pub fn absent(&self, written: &Written) -> Why {
        let (us, role) = (self.us(), written.letter());
        let name = role.map_or("man", Role::name);
        let elsewhere = lettered(&self.now, us, role);
        let within = written.origins::<R>() | R::Bits::all_if(elsewhere.is_empty());
        let named = |position: &Position<R>| lettered(position, us, role) & within;
        let gone =
            self.last_step(|step| named(&step.before).any() && named(&step.after).is_empty());
        let fate = gone.map(|step| self.fate(&step, named(&step.before), role));
        let rule = self.das_rule("a move names its mover, by letter and origin", "N1", Stated);
        if elsewhere.is_empty() {
            let summary = format!("names a man that {us} doesn't have");
            return Why::new(Reason::NoSuchMan, summary, format!("{us} has no {name}"))
                .notes(fate)
                .notes(rule);
        }
        let place = match (written.from(), written.from_file, written.from_rank) {
            (Some(from), ..) => from.to_string(),
            (_, Written::ANY, Written::ANY) => {
                format!("the {}-file", Coord::file_letter(written.to.file))
            }
            (_, Written::ANY, rank) if within == R::rank(rank) => format!("rank {}", rank + 1),
            (_, Written::ANY, rank) => Coord::new(written.to.file, rank).to_string(),
            (_, file, _) => format!("the {}-file", Coord::file_letter(file)),
        };
        let occupant = written.from().and_then(R::square).filter(|&at| self.now.occupied().has(at));
        let shown = elsewhere & R::Bits::all_if(role.is_some_and(|role| role != Role::Pawn));
        let squares = list(shown.squares().map(|square| R::coord(square).to_string()), "and");
        let stands = if shown.rest().any() { "s stand" } else { " stands" };
        let reaching = self.legal_where(|legal| {
            R::coord(legal.to) == written.to
                && elsewhere.has(legal.from)
                && role == Some(legal.role)
        });
        let summary = format!("finds no {name} of {us}'s on {place}");
        Why::new(Reason::NotOnOrigin, summary, format!("{us} has no {name} there"))
            .notes(occupant.map(|at| format!("the man there is {}", owned(&self.now, at))))
            .notes(shown.any().then(|| format!("{us}'s {name}{stands} on {squares}")))
            .notes(fate)
            .notes(rule)
            .offers(reaching, |moves| format!("{moves} goes to {}", written.to))
            .show::<R>(shown.squares().chain(occupant).chain(R::square(written.to)))
    }

    /// What a move did to the last of the men that would have fitted.
    fn fate(&self, step: &Step<R>, men: R::Bits, role: Option<Role>) -> String {
        let (square, played, at) = (men.first(), step.played, self.quote(step));
        let man = match role {
            Some(role) if role.is_horse() => format!("the {role} on {}", R::coord(square)),
            _ => man_on(&step.before, square),
        };
        if role == Some(Role::Ship) && played.boards() && played.to == square {
            self.cite(format!("{man} was boarded at {at}"), "S2", Stated)
        } else if step.before.turn() != self.us() {
            let verb = if played.boards() && !role.is_some_and(Role::is_horse) {
                "lost its rider"
            } else {
                "was captured"
            };
            format!("{man} {verb} at {at}")
        } else if played.is_riders() && role.is_none_or(Role::is_loaded) {
            self.cite(format!("the rider left {man} at {at}"), "S5", Stated)
        } else if let Some(piece) = played.promotion() {
            format!("{man} became {} at {at}", a(piece))
        } else if matches!(role, Some(Role::Elva | Role::InvertedMagister)) {
            let upright = played.role.upright();
            self.cite(format!("{man} became an ordinary {upright} at {at}"), "M7", Stated)
        } else {
            // In a castling the partner leaves its square too.
            let partner = step.before.man_at(square).filter(|_| square != played.from);
            let mover = partner.map_or(played.role, |man| man.role());
            format!("{} left {} at {at}", the(mover), R::coord(square))
        }
    }
}
