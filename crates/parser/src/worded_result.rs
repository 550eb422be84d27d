//! Results in words: «Белые сдались», «Ничья», "Black resigns".

use das_record::{
    Code, Diagnostic,
    Outcome::{self, BlackWins, Draw, WhiteWins},
    Span, quote,
};

use crate::{
    Kind, Token,
    layout::{from, is_space, window},
    parser::Reading,
    symbols,
};

const WHITE: &[&str] = &["white", "белые"];
const BLACK: &[&str] = &["black", "чёрные", "черные"];
const LOSES: &[&str] = &["resigns", "resigned", "loses", "lost", "сдались", "сдаются", "проиграли"];
/// These may stand alone, in place of the loser's move.
const RESIGNS: &[&str] = &["resigns", "resigned", "сдался", "сдалась", "сдались"];
const AND: &[&str] = &["and", "и"];
/// The most tokens between a resignation and its move number.
const MOST_BACK: usize = 4096;
const WINS: &[&str] = &["wins", "won", "выиграли", "победили"];
const DRAWS: &[&[&str]] =
    &[&["draw", "agreed"], &["draw"], &["drawn"], &["ничья"], &["согласились", "на", "ничью"]];

/// The text after a first word that is one of these, in any case.
fn after<'t>(text: &'t str, words: &[&str]) -> Option<&'t str> {
    let text = text.trim_start_matches(is_space);
    let rest = text.trim_start_matches(char::is_alphabetic);
    let own = || text.strip_suffix(rest).unwrap_or_default().chars().flat_map(char::to_lowercase);
    words.iter().any(|word| word.chars().eq(own())).then_some(rest)
}

/// The result that a text starts with, and what follows it and its full stop.
pub(crate) fn read(text: &str) -> Option<(Outcome, &str)> {
    let text = after(text, AND).unwrap_or(text);
    let says = |side, verbs| after(after(text, side)?, verbs);
    let draw = |words: &&[&str]| words.iter().try_fold(text, |rest, word| after(rest, &[word]));
    let found = [
        (WhiteWins, says(BLACK, LOSES).or_else(|| says(WHITE, WINS))),
        (BlackWins, says(WHITE, LOSES).or_else(|| says(BLACK, WINS))),
        (Draw, DRAWS.iter().find_map(draw)),
    ];
    let (outcome, rest) = found.into_iter().find_map(|(outcome, rest)| Some((outcome, rest?)))?;
    Some((outcome, rest.trim_start_matches(['.', '!'])))
}

impl Reading<'_> {
    /// The result if the side whose move is due in the main line resigns, by the last move number.
    fn resignation(&self) -> Option<Outcome> {
        let (mut depth, mut is_odd) = (0_usize, false);
        for token in self.record.tokens.iter().rev().take(MOST_BACK) {
            match token.kind {
                Kind::Close => depth += 1,
                Kind::Open => depth = depth.checked_sub(1)?,
                _ if depth > 0 => {}
                Kind::Number { black, .. } => {
                    return Some(if black == is_odd { BlackWins } else { WhiteWins });
                }
                kind => is_odd ^= kind.is_move() || kind == Kind::Unreadable,
            }
        }
        None
    }

    /// The result in words that starts a text, if it ends its line or stands before one in figures.
    /// Also its length, and what the figures say.
    pub(crate) fn closing_words(&self, text: &str) -> Option<(Outcome, usize, Option<Outcome>)> {
        let text = window(text);
        let (outcome, rest) = read(text).or_else(|| {
            let rest = after(text, RESIGNS).filter(|_| self.depth == 0)?;
            Some((self.resignation()?, rest.trim_start_matches(['.', '!'])))
        })?;
        let figures = symbols::result(rest.trim_start_matches(|it| is_space(it) || it == ',')).ok();
        let next = rest.trim_start_matches([' ', '\t']).chars().next();
        (figures.is_some() || next.is_none_or(|next| "\r\n{)".contains(next))).then_some((
            outcome,
            text.len() - rest.len(),
            figures.map(|it| it.1.outcome),
        ))
    }

    /// Takes a result in words that ends its line or stands before one in figures, and keeps the
    /// words as a comment. Gives the result if no figures are to follow.
    pub(crate) fn worded_result(&mut self) -> Option<Option<(Outcome, Span)>> {
        let text = window(from(self.text, self.at));
        // Most words here are moves that the memo has not met yet.
        if !text.starts_with(char::is_alphabetic)
            || text.bytes().take(4).any(|byte| byte.is_ascii_digit() || byte == b'-')
        {
            return None;
        }
        let (outcome, len, figures) = self.closing_words(text)?;
        let span = Span::new(self.at, self.at + len);
        self.record.tokens.push(Token { span, kind: Kind::Comment });
        self.at = span.end as usize;
        let Some(figures) = figures else { return Some(Some((outcome, span))) };
        if figures != outcome {
            let words = quote(span.of(self.text));
            let message = format!("{words} means {outcome}, but the moves end with {figures}");
            let warning = Diagnostic::new(Code::ResultMismatch, span, message);
            self.record
                .report(warning.help("change the one that is wrong; both are kept until then"));
        }
        Some(None)
    }
}
