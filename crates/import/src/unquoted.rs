//! A string of a file with its quoting undone, which still knows where its letters came from.

use das_record::Span;

/// A decoded string.
#[derive(Clone, Debug, Default)]
pub(crate) struct Unquoted {
    pub text: String,
    /// Its place in the entry.
    pub span: Span,
    /// From each of these offsets in `text` on, it runs in step with the entry from that offset.
    pub anchors: Vec<(u32, u32)>,
}

impl Unquoted {
    /// The place in the entry of a span of `text`, to within an escape.
    pub fn locate(&self, span: Span) -> Span {
        let place = |offset: u32, anchors: usize| {
            let anchor = anchors.checked_sub(1).and_then(|last| self.anchors.get(last));
            anchor.map_or(self.span.start, |(from, to)| to + (offset - from)).min(self.span.end)
        };
        let start = place(span.start, self.anchors.partition_point(|at| at.0 <= span.start));
        let end = place(span.end, self.anchors.partition_point(|at| at.0 < span.end));
        Span { start, end: end.max(start) }
    }
}
