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
        let diagnostic = Diagnostic::new(
            Code::DuplicateTag,
            again.span,
            format!("the {name} tag is given twice"),
        )
        .label(if differs {
            format!("the first one says {}", quote(&value))
        } else {
            "with the same value".into()
        })
        .help("remove one of them");
        cap::push(
            out,
            if differs && decides_reading {
                diagnostic.severity(Severity::Error)
            } else {
                diagnostic
            },
        );
    }
}
