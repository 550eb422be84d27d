//! Problems that can't even be replayed.

use das_parser::{Record, unescape};
use das_record::{Code, Diagnostic, ImportFault, Key, Severity, Tag, quote};
use das_rules::Role;

use super::unproved;

/// The error of a record whose entry could not all be read; `Err` if it must not be replayed.
#[inline]
pub(crate) fn import_fault(
    text: &str,
    record: &Record,
    is_problem: bool,
) -> Result<Option<Diagnostic>, Box<Diagnostic>> {
    let tags = [Key::ImportFault, Key::Condition].into_iter().filter_map(|key| record.tag(key));
    let mut faults =
        tags.filter_map(|tag| Some((ImportFault::of(tag.key, tag.value.of(text))?, tag)));
    let Some((fault, tag)) = faults.next() else { return Ok(None) };
    let error = Diagnostic::new(Code::BadImport, tag.span, "this record was converted from a faulty entry")
        .help("mend the entry, whose text is kept as a comment, and convert it again; or mend the record, and remove this tag");
    match fault {
        ImportFault::Part => Ok(Some(error)),
        ImportFault::Twin if is_problem => {
            let warning = unproved(tag.value, "a part of its entry could not be read");
            Err(Box::new(warning.severity(Severity::Warning)))
        }
        _ => Err(Box::new(error)),
    }
}

/// The warning that keeps a problem with fairy men or conditions from being replayed.
pub(crate) fn unknown_rules(text: &str, record: &Record) -> Option<Diagnostic> {
    let is_condition = |tag: &&Tag| {
        let name = tag.name.of(text).to_ascii_lowercase();
        tag.key == Key::Condition
            || matches!(name.as_str(), "conditions" | "fairy")
            || matches!(name.as_str(), "option" | "options") && names_condition(tag.value.of(text))
    };
    let mut conditions =
        record.tags.iter().filter(is_condition).map(|tag| (unescape(tag, text), tag.value));
    let diagnostic = match conditions.find(|(value, _)| !matches!(value.trim(), "" | "-")) {
        Some((condition, span)) => {
            unproved(span, &format!("the rules of {} are not built in", quote(&condition)))
        }
        None => {
            let (fen, span) = record.value(Key::Fen, text)?;
            let letter = fairy_letter(&fen)?;
            let reason = format!("its FEN has `{letter}`, a man whose rules are not built in");
            let help =
                letter.eq_ignore_ascii_case(&'s').then(|| "in a FEN the Knight is `N`".into());
            Diagnostic { help, ..unproved(span, &reason) }
        }
    };
    Some(diagnostic.severity(Severity::Warning))
}

/// Olive keeps conditions among its options, and so may a record that was copied from it.
fn names_condition(options: &str) -> bool {
    const COMMONEST: [&str; 16] = [
        "circe",
        "madrasi",
        "isardam",
        "andernach",
        "maximummer",
        "minimummer",
        "take&make",
        "koeko",
        "patrol",
        "sentinelles",
        "einstein",
        "annan",
        "masand",
        "grid",
        "monochrom",
        "transmut",
    ];
    let options = options.to_lowercase();
    COMMONEST.iter().any(|condition| options.contains(condition))
}

fn fairy_letter(fen: &str) -> Option<char> {
    let board = fen.split_whitespace().next()?;
    let mut letters = board.chars().filter(char::is_ascii_alphabetic);
    match board.split('/').count() {
        8 => letters.find(|letter| !"KQRBNP".contains(letter.to_ascii_uppercase())),
        10 => letters.find(|&letter| Role::from_letter(letter).is_none()),
        _ => None,
    }
}

/// Makes what kept a problem from its replay the one error that says why it is unproved.
pub(super) fn blame(diagnostics: &mut [Diagnostic]) {
    for diagnostic in diagnostics {
        match diagnostic.code {
            Code::Unproved => diagnostic.severity = Severity::Error,
            Code::UnsupportedVariant => {
                *diagnostic = unproved(diagnostic.span, &diagnostic.message)
            }
            Code::BadFen | Code::UnknownVariant | Code::UnknownLanguage | Code::LimitExceeded => {
                diagnostic.notes.push("the problem is unproved".to_owned());
            }
            _ => {}
        }
    }
}
