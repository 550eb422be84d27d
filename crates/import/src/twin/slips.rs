//! An editor's slips in twins: one that changes nothing, and one whose heading is not its change.

use das_record::{Diagnostic, quote};

use super::typed::{Failure, changed};
use crate::{
    problem::{Diagram, Problem, Twin, fault},
    solution,
};

/// The warnings about a problem's twins.
pub(crate) fn find(problem: &Problem) -> Vec<Diagnostic> {
    let mut slips = Vec::new();
    for (index, twin) in problem.twins.iter().enumerate() {
        let mut earlier = problem.twins.iter().take(index);
        if let Some(same) = earlier.find(|other| other.diagram.repeats(&twin.diagram)) {
            let slip = format!("twin {}) is the same problem as {})", twin.label, same.label);
            slips.push(fault(twin.span, slip, "check its change against the diagram"));
        }
    }
    let mut judged = vec![false; problem.twins.len()];
    for (label, heading, span) in problem.solution.iter().flat_map(solution::headings) {
        let index = problem.twins.iter().position(|twin| twin.label == label);
        let Some((earlier, [twin, ..])) = index.map(|it| problem.twins.split_at(it)) else {
            continue;
        };
        let description = heading.split_once(')').map_or("", |(_, rest)| rest);
        let is_new = judged.get_mut(earlier.len()).is_some_and(|it| !std::mem::replace(it, true));
        if is_new && contradicts(description, twin, &problem.diagram, earlier) {
            let slip = format!("the heading {} is not the change of twin {label})", quote(heading));
            let own =
                if twin.changes.is_empty() { "the diagram".into() } else { quote(&twin.changes) };
            slips.push(fault(span, slip, &format!("mend one of them: the twin is {own}")));
        }
    }
    slips.into_iter().map(|slip| slip.warning()).collect()
}

/// Headings often leave out whether they go on from the twin before, so either start will do. Words
/// that are not understood contradict nothing.
fn contradicts(description: &str, twin: &Twin, diagram: &Diagram, earlier: &[Twin]) -> bool {
    let asked = |it: &Diagram| it.stipulation.as_ref().map(|(text, _)| text.to_lowercase());
    let mut starts = [diagram].into_iter().chain(earlier.last().map(|it| &it.diagram));
    starts.all(|start| match changed(description, start, earlier) {
        Ok(headed) => {
            headed.board.0 != twin.diagram.board.0
                || asked(&headed) != asked(start) && asked(&headed) != asked(&twin.diagram)
        }
        Err(failure) => matches!(failure, Failure::Absent(_)),
    })
}
