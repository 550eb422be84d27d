//! Moves that are printed as mate and are none, in lines that are otherwise right.

use das_record::{Code, problem::Printed};
use das_rules::Ending;

use super::judge::Judge;

impl Judge<'_> {
    /// `#?` is how problemists print a mate that fails, so it claims nothing. Nor does the rest of
    /// a try in help play.
    pub(super) fn false_mates(&mut self, printed: &Printed) {
        let is_help = self.stipulation.is_help();
        let mut open = vec![(self.start, printed.after(printed.root()))];
        self.path.clear();
        while let Some((position, choices)) = open.last_mut() {
            let Some(node) = choices.next() else {
                open.pop();
                self.path.pop();
                continue;
            };
            if is_help && (node.is_try || node.is_pass() && !self.path.is_empty()) {
                continue;
            }
            let next = position.after(node.play);
            if node.is_written_as_mate && !node.is_try && next.ending() != Some(Ending::Checkmate) {
                let message =
                    format!("{} is printed as mate, but is none", self.line(&[node.play]));
                let help = "mend the move or its `#`; a mate that is meant to fail is marked `#?`";
                self.report(self.at(Code::FailedLine, node, message).help(help));
            }
            self.path.push(node.play);
            open.push((next, printed.after(node)));
        }
    }
}
