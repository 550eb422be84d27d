//! Lines of a problem in the words of a diagnostic.

use das_record::{
    Game,
    problem::{Claim, Numbering},
};
use das_rules::{AnyPosition, Letters, Move};

#[derive(Clone, Copy)]
pub(super) struct Speller {
    pub numbering: Numbering,
    letters: &'static Letters,
    /// The first ply at which a null move carries a threat; every second one after it does too.
    first_defence: Option<usize>,
}

impl Speller {
    pub fn new(game: &Game, claim: &Claim, start: &AnyPosition) -> Speller {
        Speller {
            numbering: Numbering::in_diagnostics(claim.stipulation, start),
            letters: game.language.letters(),
            first_defence: (!claim.has_lines()).then_some(usize::from(!claim.defender_starts)),
        }
    }

    /// A line without its first `hidden` plies.
    pub fn spell(self, mut position: AnyPosition, line: &[Move], hidden: usize) -> String {
        let mut words = Vec::new();
        for (ply, &play) in line.iter().enumerate() {
            let is_carrier = play == Move::NULL && ply + 1 < line.len();
            if ply < hidden || is_carrier && self.numbering.hides_pass(ply) {
            } else if is_carrier && self.first_defence == Some(ply % 2) {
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
