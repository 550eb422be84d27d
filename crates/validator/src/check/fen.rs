//! `odd-fen` and `unreachable-position`

use das_record::{Code, Diagnostic, Key, quote};
use das_rules::Oddity;

use super::Case;

#[inline]
pub(crate) fn check(case: &Case<'_>, oddities: &[Oddity], out: &mut Vec<Diagnostic>) {
    let fen = case.record.value(Key::Fen, case.text).filter(|(fen, _)| !fen.trim().is_empty());
    if let Some((setup, span)) = case.record.value(Key::SetUp, case.text) {
        let fault = match (setup.trim(), &fen) {
            ("1", Some(_)) | ("0" | "", None) => None,
            (_, Some(_)) => Some(("there is a FEN", "the FEN is used", "write `[SetUp \"1\"]`")),
            (_, None) => {
                Some(("there is no FEN", "the usual start is used", "add the FEN, or remove SetUp"))
            }
        };
        out.extend(fault.map(|(fact, label, help)| {
            Diagnostic::new(Code::OddFen, span, format!("SetUp says {}, but {fact}", quote(&setup)))
                .label(label)
                .help(help)
        }));
    }
    let Some((_, span)) = fen else { return };
    for oddity in oddities {
        out.push(if oddity.is_unreachable() {
            let message = format!("no game can reach this position: {oddity}");
            Diagnostic::new(Code::UnreachablePosition, span, message)
        } else {
            Diagnostic::new(Code::OddFen, span, format!("in the FEN, {oddity}"))
                .help(format!("write `{}`", case.reading.start.fen()))
        });
    }
}
