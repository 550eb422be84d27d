//! What a problem asks for.

use std::{error::Error, fmt, str::FromStr};

use das_rules::Color;

use super::{Provable, words};

/// How the two sides treat each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Genre {
    /// The starter reaches the goal against any defence.
    Direct,
    /// The starter forces the other side to reach the goal.
    SelfPlay,
    /// Both sides work together, and the one that moves last reaches the goal.
    Help,
    /// Self play in which either side must reach the goal when it can.
    Reflex,
    /// Help play that ends in a self problem of one move.
    HelpSelf,
    /// The play leads to the diagram.
    ProofGame,
    /// A study: the starter wins, in any number of moves.
    Win,
    /// A study: the starter draws.
    Draw,
    /// Any other mixture of kinds.
    Other,
}

/// Who moves when.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turns {
    /// The sides take turns.
    Alternate,
    /// The starter makes all its moves in a row.
    Series,
    /// A series in which the other side parries checks.
    Parried,
    /// A series after some moves of the other side.
    Introduced,
}

/// How the play ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// `#`
    Mate,
    /// `=`
    Stalemate,
}

/// Any stipulation that problemists use, whether or not it is [`Provable`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stipulation {
    genre: Genre,
    goal: Option<Goal>,
    turns: Turns,
    has_proviso: bool,
    /// Twice the length that is written.
    halves: u32,
}

impl Stipulation {
    /// How the sides treat each other.
    pub fn genre(self) -> Genre {
        self.genre
    }

    /// `None` for an aim other than mate and stalemate.
    pub fn goal(self) -> Option<Goal> {
        self.goal
    }

    /// Who moves when.
    pub fn turns(self) -> Turns {
        self.turns
    }

    /// Whether a word such as `exact-` or `reci-` changes what solves it.
    pub fn has_proviso(self) -> bool {
        self.has_proviso
    }

    /// The starter's moves in a full-length line: 2 for `#2`, 3 for `h#2.5`, 0 for a study.
    pub fn moves(self) -> u32 {
        self.halves.div_ceil(2)
    }

    /// Whether its length ends in `.5`.
    pub fn has_half_move(self) -> bool {
        self.halves % 2 == 1
    }

    /// Whether the starter makes all its moves in a row, and nothing comes before or between.
    pub fn is_series(self) -> bool {
        self.turns == Turns::Series
    }

    /// Whether a solution is a whole line, as in help, helpself and series play, and not a key.
    pub fn has_lines(self) -> bool {
        matches!(self.genre, Genre::Help | Genre::HelpSelf) || self.is_series()
    }

    /// Whether it is help play, in turns or in a series.
    pub fn is_help(self) -> bool {
        self.genre == Genre::Help
    }

    /// Who moves in the diagram where a format doesn't say: Black in help play, else White, and
    /// the other side if there is a half move.
    pub fn conventional_starter(self) -> Color {
        // Moves that lead into a series are the other side's.
        if (self.is_help() && self.turns != Turns::Introduced) != self.has_half_move() {
            Color::Black
        } else {
            Color::White
        }
    }
}

/// Why a text is not [`Provable`], or not even a [`Stipulation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StipulationError {
    /// Problemists use it, but the solver doesn't have it: `pser-h#8`, `h==2`, `+`, `=`, `#300`.
    Unsupported,
    /// It is no stipulation at all: `#`, `#0`, `two`.
    Malformed,
}

impl StipulationError {
    pub(super) fn reason(self) -> &'static str {
        match self {
            StipulationError::Unsupported => "the solver doesn't have this stipulation",
            StipulationError::Malformed => "this is not a stipulation",
        }
    }

    pub(super) fn known() -> String {
        format!(
            "#n, h#n, s#n, r#n, hs#n, ser-#n, ser-h#n, ser-s#n and ser-r#n, and the same with =, \
             for n from 1 to {}",
            Provable::MAX_MOVES
        )
    }
}

impl fmt::Display for StipulationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; it proves {}", self.reason(), Self::known())
    }
}

impl Error for StipulationError {}

/// Reads symbols in any case, or words such as `Mate in two`. It ignores spaces, and the `*` and `v`
/// that announce set play and tries.
impl FromStr for Stipulation {
    type Err = StipulationError;

    fn from_str(text: &str) -> Result<Stipulation, StipulationError> {
        // Words that name the side that mates say more than a stipulation holds.
        let in_words = || words::whole(text).filter(|(_, winner)| winner.is_none());
        in_symbols(text).or_else(|| in_symbols(&in_words()?.0)).ok_or(StipulationError::Malformed)
    }
}

fn in_symbols(text: &str) -> Option<Stipulation> {
    const WINS: [&str; 6] = ["+", "win", "gewinn", "gain", "выигрыш", "whitetoplayandwin"];
    const DRAWS: [&str; 6] = ["=", "draw", "remis", "nulle", "ничья", "whitetoplayanddraw"];
    let text = text.split_whitespace().collect::<String>().to_lowercase();
    let text = text.replace(['‡', '≠'], "#").replace(',', ".").replace('½', ".5");
    let text = text.trim_end_matches(['*', 'v', '√', '.', '…']).replace(['–', '‑'], "-");
    for (names, genre) in [(WINS, Genre::Win), (DRAWS, Genre::Draw)] {
        if names.contains(&text.as_str()) {
            let turns = Turns::Alternate;
            return Some(Stipulation { genre, goal: None, turns, has_proviso: false, halves: 0 });
        }
    }
    if let Some(halves) = proof_game_in_words(&text) {
        return read_play("dia", halves);
    }
    // The aim may follow the length: `2#`, `h2#`.
    let (text, aim) = text.strip_suffix('#').map_or((text.as_str(), ""), |text| (text, "#"));
    let (play, length) = text.split_at(text.trim_end_matches(is_in_number).len());
    // Russian magazines set the H of help play in their own type.
    read_play(&(play.replace('н', "h") + aim), halves_of(length)?)
}

/// Twice the length of `Proof game in 7.5 moves` or `SPG in 7.5`, in small letters without spaces.
fn proof_game_in_words(text: &str) -> Option<u32> {
    const NAMES: [&str; 7] = ["proofgame", "proof-game", "spg", "pg", "beweispartie", "kbp", "bp"];
    let text = text.strip_prefix("shortest").unwrap_or(text);
    let rest = NAMES.iter().find_map(|name| text.strip_prefix(name))?;
    let rest = rest.strip_prefix("in").unwrap_or(rest);
    let unit = rest.trim_start_matches(is_in_number);
    let length = rest.strip_suffix(unit)?;
    halves_of(length).filter(|_| ["", "move", "moves", "zügen"].contains(&unit))
}

fn is_in_number(letter: char) -> bool {
    letter.is_ascii_digit() || letter == '.'
}

/// Twice a length above zero such as `2` or `2.5`.
fn halves_of(length: &str) -> Option<u32> {
    let (whole, half) = match length.split_once('.') {
        None => (length, 0),
        Some((whole, "0")) => (whole, 0),
        Some((whole, "5")) => (whole, 1),
        Some(_) => return None,
    };
    let digits = whole.bytes().map(|digit| u32::from(digit - b'0'));
    let moves = digits.fold(0, |moves, digit| (moves * 10 + digit).min(1 << 16));
    Some(2 * moves + half).filter(|&halves| halves > 0 && !whole.is_empty())
}

/// Reads the kinds of play and the aim that stand before a length.
fn read_play(play: &str, halves: u32) -> Option<Stipulation> {
    const SERIES: [(&str, Turns); 6] = [
        ("ser.-", Turns::Series),
        ("ser-", Turns::Series),
        ("ser.", Turns::Series),
        ("ser", Turns::Series),
        ("pser-", Turns::Parried),
        ("phser-", Turns::Parried),
    ];
    const PROVISOS: [&str; 3] = ["exact-", "semi-", "reci-"];
    const DIAGRAMS: [&str; 7] = ["dia", "a=>b", "pg", "spg", "bp", "kbp", "proofgame"];
    const AIMS: [&str; 19] = [
        "#", "=", "##", "##!", "==", "#=", "!=", "!#", "+", "x", "%", "~", "00", "ep", "<>", "<>r",
        "ctr", "ct", "c81",
    ];
    // An aim that names a square, like `ze4`, has lost its rank to the length.
    let is_aim = |rest: &str| {
        AIMS.contains(&rest)
            || DIAGRAMS.contains(&rest)
            || matches!(rest.as_bytes(), [b'z', b'a'..=b'j'] | [b'k', b'i', b's', b's', _])
            || rest.starts_with('(') && rest.contains(')')
    };
    // A series may open with some moves of the other side: `2->ser-h#5`.
    let series = play.split_once("->").map(|(_, series)| series);
    let (mut rest, mut letters) = (series.unwrap_or(play), String::new());
    let (mut turns, mut has_proviso) = (Turns::Alternate, false);
    while !is_aim(rest) {
        if let Some(series) =
            SERIES.iter().find_map(|(it, own)| Some((rest.strip_prefix(it)?, *own)))
        {
            (rest, turns) = series;
        } else if let Some(shorter) = PROVISOS.iter().find_map(|it| rest.strip_prefix(it)) {
            (rest, has_proviso) = (shorter, true);
        } else {
            letters.extend(rest.chars().next());
            rest = rest.strip_prefix(['h', 's', 'r', 'd'])?;
        }
    }
    // Magazines shorten `ser-` to `s`: `sh#`, `ss#`, `sr#`, and `sd#` for direct play.
    if turns == Turns::Alternate && letters.len() > 1 && letters.starts_with('s') {
        turns = Turns::Series;
        letters.remove(0);
    }
    let genre = match letters.as_str() {
        _ if DIAGRAMS.contains(&rest) => Genre::ProofGame,
        "" | "d" => Genre::Direct,
        "s" => Genre::SelfPlay,
        "h" => Genre::Help,
        "r" => Genre::Reflex,
        "hs" => Genre::HelpSelf,
        _ => Genre::Other,
    };
    let goal =
        [("#", Goal::Mate), ("=", Goal::Stalemate)].into_iter().find(|(aim, _)| *aim == rest);
    let turns = if series.is_some() { Turns::Introduced } else { turns };
    Some(Stipulation { genre, goal: goal.map(|(_, goal)| goal), turns, has_proviso, halves })
}
