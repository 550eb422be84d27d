//! The words and signs of a solution, as `grammar/solution.ebnf` states them.

use das_record::Span;
use das_rules::Variant;

use super::{
    spelling::{self, Spelling, before},
    words::{self, keyword},
};

/// What the signs after a move claim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Effect {
    #[default]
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

const HEADINGS: [(Heading, &[&str]); 3] = [
    (Heading::Solution, words::SOLUTION),
    (Heading::Try, words::TRY),
    (Heading::Tries, words::TRIES),
];
/// In the order of their numbers in PGN, from `$1`.
const GLYPHS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];
const MATE_SIGNS: [char; 4] = ['#', '‡', '≠', '×'];
/// How far a closing bracket is looked for.
const LONGEST_BRACKET: usize = 400;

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

/// Quotes and backslashes are left over from the files that a solution has passed through.
fn is_gap(sign: char) -> bool {
    sign.is_whitespace() || ",/;:.…\"“”„«»\\".contains(sign)
}

fn in_line(text: &str) -> &str {
    text.trim_start_matches([' ', '\t', '\u{a0}'])
}

fn threat(text: &str) -> Option<&str> {
    let arrow = ["->", ">", "→"].iter().find_map(|arrow| text.strip_prefix(arrow));
    arrow.or_else(|| keyword(text, words::THREAT))
}

fn heading(text: &str) -> Option<(Heading, &str)> {
    HEADINGS.iter().find_map(|(heading, words)| Some((*heading, keyword(text, words)?)))
}

/// A heading that a first move follows. A bare `try` at the end of a line speaks of that line.
fn opening_heading(text: &str, game: Variant) -> Option<(Heading, &str)> {
    let (heading, rest) = heading(text)?;
    let counted = in_line(rest).trim_start_matches(char::is_numeric);
    let (rest, next) = match counted.strip_prefix(':') {
        Some(after) if Spelling::read(in_line(after), game).is_some() => {
            return Some((heading, counted));
        }
        Some(after) => (counted, after.trim_start()),
        None if heading == Heading::Solution => {
            (rest, rest.trim_start().trim_start_matches(['-', '–', '—', ' ']))
        }
        // A plural stands over a list.
        None if heading == Heading::Tries => (rest, rest.trim_start()),
        None => (rest, in_line(rest)),
    };
    number(next, game).filter(|&(ply, _)| ply == 1).map(|_| (heading, rest))
}

fn aside(text: &str) -> Option<&str> {
    let is_denial = keyword(text, &["not", "nicht"]).is_some();
    let counted = in_line(text.trim_start_matches(char::is_numeric));
    keyword(text, words::ASIDE)
        .or_else(|| keyword(text, words::ZUGZWANG))
        .or_else(|| keyword(counted, words::SOLUTION))
        .or_else(|| Some(heading(text).filter(|_| !is_denial)?.1))
}

fn digits(text: &str) -> Option<(usize, &str)> {
    let digits = text.bytes().take(5).take_while(u8::is_ascii_digit).count();
    let (number, after) = text.split_at_checked(digits).filter(|_| digits <= 4)?;
    Some((number.parse().ok()?, after))
}

/// `2.`, `2...`, `2. -`, a bare `2` before a move, or the end of a series' range such as `2-5.`.
fn number(text: &str, game: Variant) -> Option<(usize, &str)> {
    let (first, after) = digits(text)?;
    let range = after.strip_prefix('.').unwrap_or(after).strip_prefix(['-', '–']).and_then(digits);
    let range = range.filter(|&(last, after)| last > first && first > 0 && after.starts_with('.'));
    let (number, after) = range.unwrap_or((first, after));
    let rest = after.trim_start_matches(['.', '…', '-', '–', '—', ' ', '\t', '\u{a0}']);
    let dots = before(after, rest).trim();
    let is_move = Spelling::read(rest, game).is_some();
    let is_number = match dots {
        "" => is_move && rest.len() < after.len(),
        _ => dots.starts_with(['.', '…']) && (is_move || !rest.starts_with(char::is_numeric)),
    };
    let ply = (2 * number).saturating_sub(usize::from(matches!(dots, "" | ".")));
    is_number.then_some((ply, rest))
}

/// The letter of `b)` or `+c)`, and the rest.
fn header(text: &str) -> Option<(&str, &str)> {
    let named = text.strip_prefix('+').unwrap_or(text);
    let rest = named.strip_prefix(|letter: char| letter.is_ascii_alphabetic())?;
    let rest =
        if named.starts_with('z') { rest.trim_start_matches(char::is_numeric) } else { rest };
    Some((before(named, rest), rest.strip_prefix(')')?))
}

/// Whether a text starts with a move that its signs, or the number after it, show to be played.
/// In a twin's description, `Ra1-a2` is no move.
fn starts_play(text: &str, game: Variant) -> bool {
    Spelling::read(text, game).is_some_and(|(_, rest)| {
        rest.starts_with(['!', '?', '#', '+'])
            || number(in_line(rest), game).is_some_and(|it| it.0 > 2)
    })
}

/// The rest after a twin's description, which ends with its line or at the first move.
fn after_description(rest: &str, game: Variant) -> &str {
    let starts_solution = |text: &str| {
        number(text, game).is_some()
            || opening_heading(text, game).is_some()
            || starts_play(text, game)
    };
    let mut after_space = true;
    let end = rest.char_indices().find(|&(at, letter)| {
        let starts_word = std::mem::replace(&mut after_space, letter.is_whitespace());
        letter == '\n' || starts_word && rest.get(at..).is_some_and(starts_solution)
    });
    end.and_then(|(at, _)| rest.get(at..)).unwrap_or_default()
}

/// The inside of the bracket that `text` starts with, and the rest.
fn bracketed(text: &str) -> Option<(&str, &str)> {
    let close = [('(', ')'), ('[', ']')].iter().find(|it| text.starts_with(it.0))?.1;
    let (end, _) = text.char_indices().take(LONGEST_BRACKET).find(|&(_, sign)| sign == close)?;
    text.get(1..end).zip(text.get(end + 1..))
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
        } else if let Some((heading, rest)) = opening_heading(text, game) {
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

/// The rest after a line of the heading and the diagram that `das solve` prints.
fn diagram_line(text: &str) -> Option<&str> {
    let (line, rest) = text.split_at(text.find('\n').unwrap_or(text.len()));
    let is_border = |line: &str| line.trim_start().starts_with("+-------");
    let is_rank = line.trim_start_matches(char::is_numeric).starts_with(" |");
    let is_heading = is_border(rest) && line.contains(", record ");
    (is_border(line) || is_rank || is_heading || line.starts_with("a  b  c  d")).then_some(rest)
}

/// PGN's `$1`.
fn nag(text: &str) -> Option<(usize, &str)> {
    digits(text.strip_prefix('$')?)
}

/// `!`, `(?)` or `$2`, which a line break may part from its move.
fn glyph(text: &str) -> Option<(&'static str, &str)> {
    let text = text.trim_start();
    if let Some((number, rest)) = nag(text) {
        return Some((GLYPHS.get(number.checked_sub(1)?)?, rest));
    }
    let inside = text.strip_prefix('(').unwrap_or(text);
    let glyph = GLYPHS.into_iter().rfind(|glyph| inside.starts_with(glyph))?;
    let rest = inside.trim_start_matches(['!', '?']);
    Some((glyph, if text.starts_with('(') { rest.strip_prefix(')')? } else { rest }))
}

/// The letter by which a theme's pattern names a move.
fn is_label(inside: &str) -> bool {
    matches!(inside.as_bytes(), [letter] if letter.is_ascii_alphabetic())
}

/// The rest after the number of a footnote, such as `iv`.
fn roman(text: &str) -> Option<&str> {
    Some(text.trim_start_matches(['i', 'v', 'x'])).filter(|rest| rest.len() < text.len())
}

/// The star of set play, a dash, or the `II)` before a second solution.
fn bullet(text: &str) -> Option<&str> {
    let numeral = text.trim_start_matches(|sign| matches!(sign, 'I' | 'V' | 'X' | '0'..='9'));
    let ends = if text.starts_with(char::is_numeric) { &[')'][..] } else { &[')', '.', ':'] };
    let numeral = numeral.strip_prefix(ends).filter(|_| numeral.len() < text.len());
    numeral.or_else(|| text.strip_prefix(['*', '-', '–', '—']))
}
