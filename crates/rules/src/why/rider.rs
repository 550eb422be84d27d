//! What stops a rider from leaving its Ship (S4 to S6).

use super::{
    Reason, Scene, Why,
    mover::{Attempt, lettered},
    words::{
        Source::{Ruling, Stated},
        man_on, owned,
    },
};
use crate::{Bits, Kind, Role, Rules, Square};

impl<R: Rules> Scene<'_, R> {
    pub fn riders_way(&self, attempt: Attempt) -> Result<Kind, Why> {
        let Attempt { from, to, .. } = attempt;
        if self.now.riders_targets(from).has(to) {
            return Ok(if self.now.hulls().has(to) { Kind::Change } else { Kind::Leave });
        }
        let blockers = R::between(from, to) & self.now.occupied();
        let why = match blockers.squares().min_by_key(|square| square.0.abs_diff(from.0)) {
            _ if !self.now.riders_reach(from).has(to) => self.no_step(attempt),
            Some(blocker) => {
                let rule = "under `S5=slide` a rider goes straight over empty squares only";
                self.blocked(from, blocker).note(self.cite(rule, "S5", Ruling)).show::<R>([blocker])
            }
            None => self.faulty_step(attempt),
        };
        Err(self.with_sailing(why, from, to))
    }

    /// Adds the help that the pair can go where its rider cannot.
    pub fn with_sailing(&self, why: Why, from: Square, to: Square) -> Why {
        let Some(pair) = self.role_at(from) else { return why };
        let whole = self.legal_where(|m| (m.from, m.to, m.kind) == (from, to, Kind::Plain));
        why.offers(whole, |whole| format!("{whole} moves the whole {pair}"))
    }

    fn no_step(&self, Attempt { from, to, role, .. }: Attempt) -> Why {
        let label = format!("the {role} is aboard {}", man_on(&self.now, from));
        let why = if R::origins(self.us(), role, false, to).has(from) {
            Why::new(Reason::RiderLeaps, "would be a leap from aboard a Ship", label)
                .note(self.cite("a rider doesn't leap while aboard", "S4", Ruling))
        } else {
            let rule = if R::around(from).straight.has(to) {
                self.cite("a rider's straight step is one square", "S5", Ruling)
            } else {
                let rule = "a rider leaves straight, or one square diagonally by capturing";
                self.cite(rule, "S5", Stated)
            };
            Why::new(Reason::RiderTooFar, "is too far for a rider", label).note(rule)
        };
        let boarding = self.last_step(|step| {
            step.before.turn() == self.us() && step.played.boards() && step.played.role == role
        });
        let is_only = lettered(&self.now, self.us(), Some(role)).rest().is_empty();
        let boarding = boarding.filter(|step| is_only || step.played.to == from);
        why.notes(boarding.map(|step| format!("it boarded at {}", self.quote(&step))))
    }

    fn faulty_step(&self, Attempt { from, to, role, .. }: Attempt) -> Why {
        let rider = format!("the {role} aboard on {}", R::coord(from));
        let steps = "a rider leaves straight without capturing, or diagonally only by capturing";
        let steps = self.cite(steps, "S5", Stated);
        if let Err(why) = self.free_berth(to) {
            why
        } else if self.role_at(to) == Some(Role::Ship) {
            let summary = "would step diagonally onto an empty Ship";
            let label = format!("{rider} cannot change to the Ship on {}", R::coord(to));
            let rule = "a rider changes to an empty Ship only by a straight step";
            Why::new(Reason::RiderChangesDiagonally, summary, label)
                .note(self.cite(rule, "S6", Ruling))
        } else if self.now.us().has(to) {
            self.own_man(to).note(steps)
        } else if self.now.them().has(to) {
            let summary = "would capture with a rider's straight step";
            let label = format!("{rider} cannot take {}", owned(&self.now, to));
            Why::new(Reason::RiderCapturesStraight, summary, label).note(steps)
        } else {
            let summary = "would be a rider's diagonal step without a capture";
            let label = format!("{rider} has nothing to take on {}", R::coord(to));
            Why::new(Reason::RiderMustCapture, summary, label).note(steps)
        }
    }
}
