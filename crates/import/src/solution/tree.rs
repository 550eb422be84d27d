//! The shape of a solution, which its move numbers and brackets give.

use std::{collections::HashMap, ops::Range};

use das_record::{Code, Diagnostic, Severity, Span, cap, quote};

use super::{
    MOST_PLIES, Play,
    alphabet::Alphabet,
    cooks,
    first_moves::FirstMoves,
    pattern::Pattern,
    tokens::{Effect, Heading, Kind, Signed, Tie, Token},
};

/// One written move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub pattern: Pattern,
    pub effect: Effect,
    pub glyph: &'static str,
    pub label: Option<Span>,
    pub span: Span,
}

/// What is played at a node.
#[derive(Clone, Debug, Default)]
pub(super) enum Turn {
    /// The turn passes, for a threat or set play.
    #[default]
    Pass,
    /// A move is left out, or is a bare `~`: a threat may follow, or the answer to every move.
    Unnamed,
    /// Alternatives that share what follows.
    Choices(Vec<Choice>),
}

#[derive(Debug, Default)]
pub(super) struct Node {
    pub turn: Turn,
    pub span: Span,
    pub next: Vec<usize>,
    /// Whether it stands after `but`.
    pub is_refutation: bool,
    /// In a series, the moves of the same man before this one that are left out.
    pub skipped: usize,
    /// Whether nothing is printed for it, and its span is that of the next move.
    pub is_left_out: bool,
    pub comments: Vec<Span>,
    parent: usize,
    pub ply: usize,
}

/// A solution that has not met a position. Its spans are in the solution's text.
pub(super) struct Tree {
    /// The first is the diagram.
    pub nodes: Vec<Node>,
    pub diagnostics: Vec<Diagnostic>,
    /// Whether a first move can't be read, so that the number of printed solutions is not known.
    pub has_lost_key: bool,
    /// The tokens that are printed as cooks.
    pub cooks: Vec<Range<usize>>,
}

/// What came last, which decides what a move without a number is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum After {
    Nothing,
    Move,
    Threat,
    But,
    /// Prose, which is `true` if it names moves: then the next may be an answer to one of those.
    Prose(bool),
}

struct Grower<'a> {
    text: &'a str,
    alphabet: Alphabet,
    play: Play,
    tree: Tree,
    /// The end of the current line.
    current: usize,
    /// The ply of a move that is kept as prose. All that hangs on it is prose too.
    lost: Option<usize>,
    /// What `current`, `lost` and `after` were in the lines that open brackets interrupt.
    enclosing: Vec<(usize, Option<usize>, After)>,
    after: After,
    /// The number that waits for its move.
    number: Option<(usize, Span)>,
    /// The stretches that are not understood.
    prose: Vec<Span>,
    first_moves: FirstMoves,
    /// The node that each footnote's mark stands at.
    footnotes: HashMap<&'a str, usize>,
}

impl Tree {
    pub fn grow(text: &str, tokens: &[Token<'_>], alphabet: Alphabet, mut play: Play) -> Tree {
        // Some number the opening half move `1.`, like any other. Battle play may open with set play.
        let numbers = tokens.iter().filter(|token| matches!(token.kind, Kind::Number(1..)));
        let mut opening = numbers.take(if play.is_battle { usize::MAX } else { 1 });
        play.is_half &= !opening.any(|token| matches!(token.kind, Kind::Number(1)));
        let diagram = Node { ply: play.plies_before(), ..Node::default() };
        let mut grower = Grower {
            text,
            alphabet,
            play,
            tree: Tree {
                nodes: vec![diagram],
                diagnostics: Vec::new(),
                has_lost_key: false,
                cooks: Vec::new(),
            },
            current: 0,
            lost: None,
            enclosing: Vec::new(),
            after: After::Nothing,
            number: None,
            prose: Vec::new(),
            first_moves: FirstMoves::default(),
            footnotes: HashMap::new(),
        };
        // A study's cooks are side lines like any other.
        let first = 1 + usize::from(play.is_half);
        let cooks = play.plies.map(|_| cooks::find(text, tokens, first)).unwrap_or_default();
        grower.tree.cooks.clone_from(&cooks);
        let mut cooks = cooks.into_iter().peekable();
        for (at, token) in tokens.iter().enumerate() {
            cooks.next_if(|cook| cook.end <= at);
            if cooks.peek().is_some_and(|cook| cook.contains(&at)) {
                // As prose they are left to the solver, which reports each that works.
                grower.lose(Some(1), token.span);
            } else {
                grower.take(token, tokens.get(at + 1..).unwrap_or_default());
            }
        }
        grower.drop_number();
        let cook = grower.tree.cooks.first().and_then(|cook| tokens.get(cook.start));
        grower.miss_key(cook.map(|token| token.span));
        grower.finish()
    }
}

impl Grower<'_> {
    fn finish(mut self) -> Tree {
        if let Some((&first, more)) = self.prose.split_first() {
            let warning = format!("{} is kept as a comment, unchecked", quote(first.of(self.text)));
            let mut warning = Diagnostic::new(Code::StrayText, first, warning)
                .help("number every line of play, and put remarks between `{` and `}`");
            if !more.is_empty() {
                warning = warning
                    .note(format!("further stretches like it in this solution: {}", more.len()));
            }
            self.tree.diagnostics.push(warning);
        }
        self.tree
    }

    /// A solution without a key is an error wherever the key may be in what was not understood.
    fn miss_key(&mut self, cook: Option<Span>) {
        let has_key = self.first_moves.has_key && (cook.is_none() || !self.refutes_every_key());
        if has_key || self.tree.has_lost_key || self.play.defender_starts {
            return;
        }
        if let Some(span) = cook {
            // The proof would take the cook for the key.
            let fault = "the solution prints a cook, and no key that is meant to work";
            let fault = Diagnostic::new(Code::Cook, span, fault);
            return self.tree.diagnostics.push(fault.help("mend the position, or print the key"));
        }
        let help = "write it like `1.Sxd3!`, and put remarks between `{` and `}`";
        let is_strong = |node: &&Node| {
            node.ply % 2 == 1 && choices_of(node).iter().any(|it| it.glyph.starts_with('!'))
        };
        let doubted = self.prose.first().copied();
        let doubted = doubted.or_else(|| Some(self.tree.nodes.iter().find(is_strong)?.span));
        let last = self.tree.nodes.last().filter(|_| self.tree.nodes.len() > 1);
        let missed = match (doubted.filter(|_| self.play.plies.is_some()), last) {
            (Some(span), _) => {
                self.tree.has_lost_key = true;
                Diagnostic::new(Code::BadImport, span, "no key can be read in this solution")
                    .help(help)
            }
            (None, Some(last)) if self.first_moves.has_unmarked_try() => {
                let warning = "every first move here is read as a try, so no solution is checked";
                Diagnostic::new(Code::BadImport, last.span, warning)
                    .severity(Severity::Warning)
                    .help("put `Solution:` before the key, or `!` after it")
            }
            (None, Some(last)) => {
                Diagnostic::new(Code::BadImport, last.span, "this solution prints no key")
                    .severity(Severity::Warning)
                    .help(help)
            }
            (None, None) => return,
        };
        self.tree.diagnostics.push(missed);
    }

    /// Whether each first move is a try, by its glyph or by a `but` that follows it.
    fn refutes_every_key(&self) -> bool {
        let nodes = &self.tree.nodes;
        let after = |node: &Node| node.next.clone().into_iter().filter_map(|at| nodes.get(at));
        let is_try = |node: &Node| {
            choices_of(node).iter().all(|it| it.glyph.starts_with('?'))
                || after(node).any(|reply| reply.is_refutation)
        };
        self.play.is_battle && nodes.first().into_iter().flat_map(after).all(is_try)
    }

    fn take(&mut self, token: &Token<'_>, following: &[Token<'_>]) {
        if !matches!(token.kind, Kind::Move(_) | Kind::Word) {
            self.drop_number();
        }
        match token.kind {
            Kind::Number(ply) => {
                self.number =
                    Some((ply.saturating_sub(usize::from(self.play.is_half)), token.span));
            }
            Kind::Move(signed) => self.take_move(&signed, token, following),
            Kind::Word => self.take_word(token),
            Kind::Open => {
                self.enclosing.push((self.current, self.lost, self.after));
                if self.play.is_battle && self.ply() % 2 == 1 && self.after == After::Move {
                    self.after = After::Threat;
                }
            }
            Kind::Close => {
                if let Some((current, lost, after)) = self.enclosing.pop() {
                    (self.current, self.lost) = (current, lost);
                    self.after = if matches!(after, After::Prose(_)) { after } else { After::Move };
                }
            }
            Kind::Threat | Kind::But if self.is_in_prose() => self.take_prose(token.span, false),
            Kind::Threat => self.after = After::Threat,
            Kind::But => self.after = After::But,
            Kind::Header(_) => {
                self.enclosing.clear();
                if token.span.of(self.text).contains(' ') {
                    self.comment(token.span);
                }
                (self.first_moves.heading, self.after) = (Heading::Solution, After::Nothing);
            }
            Kind::Heading(heading) => {
                self.comment(token.span);
                (self.first_moves.heading, self.after) = (heading, After::Nothing);
                // A first move follows, with or without its number.
                (self.current, self.lost) = (0, None);
            }
            Kind::Aside if self.take_footnote(token.span) => {}
            Kind::Aside if self.is_in_prose() => self.take_prose(token.span, false),
            Kind::Aside => {
                let is_braced = token.span.of(self.text).starts_with('{');
                let Span { start, end } = token.span;
                self.comment(if is_braced {
                    Span { start: start + 1, end: end - 1 }
                } else {
                    token.span
                });
            }
            Kind::Bracketed => self.take_remark(token.span),
        }
    }

    /// Goes back to the move that a footnote such as `ii)` belongs to, if this starts one.
    fn take_footnote(&mut self, span: Span) -> bool {
        let mark = span.of(self.text).strip_suffix(')');
        let Some(mark) = mark.filter(|it| it.starts_with(['i', 'v', 'x'])) else { return false };
        if let Some(&node) = self.footnotes.get(mark) {
            (self.current, self.lost, self.after) = (node, None, After::Nothing);
            self.comment(span);
        } else {
            self.lose(Some(1), span);
        }
        true
    }

    /// Prose in brackets, after which the line goes on.
    fn take_remark(&mut self, span: Span) {
        let after = self.after;
        self.take_prose(span, false);
        self.after = after;
    }

    fn is_in_prose(&self) -> bool {
        matches!(self.after, After::Prose(_))
    }

    fn node(&mut self) -> Option<&mut Node> {
        self.tree.nodes.get_mut(self.current)
    }

    fn ply(&self) -> usize {
        self.tree.nodes.get(self.current).map_or(0, |node| node.ply)
    }

    fn back_to(&mut self, ply: usize) {
        let ply = ply.max(self.play.plies_before());
        while let Some(node) = self.tree.nodes.get(self.current).filter(|node| node.ply > ply) {
            self.current = node.parent;
        }
    }

    fn comment(&mut self, span: Span) {
        self.node().into_iter().for_each(|node| node.comments.push(span));
    }

    fn drop_number(&mut self) {
        if let Some((_, span)) = self.number.take() {
            self.take_prose(span, false);
        }
    }

    fn take_prose(&mut self, span: Span, names_move: bool) {
        let open = self.prose.last().copied().filter(|_| self.is_in_prose());
        let last = self.node().and_then(|node| node.comments.last_mut());
        match last.filter(|last| Some(**last) == open) {
            Some(last) => {
                last.end = span.end;
                self.prose.last_mut().into_iter().for_each(|last| last.end = span.end);
            }
            None => {
                self.comment(span);
                self.prose.push(span);
            }
        }
        self.after = After::Prose(names_move || self.after == After::Prose(true));
    }

    /// Keeps a move as prose, and with it all that follows it in its line.
    fn lose(&mut self, ply: Option<usize>, span: Span) {
        let start = self.number.take().map_or(span.start, |(_, number)| number.start);
        if let Some(ply @ 1..) = ply {
            self.lost = Some(self.lost.map_or(ply, |lost| lost.min(ply)));
        }
        self.take_prose(Span { start, ..span }, true);
    }

    fn take_word(&mut self, token: &Token<'_>) {
        let word = token.span.of(self.text);
        let letters = word.trim_matches(|sign: char| !sign.is_alphanumeric());
        let has_digit = letters.contains(char::is_numeric) && letters.contains(char::is_alphabetic);
        let length = letters.chars().count();
        let is_meant_as_move = match self.number {
            Some((_, number)) => {
                has_digit || number.end == token.span.start && (1..=3).contains(&length)
            }
            None => {
                let is_short = word.starts_with(char::is_alphabetic) && length <= 7;
                self.after == After::Move && !token.starts_line && has_digit && is_short
            }
        };
        let numbered = self.number.map(|(ply, _)| ply);
        let hangs = self.lost.is_some_and(|lost| numbered.is_none_or(|ply| ply > lost));
        if is_meant_as_move && !hangs {
            self.unreadable(numbered.unwrap_or(self.ply() + 1), token.span);
        } else if numbered.is_some() {
            // Words in place of a move, as in `1...else`, leave the answer nothing to follow.
            self.lose(numbered, token.span);
        } else if has_digit && word.ends_with(['!', '?']) && !self.is_in_prose() {
            // It may be a key or a try whose number is spoiled.
            self.lose(Some(1), token.span);
        } else {
            self.take_prose(token.span, has_digit && length <= 7);
        }
    }

    fn unreadable(&mut self, ply: usize, span: Span) {
        let help = "write it like `Sxd3`, `Sf4*d3` or `0-0-0`";
        self.refuse(ply, span, "can't be read as a move", help);
    }

    fn refuse(&mut self, ply: usize, span: Span, fault: &str, help: &str) {
        self.tree.has_lost_key |= ply == 1 || self.current == 0 || !self.play.is_battle;
        if cap::has_room(self.tree.diagnostics.len(), true) {
            let fault = format!("{} {fault}", quote(span.of(self.text)));
            self.tree.diagnostics.push(Diagnostic::new(Code::BadImport, span, fault).help(help));
        }
        self.lose(Some(ply), span);
    }

    /// The ply of a defence without a number after a finished line, as in `2.b7#; Bc7 2.Rxa7#`.
    /// The number of its answer tells.
    fn further_defence(&self, signed: &Signed<'_>, following: &[Token<'_>]) -> Option<usize> {
        const MOST_ALTERNATIVES: usize = 32;
        let last = choices_of(self.tree.nodes.get(self.current)?);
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

    fn first_glyph(&mut self, written: &'static str, token: &Token<'_>) -> Option<&'static str> {
        let start = self.number.map_or(token.span, |(_, number)| number).start as usize;
        let before = self.text.get(..start).unwrap_or_default();
        let prose = self.prose.last().filter(|_| self.is_in_prose()).map(|it| it.of(self.text));
        self.first_moves.glyph(written, before, prose, self.play.is_battle)
    }

    /// Whether a move without a number is an alternative to the one before, and not its answer.
    fn is_alternative(&self, signed: &Signed<'_>, following: &[Token<'_>]) -> bool {
        let Some(node) = self.tree.nodes.get(self.current) else { return false };
        match (signed.tie, choices_of(node)) {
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
        let ply = self.ply();
        let is_refuted = self.play.is_battle
            && ply == 2
            && self.tree.nodes.get(self.current).is_some_and(|node| {
                node.is_refutation || choices_of(node).iter().any(|it| it.glyph == "!")
            });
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

    fn take_move(&mut self, signed: &Signed<'_>, token: &Token<'_>, following: &[Token<'_>]) {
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
            match self.node().map(|node| &mut node.turn) {
                Some(Turn::Choices(choices)) if joins || index > 0 => join(choices, choice, ply),
                _ => self.play_at(ply, choice),
            }
        }
        if let Some(mark) = label.and_then(|it| it.of(self.text).strip_prefix('/')) {
            self.footnotes.insert(mark, self.current);
        }
        (self.after, self.number) = (After::Move, None);
    }

    fn play_at(&mut self, ply: usize, choice: Choice) {
        self.back_to(ply - 1);
        if (ply - self.ply()).is_multiple_of(2) {
            let passes = self.after == After::Threat || self.current == 0 || self.play.is_series;
            self.add(if passes { Turn::Pass } else { Turn::Unnamed }, choice.span);
            self.node().into_iter().for_each(|node| node.is_left_out = true);
        }
        let is_unnamed = choice.pattern.is_anything() && ply > 1 && choice.glyph.is_empty();
        self.add(if is_unnamed { Turn::Unnamed } else { Turn::Choices(vec![choice]) }, choice.span);
        if let Some(node) = self.node() {
            (node.skipped, node.ply) = ((ply - node.ply) / 2, ply);
        }
    }

    fn add(&mut self, turn: Turn, span: Span) {
        let (parent, ply, added) = (self.current, self.ply() + 1, self.tree.nodes.len());
        let is_refutation = self.after == After::But && ply % 2 == 0;
        self.node().into_iter().for_each(|node| node.next.push(added));
        self.tree.nodes.push(Node { turn, span, is_refutation, parent, ply, ..Node::default() });
        self.current = added;
    }
}

/// The moves that are written at a node.
pub(super) fn choices_of(node: &Node) -> &[Choice] {
    if let Turn::Choices(choices) = &node.turn { choices } else { &[] }
}

/// A glyph after the last of several alternatives speaks of them all.
fn join(choices: &mut Vec<Choice>, choice: Choice, ply: usize) {
    let bare = choices.iter_mut().rev().take_while(|it| it.glyph.is_empty());
    bare.take_while(|_| !choice.glyph.is_empty()).for_each(|it| it.glyph = choice.glyph);
    let is_try = ply == 1 && choice.glyph.is_empty() && choices.iter().all(|it| it.glyph == "?");
    choices.push(if is_try { Choice { glyph: "?", ..choice } } else { choice });
}
