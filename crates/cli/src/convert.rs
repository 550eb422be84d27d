//! `das convert`

mod json;

use std::path::Path;

use clap::{Args, ValueEnum};
use das_formatter::pgn::{self, Omitted, Style};
use das_pipeline::{Entry, LineEnding, Options, Part};
use das_record::{Code, Diagnostic, Language, Severity, Status};
use das_rules::CastlingStyle;
use das_source::Compression;

use crate::{
    common::{self, Common, Paths},
    config::Config,
    diagrams,
    exit::{Exit, Failure},
    guard::Product,
    records::{self, Stream},
    session::{Session, Step},
    terminal,
};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Target {
    /// PGN in the export format
    Pgn,
    /// An array of objects, one for each record
    Json,
    /// JSON Lines: one object a line
    Jsonl,
    /// A line for each position of a game, or for each problem
    Epd,
    /// Orthodox problems as input for the solving program Popeye
    Popeye,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Notation {
    /// Standard algebraic: Nb5T
    San,
    /// Long algebraic: Na3-b5T
    Lan,
    /// Coordinates: a3b5
    Uci,
    /// Figurines for the orthodox pieces: ♘b5T
    Figurine,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Castling {
    /// KS, KR, KT and KF in Das, O-O in chess
    Das,
    /// O-O and O-O-O
    Letters,
    /// 0-0 and 0-0-0
    Zeros,
}

/// Convert records to another notation, language or format
#[derive(Args)]
#[command(after_help = "\
Examples:
  das convert --to jsonl games.pgn
  das convert --notation lan --to-lang ru games.pgn
  das convert --no-comments --no-variations --one-line games.pgn")]
pub struct Convert {
    #[command(flatten)]
    paths: Paths,
    /// The format to write [default: by the ending of --output, or else pgn]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Target>,
    /// Give the position after each move: as a comment in PGN, as a key in JSON
    #[arg(long)]
    fens: bool,
    /// In EPD, give only each game's last position
    #[arg(long)]
    last: bool,
    #[command(flatten)]
    pgn: PgnOptions,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
#[command(next_help_heading = "Options for PGN")]
struct PgnOptions {
    /// How moves are spelled [default: san]
    #[arg(long)]
    notation: Option<Notation>,
    /// The piece letters to write [default: each record's own]
    #[arg(long, value_name = "LANG", ignore_case = true, value_parser = common::language())]
    to_lang: Option<Language>,
    /// How castling is spelled [default: das]
    #[arg(long, value_name = "STYLE")]
    castling: Option<Castling>,
    /// The most characters in a line of moves; 0 for no limit [default: 79]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Write each game on one line, tags and all
    #[arg(long, conflicts_with = "width")]
    one_line: bool,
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

impl PgnOptions {
    /// The first of these options that is given.
    fn given(&self) -> Option<&'static str> {
        let options = [
            ("--notation", self.notation.is_some()),
            ("--to-lang", self.to_lang.is_some()),
            ("--castling", self.castling.is_some()),
            ("--width", self.width.is_some()),
            ("--one-line", self.one_line),
            ("--no-comments", self.no_comments),
            ("--no-nags", self.no_nags),
            ("--no-variations", self.no_variations),
            ("--no-tags", self.no_tags),
            ("--no-move-numbers", self.no_move_numbers),
            ("--no-results", self.no_results),
        ];
        options.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
    }

    fn style(&self, has_fens: bool, config: &Config) -> Style {
        Style {
            width: self.width.or(config.width).unwrap_or(Style::WIDTH),
            notation: match self.notation.or(config.notation) {
                None | Some(Notation::San) => pgn::Notation::San,
                Some(Notation::Lan) => pgn::Notation::Lan,
                Some(Notation::Uci) => pgn::Notation::Uci,
                Some(Notation::Figurine) => pgn::Notation::Figurine,
            },
            language: self.to_lang.or(config.to_lang),
            castling: match self.castling.or(config.castling) {
                None | Some(Castling::Das) => CastlingStyle::Das,
                Some(Castling::Letters) => CastlingStyle::Letters,
                Some(Castling::Zeros) => CastlingStyle::Zeros,
            },
            omitted: Omitted {
                comments: self.no_comments,
                nags: self.no_nags,
                variations: self.no_variations,
                tags: self.no_tags,
                numbers: self.no_move_numbers,
                results: self.no_results,
            },
            has_fens,
            is_one_line: self.one_line,
        }
    }
}

impl Convert {
    fn target(&self) -> Target {
        let path = self.common.output.as_deref().unwrap_or(Path::new(""));
        let is_packed = Compression::from_extension(path) != Compression::None;
        let unpacked = if is_packed { path.with_extension("") } else { path.to_owned() };
        let ending = unpacked.extension().unwrap_or_default().to_ascii_lowercase();
        self.to.unwrap_or_else(|| match ending.to_str() {
            Some("json") => Target::Json,
            Some("jsonl" | "ndjson") => Target::Jsonl,
            Some("epd" | "fen") => Target::Epd,
            Some("inp") => Target::Popeye,
            Some("" | "pgn" | "txt") => Target::Pgn,
            _ => {
                let (name, ending) = (path.display(), ending.to_string_lossy());
                terminal::say(&format!(
                    "das: warning: `.{ending}` names no format that is written, so {name} gets \
                     PGN; choose one with `--to`"
                ));
                Target::Pgn
            }
        })
    }

    /// An invalid record has its error to explain why it is passed on; any other needs a word.
    fn warn_if_unconverted(&self, entry: &mut Entry<'_, '_>) {
        let is_copied = entry.facts.part == Part::Record && entry.game.is_verbatim;
        if is_copied
            && entry.facts.status != Status::Invalid
            && let Some(option) = self.pgn.given().or(self.fens.then_some("--fens"))
        {
            let message = format!("this record is passed on as it is, without `{option}`");
            let place = entry.findings.first().map(|finding| finding.diagnostic.span);
            let warning =
                Diagnostic::new(Code::UnwritableRecord, place.unwrap_or_default(), message)
                    .severity(Severity::Warning);
            entry.report(warning.help("mend what is reported about it, and convert it again"));
        }
    }

    /// Refuses an option that the format would ignore.
    fn check_options(&self, target: Target) -> Result<(), Failure> {
        let has_moves = matches!(target, Target::Pgn | Target::Json | Target::Jsonl);
        let message = match self.pgn.given().filter(|_| target != Target::Pgn) {
            Some(option) => format!("`{option}` needs `--to pgn`"),
            None if self.fens && !has_moves => {
                "`--fens` needs `--to pgn`, `json` or `jsonl`".into()
            }
            None if self.last && target != Target::Epd => "`--last` needs `--to epd`".into(),
            None => return Ok(()),
        };
        Err(Failure::Trouble(message))
    }

    pub fn run(self) -> Result<Exit, Failure> {
        let target = self.target();
        self.check_options(target)?;
        let options = Options { builds_games: true, ..Options::default() };
        let mut session = Session::new(&self.paths, &self.common, options, Product::Records)?;
        let mut output = session.output()?;
        match target {
            Target::Epd => diagrams::to_epd(&mut session, self.last, &mut output)?,
            Target::Popeye => diagrams::to_popeye(&mut session, &mut output)?,
            Target::Json | Target::Jsonl => {
                let style = das_formatter::json::Style { has_fens: self.fens };
                json::write(&mut session, style, target == Target::Json, &mut output)?;
            }
            Target::Pgn => {
                let (configs, mut stream) = (session.configs.clone(), Stream::default());
                session.run(
                    |entry, out| {
                        let style = self.pgn.style(self.fens, configs.of(entry.file));
                        self.warn_if_unconverted(entry);
                        records::write(entry, &style, LineEnding::Lf, out)
                    },
                    |step| {
                        if let Step::Part(done) = step {
                            stream.push(done, &mut output)
                        } else {
                            Ok(())
                        }
                    },
                )?;
            }
        }
        session.finish(Some(output))
    }
}
