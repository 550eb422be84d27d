//! Clock times and evaluations that are given only as keys.

use das_record::json::{Move, Readings};
use das_rules::Color;

/// The commands for the numbers that a move has as keys, but not in its comments, and why
/// one of them has none.
pub(super) fn missing_commands(step: &Move<'_>, mover: Color) -> (Vec<String>, Option<String>) {
    let (mut added, mut misfit) = (Vec::<String>::new(), None);
    let Move { clk, emt, eval, eval_mate, .. } = *step;
    for (key, number) in (Readings { clk, emt, eval, eval_mate }).by_key() {
        let Some(number) = number else { continue };
        let comments = || {
            let notes = step.notes.iter();
            notes.flat_map(|note| note.comment.iter().chain(&note.line_comment)).map(|text| &**text)
        };
        let reported = comments().filter_map(|comment| Readings::reported(comment, mover));
        let commanded =
            || comments().chain(added.iter().map(String::as_str)).flat_map(Readings::possible);
        if commanded().chain(reported).any(|read| read.gives(key, number)) {
            continue;
        }
        let command = match key {
            "eval" => format!("[%eval {number:?}]"),
            "eval_mate" => format!("[%eval #{number}]"),
            _ => format!("[%{key} {}]", clock(number)),
        };
        // One command holds both `eval` and `eval_mate`.
        let is_rival = |(other, own): (&str, Option<f64>)| {
            own.is_some() && other.trim_end_matches("_mate") == key.trim_end_matches("_mate")
        };
        if commanded().flat_map(|read| read.by_key()).any(is_rival)
            || !Readings::possible(&command).any(|read| read.gives(key, number))
        {
            misfit = Some(format!(
                "`{key}` is {number}, which the move's comments contradict or cannot hold"
            ));
        } else {
            added.push(command);
        }
    }
    (added, misfit)
}

fn clock(seconds: f64) -> String {
    let millis = (seconds * 1000.0).round() as u64;
    let (hours, minutes, seconds) = (millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60);
    let time = format!("{hours}:{minutes:02}:{seconds:02}.{:03}", millis % 1000);
    time.trim_end_matches('0').trim_end_matches('.').to_owned()
}
