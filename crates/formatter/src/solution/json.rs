//! One JSON object for each problem. `grammar/solution.schema.json` is made from these types.

use das_record::{Game, Key, Verdict, problem::Unproved};
use das_rules::{Move, Notated};
use serde::Serialize;

use super::Solved;

const VERSION: u32 = 1;

/// One line of `das solve --format json`. Later releases may add keys.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Problem {
    /// The version of this format.
    #[cfg_attr(test, schemars(extend("const" = VERSION)))]
    version: u32,
    /// The path as it was given, `<stdin>`, or `<fen>` for `--fen`.
    pub file: String,
    /// The record's number in its file, from 1. Twins share one.
    pub game: u64,
    /// The twin's label, such as `b`; null if it is no twin.
    twin: Option<String>,
    /// The position that is solved; null if the record has none.
    fen: Option<String>,
    /// In the standard spelling if the solver has it, and otherwise as written.
    stipulation: String,
    /// Whether the side to move is the defender. A claim that holds has one empty solution then.
    defender_starts: bool,
    /// Whether the search for solutions was completed.
    #[cfg_attr(test, schemars(extend("enum" = ["complete", "unproved"])))]
    status: &'static str,
    /// Why it is unproved; otherwise null.
    reason: Option<String>,
    /// The same in a word: `study`, `fairy`, `retro`, `budget` or `unclear`; otherwise null.
    kind: Option<&'static str>,
    /// What is known of an unproved problem all the same, each in a clause.
    proved: Vec<String>,
    /// What `das check` says of the record's claim and of its printed solution.
    #[cfg_attr(test, schemars(extend("enum" = ["sound", "unsound", "unproved"])))]
    verdict: &'static str,
    /// Each solution as UCI moves: the key alone in direct, self and reflex play, and otherwise
    /// the whole line, without null moves and without a last move that is forced. The shortest come first. Null when unproved.
    solutions: Option<Vec<Vec<String>>>,
    /// The same moves in standard algebraic notation, with English letters.
    san: Option<Vec<Vec<String>>>,
    /// Those of the solutions that take fewer moves than stipulated.
    short: Option<Vec<Vec<String>>>,
    /// Whether a help problem has more solutions than are listed, which is thousands.
    truncated: bool,
}

impl Problem {
    /// A problem with its solutions, or with the reason why there are none to give. The caller
    /// fills in its place.
    pub fn new(
        game: &Game,
        stipulation: &str,
        verdict: Verdict,
        solved: Result<&Solved, &Unproved>,
    ) -> Problem {
        let lines = |is_short: bool, spell: fn(&Notated) -> String| {
            let Solved { start, analysis, .. } = solved.ok()?;
            let solutions = analysis.solutions.list.iter().filter(|it| it.is_short || !is_short);
            let line = |solution: &das_record::problem::Solution| {
                let mut position = *start;
                let play = |&legal| {
                    let notated = position.notate(legal);
                    position.play(legal);
                    (legal != Move::NULL).then(|| spell(&notated))
                };
                solution.moves.iter().filter_map(play).collect()
            };
            Some(solutions.map(line).collect())
        };
        let label = |twin: &str| twin.split(')').next().unwrap_or(twin).trim().to_owned();
        let written_fen = || game.value(Key::Fen).map(str::to_owned);
        Problem {
            version: VERSION,
            file: String::new(),
            game: 0,
            twin: game.value(Key::Twin).map(label).filter(|label| !label.is_empty()),
            fen: written_fen().map(|fen| game.start.map_or(fen, |start| start.fen())),
            stipulation: stipulation.to_owned(),
            defender_starts: solved.is_ok_and(|solved| solved.defender_starts),
            status: if solved.is_ok() { "complete" } else { "unproved" },
            reason: solved.err().map(|unproved| unproved.reason.clone()),
            kind: solved.err().map(|unproved| unproved.kind.name()),
            proved: solved.err().map(|unproved| unproved.proved.clone()).unwrap_or_default(),
            verdict: verdict.name(),
            solutions: lines(false, Notated::uci),
            san: lines(false, Notated::to_string),
            short: lines(true, Notated::uci),
            truncated: solved.is_ok_and(|solved| solved.analysis.solutions.is_capped),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_published_schema_is_current() {
        let schema = das_record::json::schema_of::<super::Problem>();
        expect_test::expect_file!["../../../../grammar/solution.schema.json"]
            .assert_eq(&format!("{:#}\n", schema.as_value()));
    }
}
