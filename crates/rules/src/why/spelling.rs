//! Moves that are there to be made, but are written too vaguely or with the wrong S, T or F.

use super::{
    Reason, Scene, Why,
    words::{
        Source::{Ruling, Stated},
        a, list, man_on, owned,
    },
};
use crate::{Bits, Kind, Move, Role, Rules, San, Square, Written};

impl<R: Rules> Scene<'_, R> {
    pub fn ambiguous(&self, fits: &[Move]) -> Why {
        let castles = fits.iter().any(|fit| fit.kind == Kind::Castle);
        let men = fits.iter().map(|fit| match fit.kind {
            Kind::Castle => man_on(&self.now, fit.to),
            _ if fit.is_riders() => format!("the {} aboard on {}", fit.role, R::coord(fit.from)),
            _ => man_on(&self.now, fit.from),
        });
        let (label, rule) = if castles {
            let rule = "where both castlings have the same letter, the wing is named";
            (
                format!("the King can castle with {}", list(men, "or")),
                self.das_rule(rule, "N5", Stated),
            )
        } else {
            let rule = "the origin is given when another man of the same letter can make the move";
            (format!("it fits {}", list(men, "and")), self.das_rule(rule, "N4", Stated))
        };
        let candidates = self.spell(fits.iter().copied());
        let summary = format!("could be {}", list(candidates.clone(), "or"));
        Why { candidates, ..Why::new(Reason::Ambiguous, summary, label) }
            .notes(rule)
            .help("write the one that was played")
            .show::<R>(fits.iter().flat_map(|fit| [fit.from, fit.to]))
    }

    pub fn wrong_suffix(&self, san: &San, meant: Move) -> Why {
        let why = match *san {
            San::Move(written)
                if written.role.is_some_and(|role| role.is_loaded() && role != meant.role) =>
            {
                self.wrong_ship_letter(&written, meant)
            }
            San::Move(written) => self.wrong_pair(&written, meant),
            San::Castle { partner, .. } => self.wrong_partner(partner, meant),
            San::Null => return self.pass_in_check(),
        };
        self.spelled_right(why, meant)
    }

    /// A move of a Ship written with the letter of a loaded one, or the other way round.
    pub fn other_ship(&self, written: &Written) -> Option<Why> {
        written.role.filter(|role| role.has_hull())?;
        let mut meant = None;
        for role in [Role::Ship, Role::Transport, Role::Frigate] {
            self.now.each_fit(&Written { role: Some(role), ..*written }, |fit| meant = Some(fit));
        }
        meant.map(|meant| self.spelled_right(self.wrong_ship_letter(written, meant), meant))
    }

    fn spelled_right(&self, why: Why, meant: Move) -> Why {
        why.offers(self.spell([meant]), |meant| format!("if the position is right, write {meant}"))
            .show::<R>([meant.from, meant.to])
    }

    fn wrong_ship_letter(&self, written: &Written, meant: Move) -> Why {
        let summary = format!(
            "names {}, but the mover is {}",
            a(written.role.unwrap_or(Role::Ship)),
            a(meant.role)
        );
        let rule = "a loaded ship's move has the letter T or F, and only an empty Ship's has S";
        let rule = if written.role == Some(Role::Ship) || meant.role == Role::Ship {
            self.cite(rule, "N2", Stated)
        } else {
            self.pairs()
        };
        Why::new(Reason::WrongShipLetter, summary, self.cargo(meant.from)).note(rule)
    }

    fn wrong_pair(&self, written: &Written, meant: Move) -> Why {
        let named = written.pair.unwrap_or(Role::Transport);
        if let Some(formed) = self.now.pair_formed(meant) {
            let hull = if formed == Role::Transport { self.us() } else { !self.us() };
            let label = format!("the Ship on {} is {hull}'s", R::coord(meant.to));
            let summary = format!("forms {}, not {}", a(formed), a(named));
            Why::new(Reason::WrongPair, summary, label).note(self.pairs())
        } else if self.now.hulls().has(meant.to) && meant.kind != Kind::Castle {
            let whole = format!("any other man captures {} whole", owned(&self.now, meant.to));
            self.not_a_horse(meant.role).note(self.cite(whole, "S8", Ruling))
        } else {
            let summary = format!("says that it forms {}, but boards no Ship", a(named));
            let label = if meant.kind == Kind::Castle {
                "it is a castling".to_owned()
            } else {
                format!("there is no Ship on {}", R::coord(meant.to))
            };
            let rule = "only a move that ends with a horse boarding a Ship has the suffix T or F";
            Why::new(Reason::NoShipToBoard, summary, label).note(self.cite(rule, "N3", Stated))
        }
    }

    fn wrong_partner(&self, named: Option<Role>, meant: Move) -> Why {
        let [named, actual] =
            [named, self.role_at(meant.to)].map(|role| a(role.unwrap_or(Role::Rook)));
        let summary = format!("names {named}, but the partner is {actual}");
        Why::new(Reason::CastlingWrongPartner, summary, self.cargo(meant.to))
            .notes(self.since(meant.to))
            .note(self.cite("a castling is written as K and the partner's letter", "N5", Stated))
    }

    /// What a Ship carries.
    fn cargo(&self, square: Square) -> String {
        let (man, at) = (self.now.man_at(square), R::coord(square));
        match (man.and_then(|man| man.hull()), man.and_then(|man| man.rider())) {
            (Some(hull), Some(rider)) => {
                format!("{hull}'s Ship on {at} carries {}'s {rider}", self.us())
            }
            (Some(_), None) => format!("the Ship on {at} is empty"),
            _ => format!("there is no Ship on {at}"),
        }
    }

    fn pairs(&self) -> String {
        let rule = "a horse on a Ship of its own colour is a Transport, T, and on the other side's a Frigate, F";
        self.cite(rule, "S2", Stated)
    }
}
