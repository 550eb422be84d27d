//! `ply-count`

use das_record::{Code, Diagnostic, Key, quote};

use super::Case;

#[inline]
pub(super) fn check(case: &Case<'_>, out: &mut Vec<Diagnostic>) {
    let Some((value, span)) = case.record.value(Key::PlyCount, case.text) else { return };
    let (plies, count) = (case.replayed.line.len(), value.trim());
    let is_cut_short = !case.replayed.is_complete || case.record.has_error();
    if !is_cut_short && !matches!(count, "" | "?") && count.parse() != Ok(plies) {
        let message =
            format!("PlyCount says {}, but the main line's count is {plies}", quote(count));
        out.push(
            Diagnostic::new(Code::PlyCount, span, message)
                .help(format!("write {plies}, unless moves are missing")),
        );
    }
}
