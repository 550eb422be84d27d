use std::fmt::{self, Display};

use das_engine::select::{self, Feature, FirstMoves, Firsts, Keep, Likeness, Sighting};
use das_record::Outcome;
use das_rules::Ending;

use crate::{Color, Error, ErrorKind, Record, Role, Status, Variant};

/// Picks records as `das select` does. A record must meet every kind of demand. Where the same kind
/// is given twice, each method says whether both must hold, or either.
///
/// ```
/// use das::{Checker, Filter};
///
/// let filter = Filter::new().tag("WhiteElo>=2500")?.first_moves("1. e4")?;
/// let records = Checker::new().check_str("[WhiteElo \"2600\"] 1. e4 *\n\n[WhiteElo \"2600\"] 1. d4 *");
/// assert_eq!(records.iter().filter(|record| filter.matches(record)).count(), 1);
/// # Ok::<(), das::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Filter(select::Filter);

fn argument<T>(read: Result<T, impl Display>, text: &str) -> Result<T, Error> {
    read.map_err(|fault| {
        Error::new(ErrorKind::Argument, format!("{}: {fault}", das_record::quote(text)))
    })
}

/// The methods that read a text fail with [`ErrorKind::Argument`] where `das select` would refuse it.
impl Filter {
    /// A filter that every record passes.
    pub fn new() -> Filter {
        Filter::default()
    }

    /// A tag's name, alone or with a test: `ECO=B90`, `Event~Open`, `Date>=2020.06`. All must hold.
    pub fn tag(mut self, test: &str) -> Result<Filter, Error> {
        self.0.tags.push(argument(test.parse(), test)?);
        Ok(self)
    }

    /// A player on either side, by whole words of the name. All must play.
    pub fn player(mut self, name: &str) -> Result<Filter, Error> {
        self.0.players.push(argument(name.parse(), name)?);
        Ok(self)
    }

    /// The player of one side.
    pub fn player_of(mut self, color: Color, name: &str) -> Result<Filter, Error> {
        *color.inner().pick(&mut self.0.white, &mut self.0.black) =
            Some(argument(name.parse(), name)?);
        Ok(self)
    }

    /// `1-0`, `0-1`, `1/2-1/2` or `*`. Any will do.
    pub fn result(mut self, result: &str) -> Result<Filter, Error> {
        let outcome =
            Outcome::from_standard(result).ok_or("the results are 1-0, 0-1, 1/2-1/2 and *");
        self.0.results.push(argument(outcome, result)?);
        Ok(self)
    }

    /// A position that the main line reaches. Only the fields of the FEN that are given are
    /// compared. Any will do.
    pub fn position(mut self, fen: &str) -> Result<Filter, Error> {
        self.0.positions.push(argument(fen.parse(), fen)?);
        Ok(self)
    }

    /// Men on their squares, whatever else is on the board: a FEN's board with `_` for a square that
    /// must be empty. Any will do.
    pub fn pattern(mut self, board: &str) -> Result<Filter, Error> {
        self.0.partial_positions.push(argument(board.parse(), board)?);
        Ok(self)
    }

    /// Material that is reached with either colour: `KRP v KR`, `KQP1-3 v KR*`. Any will do.
    ///
    /// ```
    /// let records = das::Checker::new().check_str("1. e4 d5 2. e5 (2. exd5) *");
    /// let filter = das::Filter::new().material("P8* v P7*")?;
    /// assert!(!filter.matches(&records[0]) && filter.anywhere().matches(&records[0]));
    /// # Ok::<(), das::Error>(())
    /// ```
    pub fn material(mut self, men: &str) -> Result<Filter, Error> {
        self.0.materials.push(argument(men.parse(), men)?);
        Ok(self)
    }

    /// Looks for positions, patterns, material, boardings and castlings in variations too.
    pub fn anywhere(mut self) -> Filter {
        self.0.is_anywhere = true;
        self
    }

    /// The moves that the game starts with, such as `1. e4 e5 2. Nf3`. Any will do.
    pub fn first_moves(mut self, moves: &str) -> Result<Filter, Error> {
        self.0.openings.push(argument(FirstMoves::read(moves, None), moves)?);
        Ok(self)
    }

    /// The game that it is replayed as. Any will do.
    pub fn variant(mut self, variant: Variant) -> Filter {
        self.0.variants.push(variant);
        self
    }

    /// Its status, where a problem with any error counts as invalid. Any will do.
    pub fn status(mut self, status: Status) -> Filter {
        self.0.statuses.push(status);
        self
    }

    /// The fewest plies in the main line.
    pub fn min_plies(mut self, plies: u32) -> Filter {
        self.0.min_plies = Some(plies);
        self
    }

    /// The most plies in the main line.
    pub fn max_plies(mut self, plies: u32) -> Filter {
        self.0.max_plies = Some(plies);
        self
    }

    /// The main line ends in mate. With [`Filter::stalemate`], either will do.
    pub fn checkmate(mut self) -> Filter {
        self.0.endings.push(Ending::Checkmate);
        self
    }

    /// The main line ends in stalemate.
    pub fn stalemate(mut self) -> Filter {
        self.0.endings.push(Ending::Stalemate);
        self
    }

    /// A horse boards a Ship in the main line, and forms this pair or either. All must happen.
    pub fn boarding(mut self, pair: Option<Role>) -> Filter {
        self.0.features.push(Feature::Boarding(pair.map(Role::inner)));
        self
    }

    /// A King castles in the main line, with this partner or any. All must happen.
    pub fn castling(mut self, partner: Option<Role>) -> Filter {
        self.0.features.push(Feature::Castling(partner.map(Role::inner)));
        self
    }

    /// Whether a record passes.
    pub fn matches(&self, record: &Record) -> bool {
        let checked = record.checked();
        self.0.admits(checked) && self.0.admits_status(checked.status())
    }
}

/// Tells the records that repeat an earlier one. It keeps about 200 bytes for each.
pub struct Duplicates {
    likeness: Likeness,
    seen: Firsts,
}

impl Duplicates {
    /// Records are the same if their start, main line, players, date and result agree. Where players
    /// or date are not known, their variations and comments must agree too. Games whose Event and
    /// Round both differ are not the same.
    pub fn by_game() -> Duplicates {
        Duplicates { likeness: Likeness::Game, seen: Firsts::default() }
    }

    /// Records are the same if their start and main line agree.
    pub fn by_moves() -> Duplicates {
        Duplicates { likeness: Likeness::Moves, seen: Firsts::default() }
    }

    /// For each of some records, whether `das select --unique --keep richest` would keep it. With
    /// all of them at hand, copies that are cut off are found too. Earlier records play no part.
    ///
    /// ```
    /// let records = das::Checker::new().check_str("1. e4 *\n\n1. e4 {Best} *");
    /// assert_eq!(das::Duplicates::by_moves().richest(&records), [false, true]);
    /// ```
    pub fn richest(&self, records: &[Record]) -> Vec<bool> {
        let sight = |(place, record): (u64, &Record)| {
            let checked = record.whole().ok().filter(|checked| checked.facts.is_record())?;
            let mut sighting = Sighting::of(checked, self.likeness, Keep::Richest);
            sighting.place = place;
            Some(sighting)
        };
        let mut is_kept = vec![true; records.len()];
        let sightings = (0..).zip(records).filter_map(sight).collect();
        Keep::Richest.judge(sightings, |place| is_kept[place as usize] = false);
        is_kept
    }

    /// Notes a record, and says whether it is the first of its kind.
    pub fn insert(&mut self, record: &Record) -> bool {
        record.whole().map_or(true, |checked| {
            !checked.facts.is_record() || self.seen.insert(checked, self.likeness)
        })
    }
}

impl fmt::Debug for Duplicates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Duplicates").field("likeness", &self.likeness).finish_non_exhaustive()
    }
}
