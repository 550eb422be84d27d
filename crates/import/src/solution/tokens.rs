//! The words and signs of a solution, as `grammar/solution.ebnf` states them.

use das_record::Span;
use das_rules::Variant;

use super::{
    signs::*,
    spelling::{self, Spelling, before},
    words::{self, keyword},
};

/// What the signs after a move claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    None,
    Check,
    Mate,
    Stalemate,
}

/// A move with the signs after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Signed<'a> {
    pub spelling: Spelling<'a>,
    pub effect: Effect,
    /// `!`, `?` or a pair of them.
    pub glyph: &'static str,
    /// Such as `[A]`.
    pub label: Option<Span>,
    /// What makes it an alternative to the move before.
    pub tie: Option<Tie>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tie {
    /// `/`, `or` or `and`.
    Or,
    /// A comma or a semicolon, which some put between a move and its answer too.
    Comma,
    /// `Bg3(h4)`, `a2 (or bxc3)`.
    Bracket,
    /// A whole move in brackets, without `or`. It may be a remark.
    Beside,
    /// No alternative, but the same man's next move: `Kd4-d3-c2`.
    Chain,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Heading {
    #[default]
    Solution,
    Try,
    Tries,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind<'a> {
    /// The half move that a number announces, from 1 for `1.`; 0 for anything earlier.
    Number(usize),
    Move(Signed<'a>),
    /// A bracket around numbered moves.
    Open,
    Close,
    Threat,
    But,
    /// `b)`, with the description of the twin.
    Header(&'a str),
    /// A word such as `Tries:` that says what the first moves after it are.
    Heading(Heading),
    /// Text that claims nothing to check: `zugzwang`, or a comment in braces.
    Aside,
    /// Anything else in brackets.
    Bracketed,
    Word,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind<'a>,
    pub span: Span,
    pub starts_line: bool,
}

const MATE_SIGNS: [char; 4] = ['#', '‡', '≠', '×'];

#[derive(Clone, Copy)]
struct Tokens<'a> {
    text: &'a str,
    rest: &'a str,
    /// The brackets that are open.
    depth: usize,
    /// The last token, if it was a move.
    previous: Option<Signed<'a>>,
    /// The bracket of alternatives that is open.
    list: Option<Tie>,
    game: Variant,
    /// Where the last `}` stands, so that no `{` looks for one in vain.
    last_brace: usize,
    /// How many letters of the alphabet have named moves of a theme.
    letters: u8,
    /// Whether a move has had a footnote's mark.
    has_footnotes: bool,
}

pub(super) fn read(text: &str, game: Variant) -> impl Iterator<Item = Token<'_>> {
    let last_brace = text.rfind('}').unwrap_or(0);
    let (letters, has_footnotes) = (0, false);
    Tokens {
        text,
        rest: text,
        depth: 0,
        previous: None,
        list: None,
        game,
        last_brace,
        letters,
        has_footnotes,
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let onward = self.previous.and_then(|it| it.spelling.onward(self.rest, self.game));
        let text = if onward.is_some() { self.rest } else { self.rest.trim_start_matches(is_gap) };
        let gap = before(self.rest, text);
        let starts_line = gap.contains('\n');
        self.rest = text.get(text.chars().next()?.len_utf8()..)?;
        let previous = self.previous.take();
        let onward = onward.map(|(spelling, rest)| (spelling, rest, Tie::Chain));
        let kind = match onward.or_else(|| self.alternative(&previous?, gap, text)) {
            Some((spelling, rest, tie)) => self.signed(spelling, rest, Some(tie)),
            None => {
                self.list = None;
                self.read_token(text, starts_line, previous.is_some())
            }
        };
        let token = before(text, self.rest).trim_end();
        let start = self.text.len() - text.len();
        Some(Token { kind, span: Span::new(start, start + token.len()), starts_line })
    }
}

impl<'a> Tokens<'a> {
    /// The move that `text` starts with, if it goes on with a list after `previous` and a gap.
    fn alternative(
        &mut self,
        previous: &Signed<'a>,
        gap: &str,
        text: &'a str,
    ) -> Option<(Spelling<'a>, &'a str, Tie)> {
        // A slash may end a line, but a comma there only ends a phrase.
        let is_in_line = !gap.contains('\n');
        let (tie, text) = match gap.trim_matches(|sign: char| sign.is_whitespace() || sign == ':') {
            _ if self.list.is_some() => (self.list?, text),
            "/" => (Tie::Or, text),
            _ if !is_in_line => return None,
            _ if keyword(text, words::OR).is_some() => (Tie::Or, text),
            "," | ";" => (Tie::Comma, text),
            _ => {
                self.list = self.list_in_brackets(previous, gap, text);
                (self.list?, text.get(1..)?)
            }
        };
        if let Some((spelling, rest)) = self.listed(previous.spelling, text) {
            return Some((spelling, rest, tie));
        }
        // `Ra2,3,4`
        let (spelling, rest) = previous.spelling.on_rank(text, self.game)?;
        let is_end = |sign: char| sign.is_whitespace() || ",/!?+#".contains(sign);
        let is_rank = rest.chars().next().is_none_or(is_end) && number(text, self.game).is_none();
        (matches!(gap, "," | "/") && is_rank).then_some((spelling, rest, Tie::Or))
    }

    fn listed(&self, previous: Spelling<'a>, text: &'a str) -> Option<(Spelling<'a>, &'a str)> {
        let text = keyword(text, words::OR).unwrap_or(text).trim_start_matches([' ', ':']);
        let next = previous.next_in_list(text, self.game);
        let is_listed = |it: &(_, &str)| self.list.is_some() && it.1.starts_with([',', ')']);
        next.or_else(|| previous.on_rank(text, self.game).filter(is_listed))
    }

    /// What ties the moves in the bracket that `text` starts with, if it holds nothing else.
    fn list_in_brackets(&self, previous: &Signed<'a>, gap: &str, text: &'a str) -> Option<Tie> {
        let (inside, _) = bracketed(text).filter(|_| text.starts_with('('))?;
        let has_or = keyword(inside, words::OR).is_some();
        // A mate after a move that is none is its threat, or its answer.
        let is_play = inside.contains(MATE_SIGNS) && previous.effect != Effect::Mate;
        if !has_or && (is_play || !gap.is_empty() && inside.starts_with(char::is_numeric)) {
            return None;
        }
        let is_whole = inside.starts_with(char::is_uppercase) || !gap.is_empty();
        let is_promotion = inside.chars().all(|sign| sign.is_uppercase() || is_gap(sign));
        let tie = if has_or || is_promotion || !is_whole { Tie::Bracket } else { Tie::Beside };
        let mut ahead = Tokens { list: Some(tie), rest: text.get(1..)?, ..*self };
        let mut spelling = previous.spelling;
        while ahead.list.is_some() {
            let text = ahead.rest.trim_start_matches([',', '/', ';', ':', ' ']);
            let (next, rest) = ahead.listed(spelling, text)?;
            ahead.signed(next, rest, None);
            spelling = next;
        }
        Some(tie)
    }

    /// The rest after a comment in braces.
    fn braced(&self, text: &'a str) -> Option<&'a str> {
        let is_closed = self.text.len() - text.len() < self.last_brace;
        Some(text.strip_prefix('{').filter(|_| is_closed)?.split_once('}')?.1)
    }

    /// Whether `text` starts with a bracket around moves.
    fn opens_play(&self, text: &'a str, after_move: bool) -> bool {
        let Some(inside) = text.strip_prefix(['(', '[']).map(str::trim_start) else { return false };
        let inside = self.braced(inside).map_or(inside, str::trim_start);
        let inside = keyword(inside, words::BUT).map_or(inside, in_line);
        let is_mate = |(_, rest): (Spelling<'_>, &str)| in_line(rest).starts_with(MATE_SIGNS);
        number(inside, self.game).is_some()
            || threat(inside).is_some()
            || inside.starts_with('~')
            || after_move && Spelling::read(inside, self.game).is_some_and(is_mate)
    }

    /// Reads the token that `text` starts with; `rest` starts one letter further on.
    fn read_token(&mut self, text: &'a str, starts_line: bool, after_move: bool) -> Kind<'a> {
        let game = self.game;
        let is_numbered = |rest: &&str| number(rest.trim_start_matches([' ', '.']), game).is_some();
        let any = || Some((Spelling::ANYTHING, keyword(text, words::ANY).filter(is_numbered)?));
        let opens_line = starts_line || before(self.text, text).chars().all(is_gap);
        let header = header(text).filter(|_| self.depth == 0 || starts_line);
        let footnote = roman(text).filter(|_| self.has_footnotes && self.depth == 0);
        let (kind, rest) = if let Some(rest) = footnote.and_then(|it| it.strip_prefix(')')) {
            (Kind::Aside, rest)
        } else if let Some((label, rest)) = header {
            self.depth = 0;
            (Kind::Header(label), after_description(rest, game))
        } else if let Some(rest) = opens_line.then(|| diagram_line(text)).flatten() {
            (Kind::Aside, rest)
        } else if let Some((ply, rest)) = number(text, game) {
            (Kind::Number(ply), rest)
        } else if let Some((spelling, rest)) = Spelling::read(text, game).or_else(any) {
            return self.signed(spelling, rest, None);
        } else if self.opens_play(text, after_move) {
            self.depth += 1;
            (Kind::Open, self.rest)
        } else if text.starts_with([')', ']']) && self.depth > 0 {
            self.depth -= 1;
            (Kind::Close, self.rest)
        } else if let Some(rest) = self.braced(text) {
            (Kind::Aside, rest)
        } else if let Some((inside, rest)) = bracketed(text) {
            let is_aside = is_label(inside) || matches!(aside(inside), Some("" | "."));
            (if is_aside { Kind::Aside } else { Kind::Bracketed }, rest)
        } else if let Some(rest) = threat(text) {
            (Kind::Threat, rest)
        } else if let Some(rest) = keyword(text, words::BUT) {
            (Kind::But, rest)
        } else if let Some((heading, rest)) = first_heading(text, game) {
            (Kind::Heading(heading), rest)
        } else if let Some(rest) =
            aside(text).or_else(|| Some(nag(text)?.1)).or_else(|| bullet(text))
        {
            (Kind::Aside, rest)
        } else {
            let is_end = |sign: char| sign.is_whitespace() || "()[]{\"".contains(sign);
            (Kind::Word, self.rest.trim_start_matches(|sign| !is_end(sign)))
        };
        self.rest = rest;
        kind
    }

    /// The rest after a footnote's mark such as `/ii`, or after a theme's letter without brackets.
    /// Those letters come in the order of the alphabet, which tells them from pieces.
    fn bare_label(&mut self, text: &'a str) -> Option<&'a str> {
        let is_end = |rest: &&str| {
            rest.chars().next().is_none_or(|it| it.is_whitespace() || ",;.".contains(it))
        };
        let is_mark = |rest: &&str| is_end(rest) || rest.starts_with(')');
        if let Some(rest) = text.strip_prefix('/').and_then(roman).filter(is_mark) {
            self.has_footnotes = true;
            return Some(rest);
        }
        let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
        let (place, rest) = (letter.to_ascii_lowercase() - b'a', text.get(1..).filter(is_end)?);
        let next = in_line(rest);
        let is_word = next.starts_with(char::is_alphabetic)
            && Spelling::read(next, self.game).is_none()
            && [words::BUT, words::THREAT, words::ZUGZWANG]
                .iter()
                .all(|it| keyword(next, it).is_none());
        if place > self.letters || is_word || Spelling::read(text, self.game).is_some() {
            return None;
        }
        self.letters = self.letters.max(place + 1);
        Some(rest)
    }

    /// Reads the signs after a move, which Popeye sets apart with spaces.
    fn signed(&mut self, spelling: Spelling<'a>, mut rest: &'a str, tie: Option<Tie>) -> Kind<'a> {
        const UNCLAIMED: [&str; 8] =
            ["e.p.", "e. p.", "e.p", "ep.", "(e.p.)", "(ep)", "(+)", "(#)"];
        let mut signed = Signed { spelling, effect: Effect::None, glyph: "", label: None, tie };
        loop {
            let text = in_line(rest.strip_prefix(':').unwrap_or(rest));
            let mate = text.strip_prefix(MATE_SIGNS).or_else(|| keyword(text, words::MATE));
            let unclaimed = UNCLAIMED.iter().find_map(|it| text.strip_prefix(it));
            let is_list = |inside| rest.starts_with('(') && self.listed(spelling, inside).is_some();
            let label = bracketed(text).filter(|(inside, _)| is_label(inside) && !is_list(inside));
            let label = label.map(|(_, after)| after);
            let is_sign = header(text).is_none() && keyword(text, &["+-"]).is_none();
            rest = if let Some(after) = mate {
                signed.effect = Effect::Mate;
                after
            } else if let Some(after) = text.strip_prefix(['+', '†']).filter(|_| is_sign) {
                signed.effect =
                    if signed.effect == Effect::Mate { Effect::Mate } else { Effect::Check };
                after
            } else if let Some(after) =
                text.strip_prefix('=').filter(|it| spelling::is_boundary(it))
            {
                signed.effect = Effect::Stalemate;
                after
            } else if let Some((glyph, after)) = glyph(text) {
                // In `1.Qa1? (!)` the bracket only comments on the mark.
                if signed.glyph.is_empty() || !text.starts_with('(') {
                    signed.glyph = glyph;
                }
                after
            } else if let Some(after) = unclaimed.or_else(|| keyword(text, &["ep"])) {
                after
            } else if signed.label.is_none()
                && let Some(after) = label.or_else(|| self.bare_label(text))
            {
                let end = self.text.len();
                signed.label = Some(Span::new(end - text.len(), end - after.len()));
                after
            } else if text.starts_with(')') && self.list.take().is_some() {
                text.get(1..).unwrap_or_default()
            } else {
                (self.previous, self.rest) = (Some(signed), rest);
                return Kind::Move(signed);
            };
        }
    }
}
