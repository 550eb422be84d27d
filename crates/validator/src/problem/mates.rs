//! Moves that are printed as mate and are none. That needs no proof, and holds in a study too.

use das_record::{
    Code, Diagnostic, cap,
    problem::{Printed, moves_of},
};
use das_rules::Ending;

use super::spelling::Speller;

/// `#?` is how problemists print a mate that fails, so it claims nothing. Nor does the rest of a
/// try in play that `has_lines`, provided that some other line is printed as the solution.
pub(super) fn false_mates(printed: &Printed, speller: &Speller, out: &mut Vec<Diagnostic>) {
    let has_solution =
        speller.has_lines && printed.lines(usize::MAX).iter().any(|line| line.is_meant());
    printed.walk(speller.start, |node, line, position| {
        let is_gap = node.is_pass() && !speller.numbering.hides_pass(line.len() - 1);
        if has_solution && (node.is_try || is_gap) {
            return None;
        }
        let next = position.after(node.play);

        if node.is_written_as_mate
            && !node.is_try
            && next.ending() != Some(Ending::Checkmate)
            && cap::has_room(out.len(), true)
        {
            let played = speller.spell(&moves_of(line), 0);
            let message = format!("{played} is printed as mate, but is none");
            let help = "mend the move or its `#`; a mate that is meant to fail is marked `#?`";
            let error = Diagnostic::new(Code::FailedLine, node.span, message).help(help);
            cap::push(out, error.at_ply(line.len() as u32));
        }
        Some(next)
    });
}
