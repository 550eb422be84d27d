//! Where one list ends and the next starts: at the heading above White's men.

use das_record::list::{self, SOLUTION};
use das_rules::Color;

use super::{
    men::{find_side, names_square},
    terms::{asks, is_terms},
};
use crate::{Frame, Framer};

/// Cuts a file of lists.
pub(crate) struct Lists;

/// Whether a text has both sides' men, outside any comment of PGN.
pub(crate) fn starts(head: &str) -> bool {
    let has = |color| {
        let mut lines = lines(head).take_while(|(_, line)| !line.contains('{'));
        lines.any(|(_, line)| !line.starts_with([';', '%']) && find_side(line, color).is_some())
    };
    has(Color::White) && has(Color::Black)
}

/// Each line with its offset and its ending.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = text.get(at..).filter(|rest| !rest.is_empty())?;
        let len = rest.find(['\n', '\r']).map_or(rest.len(), |end| {
            end + if rest.get(end..end + 2) == Some("\r\n") { 2 } else { 1 }
        });
        at += len;
        Some((at - len, rest.get(..len)?))
    })
}

fn is_blank((_, line): &(usize, &str)) -> bool {
    line.trim().is_empty()
}

/// The name of the field on a line, such as `Author: Loyd`.
fn field(line: &str) -> Option<&'static str> {
    list::named(line.split([':', '.']).next()?.trim().trim_start_matches('\u{feff}'))
}

/// Where the next entry starts among the lines from one list's first to the next list. A line that
/// could go with either stays, unless the first list has its like in the text `above` it.
fn next_entry(above: &str, between: &[(usize, &str)]) -> Option<usize> {
    let asks_above = lines(above).any(|(_, line)| asks(line));
    let has_fields_above = lines(above).any(|(_, line)| field(line).is_some());
    let heading = heading(between.get(1..)?, asks_above)?;
    let (own, mut rest) = between.split_at(between.partition_point(|it| it.0 < heading));
    if let Some(label) = rest.iter().rposition(|it| field(it.1) == Some(SOLUTION)) {
        return rest.iter().skip(label + 1).find(|it| !names_square(it.1)).map(|it| it.0);
    }
    let mut is_asked = asks_above || own.iter().any(|it| asks(it.1));
    let mut is_attached = !own.last().is_some_and(is_blank);
    while let [(at, line), later @ ..] = rest {
        let stays = match field(line) {
            _ if asks(line) => !is_asked,
            Some(_) => is_attached && !has_fields_above,
            None => is_attached && !asks_above && is_terms(line),
        };
        if !stays {
            return Some(*at);
        }
        (is_asked, is_attached, rest) = (is_asked || asks(line), true, later);
    }
    None
}

/// The earliest start of a heading among the lines between one list's first line and the next one's.
///
/// It is the paragraph that the next list stands in, or else the paragraph before it if that has no
/// play. Without a blank line, it is what follows the last play or stipulation.
fn heading(between: &[(usize, &str)], asks_above: bool) -> Option<usize> {
    let is_prose = |(_, line): &&(usize, &str)| {
        !names_square(line) && !line.contains('*') && (asks_above || !asks(line))
    };
    let own = between.rsplit(is_blank).next().unwrap_or_default();
    let first = if own.len() == between.len() {
        between.iter().rev().take_while(is_prose).last()
    } else if own.is_empty() {
        let paragraphs = between.split(is_blank).skip(1).filter(|it| !it.is_empty());
        paragraphs.last().filter(|it| it.iter().all(|line| is_prose(&line)))?.first()
    } else {
        // A solution may stand directly above the next heading.
        let is_play = |(_, line): &&(usize, &str)| {
            line.trim_start().starts_with(char::is_numeric) && names_square(line)
        };
        own.iter().rev().take_while(|line| !is_play(line)).last()
    };
    first.map(|(at, _)| *at)
}

impl Framer for Lists {
    fn frame(&mut self, text: &str, is_last: bool) -> Option<Frame> {
        let is_list = |line| find_side(line, Color::White).is_some();
        let whole = lines(text).filter(|(at, line)| is_last || at + line.len() < text.len());
        let mut later = whole.skip_while(|(_, line)| !is_list(line));
        let mut between = Vec::from_iter(later.next());
        let above = between.first().and_then(|(at, _)| text.get(..*at)).unwrap_or_default();
        let next = later.find(|&(at, line)| {
            between.push((at, line));
            is_list(line)
        });
        between.pop();
        let len = match next {
            Some((at, _)) => next_entry(above, &between).unwrap_or(at),
            None => is_last.then_some(text.len())?,
        };
        Some(Frame::new(len, super::translate))
    }

    fn skip(&mut self, piece: &str) -> Option<usize> {
        // The list that is passed over starts within its first lines.
        let mut later = lines(piece).skip_while(|(at, _)| *at < crate::Format::HEAD_BYTES);
        later.find(|(_, line)| find_side(line, Color::White).is_some()).map(|(at, _)| at)
    }
}
