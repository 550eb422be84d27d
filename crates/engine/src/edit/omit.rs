//! Leaves things out of a record whose rules are not known, and so cannot be rewritten.

use das_formatter::pgn::Omitted;
use das_parser::Kind;
use das_validator::with_spare;

use super::{movetext::is_well_formed, splice::Splice, tags::is_needed};

/// A record's text without what is omitted; `None` if it cannot be told what its parts are.
pub(crate) fn without(omitted: Omitted, text: &str) -> Option<String> {
    with_spare(|spare| {
        let record = spare.parser.parse(text);
        if record.is_unread || record.forbids_rewriting || !is_well_formed(record) {
            return None;
        }
        let (mut splice, mut opened) = (Splice::new(text), Vec::new());
        for token in record.all_tokens() {
            let own = token.extent(text);
            match token.kind {
                Kind::Comment | Kind::LineComment | Kind::Escape | Kind::Prose
                    if omitted.comments =>
                {
                    splice.remove(own)
                }
                Kind::Nag(_) if omitted.nags => splice.remove(own),
                Kind::Number { .. } if omitted.numbers => splice.remove(own),
                Kind::Open if omitted.variations => opened.push(own.start),
                Kind::Close => {
                    opened.pop().into_iter().for_each(|start| splice.remove(start..own.end))
                }
                _ => {}
            }
        }
        let spare_tags =
            record.tags.iter().filter(|tag| omitted.tags && !is_needed(tag.name.of(text)));
        spare_tags.for_each(|tag| splice.remove(tag.span.range()));
        if let Some((_, span)) =
            record.marker.filter(|_| omitted.results && !record.tokens.is_empty())
        {
            splice.remove(span.range());
        }
        let (edits, changed) = splice.finish();
        Some(if edits.is_empty() { text.to_owned() } else { changed })
    })
}
