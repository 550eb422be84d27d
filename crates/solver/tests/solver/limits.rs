//! Budgets, threads, and the bounds on results and on the stack.

use std::thread;

use das_solver::{Limits, MAX_SOLUTIONS, OutOfBudget};

use crate::{MORPHY, prover};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// The nodes that a problem needs are just enough, with one thread and with eight.
fn assert_threads_change_nothing(fen: &str, stipulation: &str) {
    let solve = |max_nodes, threads| {
        let mut prover = prover(fen, stipulation, Limits { max_nodes, threads, watcher: None });
        (prover.solve(), prover.nodes())
    };
    let (solutions, nodes) = solve(u64::MAX, 1);
    assert!(nodes > 4_000_000, "{nodes} nodes are too few to be split into tasks");
    assert_eq!(solve(nodes, 8), (solutions, nodes));
    assert_eq!(solve(nodes - 1, 8), (Err(OutOfBudget), nodes - 1));
}

#[test]
fn threads_change_nothing_in_direct_play() {
    assert_threads_change_nothing(START, "#6");
}

#[test]
fn the_choice_of_a_search_depends_on_no_thread_or_budget() {
    let solve = |max_nodes, threads| {
        let limits = Limits { max_nodes, threads, watcher: None };
        let mut prover = prover("1n6/2k5/6r1/2b2B2/3r4/8/6b1/6KN b - - 0 1", "h#4", limits);
        (prover.solve().map(|it| it.list.len()), prover.nodes())
    };
    let (_, nodes) = solve(u64::MAX, 1);
    assert!(nodes < 50_000, "{nodes} nodes are too many for a search that aims");
    assert_eq!(solve(nodes, 8), (Ok(1), nodes));
    assert_eq!(solve(nodes - 1, 8), (Err(OutOfBudget), nodes - 1));
}

#[test]
fn all_queries_share_one_budget() {
    let mut whole = prover(MORPHY, "#2", Limits::default());
    let solutions = whole.solve();
    for max_nodes in 0..whole.nodes() {
        let mut short = prover(MORPHY, "#2", Limits { max_nodes, threads: 1, watcher: None });
        assert_eq!((short.solve(), short.nodes()), (Err(OutOfBudget), max_nodes));
    }
    let mut exact =
        prover(MORPHY, "#2", Limits { max_nodes: whole.nodes(), threads: 0, watcher: None });
    assert_eq!(exact.solve(), solutions);
    assert_eq!(exact.attacks(whole.position(), 2), Err(OutOfBudget));
    let analysis = exact.analyse().expect("the solutions are known");
    assert!(analysis.is_abridged);
    assert_eq!((Ok(analysis.solutions), analysis.keys.len()), (solutions, 1));
}

#[test]
fn too_many_help_lines_are_capped_visibly() {
    // The games that end in mate: 8 of four plies and 347 of five, then 10,828 of six.
    let solve =
        |stipulation| prover(START, stipulation, Limits::default()).solve().expect("in budget");
    let (five, six) = (solve("h#2.5"), solve("h#3"));
    assert_eq!((five.list.len(), five.is_capped), (347, false));
    assert_eq!((six.list.len(), six.is_capped), (MAX_SOLUTIONS, true));
    assert_eq!(six.list.iter().take_while(|it| it.is_short).count(), 8);
}

#[test]
fn the_longest_stipulations_fit_a_small_stack() {
    let locked = [
        "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1",
        "4k5/10/10/10/p1p1p1p1p1/P1P1P1P1P1/10/10/10/4K5 w - - 0 1",
    ];
    let solve = move || {
        for fen in locked {
            for stipulation in ["#250", "s#250", "h#250", "r#250", "ser-h#250"] {
                let solutions = prover(fen, stipulation, Limits::default()).solve();
                assert_eq!(solutions.map(|it| it.list), Ok(Vec::new()));
            }
        }
    };
    let small = thread::Builder::new().stack_size(1 << 20);
    small.spawn(solve).expect("a thread").join().expect("no solutions");
}
