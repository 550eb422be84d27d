//! The input of the solving program Popeye: [`HEAD`], problems with a [`SEPARATOR`] between
//! them, and [`FOOT`].

use das_record::{
    Diagnostic, Game, Key,
    opcode::is_placeholder,
    problem::{Claim, Genre, Printed, Stipulation, Turns, is_number_line},
    quote,
};
use das_rules::{Color, Coord, Setup, Variant};

use crate::diagram::{self, Held, unwritable};

/// What a file starts with.
pub const HEAD: &str = "BeginProblem\n";
/// What stands between two problems.
pub const SEPARATOR: &str = "NextProblem\n";
/// What a file ends with.
pub const FOOT: &str = "EndProblem\n";

const FORMAT: &str = "Popeye input";
/// Popeye gives up on a file with a much longer line.
const LINE_BYTES: usize = 200;

/// Appends an orthodox problem, without its printed solution. On an error it appends nothing.
pub fn write(game: &Game, out: &mut Vec<u8>) -> Result<Held, Box<Diagnostic>> {
    let start = diagram::start(game, FORMAT)?;
    let setup = start.setup();
    let refuse = |why| unwritable(game, Key::Fen, FORMAT, why);
    if start.variant() == Variant::Das {
        return Err(refuse("Popeye doesn't have Das chess"));
    }
    let claim = game.claim.as_ref().ok_or_else(|| refuse("it has no stipulation"))?;
    let stipulation = stipulation(claim).ok_or_else(|| {
        let why = format!("Popeye doesn't have the stipulation {}", quote(&claim.spelling));
        unwritable(game, Key::Stipulation, FORMAT, &why)
    })?;
    let no_castling = no_castling(&setup)
        .ok_or_else(|| refuse("Popeye doesn't have the castling of Chess960"))?;

    for (name, value) in diagram::metadata(game).filter(|(_, value)| !is_placeholder(value)) {
        let commands =
            [("Author", "Author"), ("Source", "Origin"), ("Event", "Title"), ("Award", "Award")];
        // A title such as `2 solutions` would be read as a claim.
        let is_claim = Key::of(name) == Key::Event && is_number_line(value);
        match commands.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name) && !is_claim) {
            Some((_, command)) => line(command, value, out),
            None => line("Remark", &format!("{name}: {value}"), out),
        }
    }
    let printed = Printed::of(game);
    match claim.solutions(&printed) {
        Some(1) if game.value_named("IntendedSolutions").is_none() => {}
        Some(number) => line("Remark", &format!("{number} solutions"), out),
        None => line("Remark", "any number of solutions", out),
    }
    line("Stipulation", &stipulation, out);
    line("Forsyth", &forsyth(&setup), out);
    if setup.turn != usual_starter(claim) {
        line("Option", "HalfDuplex", out);
    }
    if claim.defender_starts {
        line("Option", "PostKeyPlay", out);
    }
    if !no_castling.is_empty() {
        line("Option NoCastling", &no_castling, out);
    }
    for passed in &setup.passed {
        let [from, to] =
            [6, 4].map(|rank| Coord::new(passed.file, setup.turn.relative_rank(rank, 8)));
        line("Option EnPassant", &format!("{from}{passed}{to}"), out);
    }
    Ok(Held::of(game, printed.after(printed.root()).next().map(|first| first.span)))
}

/// One word that ends in a length. Popeye counts the key that a defender's start leaves out.
fn stipulation(claim: &Claim) -> Option<String> {
    if claim.defender_starts {
        return claim.provable().map(|asked| asked.with_moves(asked.moves() + 1));
    }
    let is_game =
        |it: &Stipulation| it.genre() == Genre::ProofGame && it.turns() == Turns::Alternate;
    if let Some(game) = claim.stipulation.filter(|it| is_game(it) && !claim.spelling.contains('>'))
    {
        let half = u32::from(game.has_half_move());
        return Some(format!("dia{}.{}", game.moves() - half, 5 * half));
    }
    let is_known = |sign: char| sign.is_ascii_alphanumeric() || "#=+-%>!.<()~".contains(sign);
    let text = claim.spelling.trim().to_lowercase();
    let has_length = text.ends_with(|last: char| last.is_ascii_digit());
    (has_length && text.len() < 40 && text.chars().all(is_known)).then_some(text)
}

/// The side that Popeye starts with, unless it is told to swap the roles.
fn usual_starter(claim: &Claim) -> Color {
    let starter = claim.stipulation.map_or(Color::White, |asked| asked.conventional_starter());
    if claim.defender_starts { !starter } else { starter }
}

fn forsyth(setup: &Setup) -> String {
    let fen = setup.to_string();
    fen.split(' ').next().unwrap_or_default().replace('N', "S").replace('n', "s")
}

/// The corners of the Rooks that look as if they could castle, but may not. `None` if there is a
/// right that Popeye would not see.
fn no_castling(setup: &Setup) -> Option<String> {
    let usual = setup.conventional_castling(Variant::Chess);
    let corners = "KQkq".chars().zip(["h1", "a1", "h8", "a8"]);
    let barred =
        corners.filter(|&(right, _)| usual.contains(right) && !setup.castling.contains(right));
    let is_seen = setup.castling.chars().all(|right| usual.contains(right));
    is_seen.then(|| barred.map(|(_, corner)| corner).collect())
}

/// A command and its text, which stays text: a long one takes several lines, each with the command.
fn line(command: &str, text: &str, out: &mut Vec<u8>) {
    let text = text.replace(char::is_control, " ");
    let mut rest = text.trim();
    while !rest.is_empty() {
        let end = (0..=LINE_BYTES.min(rest.len())).rfind(|&end| rest.is_char_boundary(end));
        let fitting = end.and_then(|end| rest.get(..end)).unwrap_or(rest);
        let words = fitting.rsplit_once(' ').filter(|_| fitting.len() < rest.len());
        let part = words.map_or(fitting, |(words, _)| words);
        for part in [command, " ", part.trim_end(), "\n"] {
            out.extend_from_slice(part.as_bytes());
        }
        rest = rest.get(part.len()..).unwrap_or_default().trim_start();
    }
}
