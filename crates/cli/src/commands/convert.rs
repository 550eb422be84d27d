//! `das convert`

use clap::Args;
use das_engine::{
    Entry, Mode, Part, Settings,
    settings::{CAPTURES, CASTLINGS, Choice, NOTATIONS},
    table::Separator,
    write::{Kind, Target, doubt},
};
use das_formatter::pgn::{Notation, Omitted, Style};
use das_record::{Language, Status};
use das_rules::CastlingStyle;

use self::Format::{Records, Table};
use super::table::TableOptions;
use crate::{
    ending,
    exit::{Exit, Failure},
    guard::Product,
    options::{self, Common, Paths},
    session::Session,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Records(Kind),
    Table(Separator),
}

const FORMATS: &[Choice<Format>] = &[
    Choice::new("pgn", Records(Kind::Pgn), "PGN in the export format"),
    Choice::new("json", Records(Kind::JsonArray), "An array of objects, one for each record"),
    Choice::new("jsonl", Records(Kind::JsonLines), "JSON Lines: one object a line"),
    Choice::new("csv", Table(Separator::Comma), "A table with a row for each game or each move"),
    Choice::new("tsv", Table(Separator::Tab), "The same with tabs between the cells"),
    Choice::new(
        "epd",
        Records(Kind::Epd),
        "A line for each position of a game, or for each problem",
    ),
    Choice::new(
        "popeye",
        Records(Kind::Popeye),
        "Orthodox problems as input for the solving program Popeye",
    ),
    Choice::new("list", Records(Kind::List), "Problems as lists of men, in English or Russian"),
];

/// Convert records to another notation, language or format
#[derive(Args)]
#[command(after_help = "\
Examples:
  das convert --to jsonl games.pgn
  das convert --columns White,Black,Result,plies -o games.csv games.pgn
  das convert --notation lan --to-lang ru games.pgn
  das convert --no-comments --no-variations --one-line games.pgn")]
pub struct Convert {
    #[command(flatten)]
    paths: Paths,
    /// The format to write [default: by the ending of --output, or else pgn]
    #[arg(long, value_name = "FORMAT", value_parser = options::choice(FORMATS))]
    to: Option<Format>,
    /// Give the position after each move: as a comment in PGN, as a key in JSON
    #[arg(long)]
    fens: bool,
    /// In EPD, give only each game's last position
    #[arg(long)]
    last: bool,
    #[command(flatten)]
    pgn: PgnOptions,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
#[command(next_help_heading = "Options for PGN")]
struct PgnOptions {
    /// How moves are spelled [default: san]
    #[arg(long, value_parser = options::choice(NOTATIONS))]
    notation: Option<Notation>,
    /// The piece letters to write [default: each record's own]
    #[arg(long, value_name = "LANG", ignore_case = true, value_parser = options::language())]
    to_lang: Option<Language>,
    /// How castling is spelled [default: das]
    #[arg(long, value_name = "STYLE", value_parser = options::choice(CASTLINGS))]
    castling: Option<CastlingStyle>,
    /// How captures are marked [default: x]
    #[arg(long, value_name = "MARK", value_parser = options::choice(CAPTURES))]
    captures: Option<bool>,
    /// The most characters in a line of moves; 0 for no limit [default: 79]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Write each game on one line, tags and all
    #[arg(long, conflicts_with = "width")]
    one_line: bool,
    /// Write each line of a game as a game of its own
    #[arg(long, conflicts_with = "no_variations")]
    split_variations: bool,
    /// Leave out comments, `%` lines and text between records
    #[arg(long)]
    no_comments: bool,
    /// Leave out NAGs such as ! and $14
    #[arg(long)]
    no_nags: bool,
    /// Leave out variations
    #[arg(long)]
    no_variations: bool,
    /// Leave out the tags that the moves can be read without
    #[arg(long)]
    no_tags: bool,
    /// Leave out move numbers
    #[arg(long)]
    no_move_numbers: bool,
    /// Leave out the result after the moves
    #[arg(long)]
    no_results: bool,
}

fn first_given<const N: usize>(options: [(&str, bool); N]) -> Option<&str> {
    options.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
}

impl PgnOptions {
    /// The first option that is given, of those that need the moves to be replayed.
    fn rewriting(&self) -> Option<&'static str> {
        first_given([
            ("--notation", self.notation.is_some()),
            ("--to-lang", self.to_lang.is_some()),
            ("--castling", self.castling.is_some()),
            ("--captures", self.captures.is_some()),
            ("--width", self.width.is_some()),
            ("--one-line", self.one_line),
            ("--split-variations", self.split_variations),
        ])
    }

    /// The first of all these options that is given.
    fn given(&self) -> Option<&'static str> {
        self.rewriting().or(first_given([
            ("--no-comments", self.no_comments),
            ("--no-nags", self.no_nags),
            ("--no-variations", self.no_variations),
            ("--no-tags", self.no_tags),
            ("--no-move-numbers", self.no_move_numbers),
            ("--no-results", self.no_results),
        ]))
    }

    /// Puts these options in place of what a file's `das.toml` says.
    fn apply(&self, has_fens: bool, Settings { style, .. }: &mut Settings) {
        *style = Style {
            width: self.width.unwrap_or(style.width),
            notation: self.notation.unwrap_or(style.notation),
            language: self.to_lang.or(style.language),
            castling: self.castling.unwrap_or(style.castling),
            has_colons: self.captures.unwrap_or(style.has_colons),
            omitted: Omitted {
                comments: self.no_comments,
                nags: self.no_nags,
                variations: self.no_variations,
                tags: self.no_tags,
                numbers: self.no_move_numbers,
                results: self.no_results,
            },
            has_fens,
            has_suffixes: false,
            is_one_line: self.one_line,
        };
    }
}

impl Convert {
    fn format(&self) -> Format {
        let path = self.common.output.as_deref();
        self.to.unwrap_or_else(|| match ending::of(path).as_str() {
            "json" => Records(Kind::JsonArray),
            "jsonl" | "ndjson" => Records(Kind::JsonLines),
            "epd" | "fen" => Records(Kind::Epd),
            "csv" => Table(Separator::Comma),
            "tsv" => Table(Separator::Tab),
            "inp" => Records(Kind::Popeye),
            _ => {
                ending::warn_unless(path, &["pgn"], "PGN", "choose a format with `--to`");
                Records(Kind::Pgn)
            }
        })
    }

    /// An invalid record has its error to explain why it is passed on; any other needs a word.
    fn warn_if_unconverted(&self, entry: &mut Entry<'_>) {
        let is_copied = entry.facts.part == Part::Record && entry.game.is_verbatim;
        // Leaving things out needs no rules.
        let is_unchecked = entry.facts.status == Status::NotChecked;
        let unmet = if is_unchecked { self.pgn.rewriting() } else { self.pgn.given() };
        if is_copied
            && entry.facts.status != Status::Invalid
            && let Some(option) = unmet.or(self.fens.then_some("--fens"))
        {
            let message = format!("this record is passed on as it is, without `{option}`");
            let place = entry.diagnostics.first().map(|located| located.diagnostic.span);
            let warning = doubt(place.unwrap_or_default(), message);
            entry.report(warning.help("mend what is reported about it, and convert it again"));
        }
    }

    /// Refuses an option that the format would ignore.
    fn check_options(&self, format: Format) -> Result<(), Failure> {
        let has_moves = matches!(format, Records(Kind::Pgn | Kind::JsonArray | Kind::JsonLines));
        let message = match self.pgn.given().filter(|_| format != Records(Kind::Pgn)) {
            Some(_) if format == Records(Kind::List) && !self.fens && !self.last => {
                let PgnOptions { no_results, no_tags, one_line, width, .. } = self.pgn;
                if !(no_results || no_tags || one_line || width.is_some()) {
                    return Ok(());
                }
                "`--no-results`, `--no-tags`, `--width` and `--one-line` need `--to pgn`".into()
            }
            Some(option) => format!("`{option}` needs `--to pgn`"),
            None if self.fens && !has_moves => {
                "`--fens` needs `--to pgn`, `json` or `jsonl`".into()
            }
            None if self.last && format != Records(Kind::Epd) => "`--last` needs `--to epd`".into(),
            None => match self.table.given().filter(|_| matches!(format, Records(_))) {
                Some(option) => format!("`{option}` needs `--to csv` or `tsv`"),
                None => return Ok(()),
            },
        };
        Err(Failure::Trouble(message))
    }

    pub fn run(self) -> Result<Exit, Failure> {
        let format = self.format();
        self.check_options(format)?;
        let kind = match format {
            Records(kind) => kind,
            Table(separator) => return self.table.run(separator, &self.paths, &self.common),
        };
        let mut session = Session::new(&self.paths, &self.common, Mode::Build, Product::Records)?;
        session.adjust(|settings| self.pgn.apply(self.fens, settings));
        let (splits, is_last_only) = (self.pgn.split_variations, self.last);
        session.write(kind, &|entry, out| {
            if kind == Kind::Pgn {
                self.warn_if_unconverted(entry);
            }
            let style = entry.document.settings.style;
            entry.write(&Target { kind, style, splits, is_last_only }, out)
        })
    }
}
