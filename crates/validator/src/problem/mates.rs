//! Moves that are printed as mate and are none. That needs no proof, and holds in a study too.

use das_record::{Code, Diagnostic, cap, problem::Printed};
use das_rules::{AnyPosition, Ending};

use super::spelling::Speller;

/// `#?` is how problemists print a mate that fails, so it claims nothing. Nor does the rest of a
/// try in play that `has_lines`, provided that some other line is printed as the solution.
pub(super) fn false_mates(
    start: AnyPosition,
    printed: &Printed,
    has_lines: bool,
    speller: Speller,
    out: &mut Vec<Diagnostic>,
) {
    let has_solution = has_lines && printed.lines(usize::MAX).iter().any(|line| line.is_meant());
    let (mut open, mut path) = (vec![(start, printed.after(printed.root()))], Vec::new());
    while let Some((position, choices)) = open.last_mut() {
        let Some(node) = choices.next() else {
            open.pop();
            path.pop();
            continue;
        };
        let is_gap = node.is_pass() && !speller.numbering.hides_pass(path.len());
        if has_solution && (node.is_try || is_gap) {
            continue;
        }
        let next = position.after(node.play);
        path.push(node.play);
        if node.is_written_as_mate
            && !node.is_try
            && next.ending() != Some(Ending::Checkmate)
            && cap::has_room(out.len(), true)
        {
            let message =
                format!("{} is printed as mate, but is none", speller.spell(start, &path, 0));
            let help = "mend the move or its `#`; a mate that is meant to fail is marked `#?`";
            let error = Diagnostic::new(Code::FailedLine, node.span, message).help(help);
            cap::push(out, error.at_ply(path.len() as u32));
        }
        open.push((next, printed.after(node)));
    }
}
