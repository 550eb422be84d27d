//! A diagnostic for a person to read: the place, the reason and the mend.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use das_engine::{Excerpt, Located};
use das_formatter::picture;
use das_record::Severity;
use unicode_width::UnicodeWidthChar;

use super::{Item, text::inert};

/// The most columns of a line that are shown.
const WIDTH: usize = 90;

pub(super) fn block(item: &Item<'_>, has_color: bool) -> String {
    let Located { diagnostic, line, column, excerpt, .. } = item.located;
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        _ => Level::NOTE,
    };
    let (path, line) = (inert(&item.file.name), *line as usize);
    let title = level.primary_title(inert(&diagnostic.message)).id(diagnostic.code.name());
    let group = if excerpt.text.is_empty() {
        title.element(Origin::path(&path).line(line).char_column(1))
    } else {
        let (text, place) = clip(excerpt);
        let label = Some(inert(&diagnostic.label)).filter(|label| !label.is_empty());
        let annotation = AnnotationKind::Primary.span(place).label(label);
        title.element(Snippet::source(text).path(&path).line_start(line).annotation(annotation))
    };
    let board = diagnostic
        .board
        .iter()
        .map(|board| picture::text(&board.setup, &board.marked, false).trim_end().to_owned());
    let has_unsafe_fix = diagnostic.fix.as_ref().is_some_and(|fix| !fix.is_safe);
    let offer = (has_unsafe_fix && item.file.is_mendable())
        .then_some("`--fix=unsafe` writes that, and keeps the original in a comment");
    let unnamed = |text: String| Level::NOTE.no_name().message(text);
    let group = group
        .elements(diagnostic.notes.iter().map(|note| Level::NOTE.message(inert(note))))
        .elements(item.helps().map(|help| Level::HELP.message(inert(help))))
        .elements(offer.map(|offer| Level::HELP.message(offer)))
        .elements(item.game_line().map(|game| unnamed(inert(&game))))
        .elements(board.map(|board| unnamed(format!("the position:\n{board}"))));
    let renderer = if has_color { Renderer::styled() } else { Renderer::plain() };
    // The line is clipped already, and escapes may have widened it.
    let mut block = renderer.term_width(WIDTH * 16).render(&[group]) + "\n\n";
    set_column(&mut block, &format!("{path}:{line}:"), *column);
    block
}

/// The renderer counts the column in the clipped line. This puts the file's own after `origin`.
fn set_column(block: &mut String, origin: &str, column: u64) -> Option<()> {
    let (title, rest) = block.split_once('\n')?;
    let (before, after) = rest.split_once(origin)?;
    let start = title.len() + 1 + before.len() + origin.len();
    let digits = after.bytes().take_while(u8::is_ascii_digit).count();
    block.replace_range(start..start + digits, &column.to_string());
    Some(())
}

/// The line around the place, escaped, and the place in it.
fn clip(excerpt: &Excerpt) -> (String, Range<usize>) {
    let Range { start, end } = excerpt.place;
    let [left, marked, right] = [0..start, start..end, end..excerpt.text.len()]
        .map(|range| excerpt.text.get(range).unwrap_or_default().chars().collect::<Vec<_>>());
    let (marked_len, marked_width) = fitting(marked.iter(), WIDTH);
    let room = WIDTH - marked_width;
    let left_room = (room * 2 / 3).max(room - fitting(right.iter(), room).1).max(12);
    let (left_len, left_width) = fitting(left.iter().rev(), left_room);
    let right_room = room.saturating_sub(left_width).max(2);
    let right_len = if marked_len < marked.len() { 0 } else { fitting(right.iter(), right_room).0 };

    let mut text = String::new();
    if excerpt.is_clipped_left || left_len < left.len() {
        text.push('…');
    }
    let mut push = |characters: &mut dyn Iterator<Item = &char>| {
        for &character in characters {
            match character {
                '\t' => text.push('\t'),
                '[' if text.ends_with("##") => text.extend(character.escape_unicode()),
                _ => text.push_str(&inert(character.encode_utf8(&mut [0; 4]))),
            }
        }
        text.len()
    };
    let start = push(&mut left.iter().skip(left.len() - left_len));
    let end = push(&mut marked.iter().take(marked_len));
    push(&mut right.iter().take(right_len));
    if excerpt.is_clipped_right || right_len < right.len() || marked_len < marked.len() {
        text.push('…');
    }
    (text, start..end)
}

/// How many characters fit into so many columns, and how many columns they take.
fn fitting<'a>(characters: impl Iterator<Item = &'a char>, room: usize) -> (usize, usize) {
    let widths = characters.scan(0, |width, character| {
        *width += character.width().unwrap_or(1).max(1);
        Some(*width)
    });
    (1..).zip(widths).take_while(|&(_, width)| width <= room).last().unwrap_or_default()
}
