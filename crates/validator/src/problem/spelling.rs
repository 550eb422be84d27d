//! Lines of a problem in the words of a diagnostic.

use das_record::{
    Game,
    problem::{Claim, Numbering},
};
use das_rules::{AnyPosition, Letters, Move};

#[derive(Clone, Copy)]
pub(super) struct Speller {
    pub start: AnyPosition,
    pub numbering: Numbering,
    letters: &'static Letters,
    pub has_lines: bool,
    /// In battle play a null move carries a threat at this ply, and at every second one after it.
    first_defence: usize,
}

impl Speller {
    pub fn new(game: &Game, claim: &Claim, start: AnyPosition) -> Speller {
        Speller {
            start,
            numbering: Numbering::in_diagnostics(claim.stipulation, &start),
            letters: game.language.letters(),
            has_lines: claim.has_lines(),
            first_defence: usize::from(!claim.defender_starts),
        }
    }

    /// A line from the diagram, without its first `hidden` plies.
    pub fn spell(&self, line: &[Move], hidden: usize) -> String {
        let (mut position, mut words) = (self.start, Vec::new());
        for (ply, &play) in line.iter().enumerate() {
            let is_carrier = play == Move::NULL && ply + 1 < line.len();
            if ply < hidden || is_carrier && self.numbering.hides_pass(ply) {
            } else if is_carrier && !self.has_lines && ply % 2 == self.first_defence {
                words.push("threat:".to_owned());
            } else {
                if words.is_empty() || self.numbering.leads(ply) {
                    words.push(self.numbering.number(ply));
                }
                words.push(position.notate(play).spelled(self.letters));
            }
            position.play(play);
        }
        words.join(" ")
    }
}
