//! Moves that are possible but for the King's safety.

use super::{
    Reason, Scene, Why,
    words::{
        Source::{Ruling, Stated},
        man_on, owned, rider_of,
    },
};
use crate::{Bits, Coord, Kind, Move, Position, Role, Rules, Square};

impl<R: Rules> Scene<'_, R> {
    pub fn exposure(&self, candidate: Move) -> Why {
        let (us, after) = (self.us(), self.now.after(candidate));
        let king = after.king(us);
        let attackers = after.attackers(king, !us, after.occupied());
        let remaining = attackers & self.now.checkers();
        let in_check = format!("would leave {us}'s King in check");
        let why = if candidate.role == Role::King {
            let label =
                format!("{} is attacked by {}", R::coord(king), Self::all_owned(&after, attackers));
            let why =
                Why::new(Reason::KingAttacked, format!("would put {us}'s King in check"), label);
            self.with_answers(why.notes(self.how_attacked(&after, attackers, king)))
        } else if remaining.any() {
            let label = format!("the check from {} remains", Self::all_owned(&after, remaining));
            self.in_check(Why::new(Reason::CheckNotAnswered, in_check, label))
        } else if attackers.has(candidate.from) {
            self.freed_ship(candidate, in_check)
        } else {
            self.pin(candidate, attackers.first(), in_check)
        };
        why.show::<R>(attackers.squares().chain([king]))
    }

    pub fn pass_in_check(&self) -> Why {
        let summary = format!("would pass while {}'s King is in check", self.us());
        let label =
            format!("the check is from {}", Self::all_owned(&self.now, self.now.checkers()));
        self.in_check(Why::new(Reason::PassInCheck, summary, label))
    }

    /// Adds where the check came from, and what answers it.
    pub fn in_check(&self, why: Why) -> Why {
        let (king, checkers) = (self.now.king(self.us()), self.now.checkers());
        let kind = if checkers.rest().any() { "double check" } else { "check" };
        let given = self.last_step(|_| true).map(|step| {
            format!("{} gave {kind} to the King on {}", self.quote(&step), R::coord(king))
        });
        self.with_answers(why)
            .notes(given)
            .notes(self.how_attacked(&self.now, checkers, king))
            .show::<R>(checkers.squares().chain([king]))
    }

    fn with_answers(&self, why: Why) -> Why {
        let answers = self.legal_where(|_| self.now.is_check());
        why.offers(answers, |moves| format!("only {moves} answers the check"))
    }

    /// In Das, the rule by which each attacker reaches a square.
    pub fn how_attacked(
        &self,
        position: &Position<R>,
        attackers: R::Bits,
        target: Square,
    ) -> Vec<String> {
        let mut notes = Vec::new();
        for square in attackers.squares().filter(|_| R::DAS) {
            let Some(role) = position.man_at(square).map(|man| man.role()) else { continue };
            if R::coord(square).is_outside() {
                let rule = "a piece still outside attacks the squares that it could enter on";
                notes.push(self.cite(rule, "B3", Ruling));
            } else if role.is_loaded() && R::around(square).diagonal.has(target) {
                let rule = format!(
                    "the {} of a {role} attacks its four diagonal neighbours",
                    rider_of(role)
                );
                notes.push(self.cite(rule, "S5", Ruling));
                let ship_checks = R::around(square).straight.has(position.king(!self.us()));
                if role == Role::Frigate && ship_checks {
                    let rule = "it gives check even where the freed Ship would forbid it to leave";
                    notes.push(self.cite(rule, "S7", Ruling));
                }
            } else {
                notes.push(self.gait(role));
            }
        }
        notes.dedup();
        notes
    }

    fn freed_ship(&self, Move { from, to, .. }: Move, summary: String) -> Why {
        let (ship, king) = (R::coord(from), self.now.king(self.us()));
        let label = format!("the Pirate leaves its Frigate on {ship}");
        let freed = format!(
            "the Ship on {ship} would be {}'s again and attack the King on {}",
            !self.us(),
            R::coord(king)
        );
        let between = self
            .legal_where(|m| m.from == from && m.is_riders() && R::between(from, king).has(m.to));
        let why = Why::new(Reason::FreedShip, summary, label)
            .note(self.cite(freed, "S7", Ruling))
            .offers(between, |step| format!("{step} leaves between them"));
        self.with_sailing(why, from, to)
    }

    fn pin(&self, candidate: Move, pinner: Square, summary: String) -> Why {
        let (from, king) = (candidate.from, self.now.king(self.us()));
        let (at, around) = (R::coord(king), R::around(king));
        let line = if around.diagonal.has(pinner) {
            "the diagonal".to_owned()
        } else if !around.straight.has(pinner) {
            "a Knight line".to_owned()
        } else if R::coord(pinner).rank == at.rank {
            format!("rank {}", at.rank + 1)
        } else {
            format!("the {}-file", Coord::file_letter(at.file))
        };
        let attack =
            format!("{} would attack the King on {at} along {line}", owned(&self.now, pinner));
        let rule = if self.role_at(pinner) == Some(Role::Valkyrie) { "M3" } else { "E1" };
        let attack = self.cite(attack, rule, Stated);
        let runner = self.now.runner().filter(|&runner| R::between(king, pinner).has(runner));
        if let Some(runner) = runner.filter(|_| candidate.kind == Kind::EnPassant) {
            let label = format!("taking {} en passant opens {line}", man_on(&self.now, runner));
            return Why::new(Reason::EnPassantOpensLine, summary, label)
                .note(attack)
                .show::<R>([runner]);
        }
        let label =
            format!("{} is pinned by {}", man_on(&self.now, from), man_on(&self.now, pinner));
        let moves = self.legal_where(|legal| legal.from == from);
        Why::new(Reason::Pinned, summary, label)
            .note(attack)
            .offers(moves, |moves| format!("it can play only {moves}"))
    }
}
