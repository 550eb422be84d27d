//! The one order in which a solution is printed: set play, tries, then each key with its own play.
//! Moves are numbered as problemists do it, from 1 whichever side starts.

use das_record::problem::{Goal, Numbering, Stipulation};
use das_rules::{AnyPosition, Ending, Letters, Move};

use super::{
    row::{Part, Row, Term},
    step::{Mention, Step},
};

type Parts = Vec<Part>;

/// A term after a space, if it holds.
fn remark(holds: bool, term: Term) -> impl Iterator<Item = Part> {
    holds.then(|| [Part::SPACE, term.into()]).into_iter().flatten()
}

fn is_bare(step: &Step) -> bool {
    step.next.is_empty() && step.comments.is_empty() && step.sign.is_empty()
}

pub(super) struct Layout {
    start: AnyPosition,
    asked: Stipulation,
    letters: &'static Letters,
    pub rows: Vec<Row>,
}

impl Layout {
    pub fn new(start: AnyPosition, asked: Stipulation, letters: &'static Letters) -> Layout {
        Layout { start, asked, letters, rows: Vec::new() }
    }

    pub fn comments(&mut self, step: &Step) {
        for comment in &step.comments {
            self.push(1, vec![Part::of_comment(comment)]);
        }
    }

    /// Prints first moves under their headings.
    pub fn sections(&mut self, firsts: &[Step]) {
        let is_try = |step: &Step| step.is_try() || self.asked.has_lines() && has_try(step);
        let (set_play, others): (Vec<_>, Vec<_>) = firsts.iter().partition(|step| step.is_pass());
        let (tries, keys): (Vec<_>, Vec<_>) = others.into_iter().partition(|step| is_try(step));
        for (titles, steps) in [
            ([Term::SetPlay; 2], set_play),
            ([Term::Try, Term::Tries], tries),
            ([Term::Solution, Term::Solutions], keys),
        ] {
            if !steps.is_empty() {
                self.push(0, vec![titles[usize::from(steps.len() > 1)].into()]);
                steps.into_iter().for_each(|step| self.first_move(step, 1));
            }
        }
    }

    pub fn first_move(&mut self, step: &Step, depth: usize) {
        let start = self.start;
        if self.asked.has_lines() {
            self.line(Vec::new(), &start, step, 0, depth, step.is_short);
        } else if step.is_pass() {
            self.comments(step);
            self.answers(&start.after(Move::NULL), step, 0, depth);
        } else if step.moves.is_empty() {
            let mut lead = vec![start.turn().pick(Term::WhiteFirst, Term::BlackFirst).into()];
            if step.next.is_empty() {
                lead.extend([Part::Gap { text: ", " }, Term::NoDefence.into()]);
            }
            lead.extend(remark(step.is_short, Term::Short));
            self.push(depth, lead);
            self.answers(&start, step, 0, depth + 1);
        } else {
            self.attack(Vec::new(), &start, step, 0, depth);
        }
    }

    fn push(&mut self, depth: usize, parts: Parts) {
        self.rows.push(Row { depth, parts });
    }

    fn number(&self, ply: usize) -> Part {
        Part::Number { text: Numbering::of(self.asked).number(ply) }
    }

    fn spell(&self, at: &AnyPosition, play: Move) -> String {
        let is_stalemate = self.asked.goal() == Some(Goal::Stalemate)
            && at.after(play).ending() == Some(Ending::Stalemate);
        at.notate(play).spelled(self.letters) + if is_stalemate { "=" } else { "" }
    }

    /// Adds alternatives, parted by `/`.
    fn choice<'m>(
        &self,
        lead: &mut Parts,
        at: &AnyPosition,
        moves: impl IntoIterator<Item = &'m Mention>,
    ) {
        for (index, Mention { play, places }) in moves.into_iter().enumerate() {
            lead.extend((index > 0).then_some(Part::Gap { text: "/" }));
            lead.push(Part::Move { text: self.spell(at, *play), moves: places.clone() });
        }
    }

    /// Adds what is said of a step's moves.
    fn annotations(lead: &mut Parts, step: &Step) {
        lead.extend((!step.sign.is_empty()).then_some(Part::Sign { text: step.sign }));
        for comment in &step.comments {
            lead.extend([Part::SPACE, Part::of_comment(comment)]);
        }
    }

    /// Help and series play: a row runs on until the play forks.
    fn line(
        &mut self,
        mut lead: Parts,
        at: &AnyPosition,
        mut step: &Step,
        mut ply: usize,
        depth: usize,
        is_short: bool,
    ) {
        let (mut at, numbering) = (Box::new(*at), Numbering::of(self.asked));
        let mut is_interrupted = true;
        loop {
            if !(step.is_pass() && numbering.hides_pass(ply)) {
                lead.extend((!lead.is_empty()).then_some(Part::SPACE));
                lead.extend((is_interrupted || numbering.leads(ply)).then(|| self.number(ply)));
                self.choice(&mut lead, &at, &step.moves);
                is_interrupted = !step.comments.is_empty();
            }
            Self::annotations(&mut lead, step);
            at.play(step.play());
            ply += 1;
            let [only] = &step.next[..] else { break };
            step = only;
        }
        lead.extend(remark(is_short, Term::Short));
        let inner = depth + usize::from(!lead.is_empty());
        if !lead.is_empty() {
            self.push(depth, lead);
        }
        step.next.iter().for_each(|next| self.line(Vec::new(), &at, next, ply, inner, false));
    }

    /// Ends the row `lead` with an attacking move, and writes the play under it.
    fn attack(&mut self, mut lead: Parts, at: &AnyPosition, step: &Step, ply: usize, depth: usize) {
        lead.push(self.number(ply));
        self.choice(&mut lead, at, &step.moves);
        Self::annotations(&mut lead, step);
        lead.extend(remark(step.is_short, Term::Short));
        let at = &*after(at, step.play());
        // Forced play stays on one row.
        if let ([only], 1..) = (&step.next[..], ply)
            && !only.is_pass()
            && !(step.is_try() && only.sign.starts_with('!'))
            && (only.next.is_empty() || !step.is_zugzwang && only.moves.len() == 1)
        {
            lead.push(Part::SPACE);
            self.choice(&mut lead, at, &only.moves);
            Self::annotations(&mut lead, only);
            return self.replies(lead, &after(at, only.play()), &only.next, ply + 2, depth);
        }
        let passes = || step.next.iter().filter(|next| next.is_pass());
        let threats: Vec<&Step> = passes().flat_map(|pass| &pass.next).collect();
        passes().for_each(|pass| Self::annotations(&mut lead, pass));
        lead.extend(remark(step.is_zugzwang, Term::Zugzwang));
        if threats.is_empty() {
            self.push(depth, lead);
        } else if threats.iter().all(|threat| is_bare(threat)) {
            lead.extend([Part::SPACE, Term::Threat.into(), Part::SPACE, self.number(ply + 2)]);
            self.choice(&mut lead, &after(at, Move::NULL), threats.iter().flat_map(|it| &it.moves));
            self.push(depth, lead);
        } else {
            self.push(depth, lead);
            for threat in threats {
                let lead = vec![Term::Threat.into(), Part::SPACE];
                self.attack(lead, &after(at, Move::NULL), threat, ply + 2, depth + 1);
            }
        }
        self.answers(at, step, ply, depth + 1);
    }

    /// The defences after an attack, each with its reply, and last what refutes it.
    fn answers(&mut self, at: &AnyPosition, attack: &Step, ply: usize, depth: usize) {
        let defences = attack.next.iter().filter(|next| !next.is_pass() || attack.moves.is_empty());
        let (refutations, variations): (Vec<_>, Vec<_>) =
            defences.partition(|next| attack.is_try() && next.sign.starts_with('!'));
        let but = [Term::But.into(), Part::SPACE];
        for (words, defences) in [(&[][..], variations), (&but, refutations)] {
            for defence in defences {
                for like in self.spelled_alike(at, defence) {
                    let next = after(at, like.first().map_or(Move::NULL, |first| first.play));
                    let mut lead = [words, &[self.number(ply + 1)]].concat();
                    self.choice(&mut lead, at, like);
                    Self::annotations(&mut lead, defence);
                    self.replies(lead, &next, &defence.next, ply + 2, depth);
                }
            }
        }
    }

    /// Parts like defences, since the same reply is spelled otherwise where it takes the defender.
    fn spelled_alike<'s>(&self, at: &AnyPosition, defences: &'s Step) -> Vec<Vec<&'s Mention>> {
        let mut groups: Vec<(Vec<String>, Vec<&Mention>)> = Vec::new();
        for defence in &defences.moves {
            let next = at.after(defence.play);
            let spelled: Vec<_> =
                defences.next.iter().map(|it| self.spell(&next, it.play())).collect();
            match groups.iter_mut().find(|(known, _)| *known == spelled) {
                Some((_, like)) => like.push(defence),
                None => groups.push((spelled, vec![defence])),
            }
        }
        groups.into_iter().map(|(_, like)| like).collect()
    }

    /// Ends the row `lead`, whose last move is a defence.
    fn replies(
        &mut self,
        mut lead: Parts,
        at: &AnyPosition,
        replies: &[Step],
        ply: usize,
        depth: usize,
    ) {
        let is_dual = replies.iter().filter(|reply| !reply.is_try()).count() > 1;
        let dual = remark(is_dual, Term::Dual);
        match replies {
            [] => self.push(depth, lead),
            [only] => {
                lead.push(Part::SPACE);
                self.attack(lead, at, only, ply, depth);
            }
            _ if replies.iter().all(is_bare) => {
                lead.extend([Part::SPACE, self.number(ply)]);
                self.choice(&mut lead, at, replies.iter().flat_map(|reply| &reply.moves));
                lead.extend(dual);
                self.push(depth, lead);
            }
            _ => {
                lead.extend(dual);
                self.push(depth, lead);
                replies.iter().for_each(|reply| self.attack(Vec::new(), at, reply, ply, depth + 1));
            }
        }
    }
}

/// Whether every line of help play from a step on is marked as failing somewhere.
fn has_try(step: &Step) -> bool {
    step.is_try() || !step.next.is_empty() && step.next.iter().all(has_try)
}

/// On the heap, since play can be hundreds of plies deep.
#[inline(never)]
fn after(position: &AnyPosition, legal: Move) -> Box<AnyPosition> {
    Box::new(position.after(legal))
}
