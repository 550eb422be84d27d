use das_record::{Game, Key, Outcome, problem::Genre};
use das_rules::Color;

use super::moment::first_setup;

/// What a record is called, from its tags. The texts are the record's own, and not escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    /// The players, or a problem's author; empty if no tag names them.
    pub title: String,
    /// The event or source, the date and the like; may be empty.
    pub details: String,
    /// A game's result; empty if it is not known.
    pub result: &'static str,
    /// What a problem asks for, with its number of solutions and its conditions.
    pub stipulation: String,
    /// Which twin it is; may be empty.
    pub twin: String,
}

impl Heading {
    /// The heading of a game or a problem. `implied` is the stipulation where no tag gives one.
    pub fn of(game: &Game, implied: Option<&str>) -> Heading {
        let known = |name: &str| known(game, name);
        let first = |names: &[&str]| names.iter().find_map(|name| known(name));
        let title = match (known("White"), known("Black")) {
            (white, _) if game.is_problem() => {
                let white = white.filter(|_| game.tag(Key::Stipulation).is_some());
                let authors = authors(game);
                if authors.is_empty() { white.unwrap_or_default().to_owned() } else { authors }
            }
            (None, None) => String::new(),
            (white, black) => format!("{} – {}", white.unwrap_or("?"), black.unwrap_or("?")),
        };
        let place = if game.is_problem() { first(&["Source", "Event"]) } else { known("Event") };
        let date = first(&["Date", "UTCDate"]).map(|date| date.trim_end_matches(".??"));
        let [stipulation, solutions, condition] = terms(game, implied);
        let solutions = solutions.map(|count| format!("{count} solutions"));
        let has_result = !game.is_problem() && game.result() != Outcome::Unknown;
        Heading {
            title,
            details: listed([place, date, first(&["Award", "Distinction"])]),
            result: if has_result { game.result().text() } else { "" },
            stipulation: listed([stipulation, solutions.as_deref(), condition]),
            twin: known("Twin").unwrap_or_default().to_owned(),
        }
    }

    /// All of it in one line.
    pub fn summary(&self) -> String {
        listed([&self.title, &self.details, self.result, &self.stipulation, &self.twin].map(Some))
    }

    /// The same after the record's place.
    pub fn line(&self, place: &str) -> String {
        match self.summary().as_str() {
            "" => place.to_owned(),
            parts => format!("{place}: {parts}"),
        }
    }
}

/// A problem's stipulation, its number of solutions unless that is one, and its conditions.
pub(super) fn terms<'a>(game: &'a Game, implied: Option<&'a str>) -> [Option<&'a str>; 3] {
    [
        known(game, "Stipulation").or(implied.filter(|_| game.is_problem())),
        known(game, "Solutions").filter(|&count| count != "1"),
        known(game, "Condition"),
    ]
}

/// Who starts a problem, where that is against the convention.
pub(super) fn odd_starter(game: &Game) -> Option<Color> {
    let (asked, turn) = (game.claim.as_ref()?.stipulation, first_setup(game)?.turn);
    let is_odd = asked.map_or(turn == Color::Black, |it| {
        it.genre() != Genre::ProofGame && turn != it.conventional_starter()
    });
    // Diagram editors give White the move, and only a replay shows whether that is meant.
    (is_odd && (game.start.is_some() || turn == Color::Black)).then_some(turn)
}

fn known<'a>(game: &'a Game, name: &str) -> Option<&'a str> {
    game.value_named(name).map(str::trim).filter(|value| says_anything(value))
}

/// A joint composition may repeat the tag.
fn authors(game: &Game) -> String {
    let is_author =
        |name: &str| ["Author", "Composer"].iter().any(|it| it.eq_ignore_ascii_case(name));
    let tags = game.tags.iter().filter(|tag| is_author(game.text(tag.name)));
    let names = tags.map(|tag| game.text(tag.value).trim()).filter(|name| says_anything(name));
    names.collect::<Vec<_>>().join(" & ")
}

pub(super) fn listed<const N: usize>(parts: [Option<&str>; N]) -> String {
    Vec::from_iter(parts.into_iter().flatten().filter(|part| !part.is_empty())).join(", ")
}

/// PGN fills unknown tags with `?`, `????.??.??` or `-`.
fn says_anything(value: &str) -> bool {
    !value.chars().all(|letter| matches!(letter, '?' | '.' | '-'))
}
