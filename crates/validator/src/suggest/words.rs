//! The suggestions as one question, with what speaks for them.

use super::{
    MOST_SHOWN,
    line::Line,
    search::{Change, Mend, NearMiss},
};

impl Line<'_> {
    /// `14. Nd4`, or for a swap `13. Nd4 and 14. Bc2`.
    pub fn suggestion(&self, miss: &NearMiss) -> String {
        let moves = miss.changes.iter().map(|change| self.numbered(change.ply, &change.text));
        moves.collect::<Vec<_>>().join(" and ")
    }

    /// Asks after `equals`, which are all of one kind, the likeliest first.
    pub fn question(&self, equals: &[&NearMiss], is_only: bool) -> Option<String> {
        let best = equals.first()?;
        let ply = best.changes.first()?.ply;
        let (question, with) = match best.mend {
            Mend::Doubled(1) => (
                format!("is {} written twice?", self.written(ply - 1)),
                "Without the second".into(),
            ),
            Mend::Doubled(len) => {
                let [first, last] = [ply - len, ply - 1].map(|ply| self.written(ply));
                let question = format!("are the moves from {first} to {last} written twice?");
                (question, "Without the second run".into())
            }
            Mend::Missing => {
                let next = self.text(ply);
                let question = format!("is a move missing before {next}?");
                let moves = match equals.len() {
                    ..=MOST_SHOWN => self.alternatives(equals),
                    many => format!("any of {many} moves"),
                };
                (question, format!("With {moves}"))
            }
            Mend::Respelled => {
                let is_earlier = equals.iter().take(MOST_SHOWN).any(|miss| self.is_earlier(miss));
                let lead = if is_earlier { "the slip may be earlier: " } else { "" };
                let with = if equals.len() > 1 { "With each" } else { "With that" };
                (format!("{lead}was it {}?", self.alternatives(equals)), with.into())
            }
        };
        let has_outcome = best.gain(self) > 0 || best.mend == Mend::Missing;
        Some(if is_only {
            format!("{question} It is the only near miss with which the whole record replays")
        } else if has_outcome {
            format!("{question} {with}, {}", self.outcome(best))
        } else {
            question
        })
    }

    fn is_earlier(&self, miss: &NearMiss) -> bool {
        miss.changes.iter().any(|change| change.ply < self.failed)
    }

    /// `2. f3, 2. f5 or 2. e6`
    fn alternatives(&self, equals: &[&NearMiss]) -> String {
        let item = |miss: &&NearMiss| match (&miss.changes[..], self.suggestion(miss)) {
            ([_, _], moves) => format!("{moves} (swapped)"),
            ([Change { ply, .. }], meant)
                if miss.mend == Mend::Respelled && self.is_earlier(miss) =>
            {
                format!("{meant} (not {})", self.text(*ply))
            }
            (_, meant) => meant,
        };
        let mut items: Vec<String> = equals.iter().take(MOST_SHOWN).map(item).collect();
        match equals.len() - items.len() {
            0 => {}
            1 => items.push("one other".into()),
            others => items.push(format!("one of {others} others")),
        }
        let last = items.pop().unwrap_or_default();
        if items.is_empty() { last } else { format!("{} or {last}", items.join(", ")) }
    }

    fn outcome(&self, miss: &NearMiss) -> String {
        if miss.completes(self) {
            let line = if self.is_variation { "variation" } else { "main line" };
            return format!("the rest of the {line} replays");
        }
        let last = miss.reach.saturating_sub(1);
        let mended = match miss.mend {
            Mend::Respelled => last,
            Mend::Missing => last + 1,
            Mend::Doubled(len) => last.saturating_sub(len),
        };
        format!("the moves replay through {}", self.numbered(mended, self.text(last)))
    }

    fn written(&self, ply: usize) -> String {
        self.numbered(ply, self.text(ply))
    }

    fn numbered(&self, ply: usize, text: &str) -> String {
        format!("{} {text}", self.case.number(ply as u32 + 1))
    }
}
