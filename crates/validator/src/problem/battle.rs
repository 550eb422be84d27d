//! The printed lines of direct and self play: `failed-line`, `false-try`, `false-refutation`,
//! `dual`, `missing-defence` and `false-zugzwang`.

use das_record::{
    Code, Diagnostic, Span,
    problem::{Intended, Node, Printed},
};
use das_rules::{AnyPosition, Move};

use super::{
    judge::{Judge, Judged, list, moves},
    reflex::not_allowed,
};

/// The part of a printed solution that a move belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// After a key.
    Solution,
    /// Set play, or the play of a try, where blemishes don't count.
    Aside,
    /// Directly after a try, where a defence may be the refutation.
    Refuting,
}

/// A place to look for a warning, once the verdict no longer needs the budget.
pub(super) struct Blemish {
    path: Vec<Move>,
    span: Span,
    /// The attacker's moves that are left.
    moves: u32,
    about: About,
}

enum About {
    /// Whether this reply has an alternative.
    Dual(Move),
    /// Whether these are all the real defences.
    Defences(Vec<Move>),
    /// Whether these are all the refutations of a try.
    Refutations(Vec<Move>),
    /// Whether the last move threatens nothing.
    Zugzwang,
}

impl Judge<'_> {
    /// Judges a printed attack, which has `left` moves counting itself, and the play after it.
    pub(super) fn attack(
        &mut self,
        printed: &Printed,
        node: &Node,
        position: &AnyPosition,
        left: u32,
        stage: Stage,
    ) -> Judged {
        if left == 0 {
            let (line, stipulation) = (self.line(&[node.play]), self.stipulation);
            let message = format!("{line} is longer than {stipulation} allows");
            self.report(self.at(Code::FailedLine, node, message));
            return Ok(());
        }
        let length = match node.is_pass() {
            true => None,
            false => self.prover.attack_length(position, node.play, left)?,
        };
        let stage = match (length, node.is_try) {
            _ if node.is_pass() => Stage::Aside,
            (Some(_), false) => stage,
            (None, true) => Stage::Refuting,
            (Some(length), true) => {
                let proof = self.proof(position, node.play, length);
                let message =
                    format!("the try {} works: {}", self.tail(&[node.play]), self.line(&proof));
                let help = "mend the position; if the move is meant to solve, remove its `?`";
                self.report(self.at(Code::FalseTry, node, message).help(help));
                return Ok(());
            }
            (None, false) => {
                self.failed_attack(node, position, left);
                return Ok(());
            }
        };
        self.path.push(node.play);
        if node.is_written_as_zugzwang && !node.is_pass() {
            // A threat that is slower than every variation is none.
            self.suspect(node.span, length.unwrap_or(left) - 1, About::Zugzwang);
        }
        let judged = self.defences(printed, node, &after(position, node.play), left - 1, stage);
        self.path.pop();
        judged
    }

    fn failed_attack(&mut self, node: &Node, position: &AnyPosition, left: u32) {
        let context = match self.path.split_last() {
            Some((&Move::NULL, [])) | None => String::new(),
            Some((&Move::NULL, line)) => {
                format!("after {}, the threat ", self.speller.spell(line, 0))
            }
            Some(_) => format!("after {}, ", self.line(&[])),
        };
        let message = context + &self.failure(position, node.play, left);
        let wins = self.prover.best_attacks(position, left);
        let help = wins.ok().map(|wins| match wins.is_empty() {
            true => format!("no move works here in {}", moves(left)),
            false => {
                format!("what works is {}", list(wins.iter().map(|it| self.tail(&[it.attack]))))
            }
        });
        self.report(Diagnostic { help, ..self.at(Code::FailedLine, node, message) });
    }

    /// Judges the defences that are printed after `attack`, the last move of the path.
    pub(super) fn defences(
        &mut self,
        printed: &Printed,
        attack: &Node,
        position: &AnyPosition,
        left: u32,
        stage: Stage,
    ) -> Judged {
        let defences = printed.after(attack);
        let claims_play = self.claim.intended != Intended::Unstated;
        let minds = stage == Stage::Solution && claims_play;
        let has_refutation = defences.clone().any(|defence| defence.is_strong);
        if claims_play && left > 0 && self.is_replayed_whole {
            let shown = defences.clone().map(|defence| defence.play).collect();
            if stage == Stage::Solution && !attack.is_last() {
                let span = self.place_of(Some(attack).filter(|_| !self.path.is_empty()));
                self.suspect(span, left, About::Defences(shown));
            } else if stage == Stage::Refuting && has_refutation && self.path.len() == 1 {
                self.suspect(attack.span, left, About::Refutations(shown));
            }
        }
        let is_alone = defences.clone().filter(|defence| !defence.is_pass()).count() == 1;
        for defence in defences {
            if stage == Stage::Refuting && !defence.is_pass() {
                let is_claimed = defence.is_strong || is_alone && defence.is_last() && self.is_read;
                let length = self.prover.defence_length(position, defence.play, left)?;
                let is_mated = printed.after(defence).any(|reply| reply.is_written_as_mate);
                match length {
                    Some(length) if is_claimed => {
                        self.false_refutation(defence, position, length, left);
                        continue;
                    }
                    // What follows a refutation only shows why the attack gets nowhere.
                    None if is_claimed || !has_refutation && !is_mated => continue,
                    _ => {}
                }
            }
            self.path.push(defence.play);
            let next = after(position, defence.play);
            let stage = if stage == Stage::Solution { stage } else { Stage::Aside };
            let mut replies = printed.after(defence);
            let first = replies.clone().find(|reply| !reply.is_try && !reply.is_pass());
            if let Some(reply) = first.filter(|_| minds && !defence.is_pass()) {
                self.suspect(reply.span, left, About::Dual(reply.play));
            }
            let judged = replies.try_for_each(|it| self.attack(printed, it, &next, left, stage));
            self.path.pop();
            judged?;
        }
        Ok(())
    }

    fn false_refutation(&mut self, node: &Node, position: &AnyPosition, length: u32, left: u32) {
        let proof = self.defence_proof(position, node.play, length);
        let message =
            format!("{} does not refute the try: {}", self.tail(&[node.play]), self.line(&proof));
        let real = self.prover.refutations(position, left).unwrap_or_default();
        let help = (!real.is_empty())
            .then(|| format!("it is refuted by {}", list(real.iter().map(|&it| self.tail(&[it])))));
        self.report(Diagnostic { help, ..self.at(Code::FalseRefutation, node, message) });
    }

    fn suspect(&mut self, span: Span, moves: u32, about: About) {
        self.blemishes.push(Blemish { path: self.path.clone(), span, moves, about });
    }

    pub(super) fn find_blemishes(&mut self) -> Judged {
        for Blemish { path, span, moves, about } in std::mem::take(&mut self.blemishes) {
            let position = self.end_of(&path);
            let ply = path.len() as u32;
            self.path = path;
            let (code, ply, found, others): (_, _, _, Vec<Move>) = match about {
                About::Dual(reply) => {
                    let Some(length) = self.prover.attack_length(&position, reply, moves)? else {
                        continue;
                    };
                    let wins = self.prover.attacks(&position, length)?.into_iter();
                    let others = wins.map(|win| win.attack).filter(|&other| other != reply);
                    let found = format!("{} has a dual", self.line(&[reply]));
                    (Code::Dual, ply + 1, found, others.collect())
                }
                About::Zugzwang => {
                    let threats = self.prover.threats(&position, moves)?;
                    let found = format!("{} is called zugzwang, but has a threat", self.line(&[]));
                    self.path.push(Move::NULL);
                    (Code::FalseZugzwang, ply, found, threats.iter().map(|it| it.attack).collect())
                }
                About::Refutations(_) if !self.has_no_error() => continue,
                About::Refutations(shown) => {
                    let mut real = self.prover.refutations(&position, moves)?;
                    real.retain(|refutation| !shown.contains(refutation));
                    let found = format!("the try {} has further refutations", self.line(&[]));
                    (Code::MissingDefence, ply, found, real)
                }
                About::Defences(shown) => {
                    let mut real = self.prover.defences(&position, moves)?;
                    let gives_up = |defence| self.prover.is_goal(&position.after(defence));
                    real.retain(|&defence| !shown.contains(&defence) && !gives_up(defence));
                    let found = match ply {
                        0 => "the solution leaves out".to_owned(),
                        _ => format!("the play after {} leaves out", self.line(&[])),
                    };
                    (Code::MissingDefence, ply.max(1), found, real)
                }
            };
            if others.is_empty() {
                continue;
            }
            let lines = list(others.into_iter().map(|other| {
                let proof = match code {
                    Code::Dual => self.proof(&position, other, moves),
                    Code::FalseZugzwang => self.proof(&position.after(Move::NULL), other, moves),
                    _ => self.defence_proof(&position, other, moves),
                };
                self.tail(&proof)
            }));
            self.report(Diagnostic::new(code, span, format!("{found}: {lines}")).at_ply(ply));
        }
        Ok(())
    }

    /// The line that shows what becomes of an attack; the move alone once the budget is spent.
    pub(super) fn proof(&mut self, position: &AnyPosition, attack: Move, left: u32) -> Vec<Move> {
        self.prover.proof(position, attack, left).unwrap_or_else(|_| vec![attack])
    }

    /// The line in which a defence loses.
    pub(super) fn defence_proof(
        &mut self,
        at: &AnyPosition,
        defence: Move,
        left: u32,
    ) -> Vec<Move> {
        let next = at.after(defence);
        let wins = self.prover.best_attacks(&next, left).unwrap_or_default();
        let rest = wins.first().map(|win| self.proof(&next, win.attack, win.length));
        [vec![defence], rest.unwrap_or_default()].concat()
    }

    /// Says why an attack after the path does not work.
    pub(super) fn failure(&mut self, position: &AnyPosition, attack: Move, left: u32) -> String {
        let (name, next) = (self.tail(&[attack]), position.after(attack));
        if let Some(due) = self.due(&self.path, position, attack) {
            return not_allowed(&name, &due);
        }
        if let Some(ending) = next.ending() {
            let ending = if ending == das_rules::Ending::Checkmate { "mate" } else { "stalemate" };
            return format!("{name} gives {ending}");
        }
        let refutations = self.prover.refutations(&next, left - 1).unwrap_or_default();
        let is_last = left == 1 && self.stipulation.plies() % 2 == 1;
        let verb = if is_last { format!("is not {}", self.goal()) } else { "fails".to_owned() };
        let Some(&refutation) = refutations.first() else { return format!("{name} {verb}") };
        let line = [&self.path[..], &[attack, refutation]].concat();
        let link = if is_last { ", because of" } else { " to" };
        format!("{name} {verb}{link} {}", self.speller.spell(&line, line.len() - 1))
    }
}

/// On the heap, since a printed line can be hundreds of plies deep.
#[inline(never)]
fn after(position: &AnyPosition, legal: Move) -> Box<AnyPosition> {
    Box::new(position.after(legal))
}
