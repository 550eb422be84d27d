//! What a problem claims, for the formats that hold no printed solution.

use das_record::{
    Code, Diagnostic, Game, ItemKind, Key, Span, Status, Task, opcode::FORMS_TAG, quote,
};
use das_rules::{AnyPosition, Notated};

/// A problem whose rules we have.
pub(crate) struct Claim<'a> {
    game: &'a Game,
    /// In the standard spelling, or in lower case if the solver doesn't have it.
    pub stipulation: String,
    /// Whether the side to move is the one that is mated.
    pub defender_starts: bool,
    is_length_only: bool,
}

/// A first move that is neither a try nor set play, and the number of lines that start with it.
struct Solution {
    key: Notated,
    lines: usize,
}

/// The error that a format can't hold a record.
pub(crate) fn unwritable(game: &Game, key: Key, format: &str, why: &str) -> Box<Diagnostic> {
    let first = game.tag(key).or(game.tags.first());
    let message = format!("{format} can't hold this record: {why}");
    let span = first.map_or(Span::default(), |tag| tag.span);
    Box::new(Diagnostic::new(Code::UnwritableRecord, span, message))
}

/// The first position, if the record has one and we have its rules.
pub(crate) fn start(game: &Game, format: &str) -> Result<AnyPosition, Box<Diagnostic>> {
    if let Some(condition) = game.value(Key::Condition) {
        let why = format!("it has the condition {}", quote(condition));
        return Err(unwritable(game, Key::Condition, format, &why));
    }
    // What was read of it would pass for the whole, and be valid.
    if game.tag(Key::ImportFault).is_some() {
        return Err(unwritable(
            game,
            Key::ImportFault,
            format,
            "a part of its entry could not be read",
        ));
    }
    if game.start.is_some() && game.status != Status::Valid {
        return Err(unwritable(game, Key::Fen, format, "it has an error, which would be lost"));
    }
    game.start.ok_or_else(|| unwritable(game, Key::Fen, format, "it has no playable position"))
}

/// The tags other than those that make up the position and the claim.
pub(crate) fn metadata(game: &Game) -> impl Iterator<Item = (&str, &str)> {
    let is_metadata = |key| {
        use Key::*;
        !matches!(key, Fen | SetUp | Variant | PieceLetters | PlyCount | Stipulation | Solutions)
    };
    let tags = game.tags.iter().filter(move |tag| is_metadata(tag.key));
    let tags = tags.map(|tag| (game.text(tag.name), game.text(tag.value)));
    tags.filter(|(name, _)| !["Starts", FORMS_TAG].iter().any(|it| it.eq_ignore_ascii_case(name)))
}

impl<'a> Claim<'a> {
    /// `None` if the record has no stipulation.
    pub fn of(game: &'a Game) -> Option<Claim<'a>> {
        if let Some(Task { stipulation, defender_starts, is_length_only }) = game.task.clone() {
            return Some(Claim { game, stipulation, defender_starts, is_length_only });
        }
        let written = game.value(Key::Stipulation).map(str::trim);
        let stipulation = written.filter(|text| !matches!(*text, "" | "?" | "-"))?.to_lowercase();
        let starts = game.value_named("Starts");
        let defender_starts = starts.is_some_and(|side| side.eq_ignore_ascii_case("defender"));
        let is_length_only = game.value(Key::Solutions) == Some("?");
        Some(Claim { game, stipulation, defender_starts, is_length_only })
    }

    /// The `n` of `#n`.
    pub fn mate_in(&self) -> Option<u32> {
        self.stipulation.strip_prefix('#')?.parse().ok()
    }

    pub fn is_help(&self) -> bool {
        self.stipulation.starts_with('h') && !self.stipulation.starts_with("hs")
    }

    /// The intended number of solutions; `None` if it claims a length only.
    pub fn solutions(&self) -> Option<String> {
        match self.game.value(Key::Solutions).map(str::trim) {
            _ if self.is_length_only => None,
            Some(number) => Some(number.to_owned()),
            None if self.is_help() => {
                Some(self.printed().iter().map(|it| it.lines).sum::<usize>().max(1).to_string())
            }
            None => Some(self.keys().len().max(1).to_string()),
        }
    }

    /// The printed first moves that claim to solve, each once.
    pub fn keys(&self) -> Vec<Notated> {
        let mut keys = Vec::new();
        for Solution { key, .. } in self.printed() {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        keys
    }

    fn printed(&self) -> Vec<Solution> {
        let Some(mut cursor) = self.game.cursor() else { return Vec::new() };
        // `line` is the solution that the current line belongs to, if any.
        let (mut solutions, mut line, mut enclosing) = (Vec::new(), None, Vec::new());
        while let Some(item) = cursor.next() {
            match item.kind {
                ItemKind::Move(key) if cursor.ply() == 1 => {
                    line = (!key.is_null()).then_some(solutions.len());
                    solutions.extend(line.map(|_| Solution { key, lines: 1 }));
                }
                ItemKind::Open => {
                    enclosing.push(line);
                    line = line.filter(|_| cursor.ply() > 0);
                    line.and_then(|at| solutions.get_mut(at))
                        .into_iter()
                        .for_each(|it| it.lines += 1);
                }
                ItemKind::Close => line = enclosing.pop().flatten(),
                // `?` or `??` disowns the line that it stands in.
                ItemKind::Nag(2 | 4) if self.is_help() || cursor.ply() == 1 => {
                    let solution = line.take().and_then(|at| solutions.get_mut(at));
                    solution.into_iter().for_each(|it| it.lines = it.lines.saturating_sub(1));
                }
                _ => {}
            }
        }
        solutions.retain(|solution| solution.lines > 0);
        solutions
    }
}
