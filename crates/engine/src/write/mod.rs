//! Records on their way out: rewritten where that is safe, and copied where it is not.

mod copy;
mod join;
mod pgn;
mod split;

use das_formatter::{Held, epd, json, list, pgn::Style, popeye};
use das_record::{Code, Diagnostic, Span, json::Fault};
use join::Making;
pub use join::{Joiner, Kind, Piece};
pub(crate) use pgn::rewrite;
pub use pgn::tree;

use crate::{Checked, Entry, LineEnding, Located, Part};

/// A format to write, with its options.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// The format.
    pub kind: Kind,
    /// How PGN and lists of men are written, and whether JSON has positions.
    pub style: Style,
    /// Whether PGN has each line of play as a game of its own.
    pub splits: bool,
    /// Whether EPD has only the last position of a game.
    pub is_last_only: bool,
}

impl Target {
    /// The export format.
    pub fn pgn(style: Style) -> Target {
        Target { kind: Kind::Pgn, style, splits: false, is_last_only: false }
    }

    /// Appends a part whose game was built. Where the format cannot hold it, the reason is returned,
    /// and it is copied to PGN or left out of the others.
    pub fn write(&self, part: Checked<'_>, out: &mut Vec<u8>) -> (Piece, Option<Box<Diagnostic>>) {
        let Target { kind, style, .. } = self;
        let written = match kind {
            Kind::Pgn if self.splits => return split::write_lines(part, style, out),
            Kind::Pgn => return pgn::write(part, style, LineEnding::Lf, out),
            Kind::JsonArray => Ok(object(part, style.has_fens, "", out)),
            Kind::JsonLines => Ok(object(part, style.has_fens, "\n", out)),
            _ if part.facts.part == Part::Text && !part.is_prose() => Ok(Held::All),
            _ if part.facts.part != Part::Record => Ok(Held::Part),
            Kind::Epd => epd::write(part.game, self.is_last_only, out),
            Kind::Popeye => popeye::write(part.game, out),
            Kind::List => list::write(part.game, style, out).map(|()| Held::Part),
        };
        let held = *written.as_ref().unwrap_or(&Held::Part);
        (Piece { kind: *kind, held, ..Piece::RECORD }, written.err())
    }
}

/// A warning that something was left as it is, or left out.
pub fn doubt(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::UnwritableRecord, span, message).warning()
}

fn object(part: Checked<'_>, has_fens: bool, end: &str, out: &mut Vec<u8>) -> Held {
    if part.facts.is_record() || part.is_prose() {
        let errors = part.diagnostics.iter().filter(|located| located.is_error());
        json::write(part.game, &Vec::from_iter(errors.map(fault)), json::Style { has_fens }, out);
        out.extend_from_slice(end.as_bytes());
    }
    if matches!(part.facts.part, Part::Oversize { .. }) { Held::Part } else { Held::All }
}

fn fault(Located { diagnostic, line, column, .. }: &Located) -> Fault<'_> {
    Fault {
        code: diagnostic.code.name().into(),
        message: diagnostic.message.as_str().into(),
        line: *line,
        column: *column,
        ply: diagnostic.ply,
    }
}

impl Entry<'_> {
    /// Appends it in a format, and reports why if that cannot hold it.
    pub fn write(&mut self, target: &Target, out: &mut Vec<u8>) -> Piece {
        let (piece, obstacle) = target.write(self.checked(), out);
        obstacle.into_iter().for_each(|obstacle| self.report(*obstacle));
        if let Held::WithoutPlay(span) = piece.held {
            let message = "printed play is left out, and is no longer checked";
            let warning = doubt(span, message)
                .note("a fault in it will not make the converted problem unsound");
            self.report(warning.help("run `das check` on the original, or convert to PGN or JSON"));
        }
        piece
    }

    /// Appends its normal form. A published solution keeps its author's layout.
    pub fn write_normal(&mut self, out: &mut Vec<u8>) -> Piece {
        if !self.facts.is_published {
            return self.write(&Target::pgn(self.document.settings.normal_style()), out);
        }
        out.extend_from_slice(self.original().trim_start_matches('\u{feff}').as_bytes());
        Piece::of(&self.facts, Making::Text)
    }

    /// Appends its normal form as it would stand in its own file: with that file's line endings, and
    /// the byte order mark that starts it.
    pub fn write_in_place(&mut self, out: &mut Vec<u8>) {
        if let Part::Oversize { .. } = self.facts.part {
            return out.extend_from_slice(self.source.as_bytes());
        }
        if self.facts.is_published {
            return out.extend_from_slice(self.original().as_bytes());
        }
        if self.range().start == 0 && self.source.starts_with('\u{feff}') {
            out.extend_from_slice("\u{feff}".as_bytes());
        }
        let (style, ending) = (self.document.settings.normal_style(), self.document.line_ending);
        let (_, obstacle) = pgn::write(self.checked(), &style, ending, out);
        obstacle.into_iter().for_each(|obstacle| self.report(*obstacle));
    }
}
