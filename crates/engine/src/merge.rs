//! Joins games into one tree for each start.

use std::{
    collections::{HashMap, HashSet},
    hash::Hash,
    mem::discriminant,
};

use das_record::{Annotation, Game, Item, ItemKind, Key, Outcome, Tree, limits};
use das_rules::{AnyPosition, Notated, with_position};
use siphasher::sip128::{Hasher128, SipHasher13};

use crate::{Checked, Part};

/// A record is closed at the next variation once it has so many tokens or bytes of comments. The
/// rest up to the limits is left for the line that is under way.
const FULL: Size = Size { tokens: limits::TOKENS / 10 * 9, bytes: limits::RECORD_BYTES / 2 };

/// The trees so far. A [`Tree`] takes too much for each move to hold a whole archive.
#[derive(Default)]
pub struct Merger {
    roots: Vec<Root>,
    by_start: HashMap<u128, usize>,
    nodes: Vec<Node>,
    /// What stands before and after the move of a node, where there is anything.
    said: HashMap<usize, [Vec<Annotation>; 2]>,
    /// A hash of each of those with its place, so that a popular move is not searched again and again.
    heard: HashSet<u128>,
}

struct Root {
    node: usize,
    start: AnyPosition,
    /// What all its games have in common.
    tags: Vec<(String, String)>,
    result: Outcome,
}

/// No link leads to a root, so 0 stands for none.
#[derive(Default)]
struct Node {
    played: Option<Notated>,
    first_child: usize,
    next_sibling: usize,
}

#[derive(Clone, Copy, Default)]
struct Size {
    tokens: usize,
    bytes: usize,
}

impl Merger {
    /// A part's tree, unless that would lack some of its text, or it is a problem: two claims about
    /// one diagram are not one.
    pub fn tree_of(part: Checked<'_>) -> Option<Tree> {
        let is_game =
            part.facts.part == Part::Record && !part.game.is_verbatim && !part.game.is_problem();
        is_game.then(|| Tree::of(part.game))?
    }

    /// Adds a game whose nodes have not been removed or reordered.
    pub fn add(&mut self, tree: &Tree) {
        let frame = tree.frame();
        let Some(start) = frame.start else { return };
        // A node comes after its parent, and the main line's before its alternatives.
        let mut places = vec![self.root(start, frame)];
        self.hear_outer(places[0], frame, frame.head_notes());
        self.hear(places[0], 1, &tree.root().after);
        let mut last = Tree::ROOT;
        while let Some(node) = tree.node(places.len()) {
            let (Some(parent), Some(played)) = (node.parent(), node.played()) else { break };
            if parent == last
                && tree.node(parent).is_some_and(|it| it.children().first() == Some(&places.len()))
            {
                last = places.len();
            }
            let place = self.child(places[parent], played);
            self.hear(place, 0, &node.before);
            self.hear(place, 1, &node.after);
            places.push(place);
        }
        self.hear_outer(places[last], frame, frame.trailing.iter().chain(&frame.after));
    }

    fn root(&mut self, start: AnyPosition, game: &Game) -> usize {
        let fingerprint = with_position!(start, start => start.fingerprint());
        let index = *self.by_start.entry(fingerprint).or_insert_with(|| {
            let is_of_one_game =
                |name| matches!(Key::of(name), Key::PlyCount | Key::PieceLetters | Key::Result);
            let tags = game.named_values().filter(|(name, _)| !is_of_one_game(name));
            let tags = tags.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
            self.roots.push(Root { node: self.nodes.len(), start, tags, result: game.result() });
            self.nodes.push(Node::default());
            self.roots.len() - 1
        });
        let root = &mut self.roots[index];
        root.tags.retain(|(name, value)| game.value_named(name) == Some(value));
        if root.result != game.result() {
            root.result = Outcome::Unknown;
        }
        root.node
    }

    fn child(&mut self, parent: usize, played: &Notated) -> usize {
        let (mut last, mut next) = (None, self.nodes[parent].first_child);
        while next != 0 {
            if self.nodes[next].played.is_some_and(|known| known.raw == played.raw) {
                return next;
            }
            (last, next) = (Some(next), self.nodes[next].next_sibling);
        }
        let new = self.nodes.len();
        self.nodes.push(Node { played: Some(*played), ..Node::default() });
        match last {
            Some(last) => self.nodes[last].next_sibling = new,
            None => self.nodes[parent].first_child = new,
        }
        new
    }

    fn hear(&mut self, node: usize, side: usize, annotations: &[Annotation]) {
        for annotation in annotations {
            let mut hasher = SipHasher13::new();
            let nag = if let ItemKind::Nag(nag) = annotation.kind { nag } else { 0 };
            (node, side, discriminant(&annotation.kind), nag).hash(&mut hasher);
            annotation.text.split_whitespace().for_each(|word| word.hash(&mut hasher));
            if self.heard.insert(hasher.finish128().as_u128()) {
                self.said.entry(node).or_default()[side].push(annotation.clone());
            }
        }
    }

    /// Text from around a game's moves goes among them, since the tree has only one outside.
    fn hear_outer<'a>(&mut self, node: usize, game: &Game, notes: impl Iterator<Item = &'a Item>) {
        for note in notes {
            let text = game.text(note.span);
            let kind = match note.kind {
                ItemKind::Prose if text.is_empty() => continue,
                ItemKind::Prose | ItemKind::Comment if crate::text::check_comment(text).is_ok() => {
                    ItemKind::Comment
                }
                ItemKind::Prose => ItemKind::LineComment,
                kind => kind,
            };
            self.hear(node, 1, &[Annotation { kind, text: text.to_owned() }]);
        }
    }

    /// How many starts the games have.
    pub fn starts(&self) -> usize {
        self.roots.len()
    }

    /// Hands over the trees, each in as many parts as it takes for a record to hold one.
    pub fn finish<E>(mut self, mut visit: impl FnMut(Tree) -> Result<(), E>) -> Result<(), E> {
        std::mem::take(&mut self.roots)
            .iter()
            .try_for_each(|root| self.finish_one(root, &mut visit))
    }

    fn finish_one<E>(
        &mut self,
        root: &Root,
        visit: &mut impl FnMut(Tree) -> Result<(), E>,
    ) -> Result<(), E> {
        /// A node on the way from the root, its index in the tree, and the variations around it.
        type Stop = (usize, usize, usize);
        let (mut tree, mut size) = (root.tree(), Size::default());
        self.annotate(root.node, &mut tree, Tree::ROOT, &mut size);
        let mut path: Vec<Stop> = vec![(root.node, Tree::ROOT, 0)];
        let (mut next, mut branches) = (self.nodes[root.node].first_child, false);
        while let Some(&(_, _, depth)) = path.last() {
            let Some(played) = self.nodes[next].played.filter(|_| next != 0) else {
                (next, branches) =
                    (path.pop().map_or(0, |(node, ..)| self.nodes[node].next_sibling), true);
                continue;
            };
            let mut depth = depth + usize::from(branches);
            if branches
                && (size.tokens > FULL.tokens
                    || size.bytes > FULL.bytes
                    || depth > limits::VARIATION_DEPTH)
            {
                visit(std::mem::replace(&mut tree, root.tree()))?;
                (size, depth) = (Size { tokens: 2 * path.len(), bytes: 0 }, 0);
                let mut at = Tree::ROOT;
                for stop in &mut path {
                    at = self.nodes[stop.0]
                        .played
                        .and_then(|played| tree.play(at, played))
                        .unwrap_or(at);
                    *stop = (stop.0, at, 0);
                }
            }
            let parent = path.last().map_or(Tree::ROOT, |stop| stop.1);
            let index = tree.play(parent, played).unwrap_or(parent);
            // White's moves have a number, and so may the first move of a variation and the one after it.
            size.tokens += played.color.pick(2, 1) + 4 * usize::from(branches);
            self.annotate(next, &mut tree, index, &mut size);
            path.push((next, index, depth));
            (next, branches) = (self.nodes[next].first_child, false);
        }
        visit(tree)
    }

    fn annotate(&mut self, node: usize, tree: &mut Tree, index: usize, size: &mut Size) {
        let Some([before, mut after]) = self.said.remove(&node) else { return };
        for annotation in before.iter().chain(&after) {
            *size = Size { tokens: size.tokens + 2, bytes: size.bytes + annotation.text.len() };
        }
        after.sort_by_key(|own| {
            (!matches!(own.kind, ItemKind::Nag(_)), matches!(own.kind, ItemKind::Result(_)))
        });
        tree.annotate(index, |own| (own.before, own.after) = (before, after));
    }
}

impl Root {
    fn tree(&self) -> Tree {
        let mut tree = Tree::new(self.start);
        self.tags.iter().for_each(|(name, value)| tree.set_tag(name, value));
        tree.set_result(self.result);
        tree
    }
}
