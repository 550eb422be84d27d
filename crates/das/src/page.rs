use das_formatter::picture::page;

use crate::Record;

/// One HTML page that plays through records and works offline, as `das show --to html` writes it.
///
/// ```
/// let records = das::Checker::new().check_str("1. e4 e5 *");
/// assert!(das::html_page("A short game", &records).starts_with("<!doctype html>"));
/// ```
pub fn html_page<'a>(title: &str, records: impl IntoIterator<Item = &'a Record>) -> String {
    let mut html = page::head(title, false);
    for record in records {
        if let Some(part) = record.checked().page(None) {
            html += &part.html(title, record.number());
        }
    }
    html + page::TAIL
}
