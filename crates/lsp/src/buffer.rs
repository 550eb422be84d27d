//! One open file, and its places as the client counts them.

use std::{ops::Range, path::PathBuf};

use das::{Cancel, Checker, Config, Document};
use lsp_types::{self as lsp, PositionEncodingKind, TextDocumentContentChangeEvent, Uri};

/// What the client counts in a line.
#[derive(Clone, Copy, Default)]
pub(crate) enum Unit {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Unit {
    /// The first of the client's choices that is known.
    pub(crate) fn among(offers: &[PositionEncodingKind]) -> Unit {
        let known = [Unit::Utf8, Unit::Utf16, Unit::Utf32];
        let find = |offer: &_| known.into_iter().find(|unit| unit.kind() == *offer);
        offers.iter().find_map(find).unwrap_or_default()
    }

    pub(crate) fn kind(self) -> PositionEncodingKind {
        match self {
            Unit::Utf8 => PositionEncodingKind::UTF8,
            Unit::Utf16 => PositionEncodingKind::UTF16,
            Unit::Utf32 => PositionEncodingKind::UTF32,
        }
    }

    pub(crate) fn count(self, text: &str) -> u32 {
        (match self {
            Unit::Utf8 => text.len(),
            _ if text.is_ascii() => text.len(),
            Unit::Utf16 => text.encode_utf16().count(),
            Unit::Utf32 => text.chars().count(),
        }) as u32
    }
}

pub(crate) struct Buffer {
    pub(crate) uri: Uri,
    pub(crate) version: i32,
    pub(crate) checker: Checker,
    /// Why its `das.toml` could not be used.
    pub(crate) config_fault: Option<String>,
    pub(crate) document: Document,
    pub(crate) unit: Unit,
    /// Whether the client has yet to hear of its diagnostics.
    pub(crate) has_news: bool,
    /// Stops the proofs of its present text; `None` until they are started.
    pub(crate) proofs: Option<Cancel>,
    /// The offset at which each line starts.
    lines: Vec<usize>,
}

fn path(uri: &Uri) -> Option<PathBuf> {
    uri.scheme().filter(|scheme| scheme.eq_lowercase("file"))?;
    let path = uri.path().as_estr().decode().into_string().ok()?;
    // Windows has `/C:/games`, and `//server/games` as a host.
    let has_drive = cfg!(windows) && path.as_bytes().get(2) == Some(&b':');
    let host = uri.authority().map(|it| it.as_str()).filter(|it| cfg!(windows) && !it.is_empty());
    Some(match host {
        Some(host) => format!("//{host}{path}").into(),
        None => path.get(usize::from(has_drive)..)?.into(),
    })
}

impl Buffer {
    pub(crate) fn open(uri: Uri, version: i32, text: &str, unit: Unit) -> Buffer {
        // A file that is not saved yet still has its folder.
        let folder = path(&uri).and_then(|path| Some(path.parent()?.to_owned()));
        let config = folder.map(Config::for_path).transpose();
        let config_fault = config.as_ref().err().map(ToString::to_string);
        let config = config.ok().flatten().unwrap_or_default();
        let checker = Checker::new().config(&config).suggestions(true);
        let document = Document::new(&checker, uri.as_str().rsplit('/').next(), text);
        let (has_news, proofs, lines) = (true, None, line_starts(text));
        Buffer { uri, version, checker, config_fault, document, unit, has_news, proofs, lines }
    }

    pub(crate) fn change(&mut self, change: &TextDocumentContentChangeEvent) {
        self.proofs.take().inspect(Cancel::cancel);
        match change.range {
            // Its offsets lie within the text, in order and between characters.
            Some(range) => _ = self.document.edit(self.offsets(range), &change.text),
            None => self.document.set_text(&change.text),
        }
        (self.has_news, self.lines) = (true, line_starts(self.document.text()));
    }

    /// A place past its line's end or the text's stands for that end.
    pub(crate) fn offset(&self, position: lsp::Position) -> usize {
        let text = self.document.text();
        let Some(&start) = self.lines.get(position.line as usize) else { return text.len() };
        let (mut offset, mut count) = (start, 0);
        for character in text.get(start..).unwrap_or_default().chars() {
            if count >= position.character || matches!(character, '\r' | '\n') {
                break;
            }
            offset += character.len_utf8();
            count += self.unit.count(character.encode_utf8(&mut [0; 4]));
        }
        offset
    }

    pub(crate) fn offsets(&self, range: lsp::Range) -> Range<usize> {
        let [start, end] = [range.start, range.end].map(|position| self.offset(position));
        start.min(end)..start.max(end)
    }

    pub(crate) fn line(&self, offset: usize) -> u32 {
        self.lines.partition_point(|&start| start <= offset).saturating_sub(1) as u32
    }

    pub(crate) fn position(&self, offset: usize) -> lsp::Position {
        let line = self.line(offset);
        let start = self.lines.get(line as usize).copied().unwrap_or(0);
        let before = self.document.text().get(start..offset).unwrap_or_default();
        lsp::Position::new(line, self.unit.count(before))
    }

    pub(crate) fn range(&self, range: Range<usize>) -> lsp::Range {
        lsp::Range::new(self.position(range.start), self.position(range.end))
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.proofs.take().inspect(Cancel::cancel);
    }
}

fn line_starts(text: &str) -> Vec<usize> {
    let bytes = text.as_bytes();
    let ends = memchr::memchr2_iter(b'\n', b'\r', bytes);
    let ends = ends.filter(|&at| bytes.get(at..at + 2) != Some(b"\r\n"));
    std::iter::once(0).chain(ends.map(|at| at + 1)).collect()
}
