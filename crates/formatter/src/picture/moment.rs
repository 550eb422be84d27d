use das_record::{Game, ItemKind, Key, Outcome};
use das_rules::{AnyPosition, Coord, Ending, Notated, Setup};

use super::{
    Caption,
    changes::changes,
    shapes::{self, Shape},
    text,
};

/// One position to look at, and how it came about.
#[derive(Clone, Debug)]
pub struct Moment {
    pub(super) setup: Setup,
    /// None where the men are known, but can't be played with.
    position: Option<AnyPosition>,
    /// The last move with its number.
    after: Option<String>,
    pub(super) marked: Vec<Coord>,
    pub(super) shapes: Vec<Shape>,
    /// What is printed with its diagram.
    pub caption: Caption,
}

/// Why a record has no such moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missing {
    /// It has no playable start, or its rules are not known.
    Position,
    /// Its main line has only this many legal moves.
    Ply(usize),
}

/// A record's first position. A problem has its diagram even if it is unplayable, or has a fairy
/// condition, and so has a lesson.
pub(super) fn first_setup(game: &Game) -> Option<Setup> {
    let diagram = || game.value(Key::Fen).filter(|_| game.is_problem())?.parse().ok();
    game.start.map(|start| start.setup()).or_else(diagram).or_else(|| Some(lesson(game)?.0))
}

/// The comments of a teaching diagram: a record that has only those, and a FEN that lacks a King.
pub(super) fn lesson(game: &Game) -> Option<(Setup, Vec<&str>)> {
    let setup = game.value(Key::Fen)?.parse().ok().filter(Setup::lacks_king)?;
    let mut rest = game.source().get(game.tags.last()?.span.end as usize..)?.trim();
    let mut comments = Vec::new();
    while let Some((comment, after)) = rest.strip_prefix('{').and_then(|it| it.split_once('}')) {
        comments.push(comment);
        rest = after.trim_start();
    }
    let is_bare = rest.is_empty() || Outcome::from_standard(rest).is_some();
    (is_bare && !game.is_problem()).then_some((setup, comments))
}

/// The comments that stand after the main line's move `ply`, or for 0 before its first.
fn comments_at(game: &Game, ply: usize) -> impl Iterator<Item = &str> {
    let (mut depth, mut played) = (0_usize, 0);
    game.items.iter().filter_map(move |item| {
        match item.kind {
            ItemKind::Open => depth += 1,
            ItemKind::Close => depth = depth.saturating_sub(1),
            ItemKind::Move(_) if depth == 0 => played += 1,
            _ => {}
        }
        (item.kind.is_comment() && depth == 0 && played == ply).then(|| game.text(item.span))
    })
}

impl Moment {
    /// A position by itself.
    pub fn of(position: AnyPosition) -> Moment {
        Moment { position: Some(position), ..Moment::of_men(position.setup()) }
    }

    /// Any men, such as those of a teaching diagram without Kings.
    pub fn of_men(setup: Setup) -> Moment {
        let (marked, shapes, caption) = Default::default();
        Moment { setup, position: None, after: None, marked, shapes, caption }
    }

    /// Whether a record is only a diagram that lacks a King, and so is not meant to be played.
    pub fn is_lesson(game: &Game) -> bool {
        game.start.is_none() && lesson(game).is_some()
    }

    /// The main line's position after `ply` moves, with the last one marked and the shapes of its
    /// comments. Without `ply` it is a game's last position, and a problem's first, which has a
    /// caption.
    pub fn in_game(game: &Game, ply: Option<usize>) -> Result<Moment, Missing> {
        let line: Vec<&Notated> = game.main_line().collect();
        let ply = ply.unwrap_or(if game.is_problem() { 0 } else { line.len() });
        let (mut moment, comments) = match game.start {
            Some(start) => {
                let played = line.get(..ply).ok_or(Missing::Ply(line.len()))?;
                (Moment::after(game, start, played), comments_at(game, ply).collect())
            }
            None => {
                let diagram = || Some((first_setup(game)?, Vec::new()));
                let (setup, comments) = lesson(game).or_else(diagram).ok_or(Missing::Position)?;
                (ply == 0).then_some((Moment::of_men(setup), comments)).ok_or(Missing::Ply(0))?
            }
        };
        comments.into_iter().for_each(|comment| moment.annotate(comment));
        if let Some(claim) = game.claim.as_ref().filter(|_| ply == 0) {
            moment.caption = Caption::of(game, &claim.spelling);
        }
        Ok(moment)
    }

    fn after(game: &Game, start: AnyPosition, played: &[&Notated]) -> Moment {
        let Some((last, earlier)) = played.split_last() else { return Moment::of(start) };
        let before = earlier.iter().fold(start, |position, earlier| position.after(earlier.raw));
        let position = before.after(last.raw);
        let changed = changes(&before.setup(), &position.setup());
        let dots = last.color.pick(".", "...");
        Moment {
            after: Some(format!("{}{dots} {}", before.fullmoves(), last.spelled(game.letters()))),
            marked: changed.into_iter().map(|(at, _)| at).collect(),
            ..Moment::of(position)
        }
    }

    /// Adds the arrows and squares of a comment's `[%cal]` and `[%csl]`, if the board has them.
    pub fn annotate(&mut self, comment: &str) {
        let is_on_board = |it: &Shape| self.setup.has(it.from) && self.setup.has(it.to);
        self.shapes.extend(shapes::read(comment).filter(is_on_board));
    }

    /// Marks more squares, if the board has them.
    pub fn mark(&mut self, squares: impl IntoIterator<Item = Coord>) {
        self.marked.extend(squares.into_iter().filter(|&at| self.setup.has(at)));
    }

    /// Marks where the man on a square can go, in place of the last move. Where a King is lacking,
    /// no move can expose one.
    ///
    /// # Errors
    /// A sentence, if the side to move has no man there.
    pub fn mark_moves_of(&mut self, from: Coord) -> Result<(), String> {
        let turn = self.setup.turn;
        if self.setup.man_at(from).is_none_or(|man| man.color() != turn) {
            return Err(format!("{turn} is to move, and has no man on {from}"));
        }
        self.marked = match self.position {
            Some(position) => {
                let moves = position.legal_moves().into_iter().map(|legal| position.notate(legal));
                moves.filter(|legal| legal.from == from).map(|legal| legal.to).collect()
            }
            None => (self.setup.lacks_king().then(|| self.setup.targets(from)).flatten())
                .ok_or("the moves of this position are not known")?,
        };
        self.marked.sort();
        self.marked.dedup();
        Ok(())
    }

    /// The board for a terminal, on which coloured squares are marked ones.
    pub fn board(&self, flip: bool) -> String {
        let coloured = self.shapes.iter().filter(|it| !it.is_arrow()).map(|it| it.from);
        let marked = Vec::from_iter(self.marked.iter().copied().chain(coloured));
        text(&self.setup, &marked, flip)
    }

    /// The board for a terminal, then the last move, whose turn it is, and the FEN.
    pub fn text(&self, flip: bool) -> String {
        let board = self.board(flip);
        let after = self.after.as_ref().map(|last| format!("After {last}: ")).unwrap_or_default();
        let state = match self.position.and_then(|position| position.ending()) {
            Some(Ending::Checkmate) => "is mated",
            Some(Ending::Stalemate) => "is stalemated",
            None if self.position.is_some_and(|position| position.is_check()) => {
                "to move, in check"
            }
            None => "to move",
        };
        format!("{board}{after}{} {state}\n{}\n", self.setup.turn, self.setup)
    }
}
