//! The board on hover, and the legal moves as completions.

use das::{Diagram, Syntax};
use lsp_types::{
    self as lsp, CompletionItem, CompletionItemKind, CompletionTextEdit, Hover, HoverContents,
    MarkupContent, MarkupKind, TextEdit,
};

use crate::buffer::Buffer;

impl Buffer {
    /// The position after the move under the cursor, or anywhere else the one that play has reached.
    pub(crate) fn hover(&self, at: lsp::Position) -> Option<Hover> {
        let offset = self.offset(at);
        let record = self.document.record_at(offset)?;
        let (position, played) = (record.position_at(offset + 1)?, record.move_at(offset));
        let squares = played.iter().flat_map(|(_, played)| [played.origin(), played.target()]);
        let board = Diagram::new(&position).marked(squares.flatten()).text();
        let value = format!("```text\n{board}\n{} to move\n{position}\n```", position.turn());
        Some(Hover {
            contents: HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value }),
            range: played.map(|(range, _)| self.range(range)),
        })
    }

    /// The legal moves, in the record's own letters, in place of the word that is being typed.
    pub(crate) fn completions(&self, at: lsp::Position) -> Option<Vec<CompletionItem>> {
        let (text, offset) = (self.document.text(), self.offset(at));
        let ends_word =
            |character: char| character.is_whitespace() || ".(){}[]!?$".contains(character);
        let start = text.get(..offset)?.trim_end_matches(|character| !ends_word(character)).len();
        let end = offset + text.get(offset..)?.find(ends_word).unwrap_or(text.len() - offset);
        let record = self.document.record_at(start)?;
        let words = record.syntax();
        let is_in_comment = words.iter().any(|(range, syntax)| {
            let is_closed = text.get(range.clone()).is_some_and(|word| word.ends_with('}'));
            *syntax == Syntax::Comment
                && range.start < offset
                && offset + usize::from(is_closed) <= range.end
        });
        let last_tag =
            words.iter().rfind(|(_, it)| matches!(it, Syntax::TagName | Syntax::TagValue));
        let is_in_tags = last_tag.is_some_and(|(tag, _)| {
            !text.get(tag.end..start).is_some_and(|rest| rest.contains(']'))
        });
        // A comment that is still being typed has no end, and so is no word yet.
        let before = text.get(record.range().start..offset).unwrap_or_default();
        let is_in_comment = is_in_comment || before.rfind('{') > before.rfind('}');
        let mut passed = words.iter().filter(|it| it.0.end <= start && it.1 != Syntax::Comment);
        let is_over = passed.next_back().is_some_and(|(_, syntax)| *syntax == Syntax::Result);
        if is_in_comment || is_in_tags || is_over || text.get(record.range()) != Some(record.text())
        {
            return None;
        }
        let item = |legal: das::Move| {
            let (label, range) = (record.spell(legal), self.range(start..end));
            CompletionItem {
                text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(range, label.clone()))),
                kind: Some(CompletionItemKind::VALUE),
                detail: Some(legal.uci()),
                label,
                ..Default::default()
            }
        };
        Some(record.position_at(start)?.legal_moves().into_iter().map(item).collect())
    }
}
