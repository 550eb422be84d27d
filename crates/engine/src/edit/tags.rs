//! A record's tags while they are changed, and the edits that this comes to.

use std::borrow::Cow;

use das_parser::{Record, unescape};
use das_record::{Diagnostic, Key, Span, Tag, escape};

use super::{doubt, movetext, splice::Splice};

pub(super) struct Tags<'a> {
    text: &'a str,
    own: &'a [Tag],
    slots: Vec<Slot<'a>>,
}

struct Slot<'a> {
    /// The record's tag that it stands for, unless it is new.
    origin: Option<&'a Tag>,
    name: &'a str,
    value: Cow<'a, str>,
}

/// Whether a record could be another game or another problem without a tag.
pub(super) fn is_needed(name: &str) -> bool {
    let key = Key::of(name);
    key.governs_moves()
        || matches!(
            key,
            Key::Stipulation | Key::Solutions | Key::Condition | Key::Twin | Key::ImportFault
        )
}

impl Slot<'_> {
    fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    fn spelled(&self) -> String {
        format!("[{} \"{}\"]", self.name, escape(&self.value))
    }
}

impl<'a> Tags<'a> {
    pub(super) fn of(record: &'a Record, text: &'a str) -> Tags<'a> {
        let slot =
            |tag| Slot { origin: Some(tag), name: tag.name.of(text), value: unescape(tag, text) };
        Tags { text, own: &record.tags, slots: record.tags.iter().map(slot).collect() }
    }

    /// The value of the first tag of a name, and its place in the record.
    pub(super) fn get(&self, name: &str) -> Option<(&str, Span)> {
        let slot = self.slots.iter().find(|slot| slot.is(name))?;
        Some((&slot.value, slot.origin.map(|tag| tag.value).unwrap_or_default()))
    }

    /// Each name with its value, to be changed.
    pub(super) fn values_mut(&mut self) -> impl Iterator<Item = (&'a str, &mut Cow<'a, str>)> {
        self.slots.iter_mut().map(|slot| (slot.name, &mut slot.value))
    }

    /// Gives the first tag of a name a value, if there is one.
    pub(super) fn change(&mut self, name: &str, value: &str) {
        if let Some(slot) = self.slots.iter_mut().find(|slot| slot.is(name)) {
            slot.value = value.to_owned().into();
        }
    }

    /// Gives every tag of a name a value, or adds one: in its place if it is one of the seven
    /// standard tags, and otherwise last.
    pub(super) fn set(&mut self, name: &'a str, value: &'a str) {
        self.slots
            .iter_mut()
            .filter(|slot| slot.is(name))
            .for_each(|slot| slot.value = value.into());
        if self.get(name).is_none() {
            let key = Key::of(name);
            let follows = |slot: &Slot<'_>| key <= Key::Result && Key::of(slot.name) > key;
            let at = self.slots.iter().position(follows).unwrap_or(self.slots.len());
            self.slots.insert(at, Slot { origin: None, name, value: value.into() });
        }
    }

    pub(super) fn retain(&mut self, is_kept: impl Fn(&str) -> bool) {
        self.slots.retain(|slot| is_kept(slot.name));
    }

    /// Renames all at once, so that two tags can change names. No value is overwritten.
    pub(super) fn rename(&mut self, names: &'a [(String, String)], doubts: &mut Vec<Diagnostic>) {
        let new_name =
            |slot: &Slot<'_>| Some(names.iter().find(|(old, _)| slot.is(old))?.1.as_str());
        let wanted: Vec<_> = self.slots.iter().map(new_name).collect();
        let mut is_spare = vec![false; wanted.len()];
        for (index, new) in
            wanted.iter().enumerate().filter_map(|(index, new)| Some((index, (*new)?)))
        {
            let is_settled = |other: usize| other < index || wanted[other].is_none();
            let rival =
                (0..wanted.len()).find(|&other| is_settled(other) && self.slots[other].is(new));
            match rival.filter(|_| !self.slots[index].is(new)) {
                None => self.slots[index].name = new,
                Some(rival) if self.slots[rival].value == self.slots[index].value => {
                    is_spare[index] = true
                }
                Some(_) => {
                    let Slot { origin, name, .. } = self.slots[index];
                    let message =
                        format!("the {name} tag is not renamed, since {new} has another value");
                    doubts.push(doubt(origin.map(|tag| tag.span).unwrap_or_default(), message));
                }
            }
        }
        let mut is_spare = is_spare.into_iter();
        self.slots.retain(|_| is_spare.next() == Some(false));
    }

    /// Whether they are exactly these names and values.
    pub(super) fn are<'t>(&self, mut tags: impl Iterator<Item = (&'t str, Cow<'t, str>)>) -> bool {
        let is_next = |slot: &Slot<'_>| {
            tags.next().is_some_and(|(name, value)| name == slot.name && *value == *slot.value)
        };
        self.slots.iter().all(is_next) && tags.next().is_none()
    }

    /// Whether a tag has changed that says how the moves are read.
    pub(super) fn change_reading(&self) -> bool {
        let own = self.own.iter().filter(|tag| tag.key.governs_moves());
        let key = |slot: &Slot<'_>| match slot.origin {
            Some(tag) if tag.name.of(self.text) == slot.name => tag.key,
            _ => Key::of(slot.name),
        };
        let new = self.slots.iter().map(|slot| (key(slot), Cow::Borrowed(&*slot.value)));
        !own.map(|tag| (tag.key, unescape(tag, self.text)))
            .eq(new.filter(|(key, _)| key.governs_moves()))
    }

    pub(super) fn write(&self, record: &Record, splice: &mut Splice<'_>) {
        let mut kept = self.slots.iter().filter_map(|slot| Some((slot.origin?, slot))).peekable();
        let first_kept = kept.peek().map(|(tag, _)| tag.span);
        // If only new tags are left, they take the place of the first old one.
        let vacated = self.own.first().filter(|_| first_kept.is_none() && !self.slots.is_empty());
        for tag in self.own.iter().skip(usize::from(vacated.is_some())) {
            match kept.next_if(|(origin, _)| origin.span == tag.span) {
                Some((_, slot)) => self.write_changed(tag, slot, splice),
                None => splice.remove(tag.span.range()),
            }
        }
        if self.slots.iter().all(|slot| slot.origin.is_some()) {
            return;
        }
        let after_last = self.own.last().and_then(|tag| self.text.get(tag.span.end as usize..));
        let is_one_line = after_last.is_some_and(|rest| {
            !rest.trim_start_matches([' ', '\t']).starts_with(['\r', '\n', ';', '{'])
                && !rest.is_empty()
        });
        let gap = if is_one_line { " " } else { splice.line_break() };
        let Some(first_kept) = first_kept else {
            let all = Vec::from_iter(self.slots.iter().map(Slot::spelled)).join(gap);
            return match vacated {
                Some(tag) => splice.replace(tag.span, all),
                None => splice.insert(movetext::start(record, self.text), all + gap + gap),
            };
        };
        let mut last_end = None;
        for slot in &self.slots {
            match (slot.origin, last_end) {
                (Some(tag), _) => last_end = Some(tag.span.end as usize),
                (None, Some(end)) => splice.insert(end, gap.to_owned() + &slot.spelled()),
                (None, None) => splice.insert(first_kept.start as usize, slot.spelled() + gap),
            }
        }
    }

    fn write_changed(&self, tag: &Tag, slot: &Slot<'_>, splice: &mut Splice<'_>) {
        let is_same_value = slot.value == unescape(tag, self.text);
        let [before, after] = [(tag.name.end, tag.value.start), (tag.value.end, tag.span.end)]
            .map(|(start, end)| Span { start, end }.of(self.text));
        let is_quoted = before.ends_with('"') && after.starts_with('"') && after.ends_with(']');
        if !is_same_value && !is_quoted {
            return splice.replace(tag.span, slot.spelled());
        }
        if slot.name != tag.name.of(self.text) {
            splice.replace(tag.name, slot.name.to_owned());
        }
        if !is_same_value {
            splice.replace(tag.value, escape(&slot.value));
        }
    }
}
