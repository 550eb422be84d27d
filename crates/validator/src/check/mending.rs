//! All the safe fixes of a record, in one replay that keeps none of them.

use das_record::{Code, Fix};

use super::{Case, marks};
use crate::{
    notice::{About, Notice},
    replay::{Replayed, Sink, replay},
};

struct Fixes<'a, F> {
    case: &'a Case<'a>,
    visit: F,
}

impl<F: FnMut(Code, Fix)> Sink for Fixes<'_, F> {
    fn notice(&mut self, notice: &Notice) {
        let diagnostic = match &notice.about {
            About::CaptureMark(notated) => marks::capture(self.case, notice, notated),
            About::MissingSuffix(notated) => marks::suffix(self.case, notice, notated),
            About::CheckMark(mark, ruling) => marks::check(self.case, notice, *mark, *ruling),
            _ => return,
        };
        if let Some(fix) = diagnostic.fix.filter(|fix| fix.is_safe) {
            (self.visit)(diagnostic.code, fix);
        }
    }
}

pub(crate) fn each_fix(case: &Case<'_>, visit: impl FnMut(Code, Fix)) {
    replay(case.record, case.reading, &mut Fixes { case, visit }, &mut Replayed::default());
}
