//! Authors, sources and every other key, as tags.

use das_record::{Key, opcode::tag_name};

use super::yaml::{Node, Value};
use crate::tags::Tags;

/// Keeps a key of the entry. The keys of a map are joined to its own: `SourceIssue`.
pub(super) fn keep(key: &str, node: &Node, tags: &mut Tags) {
    if key.len() > LONGEST_NAME {
        tags.comment(key, node.span);
        return keep_as("Comments", node, tags);
    }
    keep_as(&tag_name(key), node, tags);
}

fn keep_as(name: &str, node: &Node, tags: &mut Tags) {
    if let Some(date) = matches!(name, "Date" | "SourceDate").then(|| date(node)).flatten() {
        return tags.add(if tags.has("Date") { "OtherDate" } else { "Date" }, &date, node.span);
    }
    match &*node.value {
        Value::Null => {}
        Value::Text(text) if name == "Comments" => tags.comment(&text.text, node.span),
        Value::Text(text) => tags.add(&final_name(name), &text.text, node.span),
        Value::List(items) => items.iter().for_each(|item| keep_as(name, item, tags)),
        Value::Map(pairs) => {
            for (key, value) in pairs {
                match key.text().filter(|key| name.len() + key.text.len() <= LONGEST_NAME) {
                    Some(key) => keep_as(&format!("{name}{}", tag_name(&key.text)), value, tags),
                    None => [key, value].into_iter().for_each(|it| keep_as("Comments", it, tags)),
                }
            }
        }
    }
}

/// A name is repeated for each value under it, so a long one would multiply the entry.
const LONGEST_NAME: usize = 64;

fn final_name(name: &str) -> String {
    match (name, Key::of(name)) {
        ("Authors", _) => "Author".to_owned(),
        ("SourceName", _) => "Source".to_owned(),
        (_, Key::Event | Key::Site | Key::Round) => name.to_owned(),
        (_, Key::Other) if !matches!(name, "Starts" | "Pieces") => name.to_owned(),
        // As a tag it would have a meaning that the key doesn't have.
        _ => format!("Olive{name}"),
    }
}

/// `2009-02` or `{year: 2009, month: 2}` as `2009.02.??`.
fn date(node: &Node) -> Option<String> {
    let mut parts = [None; 3];
    if let Some(text) = node.text() {
        for (index, part) in text.text.trim().split(['-', '.', '/']).enumerate() {
            *parts.get_mut(index)? = Some(part.parse::<u16>().ok()?);
        }
    } else {
        for (key, part) in node.pairs("").ok()? {
            let index = ["year", "month", "day"].iter().position(|name| *name == key.text)?;
            *parts.get_mut(index)? = Some(part.text()?.text.parse().ok()?);
        }
    }
    let [year, month, day] = parts;
    let year = year.filter(|year| (100..10_000).contains(year))?;
    let [month, day] = [month, day].map(|it| it.map_or("??".to_owned(), |it| format!("{it:02}")));
    Some(format!("{year:04}.{month}.{day}"))
}
