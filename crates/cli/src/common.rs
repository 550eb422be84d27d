//! The options that several commands share.

use std::{
    env,
    num::{NonZeroU64, NonZeroUsize},
    path::PathBuf,
    str::FromStr,
};

use clap::{
    Args, ColorChoice,
    builder::{PossibleValuesParser, TypedValueParser},
};
use das_pipeline::Options;
use das_record::Language;
use das_rules::Variant;
use das_solver::Provable;
use das_source::Encoding;

use crate::config::Config;

/// Reads one of some names through the type's own `FromStr`, and offers them to shell completion.
pub fn one_of<T>(names: impl IntoIterator<Item = &'static str>) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = String> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

pub fn language() -> impl TypedValueParser<Value = Language> {
    one_of(Language::ALL.map(Language::code))
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// The game, where no Variant tag names it
    #[arg(long, ignore_case = true, value_parser = one_of::<Variant>(["das", "chess", "chess960"]))]
    pub variant: Option<Variant>,
    /// The piece letters, where no PieceLetters tag names them [default: guessed]
    #[arg(long, ignore_case = true, value_parser = language())]
    pub lang: Option<Language>,
    /// The encoding of text that is not UTF-8: windows-1252, windows-1251, koi8-r, cp866, utf-16le
    /// or utf-16be [default: guessed]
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
    #[arg(long, value_name = "WHEN")]
    pub color: Option<ColorChoice>,
}

impl Common {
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
pub fn has_color(choice: Option<ColorChoice>, is_terminal: bool) -> bool {
    match choice.unwrap_or_default() {
        ColorChoice::Always => true,
        ColorChoice::Never => false,
        ColorChoice::Auto => {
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
    /// Sets a file's options from the flags, or else from its `das.toml`.
    pub fn apply(&self, options: &mut Options, config: &Config) {
        options.settings.stipulation =
            self.stipulation.or(config.stipulation).map(|stipulation| stipulation.to_string());
        options.max_nodes =
            self.max_nodes.or(config.max_nodes).map_or(options.max_nodes, NonZeroU64::get);
    }
}

#[derive(Args, Clone, Default)]
pub struct Paths {
    /// Files, folders, or `-` for standard input [default: standard input]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}
