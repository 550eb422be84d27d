//! What EPD and Popeye input share: they hold a diagram and its claim, and no printed solution.

use das_record::{
    Code, Diagnostic, Game, ItemKind, Key, Span, Status, opcode::FORMS_TAG, problem::Obstacle,
    quote,
};
use das_rules::AnyPosition;

/// The error that a format can't hold a record, at the tag with a key.
pub(crate) fn unwritable(game: &Game, key: Key, format: &str, why: &str) -> Box<Diagnostic> {
    let first = game.tag(key).or(game.tags.first());
    refusal(first.map_or(Span::default(), |tag| tag.span), format, why)
}

fn refusal(span: Span, format: &str, why: &str) -> Box<Diagnostic> {
    let message = format!("{format} can't hold this record: {why}");
    Box::new(Diagnostic::new(Code::UnwritableRecord, span, message))
}

/// The first position, unless the record would get another status or verdict in the format.
pub(crate) fn start(game: &Game, format: &str) -> Result<AnyPosition, Box<Diagnostic>> {
    let mut obstacles = game.claim.iter().flat_map(|claim| &claim.obstacles);
    if let Some((obstacle, span)) = obstacles.find(|it| !matches!(it.0, Obstacle::Stipulation(..)))
    {
        let why = match obstacle {
            Obstacle::Condition(condition) => format!("it has the condition {}", quote(condition)),
            _ => obstacle.reason(),
        };
        return Err(refusal(*span, format, &why));
    }
    if game.status == Status::Invalid {
        return Err(unwritable(game, Key::Fen, format, "it has an error, which would be lost"));
    }
    game.diagram().ok_or_else(|| unwritable(game, Key::Fen, format, "it has no playable position"))
}

/// The tags other than those that make up the position and the claim.
pub(crate) fn metadata(game: &Game) -> impl Iterator<Item = (&str, &str)> {
    let is_metadata = |key| {
        use Key::*;
        !matches!(key, Fen | SetUp | Variant | PieceLetters | PlyCount | Stipulation | Solutions)
            && (key != Rulings || game.chosen_rulings().is_none())
    };
    let tags = game.tags.iter().filter(move |tag| is_metadata(tag.key));
    let tags = tags.map(|tag| (game.text(tag.name), game.text(tag.value)));
    tags.filter(|(name, _)| !["Starts", FORMS_TAG].iter().any(|it| it.eq_ignore_ascii_case(name)))
}

/// How much of a record its diagram and claim hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Held {
    /// All of its text.
    All,
    /// Not its comments or marks, or not the tags and moves of a game.
    Part,
    /// Not all the printed play of a problem, from the move at this place on.
    WithoutPlay(Span),
}

impl Held {
    /// `lost_play` is the first printed move that is left out.
    pub(crate) fn of(game: &Game, lost_play: Option<Span>) -> Held {
        let notes = [&game.before, &game.trailing, &game.after];
        let is_bare = notes.iter().all(|notes| notes.is_empty())
            && game.among_tags.is_empty()
            && game.items.iter().all(|item| match item.kind {
                ItemKind::Move(_) | ItemKind::Open | ItemKind::Close | ItemKind::Nag(2) => {
                    game.claim.is_some()
                }
                _ => false,
            });
        lost_play.map_or(if is_bare { Held::All } else { Held::Part }, Held::WithoutPlay)
    }
}
