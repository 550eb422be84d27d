//! Where a move stands in the tree, by its number or by what came before it.

use das_record::Span;

use super::{After, Grower};
use crate::solution::{
    MOST_PLIES,
    tokens::{Effect, Kind, Signed, Tie, Token},
    tree::{Choice, Turn, Written},
};

impl Grower<'_> {
    pub(super) fn take_move(
        &mut self,
        signed: &Signed<'_>,
        token: &Token<'_>,
        following: &[Token<'_>],
    ) {
        let is_link = signed.tie == Some(Tie::Chain);
        if is_link && !self.play.is_series {
            return self.lose(Some(self.ply() + 1), token.span);
        }
        let numbered = self.numbered_ply(following);
        // A sentence that names one later move does not say which line it speaks of.
        let is_mentioned = self.is_in_prose()
            && following.first().is_some_and(|it| matches!(it.kind, Kind::Word) && !it.starts_line);
        if is_mentioned && numbered.is_some_and(|ply| ply > 2) {
            return self.lose(numbered, token.span);
        }
        let numbered = numbered.or_else(|| self.further_defence(signed, following));
        let joins = numbered.is_none()
            && !is_link
            && self.after == After::Move
            && self.is_alternative(signed, following);
        // A second key in brackets is not said to be meant.
        let is_defence = self.play.is_battle && self.ply().is_multiple_of(2);
        let is_remark = match signed.tie {
            Some(Tie::Beside) => !is_defence && signed.effect != Effect::Mate || self.ply() == 1,
            Some(Tie::Bracket) => self.ply() == 1 && !signed.spelling.promotes(),
            _ => false,
        };
        if joins && is_remark {
            return self.take_remark(token.span);
        }
        let ply = if joins { Some(self.ply()) } else { numbered.or(self.next_ply(signed, token)) };
        let Some(ply) = self.has_place(ply, numbered.is_some(), token.span) else { return };
        let spellings = [Some(signed.spelling), signed.spelling.by_other()].into_iter().flatten();
        let patterns: Option<Vec<_>> = spellings.map(|it| it.pattern(self.alphabet)).collect();
        let Some(patterns) = patterns else { return self.unreadable(ply, token.span) };
        let Signed { effect, glyph, label, .. } = *signed;
        // A series may leave out its first moves.
        self.first_moves.has_key |= self.play.is_series && self.current == 0 && ply % 2 == 1;
        let glyph = if ply == 1 && !joins { self.first_glyph(glyph, token) } else { Some(glyph) };
        let Some(glyph) = glyph else { return self.lose(Some(1), token.span) };
        for (index, pattern) in patterns.into_iter().enumerate() {
            let choice = Choice { pattern, effect, glyph, label, span: token.span };
            match &mut self.node_mut().turn {
                Turn::Choices(choices) if joins || index > 0 => join(choices, choice, ply),
                _ => self.play_at(ply, choice),
            }
        }
        if let Some(mark) = label.and_then(|it| it.of(self.text).strip_prefix('/')) {
            self.footnotes.insert(mark, self.current);
        }
        (self.after, self.number) = (After::Move, None);
    }

    /// The ply of a defence without a number after a finished line, as in `2.b7#; Bc7 2.Rxa7#`.
    /// The number of its answer tells.
    fn further_defence(&self, signed: &Signed<'_>, following: &[Token<'_>]) -> Option<usize> {
        const MOST_ALTERNATIVES: usize = 32;
        let last = self.node().choices();
        let is_finished =
            self.play.plies == Some(self.ply()) || last.iter().any(|it| it.effect == Effect::Mate);
        let goes_on =
            self.play.is_battle && self.after == After::Move && signed.effect != Effect::Mate;
        let is_alternative =
            |next: &&Token<'_>| matches!(next.kind, Kind::Move(it) if it.tie.is_some());
        let next = following.iter().take(MOST_ALTERNATIVES).find(|next| !is_alternative(next))?;
        match next.kind {
            Kind::Number(answer @ 3..) if is_finished && goes_on && !next.starts_line => {
                (answer % 2 == 1 && answer <= self.ply()).then_some(answer - 1)
            }
            _ => None,
        }
    }

    /// Whether a move without a number is an alternative to the one before, and not its answer.
    fn is_alternative(&self, signed: &Signed<'_>, following: &[Token<'_>]) -> bool {
        let node = self.node();
        match (signed.tie, node.choices()) {
            // `but 1...b6! b5!`
            (None, _) => node.is_refutation && signed.glyph == "!",
            // In `1.Kc5, Bg1 2.Kb6` the next number, or the end of help play, needs an answer.
            (Some(Tie::Comma), [only]) if node.ply % 2 == 1 && only.effect != Effect::Mate => {
                let next = following.first().map(|next| next.kind);
                let goes_on = matches!(next, Some(Kind::Number(next)) if next == node.ply + 2 + usize::from(self.play.is_half));
                let ends = self.play.plies == Some(node.ply + 1) && signed.effect == Effect::Mate;
                !ends && (!goes_on || self.play.is_series)
            }
            _ => true,
        }
    }

    /// The ply of a move without a number that is no alternative.
    fn next_ply(&self, signed: &Signed<'_>, token: &Token<'_>) -> Option<usize> {
        let (node, ply) = (self.node(), self.ply());
        let is_strong = node.is_refutation || node.choices().iter().any(|it| it.glyph == "!");
        let is_refuted = self.play.is_battle && ply == 2 && is_strong;
        let is_in_series = self.play.is_series
            && self.play.plies.is_some_and(|plies| ply + 2 <= plies)
            // In direct play the series itself mates.
            && (signed.effect != Effect::Mate || self.play.plies.is_some_and(|it| it % 2 == 1));
        match self.after {
            After::Move if signed.tie == Some(Tie::Chain) => Some(ply + 2),
            After::Move if is_refuted && token.starts_line && !signed.glyph.is_empty() => Some(1),
            After::Move if is_in_series => Some(ply + 2),
            After::Move => Some(ply + 1),
            After::Threat if token.span.of(self.text).starts_with('~') => Some(ply + 1),
            After::Threat => Some(ply + 2),
            After::But => Some(2),
            After::Nothing => (self.current == 0).then_some(ply + 1),
            After::Prose(_) => None,
        }
    }

    /// Whether a numbered or unnumbered move has a place in the tree. If not, it is kept as prose.
    fn has_place(&mut self, ply: Option<usize>, is_numbered: bool, span: Span) -> Option<usize> {
        let first = self.play.plies_before() + 1;
        // Retro play is numbered below 1.
        let ply = ply.filter(|ply| (first..=MOST_PLIES).contains(ply));
        let Some(ply) = ply.filter(|&ply| self.lost.is_none_or(|lost| is_numbered && ply <= lost))
        else {
            self.lose(None, span);
            return None;
        };
        self.lost = None;
        let may_skip = self.play.is_series && ply % 2 == 1;
        let may_pass = !self.is_in_prose() || self.current == 0 && self.after != After::Prose(true);
        let is_in_reach = may_skip || ply <= self.ply() + 1 + usize::from(may_pass);
        if !is_in_reach && self.play.plies.is_some() && !self.is_in_prose() {
            let help = "mend its number, or print the moves that lead to it";
            self.refuse(ply, span, "has a number that follows no move before it", help);
        } else if !is_in_reach {
            self.lose(Some(ply.min(self.ply() + 1)), span);
        } else if self.after == After::Prose(true) && ply > 1 && ply % 2 == 1 {
            // After prose that names moves, an attacker's move may answer one of those.
            self.lose(Some(ply - 1), span);
        } else {
            return Some(ply);
        }
        None
    }

    /// The ply of the move after a number. In a series that may number the end of a chain, as in
    /// `1-2.Kd4-d3-c2`, or count the other side's last move as one more.
    fn numbered_ply(&self, following: &[Token<'_>]) -> Option<usize> {
        let (ply, number) = self.number?;
        if !self.play.is_series {
            return Some(ply);
        }
        if self.play.plies == Some(self.ply() + 1) && ply == self.ply() + 2 && ply % 2 == 1 {
            return Some(ply - 1);
        }
        let is_link =
            |next: &&Token<'_>| matches!(next.kind, Kind::Move(it) if it.tie == Some(Tie::Chain));
        let links = following.iter().take_while(is_link).count();
        let is_last = number.of(self.text).contains(['-', '–']) || ply > self.ply() + 2;
        Some(if is_last && ply > 2 * links { ply - 2 * links } else { ply })
    }

    fn play_at(&mut self, ply: usize, choice: Choice) {
        self.back_to(ply - 1);
        if (ply - self.ply()).is_multiple_of(2) {
            let passes = self.after == After::Threat || self.current == 0 || self.play.is_series;
            self.add(if passes { Turn::Pass } else { Turn::Unnamed }, choice.span);
            self.node_mut().is_left_out = true;
        }
        let is_unnamed = choice.pattern.is_anything() && ply > 1 && choice.glyph.is_empty();
        self.add(if is_unnamed { Turn::Unnamed } else { Turn::Choices(vec![choice]) }, choice.span);
        let node = self.node_mut();
        (node.skipped, node.ply) = ((ply - node.ply) / 2, ply);
    }

    fn back_to(&mut self, ply: usize) {
        let ply = ply.max(self.play.plies_before());
        while self.ply() > ply {
            self.current = self.node().parent;
        }
    }

    fn add(&mut self, turn: Turn, span: Span) {
        let ply = self.ply() + 1;
        let is_refutation = self.after == After::But && ply.is_multiple_of(2);
        let written = Written { turn, span, is_refutation, ply, ..Written::default() };
        self.current = self.tree.add(self.current, written);
    }
}

/// A glyph after the last of several alternatives speaks of them all.
fn join(choices: &mut Vec<Choice>, choice: Choice, ply: usize) {
    let bare = choices.iter_mut().rev().take_while(|it| it.glyph.is_empty());
    bare.take_while(|_| !choice.glyph.is_empty()).for_each(|it| it.glyph = choice.glyph);
    let is_try = ply == 1 && choice.glyph.is_empty() && choices.iter().all(|it| it.glyph == "?");
    choices.push(if is_try { Choice { glyph: "?", ..choice } } else { choice });
}
