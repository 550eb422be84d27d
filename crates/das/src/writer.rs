use das_engine::write::{Joiner, Kind, Target};
use das_formatter::pgn::{self, Style};
use das_rules::CastlingStyle;

use crate::{Error, ErrorKind, Language, Record};

/// A format that records can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// PGN in the export format.
    Pgn,
    /// An array of JSON objects, one for each record.
    Json,
    /// JSON Lines: one object a line.
    JsonLines,
    /// A line of EPD for each position of a game, or for each problem.
    Epd,
    /// Orthodox problems as input for the solving program Popeye.
    Popeye,
    /// Problems as lists of men, in English or Russian. Their solutions are spelled as in PGN.
    List,
}

/// How moves are spelled in PGN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// Standard algebraic: `Nb5T`.
    San,
    /// Long algebraic: `Na3-b5T`.
    Lan,
    /// Coordinates: `a3b5`.
    Uci,
    /// Figurines for the orthodox pieces: `♘b5T`.
    Figurine,
    /// English descriptive, for orthodox chess only: `N-KB3`.
    Descriptive,
    /// ICCF numeric, for orthodox chess only: `7163`.
    Iccf,
}

/// How castling is spelled in PGN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Castling {
    /// `KS`, `KR`, `KT` and `KF` in Das chess, and `O-O` in the other games.
    Das,
    /// `O-O` and `O-O-O`.
    Letters,
    /// `0-0` and `0-0-0`.
    Zeros,
}

/// Something that a [`Writer`] can leave out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Omit {
    /// In PGN: comments, `%` lines and text between records.
    Comments,
    /// In PGN: NAGs.
    Nags,
    /// In PGN: variations.
    Variations,
    /// In PGN: the tags that the moves can be read without.
    Tags,
    /// In PGN: move numbers.
    MoveNumbers,
    /// In PGN: the result after the moves.
    Results,
    /// In PGN: all line breaks within a record.
    LineBreaks,
    /// In EPD: a game's positions before its last.
    EarlierPositions,
}

/// Writes records one after another, as `das convert` does. The texts that it returns, joined in
/// their order, are the file. An option that the format has no use for is ignored.
///
/// ```
/// use das::{Checker, Format, Language, Notation, Omit, Writer};
///
/// let mut writer =
///     Writer::new(Format::Pgn).notation(Notation::Lan).language(Language::German).omit(Omit::Tags);
/// let mut text = String::new();
/// for record in Checker::new().check_str("1. Nf3 d5 *") {
///     text += &writer.write(&record)?;
/// }
/// text += &writer.finish();
/// assert_eq!(text, "[PieceLetters \"de\"]\n\n1. Sg1-f3 d7-d5 *\n\n");
/// # Ok::<(), das::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Writer {
    target: Target,
    joiner: Joiner,
}

impl Writer {
    /// A writer with the defaults of `das convert`.
    pub fn new(format: Format) -> Writer {
        let kind = match format {
            Format::Pgn => Kind::Pgn,
            Format::Json => Kind::JsonArray,
            Format::JsonLines => Kind::JsonLines,
            Format::Epd => Kind::Epd,
            Format::Popeye => Kind::Popeye,
            Format::List => Kind::List,
        };
        let target = Target { kind, ..Target::pgn(Style::default()) };
        Writer { target, joiner: Joiner::default() }
    }

    /// Takes the `width`, `notation`, `to-lang`, `castling` and `captures` that a `das.toml` gives.
    pub fn config(mut self, config: &crate::Config) -> Writer {
        let mut settings = das_engine::Settings { style: self.target.style, ..Default::default() };
        config.0.apply(&mut settings);
        self.target.style = settings.style;
        self
    }

    /// Sets the most characters in a line of PGN's moves; 0 for no limit.
    pub fn width(mut self, width: usize) -> Writer {
        self.target.style.width = width;
        self
    }

    /// Sets how PGN's moves are spelled.
    pub fn notation(mut self, notation: Notation) -> Writer {
        self.target.style.notation = match notation {
            Notation::San => pgn::Notation::San,
            Notation::Lan => pgn::Notation::Lan,
            Notation::Uci => pgn::Notation::Uci,
            Notation::Figurine => pgn::Notation::Figurine,
            Notation::Descriptive => pgn::Notation::Descriptive,
            Notation::Iccf => pgn::Notation::Iccf,
        };
        self
    }

    /// Sets PGN's piece letters, in place of each record's own.
    pub fn language(mut self, language: Language) -> Writer {
        self.target.style.language = Some(language.inner());
        self
    }

    /// Sets how PGN's castlings are spelled.
    pub fn castling(mut self, castling: Castling) -> Writer {
        self.target.style.castling = match castling {
            Castling::Das => CastlingStyle::Das,
            Castling::Letters => CastlingStyle::Letters,
            Castling::Zeros => CastlingStyle::Zeros,
        };
        self
    }

    /// Says whether captures are marked with a colon, as in Russian books, and not with `x`.
    pub fn colons(mut self, has_colons: bool) -> Writer {
        self.target.style.has_colons = has_colons;
        self
    }

    /// Says whether each move has the position after it: as a comment in PGN, as a key in JSON.
    pub fn fens(mut self, has_fens: bool) -> Writer {
        self.target.style.has_fens = has_fens;
        self
    }

    /// Says whether each line of play becomes a PGN game of its own, the main line first. That undoes
    /// a [`Merger`](crate::Merger). A problem with variations cannot be split.
    ///
    /// ```
    /// use das::{Checker, Format, Omit, Writer};
    ///
    /// let mut writer = Writer::new(Format::Pgn).split_variations(true).omit(Omit::Tags);
    /// let lines = writer.write(&Checker::new().check_str("1. e4 e5 (1... c5) *")[0])?;
    /// assert_eq!(lines, "1. e4 e5 *\n\n1. e4 c5 *\n\n");
    /// # Ok::<(), das::Error>(())
    /// ```
    pub fn split_variations(mut self, splits: bool) -> Writer {
        self.target.splits = splits;
        self
    }

    /// Leaves something out, besides what is left out already.
    pub fn omit(mut self, omit: Omit) -> Writer {
        let Style { omitted, is_one_line, .. } = &mut self.target.style;
        match omit {
            Omit::Comments => omitted.comments = true,
            Omit::Nags => omitted.nags = true,
            Omit::Variations => omitted.variations = true,
            Omit::Tags => omitted.tags = true,
            Omit::MoveNumbers => omitted.numbers = true,
            Omit::Results => omitted.results = true,
            Omit::LineBreaks => *is_one_line = true,
            Omit::EarlierPositions => self.target.is_last_only = true,
        }
        self
    }

    /// The text of one more record, with what parts it from the one before. In PGN, a record that
    /// is not [rewritable](Record::is_rewritable) is passed on as it is.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Unwritable`] if the format cannot hold the record as it was asked for. Nothing
    /// is then written, so a caller that goes on must keep that record in another way.
    pub fn write(&mut self, record: &Record) -> Result<String, Error> {
        let mut bytes = Vec::new();
        let (piece, obstacle) = self.target.write(record.whole()?, &mut bytes);
        if let Some(obstacle) = obstacle {
            return Err(Error::new(ErrorKind::Unwritable, obstacle.message));
        }
        let gap = if bytes.is_empty() { &[] } else { self.joiner.before(piece, &bytes, 0) };
        Ok(String::from_utf8_lossy(&[gap, &bytes].concat()).into_owned())
    }

    /// The text that ends the file, such as the bracket of a JSON array.
    #[must_use]
    pub fn finish(self) -> String {
        String::from_utf8_lossy(&self.joiner.finish(Some(self.target.kind))).into_owned()
    }
}
