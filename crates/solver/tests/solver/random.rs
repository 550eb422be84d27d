//! Seeded random positions, crowded around a King so that many have solutions.

use das_rules::{AnyPosition, Color, Coord, Man, Role, Setup, Variant};
use das_solver::Goal;

pub struct Random(pub u64);

impl Random {
    fn below(&mut self, end: u8) -> u8 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        ((self.0 >> 33) % u64::from(end)) as u8
    }

    fn one_in(&mut self, odds: u8) -> bool {
        self.below(odds) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.below(choices.len() as u8))]
    }

    fn near(&mut self, centre: Coord, radius: u8, size: u8) -> Coord {
        let mut shift =
            |at: u8| (at + self.below(2 * radius + 1)).saturating_sub(radius).min(size - 1);
        Coord::new(shift(centre.file), shift(centre.rank))
    }

    /// A position in which `victim`'s King is beset.
    pub fn position(&mut self, variant: Variant, turn: Color, victim: Color) -> AnyPosition {
        loop {
            let mut setup = self.setup(variant, victim);
            // A run before the diagram gives the chance of a capture en passant.
            let starts_with_run = self.one_in(4);
            setup.turn = if starts_with_run { !turn } else { turn };
            let Ok((position, _)) = AnyPosition::from_setup(&setup, variant) else { continue };
            if !starts_with_run {
                return position;
            }
            let mut successors = position.legal_moves().into_iter().map(|it| position.after(it));
            if let Some(next) = successors.find(|next| !next.setup().passed.is_empty()) {
                return next;
            }
        }
    }

    /// Chance alone makes no self problems, so this adds men to one, or takes them away.
    pub fn near_self_problem(&mut self, variant: Variant, goal: Goal) -> AnyPosition {
        let table = include_str!("../../../../tests/data/das/problems.tsv");
        let rows = table.lines().filter(|row| row.contains("\ts#"));
        let seeds = match (variant, goal) {
            (Variant::Das, Goal::Mate) => rows.filter_map(|row| row.split('\t').nth(1)).collect(),
            (Variant::Das, Goal::Stalemate) => vec!["k9/10/10/10/10/10/10/8q1/10/1Q7K w - - 0 1"],
            (_, Goal::Mate) => vec!["3r4/8/8/7Q/8/8/pp4PP/1k5K w - - 0 1"],
            (_, Goal::Stalemate) => vec!["k7/8/8/8/8/6q1/8/1Q5K w - - 0 1"],
        };
        self.near_one_of(variant, &seeds)
    }

    /// One of these positions, with a few men more or less.
    pub fn near_one_of(&mut self, variant: Variant, seeds: &[&str]) -> AnyPosition {
        loop {
            let fen = self.pick(seeds);
            let mut setup: Setup = fen.parse().expect(fen);
            for _ in 0..=self.below(3) {
                let (beside, color) = (self.pick(&setup.men).0, self.pick(&Color::ALL));
                let at = self.near(beside, 2, setup.size);
                setup.set(at, (!self.one_in(4)).then(|| self.man(variant, color, true)));
            }
            if let Ok((position, _)) = AnyPosition::from_setup(&setup, variant) {
                return position;
            }
        }
    }

    fn setup(&mut self, variant: Variant, victim: Color) -> Setup {
        let size = variant.size();
        let mut setup = Setup::empty(size);
        let edges = [0, 0, 1, size / 2 - 1, size / 2, size - 2, size - 1, size - 1];
        let mut centre = Coord::new(self.pick(&edges), self.pick(&edges));
        let castler = self.one_in(3).then(|| self.pick(&Color::ALL));
        if let Some(color) = castler {
            let home = self.add_castling(&mut setup, variant, color);
            centre = if color == victim { home } else { self.near(home, 3, size) };
        }
        let add = |setup: &mut Setup, at: Coord, man: Man| {
            let rank = man.color().relative_rank(at.rank, size);
            let is_stranded =
                man.role() == Role::Pawn && (rank == size - 1 || rank == 0 && size == 8);
            if setup.man_at(at).is_none() && !is_stranded {
                setup.set(at, Some(man));
            }
        };
        for (color, at) in [(victim, centre), (!victim, self.near(centre, 3, size))] {
            if castler != Some(color) {
                add(&mut setup, at, Man::new(color, Role::King));
            }
        }
        if self.one_in(3) {
            // A pawn that can run, and one that waits for it.
            let (color, file) = (self.pick(&Color::ALL), self.near(centre, 2, size).file.max(1));
            let pawn = |color| Man::new(color, Role::Pawn);
            add(&mut setup, Coord::new(file, color.relative_rank(1, size)), pawn(color));
            let rank = color.relative_rank(self.pick(&[3, size / 2 - 1]), size);
            add(&mut setup, Coord::new(file - 1, rank), pawn(!color));
        }
        let has_ships = self.one_in(2);
        for (color, count) in [(!victim, 2 + self.below(6)), (victim, self.below(5))] {
            for _ in 0..count {
                let radius = self.pick(&[1, 2, 3, 4, 6]);
                add(
                    &mut setup,
                    self.near(centre, radius, size),
                    self.man(variant, color, has_ships),
                );
            }
        }
        if variant == Variant::Das && self.one_in(3) {
            let color = self.pick(&Color::ALL);
            let (file, role) = self.pick(&[
                (1, Role::Elva),
                (8, Role::InvertedMagister),
                (Coord::LEFT, Role::Amazon),
                (Coord::RIGHT, Role::Centurion),
            ]);
            add(&mut setup, Coord::new(file, color.relative_rank(0, size)), Man::new(color, role));
        }
        setup
    }

    /// Sets up a King and its partners, and returns the King's square.
    fn add_castling(&mut self, setup: &mut Setup, variant: Variant, color: Color) -> Coord {
        let at = |file| Coord::new(file, color.relative_rank(0, variant.size()));
        let rook = Man::new(color, Role::Rook);
        let (king, left) = match variant {
            Variant::Das if self.one_in(2) => (5, Man::new(color, Role::Ship)),
            Variant::Das => (5, Man::loaded(color, Role::Knight, self.pick(&Color::ALL))),
            Variant::Chess960 => (1 + self.below(6), rook),
            _ => (4, rook),
        };
        setup.set(at(king), Some(Man::new(color, Role::King)));
        let (file, partner, letter) = self.pick(&[(0, left, 'Q'), (variant.size() - 1, rook, 'K')]);
        setup.set(at(file), Some(partner));
        setup.castling.push(color.pick(letter, letter.to_ascii_lowercase()));
        at(king)
    }

    fn man(&mut self, variant: Variant, color: Color, has_ships: bool) -> Man {
        use Role::*;
        let role = if variant != Variant::Das || self.one_in(2) {
            self.pick(&[Pawn, Pawn, Pawn, Knight, Bishop, Rook, Queen])
        } else if has_ships && self.one_in(3) {
            return Man::loaded(
                color,
                self.pick(&[Knight, Amazon, Centurion]),
                self.pick(&Color::ALL),
            );
        } else if has_ships && self.one_in(2) {
            Ship
        } else {
            self.pick(&[Valkyrie, Amazon, Centurion, Magister])
        };
        Man::new(color, role)
    }
}
