//! A solution as a record, for the PGN writer to lay out.

use das_record::problem::{Attack, Printed, Solution, Variation};
use das_record::{Game, Item, ItemKind, Key, Outcome, Span, Tag};
use das_rules::{AnyPosition, Move};

use super::Solved;

/// Like defences share their play in the solver's tree, but PGN repeats it after each.
const MOST_MOVES: usize = 20_000;
/// Each attacking move may open two variations, and records nest only so deep.
const MOST_DEPTH: u32 = 100;
const STRONG: u8 = 1;
const TRY: u8 = 2;

/// A problem's record with `solved` in place of its moves. Its tags stay, and so does the text
/// before its first move. `solutions` is for the Solutions tag, so that a cook that is now printed
/// doesn't count as intended.
pub fn record(problem: &Game, solved: &Solved, solutions: Option<&str>) -> Game {
    let mut game = problem.clone();
    let has_setup_move = problem.claim.as_ref().is_some_and(|claim| claim.has_setup_move);
    let setup_move = problem.main_line().next().copied().filter(|_| has_setup_move);
    match setup_move {
        Some(_) => set_tag(&mut game, "Starts", "setup"),
        None => set_tag(&mut game, "FEN", &solved.start.fen()),
    }
    if problem.value(Key::Stipulation).and_then(|it| it.parse().ok()) != Some(solved.stipulation) {
        set_tag(&mut game, "Stipulation", &solved.stipulation.to_string());
    }
    if let Some(solutions) = solutions {
        set_tag(&mut game, "Solutions", solutions);
    }
    if solved.defender_starts {
        set_tag(&mut game, "Starts", "defender");
    }
    let is_note = |item: &&Item| {
        matches!(item.kind, ItemKind::Comment | ItemKind::LineComment | ItemKind::Escape)
    };
    game.items = problem.items.iter().take_while(is_note).copied().collect();
    game.items
        .extend(setup_move.map(|it| Item { span: Span::default(), kind: ItemKind::Move(it) }));
    game.marker = Some(problem.tagged_result.unwrap_or(Outcome::Unknown));

    let mut depth = solved.stipulation.moves().min(MOST_DEPTH);
    let (mut first_moves, is_cut) = loop {
        let mut tree =
            Tree { room: if depth == 0 { usize::MAX } else { MOST_MOVES }, is_cut: false };
        match tree.first_moves(solved, depth) {
            Some(branches) => break (branches, tree.is_cut),
            None => depth -= 1,
        }
    };
    // The author's solution stays the main line.
    let key = Printed::of(problem).keys().next().map(|key| key.play);
    first_moves.sort_by_key(|branch| Some(branch.play) != key || branch.nag == Some(TRY));
    write(&first_moves, solved.start, &mut game.items);
    if is_cut || solved.analysis.is_abridged {
        let span = game.store("Some of the play is not shown.");
        game.items.push(Item { span, kind: ItemKind::Comment });
    }
    if game.tag(Key::PlyCount).is_some() {
        let plies = game.main_line().count().to_string();
        set_tag(&mut game, "PlyCount", &plies);
    }
    game
}

/// `value` must need no escapes.
fn set_tag(game: &mut Game, name: &str, value: &str) {
    let at = game.tags.iter().position(|tag| game.text(tag.name).eq_ignore_ascii_case(name));
    let (key, name, value) = (Key::of(name), game.store(name), game.store(value));
    let tag = Tag { key, span: Span::default(), name, value, is_plain: true };
    match at.and_then(|at| game.tags.get_mut(at)) {
        Some(old) => *old = tag,
        None => game.tags.push(tag),
    }
}

/// A move, and the alternatives that follow it.
struct Branch {
    play: Move,
    nag: Option<u8>,
    next: Vec<Branch>,
}

/// Builds branches, or `None` once they take too much room.
struct Tree {
    room: usize,
    is_cut: bool,
}

impl Tree {
    /// The play of `depth` attacking moves in a row is shown.
    fn first_moves(&mut self, solved: &Solved, depth: u32) -> Option<Vec<Branch>> {
        let (analysis, mut branches) = (&solved.analysis, Vec::new());
        for key in &analysis.keys {
            branches.push(self.attack(key, Some(STRONG), depth)?);
        }
        if solved.defender_starts {
            return Some(branches.pop().map(|pass| pass.next).unwrap_or_default());
        }
        if branches.is_empty() {
            for Solution { moves, .. } in &analysis.solutions.list {
                graft(&mut branches, moves);
                for last in solved.forced_ends(moves) {
                    graft(&mut branches, &[moves, &[last][..]].concat());
                }
            }
        }
        for attack in &analysis.tries {
            branches.push(self.attack(attack, Some(TRY), depth)?);
        }
        let mut next = self.defences(&analysis.set_play, depth.saturating_sub(1))?;
        analysis.set_lines.iter().for_each(|line| graft(&mut next, line));
        if !next.is_empty() {
            branches.push(Branch { play: Move::NULL, nag: None, next });
        }
        Some(branches)
    }

    fn branch(&mut self, play: Move, nag: Option<u8>, next: Vec<Branch>) -> Option<Branch> {
        self.room = self.room.checked_sub(1)?;
        Some(Branch { play, nag, next })
    }

    fn attacks(&mut self, attacks: &[Attack], depth: u32) -> Option<Vec<Branch>> {
        attacks.iter().map(|attack| self.attack(attack, None, depth)).collect()
    }

    fn attack(&mut self, attack: &Attack, nag: Option<u8>, depth: u32) -> Option<Branch> {
        let mut next = Vec::new();
        for &refutation in &attack.refutations {
            next.push(self.branch(refutation, Some(STRONG), Vec::new())?);
        }
        if let Some(depth) = depth.checked_sub(1) {
            next.extend(self.defences(&attack.variations, depth)?);
            if !attack.threats.is_empty() {
                let threats = self.attacks(&attack.threats, depth)?;
                next.push(self.branch(Move::NULL, None, threats)?);
            }
        } else {
            self.is_cut |= !attack.threats.is_empty() || !attack.variations.is_empty();
        }
        self.branch(attack.attack, nag, next)
    }

    fn defences(&mut self, variations: &[Variation], depth: u32) -> Option<Vec<Branch>> {
        let mut branches = Vec::new();
        for variation in variations {
            for &defence in &variation.defences {
                let replies = self.attacks(&variation.replies, depth)?;
                branches.push(self.branch(defence, None, replies)?);
            }
        }
        // A defence that gives up at once makes a poor main line.
        branches.sort_by_key(|branch| branch.next.is_empty());
        Some(branches)
    }
}

/// Adds a line, which shares the moves that it has in common with those before it.
fn graft(mut branches: &mut Vec<Branch>, line: &[Move]) {
    for &play in line {
        let at = branches.iter().position(|branch| branch.play == play).unwrap_or(branches.len());
        if at == branches.len() {
            branches.push(Branch { play, nag: None, next: Vec::new() });
        }
        branches = &mut branches[at].next;
    }
}

/// The first branch goes on with the line, and the others are its variations.
fn write(mut branches: &[Branch], mut position: AnyPosition, items: &mut Vec<Item>) {
    let item = |kind| Item { span: Span::default(), kind };
    while let Some((main, others)) = branches.split_first() {
        items.push(item(ItemKind::Move(position.notate(main.play))));
        items.extend(main.nag.map(ItemKind::Nag).map(item));
        for other in others {
            items.push(item(ItemKind::Open));
            write(std::slice::from_ref(other), position, items);
            items.push(item(ItemKind::Close));
        }
        position.play(main.play);
        branches = &main.next;
    }
}
