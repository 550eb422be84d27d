//! From tokens to a tree: brackets and words shape it, and what is not understood becomes prose.

mod first_moves;
mod moves;

use std::collections::HashMap;

use das_record::{Code, Diagnostic, Span, cap, quote};

use self::first_moves::FirstMoves;
use super::{
    Play,
    alphabet::Alphabet,
    cooks,
    tokens::{Heading, Kind, Token},
    tree::{Node, Outline, Tree, Written, is_refuted},
};
use crate::problem::fault;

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
    diagnostics: Vec<Diagnostic>,
    has_lost_key: bool,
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

impl Outline {
    pub fn grow(text: &str, tokens: &[Token<'_>], alphabet: Alphabet, mut play: Play) -> Outline {
        // Some number the first half move `1.`, like any other. Battle play may open with set play.
        let numbers = tokens.iter().filter(|token| matches!(token.kind, Kind::Number(1..)));
        let mut leading = numbers.take(if play.is_battle { usize::MAX } else { 1 });
        play.is_half &= !leading.any(|token| matches!(token.kind, Kind::Number(1)));

        let mut grower = Grower {
            text,
            alphabet,
            play,
            tree: Tree::new(Written { ply: play.plies_before(), ..Written::default() }),
            diagnostics: Vec::new(),
            has_lost_key: false,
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
        let mut ahead = cooks.iter().peekable();
        for (at, token) in tokens.iter().enumerate() {
            ahead.next_if(|cook| cook.end <= at);
            if ahead.peek().is_some_and(|cook| cook.contains(&at)) {
                // As prose they are left to the solver, which reports each that works.
                grower.lose(Some(1), token.span);
            } else {
                grower.take(token, tokens.get(at + 1..).unwrap_or_default());
            }
        }
        grower.drop_number();
        let cook = cooks.first().and_then(|cook| tokens.get(cook.start));
        grower.miss_key(cook.map(|token| token.span));
        grower.warn_of_prose();
        let Grower { tree, diagnostics, has_lost_key, .. } = grower;
        Outline { tree, diagnostics, has_lost_key, cooks }
    }
}

impl Grower<'_> {
    fn warn_of_prose(&mut self) {
        let Some((&first, more)) = self.prose.split_first() else { return };
        let warning = format!("{} is kept as a comment, unchecked", quote(first.of(self.text)));
        let mut warning = Diagnostic::new(Code::StrayText, first, warning)
            .help("number every line of play, and put remarks between `{` and `}`");
        let further = format!("further stretches like it in this solution: {}", more.len());
        warning.notes.extend((!more.is_empty()).then_some(further));
        self.diagnostics.push(warning);
    }

    /// A solution without a key is an error wherever the key may be in what was not understood.
    fn miss_key(&mut self, cook: Option<Span>) {
        let has_key = self.first_moves.has_key && (cook.is_none() || !self.refutes_every_key());
        if has_key || self.has_lost_key || self.play.defender_starts {
            return;
        }
        if let Some(span) = cook {
            // The proof would take the cook for the key.
            let message = "the solution prints a cook, and no key that is meant to work";
            let error = Diagnostic::new(Code::Cook, span, message);
            return self.diagnostics.push(error.help("mend the position, or print the key"));
        }
        let help = "write it like `1.Sxd3!`, and put remarks between `{` and `}`";
        let is_strong = |node: &&Node| {
            node.ply % 2 == 1 && node.choices().iter().any(|it| it.glyph.starts_with('!'))
        };
        let doubted = self.prose.first().copied();
        let doubted = doubted.or_else(|| Some(self.tree.iter().find(is_strong)?.span));
        let last = self.tree.last().filter(|_| self.tree.len() > 1);
        let missed = match (doubted.filter(|_| self.play.plies.is_some()), last) {
            (Some(span), _) => {
                self.has_lost_key = true;
                *fault(span, "no key can be read in this solution", help)
            }
            (None, Some(last)) if self.first_moves.has_try => {
                let warning = "every first move here is read as a try, so no solution is checked";
                fault(last.span, warning, "put `Solution:` before the key, or `!` after it")
                    .warning()
            }
            (None, Some(last)) => fault(last.span, "this solution prints no key", help).warning(),
            (None, None) => return,
        };
        self.diagnostics.push(missed);
    }

    /// Whether each first move is a try, by its glyph or by a `but` that follows it.
    fn refutes_every_key(&self) -> bool {
        let is_try = |node: &Node| {
            node.choices().iter().all(|it| it.glyph.starts_with('?'))
                || is_refuted(&self.tree, node)
        };
        self.play.is_battle && self.tree.after(self.tree.root()).all(is_try)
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
            Kind::Aside if token.span.of(self.text).starts_with('{') => {
                self.comment(Span { start: token.span.start + 1, end: token.span.end - 1 });
            }
            Kind::Aside => self.comment(token.span),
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

    fn node(&self) -> &Node {
        &self.tree[self.current]
    }

    fn node_mut(&mut self) -> &mut Node {
        &mut self.tree[self.current]
    }

    fn ply(&self) -> usize {
        self.node().ply
    }

    fn comment(&mut self, span: Span) {
        self.node_mut().comments.push(span);
    }

    fn drop_number(&mut self) {
        if let Some((_, span)) = self.number.take() {
            self.take_prose(span, false);
        }
    }

    fn take_prose(&mut self, span: Span, names_move: bool) {
        let open = self.prose.last().copied().filter(|_| self.is_in_prose());
        match self.node_mut().comments.last_mut().filter(|last| Some(**last) == open) {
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

    fn refuse(&mut self, ply: usize, span: Span, what: &str, help: &str) {
        self.has_lost_key |= ply == 1 || self.current == 0 || !self.play.is_battle;
        let message = format!("{} {what}", quote(span.of(self.text)));
        cap::push(&mut self.diagnostics, *fault(span, message, help));
        self.lose(Some(ply), span);
    }
}
