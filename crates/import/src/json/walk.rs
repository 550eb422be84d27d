//! A record's tree in reading order.

use das_record::{
    ItemKind, Outcome,
    json::{Move, Note, Record, Text},
};

/// One thing in a line.
#[derive(Clone, Copy)]
pub(super) enum Part<'a> {
    Move(&'a Move<'a>),
    /// Anything else, with its text if it has one.
    Other(ItemKind, Option<&'a Text<'a>>),
}

/// The moves, the notes before and after them, and all within those.
pub(super) fn line<'a>(record: &'a Record<'a>) -> Result<Vec<Part<'a>>, &'static str> {
    let (intro, moves) = (&*record.intro, record.moves.as_deref().unwrap_or_default());
    let (mut parts, mut open) = (Vec::with_capacity(moves.len()), vec![(intro, moves)]);
    while let Some((notes, moves)) = open.last_mut() {
        if let Some(note) = notes.split_off_first() {
            parts.push(part(note)?);
            open.extend(note.variation.as_ref().map(|line| (&*line.intro, &*line.moves)));
        } else if let Some(next) = moves.split_off_first() {
            parts.push(Part::Move(next));
            *notes = &next.notes;
        } else {
            open.pop();
            parts.extend(open.last().map(|_| Part::Other(ItemKind::Close, None)));
        }
    }
    Ok(parts)
}

pub(super) fn part<'a>(note: &'a Note<'a>) -> Result<Part<'a>, &'static str> {
    let Note { comment, line_comment, escape, text, nag, variation, result } = note;
    let with_text =
        |kind, text: &'a Option<Text<'a>>| text.as_ref().map(|text| Part::Other(kind, Some(text)));
    let kinds = [
        with_text(ItemKind::Comment, comment),
        with_text(ItemKind::LineComment, line_comment),
        with_text(ItemKind::Escape, escape),
        with_text(ItemKind::Prose, text),
        nag.map(|nag| Part::Other(ItemKind::Nag(nag), None)),
        variation.as_ref().map(|_| Part::Other(ItemKind::Open, None)),
        outcome(result.as_deref())?.map(|outcome| Part::Other(ItemKind::Result(outcome), None)),
    ];
    let mut given = kinds.into_iter().flatten();
    given.next().filter(|_| given.next().is_none()).ok_or("a note must have exactly one key")
}

pub(super) fn outcome(result: Option<&str>) -> Result<Option<Outcome>, &'static str> {
    let message = "`result` must be \"1-0\", \"0-1\", \"1/2-1/2\" or \"*\"";
    result.map(|result| Outcome::from_standard(result).ok_or(message)).transpose()
}

/// All the tags in their order, repeated ones too.
pub(super) fn tags<'a>(record: &'a Record<'a>) -> Vec<(&'a Text<'a>, &'a Text<'a>)> {
    let firsts = record.tags.iter().flat_map(|tags| &tags.0);
    let mut tags: Vec<_> = firsts.map(|(name, value)| (name, value)).collect();
    let mut openers = Vec::new();
    for (index, tag) in record.repeated_tags.iter().enumerate() {
        // The first tag of a name decides, so it stays first even if the keys were sorted.
        let first = tags.iter().position(|(name, _)| name.eq_ignore_ascii_case(&tag.name));
        let at = tag.at.clamp(first.map_or(0, |first| first + 1), tags.len());
        // With other doubled tags after it, this one would start a record.
        let is_opener = first == Some(0) || tag.name.eq_ignore_ascii_case("Event");
        let has_later = index + 1 < record.repeated_tags.len();
        if is_opener && has_later && first.is_some_and(|first| at > first + 1) {
            openers.push((&tag.name, &tag.value));
        } else {
            tags.insert(at, (&tag.name, &tag.value));
        }
    }
    tags.append(&mut openers);
    tags
}
