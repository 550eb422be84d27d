//! Play as a tree to print, made from what the solver found or from what a record prints.

use das_record::{
    Annotation, ItemKind, MOVE_GLYPHS, Tree,
    problem::{Attack, Solution, Stipulation, Variation},
};
use das_rules::{Mark, Move};

use super::Solved;

/// Play that is longer than this is left in the record's own order.
const MOST_PLIES: usize = 200;

/// One move, or several defences that have the same play after them.
#[derive(Clone, Debug, Default)]
pub(super) struct Step {
    /// The null move carries set play or a threat. None stands for a key that is already played.
    pub moves: Vec<Mention>,
    /// Such as `!` or `?`.
    pub sign: &'static str,
    pub is_short: bool,
    pub is_zugzwang: bool,
    pub comments: Vec<String>,
    pub next: Vec<Step>,
}

/// A move, and which of a record's moves it stands for, counted from 0 in the order of the text.
#[derive(Clone, Debug)]
pub(super) struct Mention {
    pub play: Move,
    pub places: Vec<usize>,
}

impl Step {
    fn of(moves: &[Move], sign: &'static str, next: Vec<Step>) -> Step {
        let moves = moves.iter().map(|&play| Mention { play, places: Vec::new() }).collect();
        Step { moves, sign, next, ..Step::default() }
    }

    pub fn play(&self) -> Move {
        self.moves.first().map_or(Move::NULL, |first| first.play)
    }

    pub fn is_pass(&self) -> bool {
        !self.moves.is_empty() && self.play() == Move::NULL
    }

    pub fn is_try(&self) -> bool {
        self.sign.starts_with('?')
    }

    /// The plies of its longest line.
    fn height(&self) -> usize {
        1 + self.next.iter().map(Step::height).max().unwrap_or(0)
    }
}

/// A whole line, of which no move is shared with another.
fn chain(solved: &Solved, line: &[Move]) -> Vec<Step> {
    let ends = solved.forced_ends(line);
    let last = Vec::from_iter((!ends.is_empty()).then(|| Step::of(&ends, "", Vec::new())));
    line.iter().rev().fold(last, |next, &play| vec![Step::of(&[play], "", next)])
}

/// A solution without the play around it.
pub(super) fn bare(solved: &Solved, solution: &Solution) -> Step {
    let mut step = chain(solved, &solution.moves).pop().unwrap_or_default();
    step.is_short = solution.is_short;
    if !solved.stipulation.has_lines() {
        step.sign = "!";
    }
    step
}

/// The first moves of the solver's play.
pub(super) fn found(solved: &Solved) -> Vec<Step> {
    let analysis = &solved.analysis;
    let first = |own: &Attack, sign| match solved.defender_starts {
        true => Step { moves: Vec::new(), ..attack(own, sign) },
        false => attack(own, sign),
    };
    let solution = |(at, solution): (usize, &Solution)| match analysis.keys.get(at) {
        Some(key) => Step { is_short: solution.is_short, ..first(key, "!") },
        None => bare(solved, solution),
    };
    let mut firsts: Vec<Step> = analysis.solutions.list.iter().enumerate().map(solution).collect();
    firsts.extend(analysis.tries.iter().map(|own| first(own, "?")));
    let mut set_play = Step::of(&[Move::NULL], "", variations(&analysis.set_play));
    for line in &analysis.set_lines {
        let passes = chain(solved, &[&[Move::NULL], &line[..]].concat());
        set_play.next.extend(passes.into_iter().flat_map(|pass| pass.next));
    }
    firsts.extend(Some(set_play).filter(|pass| !pass.next.is_empty()));
    firsts
}

/// In a longer problem many moves fail to one defence by chance. Of tries and set play, a composer
/// would print only what is as long as the solution and has no dual.
pub(super) fn keep_thematic(firsts: &mut Vec<Step>, asked: Stipulation) {
    let is_aside = |first: &Step| first.is_pass() || first.is_try();
    let full = firsts.iter().filter(|first| !is_aside(first)).map(Step::height).max();
    let Some(full) = full.filter(|_| asked.moves() > 2 && !asked.has_lines()) else { return };
    let is_thematic = |it: &Step| !it.is_pass() && it.height() + 1 >= full && !has_dual(it);
    for first in firsts.iter_mut().filter(|first| is_aside(first)) {
        first.next.retain(|it| it.sign == "!" || it.is_pass() || is_thematic(it));
    }
    firsts.retain(|first| !is_aside(first) || first.next.iter().any(is_thematic));
}

/// Whether the attacker has a choice after a defence, or later. Two threats are none.
fn has_dual(defence: &Step) -> bool {
    let later = defence.next.iter().flat_map(|reply| &reply.next);
    defence.next.len() > 1 || later.filter(|it| !it.is_pass()).any(has_dual)
}

fn attack(own: &Attack, sign: &'static str) -> Step {
    let mut next = Vec::new();
    if !own.threats.is_empty() {
        next.push(Step::of(&[Move::NULL], "", attacks(&own.threats)));
    }
    next.extend(variations(&own.variations));
    if !own.refutations.is_empty() {
        next.push(Step::of(&own.refutations, "!", Vec::new()));
    }
    Step { is_zugzwang: own.is_zugzwang, ..Step::of(&[own.attack], sign, next) }
}

fn attacks(attacks: &[Attack]) -> Vec<Step> {
    attacks.iter().map(|own| attack(own, "")).collect()
}

fn variations(variations: &[Variation]) -> Vec<Step> {
    variations.iter().map(|own| Step::of(&own.defences, "", attacks(&own.replies))).collect()
}

/// How a record's play is read.
pub(super) struct Reading<'a> {
    /// Whether a ply, from 0, is a defence. Like defences are joined.
    pub is_defence: &'a dyn Fn(usize) -> bool,
    /// Whether every threat is there, so that a quiet move without one is a zugzwang.
    pub has_every_threat: bool,
}

/// The play from a node of a record on. The root gives a step that stands for the diagram.
pub(super) fn read(tree: &Tree, index: usize, ply: usize, reading: &Reading<'_>) -> Option<Step> {
    let Reading { is_defence, has_every_threat } = *reading;
    let node = tree.node(index).filter(|_| ply <= MOST_PLIES)?;
    let mut step = Step::default();
    step.moves.extend(node.played().map(|it| Mention { play: it.raw, places: vec![index - 1] }));
    for Annotation { kind, text } in node.before.iter().chain(&node.after) {
        match *kind {
            ItemKind::Nag(nag @ 1..=6) if step.sign.is_empty() => {
                step.sign = MOVE_GLYPHS[usize::from(nag - 1)];
            }
            ItemKind::Nag(22 | 23) => step.is_zugzwang = true,
            ItemKind::Nag(nag) => step.comments.push(format!("${nag}")),
            ItemKind::Result(outcome) => step.comments.push(outcome.to_string()),
            _ => step.comments.push(text.trim().to_owned()),
        }
    }
    for &child in node.children() {
        let child = read(tree, child, ply + 1, reading)?;
        match step.next.last_mut() {
            Some(last) if is_defence(ply) && is_like(last, &child) => {
                last.next.iter_mut().zip(child.next).for_each(|(own, other)| join(own, other));
                last.moves.extend(child.moves);
            }
            _ => step.next.push(child),
        }
    }
    step.is_zugzwang |= has_every_threat
        && is_defence(ply)
        && node.played().is_some_and(|it| it.mark == Mark::None && !it.is_null())
        && step.next.iter().all(|it| !it.is_pass())
        && step.next.iter().any(|it| !it.next.is_empty());
    Some(step)
}

/// Whether two steps differ in nothing but their own moves.
fn is_like(one: &Step, other: &Step) -> bool {
    let is_same = |(one, other): (&Step, &Step)| {
        one.moves.iter().map(|it| it.play).eq(other.moves.iter().map(|it| it.play))
            && is_like(one, other)
    };
    (one.sign, one.is_zugzwang, one.is_pass()) == (other.sign, other.is_zugzwang, other.is_pass())
        && (&one.comments, one.next.len()) == (&other.comments, other.next.len())
        && one.next.iter().zip(&other.next).all(is_same)
}

/// Lets a step stand for an equal one too.
fn join(own: &mut Step, other: Step) {
    own.moves.iter_mut().zip(other.moves).for_each(|(own, other)| own.places.extend(other.places));
    own.next.iter_mut().zip(other.next).for_each(|(own, other)| join(own, other));
}
