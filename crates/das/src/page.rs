use das_formatter::picture::page;

use crate::{Record, Severity};

/// One HTML page that plays through records and works offline, as `das show --to html` writes it.
/// A page of problems opens as a sheet of diagrams, and prints as a booklet.
///
/// ```
/// let records = das::Checker::new().check_str("1. e4+ e5 *");
/// let page = das::Page::new("A short game");
/// assert!(page.html(&records).contains("\"code\":\"check-mark\""));
/// assert!(!page.errors_only(true).html(&records).contains("\"code\":\"check-mark\""));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Page {
    title: String,
    is_flipped: bool,
    least: Severity,
}

impl Page {
    /// A page with White's side at the bottom, and all diagnostics.
    pub fn new(title: &str) -> Page {
        Page { title: title.to_owned(), is_flipped: false, least: Severity::Note }
    }

    /// Says whether boards start with Black's side at the bottom.
    pub fn flipped(self, is_flipped: bool) -> Page {
        Page { is_flipped, ..self }
    }

    /// Says whether notes and warnings are left out.
    pub fn errors_only(self, is_bare: bool) -> Page {
        Page { least: if is_bare { Severity::Error } else { Severity::Note }, ..self }
    }

    /// The page. A problem that prints no solution shows its [`Record::solution`].
    pub fn html<'a>(&self, records: impl IntoIterator<Item = &'a Record>) -> String {
        let mut html = page::head(&self.title, self.is_flipped);
        for record in records {
            if let Some(part) = record.checked().page(record.solution.as_deref(), self.least) {
                html += &part.html(&self.title, record.number());
            }
        }
        html + page::TAIL
    }
}

/// What a new [`Page`] with this title writes.
///
/// ```
/// let records = das::Checker::new().check_str("1. e4 e5 *");
/// assert!(das::html_page("A short game", &records).starts_with("<!doctype html>"));
/// ```
pub fn html_page<'a>(title: &str, records: impl IntoIterator<Item = &'a Record>) -> String {
    Page::new(title).html(records)
}

/// What the workbench shares with a page. It changes with the page's script, and is not promised.
pub mod parts {
    pub use das_formatter::picture::page::drawings;

    use super::{Record, Severity, page};

    /// The indices of the records that a document's last edit had checked again. The others have
    /// at most moved.
    pub fn fresh(document: &crate::Document) -> std::ops::Range<usize> {
        document.fresh.clone()
    }

    /// What a list shows of a record, as JSON.
    pub fn summary(record: &Record) -> String {
        let (game, diagnostics, proof) = record.checked().for_page(Severity::Note);
        page::summary(game, &diagnostics, proof)
    }

    /// Its position, moves and diagnostics, as JSON.
    pub fn body(record: &Record) -> String {
        let (game, diagnostics, _) = record.checked().for_page(Severity::Note);
        page::body(game, &diagnostics, false)
    }

    /// The body of its [`Record::solution`].
    pub fn solution(record: &Record) -> Option<String> {
        record.solution.as_deref().map(|game| page::body(game, &[], true))
    }
}
