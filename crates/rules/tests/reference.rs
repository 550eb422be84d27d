//! The engine against the reference data.

use das_rules::{AnyPosition, Rulings, Variant};

fn position(fen: &str, variant: Variant) -> AnyPosition {
    AnyPosition::from_fen(fen, Some(variant)).unwrap_or_else(|fault| panic!("{fen}: {fault}")).0
}

fn read(path: &str) -> String {
    let path = format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(&path).unwrap_or_else(|fault| panic!("{path}: {fault}"))
}

#[test]
fn das_positions_have_their_moves_and_counts() {
    assert_moves_and_counts("tests/data/das/positions.tsv", 200, Rulings::STEP);
}

#[test]
fn das_positions_have_their_moves_and_counts_where_riders_slide() {
    assert_moves_and_counts("tests/data/das/slide-positions.tsv", 60, Rulings::SLIDE);
}

fn assert_moves_and_counts(path: &str, count: usize, rulings: Rulings) {
    let table = read(path);
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), count);
    for row in rows {
        let position = position(row[0], Variant::Das).with_rulings(rulings);
        assert_eq!(position.fen(), row[0]);
        let mut moves: Vec<String> = position
            .legal_moves()
            .into_iter()
            .map(|legal| position.notate(legal).to_string())
            .collect();
        moves.sort();
        assert_eq!(moves.join(" "), row[3], "{}", row[0]);
        assert_eq!(
            [2, 3].map(|depth| position.perft(depth).to_string()),
            [row[1], row[2]],
            "{}",
            row[0]
        );
    }
}

#[test]
fn das_start_counts_to_depth_4() {
    let counts = [1, 2, 3, 4].map(|depth| AnyPosition::start(Variant::Das).perft(depth));
    assert_eq!(counts, [49, 2_396, 128_234, 6_807_261]);
}

#[test]
#[ignore = "slow without optimisation"]
fn das_start_counts_to_depth_5() {
    assert_eq!(AnyPosition::start(Variant::Das).perft(5), 387_644_110);
}

#[test]
#[ignore = "needs ../shared/chess"]
fn orthodox_and_chess960_perft_files() {
    for (file, variant) in [("standard", Variant::Chess), ("fischer", Variant::Chess960)] {
        let mut compared = 0;
        for line in read(&format!("../shared/chess/perft/{file}.epd")).lines() {
            let mut fields = line.split(';').map(str::trim);
            let fen = fields.next().unwrap();
            let start = position(fen, variant);
            assert!(start.repeats(&position(&start.fen(), variant)), "{fen}");
            for (depth, count) in
                fields.filter_map(|field| field.strip_prefix('D')?.split_once(' '))
            {
                let count: u64 = count.parse().unwrap();
                if count <= 5_000_000 {
                    assert_eq!(
                        start.perft(depth.parse().unwrap()),
                        count,
                        "{fen} at depth {depth}"
                    );
                    compared += 1;
                }
            }
        }
        assert!(compared > 500, "{file}: {compared}");
    }
}
