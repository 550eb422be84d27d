//! The solver against tables, a brute force, and problems whose play is known.

mod aiming;
mod analysis;
mod brute_force;
mod guide;
mod limits;
mod queries;
mod random;
mod tables;

use das_rules::{AnyPosition, Move};
use das_solver::{Limits, Prover};

/// The twomover ascribed to Paul Morphy: 1. Ra6.
const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";

fn position(fen: &str) -> AnyPosition {
    AnyPosition::from_fen(fen, None).expect(fen).0
}

fn prover(fen: &str, stipulation: &str, limits: Limits) -> Prover {
    Prover::new(position(fen), stipulation.parse().expect(stipulation), limits)
}

fn uci_line(mut position: AnyPosition, line: &[Move]) -> String {
    let spell = |&legal: &Move| {
        let uci = position.notate(legal).uci();
        position.play(legal);
        (legal != Move::NULL).then_some(uci)
    };
    line.iter().filter_map(spell).collect::<Vec<_>>().join(",")
}
