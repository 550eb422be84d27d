//! The shape of a solution, which its move numbers and brackets give.

use das_record::{Code, Diagnostic, Severity, Span, cap, quote};

use super::{
    MOST_PLIES, Play,
    alphabet::Alphabet,
    cooks,
    first_moves::FirstMoves,
    spelling::Pattern,
    tokens::{Effect, Heading, Kind, Signed, Token},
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
    pub comments: Vec<Span>,
    parent: usize,
    ply: usize,
}

/// A solution that has not met a position. Its spans are in the solution's text.
pub(super) struct Tree {
    /// The first is the diagram.
    pub nodes: Vec<Node>,
    pub diagnostics: Vec<Diagnostic>,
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
    /// The ends of the lines that open brackets interrupt.
    enclosing: Vec<usize>,
    after: After,
    /// The number that waits for its move.
    number: Option<(usize, Span)>,
    /// The stretches that are not understood.
    prose: Vec<Span>,
    first_moves: FirstMoves,
    /// Whether the last first move was kept as prose, as its play must then be.
    is_in_unclaimed_line: bool,
}

impl Tree {
    pub fn grow(text: &str, tokens: &[Token<'_>], alphabet: Alphabet, mut play: Play) -> Tree {
        // Some number the opening half move `1.`, like any other.
        let first = tokens.iter().find(|token| matches!(token.kind, Kind::Number(1..)));
        play.is_half &= !first.is_some_and(|token| matches!(token.kind, Kind::Number(1)));
        let mut grower = Grower {
            text,
            alphabet,
            play,
            tree: Tree { nodes: vec![Node::default()], diagnostics: Vec::new() },
            current: 0,
            enclosing: Vec::new(),
            after: After::Nothing,
            number: None,
            prose: Vec::new(),
            first_moves: FirstMoves::default(),
            is_in_unclaimed_line: false,
        };
        let mut cooks = cooks::find(text, tokens).into_iter().peekable();
        for (at, token) in tokens.iter().enumerate() {
            cooks.next_if(|cook| cook.end <= at);
            grower.is_in_unclaimed_line &=
                !matches!(token.kind, Kind::Number(1) | Kind::Heading(_) | Kind::Header(_));
            if grower.is_in_unclaimed_line || cooks.peek().is_some_and(|cook| cook.contains(&at)) {
                // As prose they are left to the solver, which reports each that works.
                grower.drop_number();
                grower.take_prose(token.span, true);
            } else {
                grower.take(token, tokens.get(at + 1..).unwrap_or_default());
            }
        }
        grower.finish()
    }
}

impl Grower<'_> {
    fn finish(mut self) -> Tree {
        self.drop_number();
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
        if let Some(last) = self.tree.nodes.last().filter(|_| self.first_moves.lack_key()) {
            let warning = "every first move here is read as a try, so no solution is checked";
            let warning =
                Diagnostic::new(Code::BadImport, last.span, warning).severity(Severity::Warning);
            self.tree
                .diagnostics
                .push(warning.help("put `Solution:` before the key, or `!` after it"));
        }
        self.tree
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
                self.enclosing.push(self.current);
                if self.play.is_battle && self.ply() % 2 == 1 && self.after == After::Move {
                    self.after = After::Threat;
                }
            }
            Kind::Close => {
                self.current = self.enclosing.pop().unwrap_or(self.current);
                self.after = if self.is_in_prose() { self.after } else { After::Move };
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
            }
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
            Kind::Bracketed => {
                let after = self.after;
                self.take_prose(token.span, false);
                self.after = after;
            }
        }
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

    /// Keeps a move as prose, and cuts the line back so that no later move is taken to follow it.
    fn lose(&mut self, ply: Option<usize>, span: Span) {
        let start = self.number.take().map_or(span.start, |(_, number)| number.start);
        if let Some(ply @ 1..) = ply {
            self.back_to(ply - 1);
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
        if is_meant_as_move {
            return self.unreadable(token.span);
        }
        // Words in place of a defence, as in `1...else`, leave the answer nothing to follow.
        if let Some((ply, _)) = self.number.filter(|(ply, _)| *ply > 0 && ply % 2 == 0) {
            return self.lose(Some(ply), token.span);
        }
        self.drop_number();
        self.take_prose(token.span, false);
    }

    fn unreadable(&mut self, span: Span) {
        self.refuse(span, "can't be read as a move", "write it like `Sxd3`, `Sf4*d3` or `0-0-0`");
    }

    fn refuse(&mut self, span: Span, fault: &str, help: &str) {
        if cap::has_room(self.tree.diagnostics.len(), true) {
            let fault = format!("{} {fault}", quote(span.of(self.text)));
            self.tree.diagnostics.push(Diagnostic::new(Code::BadImport, span, fault).help(help));
        }
        self.lose(self.number.map(|(ply, _)| ply), span);
    }

    /// The ply of a defence without a number after a finished line, as in `2.b7#; Bc7 2.Rxa7#`.
    /// The number of its answer tells.
    fn further_defence(&self, signed: &Signed<'_>, following: &[Token<'_>]) -> Option<usize> {
        const MOST_ALTERNATIVES: usize = 32;
        let is_mate = |choices: &[Choice]| choices.iter().any(|it| it.effect == Effect::Mate);
        let is_finished = self.play.plies == Some(self.ply())
            || matches!(&self.tree.nodes.get(self.current)?.turn, Turn::Choices(last) if is_mate(last));
        let goes_on =
            self.play.is_battle && self.after == After::Move && signed.effect != Effect::Mate;
        let is_alternative =
            |next: &&Token<'_>| matches!(next.kind, Kind::Move(it) if it.is_alternative);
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

    fn take_move(&mut self, signed: &Signed<'_>, token: &Token<'_>, following: &[Token<'_>]) {
        let numbered = self.number.map(|(ply, _)| ply);
        let numbered = numbered.or_else(|| self.further_defence(signed, following));
        let ply = numbered.or(match self.after {
            After::Move if signed.is_alternative => Some(self.ply()),
            After::Move => Some(self.ply() + 1),
            After::Threat if token.span.of(self.text).starts_with('~') => Some(self.ply() + 1),
            After::Threat => Some(self.ply() + 2),
            After::But => Some(2),
            After::Nothing => (self.current == 0).then_some(1),
            After::Prose(_) => None,
        });
        let reach = self.ply() + if self.is_in_prose() && self.current != 0 { 1 } else { 2 };
        // After prose that names moves, an attacker's move may answer one of those.
        let is_in_doubt = |ply: usize| self.after == After::Prose(true) && ply > 1 && ply % 2 == 1;
        let Some(ply) = ply.filter(|&ply| (1..=reach.min(MOST_PLIES)).contains(&ply)) else {
            // Retro play is numbered below 1, and series play may skip moves.
            let is_misprint = numbered.is_some_and(|ply| (1..=MOST_PLIES).contains(&ply))
                && self.play.plies.is_some()
                && !self.is_in_prose();
            if is_misprint {
                let help = "mend its number, or print the moves that lead to it";
                return self.refuse(
                    token.span,
                    "has a number that follows no move before it",
                    help,
                );
            }
            return self.lose(ply, token.span);
        };
        if is_in_doubt(ply) {
            self.back_to(ply - 2);
            return self.lose(None, token.span);
        }
        let Some(pattern) = signed.spelling.pattern(self.alphabet) else {
            return self.unreadable(token.span);
        };
        let Signed { effect, glyph, label, .. } = *signed;
        let joins = signed.is_alternative && numbered.is_none() && self.after == After::Move;
        let glyph = if ply == 1 && !joins { self.first_glyph(glyph, token) } else { Some(glyph) };
        let Some(glyph) = glyph else {
            self.is_in_unclaimed_line = true;
            return self.lose(None, token.span);
        };
        let choice = Choice { pattern, effect, glyph, label, span: token.span };
        match self.node().map(|node| &mut node.turn) {
            Some(Turn::Choices(choices)) if joins => {
                // A glyph after the last of several alternatives speaks of them all.
                let bare = choices.iter_mut().rev().take_while(|it| it.glyph.is_empty());
                bare.take_while(|_| !choice.glyph.is_empty())
                    .for_each(|it| it.glyph = choice.glyph);
                let is_try =
                    ply == 1 && glyph.is_empty() && choices.iter().all(|it| it.glyph == "?");
                choices.push(if is_try { Choice { glyph: "?", ..choice } } else { choice });
            }
            _ => self.play_at(ply, choice),
        }

        (self.after, self.number) = (After::Move, None);
    }

    fn play_at(&mut self, ply: usize, choice: Choice) {
        self.back_to(ply - 1);
        if self.ply() + 2 == ply {
            let passes = self.after == After::Threat || self.current == 0;
            self.add(if passes { Turn::Pass } else { Turn::Unnamed }, choice.span);
        }
        let is_unnamed = choice.pattern.is_anything() && ply > 1 && choice.glyph.is_empty();
        self.add(if is_unnamed { Turn::Unnamed } else { Turn::Choices(vec![choice]) }, choice.span);
    }

    fn add(&mut self, turn: Turn, span: Span) {
        let (parent, ply, added) = (self.current, self.ply() + 1, self.tree.nodes.len());
        let is_refutation = self.after == After::But && ply % 2 == 0;
        self.node().into_iter().for_each(|node| node.next.push(added));
        self.tree.nodes.push(Node { turn, span, is_refutation, parent, ply, ..Node::default() });
        self.current = added;
    }
}
