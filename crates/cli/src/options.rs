//! The options that several commands share.

use std::{
    env,
    num::{NonZeroU64, NonZeroUsize},
    path::PathBuf,
    str::FromStr,
};

use clap::{
    Args,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};
use das_engine::{
    Settings,
    settings::{COLORS, Choice, Colors},
};
use das_record::{Language, problem::Provable};
use das_rules::{AnyPosition, Rulings, Variant};
use das_source::Encoding;

use crate::{exit::Failure, terminal};

/// Reads one of some names through the type's own `FromStr`, and offers them to shell completion.
fn one_of<T>(names: impl IntoIterator<Item = &'static str>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = String> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

/// Reads the name of a choice.
pub fn choice<T>(choices: &'static [Choice<T>]) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    let described = |choice: &Choice<T>| match choice.help {
        "" => PossibleValue::new(choice.name),
        help => PossibleValue::new(choice.name).help(help),
    };
    PossibleValuesParser::new(choices.iter().map(described))
        .try_map(|name| Choice::find(choices, &name.to_lowercase()))
}

pub fn variant() -> impl TypedValueParser<Value = Variant> {
    one_of(["das", "chess", "chess960"])
}

pub fn language() -> impl TypedValueParser<Value = Language> {
    one_of(Language::ALL.map(Language::code))
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// The game, where no Variant tag names it
    #[arg(long, ignore_case = true, value_parser = variant())]
    pub variant: Option<Variant>,
    /// How far a Das rider goes straight, where no Rulings tag says: S5=step for one square, or
    /// S5=slide [default: S5=step]
    #[arg(long)]
    pub rulings: Option<Rulings>,
    /// The piece letters, where no PieceLetters tag names them [default: guessed]
    #[arg(long, ignore_case = true, value_parser = language())]
    pub lang: Option<Language>,
    /// The encoding of text that is not UTF-8, such as windows-1252, windows-1250, koi8-r, cp850,
    /// gbk or utf-16le [default: guessed]
    #[arg(long)]
    pub encoding: Option<Encoding>,
    /// The number of threads [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = from_one::<NonZeroUsize>)]
    pub jobs: Option<NonZeroUsize>,
    /// Write to a file, which is replaced only when it is complete
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Report only what fails the run, without progress or a summary
    #[arg(short, long)]
    pub quiet: bool,
    /// When to use colour; `auto` honours NO_COLOR [default: auto]
    #[arg(long, value_name = "WHEN", value_parser = choice(COLORS))]
    pub color: Option<Colors>,
}

impl Common {
    /// Puts the flags that are given in place of what a file's `das.toml` says.
    pub fn apply(&self, settings: &mut Settings) {
        settings.assumed.variant = self.variant.or(settings.assumed.variant);
        settings.assumed.rulings = self.rulings.unwrap_or(settings.assumed.rulings);
        settings.assumed.language = self.lang.or(settings.assumed.language);
        settings.encoding = self.encoding.or(settings.encoding);
    }

    /// The position of `--fen`, or else the start of `--variant`, or else of Das.
    pub fn position(&self, fen: Option<&str>) -> Result<AnyPosition, Failure> {
        let rulings = self.rulings.unwrap_or_default();
        let Some(fen) = fen else {
            return Ok(*AnyPosition::start_under(self.variant.unwrap_or(Variant::Das), rulings));
        };
        let (position, oddities) = AnyPosition::from_fen(fen, self.variant)
            .map_err(|fault| format!("the FEN gives no position: {fault}"))?;
        for oddity in oddities.iter().filter(|_| !self.quiet) {
            terminal::say(&format!("das: warning: in the FEN, {oddity}"));
        }
        Ok(position.with_rulings(rulings))
    }

    pub fn threads(&self) -> usize {
        // More would only take memory.
        const MOST: usize = 256;
        self.jobs
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
            .min(MOST)
    }
}

/// Reads a number that cannot be zero.
pub fn from_one<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|_| "write a whole number from 1")
}

/// Whether what goes to a stream gets colours.
pub fn has_color(choice: Option<Colors>, is_terminal: bool) -> bool {
    match choice.unwrap_or_default() {
        Colors::Always => true,
        Colors::Never => false,
        Colors::Auto => {
            is_terminal
                && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
                && env::var_os("TERM").is_none_or(|term| term != "dumb")
        }
    }
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Options for problems")]
pub struct Proofs {
    /// The stipulation of records that have a FEN and none of their own, such as '#2' or 'h#3'
    #[arg(long)]
    pub stipulation: Option<Provable>,
    /// The most positions that one proof may visit; past that it is unproved
    #[arg(long, value_name = "N", value_parser = from_one::<NonZeroU64>)]
    pub max_nodes: Option<NonZeroU64>,
}

impl Proofs {
    /// Puts the flags that are given in place of what a file's `das.toml` says.
    pub fn apply(&self, Settings { assumed, limits, .. }: &mut Settings) {
        assumed.stipulation = self.stipulation.or(assumed.stipulation);
        limits.max_nodes = self.max_nodes.map_or(limits.max_nodes, NonZeroU64::get);
    }
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Options for problems")]
pub struct OptionalProofs {
    #[command(flatten)]
    proofs: Proofs,
    /// Replay problems and puzzles without proving them; they get no verdict
    #[arg(long)]
    no_prove: bool,
}

impl OptionalProofs {
    pub fn apply(&self, settings: &mut Settings) {
        self.proofs.apply(settings);
        settings.mode = settings.mode.proving(settings.mode.proves() && !self.no_prove);
    }

    /// Whether a flag says how to prove.
    pub fn are_shaped(&self) -> bool {
        self.proofs.max_nodes.is_some() || self.proofs.stipulation.is_some()
    }
}

#[derive(Args, Clone, Default)]
pub struct Paths {
    /// Files, folders, or `-` for standard input [default: standard input]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}
