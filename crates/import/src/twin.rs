//! Twins, in the words that Popeye input and olive files share.

pub(crate) mod slips;
pub(crate) mod typed;

use das_record::problem::options::Table;
use das_rules::Coord;

use crate::{
    popeye::{
        commands::{is_at_command, read_condition, read_stipulation, read_structure},
        pieces,
        words::{Words, squares},
    },
    problem::{Board, Conditions, Diagram, Problem, Read, Twin, fault},
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    Continued,
    Move,
    Exchange,
    Remove,
    Add,
    Substitute,
    Rotate,
    Mirror,
    Shift,
    SwapColors,
    Stipulation,
    StructuredStipulation,
    Condition,
}

const CHANGES: &Table<Change> = &[
    (Change::Continued, ["Continued", "Ferner", "EnPlus"]),
    (Change::Move, ["Move", "Versetze", "Deplacement"]),
    (Change::Exchange, ["Exchange", "Tausche", "Echange"]),
    (Change::Remove, ["Remove", "Entferne", "Ote"]),
    (Change::Add, ["Add", "Hinzufuegen", "Ajoute"]),
    (Change::Substitute, ["Substitute", "Ersetze", "Remplace"]),
    (Change::Rotate, ["Rotate", "Drehung", "Rotation"]),
    (Change::Mirror, ["Mirror", "Spiegelung", "Miroir"]),
    (Change::Shift, ["Shift", "Verschiebung", "Translation"]),
    (Change::SwapColors, ["PolishType", "Farbwechsel", "CouleurEchange"]),
    (Change::Stipulation, ["Stipulation", "Forderung", "Enonce"]),
    (Change::StructuredStipulation, ["SStipulation", "SForderung", "SEnonce"]),
    (Change::Condition, ["Condition", "Bedingung", "Condition"]),
];

/// Where the piece on a file and a rank goes.
type Motion = fn(i8, i8) -> (i8, i8);

/// Counter-clockwise.
const ROTATIONS: [(&str, Motion); 3] = [
    ("90", |file, rank| (7 - rank, file)),
    ("180", |file, rank| (7 - file, 7 - rank)),
    ("270", |file, rank| (rank, 7 - file)),
];

/// Each is named by two corners that change places.
const MIRRORS: [(&str, Motion); 4] = [
    ("a1<-->h1", |file, rank| (7 - file, rank)),
    ("a1<-->a8", |file, rank| (file, 7 - rank)),
    ("a1<-->h8", |file, rank| (7 - rank, 7 - file)),
    ("a8<-->h1", |file, rank| (rank, file)),
];

/// `a` to `z`, then `z1` and so on.
pub(crate) fn label(index: usize) -> String {
    ('a'..='z').nth(index).map_or_else(|| format!("z{}", index - 25), String::from)
}

/// Reads changes for as long as there are any, and adds the twin that they make.
pub(crate) fn read(label: String, words: &mut Words<'_>, problem: &mut Problem) -> Read {
    let (language, start) = (words.language, words.offset());
    problem.room_for_twin(words.peek().unwrap_or(words.since(start)).span)?;
    let (mut diagram, mut has_condition) = (problem.diagram.clone(), false);
    let mut before = start;
    while let Some(change) = words.accept(|word| language.find(CHANGES, word)) {
        if change == Change::Continued {
            if before > start {
                let help = "write it first";
                return Err(fault(words.since(before).span, "this comes after a change", help));
            }
            diagram = problem.twins.last().map_or(diagram, |twin| twin.diagram.clone());
        } else {
            // A twin's conditions take the place of the diagram's.
            if change == Change::Condition && !std::mem::replace(&mut has_condition, true) {
                diagram.conditions = Conditions::default();
            }
            apply(change, before, words, &mut diagram)?;
        }
        before = words.offset();
    }
    if before == start {
        return Err(words.expected("a change, such as `Move a1 b2`"));
    }
    let changes = words.since(start);
    let text = changes.text.split_whitespace().collect::<Vec<_>>().join(" ");
    problem.twins.push(Twin { label, changes: text, span: changes.span, diagram });
    Ok(())
}

fn apply(change: Change, start: usize, words: &mut Words<'_>, diagram: &mut Diagram) -> Read {
    let (language, board) = (words.language, &mut diagram.board);
    let wrong = |words: &Words<'_>, why: String| {
        fault(words.since(start).span, why, "check it against the diagram, and any `Continued`")
    };
    let mut lift = |words: &Words<'_>, at: Coord| {
        board.0.remove(&at).ok_or_else(|| wrong(words, format!("no piece stands on {at}")))
    };
    match change {
        Change::Continued => {}
        Change::Move => {
            let (from, to) = two_squares(words)?;
            let piece = lift(words, from)?;
            board.0.insert(to, piece);
        }
        Change::Exchange => {
            let (one, other) = two_squares(words)?;
            let pieces = [(other, lift(words, one)?), (one, lift(words, other)?)];
            board.0.extend(pieces);
        }
        Change::Remove => {
            for at in words.squares()? {
                lift(words, at)?;
            }
        }
        Change::Add => drop(pieces::read_lists(words, diagram)?),
        Change::Substitute => {
            let mut kind = || words.expect("a piece's letter", |word| pieces::kind(word, language));
            let (old, new) = (kind()?, kind()?);
            let pieces = board.0.values_mut().filter(|piece| piece.kind == old);
            pieces.for_each(|piece| piece.kind = new.clone());
        }
        Change::Rotate | Change::Mirror => {
            let motions = if change == Change::Rotate { &ROTATIONS[..] } else { &MIRRORS[..] };
            let names: Vec<_> = motions.iter().map(|(name, _)| format!("`{name}`")).collect();
            let named = |word: &str| motions.iter().find(|it| it.0.eq_ignore_ascii_case(word));
            let (_, motion) = words.expect(&names.join(" or "), named)?;
            *board = moved(board, motion).unwrap_or_default();
        }
        Change::Shift => {
            let (from, to) = two_squares(words)?;
            let (files, ranks) = (to.column() - from.column(), to.rank as i8 - from.rank as i8);
            *board = moved(board, |file, rank| (file + files, rank + ranks))
                .ok_or_else(|| wrong(words, "the shift takes a piece off the board".into()))?;
        }
        Change::SwapColors => {
            board.0.values_mut().for_each(|piece| piece.color = piece.color.map(|color| !color));
        }
        Change::Stipulation => read_stipulation(words, diagram)?,
        Change::StructuredStipulation => read_structure(words, is_at_change, diagram)?,
        Change::Condition => read_condition(words, is_at_change, diagram)?,
    }
    Ok(())
}

/// Whether a change or a command is next. `Mirror` alone is part of a condition's name.
fn is_at_change(words: &Words<'_>) -> bool {
    let mut ahead = *words;
    let word = ahead.next().filter(|word| word.text.len() >= 3);
    match word.and_then(|word| words.language.find(CHANGES, word.text)) {
        Some(Change::Mirror | Change::Exchange) => {
            ahead.next().is_some_and(|word| word.text.get(..2).and_then(squares).is_some())
        }
        Some(_) => true,
        None => is_at_command(words),
    }
}

fn two_squares(words: &mut Words<'_>) -> Read<(Coord, Coord)> {
    let start = words.offset();
    match words.squares()?[..] {
        [from, to] => Ok((from, to)),
        _ => Err(fault(words.since(start).span, "this change needs two squares", "write `a1 b2`")),
    }
}

/// `None` if a piece leaves the board.
fn moved(board: &Board, motion: impl Fn(i8, i8) -> (i8, i8)) -> Option<Board> {
    let on_board = |line: i8| u8::try_from(line).ok().filter(|&line| line < 8);
    let pieces = board.0.iter().map(|(at, piece)| {
        let (file, rank) = motion(at.column(), at.rank as i8);
        Some((Coord::new(on_board(file)?, on_board(rank)?), piece.clone()))
    });
    pieces.collect::<Option<_>>().map(Board)
}
