//! Finds the move of each game of a file on which a clock lost the most time.

use std::{env, error::Error};

use das::{Checker, Filter, Status};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("name a file of games with clock times")?;
    let filter = Filter::new().status(Status::Valid).min_plies(3);
    for record in Checker::new().proofs(false).threads(4).read(path) {
        let record = record?;
        let Some(game) = record.legal_part().filter(|_| filter.matches(&record)) else { continue };
        let thinks = game.main_line().filter_map(|node| {
            let own_last_move = node.parent()?.parent()?;
            Some((own_last_move.clock()? - node.clock()?, node.played()?))
        });
        if let Some((seconds, played)) = thinks.max_by(|a, b| a.0.total_cmp(&b.0)) {
            println!("game {}: {seconds} s on {played}", record.number().unwrap_or_default());
        }
    }
    Ok(())
}
