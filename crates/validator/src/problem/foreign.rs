//! Problems that can't even be replayed.

use das_parser::Record;
use das_record::{
    Code, Diagnostic, Game, ImportFault, Key,
    problem::{Claim, Obstacle, Unproved, UnprovedKind},
};

use super::proof_game;
use crate::start::Read;

/// The error of a record whose entry could not all be read; `Err` if it must not be replayed.
#[inline]
pub(crate) fn import_fault(
    text: &str,
    record: &Record,
    is_problem: bool,
) -> Read<Option<Diagnostic>> {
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

fn unproved(obstacle: &Obstacle) -> Unproved {
    Unproved::new(obstacle.kind(), obstacle.reason())
}

/// The warning that keeps a problem from being replayed: it has fairy men or conditions, or its
/// moves lead to its diagram.
pub(crate) fn unknown_rules(claim: &Claim, record: &Record) -> Option<Diagnostic> {
    let ends_in_diagram = proof_game::printed(claim, record).is_some();
    let (obstacle, span) =
        claim.obstacles.first().filter(|it| it.0.prevents_replay() || ends_in_diagram)?;
    let warning = unproved(obstacle).diagnostic(*span).warning();
    Some(Diagnostic { help: obstacle.help(), ..warning })
}

/// Gives a problem that the solver can't take the one error that says why, and returns that reason
/// unless it is a fault of the record. `proved` is what is known all the same.
pub(super) fn blame(
    game: &Game,
    claim: &Claim,
    proved: Option<&str>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Unproved> {
    let warnings = diagnostics.extract_if(.., |it| it.code == Code::Unproved).count();
    let (is_obstructed, mut reason) = (game.start.is_some() || warnings > 0, None);
    for diagnostic in diagnostics.iter_mut() {
        match diagnostic.code {
            Code::UnsupportedVariant => {
                let unproved = Unproved::new(UnprovedKind::Fairy, diagnostic.message.clone());
                *diagnostic = unproved.diagnostic(diagnostic.span);
                reason = Some(unproved);
            }
            Code::BadFen | Code::UnknownVariant | Code::UnknownLanguage | Code::LimitExceeded
                if game.start.is_none() =>
            {
                diagnostic.notes.push("the problem is unproved".to_owned());
            }
            _ => {}
        }
    }
    let Some((obstacle, span)) = claim.obstacles.first().filter(|_| is_obstructed) else {
        return reason;
    };
    let proved = Vec::from_iter(proved.map(str::to_owned));
    let unproved = Unproved { proved, ..unproved(obstacle) };
    let help = match unproved.kind {
        kind @ (UnprovedKind::Study | UnprovedKind::Retro) => {
            Some(format!("`--allow unproved:{kind}` lets it pass, and still checks its moves"))
        }
        _ => obstacle.help(),
    };
    diagnostics.push(Diagnostic { help, ..unproved.diagnostic(*span) });
    Some(unproved)
}
