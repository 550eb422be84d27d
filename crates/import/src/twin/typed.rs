//! Twins as people type them, and as Popeye prints them over a solution: `Bf6-b7`, `WSa3`,
//! `wRa1-->a3`, `-bPd3`, `as c) and Remove e5, Add wPe3`.

use das_record::{
    Span,
    problem::{Stipulation, without_starter},
};
use das_rules::{Color, Coord};

use super::{CHANGES, Change, apply};
use crate::{
    popeye::{
        keywords::Language,
        pieces,
        words::{Words, squares},
    },
    problem::{Board, Diagram, Kind, Piece, Problem, Read, Twin, fault},
};

/// Why some changes make no diagram.
pub(super) enum Failure {
    Unread,
    /// They name a man that is not there.
    Absent(String),
}

/// A square, with what is said of the man on it: `wRa1`, `Ra1` or `a1`.
struct Named {
    color: Option<Color>,
    kind: Option<Kind>,
    at: Coord,
    text: String,
}

/// Adds the twin that a text describes; `None` if that is not understood.
pub(crate) fn read(label: String, text: &str, span: Span, problem: &mut Problem) -> Option<Read> {
    problem.room_for_twin(span).ok()?;
    match changed(text, &problem.diagram, &problem.twins) {
        Ok(diagram) => {
            let changes = text.split_whitespace().collect::<Vec<_>>().join(" ");
            problem.twins.push(Twin { label, changes, span, diagram });
            Some(Ok(()))
        }
        Err(Failure::Absent(why)) => Some(Err(fault(span, why, "check it against the diagram"))),
        Err(Failure::Unread) => None,
    }
}

/// The diagram after the changes in a text, which may start from one of the `earlier` twins.
pub(super) fn changed(text: &str, start: &Diagram, earlier: &[Twin]) -> Result<Diagram, Failure> {
    const FILLERS: [&str; 7] = ["and", "&", "as", "=", "diagram", "diagramm", "position"];
    const LONGEST: usize = 400;
    if text.len() > LONGEST || text.trim().is_empty() {
        return Err(Failure::Unread);
    }
    let text = spaced(text);
    let (mut words, mut diagram) = (Words::new(&text, Language::English), start.clone());
    // A verb holds for all the men after it.
    let mut verb = None;
    while let Some(word) = words.next() {
        let (word, lower) = (word.text, word.text.to_lowercase());
        let label = word.trim_start_matches('=').strip_suffix(')');
        let change = Language::English.find(CHANGES, word).filter(|_| word.len() > 2);
        if FILLERS.contains(&lower.as_str()) {
            continue;
        } else if let Some(twin) = earlier.iter().find(|twin| Some(&*twin.label) == label) {
            diagram = twin.diagram.clone();
        } else if let Some(color) = color(&lower) {
            let man = words.accept(named).filter(|_| verb.is_some());
            match man.map(|man| Named { color: Some(color), ..man }) {
                Some(man) => change_man(verb, man, &mut words, &mut diagram.board)?,
                None if words.peek().is_none() => diagram.starter = Some(color),
                None => return Err(Failure::Unread),
            }
        } else if let Some(man) = named(word) {
            change_man(verb, man, &mut words, &mut diagram.board)?;
        } else if word == "+" || word == "-" {
            verb = Some(if word == "+" { Change::Add } else { Change::Remove });
        } else if word.parse::<Stipulation>().is_ok() {
            let rest = words.rest_of_line().text;
            let span = diagram.stipulation.as_ref().map(|it| it.1).unwrap_or_default();
            let whole = format!("{word} {rest}");
            without_starter(&whole).0.parse::<Stipulation>().map_err(|_| Failure::Unread)?;
            diagram.stipulate(whole.trim(), span);
        } else {
            match change.ok_or(Failure::Unread)? {
                Change::Continued => {
                    diagram = earlier.last().map_or(diagram, |it| it.diagram.clone())
                }
                Change::Stipulation => {}
                Change::Condition | Change::StructuredStipulation => return Err(Failure::Unread),
                own @ (Change::Move | Change::Exchange | Change::Remove | Change::Add) => {
                    verb = Some(own)
                }
                own => {
                    let rest = words.until(|it| it.peek().is_some_and(|it| it.text == "&")).text;
                    let rest = match own {
                        Change::Mirror => rest.replace(" <> ", "<-->"),
                        _ => rest.replace(" > ", " "),
                    };
                    let rest = &mut Words::new(&rest, Language::English);
                    apply(own, 0, rest, &mut diagram).map_err(|_| Failure::Unread)?;
                    rest.next().map_or(Ok(()), |_| Err(Failure::Unread))?;
                }
            }
        }
    }
    Ok(diagram)
}

/// The text with each arrow as a word, `>` or `<>`, and the `+` or `-` before a man as another.
/// Databases have dropped the `>` of many arrows.
fn spaced(text: &str) -> String {
    let is_arrow = |sign: char| "<>-=–—→↔".contains(sign);
    let (mut spaced, mut rest) = (String::new(), text.trim().trim_end_matches([':', '.']));
    while let Some(first) = rest.chars().next() {
        let after = rest.trim_start_matches(is_arrow);
        let arrow = rest.get(..rest.len() - after.len()).unwrap_or_default();
        let is_sign = spaced.chars().last().is_none_or(|it| it.is_whitespace() || it == ',')
            && (first == '+' || arrow == "-" && !after.starts_with(' '));
        let follows_square = spaced.trim_end().ends_with(char::is_numeric);
        if !is_sign && !arrow.is_empty() && follows_square {
            spaced += if arrow.contains(['<', '↔']) { " <> " } else { " > " };
            rest = after;
        } else {
            spaced.push(first);
            spaced.extend(is_sign.then_some(' '));
            rest = rest.get(first.len_utf8()..).unwrap_or_default();
        }
    }
    spaced
}

fn color(word: &str) -> Option<Color> {
    [("white", Color::White), ("black", Color::Black)].iter().find(|it| it.0 == word).map(|it| it.1)
}

fn named(word: &str) -> Option<Named> {
    let (man, square) = word.split_at_checked(word.len().checked_sub(2)?)?;
    let (color, letter) = match man.as_bytes() {
        [] | [_] => (None, man),
        [b'w' | b'W', _] => (Some(Color::White), man.get(1..)?),
        [b'b' | b'B', _] => (Some(Color::Black), man.get(1..)?),
        _ => return None,
    };
    let is_orthodox = |kind: &Kind| matches!(kind, Kind::Orthodox(_));
    let kind = match letter {
        "" => None,
        _ => Some(pieces::kind(letter, Language::English).filter(is_orthodox)?),
    };
    Some(Named { color, kind, at: *squares(square)?.first()?, text: word.to_owned() })
}

fn lift(man: &Named, board: &mut Board) -> Result<Piece, Failure> {
    let is_named = |piece: &Piece| {
        man.color.is_none_or(|color| piece.color == Some(color))
            && man.kind.as_ref().is_none_or(|kind| piece.kind == *kind)
    };
    let absent = || Failure::Absent(format!("`{}` names a piece that is not there", man.text));
    board.0.remove(&man.at).filter(is_named).ok_or_else(absent)
}

/// Moves, exchanges, removes or puts a man, as the verb or the arrow after it says.
fn change_man(
    verb: Option<Change>,
    man: Named,
    words: &mut Words<'_>,
    board: &mut Board,
) -> Result<(), Failure> {
    let arrows = [(">", Change::Move), ("<>", Change::Exchange)];
    let arrow = words.accept(|word| arrows.iter().find(|it| it.0 == word)).map(|it| it.1);
    match verb.filter(|&verb| verb == Change::Exchange).or(arrow).or(verb) {
        Some(change @ (Change::Move | Change::Exchange)) => {
            let other = words.accept(named).ok_or(Failure::Unread)?;
            let piece = lift(&man, board)?;
            if change == Change::Exchange {
                let partner = lift(&other, board)?;
                board.0.insert(man.at, partner);
            } else if other.kind.as_ref().is_some_and(|kind| *kind != piece.kind) {
                return Err(Failure::Unread);
            }
            board.0.insert(other.at, piece);
        }
        Some(Change::Remove) => drop(lift(&man, board)?),
        _ => {
            let (color, kind) = man.color.zip(man.kind).ok_or(Failure::Unread)?;
            board.0.insert(man.at, Piece { color: Some(color), kind, traits: String::new() });
        }
    }
    Ok(())
}
