//! PGN as an editor needs it: its words, and what it can hold of a text that someone gives.

use das_parser::{Kind, Token};
use das_record::{Span, quote};
use das_validator::with_spare;

/// What a word of a record is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Word {
    TagName,
    TagValue,
    MoveNumber,
    Move,
    Nag,
    Comment,
    Open,
    Close,
    Result,
}

/// The readable words of a record, in their order. A comment has its delimiters.
pub fn words(pgn: &str) -> Vec<(Span, Word)> {
    let word = |token: &Token| {
        let word = match token.kind {
            Kind::Comment | Kind::LineComment | Kind::Escape | Kind::Prose => Word::Comment,
            Kind::Number { .. } => Word::MoveNumber,
            Kind::Nag(_) => Word::Nag,
            Kind::Open => Word::Open,
            Kind::Close => Word::Close,
            Kind::Result(_) => Word::Result,
            other => other.is_move().then_some(Word::Move)?,
        };
        let extent = token.extent(pgn);
        Some((Span::new(extent.start, extent.end), word))
    };
    with_spare(|spare| {
        let record = spare.parser.parse(pgn);
        let mut words: Vec<_> = record.all_tokens().filter_map(word).collect();
        let tags = record.tags.iter();
        words.extend(tags.flat_map(|tag| [(tag.name, Word::TagName), (tag.value, Word::TagValue)]));
        words.extend(record.marker.map(|(_, span)| (span, Word::Result)));
        words.retain(|(span, _)| span.start < span.end);
        words.sort_by_key(|(span, _)| span.start);
        words
    })
}

/// Whether a record could have a tag of this name. More is read than [`check_tag`] lets be written.
pub fn could_name_tag(name: &str) -> bool {
    name.starts_with(|first: char| first.is_alphanumeric() || first == '_')
        && name.chars().all(|letter| letter.is_alphanumeric() || "_+#-./".contains(letter))
}

/// The name, unless no record could have such a tag.
pub(crate) fn existing_name(name: &str) -> Result<String, String> {
    could_name_tag(name)
        .then(|| name.to_owned())
        .ok_or_else(|| format!("{} is no tag's name", quote(name)))
}

/// Says why a tag could not be written, or would not be read back.
pub fn check_tag(name: &str, value: &str) -> Result<(), String> {
    let is_name = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if !is_name {
        let name = quote(name);
        Err(format!("{name} is no tag's name; write a letter, then letters, digits or `_`"))
    } else if value.contains(char::is_control) {
        Err(format!("the {name} tag cannot hold a line break or another control character"))
    } else {
        Ok(())
    }
}

/// Says why a text could not stand in braces, or would not be read back as one comment.
pub fn check_comment(text: &str) -> Result<(), String> {
    if text.contains(['{', '}']) {
        return Err("a comment cannot hold a brace".to_owned());
    }
    let record = format!("[Event \"?\"]\n\n{{{text}}} *\n");
    let is_whole = with_spare(|spare| {
        let read = spare.parser.parse(&record);
        let is_one = matches!(&read.tokens[..], [only] if only.kind == Kind::Comment);
        is_one && read.len == record.len() && !read.forbids_rewriting
    });
    match is_whole {
        true => Ok(()),
        false => Err("a comment cannot hold a tag that would start another record".to_owned()),
    }
}
