//! One YAML document as a tree whose size is in proportion to its text.

use std::{collections::HashMap, rc::Rc};

use das_record::{Code, Diagnostic, Span};
use saphyr_parser::{Event, Marker, Parser};

use super::{prose::Prose, scalar};
use crate::{
    problem::{Read, fault},
    tags::Tags,
    translated::trimmed_span,
    unquoted::Unquoted,
};

/// Real entries nest three deep.
const DEEPEST: usize = 32;
/// The YAML reader may hold a token for each sign before it gives an event.
const MOST_SIGNS: usize = 250_000;
/// What a value weighs besides its text.
const VALUE_WEIGHT: usize = 8;

/// A value and its place.
#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    pub span: Span,
    pub value: Rc<Value>,
    /// Its size with the aliases spelled out.
    weight: usize,
    /// How deep it nests, likewise.
    height: usize,
}

#[derive(Debug, Default)]
pub(super) enum Value {
    #[default]
    Null,
    Text(Unquoted),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

impl Node {
    pub fn text(&self) -> Option<&Unquoted> {
        match &*self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// A list's items. Another value stands for a list of itself alone.
    pub fn items(&self) -> &[Node] {
        match &*self.value {
            Value::Null => &[],
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// A map's keys and values; `example` shows what belongs here if it is no map.
    pub fn pairs(&self, example: &str) -> Read<Vec<(&Unquoted, &Node)>> {
        let wrong = |span| fault(span, "keys and values belong here", &format!("write {example}"));
        match &*self.value {
            Value::Null => Ok(Vec::new()),
            Value::List(items) if items.is_empty() => Ok(Vec::new()),
            Value::Map(pairs) => pairs
                .iter()
                .map(|(key, value)| Ok((key.text().ok_or_else(|| wrong(key.span))?, value)))
                .collect(),
            _ => Err(wrong(self.span)),
        }
    }
}

/// A list or a map that is being read.
struct Open {
    start: usize,
    anchor: usize,
    items: Vec<Node>,
}

/// Turns the reader's lines and columns into offsets, going forward only.
struct Places<'a> {
    text: &'a str,
    at: usize,
    line_and_column: (usize, usize),
}

impl Places<'_> {
    fn offset(&mut self, marker: Marker) -> usize {
        let mut letters = self.text.get(self.at..).unwrap_or_default().chars().peekable();
        while self.line_and_column < (marker.line(), marker.col()) {
            let Some(letter) = letters.next() else { break };
            let (line, column) = self.line_and_column;
            let ends_line = letter == '\n' || letter == '\r' && letters.peek() != Some(&'\n');
            self.line_and_column = if ends_line { (line + 1, 0) } else { (line, column + 1) };
            self.at += letter.len_utf8();
        }
        self.at
    }
}

fn past_limit(span: Span, what: &str) -> Box<Diagnostic> {
    Box::new(Diagnostic::new(Code::LimitExceeded, span, format!("the entry's {what}")))
}

/// Reads a document, and keeps its comments.
pub(super) fn read(text: &str, tags: &mut Tags) -> Read<Node> {
    if text.bytes().filter(u8::is_ascii_punctuation).count() > MOST_SIGNS {
        let what = format!("punctuation marks are more than {MOST_SIGNS}");
        return Err(past_limit(trimmed_span(text), &what));
    }
    let mut places = Places { text, at: 0, line_and_column: (1, 0) };
    let (mut open, mut anchors) = (Vec::<Open>::new(), HashMap::<usize, Node>::new());
    let (mut root, mut read_to, mut aliased) = (None, 0, 0);
    let prose = Prose::of(text);
    for event in Parser::new_from_str(&prose.masked) {
        let (event, place) = event.map_err(|error| {
            let at = places.offset(*error.marker()).min(text.trim_end().len());
            let message = format!("this is not YAML: {}", error.info());
            fault(Span::new(at, at), message, "check the indentation, quotes and brackets")
        })?;
        let start = places.offset(place.start);
        let here = Span::new(start, start);
        let (node, anchor) = match event {
            Event::Scalar(value, style, anchor, _) => {
                let raw = Span::new(start, places.offset(place.end));
                let unquoted = scalar::unquoted(prose.unmask(&value), style, raw, text);
                keep_comments(text, Span::new(read_to, start), tags);
                read_to = read_to.max(unquoted.span.end as usize);
                let (span, weight) = (unquoted.span, VALUE_WEIGHT + unquoted.text.len());
                let is_null = scalar::is_null(&unquoted.text, style);
                let value = Rc::new(if is_null { Value::Null } else { Value::Text(unquoted) });
                (Node { span, value, weight, height: 0 }, anchor)
            }
            Event::Alias(anchor) => {
                let circular = || fault(here, "this alias is inside its own value", "remove it");
                let node = anchors.get(&anchor).cloned().ok_or_else(circular)?;
                aliased += node.weight;
                if aliased > 4 * text.len() {
                    return Err(past_limit(here, "aliases stand for more than 4 times its text"));
                }
                (node, 0)
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push(Open { start, anchor, items: Vec::new() });
                within_depth(open.len(), here)?;
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some(list) = open.pop() else { continue };
                let anchor = list.anchor;
                (list.close(event == Event::MappingEnd), anchor)
            }
            _ => continue,
        };
        within_depth(node.height, here)?;
        if anchor != 0 {
            anchors.insert(anchor, node.clone());
        }
        match open.last_mut() {
            Some(list) => list.items.push(node),
            None if root.is_none() => root = Some(node),
            None => {
                return Err(fault(node.span, "another entry starts here", "put `---` above it"));
            }
        }
    }
    keep_comments(text, Span::new(read_to, text.len()), tags);
    Ok(root.unwrap_or_default())
}

fn within_depth(depth: usize, span: Span) -> Read {
    if depth > DEEPEST {
        return Err(past_limit(span, &format!("values nest more than {DEEPEST} deep")));
    }
    Ok(())
}

/// Between two strings, whatever follows a `#` is a comment.
fn keep_comments(text: &str, gap: Span, tags: &mut Tags) {
    for (_, comment) in gap.of(text).lines().filter_map(|line| line.split_once('#')) {
        tags.comment(comment, gap);
    }
}

impl Open {
    fn close(self, is_map: bool) -> Node {
        let Open { start, items, .. } = self;
        let end = items.last().map_or(start, |last| start.max(last.span.end as usize));
        let weight = VALUE_WEIGHT + items.iter().map(|item| item.weight).sum::<usize>();
        let height = 1 + items.iter().map(|item| item.height).max().unwrap_or(0);
        let value = if is_map {
            let mut items = items.into_iter();
            Value::Map(std::iter::from_fn(|| items.next().zip(items.next())).collect())
        } else {
            Value::List(items)
        };
        Node { span: Span::new(start, end), value: Rc::new(value), weight, height }
    }
}
