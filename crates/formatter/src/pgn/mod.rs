//! PGN in the export format, in any notation and language.

mod descriptive;
mod lines;
mod movetext;
mod tags;

use das_record::{Code, Diagnostic, Game, Item, ItemKind, Language, Span};
use das_rules::{CastlingStyle, Variant};

/// How moves are spelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// Standard algebraic: `Nb5T`.
    #[default]
    San,
    /// Long algebraic: `Na3-b5T`.
    Lan,
    /// Coordinates: `a3b5`.
    Uci,
    /// Standard algebraic with figurines for the orthodox pieces: `♘b5T`.
    Figurine,
    /// English descriptive, for orthodox chess only: `N-KB3`.
    Descriptive,
    /// ICCF numeric, for orthodox chess only: `7163`.
    Iccf,
}

/// What is left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Omitted {
    /// Comments, `%` lines and prose.
    pub comments: bool,
    /// NAGs.
    pub nags: bool,
    /// Variations.
    pub variations: bool,
    /// The tags that the moves can be read without.
    pub tags: bool,
    /// Move numbers.
    pub numbers: bool,
    /// The closing result.
    pub results: bool,
}

/// How a record is written.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// The most characters in a line of moves; 0 for no limit.
    pub width: usize,
    /// How moves are spelled.
    pub notation: Notation,
    /// The piece letters, if not the record's own.
    pub language: Option<Language>,
    /// How castling is spelled.
    pub castling: CastlingStyle,
    /// Whether a capture is marked with a colon, as in Russian books, and not with `x`.
    pub has_colons: bool,
    /// Whether `$1` to `$6` directly after a move are written as `!`, `?` and so on.
    pub has_suffixes: bool,
    /// What is left out.
    pub omitted: Omitted,
    /// Whether each move is followed by its FEN in a comment.
    pub has_fens: bool,
    /// Whether the whole record, tags and all, is one line.
    pub is_one_line: bool,
}

impl Style {
    /// The export format keeps lines under 80 columns.
    pub const WIDTH: usize = 79;
}

impl Default for Style {
    fn default() -> Style {
        Style {
            width: Style::WIDTH,
            notation: Notation::San,
            language: None,
            castling: CastlingStyle::Das,
            has_colons: false,
            has_suffixes: false,
            omitted: Omitted::default(),
            has_fens: false,
            is_one_line: false,
        }
    }
}

/// Appends a game that is not verbatim, and the blank line after it. After an error, `out` is as
/// it was.
pub fn write(game: &Game, style: &Style, out: &mut Vec<u8>) -> Result<(), Box<Diagnostic>> {
    let start = out.len();
    write_parts(game, style, out).inspect_err(|_| out.truncate(start))
}

/// Appends a problem's movetext alone, up to its result, with `!` and `?` in place of their NAGs.
pub(crate) fn solution(
    game: &Game,
    style: &Style,
    language: Language,
    out: &mut Vec<u8>,
) -> Result<(), Box<Diagnostic>> {
    let omitted = Omitted { results: false, tags: false, ..style.omitted };
    let style = Style { has_suffixes: true, width: 0, is_one_line: false, omitted, ..*style };
    movetext::write(game, &style, language, out)
}

/// Appends a record's text as it is, with one blank line after it. Only the blank lines and byte
/// order marks around it go.
pub fn copy(source: &str, line_ending: &str, out: &mut Vec<u8>) {
    let is_space = |character: char| character.is_ascii_whitespace() || character == '\u{feff}';
    let margin = source.len() - source.trim_start_matches(is_space).len();
    let indent = source
        .get(..margin)
        .and_then(|margin| margin.rfind(['\n', '\r']))
        .map_or(0, |last| last + 1);
    let text = source
        .get(indent..)
        .unwrap_or(source)
        .trim_start_matches('\u{feff}')
        .trim_end_matches(is_space);
    if !text.is_empty() {
        out.extend_from_slice(text.as_bytes());
        out.extend_from_slice(line_ending.repeat(2).as_bytes());
    }
}

fn write_parts(game: &Game, style: &Style, out: &mut Vec<u8>) -> Result<(), Box<Diagnostic>> {
    let place = || game.items.first().map(|item| item.span).unwrap_or_default();
    if matches!(style.notation, Notation::Descriptive | Notation::Iccf)
        && game.variant == Some(Variant::Das)
    {
        let name = if style.notation == Notation::Iccf { "ICCF numeric" } else { "descriptive" };
        let message = format!("{name} notation has no names for the squares and men of Das chess");
        return Err(unwritable(place(), &message, "use `--notation san`, `lan` or `uci`"));
    }
    let english = Style { language: Some(Language::English), ..*style };
    let style = if style.notation == Notation::Descriptive { &english } else { style };
    let language = style.language.unwrap_or(game.language);
    if let Some(variant) = game.variant.filter(|&variant| !language.covers(variant)) {
        let message = format!("{variant} has no {language} piece letters");
        return Err(unwritable(place(), &message, "use `--to-lang en` or `--to-lang ru`"));
    }
    paragraph(game, &game.before, style, out)?;
    tags::write(game, style, language, out)?;
    movetext::write(game, style, language, out)?;
    if style.is_one_line {
        out.push(b' ');
        paragraph(game, &game.after, style, out)?;
        out.pop_if(|last| *last == b' ');
        out.push(b'\n');
        return Ok(());
    }
    out.extend_from_slice(if out.ends_with(b"\n") { b"\n" } else { b"\n\n" });
    paragraph(game, &game.after, style, out)
}

/// Text outside a record, and a blank line.
#[inline]
fn paragraph(
    game: &Game,
    notes: &[Item],
    style: &Style,
    out: &mut Vec<u8>,
) -> Result<(), Box<Diagnostic>> {
    for note in notes {
        write_note(game, note, style, out)?;
    }
    if !notes.is_empty() && !style.omitted.comments && !style.is_one_line {
        out.push(b'\n');
    }
    Ok(())
}

/// A comment, `%` line or line of prose that stands outside the moves, and keeps its layout.
fn write_note(
    game: &Game,
    note: &Item,
    style: &Style,
    out: &mut Vec<u8>,
) -> Result<(), Box<Diagnostic>> {
    let text = game.text(note.span);
    if style.omitted.comments
        || style.is_one_line && note.kind == ItemKind::Prose && text.is_empty()
    {
        return Ok(());
    }
    if style.is_one_line {
        lines::Lines::new(out, 0).comment(as_comment(game, note)?, false, false);
        out.push(b' ');
        return Ok(());
    }
    let text = match note.kind {
        ItemKind::Comment => format!("{{{}}}", lines::with_line_feeds(text)),
        ItemKind::LineComment => format!(";{}", text.trim_ascii_end()),
        ItemKind::Escape => format!("%{}", text.trim_ascii_end()),
        // In the first column it would be a hidden line.
        _ if text.starts_with('%') => format!(" {text}"),
        _ => text.to_owned(),
    };
    out.extend_from_slice(text.as_bytes());
    out.push(b'\n');
    Ok(())
}

/// The text of any note, if it can stand in braces.
fn as_comment<'a>(game: &'a Game, note: &Item) -> Result<&'a str, Box<Diagnostic>> {
    let text = game.text(note.span);
    if note.kind != ItemKind::Comment && text.contains(['{', '}']) {
        let message = "this text would have to become a brace comment, but holds a brace";
        let help = "remove the brace, or leave comments out with `--no-comments`";
        return Err(unwritable(note.span, message, help));
    }
    Ok(text)
}

fn unwritable(span: Span, message: &str, help: &str) -> Box<Diagnostic> {
    let error = Diagnostic::new(Code::UnwritableRecord, span, message);
    Box::new(error.note("the record is passed on unchanged").help(help))
}
