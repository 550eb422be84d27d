//! What the user makes of each code: which diagnostics are reported, and how severely.

use std::{fmt, str::FromStr};

use das_record::{Code, Diagnostic, Severity, Status, problem::UnprovedKind};

use crate::{Facts, Located};

/// What a level is chosen for: a code, or one kind of `unproved`, as in `unproved:study`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subject(Code, Option<UnprovedKind>);

impl FromStr for Subject {
    type Err = String;

    fn from_str(text: &str) -> Result<Subject, String> {
        let Some((code, kind)) = text.split_once(':') else {
            return Ok(Subject(text.parse()?, None));
        };
        match code.parse()? {
            Code::Unproved => Ok(Subject(Code::Unproved, Some(kind.parse()?))),
            _ => Err("only `unproved` has kinds".to_owned()),
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0)?;
        self.1.map_or(Ok(()), |kind| write!(f, ":{kind}"))
    }
}

/// The severities that the user has chosen, the one that counts first. `None` is not reported.
#[derive(Clone, Debug, Default)]
pub struct Levels(Vec<(Subject, Option<Severity>)>);

impl Levels {
    /// Fails if a subject is in two of the lists. A kind outranks its code.
    pub fn new(allow: &[Subject], warn: &[Subject], deny: &[Subject]) -> Result<Levels, String> {
        let mut levels = Vec::new();
        let lists = [(allow, None), (warn, Some(Severity::Warning)), (deny, Some(Severity::Error))];
        for (subjects, level) in lists {
            for &subject in subjects {
                if levels.iter().any(|&(known, earlier)| known == subject && earlier != level) {
                    return Err(format!("`{subject}` can have only one of allow, warn and deny"));
                }
                levels.push((subject, level));
            }
        }
        levels.sort_by_key(|(Subject(_, kind), _)| kind.is_none());
        Ok(Levels(levels))
    }

    /// Lets other levels outrank these.
    pub fn overrule_with(&mut self, others: &Levels) {
        self.0.splice(..0, others.0.iter().copied());
    }

    fn of(&self, code: Code, kind: Option<UnprovedKind>) -> Option<Option<Severity>> {
        let is_meant =
            |Subject(listed, own): Subject| listed == code && (own.is_none() || own == kind);
        self.0.iter().find(|(subject, _)| is_meant(*subject)).map(|&(_, level)| level)
    }

    /// Whether a code is not to be reported.
    pub(crate) fn allows(&self, code: Code) -> bool {
        self.of(code, None) == Some(None)
    }

    /// Whether a diagnostic is not to be reported, for its code or its kind.
    pub fn hides(&self, diagnostic: &Diagnostic) -> bool {
        self.of(diagnostic.code, diagnostic.kind) == Some(None)
    }

    /// Gives a part's diagnostics their severities, and drops those that are allowed, or that
    /// `is_accepted` by their index. The status follows: a record whose error is hidden is valid
    /// only if it was checked to its end.
    pub fn weigh(
        &self,
        facts: &mut Facts,
        diagnostics: &mut Vec<Located>,
        mut is_accepted: impl FnMut(usize, &Located) -> bool,
    ) {
        let (mut keeps_error, mut hides_gap, mut indices) = (false, false, 0..);
        diagnostics.retain_mut(|located| {
            let (index, code, own) = (indices.next().unwrap_or(0), located.code, located.severity);
            let severity = self.of(code, located.kind).unwrap_or(Some(own));
            let severity = severity
                .filter(|&severity| severity == Severity::Note || !is_accepted(index, located));
            if own == Severity::Error {
                keeps_error |= severity == Some(own);
                hides_gap |= severity != Some(own) && !follows_whole_check(code);
            }
            located.diagnostic.severity = severity.unwrap_or(own);
            severity.is_some()
        });
        if facts.is_record() && hides_gap {
            facts.status = Status::NotChecked;
        } else if facts.status == Status::Invalid && !keeps_error && !hides_gap {
            facts.status = Status::Valid;
        }
    }
}

/// Whether an error is found by checking a record to its end. Any other leaves some of it unchecked.
fn follows_whole_check(code: Code) -> bool {
    use Code::*;
    matches!(
        code,
        WrongWinner
            | Cook
            | NoSolution
            | ShortSolution
            | SolutionCount
            | WrongKey
            | FailedLine
            | FalseTry
            | FalseRefutation
            | Dual
    )
}
