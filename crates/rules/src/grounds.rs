//! The rulings on which a check mark or a capture mark rests.

use crate::{Bits, Kind, Mark, Notated, Position, Role, Rules};

impl<R: Rules> Position<R> {
    /// The ruling without which the move that led here might deserve the mark `claimed`.
    pub fn ruling_against(&self, claimed: Mark) -> Option<&'static str> {
        if !R::DAS {
            return None;
        }
        let (king, checkers) = (self.king(self.turn), self.checkers());
        let all_check = |men: R::Bits| (checkers & !men).is_empty();
        let threatens = |men: R::Bits, from_afar: &dyn Fn(_, _) -> bool| {
            let mut men = (men & self.them()).squares();
            men.any(|at| self.man_at(at).is_some_and(|man| from_afar(at, man)))
        };
        let leaps = |at, man: crate::Man| {
            man.rider().is_some_and(|horse| R::origins(!self.turn, horse, true, king).has(at))
        };
        let sees = |at, _| {
            let (around, open) = (R::around(king), R::between(king, at) & self.occupied());
            (around.straight | around.diagonal | around.valkyrie).has(at) && open.is_empty()
        };
        let inverted = self.of_role(Role::Elva) | self.of_role(Role::InvertedMagister);
        Some(match (claimed, self.mark()) {
            (Mark::None, _) if all_check(self.loaded() & R::around(king).diagonal) => {
                "a loaded ship attacks its four diagonal neighbours (rule S5, a ruling)"
            }
            (Mark::None, _) if all_check(!R::BOARD) => {
                "a piece still outside attacks the squares that it could enter on (rule B3, a ruling)"
            }
            (Mark::None, _) => return None,
            (_, Mark::None) if threatens(self.loaded(), &leaps) => {
                "a rider doesn't leap while aboard, so it gives no such check (rule S4, a ruling)"
            }
            (_, Mark::None) if threatens(inverted, &sees) => {
                "an inverted piece attacks nothing before its first move (rule M7, a ruling)"
            }
            (Mark::Check, Mark::Mate) if self.read_otherwise().has_legal_move() => {
                "a rider could answer the check under `S5=slide` (rule S5, a ruling)"
            }
            (Mark::Mate, Mark::Check) if !self.read_otherwise().has_legal_move() => {
                "it is mate under `S5=step`, the default (rule S5, a ruling)"
            }
            (Mark::Mate, Mark::Check) if self.legal_moves().iter().all(|it| it.is_riders()) => {
                "only a rider that leaves its Ship can answer the check (rule S5, a ruling)"
            }
            _ => return None,
        })
    }
}

impl Notated {
    /// Whether a horse boards an empty Ship of the other side, which looks like a capture.
    pub fn seizes_ship(&self) -> bool {
        self.pair == Some(Role::Frigate) && self.captured.is_none()
    }

    /// The ruling that decides whether it captures, if one does.
    pub fn ruling_on_capture(&self) -> Option<&'static str> {
        if self.seizes_ship() {
            Some("a horse boards an empty Ship, and can never capture it (rule S1, a ruling)")
        } else if self.captured.is_some_and(|man| man.role().is_loaded()) {
            Some("a man that is no horse captures a loaded ship whole (rule S8, a ruling)")
        } else if self.captured.is_some() && matches!(self.raw.kind, Kind::Change) {
            Some(
                "a rider that steps diagonally onto a loaded ship takes its rider (rule S6, a ruling)",
            )
        } else {
            None
        }
    }
}
