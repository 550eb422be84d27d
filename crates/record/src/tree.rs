//! A game as a tree of moves, which can be edited. A [`Game`] holds the same in reading order.

use das_rules::{AnyPosition, Move, Notated, Variant};

use crate::{
    Game, Item, ItemKind, Key, Outcome, Status,
    json::{Readings, Units},
    limits,
};

/// Something that is said at a move: a NAG, a comment, or a result that ends a variation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Annotation {
    /// Never a move or a parenthesis.
    pub kind: ItemKind,
    /// The text of a comment or a `%` line.
    pub text: String,
}

impl Annotation {
    /// Whether it is a comment, in braces or after `;`.
    pub fn is_comment(&self) -> bool {
        self.kind.is_comment()
    }
}

/// The start of a game, or a move with the position after it.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// What stands before the move: at the start of its variation, or after the variations of the
    /// move before.
    pub before: Vec<Annotation>,
    /// What follows the move.
    pub after: Vec<Annotation>,
    step: Option<Step>,
    children: Vec<usize>,
    readings: Readings,
}

#[derive(Clone, Copy, Debug)]
struct Step {
    parent: usize,
    played: Notated,
}

impl Node {
    /// The move; the start has none.
    pub fn played(&self) -> Option<&Notated> {
        self.step.as_ref().map(|step| &step.played)
    }

    /// The clock times and the evaluation that its comments give.
    pub fn readings(&self) -> Readings {
        self.readings
    }

    fn read_comments(&mut self, units: &Units<'_>) {
        let comments = self.after.iter().filter(|own| own.is_comment()).map(|own| &*own.text);
        let read = |played: &Notated| Readings::of(comments, played.color, units);
        self.readings = self.played().map(read).unwrap_or_default();
    }

    /// Adds a NAG after those that it has, unless it is one of them.
    pub fn add_nag(&mut self, nag: u8) {
        let kind = ItemKind::Nag(nag);
        if self.after.iter().all(|own| own.kind != kind) {
            let nags = self.after.iter().take_while(|own| matches!(own.kind, ItemKind::Nag(_)));
            self.after.insert(nags.count(), Annotation { kind, text: String::new() });
        }
    }

    /// The node that it follows.
    pub fn parent(&self) -> Option<usize> {
        self.step.map(|step| step.parent)
    }

    /// The moves that follow it: the line's own first, then the alternatives.
    pub fn children(&self) -> &[usize] {
        &self.children
    }
}

/// A game's tags, its moves and all that is said about them. A node keeps its index for good.
#[derive(Clone, Debug)]
pub struct Tree {
    /// The record without its movetext.
    frame: Game,
    start: AnyPosition,
    nodes: Vec<Node>,
}

/// Variations would nest deeper than a record may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooDeep;

impl Tree {
    /// The index of the start.
    pub const ROOT: usize = 0;

    /// A game without moves, with the tags that its start needs.
    pub fn new(start: AnyPosition) -> Tree {
        let (mut frame, variant) = (Game::default(), start.variant());
        (frame.status, frame.variant, frame.start) = (Status::Valid, Some(variant), Some(start));
        let mut tree = Tree { frame, start, nodes: vec![Node::default()] };
        if variant != Variant::Chess {
            tree.set_tag(Key::Variant.name(), variant.tag_value());
        }
        if variant == Variant::Chess960 || start.fen() != AnyPosition::start(variant).fen() {
            tree.set_tag(Key::Fen.name(), &start.fen());
        }
        if let Some(rulings) = tree.frame.untagged_rulings() {
            tree.set_tag(Key::Rulings.name(), rulings.name());
        }
        tree
    }

    /// The legal moves of a replayed record; `None` if it has no playable start.
    pub fn of(game: &Game) -> Option<Tree> {
        let (start, mut frame) = (game.start?, game.clone());
        frame.items.clear();
        let mut tree = Tree { frame, start, nodes: vec![Node::default()] };
        // `waiting` is set where annotations belong to the move that is still to come.
        let (mut at, mut enclosing, mut waiting) = (Tree::ROOT, Vec::new(), None::<Vec<_>>);
        for item in &game.items {
            match item.kind {
                ItemKind::Move(played) => {
                    at = tree.attach(Step { parent: at, played });
                    tree.nodes[at].before = waiting.take().unwrap_or_default();
                }
                ItemKind::Open => {
                    enclosing.push((at, waiting.replace(Vec::new()).unwrap_or_default()));
                    at = tree.nodes[at].parent().unwrap_or(Tree::ROOT);
                }
                ItemKind::Close => {
                    let (outer, earlier) = enclosing.pop()?;
                    // A variation without a move speaks of the move that it stands beside.
                    let is_empty = tree.nodes[outer].parent() == Some(at);
                    let unclaimed = waiting.replace(earlier).unwrap_or_default();
                    tree.nodes[if is_empty { outer } else { at }].after.extend(unclaimed);
                    at = outer;
                }
                kind => {
                    let has_text = !matches!(kind, ItemKind::Nag(_) | ItemKind::Result(_));
                    let text = if has_text { game.text(item.span) } else { "" }.to_owned();
                    let is_late_nag = matches!(kind, ItemKind::Nag(_))
                        && enclosing
                            .last()
                            .is_none_or(|(outer, _)| tree.nodes[*outer].parent() != Some(at));
                    match &mut waiting {
                        Some(waiting) if !is_late_nag => waiting.push(Annotation { kind, text }),
                        _ => tree.nodes[at].after.push(Annotation { kind, text }),
                    }
                }
            }
        }
        tree.nodes[at].after.extend(waiting.unwrap_or_default());
        let units = Units::of(game);
        tree.nodes.iter_mut().for_each(|node| node.read_comments(&units));
        Some(tree)
    }

    fn attach(&mut self, step: Step) -> usize {
        let index = self.nodes.len();
        self.nodes.push(Node { step: Some(step), ..Node::default() });
        self.nodes[step.parent].children.push(index);
        index
    }

    /// The tags, the result and the text around the movetext.
    pub fn frame(&self) -> &Game {
        &self.frame
    }

    /// A node, unless the index is another tree's or the node was removed.
    pub fn node(&self, index: usize) -> Option<&Node> {
        self.nodes.get(index).filter(|node| index == Tree::ROOT || node.step.is_some())
    }

    /// The start.
    pub fn root(&self) -> &Node {
        &self.nodes[Tree::ROOT]
    }

    /// Changes what is said at a node.
    pub fn annotate(&mut self, index: usize, change: impl FnOnce(&mut Node)) {
        if let Some(node) = self.nodes.get_mut(index) {
            change(node);
            node.read_comments(&Units::of(&self.frame));
        }
    }

    /// The position at a node.
    pub fn position(&self, index: usize) -> AnyPosition {
        let back = std::iter::successors(self.node(index), |node| self.node(node.parent()?));
        let line: Vec<Move> = back.filter_map(Node::played).map(|played| played.raw).collect();
        line.into_iter().rev().fold(self.start, AnyPosition::after)
    }

    /// The node that a legal move leads to, which is added as the last alternative if it is new.
    pub fn play(&mut self, parent: usize, played: Notated) -> Option<usize> {
        let is_same = |&&child: &&usize| {
            self.nodes[child].played().is_some_and(|known| known.raw == played.raw)
        };
        let known = self.node(parent)?.children.iter().find(is_same).copied();
        Some(known.unwrap_or_else(|| self.attach(Step { parent, played })))
    }

    /// Makes a node the first among its alternatives.
    pub fn promote(&mut self, index: usize) {
        if let Some(parent) = self.node(index).and_then(Node::parent) {
            self.nodes[parent].children.sort_by_key(|&child| child != index);
        }
    }

    /// Takes a move out, with all that follows it.
    pub fn remove(&mut self, index: usize) {
        let Some(parent) = self.node(index).and_then(Node::parent) else { return };
        self.nodes[parent].children.retain(|&child| child != index);
        let mut doomed = vec![index];
        while let Some(index) = doomed.pop() {
            doomed.append(&mut std::mem::take(&mut self.nodes[index]).children);
        }
    }

    /// Gives the first tag of this name a value, or adds the tag.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        self.frame.set_tag(name, value);
    }

    /// Removes every tag of this name. Comments beside it stay.
    pub fn remove_tag(&mut self, name: &str) {
        let frame = &mut self.frame;
        while let Some(index) = frame.place_of_tag(name) {
            frame.tags.remove(index);
            for (next, _) in frame.among_tags.iter_mut().filter(|(next, _)| *next > index) {
                *next -= 1;
            }
        }
        let homeless = frame.among_tags.extract_if(.., |(next, _)| *next >= frame.tags.len());
        frame.before.extend(homeless.map(|(_, note)| note));
    }

    /// Sets the Result tag and the closing result.
    pub fn set_result(&mut self, outcome: Outcome) {
        self.set_tag(Key::Result.name(), outcome.text());
        (self.frame.marker, self.frame.tagged_result) = (Some(outcome), Some(outcome));
    }

    /// The same game in reading order, ready to be written.
    pub fn to_game(&self) -> Result<Game, TooDeep> {
        let mut game = self.frame.clone();
        (game.status, game.is_verbatim) = (Status::Valid, false);
        annotate(&mut game, &self.nodes[Tree::ROOT].after);
        let last = self.write_line(&mut game, Tree::ROOT, 0)?;
        game.end = Some(self.position(last));
        Ok(game)
    }

    /// Writes all that follows a node, and returns the last node of its line.
    fn write_line(&self, game: &mut Game, mut at: usize, depth: usize) -> Result<usize, TooDeep> {
        while let [own, others @ ..] = self.nodes[at].children() {
            self.write_move(game, *own, depth);
            for &other in others {
                if depth == limits::VARIATION_DEPTH {
                    return Err(TooDeep);
                }
                game.items.push(ItemKind::Open.into());
                self.write_move(game, other, depth + 1);
                self.write_line(game, other, depth + 1)?;
                game.items.push(ItemKind::Close.into());
            }
            at = *own;
        }
        Ok(at)
    }

    fn write_move(&self, game: &mut Game, index: usize, depth: usize) {
        let node = &self.nodes[index];
        annotate(game, &node.before);
        game.items.extend(node.step.map(|step| Item::from(ItemKind::Move(step.played))));
        // A result ends a variation, and would stand in the way of a move that now follows it.
        let ends_variation = node.children.is_empty() && depth > 0;
        let is_kept =
            |own: &&Annotation| ends_variation || !matches!(own.kind, ItemKind::Result(_));
        annotate(game, node.after.iter().filter(is_kept));
    }
}

fn annotate<'a>(game: &mut Game, annotations: impl IntoIterator<Item = &'a Annotation>) {
    annotations.into_iter().for_each(|own| game.annotate(own.kind, &own.text));
}
