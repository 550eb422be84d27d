//! The keys of an entry that say what the problem is.

use std::collections::HashSet;

use das_record::{Span, problem::solutions_claimed, quote};

use super::{metadata, yaml::Node};
use crate::{
    popeye::{keywords::COLORS, options, pieces, words::Words},
    problem::{Problem, Read, fault},
    twin,
    unquoted::Unquoted,
};

pub(super) fn read(document: &Node, problem: &mut Problem) -> Read {
    let mut pairs = document.pairs("`algebraic:` and `stipulation:`")?;
    // Twins start from the finished diagram.
    pairs.sort_by_key(|(key, _)| key.text == "twins");
    let mut seen = HashSet::new();
    let stipulation = pairs.iter().find(|(key, _)| key.text == "stipulation");
    let stipulation = stipulation.and_then(|(_, node)| node.text());
    for (key, node) in pairs {
        let outcome = if seen.insert(&key.text) {
            read_key(key, node, problem)
        } else {
            let twice = format!("the key {} is given twice", quote(&key.text));
            Err(fault(key.span, twice, "put `---` between two entries"))
        };
        problem.check(outcome);
    }
    let Some(stipulation) = stipulation else { return Ok(()) };
    let Some((_, changes)) = stipulation.text.split_once(SECOND_TWIN) else { return Ok(()) };
    if !problem.twins.is_empty() {
        let help = "give it in `twins` alone";
        return Err(fault(stipulation.span, "the stipulation names a twin too", help));
    }
    problem.solve_diagram_too(stipulation.span);
    twin::typed::read("b".to_owned(), changes, stipulation.span, problem).unwrap_or_else(|| {
        let help = "give it in `twins`, as in `b: Move a1 b2`";
        Err(fault(stipulation.span, "the twin in the stipulation can't be read", help))
    })
}

/// As in `#2 b) Black`.
const SECOND_TWIN: &str = " b)";

fn read_key(key: &Unquoted, node: &Node, problem: &mut Problem) -> Read {
    match key.text.as_str() {
        "algebraic" => read_board(node, problem)?,
        "options" => {
            for option in node.items() {
                read_option(text(option)?, problem)?;
            }
        }
        "twins" => read_twins(node, problem)?,
        _ if node.items().is_empty() => {}
        "stipulation" => {
            let own = text(node)?.text.split(SECOND_TWIN).next().unwrap_or_default();
            problem.diagram.stipulate(own.trim_matches('"'), node.span);
        }
        // A legend says which men of the diagram stand for fairy pieces.
        "legend" => {
            problem.diagram.conditions.add("legend", key.span);
            metadata::keep(&key.text, node, &mut problem.tags);
        }
        "condition" | "conditions" => {
            for condition in node.items() {
                problem.diagram.conditions.add(&text(condition)?.text, condition.span);
            }
        }
        "solution" => problem.solution = Some(text(node)?.clone()),
        "intended-solutions" => {
            let claim = &text(node)?.text;
            let number = solutions_claimed(claim);
            if number.as_ref() != Some(claim) {
                problem.tags.add("IntendedSolutions", claim, node.span);
            }
            // `0.2.1.1` has no choice for the first half move, since that is not played.
            problem.options.white_to_play |= number.is_some() && claim.trim().starts_with('0');
            problem.solutions = number.map(|number| (number, node.span));
        }
        _ => {
            metadata::keep(&key.text, node, &mut problem.tags);
            refuse_misspelled(key)?;
        }
    }
    Ok(())
}

/// Kept as a tag, a mistyped key would leave its part of the problem unchecked.
fn refuse_misspelled(key: &Unquoted) -> Read {
    const KEYS: [&str; 8] = [
        "algebraic",
        "stipulation",
        "options",
        "twins",
        "legend",
        "conditions",
        "solution",
        "intended-solutions",
    ];
    let lower = key.text.to_lowercase();
    let is_near = |known: &&str| {
        lower.len() <= known.len() + 1 && strsim::damerau_levenshtein(&lower, known) <= 1
    };
    KEYS.into_iter().find(is_near).map_or(Ok(()), |known| {
        let message = format!("the key {} is not known", quote(&key.text));
        Err(fault(key.span, message, &format!("write `{known}`")))
    })
}

/// Outside quotes, YAML takes ` #` for the start of a comment, where problemists mean mate.
pub(super) fn refuse_lost_mate(entry: &str, problem: &Problem) -> Read {
    let is_play = |pair: &[u8]| matches!(pair, [b'#' | b'a'..=b'h', b'1'..=b'9']);
    const KEY: &str = "\nstipulation:";
    let after_key = entry.find(KEY).map(|at| at + KEY.len());
    let after_key = after_key.filter(|_| problem.diagram.stipulation.is_none());
    let after_solution = problem.solution.as_ref().map(|solution| solution.span.end as usize);
    for end in after_key.into_iter().chain(after_solution) {
        let line = entry.get(end..).and_then(|rest| rest.lines().next()).unwrap_or_default();
        let comment = line.trim_start();
        if comment.starts_with('#') && comment.as_bytes().windows(2).any(is_play) {
            let span = Span::new(end + line.len() - comment.len(), end + line.len());
            let message = format!("YAML reads {} as a comment", quote(comment));
            return Err(fault(span, message, "put the whole value in quotes"));
        }
    }
    Ok(())
}

fn text(node: &Node) -> Read<&Unquoted> {
    let help = "write it in quotes, without a list or keys";
    node.text().ok_or_else(|| fault(node.span, "a string belongs here", help))
}

fn at_end(words: &Words<'_>, what: &str) -> Read {
    words.peek().map_or(Ok(()), |_| Err(words.expected(what)))
}

fn read_board(node: &Node, problem: &mut Problem) -> Read {
    problem.board_span = Some(node.span);
    for (color, pieces) in node.pairs("`white: [Ka1, Pb2]` and `black: [Kh8]`")? {
        let mut words = Words::of(color);
        let language = words.language;
        let color =
            words.expect("`white`, `black` or `neutral`", |it| language.find(COLORS, it))?;
        for piece in pieces.items() {
            let mut words = Words::of(text(piece)?);
            let replaced = pieces::read_list(&mut words, color, &mut problem.diagram)?;
            pieces::warn_of_replaced(replaced, problem);
            at_end(&words, "a piece and its square, as in `Ka1`")?;
        }
    }
    Ok(())
}

/// Whatever is no option is a fairy condition.
fn read_option(option: &Unquoted, problem: &mut Problem) -> Read {
    let mut words = Words::of(option);
    options::read(&mut words, problem)?;
    let condition = words.until(|_| false);
    if !condition.text.is_empty() {
        problem.diagram.conditions.add(condition.text, condition.span);
    }
    Ok(())
}

/// A twin `a` with changes makes the diagram a zero position.
fn read_twins(node: &Node, problem: &mut Problem) -> Read {
    let mut twins = node.pairs("`b: Move a1 b2`")?;
    twins.retain(|(label, changes)| {
        let is_diagram = |changes: &Unquoted| changes.text.eq_ignore_ascii_case("diagram");
        label.text != "a" || !changes.items().is_empty() && !changes.text().is_some_and(is_diagram)
    });
    twins.sort_by_key(|(label, _)| (label.text.len(), &label.text));
    if twins.first().is_some_and(|(label, _)| label.text != "a") {
        problem.solve_diagram_too(node.span);
    }
    for (label, changes) in twins {
        let (changes, count) = (text(changes)?, problem.twins.len());
        let mut words = Words::of(changes);
        let read = twin::read(label.text.clone(), &mut words, problem)
            .and_then(|()| at_end(&words, "a change, such as `Move a1 b2`"));
        if let Err(fault) = read {
            let partial = problem.twins.split_off(count);
            let typed = twin::typed::read(label.text.clone(), &changes.text, changes.span, problem);
            typed.unwrap_or_else(|| {
                problem.twins.extend(partial);
                Err(fault)
            })?;
        }
    }
    Ok(())
}
