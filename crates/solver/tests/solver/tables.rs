//! The solver finds exactly the solutions that the problem tables list.

use std::{fs, path::Path};

use das_solver::{DEFAULT_MAX_NODES, Limits, Solution};

use crate::{position, prover, uci_line};

/// Checks every row, and returns their number.
fn check_table(path: &str, max_nodes: u64) -> usize {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path);
    let table = fs::read_to_string(path).expect("the table is there");
    let limits = Limits { max_nodes, threads: 1, watcher: None };
    for row in table.lines().skip(1) {
        let [id, fen, stipulation, all, short] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not five columns: {row}");
        };
        let mut prover = prover(fen, stipulation, limits.clone());
        let mut solutions = prover.solve().expect(id);
        // Where White must mate at once, a reflexmate has no solution. Popeye prints those mates,
        // marked `?!?`, and the tables list them as short solutions.
        for mate in prover.obligations(&position(fen)) {
            assert!(solutions.list.iter().all(|it| it.length == 0), "{id}");
            solutions.list.push(Solution { moves: vec![mate], length: 0, is_short: true });
        }
        let column = |keep: fn(&&Solution) -> bool| {
            let kept = solutions.list.iter().filter(keep);
            let mut lines: Vec<_> = kept.map(|it| uci_line(position(fen), &it.moves)).collect();
            lines.sort();
            if lines.is_empty() { "-".to_owned() } else { lines.join(" ") }
        };
        assert!(!solutions.is_capped, "{id}");
        assert_eq!(column(|_| true), all, "{id}");
        assert_eq!(column(|it| it.is_short), short, "{id}");
    }
    table.lines().count() - 1
}

#[test]
fn das_table() {
    assert_eq!(check_table("tests/data/das/problems.tsv", DEFAULT_MAX_NODES / 10), 94);
}

#[test]
#[ignore = "needs ../shared/problems"]
fn chess_table() {
    assert_eq!(check_table("../shared/problems/chess.tsv", DEFAULT_MAX_NODES / 10), 368);
}

#[test]
#[ignore = "needs ../shared/problems"]
fn long_problems_and_other_stipulations() {
    assert_eq!(check_table("../shared/problems/more.tsv", DEFAULT_MAX_NODES), 109);
}
