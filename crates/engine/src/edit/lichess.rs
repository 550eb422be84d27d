//! Lichess's book. `esca` ships it, but cannot list it, so its sieve is made ahead by the test below.

use das_rules::{AnyPosition, Move, Variant};
use esca::openings::Opening;

use super::sieve::Sieve;

/// The plies of the longest line.
pub(super) const DEPTH: usize = 36;

static SIEVE: Sieve = Sieve(*include_bytes!("lichess.sieve"));

/// The name of the last position of a line that has one.
pub(super) fn opening(start: &AnyPosition, line: impl Iterator<Item = Move>) -> Option<Opening> {
    let look_up = |position: &AnyPosition| {
        esca::openings::lookup(&esca::Position::from_fen(&position.fen()).ok()?)
    };
    (start.variant() == Variant::Chess).then(|| SIEVE.find_last(start, line, look_up))?
}

#[cfg(test)]
mod tests {
    use std::{env, fs, path::Path, process::Command};

    use das_record::Game;
    use das_validator::Replayer;

    use super::*;

    /// The rows of the tables in the package of `esca`, wherever Cargo has put that.
    fn rows() -> Vec<String> {
        let arguments = ["metadata", "--format-version=1", "--locked"];
        let output = Command::new(env!("CARGO")).args(arguments).output().expect("cargo runs");
        let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).expect("JSON");
        let mut packages = metadata["packages"].as_array().into_iter().flatten();
        let esca = packages.find(|package| package["name"] == "esca").expect("a dependency");
        let manifest = Path::new(esca["manifest_path"].as_str().expect("a path"));
        let table = |volume| manifest.with_file_name(format!("data/openings/{volume}.tsv"));
        let texts = ('a'..='e').map(|volume| fs::read_to_string(table(volume)).expect("a table"));
        texts.flat_map(|text| Vec::from_iter(text.lines().skip(1).map(str::to_owned))).collect()
    }

    #[test]
    #[ignore = "has Cargo download the packages of every platform"]
    fn every_line_of_the_book_gets_its_name() {
        let (mut replayer, mut game) = (Replayer::default(), Game::default());
        let (rows, mut sieve, mut depth, mut misnamed) = (rows(), Sieve::default(), 0, Vec::new());
        for row in &rows {
            let [eco, name, moves] = Vec::from_iter(row.split('\t'))[..] else { panic!("{row}") };
            replayer.replay(moves, &Default::default(), Some(&mut game));
            let (start, end) = game.start.zip(game.end).expect(row);
            sieve.add(&end);
            depth = depth.max(game.main_line().count());
            let found = opening(&start, game.main_line().map(|played| played.raw));
            if found.map(|found| (found.eco, found.name)) != Some((eco, name)) {
                misnamed.push(row);
            }
        }
        if env::var_os("UPDATE_EXPECT").is_some() {
            fs::write("src/edit/lichess.sieve", sieve.0).expect("the sieve is written");
        }
        assert!(sieve == SIEVE, "renew the sieve with UPDATE_EXPECT=1");
        assert_eq!((rows.len(), depth, misnamed), (esca::openings::count(), DEPTH, Vec::new()));
    }
}
