//! Workflow commands, which GitHub Actions shows as annotations.

use das_engine::Located;
use das_record::Severity;

use super::{Item, text::inert};

pub(super) fn line(item: &Item<'_>) -> String {
    let Located { diagnostic, line, column, excerpt, .. } = item.located;
    let command = match diagnostic.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        _ => "notice",
    };
    let width = excerpt.text.get(excerpt.place.clone()).map_or(0, |place| place.chars().count());
    let end_column = column + width.saturating_sub(1) as u64;
    // GitHub annotates only the first few diagnostics, and its log shows the message alone.
    let file = item.file.name.strip_prefix("./").unwrap_or(&item.file.name);
    let message = format!("{file}:{line}:{column}: {}", diagnostic.message);
    let (name, place) = match &item.file.member {
        None => (&item.file.name, format!(",line={line},col={column},endColumn={end_column}")),
        // A member of an archive is no file of the repository.
        Some(member) => (&member.archive, String::new()),
    };
    let lines: Vec<String> = [message, diagnostic.label.clone()]
        .into_iter()
        .chain(diagnostic.notes.iter().map(|note| format!("note: {note}")))
        .chain(item.helps().map(|help| format!("help: {help}")))
        .chain(item.game_line())
        .filter(|line| !line.is_empty())
        .map(|line| data(&line))
        .collect();
    format!(
        "::{command} file={}{place},title={}::{}\n",
        property(name.strip_prefix("./").unwrap_or(name)),
        diagnostic.code,
        lines.join("%0A")
    )
}

fn data(text: &str) -> String {
    inert(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"))
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
