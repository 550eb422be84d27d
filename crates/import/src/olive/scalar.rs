//! Where the letters of a YAML string stand in the file.

use das_record::Span;
use saphyr_parser::ScalarStyle;

use crate::unquoted::Unquoted;

/// Old files spell a missing value as Python prints it.
pub(super) fn is_null(value: &str, style: ScalarStyle) -> bool {
    matches!(value.trim(), "" | "None")
        || style == ScalarStyle::Plain && matches!(value, "~" | "null" | "Null" | "NULL")
}

/// Lines a decoded string up with its spelling at `raw`. Folding and indentation change only
/// white space, so the other letters come in the same order in both.
pub(super) fn unquoted(value: String, style: ScalarStyle, raw: Span, entry: &str) -> Unquoted {
    let is_quoted = matches!(style, ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted);
    let mut rest = raw.of(entry).get(usize::from(is_quoted)..).unwrap_or_default();
    let (mut anchors, mut end) = (Vec::<(u32, u32)>::new(), raw.start);
    for (at, letter) in value.char_indices().filter(|(_, letter)| !letter.is_whitespace()) {
        while let Some((spelled, length)) = first_letter(rest, style) {
            let start = raw.end - rest.len() as u32;
            rest = rest.get(length..).unwrap_or_default();
            if spelled == letter {
                let at = at as u32;
                if anchors.last().is_none_or(|&(from, to)| to + (at - from) != start) {
                    anchors.push((at, start));
                }
                end = start + length as u32;
                break;
            }
        }
    }
    let start = anchors.first().map_or(raw.start, |&(_, start)| start);
    Unquoted { text: value, span: Span { start, end }, anchors }
}

/// The letter that `raw` starts with, and the length of its spelling.
fn first_letter(raw: &str, style: ScalarStyle) -> Option<(char, usize)> {
    let mut letters = raw.chars();
    let first = letters.next()?;
    let hex = |digits: usize| {
        let code = raw.get(2..2 + digits).and_then(|code| u32::from_str_radix(code, 16).ok());
        (code.and_then(char::from_u32).unwrap_or(' '), 2 + digits)
    };
    Some(match (style, first, letters.next()) {
        (ScalarStyle::SingleQuoted, '\'', Some('\'')) => ('\'', 2),
        (ScalarStyle::DoubleQuoted, '\\', Some(escape)) => match escape {
            'x' => hex(2),
            'u' => hex(4),
            'U' => hex(8),
            '0' => ('\0', 2),
            'a' => ('\x07', 2),
            'b' => ('\x08', 2),
            'e' => ('\x1b', 2),
            '"' | '\\' | '/' => (escape, 2),
            _ => (' ', 1 + escape.len_utf8()),
        },
        _ => (first, first.len_utf8()),
    })
}
