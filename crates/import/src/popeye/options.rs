//! Popeye's options, which olive files use too.

use das_record::problem::options::{Effect, OPTIONS, is_number};
use das_rules::Coord;

use super::words::Words;
use crate::problem::{Problem, Read, Roles};

/// Reads options for as long as there are any, and says whether there was one.
pub(crate) fn read(words: &mut Words<'_>, problem: &mut Problem) -> Read<bool> {
    let (language, first) = (words.language, words.offset());
    let mut start = first;
    while let Some(effect) = words.accept(|word| language.find(OPTIONS, word)) {
        let options = &mut problem.options;
        let mut is_foreign = false;
        match effect {
            Effect::None => while words.accept(|word| is_number(word).then_some(())).is_some() {},
            Effect::Foreign => {
                words.accept(super::words::squares);
                is_foreign = true;
            }
            Effect::WhiteToPlay => options.white_to_play = true,
            Effect::PostKeyPlay => options.post_key_play = Some(words.since(start).span),
            Effect::Duplex => options.roles = Roles::Both,
            Effect::HalfDuplex => options.roles = Roles::Swapped,
            Effect::NoCastling => options.no_castling.extend(words.squares()?),
            Effect::EnPassant => {
                let passed = passed_square(&words.squares()?);
                is_foreign =
                    passed.is_none() || options.passed.is_some_and(|at| Some(at) != passed);
                options.passed = options.passed.or(passed);
            }
        }
        let option = words.since(start);
        if is_foreign {
            options.foreign.add(&format!("option {}", option.text), option.span);
        }
        // That one is told by the Starts tag, or else as a condition.
        if effect != Effect::PostKeyPlay {
            let text = option.text.trim_start_matches([',', ';', ' ']);
            problem.tags.add("Options", text, option.span);
        }
        start = words.offset();
    }
    Ok(start > first)
}

/// olive names the square that the pawn passed, and Popeye all three squares of its step.
fn passed_square(squares: &[Coord]) -> Option<Coord> {
    let (passed, step) = match *squares {
        [passed] => (passed, None),
        [from, passed, to] if from.file == passed.file && to.file == passed.file => {
            (passed, Some((from.rank, to.rank)))
        }
        _ => return None,
    };
    matches!((passed.rank, step), (2, None | Some((1, 3))) | (5, None | Some((6, 4))))
        .then_some(passed)
}
