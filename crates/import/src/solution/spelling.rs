//! One move as problemists write it: `Sd4-e2`, `T:c6`, `gf`, `e8/S`, `0-0`, `dRb6`, `Sc~`.

use das_rules::{Coord, Side, Variant, Written};

use super::{
    alphabet::Alphabet,
    pattern::{Goal, NOWHERE, Pattern},
};

/// The man that moves, as far as it is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Mover<'a> {
    piece: &'a str,
    from: Coord,
}

/// A move whose piece letters are not yet understood.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spelling<'a> {
    mover: Mover<'a>,
    /// The `R` of `B(or R)c4`.
    other: Option<Mover<'a>>,
    /// The piece that a bare square in a list may belong to: the `K` of `Kd7/e7`.
    inherited: &'a str,
    capture: bool,
    goal: Goal,
    promotion: &'a str,
    /// In Das, the pair that the move forms, or the partner of a castling.
    suffix: &'a str,
}

const NOBODY: Mover<'_> = Mover { piece: "", from: NOWHERE };
/// A pawn in every alphabet.
const PAWN: &str = "♙";
const TILDES: [char; 2] = ['~', '∼'];
const CAPTURES: [char; 5] = ['x', '*', ':', '×', 'х'];

/// What `text` has before its own `rest`, found without comparing them.
pub(super) fn before<'a>(text: &'a str, rest: &str) -> &'a str {
    text.get(..text.len().saturating_sub(rest.len())).unwrap_or_default()
}

pub(super) fn after_any<'a>(text: &'a str, starts: &[&str]) -> Option<&'a str> {
    starts.iter().find_map(|start| text.strip_prefix(start))
}

fn file(text: &str, game: Variant) -> Option<(u8, &str)> {
    let mut letters = text.chars();
    let file = Coord::file_of(match letters.next()? {
        // The Cyrillic letters that look the same, and the French ones.
        'а' => 'a',
        'с' | 'ç' => 'c',
        'е' | 'é' => 'e',
        letter => letter,
    })?;
    (file < 8 || game == Variant::Das).then_some((file, letters.as_str()))
}

fn last_rank(game: Variant) -> u8 {
    if game == Variant::Das { 9 } else { 7 }
}

fn rank(text: &str, game: Variant) -> Option<(u8, &str)> {
    let ten = text.strip_prefix("10").map(|rest| (9, rest));
    let digit = || {
        let digit = text.bytes().next().filter(|digit| matches!(digit, b'1'..=b'9'))?;
        Some((digit - b'1', text.get(1..)?))
    };
    ten.or_else(digit).filter(|&(rank, _)| rank <= last_rank(game))
}

/// Each way to read a file, a rank, both or neither at the start of a text, the longest first.
fn places(text: &str, game: Variant) -> impl Iterator<Item = (Coord, &str)> {
    let parts = [(true, true), (true, false), (false, true), (false, false)];
    parts.into_iter().filter_map(move |(has_file, has_rank)| {
        let (file, rest) = if has_file { file(text, game)? } else { (Written::ANY, text) };
        let (rank, rest) = if has_rank { rank(rest, game)? } else { (Written::ANY, rest) };
        Some((Coord::new(file, rank), rest))
    })
}

/// The letters of a piece at the start of `text`, perhaps none, and the rest.
fn piece(text: &str) -> (&str, &str) {
    let is_piece = |letter: char| letter.is_uppercase() || ('♔'..='♟').contains(&letter);
    let two = text.strip_prefix(['К', 'K', 'Ф']).and_then(|it| it.strip_prefix(['р', 'p', 'б']));
    let rest = two.or_else(|| text.strip_prefix(is_piece)).unwrap_or(text);
    (before(text, rest), rest)
}

/// Each way to read a mover. Its file or rank follows its letter, or stands before it: `dRb6`.
fn movers(text: &str, game: Variant) -> impl Iterator<Item = (Mover<'_>, &str)> {
    let (letters, body) = piece(text);
    let usual = places(body, game).map(move |(from, rest)| (Mover { piece: letters, from }, rest));
    let turned = places(text, game).filter_map(|(from, rest)| {
        let (piece, rest) = piece(rest);
        let is_line = (from.file == Written::ANY) != (from.rank == Written::ANY);
        (is_line && !piece.is_empty()).then_some((Mover { piece, from }, rest))
    });
    usual.chain(turned)
}

/// The `(or R)` of `B(or R)c4`, or the `(c3)` of `Qe2(c3)-e3`.
fn other_mover(text: &str, game: Variant) -> Option<(Mover<'_>, &str)> {
    let inside = after_any(text, &["(or ", " (or ", "("])?;
    let mut others = movers(inside, game).filter(|(mover, _)| *mover != NOBODY);
    others.find_map(|(mover, rest)| Some((mover, rest.strip_prefix(')')?)))
}

/// Whether a move can end before this text. Russians write `x` for mate.
pub(super) fn is_boundary(rest: &str) -> bool {
    let after = rest.strip_prefix(['x', 'х', 'X', 'Х']).or_else(|| rest.strip_prefix("ep"));
    rest.starts_with("e.p") || !after.unwrap_or(rest).starts_with(char::is_alphanumeric)
}

fn castling(text: &str) -> Option<(Side, &str)> {
    fn ring(text: &str) -> Option<&str> {
        text.strip_prefix(['0', 'O', 'o', 'О'])
    }
    fn further(text: &str) -> Option<&str> {
        text.strip_prefix(['-', '–']).and_then(ring).or_else(|| text.strip_prefix('O'))
    }
    let short = further(ring(text)?)?;
    Some(further(short).map_or((Side::King, short), |long| (Side::Queen, long)))
}

/// The partner of Das's `KS` or `КрЛ`.
fn castling_partner(text: &str) -> Option<(&str, &str)> {
    let (partner, rest) = piece(after_any(text, &["Кр", "Kp", "K"])?);
    ["S", "R", "T", "F", "Кб", "Л", "Т", "Фр"].contains(&partner).then_some((partner, rest))
}

/// `=Q`, `/Q`, `Q` or `(Q)`.
fn promotion(text: &str) -> Option<(&str, &str)> {
    let (letters, rest) = piece(text.strip_prefix(['=', '/', '(']).unwrap_or(text));
    let rest = if text.starts_with('(') { rest.strip_prefix(')')? } else { rest };
    (!matches!(letters, "" | "X" | "Х")).then_some((letters, rest))
}

impl<'a> Spelling<'a> {
    /// A bare `~`.
    pub const ANYTHING: Spelling<'static> = Spelling {
        mover: NOBODY,
        other: None,
        inherited: "",
        capture: false,
        goal: Goal::Any(NOWHERE),
        promotion: "",
        suffix: "",
    };

    /// The move that `text` starts with, and the rest.
    pub fn read(text: &'a str, game: Variant) -> Option<(Spelling<'a>, &'a str)> {
        let by_wing = castling(text).map(|(side, rest)| (Some(side), "", rest));
        let by_partner = castling_partner(text).filter(|_| game == Variant::Das);
        if let Some((side, suffix, rest)) = by_wing.or(by_partner.map(|it| (None, it.0, it.1))) {
            let castling = Spelling { goal: Goal::Castling(side), suffix, ..Spelling::ANYTHING };
            return is_boundary(rest).then_some((castling, rest));
        }
        // `~Sa5` is either Knight's move there, and `~xb5` anyone's.
        if let Some(named) = text.strip_prefix(TILDES).filter(|it| !it.starts_with(TILDES))
            && let Some((any, rest)) =
                Spelling::plain(named.strip_prefix(CAPTURES).unwrap_or(named), game)
            && let Goal::Square(to) = any.goal
        {
            return Some((Spelling { goal: Goal::Any(to), ..any }, rest));
        }
        Spelling::plain(text, game)
    }

    fn plain(text: &'a str, game: Variant) -> Option<(Spelling<'a>, &'a str)> {
        movers(text, game).find_map(|(mover, rest)| {
            let one = Spelling { mover, ..Spelling::ANYTHING };
            let two = other_mover(rest, game).filter(|_| mover != NOBODY);
            let two = two.map(|(other, rest)| (Spelling { other: Some(other), ..one }, rest));
            two.and_then(|(two, rest)| two.with_goal(rest, game)).or(one.with_goal(rest, game))
        })
    }

    fn with_goal(mut self, mut text: &'a str, game: Variant) -> Option<(Spelling<'a>, &'a str)> {
        if self.mover != NOBODY {
            let captured = text.strip_prefix(CAPTURES);
            self.capture = captured.is_some();
            let unclaimed = || after_any(text, &["-", "–", "(x)", "(:)", "(×)", "(*)"]);
            text = captured.or_else(unclaimed).unwrap_or(text);
        }
        if text.starts_with(TILDES) {
            // `R~3` goes along the third rank, but in `R~3.Qh8#` a number follows.
            let rest = text.trim_start_matches(TILDES);
            let is_end = |rest: &str| is_boundary(rest) && !rest.starts_with(['.', '…']);
            let line = places(rest, game).find(|it| self.mover != NOBODY && is_end(it.1));
            let (to, rest) = line.unwrap_or((NOWHERE, rest));
            return Some((Spelling { goal: Goal::Any(to), ..self }, rest));
        }
        let in_words = after_any(text, &[" any", " other", " else", " beliebig"]);
        // In a sentence, `moves` has more words after it.
        let in_words = in_words.or_else(|| {
            let is_sentence =
                |it: &str| it.trim_start_matches(' ').starts_with(char::is_alphabetic);
            text.strip_prefix(" moves").filter(|it| !is_sentence(it))
        });
        if let Some(rest) = in_words.filter(|it| !self.mover.piece.is_empty() && is_boundary(it)) {
            return Some((self, rest));
        }
        let Mover { piece, from } = self.mover;
        let (to_file, rest) = file(text, game)?;
        let is_short_capture =
            piece.is_empty() && from.rank == Written::ANY && from.file.abs_diff(to_file) == 1;
        let (to_rank, mut rest) =
            rank(rest, game).or(is_short_capture.then_some((Written::ANY, rest)))?;
        let to = Coord::new(to_file, to_rank);
        self.goal = Goal::Square(to);
        // B is a pawn in German.
        let may_be_pawn = matches!(piece, "" | "P" | "B" | "П" | "♙" | "♟");
        // In `a1/Qb2` a second move follows. It is read as a King's, which looks no further ahead.
        let is_piece_move = |next: &str| {
            let bare = Spelling::ANYTHING;
            movers(next, game).any(|(mover, rest)| {
                let named = other_mover(rest, game).map_or(rest, |(_, rest)| rest);
                let mover = Mover { piece: "♔", ..mover };
                Spelling { mover, ..bare }.with_goal(named, game).is_some()
            })
        };
        let is_list = || {
            rest.strip_prefix('/').is_some_and(|next| {
                castling(next).is_some() || !next.starts_with(TILDES) && is_piece_move(next)
            })
        };
        if may_be_pawn && !is_list() && [0, last_rank(game), Written::ANY].contains(&to_rank) {
            let any = after_any(rest, &["=~", "/~", "= any"])
                .filter(|it| piece.is_empty() && is_boundary(it) && !it.starts_with(CAPTURES));
            if let Some(rest) = any {
                let mover = Mover { piece: PAWN, from };
                return Some((Spelling { mover, goal: Goal::Any(to), ..self }, rest));
            }
            (self.promotion, rest) = promotion(rest).unwrap_or(("", rest));
        }
        if let Some(after) =
            after_any(rest, &["T", "F", "Т", "Фр"]).filter(|_| game == Variant::Das)
        {
            (self.suffix, rest) = (before(rest, after), after);
        }
        (is_boundary(rest) || self.link(rest, game).is_some()).then_some((self, rest))
    }

    /// The square that this move goes to, if it names both its squares and `text` adds a third.
    fn link(&self, text: &str, game: Variant) -> Option<Coord> {
        let Goal::Square(to) = self.goal else { return None };
        let way = text.strip_prefix(CAPTURES).or_else(|| text.strip_prefix(['-', '–']))?;
        rank(file(way, game)?.1, game)?;
        let from = self.mover.from;
        (![from.file, from.rank, to.rank].contains(&Written::ANY)).then_some(to)
    }

    /// The same man's next move in a chain: the `-c2` of `Kd4-d3-c2`.
    pub fn onward(self, text: &'a str, game: Variant) -> Option<(Spelling<'a>, &'a str)> {
        let piece = if self.promotes() { self.promotion } else { self.mover.piece };
        let mover = Mover { piece, from: self.link(text, game)? };
        Spelling { mover, ..Spelling::ANYTHING }.with_goal(text, game)
    }

    /// The move after this one in a list, which may leave out what the two share: `e8=Q/R`,
    /// `Kd7/e7`, `Qa8/xb5`.
    pub fn next_in_list(self, text: &'a str, game: Variant) -> Option<(Spelling<'a>, &'a str)> {
        let own = if self.mover.piece.is_empty() { self.inherited } else { self.mover.piece };
        let Some((next, rest)) = Spelling::read(text, game) else {
            if let Some(target) = text.strip_prefix(CAPTURES) {
                let from = if own.is_empty() { self.mover.from } else { NOWHERE };
                let next = Spelling { mover: Mover { piece: own, from }, ..Spelling::ANYTHING };
                return next.with_goal(target, game);
            }
            let (promotion, rest) = piece(text.strip_prefix('=').unwrap_or(text));
            let fits = !self.promotion.is_empty() && !promotion.is_empty() && is_boundary(rest);
            return fits.then_some((Spelling { promotion, ..self }, rest));
        };
        let is_bare = next.mover == NOBODY && next.promotion.is_empty();
        let is_square = matches!(next.goal, Goal::Square(_));
        Some((Spelling { inherited: if is_bare && is_square { own } else { "" }, ..next }, rest))
    }

    /// The same move to another rank: the `8` of `Bg6(8)`.
    pub fn on_rank(self, text: &'a str, game: Variant) -> Option<(Spelling<'a>, &'a str)> {
        let Goal::Square(to) = self.goal else { return None };
        let (rank, rest) = rank(text, game)?;
        let goal = Goal::Square(Coord { rank, ..to });
        Some((Spelling { goal, capture: false, ..self }, rest))
    }

    pub fn promotes(&self) -> bool {
        !self.promotion.is_empty()
    }

    pub fn is_any(&self) -> bool {
        matches!(self.goal, Goal::Any(_))
    }

    /// The same move by the second man that it names.
    pub fn by_other(self) -> Option<Spelling<'a>> {
        let other = self.other?;
        let is_origin = other.piece.is_empty() && other.from.rank != Written::ANY;
        let mover = if is_origin { Mover { from: other.from, ..self.mover } } else { other };
        Some(Spelling { mover, other: None, ..self })
    }

    /// What it says in an alphabet; `None` if that lacks one of its letters.
    pub fn pattern(&self, alphabet: Alphabet) -> Option<Pattern> {
        let role = |letters: &str| match letters {
            "" => Some(None),
            _ => alphabet.role(letters).map(Some),
        };
        Some(Pattern {
            role: role(self.mover.piece)?,
            inherited: role(self.inherited)?,
            from: self.mover.from,
            capture: self.capture,
            goal: self.goal,
            promotion: role(self.promotion)?,
            suffix: role(self.suffix)?,
        })
    }
}
