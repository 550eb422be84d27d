//! What is known when the budget runs out, with the printed play as a guide and without.

use das_record::{Game, Item, ItemKind, Span, problem::Printed};
use das_solver::{Limits, OutOfBudget, Prover};

use crate::{position, prover, uci_line};

const SMOTHERED: &str = "r5k1/6pp/8/6N1/8/8/4Q3/7K w - - 0 1";
const LINE: &str = "e2e6,g8h8,g5f7,h8g8,f7h6,g8h8,e6g8,a8g8,h6f7";

fn guided(stipulation: &str, line: &str, max_nodes: u64) -> Prover {
    let (mut game, mut at) = (Game::default(), position(SMOTHERED));
    for uci in line.split(',') {
        let legal = at.find_uci(uci).expect(uci);
        game.items.push(Item { span: Span::default(), kind: ItemKind::Move(at.notate(legal)) });
        at.play(legal);
    }
    let mut prover = prover(SMOTHERED, stipulation, Limits { max_nodes, ..Limits::default() });
    prover.guide(&Printed::of(&game));
    prover
}

fn working_keys(stipulation: &str, line: &str) -> String {
    let mut prover = guided(stipulation, line, 5_000);
    assert_eq!(prover.solve(), Err(OutOfBudget));
    assert!(prover.progress().searched >= 2 && prover.progress().solutions.is_empty());
    uci_line(position(SMOTHERED), &prover.progress().working_keys)
}

#[test]
fn a_printed_key_is_proved_where_the_problem_is_not() {
    assert_eq!(working_keys("#5", LINE), "e2e6");
    assert_eq!(working_keys("#20", LINE), "e2e6");
    assert_eq!(working_keys("#5", "e2e8,a8e8"), "");
}

#[test]
fn a_guide_changes_no_solution() {
    // The last line mates only because Black plays badly.
    for line in [LINE, "e2e6,g8h8,g5f7,h8g8,f7e5", "e2e7,a8a7,e7e8"] {
        for stipulation in ["#4", "#5", "#6"] {
            let plain = prover(SMOTHERED, stipulation, Limits::default()).solve();
            assert_eq!(guided(stipulation, line, u64::MAX).solve(), plain, "{stipulation} {line}");
        }
    }
}

#[test]
fn short_lines_outlive_the_budget() {
    let limits = Limits { max_nodes: 5_000, ..Limits::default() };
    let mut prover = prover("7k/8/6K1/8/8/8/8/R7 b - - 0 1", "h=9", limits);
    assert_eq!(prover.solve(), Err(OutOfBudget));
    let searched = prover.progress().searched;
    let whole =
        crate::prover(&prover.position().fen(), &format!("h={searched}"), Limits::default())
            .solve()
            .expect("in budget");
    let lines =
        |list: &[das_solver::Solution]| list.iter().map(|it| it.moves.clone()).collect::<Vec<_>>();
    assert!(!whole.list.is_empty());
    assert_eq!(lines(&prover.progress().solutions), lines(&whole.list));
}
