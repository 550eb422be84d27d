//! The options that pick records.

use clap::{ArgGroup, Args};
use das_engine::{
    select::{
        Feature::{self, Boarding, Castling},
        Filter, FirstMoves, Material, Name, PartialPosition, Pattern, TagTest,
    },
    settings::Choice,
};
use das_record::{Language, Outcome, Status};
use das_rules::{Ending, Role, Variant};

use crate::{
    exit::{Failure, bail},
    options::{choice, variant},
};

const ENDINGS: &[Choice<Ending>] =
    &[Choice::new("mate", Ending::Checkmate, ""), Choice::new("stalemate", Ending::Stalemate, "")];

const FEATURES: &[Choice<Feature>] = &[
    Choice::new("boarding", Boarding(None), "A horse boards a Ship"),
    Choice::new(
        "transport",
        Boarding(Some(Role::Transport)),
        "A horse boards a Ship of its own side",
    ),
    Choice::new(
        "frigate",
        Boarding(Some(Role::Frigate)),
        "A horse boards a Ship of the other side",
    ),
    Choice::new("castling", Castling(None), "Any castling"),
    Choice::new("ks", Castling(Some(Role::Ship)), "Castling with a Ship"),
    Choice::new("kr", Castling(Some(Role::Rook)), "Castling with a Rook"),
    Choice::new("kt", Castling(Some(Role::Transport)), "Castling with a Transport"),
    Choice::new("kf", Castling(Some(Role::Frigate)), "Castling with a Frigate"),
];

fn outcome(text: &str) -> Result<Outcome, &'static str> {
    let read = das_parser::read_result(text).map(|(outcome, _)| outcome);
    read.ok_or("the results are 1-0, 0-1, 1/2-1/2 and *")
}

#[derive(Args)]
#[command(next_help_heading = "Filters")]
#[command(group = ArgGroup::new("in_lines").args(["position", "pattern", "material", "with"]).multiple(true))]
pub struct Filters {
    /// A tag's name, alone or with a test: ECO=B90, 'Event~(?i)open', 'WhiteElo>=2500',
    /// 'Date<2020.06'. Also != and !~. If repeated, all must hold
    #[arg(long, value_name = "TEST")]
    tag: Vec<TagTest>,
    /// A player on either side, by whole words of the name, or initials. If repeated, all must play
    #[arg(long, value_name = "NAME")]
    player: Vec<Name>,
    /// The player of White
    #[arg(long, value_name = "NAME")]
    white: Option<Name>,
    /// The player of Black
    #[arg(long, value_name = "NAME")]
    black: Option<Name>,
    /// One of these results: 1-0, 0-1, 1/2-1/2, *
    #[arg(long, value_delimiter = ',', value_parser = outcome)]
    result: Vec<Outcome>,
    /// One of these games
    #[arg(long, value_name = "VARIANT", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = variant())]
    only_variant: Vec<Variant>,
    /// At least N plies in the main line
    #[arg(long, value_name = "N")]
    min_plies: Option<u32>,
    /// At most N plies in the main line
    #[arg(long, value_name = "N")]
    max_plies: Option<u32>,
    /// The last position is one of these
    #[arg(long, value_delimiter = ',', value_parser = choice(ENDINGS))]
    ending: Vec<Ending>,
    /// The main line reaches this position; only the fields given are compared. If repeated, any
    #[arg(long, value_name = "FEN")]
    position: Vec<Pattern>,
    /// The main line has these men on these squares, whatever else is on the board; `_` is an
    /// empty square. If repeated, any
    #[arg(long, value_name = "FEN")]
    pattern: Vec<PartialPosition>,
    /// The main line reaches this material, with either colour: 'KRP v KR', 'KQP1-3 v KR*'. If
    /// repeated, any
    #[arg(long, value_name = "MEN")]
    material: Vec<Material>,
    /// Look in variations too, for --position, --pattern, --material and --with
    #[arg(long, requires = "in_lines")]
    anywhere: bool,
    /// The game starts with these moves: '1. e4 e5 2. Nf3'. If repeated, with any
    #[arg(long, value_name = "MOVES")]
    opening: Vec<String>,
    /// The main line has all of these
    #[arg(long, value_name = "EVENT", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = choice(FEATURES))]
    with: Vec<Feature>,
    /// Records without an error; problems are proved
    #[arg(long)]
    valid: bool,
    /// Records with an error
    #[arg(long)]
    invalid: bool,
    /// Records whose rules are not known. Of these three, any that are given are kept
    #[arg(long)]
    not_checked: bool,
}

impl Filters {
    pub fn build(&self, language: Option<Language>) -> Result<Filter, Failure> {
        if self.min_plies.zip(self.max_plies).is_some_and(|(min, max)| min > max) {
            bail!("`--min-plies` is above `--max-plies`");
        }
        let opening = |text: &String| {
            FirstMoves::read(text, language).map_err(|fault| format!("`--opening {text}`: {fault}"))
        };
        let statuses = [
            self.valid.then_some(Status::Valid),
            self.invalid.then_some(Status::Invalid),
            self.not_checked.then_some(Status::NotChecked),
        ];
        Ok(Filter {
            tags: self.tag.clone(),
            players: self.player.clone(),
            white: self.white.clone(),
            black: self.black.clone(),
            results: self.result.clone(),
            variants: self.only_variant.clone(),
            min_plies: self.min_plies,
            max_plies: self.max_plies,
            endings: self.ending.clone(),
            positions: self.position.clone(),
            partial_positions: self.pattern.clone(),
            materials: self.material.clone(),
            is_anywhere: self.anywhere,
            openings: self.opening.iter().map(opening).collect::<Result<_, _>>()?,
            features: self.with.clone(),
            statuses: statuses.into_iter().flatten().collect(),
        })
    }
}
