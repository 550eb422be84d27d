//! One line for each diagnostic, as compilers write and editors read.

use annotate_snippets::renderer::{DEFAULT_ERROR_STYLE, DEFAULT_NOTE_STYLE, DEFAULT_WARNING_STYLE};
use das_engine::Located;
use das_record::Severity;

use super::{Item, text::inert};

pub(super) fn line(item: &Item<'_>, has_color: bool) -> String {
    let Located { diagnostic, line, column, .. } = item.located;
    let style = match diagnostic.severity {
        _ if !has_color => Default::default(),
        Severity::Error => DEFAULT_ERROR_STYLE,
        Severity::Warning => DEFAULT_WARNING_STYLE,
        _ => DEFAULT_NOTE_STYLE,
    };
    format!(
        "{}:{line}:{column}: {style}{}[{}]{style:#}: {}\n",
        inert(&item.file.name),
        diagnostic.severity.name(),
        diagnostic.code,
        inert(&diagnostic.message)
    )
}
