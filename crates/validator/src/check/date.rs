//! `bad-date`

use das_parser::Record;
use das_record::{Code, Diagnostic, Key, quote};

#[inline]
pub(super) fn check(text: &str, record: &Record, out: &mut Vec<Diagnostic>) {
    for key in [Key::Date, Key::EventDate, Key::UtcDate] {
        let Some(tag) = record.tag(key) else { continue };
        let date = tag.value.of(text);
        if let Some(fault) = Some(date).filter(|date| !is_plainly_possible(date)).and_then(fault) {
            let message = format!("the date {} does not exist: {fault}", quote(date));
            out.push(
                Diagnostic::new(Code::BadDate, tag.value, message)
                    .help("write `YYYY.MM.DD`, with `??` for what is not known"),
            );
        }
    }
}

/// The standard form with a day that every month has.
#[inline]
fn is_plainly_possible(date: &str) -> bool {
    let [_, _, _, _, b'.', month_tens, month, b'.', day_tens, day] = *date.as_bytes() else {
        return false;
    };
    let within = |digits: [u8; 2], last: &[u8; 2]| {
        let digits = u16::from_be_bytes(digits);
        (u16::from_be_bytes(*b"01")..=u16::from_be_bytes(*last)).contains(&digits)
            | (digits == u16::from_be_bytes(*b"??"))
    };
    within([month_tens, month], b"12") & within([day_tens, day], b"28")
}

/// Why a date does not exist. Dates in other orders are judged by their kindest reading;
/// other text is left alone.
pub fn fault(date: &str) -> Option<String> {
    let mut parts = date.trim().split(['.', '-', '/']);
    let (first, second, third) = (parts.next()?, parts.next()?, parts.next().unwrap_or("??"));
    match (first.len(), third.len()) {
        (4, _) => fault_of(first, second, third),
        (_, 4) => fault_of(third, first, second).and(fault_of(third, second, first)),
        _ => None,
    }
}

fn fault_of(year: &str, month: &str, day: &str) -> Option<String> {
    let [year, month, day] = [year, month, day].map(|part| part.parse::<u32>().ok());
    let is_leap = year.is_none_or(|year| {
        year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400))
    });
    let days = match month {
        Some(month @ (0 | 13..)) => return Some(format!("there is no month {month}")),
        Some(2) => 28 + u32::from(is_leap),
        Some(4 | 6 | 9 | 11) => 30,
        _ => 31,
    };
    day.filter(|day| !(1..=days).contains(day)).map(|day| format!("that month has no day {day}"))
}
