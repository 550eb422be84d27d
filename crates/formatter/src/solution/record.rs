//! A solution as a record, for the PGN writer to lay out.

use das_record::{Game, Item, ItemKind, Key, Outcome, Tree, problem::Printed};

use super::{
    Solved,
    step::{self, Step},
};

/// Like defences share their play in the solver's tree, but PGN repeats it after each.
const MOST_MOVES: usize = 20_000;
/// Each attacking move may open two variations, and records nest only so deep.
const MOST_DEPTH: u32 = 100;

/// A problem's record with `solved` in place of its moves. Its tags stay, and so does the text
/// before its first move. `solutions` is for the Solutions tag, so that a cook that is now printed
/// doesn't count as intended.
pub fn record(problem: &Game, solved: &Solved, solutions: Option<&str>) -> Game {
    let mut game = problem.clone();
    let setup_move = problem.setup_move().copied();
    match setup_move {
        Some(_) => game.set_tag("Starts", "setup"),
        None => game.set_tag("FEN", &solved.start.fen()),
    }
    if problem.value(Key::Stipulation).and_then(|it| it.parse().ok()) != Some(solved.stipulation) {
        game.set_tag("Stipulation", &solved.stipulation.to_string());
    }
    if let Some(solutions) = solutions {
        game.set_tag("Solutions", solutions);
    }
    if solved.defender_starts {
        game.set_tag("Starts", "defender");
    }
    let is_note = |item: &&Item| item.kind.is_comment() || item.kind == ItemKind::Escape;
    game.items = problem.items.iter().take_while(is_note).copied().collect();
    game.items.extend(setup_move.map(|it| Item::from(ItemKind::Move(it))));
    game.marker = Some(problem.tagged_result.unwrap_or(Outcome::Unknown));

    // The author's solution stays the main line.
    let key = Printed::of(problem).keys().next().map(|key| key.play);
    let mut firsts = step::found(solved);
    firsts.sort_by_key(|first| Some(first.play()) != key || first.is_try());
    let attempt = |depth| movetext(solved, &firsts, depth);
    let deepest = solved.stipulation.moves().min(MOST_DEPTH) as usize;
    let (items, is_cut) = (0..=deepest).rev().find_map(attempt).unwrap_or_default();
    game.items.extend(items);
    if is_cut || solved.analysis.is_abridged {
        game.annotate(ItemKind::Comment, "Some of the play is not shown.");
    }
    if game.tag(Key::PlyCount).is_some() {
        let plies = game.main_line().count().to_string();
        game.set_tag("PlyCount", &plies);
    }
    game
}

/// The play of `depth` attacking moves in a row, and whether there is more. `None` if it takes too
/// much room.
fn movetext(solved: &Solved, firsts: &[Step], depth: usize) -> Option<(Vec<Item>, bool)> {
    let (mut tree, mut moves, mut is_cut) = (Tree::new(solved.start), 0, false);
    let first_ply = usize::from(solved.defender_starts);
    let firsts = match firsts.first() {
        Some(played) if first_ply == 1 => shown(solved, played, 0, depth, &mut is_cut),
        _ => firsts.iter().collect(),
    };
    let mut open = vec![(Tree::ROOT, solved.start, first_ply, firsts.into_iter())];
    while let Some((parent, at, ply, steps)) = open.last_mut() {
        let Some(step) = steps.next() else {
            open.pop();
            continue;
        };
        let (parent, at, ply) = (*parent, *at, *ply);
        for play in step.moves.iter().map(|mention| mention.play) {
            // Lines share the moves that they start with.
            let node = tree.play(parent, at.notate(play))?;
            // Keys without the play around them need no mark.
            if node > moves && !step.sign.is_empty() && !solved.analysis.keys.is_empty() {
                tree.annotate(node, |own| own.add_nag(if step.sign == "!" { 1 } else { 2 }));
            }
            moves = moves.max(node);
            let next = shown(solved, step, ply, depth, &mut is_cut);
            open.push((node, at.after(play), ply + 1, next.into_iter()));
        }
        if moves > MOST_MOVES && depth > 0 && !solved.stipulation.has_lines() {
            return None;
        }
    }
    Some((tree.to_game().ok()?.items.iter().map(|item| item.kind.into()).collect(), is_cut))
}

/// What is shown after a step. A refutation makes the best main line, and a defence that gives up
/// at once or a threat a poor one.
fn shown<'s>(
    solved: &Solved,
    step: &'s Step,
    ply: usize,
    depth: usize,
    is_cut: &mut bool,
) -> Vec<&'s Step> {
    let mut next = Vec::from_iter(&step.next);
    if !solved.stipulation.has_lines() && ply.is_multiple_of(2) {
        next.retain(|own| own.sign == "!" || step.is_pass() || ply / 2 < depth);
        next.sort_by_key(|own| (own.sign != "!", own.is_pass(), own.next.is_empty()));
        *is_cut |= next.len() < step.next.len();
    }
    next
}
