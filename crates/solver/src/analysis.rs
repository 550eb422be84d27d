//! A problem's play as a problemist prints it.

use das_rules::{AnyPosition, Move};

use crate::{Analysis, Attack, OutOfBudget, Prover, Variation, Win};

/// The most moves that the keys, the tries or the set play each show.
const MAX_TREE_MOVES: usize = 5_000;

impl Prover {
    /// Solves the problem and lays out its play. It fails only if [`Prover::solve`] does.
    pub fn analyse(&mut self) -> Result<Analysis, OutOfBudget> {
        let mut analysis = Analysis { solutions: self.solve()?, ..Analysis::default() };
        let is_whole = if self.stipulation().has_lines() {
            self.add_set_lines(&mut analysis)
        } else {
            self.add_battle(&mut analysis)
        };
        analysis.is_abridged = is_whole != Ok(true);
        Ok(analysis)
    }

    /// The diagram with the other side to move, unless the starter is in check.
    fn passed(&self) -> Option<AnyPosition> {
        (!self.position().is_check()).then(|| self.position().after(Move::NULL))
    }

    fn add_set_lines(&mut self, analysis: &mut Analysis) -> Result<bool, OutOfBudget> {
        let Some(passed) = self.passed() else { return Ok(true) };
        // The other side has no series of its own, but only its last move.
        let asked = self.stipulation();
        let plies = if asked.is_series() { asked.is_help().into() } else { asked.line_plies() - 1 };
        let lines = self.help_lines(&passed, plies)?;
        analysis.set_lines = lines.list.into_iter().map(|line| line.moves).collect();
        Ok(!lines.is_capped)
    }

    fn add_battle(&mut self, analysis: &mut Analysis) -> Result<bool, OutOfBudget> {
        let (position, moves) = (*self.position(), self.stipulation().moves());
        let key =
            |key: &crate::Solution| Some(Win { attack: *key.moves.first()?, length: key.length });
        let keys: Vec<Win> = analysis.solutions.list.iter().filter_map(key).collect();
        analysis.keys = keys.iter().map(|key| Attack::bare(key.attack)).collect();
        let mut is_whole =
            self.deepen(&mut analysis.keys, |tree, depth| tree.attacks(&position, &keys, depth))?;

        let mut tries = Vec::new();
        let is_free = self.obligations(&position).is_empty();
        for attack in position.legal_moves().into_iter().filter(|_| is_free) {
            if keys.iter().all(|key| key.attack != attack)
                && self.some_refutations(&position.after(attack), moves - 1, 2)?.len() == 1
            {
                tries.push(Win { attack, length: moves });
            }
        }
        is_whole &= self.deepen(&mut analysis.tries, |tree, depth| {
            let mut tries = tree.attacks(&position, &tries, depth)?;
            tries.retain(|it| !it.threats.is_empty() || !it.variations.is_empty());
            Ok(tries)
        })?;

        if let Some(passed) = self.passed() {
            is_whole &= self.deepen(&mut analysis.set_play, |tree, depth| {
                Ok(tree.variations(&passed, tree.prover.choices(&passed), moves - 1, depth)?.0)
            })?;
        }
        Ok(is_whole)
    }

    /// Leaves the deepest tree that fits in `best`, and says whether it is the whole one.
    fn deepen<T>(
        &mut self,
        best: &mut T,
        build: impl Fn(&mut Tree, u32) -> Result<T, Stop>,
    ) -> Result<bool, OutOfBudget> {
        for depth in 1..=self.stipulation().moves() {
            let mut tree = Tree { prover: self, room: MAX_TREE_MOVES, is_cut: false };
            match build(&mut tree, depth) {
                Ok(built) => *best = built,
                Err(Stop::Room) => break,
                Err(Stop::Budget) => return Err(OutOfBudget),
            }
            if !tree.is_cut {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

enum Stop {
    Room,
    Budget,
}

impl From<OutOfBudget> for Stop {
    fn from(_: OutOfBudget) -> Stop {
        Stop::Budget
    }
}

/// Builds play in which `depth` attacking moves in a row have their own play shown.
struct Tree<'a> {
    prover: &'a mut Prover,
    room: usize,
    is_cut: bool,
}

impl Tree<'_> {
    fn attacks(
        &mut self,
        position: &AnyPosition,
        wins: &[Win],
        depth: u32,
    ) -> Result<Vec<Attack>, Stop> {
        self.room = self.room.checked_sub(wins.len()).ok_or(Stop::Room)?;
        let mut attacks = Vec::with_capacity(wins.len());
        for win in wins {
            let (mut attack, next) = (Attack::bare(win.attack), after(position, win.attack));
            if next.ending().is_none() {
                match depth.checked_sub(1) {
                    Some(depth) => self.expand(&mut attack, &next, win.length - 1, depth)?,
                    None => self.is_cut = true,
                }
            }
            attacks.push(attack);
        }
        Ok(attacks)
    }

    fn expand(
        &mut self,
        attack: &mut Attack,
        position: &AnyPosition,
        moves: u32,
        depth: u32,
    ) -> Result<(), Stop> {
        let threats = self.prover.threats(position, moves)?;
        attack.is_zugzwang = threats.is_empty()
            && !position.is_check()
            && self.prover.obligations(position).is_empty();
        if !threats.is_empty() {
            attack.threats = self.attacks(&after(position, Move::NULL), &threats, depth)?;
        }
        let defences = self.prover.parries(position, &threats)?;
        (attack.variations, attack.refutations) =
            self.variations(position, defences, moves, depth)?;
        Ok(())
    }

    /// Sorts defences into variations and refutations.
    fn variations(
        &mut self,
        position: &AnyPosition,
        defences: Vec<Move>,
        moves: u32,
        depth: u32,
    ) -> Result<(Vec<Variation>, Vec<Move>), Stop> {
        let (mut variations, mut refutations) = (Vec::<Variation>::new(), Vec::new());
        for defence in defences {
            let Some(length) = self.prover.defence_length(position, defence, moves)? else {
                refutations.push(defence);
                continue;
            };
            let (next, room) = (after(position, defence), self.room);
            let wins = self.prover.best_attacks(&next, length)?;
            let replies = self.attacks(&next, &wins, depth)?;
            match variations.iter_mut().find(|like| like.replies == replies) {
                Some(like) => {
                    like.defences.push(defence);
                    self.room = room;
                }
                None => variations.push(Variation { defences: vec![defence], replies }),
            }
            self.room = self.room.checked_sub(1).ok_or(Stop::Room)?;
        }
        Ok((variations, refutations))
    }
}

/// On the heap, since a tree can be hundreds of plies deep.
#[inline(never)]
fn after(position: &AnyPosition, legal: Move) -> Box<AnyPosition> {
    Box::new(position.after(legal))
}
