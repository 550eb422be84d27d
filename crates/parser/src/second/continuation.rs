//! `3. Qh5 Nf6 (4. Qxf7#)`: what would have followed the last move, written as a variation.

use das_record::Span;

use crate::{Kind, Token};

/// Makes each such continuation a variation, which starts with a copy of that move. It is known by
/// its number. Returns the place of each one's `(`.
pub(super) fn repeat_last_moves(tokens: &mut Vec<Token>) -> Vec<Span> {
    #[derive(Default)]
    struct Line {
        /// Twice the next move's number, and one more for Black.
        next: Option<u64>,
        last: Option<Token>,
        /// The continuations after the last move so far.
        opens: Vec<usize>,
    }
    let number = |token: &Token| match token.kind {
        Kind::Number { value, black } => Some(2 * u64::from(value) + u64::from(black)),
        _ => None,
    };
    let (mut line, mut enclosing, mut copies) = (Line::default(), Vec::new(), Vec::new());
    let mut end =
        |line: Line| copies.extend(line.opens.into_iter().zip(line.last.into_iter().cycle()));
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::Number { .. } => line.next = number(token),
            Kind::Open => {
                let first = tokens.iter().skip(index + 1).find(|it| it.kind != Kind::Comment);
                if line.next.is_some() && first.and_then(number) == line.next {
                    line.opens.push(index);
                }
                enclosing.push(std::mem::take(&mut line));
            }
            Kind::Close => end(std::mem::replace(&mut line, enclosing.pop().unwrap_or_default())),
            kind if kind.is_move() => {
                (line.next, line.last) = (line.next.map(|next| next + 1), Some(*token));
                line.opens.clear();
            }
            _ => {}
        }
    }
    end(line);

    if copies.is_empty() {
        return Vec::new();
    }
    copies.sort_by_key(|&(index, _)| index);
    let (mut copies, mut places) = (copies.into_iter().peekable(), Vec::new());
    for (index, token) in std::mem::take(tokens).into_iter().enumerate() {
        tokens.push(token);
        if let Some((_, copy)) = copies.next_if(|&(open, _)| open == index) {
            tokens.push(copy);
            places.push(token.span);
        }
    }
    places
}
