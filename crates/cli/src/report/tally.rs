//! What a run has counted.

use std::{collections::BTreeMap, fmt};

use das_engine::{Facts, Located, Part};
use das_record::{Code, Diagnostic, Severity, Status, Verdict};

use super::text::{counted, grouped};

/// The numbers of the summary.
#[derive(Default)]
pub struct Tally {
    pub records: u64,
    moves: u64,
    errors: u64,
    warnings: u64,
    not_checked: u64,
    sound: u64,
    unsound: u64,
    unproved: u64,
    /// The files that were passed over.
    pub skipped: u64,
    /// The diagnostics that `--fix` would mend.
    pub fixable: u64,
    /// The diagnostics that `--fix` has mended, if it was asked to.
    pub fixed: Option<u64>,
    /// The diagnostics that a baseline has accepted.
    pub accepted: u64,
}

impl Tally {
    pub fn has_problems(&self) -> bool {
        self.sound + self.unsound + self.unproved > 0
    }

    /// Counts a part, and says whether it was checked. It was not if the errors that stopped its
    /// replay are no longer among its diagnostics.
    #[inline]
    pub(super) fn part(&mut self, facts: &Facts, diagnostics: &[Located]) -> bool {
        self.records += u64::from(facts.is_record());
        self.moves += u64::from(facts.moves);
        match facts.verdict {
            None => {}
            Some(Verdict::Sound) => self.sound += 1,
            Some(Verdict::Unsound) => self.unsound += 1,
            Some(_) => self.unproved += 1,
        }
        let errors_before = self.errors;
        for Located { diagnostic, .. } in diagnostics {
            self.errors += u64::from(diagnostic.severity == Severity::Error);
            self.warnings += u64::from(diagnostic.severity == Severity::Warning);
        }
        let is_checked = match facts.status {
            Status::Valid => true,
            Status::Invalid if facts.part == (Part::Oversize { is_first: false }) => true,
            Status::Invalid => self.errors > errors_before,
            _ => !facts.is_record(),
        };
        self.not_checked += u64::from(!is_checked);
        is_checked
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = vec![
            counted(self.records, "record"),
            counted(self.moves, "move"),
            counted(self.errors, "error"),
            counted(self.warnings, "warning"),
            format!("{} not checked", grouped(self.not_checked)),
        ];
        parts.extend(self.fixed.map(|fixed| format!("{} fixed", grouped(fixed))));
        if self.accepted > 0 {
            parts.push(format!("{} in the baseline", grouped(self.accepted)));
        }
        if self.skipped > 0 {
            parts.push(format!("{} skipped", counted(self.skipped, "file")));
        }
        f.write_str(&parts.join(", "))?;
        if self.has_problems() {
            let [sound, unsound, unproved] = [self.sound, self.unsound, self.unproved].map(grouped);
            write!(f, "; {sound} sound, {unsound} unsound, {unproved} unproved")?;
        }
        Ok(())
    }
}

/// Lets the first few diagnostics of each code be shown, and counts the rest.
pub(super) struct Limit {
    /// From this severity up, all are shown.
    exempt: Option<Severity>,
    seen: BTreeMap<(Severity, Code), u64>,
}

impl Limit {
    const FIRST_FEW: u64 = 5;

    pub(super) fn below(exempt: Option<Severity>) -> Limit {
        Limit { exempt, seen: BTreeMap::new() }
    }

    pub(super) fn is_set(&self) -> bool {
        self.exempt != Some(Severity::Note)
    }

    pub(super) fn admits(&mut self, diagnostic: &Diagnostic) -> bool {
        if self.exempt.is_some_and(|exempt| diagnostic.severity >= exempt) {
            return true;
        }
        let seen = self.seen.entry((diagnostic.severity, diagnostic.code)).or_default();
        *seen += 1;
        *seen <= Limit::FIRST_FEW
    }

    /// The lines that count what was not shown, and name the `way` to see it.
    pub(super) fn rest(&self, way: &str) -> String {
        let over = self.seen.iter().rev().filter(|&(_, &seen)| seen > Limit::FIRST_FEW);
        let lines: Vec<String> = over
            .map(|(&(severity, code), seen)| {
                let noun = format!("more {code} {}", severity.name());
                format!("  {}\n", counted(seen - Limit::FIRST_FEW, &noun))
            })
            .collect();
        match lines.is_empty() {
            true => String::new(),
            false => format!("Not shown, but listed by {way}:\n{}", lines.concat()),
        }
    }
}
