//! What PGN can hold of a text that a program or a person gives.

use das_parser::Kind;
use das_record::quote;

use crate::replay;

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
    let is_whole = replay::with_spare(|spare| {
        let read = spare.parser.parse(&record);
        let is_one = matches!(&read.tokens[..], [only] if only.kind == Kind::Comment);
        is_one && read.len == record.len() && !read.forbids_rewriting
    });
    match is_whole {
        true => Ok(()),
        false => Err("a comment cannot hold a tag that would start another record".to_owned()),
    }
}
