//! `duplicate-tag`

use das_parser::{Record, unescape};
use das_record::{Code, Diagnostic, Key, Severity, Tag, cap, quote};

pub(super) fn check(text: &str, record: &Record, out: &mut Vec<Diagnostic>) {
    let name = |tag: &Tag| text.as_bytes().get(tag.name.range()).unwrap_or_default();
    let repeats = record.tags.iter().enumerate().filter_map(|(index, tag)| {
        let is_same = |earlier: &&Tag| {
            earlier.key == tag.key && name(earlier).eq_ignore_ascii_case(name(tag))
        };
        Some((record.tags.iter().take(index).find(is_same)?, tag))
    });
    for (first, again) in repeats {
        let (value, name) = (unescape(first, text), again.name.of(text));
        let differs = value != unescape(again, text);
        let decides_reading =
            matches!(again.key, Key::Fen | Key::Variant | Key::PieceLetters | Key::Stipulation)
                || again.key == Key::Rulings && value.contains('=');
        let label = match differs {
            true => format!("the first one says {}", quote(&value)),
            false => "with the same value".to_owned(),
        };
        let severity = if differs && decides_reading { Severity::Error } else { Severity::Warning };
        let message = format!("the {name} tag is given twice");
        let twice = Diagnostic::new(Code::DuplicateTag, again.span, message).severity(severity);
        cap::push(out, twice.label(label).help("remove one of them"));
    }
}
