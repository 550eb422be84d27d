//! Guesses at which defence refutes and which attack wins. They change the order of the search, never its answer.

use std::ops::ControlFlow::{Break, Continue};

use das_rules::{Bits, Kind, Move, Position, Rules};

use crate::candidates::{each_compound_move, each_legal_within};

const SLOTS: usize = 1 << 12;
const DEPTHS: usize = 8;

/// The moves that did well lately. Its tables are empty until they are needed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    /// What refuted each last attack but one.
    answers: Vec<Move>,
    /// What refuted the latest of them.
    latest: Option<Move>,
    /// By move and moves left: how often it refuted, or won.
    records: Vec<u16>,
    /// By moves left: the latest attack that won.
    winners: [Option<Move>; DEPTHS],
}

#[inline(always)]
fn slot(Move { from, to, role, .. }: Move, moves: u8) -> usize {
    let word = u32::from_le_bytes([from.0, to.0, role as u8, moves]);
    (word.wrapping_mul(0x9e37_79b1) >> (32 - SLOTS.ilog2())) as usize
}

impl Hints {
    /// What last refuted this attack, and what last refuted any; [`Move::NULL`] for none.
    #[inline(always)]
    pub fn get(&self, attack: Move) -> [Move; 2] {
        let answer = self.answers.get(slot(attack, 0)).copied().unwrap_or(Move::NULL);
        [answer, self.latest.filter(|&latest| latest != answer).unwrap_or(Move::NULL)]
    }

    #[inline(always)]
    pub fn set(&mut self, attack: Move, refutation: Move) {
        if self.answers.is_empty() {
            self.answers = vec![Move::NULL; SLOTS];
        }
        self.answers[slot(attack, 0)] = refutation;
        self.latest = Some(refutation);
    }

    /// Adds to the record of a defence that refuted.
    #[inline(always)]
    pub fn credit(&mut self, refutation: Move, moves: u8) {
        if self.records.is_empty() {
            self.records = vec![0; SLOTS];
        }
        let record = &mut self.records[slot(refutation, moves)];
        *record = record.saturating_add(1);
    }

    /// How often a defence refuted, or an attack won, with so many moves left.
    #[inline(always)]
    pub fn record(&self, legal: Move, moves: u8) -> u16 {
        self.records.get(slot(legal, moves)).copied().unwrap_or(0)
    }

    /// Notes an attack that won.
    #[inline(always)]
    pub fn credit_attack(&mut self, attack: Move, moves: u8) {
        if moves > 1 {
            self.credit(attack, moves);
            self.winners[usize::from(moves) % DEPTHS] = Some(attack);
        }
    }

    /// The attack that last won with so many moves left.
    #[inline(always)]
    pub fn winner(&self, moves: u8) -> Option<Move> {
        self.winners[usize::from(moves) % DEPTHS]
    }
}

/// Whether a move from some other position is legal here.
#[inline(always)]
pub(crate) fn is_legal<R: Rules>(position: &Position<R>, hint: Move) -> bool {
    let find = |legal| if legal == hint { Break(()) } else { Continue(()) };
    match hint.kind {
        Kind::Null => false,
        Kind::Castle | Kind::EnPassant => each_compound_move(position, find).is_break(),
        _ => {
            position.us().has(hint.from)
                && each_legal_within(position, hint.from, R::Bits::of(hint.to), find).is_break()
        }
    }
}
