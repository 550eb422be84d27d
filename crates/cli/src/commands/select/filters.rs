//! The options that pick records.

use clap::{ArgGroup, Args, ValueEnum};
use das_engine::select::{
    Feature, Filter, FirstMoves, Material, Name, PartialPosition, Pattern, TagTest,
};
use das_record::{Language, Outcome, Status};
use das_rules::{Ending, Role, Variant};

use crate::{exit::Failure, options::one_of};

#[derive(Clone, Copy, ValueEnum)]
enum End {
    Mate,
    Stalemate,
}

#[derive(Clone, Copy, ValueEnum)]
enum Event {
    /// A horse boards a Ship
    Boarding,
    /// A horse boards a Ship of its own side
    Transport,
    /// A horse boards a Ship of the other side
    Frigate,
    /// Any castling
    Castling,
    /// Castling with a Ship
    Ks,
    /// Castling with a Rook
    Kr,
    /// Castling with a Transport
    Kt,
    /// Castling with a Frigate
    Kf,
}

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
    #[arg(value_parser = one_of::<Variant>(["das", "chess", "chess960"]))]
    only_variant: Vec<Variant>,
    /// At least N plies in the main line
    #[arg(long, value_name = "N")]
    min_plies: Option<u32>,
    /// At most N plies in the main line
    #[arg(long, value_name = "N")]
    max_plies: Option<u32>,
    /// The last position is one of these
    #[arg(long, value_delimiter = ',')]
    ending: Vec<End>,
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
    with: Vec<Event>,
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
            return Err(Failure::Trouble("`--min-plies` is above `--max-plies`".to_owned()));
        }
        let opening = |text: &String| {
            FirstMoves::read(text, language)
                .map_err(|fault| Failure::Trouble(format!("`--opening {text}`: {fault}")))
        };
        let ending = |end: &End| match end {
            End::Mate => Ending::Checkmate,
            End::Stalemate => Ending::Stalemate,
        };
        let feature = |event: &Event| match event {
            Event::Boarding => Feature::Boarding(None),
            Event::Transport => Feature::Boarding(Some(Role::Transport)),
            Event::Frigate => Feature::Boarding(Some(Role::Frigate)),
            Event::Castling => Feature::Castling(None),
            Event::Ks => Feature::Castling(Some(Role::Ship)),
            Event::Kr => Feature::Castling(Some(Role::Rook)),
            Event::Kt => Feature::Castling(Some(Role::Transport)),
            Event::Kf => Feature::Castling(Some(Role::Frigate)),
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
            endings: self.ending.iter().map(ending).collect(),
            positions: self.position.clone(),
            partial_positions: self.pattern.clone(),
            materials: self.material.clone(),
            is_anywhere: self.anywhere,
            openings: self.opening.iter().map(opening).collect::<Result<_, _>>()?,
            features: self.with.iter().map(feature).collect(),
            statuses: statuses.into_iter().flatten().collect(),
        })
    }
}
