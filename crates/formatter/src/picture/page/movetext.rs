//! A record's moves, comments and diagnostics in reading order.

use das_record::{Code, Cursor, Diagnostic, Game, Item, ItemKind};
use das_rules::{Coord, Man, Setup};
use serde::Serialize;

use super::square_number;
use crate::picture::{changes::changes, moment::lesson};

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Token<'a> {
    Open,
    Close,
    Comment {
        text: &'a str,
    },
    /// Text that stands outside the moves, with its lines as they are.
    Aside {
        text: String,
    },
    Result,
    Nag {
        nag: u8,
    },
    /// The result that ends a variation.
    Outcome {
        text: &'static str,
    },
    Diagnostic(Box<Told<'a>>),
    /// Its spelling and its changes. Moves are most of a page, so they go without keys.
    #[serde(untagged)]
    Move((String, Vec<u8>)),
}

#[derive(Serialize)]
pub(super) struct Told<'a> {
    severity: &'static str,
    code: &'static str,
    message: &'a str,
    notes: Vec<String>,
    board: Option<Shown>,
    /// The record's own text at the place, where the page shows that corrected.
    written: Option<&'a str>,
    /// Whether its line could not be replayed past it.
    stops: bool,
}

#[derive(Serialize)]
struct Shown {
    size: u8,
    men: Vec<u8>,
    marked: Vec<u8>,
}

/// The changes that put a position on an empty board.
pub(super) fn placement(setup: &Setup) -> Vec<u8> {
    numbers(changes(&Setup::empty(setup.size), setup))
}

fn numbers(changes: Vec<(Coord, Option<Man>)>) -> Vec<u8> {
    changes.into_iter().flat_map(|(at, man)| [square_number(at), Man::code(man)]).collect()
}

/// Each diagnostic follows the last item that starts at or before it, and that item's NAGs.
pub(super) fn tokens<'a>(game: &'a Game, diagnostics: &[&'a Diagnostic]) -> Vec<Token<'a>> {
    let mut waiting = diagnostics.to_vec();
    waiting.sort_by_key(|diagnostic| diagnostic.span.start);
    let mut waiting = waiting.into_iter().peekable();
    let items = items(game);
    let mut tokens = Vec::with_capacity(items.len() + diagnostics.len());
    for (start, token) in items {
        while !matches!(token, Token::Nag { .. })
            && let Some(diagnostic) = waiting.next_if(|diagnostic| diagnostic.span.start < start)
        {
            tokens.push(token_of(game, diagnostic));
        }
        tokens.push(token);
    }
    tokens.extend(waiting.map(|diagnostic| token_of(game, diagnostic)));
    tokens
}

/// Every item, with the offset at which it starts.
fn items(game: &Game) -> Vec<(u32, Token<'_>)> {
    let comment = |item: &Item| (item.span.start, Token::Comment { text: game.text(item.span) });
    let among_tags = game.among_tags.iter().map(|(_, item)| item);
    let mut items = Vec::from_iter(aside(game, game.before.iter().chain(among_tags)));
    if let Some((_, comments)) = game.start.is_none().then(|| lesson(game)).flatten() {
        let start = game.tags.last().map_or(0, |tag| tag.span.end);
        items.extend(comments.into_iter().map(|text| (start, Token::Comment { text })));
    }
    let mut cursor = game.cursor();
    while let Some(cursor) = &mut cursor
        && let Some(item) = cursor.next()
    {
        let token = match item.kind {
            ItemKind::Move(notated) => {
                let changed =
                    changes(&cursor.previous().setup(), &Cursor::position(cursor).setup());
                Token::Move((notated.spelled(game.letters()), numbers(changed)))
            }
            ItemKind::Nag(nag) => Token::Nag { nag },
            ItemKind::Result(outcome) => Token::Outcome { text: outcome.text() },
            ItemKind::Open => Token::Open,
            ItemKind::Close => Token::Close,
            ItemKind::Comment | ItemKind::LineComment => comment(item).1,
            ItemKind::Escape | ItemKind::Prose => {
                Token::Aside { text: game.text(item.span).into() }
            }
        };
        items.push((item.span.start, token));
    }
    let following = game.trailing.iter().chain(&game.after).next();
    items.push((following.map_or(u32::MAX, |item| item.span.start), Token::Result));
    items.extend(game.trailing.iter().map(comment));
    items.extend(aside(game, game.after.iter()));
    items
}

fn aside<'a>(game: &Game, notes: impl Iterator<Item = &'a Item>) -> Option<(u32, Token<'static>)> {
    let mut notes = notes.peekable();
    let start = notes.peek()?.span.start;
    let lines: Vec<_> = notes.map(|note| game.text(note.span).trim()).collect();
    Some((start, Token::Aside { text: lines.join("\n") }))
}

fn token_of<'a>(game: &'a Game, diagnostic: &'a Diagnostic) -> Token<'a> {
    use Code::*;
    let Diagnostic { code, span, .. } = *diagnostic;
    let is_corrected = matches!(
        code,
        MissingSuffix | CaptureMark | CheckMark | MoveNumber | ResultMismatch | OddResult
    );
    let mut notes =
        Vec::from_iter(Some(diagnostic.label.clone()).filter(|label| !label.is_empty()));
    notes.extend(diagnostic.notes.iter().chain(&diagnostic.help).cloned());
    notes.extend(diagnostic.question.clone());
    Token::Diagnostic(Box::new(Told {
        severity: diagnostic.severity.name(),
        code: diagnostic.code.name(),
        message: &diagnostic.message,
        notes,
        written: is_corrected.then(|| game.text(span)),
        stops: matches!(code, IllegalMove | AmbiguousMove | WrongSuffix | UnreadableMove),
        board: diagnostic.board.as_ref().map(|board| Shown {
            size: board.setup.size,
            men: placement(&board.setup),
            marked: board.marked.iter().copied().map(square_number).collect(),
        }),
    }))
}
