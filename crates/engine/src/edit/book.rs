//! Names a game's opening after the last position of a book that it reaches.

use std::{collections::HashMap, sync::Arc};

use das_record::{Code, Game, Language, Status};
use das_rules::{AnyPosition, Variant, with_position};
use das_validator::{Assumptions, Replayer};

use super::{lichess, rows, sieve::Sieve, tags::Tags};
use crate::{Checked, Engine, Mode, Settings, text};

/// The tags that a book can give.
const NAMES: [&str; 4] = ["ECO", "Opening", "Variation", "SubVariation"];
/// A game may come to a position of the book this many plies later than the longest line does.
const DETOUR: usize = 12;

/// Named positions.
#[derive(Debug)]
pub struct Book(Option<Own>);

#[derive(Debug, Default)]
struct Own {
    /// The values of [`NAMES`] for each position.
    openings: HashMap<u128, [Option<String>; 4]>,
    sieve: Box<Sieve>,
    /// Which of them any line has.
    gives: [bool; 4],
    depth: usize,
}

fn fingerprint(position: &AnyPosition) -> u128 {
    with_position!(position, position => position.fingerprint())
}

impl Book {
    /// Lichess's names for orthodox chess.
    pub fn lichess() -> Book {
        Book(None)
    }

    /// Reads a table with the columns `eco`, `name` and `pgn`, or records with ECO and Opening tags.
    pub fn read(
        text: &str,
        variant: Option<Variant>,
        language: Option<Language>,
    ) -> Result<Book, String> {
        let text = text.trim_start_matches('\u{feff}');
        let assumed = |variant| Assumptions { variant, language, ..Assumptions::default() };
        let has_tags = text.contains("[ECO ") || text.contains("[Opening ");
        let book = if !has_tags {
            // A short line may be legal in both games, so the whole table is taken for one.
            let read = |variant| Own::of_table(text, &assumed(Some(variant)));
            let book = match variant {
                Some(variant) => read(variant),
                None => read(Variant::Chess).or_else(|chess| {
                    read(Variant::Das).map_err(|das| if das.0 > chess.0 { das } else { chess })
                }),
            };
            book.map_err(|(line, fault)| format!("line {line}: {fault}"))?
        } else {
            Own::of_records(text, assumed(variant))?
        };
        match book.openings.is_empty() {
            true => Err("it names no opening; write a table of `eco`, `name` and `pgn`, or records with ECO tags".into()),
            false => Ok(Book(Some(book))),
        }
    }

    /// Sets the tags of a game whose first plies, or all of them, reach a position of the book.
    pub(super) fn name<'a>(&'a self, part: Checked<'_>, plies: Option<u32>, tags: &mut Tags<'a>) {
        let game = part.game;
        let Some(start) = game.start.filter(|_| !game.is_problem()) else { return };
        let depth = self.0.as_ref().map_or(lichess::DEPTH, |book| book.depth) + DETOUR;
        let depth = plies.map_or(depth, |plies| depth.min(plies as usize));
        // Whoever named the opening saw the moves that cannot be replayed.
        if (part.facts.plies as usize) < depth
            && breaks_off(part)
            && NAMES.into_iter().any(|name| known(tags, name).is_some())
        {
            return;
        }
        let line = game.main_line().take(depth).take_while(|played| !played.is_null());
        let line = line.map(|played| played.raw);
        let Some(book) = &self.0 else {
            if let Some(opening) = lichess::opening(&start, line) {
                give([Some(opening.eco), Some(opening.name), None, None], [false; 4], tags);
            }
            return;
        };
        let look_up = |position: &AnyPosition| book.openings.get(&fingerprint(position));
        if let Some(values) = book.sieve.find_last(&start, line, look_up) {
            give(values.each_ref().map(Option::as_deref), book.gives, tags);
        }
    }
}

/// Whether an error may have stopped the main line before its end.
fn breaks_off(part: Checked<'_>) -> bool {
    part.diagnostics.iter().any(|found| {
        found.is_error()
            && !matches!(found.code, Code::WrongWinner | Code::ResultMismatch)
            && found.ply.is_none_or(|ply| ply > part.facts.plies)
    })
}

/// A tag's value, unless it only holds the place of one.
fn known<'t>(tags: &'t Tags<'_>, name: &str) -> Option<&'t str> {
    tags.get(name).map(|(value, _)| value).filter(|value| value.contains(char::is_alphanumeric))
}

/// Sets the values of [`NAMES`], and removes the tags that would be left from another opening.
fn give<'a>(values: [Option<&'a str>; 4], gives: [bool; 4], tags: &mut Tags<'a>) {
    let mut has_changed = false;
    for ((name, is_given), value) in NAMES.into_iter().zip(gives).zip(values) {
        match value {
            Some(value) => {
                has_changed |= known(tags, name).is_some_and(|old| old != value);
                tags.set(name, value);
            }
            None if is_given || has_changed && name.ends_with("Variation") => {
                tags.retain(|own| !own.eq_ignore_ascii_case(name));
            }
            None => {}
        }
    }
}

impl Own {
    /// Of two lines to one position, the first counts.
    fn add(&mut self, game: &Game, values: [Option<&str>; 4]) -> Result<(), String> {
        let values = values.map(|value| value.filter(|value| !value.is_empty()));
        let end = game
            .end
            .filter(|_| game.status == Status::Valid)
            .ok_or("its moves cannot be replayed")?;
        for ((name, value), gives) in NAMES.into_iter().zip(values).zip(&mut self.gives) {
            text::check_tag(name, value.unwrap_or_default())?;
            *gives |= value.is_some();
        }
        if values.iter().any(Option::is_some) {
            self.depth = self.depth.max(game.main_line().count());
            self.sieve.add(&end);
            self.openings
                .entry(fingerprint(&end))
                .or_insert_with(|| values.map(|value| value.map(str::to_owned)));
        }
        Ok(())
    }

    fn of_table(text: &str, assumed: &Assumptions) -> Result<Own, rows::Fault> {
        let (mut book, mut replayer, mut game) =
            (Own::default(), Replayer::default(), Game::default());
        rows::read(text, ["eco", "name", "pgn"], |[eco, name, moves]| {
            let (_, report) = replayer.replay(moves, assumed, Some(&mut game));
            match report.diagnostics.iter().find(|found| found.is_error()) {
                Some(error) => Err(error.message.clone()),
                None => book.add(&game, [Some(eco), Some(name), None, None]),
            }
        })?;
        Ok(book)
    }

    fn of_records(text: &str, assumed: Assumptions) -> Result<Own, String> {
        let settings = Arc::new(Settings { mode: Mode::Build, assumed, ..Settings::default() });
        let (mut book, mut number, mut fault) = (Own::default(), 0, None);
        Engine::new(1).check_text(&text.to_owned().into(), None, None, settings, &mut |entry| {
            if entry.facts.is_record() && fault.is_none() {
                number += 1;
                let added = match entry.diagnostics.iter().find(|found| found.is_error()) {
                    Some(error) => Err(error.message.clone()),
                    None => book.add(entry.game, NAMES.map(|name| entry.game.value_named(name))),
                };
                fault = added.err().map(|fault| format!("record {number}: {fault}"));
            }
        });
        fault.map_or(Ok(book), Err)
    }
}
