//! The shape of a file: its records, what can be folded, and the kinds of its words.

use std::ops::Range;

use das::{Record, Syntax, Verdict};
use lsp_types::{DocumentSymbol, FoldingRange, SemanticToken, SemanticTokenType, SymbolKind};

use crate::buffer::Buffer;

pub(crate) const TOKEN_TYPES: [(Syntax, SemanticTokenType); 7] = [
    (Syntax::TagName, SemanticTokenType::PROPERTY),
    (Syntax::TagValue, SemanticTokenType::STRING),
    (Syntax::MoveNumber, SemanticTokenType::NUMBER),
    (Syntax::Move, SemanticTokenType::FUNCTION),
    (Syntax::Nag, SemanticTokenType::OPERATOR),
    (Syntax::Comment, SemanticTokenType::COMMENT),
    (Syntax::Result, SemanticTokenType::KEYWORD),
];

impl Buffer {
    /// A record's place without the blank lines around it.
    fn core(&self, record: &Record) -> Range<usize> {
        let Range { start, end } = record.range();
        let text = self.document.text().get(start..end).unwrap_or_default();
        let start = end - text.trim_start().len();
        start..start + text.trim().len()
    }

    pub(crate) fn symbols(&self) -> Vec<DocumentSymbol> {
        let symbol = |record: &Record| {
            let (number, range) = (record.number()?, self.range(self.core(record)));
            let standing = record.verdict().map_or(record.status().name(), Verdict::name);
            #[expect(deprecated, reason = "the field must be named")]
            Some(DocumentSymbol {
                name: format!("{number}. {}", record.title()).trim_end().to_owned(),
                detail: Some(standing.to_owned()),
                kind: SymbolKind::OBJECT,
                range,
                selection_range: lsp_types::Range::new(range.start, range.start),
                tags: None,
                deprecated: None,
                children: None,
            })
        };
        self.document.records().iter().filter_map(symbol).collect()
    }

    /// Records, variations and comments of several lines.
    pub(crate) fn folds(&self) -> Vec<FoldingRange> {
        let mut ranges = Vec::new();
        for record in self.document.records() {
            ranges.push(self.core(record));
            if memchr::memchr2(b'(', b'{', record.text().as_bytes()).is_none() {
                continue;
            }
            let mut open = Vec::new();
            for (word, syntax) in record.syntax() {
                match syntax {
                    Syntax::VariationStart => open.push(word.start),
                    Syntax::VariationEnd => ranges.extend(open.pop().map(|start| start..word.end)),
                    Syntax::Comment => ranges.push(word),
                    _ => {}
                }
            }
        }
        let fold = |range: Range<usize>| {
            let (start_line, end_line) = (self.line(range.start), self.line(range.end));
            (start_line < end_line).then(|| FoldingRange {
                start_line,
                end_line,
                ..Default::default()
            })
        };
        ranges.into_iter().filter_map(fold).collect()
    }

    /// The words of the records that touch a range. A token has one line, and counts from the last.
    pub(crate) fn tokens(&self, within: Range<usize>) -> Vec<SemanticToken> {
        let touches =
            |it: &&Record| it.range().start <= within.end && within.start <= it.range().end;
        let (text, mut tokens, mut last) = (self.document.text(), Vec::new(), (0, 0));
        for (word, syntax) in
            self.document.records().iter().filter(touches).flat_map(Record::syntax)
        {
            let Some(kind) = TOKEN_TYPES.iter().position(|(own, _)| *own == syntax) else {
                continue;
            };
            let mut start = word.start;
            for piece in text.get(word).unwrap_or_default().split(['\r', '\n']) {
                let (line, (last_line, last_start)) = (self.line(start), last);
                if !piece.is_empty() && start >= last_start {
                    // Counted from the last token, so that one long line is not read again and again.
                    let delta_start = match text.get(last_start..start) {
                        Some(between) if line == last_line => self.unit.count(between),
                        _ => self.position(start).character,
                    };
                    tokens.push(SemanticToken {
                        delta_line: line - last_line,
                        delta_start,
                        length: self.unit.count(piece),
                        token_type: kind as u32,
                        token_modifiers_bitset: 0,
                    });
                    last = (line, start);
                }
                start += piece.len() + 1;
            }
        }
        tokens
    }
}
