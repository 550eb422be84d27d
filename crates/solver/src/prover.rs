//! The questions that can be asked about one problem.

use das_record::problem::Printed;
use das_rules::{AnyPosition, Ending, Move, with_position};

use crate::{
    Genre, Goal, Limits, OutOfBudget, Progress, Provable, Solution, Solutions,
    guide::Guide,
    race::{Method, Race},
    search::Search,
    tasks::Runner,
};

/// The most lines of help play that are listed. Lines of over ten plies get as much room in all.
pub const MAX_SOLUTIONS: usize = 10_000;

/// An attacking move that works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    /// The move.
    pub attack: Move,
    /// The fewest moves in which it works, counting itself.
    pub length: u32,
}

/// One problem, and the budget that all questions about it share. The side to move starts.
///
/// In direct, self and reflex play the starter is the *attacker*, and `moves` counts the attacker's moves
/// that are still to be made: in a `#2` it is 2 before the key, and 1 both after the key and after
/// the defence. A question may be about any position, and its moves must be legal there.
#[derive(Debug)]
pub struct Prover {
    position: AnyPosition,
    stipulation: Provable,
    runner: Runner,
    solutions: Option<Solutions>,
    progress: Progress,
    guide: Guide,
    method: Method,
}

fn narrow(moves: u32) -> u8 {
    moves.min(Provable::MAX_MOVES) as u8
}

impl Prover {
    /// Sets up a problem, which costs next to nothing.
    pub fn new(position: AnyPosition, stipulation: Provable, limits: Limits) -> Prover {
        Prover {
            position,
            stipulation,
            runner: Runner::new(&position, stipulation, limits),
            solutions: None,
            progress: Progress::default(),
            guide: Guide::default(),
            method: Method::default(),
        }
    }

    /// Searches lines in one way only.
    #[must_use]
    pub fn with_method(self, method: Method) -> Prover {
        Prover { method, ..self }
    }

    /// The diagram.
    pub fn position(&self) -> &AnyPosition {
        &self.position
    }

    /// What is asked.
    pub fn stipulation(&self) -> Provable {
        self.stipulation
    }

    /// The nodes spent so far; the whole budget once it has run out.
    pub fn nodes(&self) -> u64 {
        self.runner.spent()
    }

    /// What [`Prover::solve`] has proved so far, which matters once it has failed.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Lets [`Prover::solve`] prove the printed keys first, along the printed play. It changes what
    /// is known when the budget runs out, and never a solution.
    pub fn guide(&mut self, printed: &Printed) {
        if !self.stipulation.has_lines() {
            self.guide = Guide::new(&self.position, printed);
        }
    }

    /// Whether the side that the stipulation means is mated or stalemated, as stipulated.
    pub fn is_goal(&self, position: &AnyPosition) -> bool {
        let starter_is_victim = self.stipulation.plies().is_multiple_of(2);
        (position.turn() == self.position.turn()) == starter_is_victim && self.is_ended(position)
    }

    fn is_ended(&self, position: &AnyPosition) -> bool {
        let is_mate = self.stipulation.goal() == Goal::Mate;
        position.ending() == Some(if is_mate { Ending::Checkmate } else { Ending::Stalemate })
    }

    /// Whether a solution that is a line may end here: in the goal, or, if the stipulation has a
    /// forced end, where the side to move has [`Prover::choices`] and they all reach it. It is free.
    pub fn ends_line(&self, position: &AnyPosition) -> bool {
        if !self.stipulation.has_forced_end() {
            return self.is_goal(position);
        }
        let choices = self.choices(position);
        !choices.is_empty() && choices.iter().all(|&last| self.is_goal(&position.after(last)))
    }

    /// Reflex play: the moves with which the side to move mates, or stalemates, and so must. In a
    /// series the other side is obliged only at the end. It is free.
    pub fn obligations(&self, position: &AnyPosition) -> Vec<Move> {
        if self.stipulation.genre() != Genre::Reflex {
            return Vec::new();
        }
        let moves = position.legal_moves().into_iter();
        moves.filter(|&legal| self.is_ended(&position.after(legal))).collect()
    }

    /// The [`Prover::obligations`] if there are any, and otherwise the legal moves. It is free.
    pub fn choices(&self, position: &AnyPosition) -> Vec<Move> {
        let obligations = self.obligations(position);
        if obligations.is_empty() { position.legal_moves() } else { obligations }
    }

    /// Every solution, short ones too. Asking again is free.
    pub fn solve(&mut self) -> Result<Solutions, OutOfBudget> {
        if let Some(solutions) = &self.solutions {
            return Ok(solutions.clone());
        }
        let (position, mut progress) = (self.position, std::mem::take(&mut self.progress));
        (progress.searched, progress.solutions) = (0, Vec::new());
        let is_capped = match self.stipulation.has_lines() {
            true => self.add_lines(&position, self.stipulation.line_plies(), &mut progress),
            false => self.add_keys(&mut progress).map(|()| false),
        };
        self.progress = progress;
        let solutions = Solutions { is_capped: is_capped?, list: self.progress.solutions.clone() };
        Ok(self.solutions.insert(solutions).clone())
    }

    /// Tries all first moves at one length before any at the next.
    fn add_keys(&mut self, progress: &mut Progress) -> Result<(), OutOfBudget> {
        let (position, moves) = (self.position, self.stipulation.moves());
        let guide = std::mem::take(&mut self.guide);
        for &key in guide.keys() {
            let follow = |search: &mut Search| with_position!(&position, it => guide.works(search, it, key, narrow(moves)));
            match self.runner.attempt(self.runner.left() / 3, follow)? {
                Some(true) => progress.working_keys.push(key),
                Some(false) => progress.failing_keys.push(key),
                None => {}
            }
        }
        let mut open = position.legal_moves();
        for length in 1..=moves {
            let proved = if length == moves { &progress.working_keys[..] } else { &[] };
            let works = self.runner.each(
                &open,
                |search, key| {
                    Ok(proved.contains(&key)
                        || with_position!(&position, it => search.works(it, key, narrow(length)))?)
                },
                |_| false,
            )?;
            for (key, works) in std::mem::take(&mut open).into_iter().zip(works) {
                if works {
                    let is_short = length < moves;
                    progress.solutions.push(Solution { moves: vec![key], length, is_short });
                } else {
                    open.push(key);
                }
            }
            progress.searched = length;
        }
        Ok(())
    }

    /// Help, helpself and series play: the lines from `position` that end as stipulated in `plies`,
    /// or, as short ones, in 2, 4, … fewer. Plies count as in [`Provable::line_plies`].
    pub fn help_lines(
        &mut self,
        position: &AnyPosition,
        plies: u32,
    ) -> Result<Solutions, OutOfBudget> {
        let mut progress = Progress::default();
        let is_capped = self.add_lines(position, plies, &mut progress)?;
        Ok(Solutions { list: progress.solutions, is_capped })
    }

    /// Says whether there are more lines than it has added.
    fn add_lines(
        &mut self,
        position: &AnyPosition,
        plies: u32,
        Progress { searched, solutions: list, .. }: &mut Progress,
    ) -> Result<bool, OutOfBudget> {
        let plies = plies.min(2 * Provable::MAX_MOVES);
        let most = MAX_SOLUTIONS * 10 / plies.max(10) as usize;
        let forced = u32::from(self.stipulation.has_forced_end());
        let mut race = Race::new(self.method);
        for length in (2 - plies % 2..=plies).step_by(2) {
            let firsts = match self.stipulation.passes(length) {
                true if position.is_check() || forced == 1 && self.ends_line(position) => {
                    Vec::new()
                }
                true => vec![Move::NULL],
                false if self.obligations(position).is_empty() => position.legal_moves(),
                false => Vec::new(),
            };
            // One more than is listed shows that there are more.
            let room = most + 1 - list.len();
            let found = with_position!(position, it => race.run(&mut self.runner, (it, &firsts), length, room))?;
            let moves = (length + forced).div_ceil(2);
            let lines = found.chunks(length as usize).take(room);
            list.extend(lines.map(|line| Solution {
                moves: line.to_vec(),
                length: moves,
                is_short: length < plies,
            }));
            if list.len() > most {
                list.truncate(most);
                return Ok(true);
            }
            *searched = moves;
        }
        Ok(false)
    }

    /// Attacker to move: the fewest moves, up to `moves` and counting itself, in which `attack`
    /// works; `None` if it fails.
    pub fn attack_length(
        &mut self,
        position: &AnyPosition,
        attack: Move,
        moves: u32,
    ) -> Result<Option<u32>, OutOfBudget> {
        let length = self.runner.one(
            |search| with_position!(position, it => search.attack_length(it, attack, narrow(moves))),
        );
        Ok(length?.map(u32::from))
    }

    /// Attacker to move: every move that works in at most `moves`, the shortest first.
    pub fn attacks(&mut self, position: &AnyPosition, moves: u32) -> Result<Vec<Win>, OutOfBudget> {
        let attacks = position.legal_moves();
        let lengths = self.runner.each(
            &attacks,
            |search, attack| with_position!(position, it => search.attack_length(it, attack, narrow(moves))),
            |_| false,
        )?;
        let win =
            |(attack, length): (Move, Option<u8>)| Some(Win { attack, length: length?.into() });
        let mut wins: Vec<Win> = attacks.into_iter().zip(lengths).filter_map(win).collect();
        wins.sort_by_key(|win| win.length);
        Ok(wins)
    }

    /// Attacker to move: the moves that work fastest, in at most `moves`. Two are a dual.
    pub fn best_attacks(
        &mut self,
        position: &AnyPosition,
        moves: u32,
    ) -> Result<Vec<Win>, OutOfBudget> {
        let shortest = self
            .runner
            .one(|search| with_position!(position, it => search.shortest(it, narrow(moves))));
        shortest?.map_or(Ok(Vec::new()), |length| self.attacks(position, length.into()))
    }

    /// Defender to move: the fewest moves, up to `moves`, that the attacker needs after `defence`;
    /// 0 if it ends a self problem or the defender has [`Prover::obligations`], and `None` if it
    /// refutes.
    pub fn defence_length(
        &mut self,
        position: &AnyPosition,
        defence: Move,
        moves: u32,
    ) -> Result<Option<u32>, OutOfBudget> {
        if !self.obligations(position).is_empty() {
            return Ok(Some(0));
        }
        let length = self.runner.one(
            |search| with_position!(position, it => search.defence_length(it, defence, narrow(moves))),
        );
        Ok(length?.map(u32::from))
    }

    /// Defender to move: the defences after which the attacker can't succeed in `moves`. An attack
    /// can also fail with none, by leaving the defender no move when that is not the goal.
    pub fn refutations(
        &mut self,
        position: &AnyPosition,
        moves: u32,
    ) -> Result<Vec<Move>, OutOfBudget> {
        self.some_refutations(position, moves, usize::MAX)
    }

    /// All refutations, or at least `enough` of them.
    pub(crate) fn some_refutations(
        &mut self,
        position: &AnyPosition,
        moves: u32,
        enough: usize,
    ) -> Result<Vec<Move>, OutOfBudget> {
        if !self.obligations(position).is_empty() {
            return Ok(Vec::new());
        }
        let defences = position.legal_moves();
        let lengths = self.runner.each(
            &defences,
            |search, defence| with_position!(position, it => search.defence_length(it, defence, narrow(moves))),
            |lengths| lengths.iter().filter(|length| length.is_none()).count() >= enough,
        )?;
        let judged = defences.into_iter().zip(lengths);
        Ok(judged.filter_map(|(defence, length)| length.is_none().then_some(defence)).collect())
    }

    /// Defender to move: the attacker's fastest wins if the defender could pass. None in check.
    pub fn threats(&mut self, position: &AnyPosition, moves: u32) -> Result<Vec<Win>, OutOfBudget> {
        if position.is_check()
            || position.ending().is_some()
            || !self.obligations(position).is_empty()
        {
            return Ok(Vec::new());
        }
        self.best_attacks(&position.after(Move::NULL), moves)
    }

    /// Defender to move: the real defences, which a full solution shows. They are the moves that
    /// parry every threat, and so all moves after a check or in zugzwang.
    pub fn defences(
        &mut self,
        position: &AnyPosition,
        moves: u32,
    ) -> Result<Vec<Move>, OutOfBudget> {
        let threats = self.threats(position, moves)?;
        self.parries(position, &threats)
    }

    pub(crate) fn parries(
        &mut self,
        position: &AnyPosition,
        threats: &[Win],
    ) -> Result<Vec<Move>, OutOfBudget> {
        let mut parries = self.choices(position);
        for threat in threats {
            for defence in std::mem::take(&mut parries) {
                let next = position.after(defence);
                let is_idle = self.is_goal(&next)
                    || next.legal_moves().contains(&threat.attack)
                        && self.attack_length(&next, threat.attack, threat.length)?.is_some();
                if !is_idle {
                    parries.push(defence);
                }
            }
        }
        Ok(parries)
    }

    /// Attacker to move: a line that shows what becomes of `attack`, and starts with it. If it
    /// works in `moves`, the longest defence to the goal; if not, a refutation, where one exists.
    pub fn proof(
        &mut self,
        position: &AnyPosition,
        attack: Move,
        moves: u32,
    ) -> Result<Vec<Move>, OutOfBudget> {
        let (mut line, mut position) = (vec![attack], position.after(attack));
        let mut left = moves.saturating_sub(1);
        loop {
            let mut longest: Option<(Move, u32)> = None;
            for defence in self.choices(&position) {
                match self.defence_length(&position, defence, left)? {
                    None => return Ok([line, vec![defence]].concat()),
                    Some(length) if longest.is_some_and(|(_, most)| most >= length) => {}
                    Some(length) => longest = Some((defence, length)),
                }
            }
            let Some((defence, length)) = longest else { return Ok(line) };
            line.push(defence);
            position.play(defence);
            let Some(&win) = self.best_attacks(&position, length)?.first() else { return Ok(line) };
            line.push(win.attack);
            position.play(win.attack);
            left = length - 1;
        }
    }
}
