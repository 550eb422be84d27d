//! The text of `das.toml`.

use std::{
    fmt::Display,
    num::{NonZeroU64, NonZeroUsize},
    path::PathBuf,
    str::FromStr,
};

use das_formatter::pgn::Notation;
use das_record::{Language, problem::Provable};
use das_rules::{CastlingStyle, Rulings, Variant};
use das_source::Encoding;
use serde::{Deserialize, Deserializer, de::Error};

use crate::{
    Levels, Settings, Subject,
    select::TagTest,
    settings::{CAPTURES, CASTLINGS, COLORS, Choice, Colors, NOTATIONS, REPORTS, Report},
};

/// What a `das.toml` says. The public fields are about a whole run, and [`Config::apply`] gives the
/// others to a file's settings.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    variant: Option<Parsed<Variant>>,
    rulings: Option<Parsed<Rulings>>,
    lang: Option<Parsed<Language>>,
    encoding: Option<Parsed<Encoding>>,
    /// The number of threads.
    pub jobs: Option<NonZeroUsize>,
    /// When reports have colours.
    #[serde(deserialize_with = "colors")]
    pub color: Option<Colors>,
    /// The form of reports.
    #[serde(deserialize_with = "report")]
    pub format: Option<Report>,
    strict: bool,
    allow: Vec<Parsed<Subject>>,
    warn: Vec<Parsed<Subject>>,
    deny: Vec<Parsed<Subject>>,
    /// The three lists above, as one table.
    #[serde(skip)]
    levels: Levels,
    /// The baseline's path.
    pub baseline: Option<PathBuf>,
    max_nodes: Option<NonZeroU64>,
    budget: Vec<Budget>,
    stipulation: Option<Parsed<Provable>>,
    width: Option<usize>,
    #[serde(deserialize_with = "notation")]
    notation: Option<Notation>,
    to_lang: Option<Parsed<Language>>,
    #[serde(deserialize_with = "castling")]
    castling: Option<CastlingStyle>,
    #[serde(deserialize_with = "captures")]
    captures: Option<bool>,
}

/// A `[[budget]]` table.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Budget {
    tag: Parsed<TagTest>,
    max_nodes: NonZeroU64,
}

impl Config {
    /// The file's name.
    pub const NAME: &str = "das.toml";

    /// Reads the file's text. An error is what follows the file's name: `:3:7: why`.
    pub fn parse(text: &str) -> Result<Config, String> {
        let mut config: Config = toml::from_str(text).map_err(|error| {
            let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
            let line = before.matches('\n').count() + 1;
            let column =
                before.chars().rev().take_while(|&character| character != '\n').count() + 1;
            format!(":{line}:{column}: {}", error.message())
        })?;
        let [allow, warn, deny] = [&config.allow, &config.warn, &config.deny]
            .map(|codes| codes.iter().map(|code| code.0).collect::<Vec<_>>());
        config.levels =
            Levels::new(&allow, &warn, &deny).map_err(|message| format!(": {message}"))?;
        Ok(config)
    }

    /// Puts what it says in place of what the settings had.
    pub fn apply(&self, settings: &mut Settings) {
        fn set<T: Clone>(setting: &mut Option<T>, given: &Option<Parsed<T>>) {
            if let Some(Parsed(value)) = given {
                *setting = Some(value.clone());
            }
        }
        let Settings { assumed, style, limits, .. } = settings;
        set(&mut assumed.variant, &self.variant);
        assumed.rulings = self.rulings.as_ref().map_or(assumed.rulings, |rulings| rulings.0);
        set(&mut assumed.language, &self.lang);
        set(&mut assumed.stipulation, &self.stipulation);
        set(&mut settings.encoding, &self.encoding);
        set(&mut style.language, &self.to_lang);
        style.width = self.width.unwrap_or(style.width);
        style.notation = self.notation.unwrap_or(style.notation);
        style.castling = self.castling.unwrap_or(style.castling);
        style.has_colons = self.captures.unwrap_or(style.has_colons);
        limits.max_nodes = self.max_nodes.map_or(limits.max_nodes, NonZeroU64::get);
        settings.raised_budgets.extend(
            self.budget.iter().map(|Budget { tag, max_nodes }| (tag.0.clone(), max_nodes.get())),
        );
        settings.is_strict |= self.strict;
        settings.levels.overrule_with(&self.levels);
    }
}

/// A value that is spelled as on the command line.
#[derive(Clone, Debug)]
struct Parsed<T>(T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        spelled(deserializer, str::parse).map(Parsed)
    }
}

fn spelled<'de, D: Deserializer<'de>, T, E: Display>(
    deserializer: D,
    read: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T, D::Error> {
    let text = String::deserialize(deserializer)?;
    read(&text).map_err(|fault| D::Error::custom(format!("invalid value `{text}`: {fault}")))
}

macro_rules! choices {
    ($($reader:ident: $value:ty = $choices:ident,)*) => {$(
        fn $reader<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<$value>, D::Error> {
            spelled(deserializer, |name| Choice::find($choices, name)).map(Some)
        }
    )*};
}

choices! {
    colors: Colors = COLORS,
    report: Report = REPORTS,
    notation: Notation = NOTATIONS,
    castling: CastlingStyle = CASTLINGS,
    captures: bool = CAPTURES,
}
