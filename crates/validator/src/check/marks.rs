//! `capture-mark`, `missing-suffix` and `check-mark`, each with the smallest edit that mends it.

use das_parser::{Flags, Kind, Marked};
use das_record::{Code, Diagnostic, Edit, Fix, Glyph, Span};
use das_rules::{Kind as MoveKind, Mark, Notated, Role, Written};

use super::Case;
use crate::{notice::Notice, suggest::respell};

/// Offsets in a written move.
struct Parts<'a> {
    word: &'a str,
    start: usize,
}

impl Parts<'_> {
    fn of<'a>(case: &Case<'a>, notice: &Notice) -> Parts<'a> {
        let span = case.token(notice.token).span;
        Parts { word: span.of(case.text), start: span.start as usize }
    }

    fn previous(&self, at: usize) -> Option<usize> {
        self.word.get(..at)?.char_indices().next_back().map(|(at, _)| at)
    }

    fn target_end(&self) -> Option<usize> {
        self.word.rfind(|digit: char| digit.is_ascii_digit()).map(|at| at + 1)
    }

    fn target_start(&self) -> Option<usize> {
        let square = self.word.get(..self.target_end()?)?;
        self.previous(square.trim_end_matches(|digit: char| digit.is_ascii_digit()).len())
    }

    fn fix(&self, from: usize, to: usize, text: &str) -> Fix {
        let span = Span::new(self.start + from, self.start + to);
        Fix { is_safe: true, edits: vec![Edit { span, text: text.to_owned() }] }
    }
}

fn spelled(case: &Case<'_>, notated: &Notated) -> String {
    notated.spelled(case.reading.alphabet.language.letters())
}

fn write(case: &Case<'_>, notated: &Notated) -> String {
    format!("write {}", spelled(case, notated))
}

/// Respells a move whose mark only a ruling makes wrong. The mark shows which rules its writer had
/// in mind, so it is kept in a comment.
fn unsafe_fix(case: &Case<'_>, notice: &Notice, text: &str) -> Option<Fix> {
    let edits = respell(case, notice.token, text)?;
    Some(Fix { is_safe: false, edits: edits.into() })
}

pub(super) fn capture(case: &Case<'_>, notice: &Notice, notated: &Notated) -> Diagnostic {
    let flags = case.token(notice.token).kind.flags();
    let is_false_ep = flags.has(Flags::EN_PASSANT) && notated.raw.kind != MoveKind::EnPassant;
    let fault = match notated.captured {
        _ if is_false_ep => "is marked `e.p.`, but does not take en passant",
        Some(man) => &format!("takes the {}, but has no `x`", man.role()),
        None => "is marked as a capture, but takes nothing",
    };
    let fix = match may_mean_capture(case, notice, notated) {
        true => unsafe_fix(case, notice, &spelled(case, notated)),
        false => capture_fix(case, notice, notated).filter(|_| !is_false_ep),
    };
    let notes = Vec::from_iter(notated.ruling_on_capture().map(str::to_owned));
    let diagnostic = case.about(notice, Code::CaptureMark, fault).help(write(case, notated));
    Diagnostic { fix, notes, ..diagnostic }
}

/// Whether a boarding is written as the capture of the Ship, which only a ruling forbids.
fn may_mean_capture(case: &Case<'_>, notice: &Notice, notated: &Notated) -> bool {
    matches!(case.token(notice.token).kind, Kind::Move(spelled)
        if spelled.flags.has(Flags::CAPTURE) && spelled.last == Glyph::NONE && notated.seizes_ship())
}

fn capture_fix(case: &Case<'_>, notice: &Notice, notated: &Notated) -> Option<Fix> {
    let Kind::Move(spelled) = case.token(notice.token).kind else { return None };
    let parts = Parts::of(case, notice);
    let target = parts.target_start()?;
    if notated.captured.is_some() {
        let from = if spelled.flags.has(Flags::DASH) { parts.previous(target)? } else { target };
        return Some(parts.fix(from, target, "x"));
    }
    if let Some(late) = parts.word.rfind(':').filter(|&colon| colon > target) {
        return Some(parts.fix(late, late + 1, ""));
    }
    let sign = parts.previous(target)?;
    Some(match (spelled.from_file, spelled.from_rank) {
        (_, Written::ANY) if notated.raw.role == Role::Pawn => parts.fix(0, target, ""),
        (Written::ANY, _) | (_, Written::ANY) => parts.fix(sign, target, ""),
        _ => parts.fix(sign, target, "-"),
    })
}

pub(super) fn suffix(case: &Case<'_>, notice: &Notice, notated: &Notated) -> Diagnostic {
    let pair = notated.pair.unwrap_or(Role::Transport);
    let letter = case.reading.alphabet.language.letters()[pair as usize];
    let parts = Parts::of(case, notice);
    let diagnostic = case
        .about(notice, Code::MissingSuffix, &format!("boards a Ship, but has no {letter}"))
        .label(format!("it forms a {pair} on {}", notated.to))
        .note("a boarding carries the letter of the pair that it forms (rule N3)")
        .help(write(case, notated));
    let is_doubtful = may_mean_capture(case, notice, notated);
    let fix = match is_doubtful {
        true => unsafe_fix(case, notice, &spelled(case, notated)),
        false => parts.target_end().map(|end| parts.fix(end, end, letter)),
    };
    let ruling = notated.ruling_on_capture().filter(|_| is_doubtful);
    Diagnostic { fix, ..ruling.into_iter().fold(diagnostic, Diagnostic::note) }
}

pub(super) fn check(
    case: &Case<'_>,
    notice: &Notice,
    actual: Mark,
    ruling: Option<&str>,
) -> Diagnostic {
    let (flags, parts) = (case.token(notice.token).kind.flags(), Parts::of(case, notice));
    let fault = match (flags.mark(), actual) {
        (Marked::None, Mark::Mate) => "mates, but has no `#`",
        (Marked::None, _) => "gives check, but has no `+`",
        (Marked::Mate, Mark::None) => "is marked as mate, but gives no check",
        (_, Mark::None) => "is marked as a check, but gives none",
        (_, Mark::Mate) => "mates, but is marked only as a check",
        (Marked::Double, _) => "is marked `++`, but gives a single check",
        _ => "is marked as mate, but the check can be answered",
    };
    let bare = match flags.mark() {
        Marked::None => parts.word,
        _ => {
            let word = ["mate", "мат", "ch"].iter().find_map(|mark| parts.word.strip_suffix(mark));
            word.unwrap_or_else(|| {
                parts.word.trim_end_matches(['+', '#', '†', '‡', '≠', 'x', 'х', '×', 'X', 'Х'])
            })
        }
    };
    let diagnostic = case.about(notice, Code::CheckMark, fault);
    let (diagnostic, mark) = (ruling.into_iter().fold(diagnostic, Diagnostic::note), actual.text());
    let following = case.text.get(parts.start + parts.word.len()..).unwrap_or_default();
    if flags.mark() == Marked::None && following.starts_with("+=") {
        return diagnostic.help(format!(
            "write `{bare}{mark} =` for an equal position, or `{bare}{mark} +=`; until then the \
             record is not rewritten"
        ));
    }
    // A mark that touched an evaluation would make it another one.
    let touches =
        following.starts_with(|next: char| !next.is_whitespace() && !"!?(){;,.$".contains(next));
    let gap = if touches && actual != Mark::None { " " } else { "" };
    let fix = (!flags.has(Flags::DETACHED_MARK))
        .then(|| parts.fix(bare.len(), parts.word.len(), &format!("{mark}{gap}")));
    let is_doubtful = ruling.is_some() && flags.mark() != Marked::None;
    let fix =
        if is_doubtful { unsafe_fix(case, notice, &format!("{bare}{mark}{gap}")) } else { fix };
    Diagnostic { fix, ..diagnostic.help(format!("write {bare}{mark}")) }
}
