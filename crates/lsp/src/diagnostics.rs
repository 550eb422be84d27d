//! Diagnostics, and the edits that mend or format a file.

use das::{Diagnostic, Fix, Fixes, Severity};
use lsp_types::{
    self as lsp, CodeAction, CodeActionContext, CodeActionKind, CodeActionTriggerKind,
    DiagnosticSeverity, NumberOrString, TextEdit, WorkspaceEdit,
};

use crate::buffer::Buffer;

impl Buffer {
    fn own_diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.document.records().iter().flat_map(|record| record.diagnostics())
    }

    pub(crate) fn diagnostics(&self) -> Vec<lsp::Diagnostic> {
        self.own_diagnostics().map(|diagnostic| self.diagnostic(diagnostic)).collect()
    }

    fn diagnostic(&self, own: &Diagnostic) -> lsp::Diagnostic {
        let mut lines = vec![own.message().to_owned()];
        lines.extend(own.label().into_iter().chain(own.notes()).map(str::to_owned));
        lines.extend(own.help().map(|help| format!("help: {help}")));
        lines.extend(own.suggestions().map(|meant| format!("perhaps {meant}")));
        lsp::Diagnostic {
            range: self.range(own.range()),
            severity: Some(match own.severity() {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
                _ => DiagnosticSeverity::INFORMATION,
            }),
            code: Some(NumberOrString::String(own.code().to_owned())),
            source: Some("das".to_owned()),
            message: lines.join("\n"),
            ..Default::default()
        }
    }

    /// The fixes and suggestions of the diagnostics that touch a range, and the action that applies
    /// every safe fix of the file.
    pub(crate) fn actions(
        &self,
        range: lsp::Range,
        context: &CodeActionContext,
    ) -> Vec<CodeAction> {
        let is_asked_for = |kind: CodeActionKind| {
            let starts = |prefix: &CodeActionKind| kind.as_str().starts_with(prefix.as_str());
            context.only.as_ref().map(|only| only.iter().any(starts))
        };
        let action = |title: String, kind, edits: Vec<TextEdit>| CodeAction {
            title,
            kind: Some(kind),
            edit: Some(WorkspaceEdit::new([(self.uri.clone(), edits)].into())),
            ..Default::default()
        };
        let range = self.offsets(range);
        let touches =
            |own: &&Diagnostic| own.range().start <= range.end && range.start <= own.range().end;
        let mut actions = Vec::new();
        let is_quick = is_asked_for(CodeActionKind::QUICKFIX).unwrap_or(true);
        for own in self.own_diagnostics().filter(|own| is_quick && touches(own)) {
            let safe = own.fix().filter(Fix::is_safe).map(|fix| (self.fixed(own, &fix), fix));
            let suggested = own.suggested_fixes().map(|(meant, fix)| (meant.to_owned(), fix));
            for (index, (text, fix)) in safe.into_iter().chain(suggested).enumerate() {
                let edit =
                    |(range, new): (_, &str)| TextEdit::new(self.range(range), new.to_owned());
                let edits = fix.edits().map(edit).collect();
                actions.push(CodeAction {
                    diagnostics: Some(vec![self.diagnostic(own)]),
                    is_preferred: Some(index == 0 && own.fix().is_some()),
                    ..action(format!("Write {text}"), CodeActionKind::QUICKFIX, edits)
                });
            }
        }
        // It replays the whole file, so it is left out of what editors ask at each step of the cursor.
        let is_worth_it = || {
            let mut safe = self.own_diagnostics().filter_map(Diagnostic::fix).filter(Fix::is_safe);
            context.trigger_kind == Some(CodeActionTriggerKind::INVOKED) && safe.nth(1).is_some()
        };
        if is_asked_for(CodeActionKind::SOURCE_FIX_ALL).unwrap_or_else(is_worth_it) {
            let edits = self.edits_to(&self.checker.fix(self.document.text(), Fixes::Safe));
            let title = "Mend all check marks, capture marks and suffixes".to_owned();
            let all =
                (!edits.is_empty()).then(|| action(title, CodeActionKind::SOURCE_FIX_ALL, edits));
            actions.extend(all);
        }
        actions
    }

    /// A diagnostic's place as a fix would leave it.
    fn fixed(&self, own: &Diagnostic, fix: &Fix) -> String {
        let ranges = || fix.edits().map(|(range, _)| range).chain([own.range()]);
        let start = ranges().map(|range| range.start).min().unwrap_or(0);
        let end = ranges().map(|range| range.end).max().unwrap_or(0);
        let mut text = self.document.text().get(start..end).unwrap_or_default().to_owned();
        for (range, new) in fix.edits().rev() {
            text.replace_range(range.start - start..range.end - start, new);
        }
        text
    }

    pub(crate) fn formatting(&self) -> Vec<TextEdit> {
        self.edits_to(&self.checker.format(self.document.text()))
    }

    /// One edit, from the first line that differs to the last.
    fn edits_to(&self, new: &str) -> Vec<TextEdit> {
        fn common<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> usize {
            pairs.take_while(|(old, new)| old == new).map(|(line, _)| line.len()).sum()
        }
        let old = self.document.text();
        let head = common(old.split_inclusive('\n').zip(new.split_inclusive('\n')));
        let [old_rest, new_rest] = [old, new].map(|text| text.get(head..).unwrap_or_default());
        let tail =
            common(old_rest.split_inclusive('\n').rev().zip(new_rest.split_inclusive('\n').rev()));
        let changed = new_rest.get(..new_rest.len() - tail).unwrap_or_default().to_owned();
        let edit = TextEdit::new(self.range(head..old.len() - tail), changed);
        Vec::from_iter((old != new).then_some(edit))
    }
}
