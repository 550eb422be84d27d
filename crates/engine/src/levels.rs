//! What the user makes of each code: which diagnostics are reported, and how severely.

use das_record::{Code, Severity, Status};

use crate::{Facts, Located};

/// The severities that the user has chosen, the one that counts first. `None` is not reported.
#[derive(Clone, Debug, Default)]
pub struct Levels(Vec<(Code, Option<Severity>)>);

impl Levels {
    /// Fails if a code is in two of the lists.
    pub fn new(allow: &[Code], warn: &[Code], deny: &[Code]) -> Result<Levels, String> {
        let mut levels = Levels::default();
        let lists = [(allow, None), (warn, Some(Severity::Warning)), (deny, Some(Severity::Error))];
        for (codes, level) in lists {
            for &code in codes {
                if levels.of(code).is_some_and(|earlier| earlier != level) {
                    return Err(format!("`{code}` can have only one of allow, warn and deny"));
                }
                levels.0.push((code, level));
            }
        }
        Ok(levels)
    }

    /// Lets other levels outrank these.
    pub fn overrule_with(&mut self, others: &Levels) {
        self.0.splice(..0, others.0.iter().copied());
    }

    fn of(&self, code: Code) -> Option<Option<Severity>> {
        self.0.iter().find(|(listed, _)| *listed == code).map(|&(_, level)| level)
    }

    /// Whether a code is not to be reported.
    pub fn allows(&self, code: Code) -> bool {
        self.of(code) == Some(None)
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
            let severity = self.of(code).unwrap_or(Some(own));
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
