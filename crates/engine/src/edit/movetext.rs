//! Changes among the moves.

use das_parser::{Kind, Record};
use das_record::{Outcome, Span};

use super::splice::Splice;

/// Where the moves start.
pub(super) fn start(record: &Record, text: &str) -> usize {
    record.tokens.first().map_or_else(|| end(record, text), |first| first.extent(text).start)
}

/// Where they end, before the closing result. Check marks may stand apart from any token.
fn end(record: &Record, text: &str) -> usize {
    let next_note = || record.after.first().map_or(text.len(), |note| note.extent(text).start);
    let next = record.marker.map_or_else(next_note, |(_, span)| span.start as usize);
    text.get(..next).unwrap_or(text).trim_ascii_end().len()
}

/// Whether the text was read without an error, so that its tokens can be trusted.
pub(super) fn is_well_formed(record: &Record) -> bool {
    let depth = record.tokens.iter().try_fold(0_usize, |depth, token| match token.kind {
        Kind::Open => Some(depth + 1),
        Kind::Close => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0) && !record.has_error()
}

/// Writes the result after the moves.
pub(super) fn close_with(result: Outcome, record: &Record, splice: &mut Splice<'_>) {
    let gap = match (record.marker, record.tokens.last().map(|last| last.kind)) {
        // A forfeit stays as a comment, and has the place of its result.
        (Some((_, span)), _) if record.tokens.last().is_some_and(|last| last.span == span) => {
            return;
        }
        (Some((_, span)), _) => return splice.replace(span, result.text().to_owned()),
        (None, _) if !is_well_formed(record) => return,
        (None, None) => splice.line_break().repeat(2),
        (None, Some(Kind::LineComment | Kind::Escape)) => splice.line_break().to_owned(),
        (None, Some(_)) => " ".to_owned(),
    };
    splice.insert(end(record, splice.text), gap + result.text());
}

/// Ends every line after so many plies, and says whether the main line was longer. Fails with the
/// place of the first token if the lines are in doubt.
pub(super) fn cut(record: &Record, plies: u32, splice: &mut Splice<'_>) -> Result<bool, Span> {
    if !is_well_formed(record) {
        return Err(record.tokens.first().map(|first| first.span).unwrap_or_default());
    }
    let text = splice.text;
    // Each line has its plies so far, and the place from which it goes.
    let (mut line, mut enclosing, mut number) = ((0_u32, None), Vec::new(), None);
    for token in &record.tokens {
        let at = token.span.start as usize;
        match token.kind {
            Kind::Open => {
                enclosing.push(line);
                line = (line.0.saturating_sub(1), None);
            }
            Kind::Close => {
                let end = text.get(..at).unwrap_or_default().trim_ascii_end().len();
                line.1.into_iter().for_each(|start| splice.remove(start..end));
                line = enclosing.pop().unwrap_or(line);
            }
            // In a variant that is not known, a move may be spelled in any way.
            kind if kind.is_move() || kind == Kind::Unreadable => {
                line = (line.0 + 1, if line.0 == plies { number.or(Some(at)) } else { line.1 });
            }
            _ => {}
        }
        number = number.or(Some(at)).filter(|_| matches!(token.kind, Kind::Number { .. }));
    }
    line.1.into_iter().for_each(|start| splice.remove(start..end(record, text)));
    Ok(line.1.is_some())
}

pub(super) fn is_of_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// Removes the commands with these names, and the comments that held nothing else.
pub(super) fn strip(record: &Record, names: &[String], splice: &mut Splice<'_>) {
    if names.is_empty() {
        return;
    }
    let (text, mut commands) = (splice.text, Vec::new());
    let is_named = |command: &str| {
        let own =
            command.trim_start().split(|letter| !is_of_name(letter)).next().unwrap_or_default();
        names.iter().any(|name| name == "all" || name.eq_ignore_ascii_case(own))
    };
    for token in
        record.all_tokens().filter(|token| matches!(token.kind, Kind::Comment | Kind::LineComment))
    {
        let (comment, offset) = (token.span.of(text), token.span.start as usize);
        let (mut done, mut has_more) = (0, false);
        for (start, _) in comment.match_indices('[') {
            let Some(rest) = comment[start..].strip_prefix("[%") else { continue };
            let len = rest.find(['[', ']']).filter(|&len| rest[len..].starts_with(']'));
            if let Some(len) = len.filter(|&len| is_named(&rest[..len])) {
                has_more |= !comment[done..start].trim().is_empty();
                done = start + "[%]".len() + len;
                commands.push(offset + start..offset + done);
            }
        }
        let whole = token.extent(text);
        if done > 0 && !has_more && comment[done..].trim().is_empty() && whole.start < offset {
            commands.push(whole);
        }
        commands.drain(..).for_each(|command| splice.remove(command));
    }
}
