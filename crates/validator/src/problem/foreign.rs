//! Problems that can't even be replayed.

use das_parser::Record;
use das_record::{
    Code, Diagnostic, ImportFault, Key, Severity, Span,
    problem::{Claim, Obstacle},
};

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
        // That is an obstacle of the claim.
        ImportFault::Twin if is_problem => Ok(None),
        _ => Err(Box::new(error)),
    }
}

/// The error that an obstacle leaves a problem unproved.
pub(super) fn obstructed((obstacle, span): &(Obstacle, Span)) -> Diagnostic {
    Diagnostic { help: obstacle.help(), ..unproved(*span, &obstacle.reason()) }
}

/// The warning that keeps a problem with fairy men or conditions from being replayed.
pub(crate) fn unknown_rules(claim: &Claim) -> Option<Diagnostic> {
    let obstacle = claim.obstacles.first().filter(|(obstacle, _)| obstacle.prevents_replay());
    obstacle.map(|obstacle| obstructed(obstacle).severity(Severity::Warning))
}

/// Makes what kept a problem from its replay the one error that says why it is unproved, and
/// gives that reason unless it is a fault of the record.
pub(super) fn blame(claim: &Claim, diagnostics: &mut [Diagnostic]) -> Option<String> {
    let mut reason = None;
    for diagnostic in diagnostics {
        match diagnostic.code {
            Code::Unproved => {
                diagnostic.severity = Severity::Error;
                reason = claim.obstacles.first().map(|(obstacle, _)| obstacle.reason());
            }
            Code::UnsupportedVariant => {
                reason = Some(diagnostic.message.clone());
                *diagnostic = unproved(diagnostic.span, &diagnostic.message);
            }
            Code::BadFen | Code::UnknownVariant | Code::UnknownLanguage | Code::LimitExceeded => {
                diagnostic.notes.push("the problem is unproved".to_owned());
            }
            _ => {}
        }
    }
    reason
}
