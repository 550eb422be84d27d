//! Clock times and evaluations in comments.

mod spelling;
mod units;

use das_rules::Color;
use spelling::{EngineReport, Score};
pub use units::Units;

/// The numbers that comments give for one move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "`Move` has the same keys")]
pub struct Readings {
    pub clk: Option<f64>,
    pub emt: Option<f64>,
    pub eval: Option<f64>,
    pub eval_mate: Option<i32>,
}

impl Readings {
    /// What a move's comments say. The first command of a kind that can be read counts, and an
    /// engine's report stands in for those that are missing.
    pub fn of<'a>(
        comments: impl Iterator<Item = &'a str>,
        mover: Color,
        units: &Units<'_>,
    ) -> Readings {
        let (mut commanded, mut reported) = (Readings::default(), None);
        for comment in comments {
            for (name, value) in spelling::commands(comment) {
                commanded = commanded.or(units::read(name, value, || units.scales()));
            }
            reported = reported.or_else(|| Readings::reported(comment, mover));
        }
        commanded.or(reported.unwrap_or_default())
    }

    /// All that a comment's commands can mean, in any unit. Stored JSON has each of these as keys,
    /// the score before a comma as pawns too.
    pub fn possible(comment: &str) -> impl Iterator<Item = Readings> {
        spelling::commands(comment).flat_map(|(name, value)| {
            let as_pawns = value.split(',').next().and_then(|score| score.trim().parse().ok());
            let as_pawns = Readings::pawns(as_pawns.filter(|_| name == "eval"));
            let read = |scales| units::read(name, value, || scales);
            [read(units::LARGE), read(units::SMALL), as_pawns]
        })
    }

    /// What a comment such as `+0.31/20 0.95s` says, turned to White's view.
    pub fn reported(comment: &str, mover: Color) -> Option<Readings> {
        let EngineReport { score, taken, left } = EngineReport::read(comment)?;
        let score = match score {
            Some(Score::Mate(moves)) => Readings::mate(mover.pick(moves, -moves)),
            // Subtraction makes no negative zero.
            Some(Score::Pawns(pawns)) => Readings::pawns(Some(mover.pick(pawns, 0.0 - pawns))),
            _ => Readings::default(),
        };
        Some(Readings { clk: left.and_then(rounded), emt: rounded(taken), ..score })
    }

    /// Whether it has this number for this key.
    pub fn gives(&self, key: &str, number: f64) -> bool {
        rounded(number).is_some_and(|number| self.by_key().contains(&(key, Some(number))))
    }

    /// Each key with its number.
    pub fn by_key(&self) -> [(&'static str, Option<f64>); 4] {
        let mate = self.eval_mate.map(f64::from);
        [("clk", self.clk), ("emt", self.emt), ("eval", self.eval), ("eval_mate", mate)]
    }

    fn pawns(pawns: Option<f64>) -> Readings {
        Readings { eval: pawns.and_then(rounded), ..Readings::default() }
    }

    fn mate(moves: i32) -> Readings {
        Readings { eval_mate: Some(moves), ..Readings::default() }
    }

    fn or(self, other: Readings) -> Readings {
        let scored = if self.eval.is_some() || self.eval_mate.is_some() { self } else { other };
        Readings { clk: self.clk.or(other.clk), emt: self.emt.or(other.emt), ..scored }
    }
}

/// To a thousandth, and small enough that every JSON reader gets the same number.
fn rounded(number: f64) -> Option<f64> {
    (number.abs() < 1e10).then(|| (number * 1000.0).round() / 1000.0)
}
