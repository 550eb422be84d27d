//! `escaped-text`

use das_parser::{Kind, Record};
use das_record::{Code, Diagnostic, Span, quote};

const ELEMENTS: &[&str] =
    &["a", "b", "br", "div", "em", "font", "i", "li", "p", "pre", "span", "strong", "td", "tr"];
const HTML_HELP: &str = "copy it from the page as a browser shows it, or download its PGN";

/// The one cause of all the faults of a record that is still dressed as HTML or as a JSON string.
pub(crate) fn check(text: &str, record: &Record) -> Option<Diagnostic> {
    let debris = record.among_tags.iter().map(|(_, note)| note).filter(|it| it.kind == Kind::Prose);
    let unreadable = record.tokens.iter().filter(|token| token.kind == Kind::Unreadable);
    debris.chain(unreadable).find_map(|token| {
        let (word, start) = (token.span.of(text), token.span.start as usize);
        // After other junk in the same word, markup is not the cause.
        let word = word.split(char::is_control).next()?;
        word.match_indices(['<', '&', '\\']).find_map(|(at, _)| {
            let rest = text.get(start + at..)?;
            let (len, what, help) = match (html(rest), json(rest)) {
                (Some(len), _) => (len, "HTML", HTML_HELP),
                (_, len) => {
                    (len?, "escaped as a JSON string", "unescape it, for example with `jq -r`")
                }
            };
            let span = Span::new(start + at, start + at + len);
            let error = Diagnostic::new(Code::EscapedText, span, format!("the record is {what}"));
            Some(error.label(format!("{} is not PGN", quote(span.of(text)))).help(help))
        })
    })
}

/// Adds the cause to the error that a text has no record, if the text is HTML.
pub(crate) fn name_html(error: Diagnostic, text: &str) -> Diagnostic {
    match text.match_indices('<').any(|(at, _)| text.get(at..).and_then(html).is_some()) {
        true => error.note("the text is HTML").help(HTML_HELP),
        false => error,
    }
}

/// The length of the start of a tag such as `<br`, or of an entity such as `&nbsp;`.
fn html(text: &str) -> Option<usize> {
    let inside = text.strip_prefix("</").or(text.strip_prefix(['<', '&']))?;
    let rest = inside.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == '#');
    let name = inside.get(..inside.len() - rest.len())?;
    let is_markup = match text.starts_with('&') {
        true => name.len() > 1 && rest.starts_with(';'),
        false => {
            ELEMENTS.iter().any(|it| it.eq_ignore_ascii_case(name))
                && rest.starts_with(['>', '/', ' '])
        }
    };
    is_markup.then_some(text.len() - rest.len() + usize::from(rest.starts_with(['>', ';'])))
}

fn json(text: &str) -> Option<usize> {
    matches!(text.as_bytes(), [b'\\', b'n' | b'r' | b'"', ..]).then_some(2)
}
