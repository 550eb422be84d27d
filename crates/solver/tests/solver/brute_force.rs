//! The solver agrees with a search that tries every move and remembers nothing.

use std::{collections::HashSet, mem::discriminant};

use das_rules::{AnyPosition, Color, Ending, Kind, Move, Role, Rulings, Variant};
use das_solver::{Genre, Goal, Limits, Provable, Prover};

use crate::{random::Random, uci_line};

fn is_goal(position: &AnyPosition, goal: Goal) -> bool {
    position.ending()
        == Some(if goal == Goal::Mate { Ending::Checkmate } else { Ending::Stalemate })
}

fn finishes(position: &AnyPosition, goal: Goal) -> Vec<bool> {
    position.legal_moves().into_iter().map(|it| is_goal(&position.after(it), goal)).collect()
}

fn is_obliged(position: &AnyPosition, asked: Provable) -> bool {
    asked.genre() == Genre::Reflex && finishes(position, asked.goal()).contains(&true)
}

fn works(position: &AnyPosition, attack: Move, moves: u32, asked: Provable) -> bool {
    let next = position.after(attack);
    let is_direct = asked.genre() == Genre::Direct;
    if next.ending().is_some() || is_direct && moves == 1 {
        return is_direct && is_goal(&next, asked.goal());
    }
    is_obliged(&next, asked)
        || next.legal_moves().into_iter().all(|defence| {
            let next = next.after(defence);
            !is_direct && is_goal(&next, asked.goal())
                || moves > 1
                    && !is_obliged(&next, asked)
                    && next.legal_moves().into_iter().any(|it| works(&next, it, moves - 1, asked))
        })
}

fn is_end(position: &AnyPosition, asked: Provable) -> bool {
    match asked.genre() {
        Genre::Direct | Genre::Help => is_goal(position, asked.goal()),
        Genre::Reflex => is_obliged(position, asked),
        _ => position.ending().is_none() && !finishes(position, asked.goal()).contains(&false),
    }
}

/// The lines in which the sides move as `turns` says, with `false` for a pass.
fn lines(position: &AnyPosition, turns: &[bool], asked: Provable) -> Vec<Vec<Move>> {
    let Some((&moves, turns)) = turns.split_first() else {
        return if is_end(position, asked) { vec![Vec::new()] } else { Vec::new() };
    };
    let firsts = match moves {
        true if !is_obliged(position, asked) => position.legal_moves(),
        false if asked.has_forced_end() && is_end(position, asked) => Vec::new(),
        false if !position.is_check() => vec![Move::NULL],
        _ => Vec::new(),
    };
    let lines = |first| {
        let rests = lines(&position.after(first), turns, asked);
        rests.into_iter().map(move |rest| [vec![first], rest].concat())
    };
    firsts.into_iter().flat_map(lines).collect()
}

/// Who moves and who passes in a solution of so many moves.
fn turns(asked: Provable, moves: u32) -> Vec<bool> {
    let mut turns = [true, !asked.is_series()].repeat(moves as usize);
    turns.pop();
    match (asked.genre(), asked.has_half_move()) {
        (Genre::Help, false) => turns.push(true),
        (Genre::HelpSelf, true) => drop(turns.pop()),
        _ => {}
    }
    turns
}

/// Each solution with its length.
pub fn brute_force(position: &AnyPosition, asked: Provable) -> Vec<(Vec<Move>, u32)> {
    if asked.has_lines() {
        let of_length = |moves| {
            let lines = lines(position, &turns(asked, moves), asked).into_iter();
            lines.filter(|line| !line.is_empty()).map(move |line| (line, moves))
        };
        return (1..=asked.moves()).flat_map(of_length).collect();
    }
    let solve =
        |key| Some((vec![key], (1..=asked.moves()).find(|&it| works(position, key, it, asked))?));
    let keys = position.legal_moves().into_iter();
    if is_obliged(position, asked) { Vec::new() } else { keys.filter_map(solve).collect() }
}

/// Stipulations, each with its share of positions.
const TRIALS: [(&str, u32); 42] = [
    ("#1", 3000),
    ("=1", 3000),
    ("h#1", 1500),
    ("h=1", 1500),
    ("s#1", 1500),
    ("s=1", 1500),
    ("#2", 150),
    ("=2", 150),
    ("s#2", 150),
    ("s=2", 150),
    ("h#1.5", 30),
    ("h=1.5", 30),
    ("h#2", 4),
    ("h=2", 4),
    ("#3", 6),
    ("=3", 6),
    ("s#3", 2),
    ("s=3", 2),
    ("r#1", 300),
    ("r=1", 300),
    ("r#2", 10),
    ("r=2", 10),
    ("hs#1", 100),
    ("hs=1", 100),
    ("hs#1.5", 20),
    ("hs=1.5", 20),
    ("hs#2", 2),
    ("hs=2", 2),
    ("ser-#2", 150),
    ("ser-=2", 150),
    ("ser-#3", 6),
    ("ser-=3", 6),
    ("ser-h#2", 30),
    ("ser-h=2", 30),
    ("ser-h#3", 4),
    ("ser-h=3", 4),
    ("ser-s#2", 30),
    ("ser-s=2", 30),
    ("ser-r#2", 30),
    ("ser-r=2", 30),
    ("ser-s#3", 2),
    ("ser-r#3", 2),
];

/// Returns the solutions that both found.
fn compare(
    variant: Variant,
    rulings: Rulings,
    seed: u64,
    scale: u32,
) -> Vec<(Provable, Vec<Move>)> {
    let (mut random, mut solved) = (Random(seed), Vec::new());
    for (asked, share) in TRIALS {
        let asked: Provable = asked.parse().expect("a stipulation");
        for turn in Color::ALL.into_iter().cycle().take((share * scale) as usize) {
            let victim = if asked.plies().is_multiple_of(2) { turn } else { !turn };
            let is_near = asked.has_forced_end() && !asked.has_half_move() && turn == Color::White;
            let position = if is_near {
                random.near_self_problem(variant, asked.goal())
            } else {
                random.position(variant, turn, victim)
            };
            let position = position.with_rulings(rulings);
            let found = Prover::new(position, asked, Limits::default()).solve().expect("in budget");
            let list: Vec<_> = found.list.into_iter().map(|it| (it.moves, it.length)).collect();
            let (ours, theirs): (HashSet<_>, HashSet<_>) = (
                list.iter().cloned().collect(),
                brute_force(&position, asked).into_iter().collect(),
            );
            let is_wrong = |it: &&_| !found.is_capped || ours.contains(*it);
            if let Some((line, length)) = ours.symmetric_difference(&theirs).find(is_wrong) {
                panic!("{} {asked}: {} in {length}", position.fen(), uci_line(position, line));
            }
            assert_eq!(list.len(), ours.len(), "{} {asked}: listed twice", position.fen());
            solved.extend(list.into_iter().map(|(line, _)| (asked, line)));
        }
    }
    solved
}

/// Agreement means little unless every stipulation and every kind of move occurs in a solution.
fn assert_agreement(variant: Variant, seed: u64, scale: u32) {
    assert_variety(variant, &compare(variant, Rulings::STEP, seed, scale));
}

fn assert_variety(variant: Variant, solved: &[(Provable, Vec<Move>)]) {
    let kinds: HashSet<_> = solved.iter().map(|(asked, _)| asked.with_moves(1)).collect();
    assert_eq!(kinds.len(), 18, "only {kinds:?} have solutions");
    let played: HashSet<_> =
        solved.iter().flat_map(|it| &it.1).map(|it| discriminant(&it.kind)).collect();
    let mut wanted = vec![Kind::Castle, Kind::EnPassant, Kind::Promote(Role::Queen)];
    if variant == Variant::Das {
        wanted.extend([Kind::Board, Kind::Leave, Kind::Change]);
    }
    for kind in wanted {
        assert!(played.contains(&discriminant(&kind)), "no solution has {kind:?}");
    }
}

/// Chance hardly ever makes a King's step mate, which the bound on self play has to allow for.
#[test]
fn selfmates_by_a_royal_battery() {
    let seeds = [
        // The battery stands.
        "8/8/8/8/8/4P1pP/p1R3P1/rk5K w - - 0 1",
        // White's King must first step into its line.
        "8/8/8/8/8/4P1pP/p1R3PK/rk6 w - - 0 1",
    ];
    let (mut random, mut fired) = (Random(7), 0);
    for asked in ["s#1"; 20].into_iter().chain(["s#2"]).cycle().take(1000) {
        let asked: Provable = asked.parse().expect("a stipulation");
        let position = random.near_one_of(Variant::Chess, &seeds);
        let found = Prover::new(position, asked, Limits::default()).solve().expect("in budget");
        let ours: HashSet<_> = found.list.into_iter().map(|it| (it.moves, it.length)).collect();
        assert_eq!(ours, brute_force(&position, asked).into_iter().collect(), "{}", position.fen());
        let replies =
            ours.iter().filter(|it| it.1 == 1).flat_map(|it| position.after(it.0[0]).legal_moves());
        fired += replies.filter(|reply| reply.role == Role::King).count();
    }
    assert!(fired > 100, "only {fired} mates by the King");
}

#[test]
fn chess() {
    assert_agreement(Variant::Chess, 1, 1);
}

#[test]
fn das() {
    assert_agreement(Variant::Das, 2, 1);
}

#[test]
fn das_where_riders_slide() {
    let solved = compare(Variant::Das, Rulings::SLIDE, 2, 1);
    assert_variety(Variant::Das, &solved);
    let slides = |it: &Move| it.is_riders() && it.from.0.abs_diff(it.to.0) > 11;
    assert!(solved.iter().flat_map(|it| &it.1).any(slides), "no solution has a long slide");
}

#[test]
#[ignore = "takes a minute or two"]
fn many_positions_of_every_variant() {
    for (variant, scale) in [(Variant::Chess, 60), (Variant::Chess960, 20), (Variant::Das, 25)] {
        assert_agreement(variant, 3, scale);
    }
}
