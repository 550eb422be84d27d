//! A solution as a record, for the PGN writer to lay out.

use das_record::{Game, Item, ItemKind, Key, Outcome, problem::Printed};
use das_rules::{AnyPosition, Move};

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
    let attempt = |depth| {
        let mut writer = Writer { solved, depth, items: Vec::new(), moves: 0, is_cut: false };
        writer.all(&firsts).map(|()| (writer.items, writer.is_cut))
    };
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

/// A move, its sign, and the steps that follow it.
type Branch<'a> = (Move, &'static str, Vec<&'a Step>);

/// Writes play as moves and variations, and gives `None` once that takes too much room.
struct Writer<'a> {
    solved: &'a Solved,
    /// The play of so many attacking moves in a row is shown.
    depth: usize,
    items: Vec<Item>,
    moves: usize,
    is_cut: bool,
}

impl Writer<'_> {
    fn all(&mut self, firsts: &[Step]) -> Option<()> {
        let ply = usize::from(self.solved.defender_starts);
        let steps = match firsts.first() {
            Some(played) if ply == 1 => self.after(played, 0),
            _ => firsts.iter().collect(),
        };
        let branches = self.branches(&steps, ply);
        self.line(branches, self.solved.start, ply)
    }

    /// What is shown after a step. A refutation makes the best main line, and a defence that gives
    /// up at once or a threat a poor one.
    fn after<'s>(&mut self, step: &'s Step, ply: usize) -> Vec<&'s Step> {
        let mut next = Vec::from_iter(&step.next);
        if !self.solved.stipulation.has_lines() && ply.is_multiple_of(2) {
            next.retain(|own| own.sign == "!" || step.is_pass() || ply / 2 < self.depth);
            next.sort_by_key(|own| (own.sign != "!", own.is_pass(), own.next.is_empty()));
            self.is_cut |= next.len() < step.next.len();
        }
        next
    }

    /// Lines share the moves that they start with.
    fn branches<'s>(&mut self, steps: &[&'s Step], ply: usize) -> Vec<Branch<'s>> {
        let mut branches = Vec::<Branch>::new();
        for step in steps {
            for play in step.moves.iter().map(|mention| mention.play) {
                let next = self.after(step, ply);
                match branches.iter_mut().find(|known| known.0 == play) {
                    Some((.., known)) => known.extend(next),
                    None => branches.push((play, step.sign, next)),
                }
            }
        }
        branches
    }

    /// The first branch goes on with the line, and the others are its variations.
    fn line(
        &mut self,
        mut branches: Vec<Branch>,
        mut at: AnyPosition,
        mut ply: usize,
    ) -> Option<()> {
        while !branches.is_empty() {
            self.moves += usize::from(!self.solved.stipulation.has_lines());
            if self.moves > MOST_MOVES && self.depth > 0 {
                return None;
            }
            let (play, sign, next) = branches.remove(0);
            self.items.push(ItemKind::Move(at.notate(play)).into());
            // Keys without the play around them need no mark.
            if !sign.is_empty() && !self.solved.analysis.keys.is_empty() {
                self.items.push(ItemKind::Nag(if sign == "!" { 1 } else { 2 }).into());
            }
            for other in branches {
                self.items.push(ItemKind::Open.into());
                self.line(vec![other], at, ply)?;
                self.items.push(ItemKind::Close.into());
            }
            at.play(play);
            ply += 1;
            branches = self.branches(&next, ply);
        }
        Some(())
    }
}
