//! The search that aims finds the same lines as the brute force, and, where they are too long for
//! that, as the plain search.

use std::{collections::HashSet, mem::discriminant};

use das_rules::{AnyPosition, Bits, Color, Kind, Move, Role, Rulings, Variant, with_position};
use das_solver::{Limits, Method, Provable, Prover};

use crate::{brute_force::brute_force, position, random::Random, uci_line};

const SHIPLESS_SELFMATE: &str = "3r6/10/10/10/4B5/7Q2/10/B9/8PP/k8K w - - 0 1";

/// Stipulations, each with its share of positions, and whether the brute force is the judge.
const TRIALS: [(&str, u32, bool); 13] = [
    ("h#1", 1000, true),
    ("h#1.5", 30, true),
    ("ser-#2", 100, true),
    ("ser-h#2", 30, true),
    ("h#1.5", 300, false),
    ("h#2", 60, false),
    ("h#2.5", 6, false),
    ("ser-#3", 60, false),
    ("ser-h#3", 100, false),
    ("ser-h#5", 10, false),
    ("ser-s#3", 20, false),
    ("ser-r#3", 20, false),
    ("hs#2", 10, false),
];

/// `None` if the method gives up, or the lines are too many.
fn lines(position: AnyPosition, asked: Provable, method: Method) -> Option<Vec<Vec<Move>>> {
    let limits = Limits { max_nodes: 500_000, ..Limits::default() };
    let found = Prover::new(position, asked, limits).with_method(method).solve().ok()?;
    (!found.is_capped).then(|| found.list.into_iter().map(|it| it.moves).collect())
}

/// Agreement means little unless the rare ways to a mate occur in the lines.
fn assert_agreement(variant: Variant, rulings: Rulings, seed: u64, scale: u32) {
    let (mut random, mut solved) = (Random(seed), HashSet::new());
    let (mut kinds, mut has_double_check) = (HashSet::new(), false);
    for (name, share, is_brute) in TRIALS {
        let asked: Provable = name.parse().expect("a stipulation");
        for turn in Color::ALL.into_iter().cycle().take((share * scale) as usize) {
            let victim = if asked.plies().is_multiple_of(2) { turn } else { !turn };
            let start = match asked.has_forced_end() && turn == Color::White {
                true if variant == Variant::Das => {
                    random.near_one_of(variant, &[SHIPLESS_SELFMATE])
                }
                true => random.near_self_problem(variant, asked.goal()),
                false => random.position(variant, turn, victim),
            };
            let start = start.with_rulings(rulings);
            let Some(aimed) = lines(start, asked, Method::Aimed) else { continue };
            let right = match is_brute {
                true => Some(brute_force(&start, asked).into_iter().map(|it| it.0).collect()),
                false => lines(start, asked, Method::Plain),
            };
            let Some(right) = right else { continue };
            let found: HashSet<_> = aimed.iter().collect();
            if let Some(line) = right.iter().find(|line| !found.contains(line)) {
                panic!("{} {asked}: {} is missed", start.fen(), uci_line(start, line));
            }
            assert_eq!(aimed.len(), right.len(), "{} {asked}", start.fen());
            for line in aimed.iter().filter(|line| line.len() > 1) {
                let end = line.iter().fold(start, |position, &it| position.after(it));
                has_double_check |= with_position!(&end, it => it.checkers().count()) > 1;
                kinds.extend(line.iter().map(|it| discriminant(&it.kind)));
                solved.insert(asked.with_moves(1));
            }
        }
    }
    assert_eq!(solved.len(), 6, "only {solved:?} have solutions");
    assert!(has_double_check);
    for kind in [Kind::Castle, Kind::EnPassant, Kind::Promote(Role::Queen)] {
        assert!(kinds.contains(&discriminant(&kind)), "no solution has {kind:?}");
    }
}

#[test]
fn chess() {
    assert_agreement(Variant::Chess, Rulings::STEP, 4, 1);
}

#[test]
fn das() {
    assert_agreement(Variant::Das, Rulings::SLIDE, 5, 1);
}

#[test]
#[ignore = "takes some seconds"]
fn many_positions_of_every_variant() {
    for variant in [Variant::Chess, Variant::Chess960, Variant::Das] {
        assert_agreement(variant, Rulings::STEP, 6, 3);
    }
}

/// The King's own men hem it in, and White has too few to guard their squares.
#[test]
fn men_that_leave_a_wall_may_be_replaced() {
    let seeds = ["6rk/6pp/8/8/8/2N5/8/K7 b - - 0 1", "kb6/rp6/p7/8/8/8/4B3/4K3 b - - 0 1"];
    let (mut random, mut replaced) = (Random(8), 0);
    for name in ["h#2.5", "h#3", "ser-h#4"].into_iter().cycle().take(60) {
        let asked: Provable = name.parse().expect("a stipulation");
        let start = random.near_one_of(Variant::Chess, &seeds);
        let start = if asked.has_half_move() && !start.is_check() {
            start.after(Move::NULL)
        } else {
            start
        };
        let Some(right) = lines(start, asked, Method::Plain) else { continue };
        let aimed = lines(start, asked, Method::Aimed).expect("in budget");
        let sets = [&aimed, &right].map(|lines| lines.iter().collect::<HashSet<_>>());
        assert!(sets[0] == sets[1], "{} {asked}", start.fen());
        let follows = |it: &Move, later: &[Move]| {
            *it != Move::NULL && later.iter().any(|next| next.to == it.from && next.role != it.role)
        };
        replaced += right.iter().filter(|line| follows(&line[0], &line[1..])).count();
    }
    assert!(replaced > 100, "only {replaced} lines replace a man");
}

/// Chance hardly ever makes these mates.
#[test]
fn rare_mating_moves_are_aimed_at() {
    for (fen, line) in [
        // En passant opens two lines at once.
        ("8/3pnp2/1N2kp2/1N2Pp2/8/8/B7/K3R3 b - - 0 1", "d7d5,e5d6"),
        // A castling mates.
        ("8/8/8/8/8/B7/p7/1k2K2R b K - 0 1", "b1a1,e1g1"),
    ] {
        let (start, asked) = (position(fen), "h#1".parse().expect("a stipulation"));
        let aimed = lines(start, asked, Method::Aimed).expect(fen);
        assert!(aimed.iter().any(|it| uci_line(start, it) == line), "{fen}");
        assert_eq!(Some(aimed), lines(start, asked, Method::Plain), "{fen}");
    }
}
