//! Words and numbers in reports.

use crate::terminal;

/// A record's text as one inert line. GitHub's runners obey `##[…]` anywhere in a log.
pub(super) fn inert(text: &str) -> String {
    terminal::escape(text).replace("##[", "##\\u{5b}")
}

/// `games.pgn, record 3`. A solution that is pasted back is known by this heading.
pub fn record_name(file: &str, number: Option<u64>) -> String {
    format!("{file}, record {}", number.unwrap_or_default())
}

/// `1,234,567`
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 record` or `2 records`
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}
