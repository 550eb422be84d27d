//! What a record claims, from wherever its tags say so.

use std::{borrow::Cow, collections::HashSet};

use das_rules::Color;

use super::{
    Genre, Obstacle, Printed, Provable, Stipulation, essence, is_condition,
    options::{self, Effect},
    puzzle, solutions_claimed, words,
};
use crate::{ImportFault, Key, Span, Tag};

/// The word that the Twin tag has for the second half of a duplex.
pub const DUPLEX: &str = "duplex";

/// How many solutions are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intended {
    /// Those that are printed, or one.
    Printed,
    /// The number in the Solutions tag, and its place.
    Stated(usize, Span),
    /// Only the length is claimed.
    Unstated,
}

/// What a problem's record claims of its diagram.
#[derive(Clone, Debug)]
pub struct Claim {
    /// What is asked; `None` if what is written is no stipulation.
    pub stipulation: Option<Stipulation>,
    /// The same in the standard spelling, or as it is written if there is an obstacle.
    pub spelling: String,
    /// Where the stipulation stands.
    pub span: Span,
    /// Whether the side to move is the defender, and loses whatever it plays.
    pub defender_starts: bool,
    /// Whether the FEN's side to move is said to be meant, even against the convention.
    pub confirms_turn: bool,
    /// Whether it is only inferred, from a title or a theme. Side lines then claim nothing.
    pub is_puzzle: bool,
    /// Whether the first move is the opponent's, and what is claimed holds after it.
    pub has_setup_move: bool,
    /// Whether the play may show that it has such a move.
    pub(super) may_open: bool,
    /// Whether it comes from a word such as `mateIn2`.
    pub(super) is_theme: bool,
    /// Whether a `*` announces set play.
    pub has_star: bool,
    /// The budget that its MaxNodes tag asks for.
    pub max_nodes: Option<u64>,
    /// How many solutions are meant.
    pub intended: Intended,
    /// How many first moves the lines of help play have by a form such as `2.1.1.1`, and its place.
    pub first_moves: Option<(usize, Span)>,
    /// What keeps it from being proved, the weightiest first, each with its place.
    pub obstacles: Vec<(Obstacle, Span)>,
}

/// Undoes the escapes of a tag's value in a record's text.
type Unescape = for<'t> fn(&Tag, &'t str) -> Cow<'t, str>;

#[derive(Clone, Copy)]
struct Tags<'a> {
    text: &'a str,
    list: &'a [Tag],
    unescape: Unescape,
}

/// A stipulation as a record or the user gives it.
struct Written<'a> {
    text: Cow<'a, str>,
    span: Span,
    /// Whether it comes from a puzzle's title, which claims a length only.
    is_title: bool,
    is_theme: bool,
    /// The side that mates, where words name it.
    winner: Option<Color>,
}

impl<'a> Tags<'a> {
    fn keyed(self, key: Key) -> Option<&'a Tag> {
        self.list.iter().find(|tag| tag.key == key)
    }

    fn value(self, tag: &Tag) -> Cow<'a, str> {
        (self.unescape)(tag, self.text)
    }

    fn named(self, name: &str) -> Option<(String, Span)> {
        let tag = self.list.iter().find(|tag| tag.name.of(self.text).eq_ignore_ascii_case(name))?;
        Some((self.value(tag).trim().to_owned(), tag.span))
    }

    /// Whether it is the half of a duplex in which the sides have changed their roles.
    fn is_swapped(self) -> bool {
        self.named("Twin").is_some_and(|(twin, _)| twin.contains(DUPLEX))
    }

    /// The Stipulation tag decides, then a title, then what the user has given.
    fn written(self, fen: Option<&Tag>, given: Option<Provable>) -> Option<Written<'a>> {
        let text = self.text;
        let plain =
            |text, span| Written { text, span, is_title: false, is_theme: false, winner: None };
        let in_words = |tag: &Tag| {
            let read = if tag.key == Key::Stipulation { words::stipulation } else { words::title };
            let (stipulation, winner) = read(tag.value.of(text))?;
            Some(Written { winner, ..plain(stipulation.into(), tag.value) })
        };
        let tagged = self.keyed(Key::Stipulation).map(|tag| {
            let is_worded = words::is_only_a_stipulation(tag.value.of(text));
            in_words(tag).filter(|_| is_worded).unwrap_or_else(|| plain(self.value(tag), tag.value))
        });
        match &tagged {
            Some(known) if !matches!(known.text.trim(), "" | "?" | "-") => return tagged,
            None if fen.is_none() => return None,
            _ => {}
        }
        let may_be_title = |tag: &&Tag| match tag.key {
            Key::Event | Key::Site | Key::White | Key::Black => true,
            Key::Other if options::is_start_of(tag.name.of(text), "stip") => true,
            // Elsewhere `#2` is more likely the number of a round or a board.
            Key::Round | Key::Other => !tag.value.of(text).trim_start().starts_with('#'),
            _ => false,
        };
        let theme = |tag: &Tag| {
            let text = format!("#{}", puzzle::theme(tag.value.of(text))?).into();
            Some(Written { is_theme: true, ..plain(text, tag.value) })
        };
        let mut titles = self.list.iter().filter(may_be_title);
        let title = titles.clone().find_map(in_words).or_else(|| titles.find_map(theme));
        let given = || Some(plain(given?.to_string().into(), fen?.value));
        title.map(|title| Written { is_title: true, ..title }).or_else(given).or(tagged)
    }

    /// The first thing that shows rules other than ours.
    fn foreign_rules(self, fen: Option<&Tag>) -> Option<(Obstacle, Span)> {
        let obstacle = |tag: &Tag| match ImportFault::of(tag.key, &self.value(tag)) {
            Some(ImportFault::Twin) => Some(Obstacle::Unread),
            _ => Obstacle::of_tag(tag.name.of(self.text), &self.value(tag)),
        };
        let tagged = self.list.iter().find_map(|tag| Some((obstacle(tag)?, tag.value)));
        tagged
            .or_else(|| Some((Obstacle::of_fen(&self.value(fen?))?, fen?.value)))
            .or_else(|| self.unapplied(fen))
    }

    /// The first tag that would change the problem in an olive file, and here changes nothing.
    fn unapplied(self, fen: Option<&Tag>) -> Option<(Obstacle, Span)> {
        let fields: Vec<_> = fen?.value.of(self.text).split_whitespace().collect();
        let stipulation = self.keyed(Key::Stipulation);
        let asked = stipulation.and_then(|tag| self.value(tag).parse::<Provable>().ok());
        let is_swapped = self.is_swapped();
        let is_unapplied = |tag: &Tag, effect| {
            // A conversion applies the options and keeps their words: before the stipulation, or
            // from EPD beside a number of solutions.
            let is_converted = self.keyed(Key::SetUp).is_some()
                && (stipulation.is_some_and(|it| tag.span.start < it.span.start)
                    || self.keyed(Key::Solutions).is_some());
            let lacks = |field| fields.get(field).is_none_or(|it| *it == "-");
            match effect {
                Effect::HalfDuplex => !is_swapped,
                _ if is_converted => false,
                Effect::Duplex => !is_swapped,
                Effect::WhiteToPlay => asked.is_some_and(|it| it.is_help() && it.plies() % 2 == 0),
                Effect::NoCastling => !lacks(2),
                Effect::EnPassant => lacks(3),
                _ => false,
            }
        };
        self.list.iter().filter(|tag| tag.key == Key::Other).find_map(|tag| {
            let (name, value) = (tag.name.of(self.text), self.value(tag));
            let is_foreign = match name.to_ascii_lowercase().as_str() {
                "option" | "options" => options::effects(&value).any(|it| is_unapplied(tag, it)),
                name => {
                    (name == "twins" || name.starts_with("legend"))
                        && is_condition(&value)
                        && value != "?"
                }
            };
            is_foreign.then(|| (Obstacle::Condition(format!("{name} {value}")), tag.value))
        })
    }
}

impl Claim {
    /// The claim of a record with these tags, if it is a problem. `given` is the user's
    /// stipulation for records that have a FEN and none of their own.
    pub fn read(
        text: &str,
        tags: &[Tag],
        unescape: Unescape,
        given: Option<Provable>,
    ) -> Option<Claim> {
        let tags = Tags { text, list: tags, unescape };
        let fen = tags.keyed(Key::Fen).filter(|fen| !fen.value.of(text).trim().is_empty());
        let Written { text: written, span, is_title, is_theme, winner } =
            tags.written(fen, given)?;
        let turn = fen.and_then(|fen| fen.value.of(text).split_whitespace().nth(1));
        let turn = if matches!(turn, Some("b" | "B")) { Color::Black } else { Color::White };
        // `#2 by Black` only repeats the FEN. Against the FEN it is no stipulation.
        let (bare, starter) = words::without_starter(&written);
        let names_turn = starter == Some(turn);
        let written = if names_turn { bare } else { &written };
        let mut claim = Claim {
            stipulation: written.parse().ok(),
            has_star: written.trim_end_matches(['v', 'V', '√', ' ']).ends_with('*'),
            spelling: written.to_owned(),
            is_puzzle: is_title,
            has_setup_move: false,
            may_open: false,
            is_theme,
            max_nodes: None,
            span,
            defender_starts: false,
            confirms_turn: names_turn || tags.is_swapped(),
            intended: if is_title { Intended::Unstated } else { Intended::Printed },
            first_moves: None,
            obstacles: Vec::from_iter(tags.foreign_rules(fen)),
        };
        let provable = claim.spelling.parse::<Provable>();
        if let Err(fault) = provable {
            claim.obstacles.push((Obstacle::Stipulation(fault, claim.spelling.clone()), span));
        }
        claim.obstacles.extend(fen.is_none().then_some((Obstacle::NoPosition, span)));
        claim.read_number(tags, provable.ok());
        if let Some((nodes, span)) = tags.named("MaxNodes") {
            match nodes.replace(['_', ',', ' '], "").parse() {
                Ok(nodes) => claim.max_nodes = Some(nodes),
                Err(_) => claim.obstacles.push((Obstacle::Nodes(nodes), span)),
            }
        }
        claim.read_starter(tags, turn, winner);
        if let Some(provable) = claim.provable() {
            claim.spelling = provable.to_string();
        }
        Some(claim)
    }

    fn read_number(&mut self, tags: Tags<'_>, provable: Option<Provable>) {
        let form = tags.named("IntendedSolutions");
        self.first_moves =
            form.as_ref().and_then(|(form, span)| Some((first_moves(form, provable?)?, *span)));
        let formed = form.map(|(form, span)| (solutions_claimed(&form).unwrap_or(form), span));
        let Some((number, span)) = tags.named("Solutions").or(formed) else { return };
        match number.parse() {
            Ok(number @ 1..) => self.intended = Intended::Stated(number, span),
            _ if number == "?" => self.intended = Intended::Unstated,
            _ => self.obstacles.push((Obstacle::Number(number), span)),
        }
    }

    fn read_starter(&mut self, tags: Tags<'_>, turn: Color, winner: Option<Color>) {
        let Some((side, span)) = tags.named("Starts") else {
            let is_direct = self.stipulation.is_some_and(|asked| asked.genre() == Genre::Direct);
            self.defender_starts = is_direct && winner.is_some_and(|winner| winner != turn);
            self.may_open = self.is_puzzle && winner != Some(turn);
            return;
        };
        match side.to_ascii_lowercase().as_str() {
            "attacker" => {}
            "setup" => self.has_setup_move = true,
            "defender" if !self.has_lines() => self.defender_starts = true,
            color if color == turn.pick("white", "black") => self.confirms_turn = true,
            _ => self.obstacles.push((Obstacle::Side(self.spelling.clone(), side), span)),
        }
    }

    /// What the solver is to prove, unless there is an obstacle.
    pub fn provable(&self) -> Option<Provable> {
        Provable::new(self.stipulation.filter(|_| self.obstacles.is_empty())?)
    }

    /// Whether a solution is a whole line, and not a key.
    pub fn has_lines(&self) -> bool {
        self.stipulation.is_some_and(Stipulation::has_lines)
    }

    /// The number that claims the same without the printed play; `None` for a length only.
    pub fn solutions(&self, printed: &Printed) -> Option<usize> {
        let count = match self.intended {
            Intended::Unstated => return None,
            Intended::Stated(number, _) => number,
            Intended::Printed if self.defender_starts => 1,
            Intended::Printed if self.has_lines() => {
                let lines = printed.lines(self.provable().map_or(0, Provable::line_plies) as usize);
                let meant = lines.iter().filter(|line| line.is_meant());
                meant.map(|line| essence(&line.moves)).collect::<HashSet<_>>().len()
            }
            Intended::Printed => printed.keys().count(),
        };
        Some(count.max(1))
    }
}

/// The first number of a form that has one for each half move. One more may stand before it, for
/// the half move that is not played.
fn first_moves(form: &str, stipulation: Provable) -> Option<usize> {
    let numbers: Vec<usize> =
        form.split(['.', ';']).map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let unplayed = numbers.len().checked_sub(stipulation.plies() as usize).filter(|&it| it <= 1)?;
    numbers.get(unplayed).copied().filter(|&number| number > 0)
}
