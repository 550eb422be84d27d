use std::sync::LazyLock;

use crate::{
    Chess, Color, Coord, Das, Ending, FenError, Man, Move, Notated, Oddity, Position, Rules,
    Rulings, San, Setup, Unplayable, Unresolved, Variant,
};

/// A position of any variant, for code that is not worth compiling twice.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::large_enum_variant, reason = "positions are copied, never kept in bulk")]
pub enum AnyPosition {
    /// On the orthodox board.
    Chess(Position<Chess>),
    /// On the Das board.
    Das(Position<Das>),
}

/// Evaluates `$body` with `$position` bound to the [`Position`] inside an [`AnyPosition`].
#[macro_export]
macro_rules! with_position {
    ($any:expr, $position:pat => $body:expr) => {
        match $any {
            $crate::AnyPosition::Chess($position) => $body,
            $crate::AnyPosition::Das($position) => $body,
        }
    };
}

fn start<R: Rules>(chess960: bool) -> Position<R> {
    let setup = R::START.parse().ok();
    let position = setup.and_then(|setup| Position::from_setup(&setup, chess960).ok());
    position.expect("the starting FEN is a constant, and tested").0
}

impl AnyPosition {
    /// The starting position; for Chess960, the orthodox arrangement.
    pub fn start(variant: Variant) -> &'static AnyPosition {
        static DAS: LazyLock<AnyPosition> = LazyLock::new(|| AnyPosition::Das(start(false)));
        static CHESS: LazyLock<AnyPosition> = LazyLock::new(|| AnyPosition::Chess(start(false)));
        static CHESS960: LazyLock<AnyPosition> = LazyLock::new(|| AnyPosition::Chess(start(true)));
        match variant {
            Variant::Das => &DAS,
            Variant::Chess => &CHESS,
            Variant::Chess960 => &CHESS960,
        }
    }

    /// The starting position under a reading of the rules.
    pub fn start_under(variant: Variant, rulings: Rulings) -> &'static AnyPosition {
        static SLIDE: LazyLock<AnyPosition> =
            LazyLock::new(|| AnyPosition::start(Variant::Das).with_rulings(Rulings::SLIDE));
        if variant == Variant::Das && rulings.slides { &SLIDE } else { AnyPosition::start(variant) }
    }

    /// How its rules are read. Only Das has a choice.
    pub fn rulings(&self) -> Rulings {
        with_position!(self, position => position.rulings())
    }

    /// The same position under a reading.
    #[must_use]
    pub fn with_rulings(mut self, rulings: Rulings) -> AnyPosition {
        with_position!(&mut self, position => position.rulings = rulings);
        self
    }

    /// Validates a setup as a position of one variant.
    pub fn from_setup(
        setup: &Setup,
        variant: Variant,
    ) -> Result<(AnyPosition, Vec<Oddity>), Unplayable> {
        if variant == Variant::Das {
            Position::from_setup(setup, false)
                .map(|(position, odd)| (AnyPosition::Das(position), odd))
        } else {
            Position::from_setup(setup, variant == Variant::Chess960)
                .map(|(position, odd)| (AnyPosition::Chess(position), odd))
        }
    }

    /// Reads a FEN. The board's size overrules `preferred`.
    pub fn from_fen(
        fen: &str,
        preferred: Option<Variant>,
    ) -> Result<(AnyPosition, Vec<Oddity>), FenError> {
        let setup: Setup = fen.parse()?;
        AnyPosition::from_setup(&setup, setup.variant(preferred)).map_err(FenError::Unplayable)
    }

    /// The game that it belongs to.
    pub fn variant(&self) -> Variant {
        with_position!(self, position => position.variant())
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        with_position!(self, position => position.turn())
    }

    /// The number of the move to be made.
    pub fn fullmoves(&self) -> u32 {
        with_position!(self, position => position.fullmoves())
    }

    /// The man on a square, if this board has it.
    pub fn man_on(&self, at: Coord) -> Option<Man> {
        fn on<R: Rules>(position: &Position<R>, at: Coord) -> Option<Man> {
            position.man_at(R::square(at)?)
        }
        with_position!(self, position => on(position, at))
    }

    /// Its men and rights.
    pub fn setup(&self) -> Setup {
        with_position!(self, position => position.setup())
    }

    /// Its FEN.
    pub fn fen(&self) -> String {
        with_position!(self, position => position.fen())
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        with_position!(self, position => position.is_check())
    }

    /// Mate or stalemate, if the side to move has no move.
    pub fn ending(&self) -> Option<Ending> {
        with_position!(self, position => position.ending())
    }

    /// The legal moves, in a fixed order.
    pub fn legal_moves(&self) -> Vec<Move> {
        with_position!(self, position => position.legal_moves())
    }

    /// The number of lines of `depth` plies.
    pub fn perft(&self, depth: u32) -> u64 {
        with_position!(self, position => position.perft(depth))
    }

    /// The one legal move that a written move names.
    pub fn resolve(&self, san: &San) -> Result<Move, Unresolved> {
        with_position!(self, position => position.resolve(san))
    }

    /// The legal move with exactly these coordinates.
    pub fn find_uci(&self, uci: &str) -> Option<Move> {
        self.legal_moves().into_iter().find(|&legal| self.notate(legal).uci() == uci)
    }

    /// Describes a legal move.
    pub fn notate(&self, legal: Move) -> Notated {
        with_position!(self, position => position.notate(legal))
    }

    /// Makes a move that is legal here.
    pub fn play(&mut self, legal: Move) {
        with_position!(self, position => position.play(legal));
    }

    /// The position after a move that is legal here.
    #[must_use]
    pub fn after(mut self, legal: Move) -> AnyPosition {
        self.play(legal);
        self
    }

    /// Whether the first four FEN fields agree.
    pub fn repeats(&self, other: &AnyPosition) -> bool {
        match (self, other) {
            (AnyPosition::Chess(a), AnyPosition::Chess(b)) => a.repeats(b),
            (AnyPosition::Das(a), AnyPosition::Das(b)) => a.repeats(b),
            _ => false,
        }
    }
}

impl Setup {
    /// The game that it looks like: by its size, then `preferred`, then Shredder castling letters.
    pub fn variant(&self, preferred: Option<Variant>) -> Variant {
        match preferred {
            Some(variant) if variant.size() == self.size => variant,
            _ if self.size == 10 => Variant::Das,
            _ if self.castling.chars().any(|letter| matches!(letter, 'a'..='h' | 'A'..='H')) => {
                Variant::Chess960
            }
            _ => Variant::Chess,
        }
    }
}
