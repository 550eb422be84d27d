//! Chooses between the plain search for lines and the one that aims.
//!
//! Listing the mates is quick in an open position, and the plain search in a blocked one. So for
//! each length they take turns, on allowances of nodes that double, until one has finished. Neither
//! loses what it has done, and the one that won the last length gets the larger share.

use das_rules::{Move, Position, Rules};

use crate::{OutOfBudget, aim::Aims, budget::Answer, help::Lines, search::Search, tasks::Runner};

/// Shorter lines are over before any mates are listed.
const MIN_PLIES: u32 = 5;
const FIRST_ALLOWANCE: u64 = 256;
/// How many times as many nodes the last winner gets.
const LEAD: u64 = 3;

/// How lines are searched. The solutions are the same, so only a test needs to choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Whichever is quicker.
    #[default]
    Race,
    /// Never aims.
    Plain,
    /// Aims at every line of two plies or more, and gives up where it can't.
    Aimed,
}

/// The searches for the lines of one position, length after length.
pub(crate) struct Race {
    method: Method,
    aims_lead: bool,
}

impl Race {
    pub fn new(method: Method) -> Race {
        Race { method, aims_lead: false }
    }

    /// The lines of `plies` that start with one of `firsts`, end to end: all, or at least `room`.
    pub fn run<R: Rules>(
        &mut self,
        runner: &mut Runner,
        (position, firsts): (&Position<R>, &[Move]),
        plies: u32,
        room: usize,
    ) -> Answer<Vec<Move>> {
        let (mut aims, mut is_aimed) = (Aims::new(), false);
        let share = |leads: bool, nodes: u64| if leads { nodes * LEAD } else { nodes };
        let mut list =
            |search: &mut Search| aims.list(position, search.asked, plies, &mut search.meter);
        if self.method == Method::Aimed && plies > 1 {
            is_aimed = runner.one(&mut list)?.then_some(true).ok_or(OutOfBudget)?;
        }
        let turns = if self.method == Method::Race && plies >= MIN_PLIES { 32 } else { 0 };
        for nodes in (0..turns).map(|turn| FIRST_ALLOWANCE << turn) {
            let plain = runner.attempt(share(!self.aims_lead, nodes), |search| {
                let mut lines = Lines::new(room);
                for &first in firsts {
                    search.help_with(position, first, plies, &mut lines)?;
                }
                Ok(lines.found)
            })?;
            if let Some(found) = plain {
                self.aims_lead = false;
                return Ok(found);
            }
            if let Some(is_listed) = runner.attempt(share(self.aims_lead, nodes), &mut list)? {
                is_aimed = is_listed;
                break;
            }
        }
        self.aims_lead = is_aimed;
        let found = runner.each(
            firsts,
            |search, first| {
                let mut lines = Lines::new(room);
                match is_aimed {
                    true => aims.chase(search, position, first, plies, &mut lines),
                    false => search.help_with(position, first, plies, &mut lines),
                }?;
                Ok(lines.found)
            },
            |found| found.iter().map(Vec::len).sum::<usize>() >= room * plies as usize,
        )?;
        Ok(found.concat())
    }
}
